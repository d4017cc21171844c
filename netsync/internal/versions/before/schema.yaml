enums: {Mood: [Calm, Angry, Asleep]}
flags: {Perks: [Fast, Quiet]}
structs: {Slot: {item: kind, count: uint8}}
components:
  Body:
    parameters: {speed: {type: float, default: 5}}
    state:
      position: {type: vec2, step: 0.01, replicate: all, interpolate: linear, predicted: true}
  Life:
    state:
      points: {type: int8, default: 100, replicate: all}
      mood: {type: Mood, replicate: all}
      perks: {type: Perks, replicate: all}
      shine: {type: int, default: 7, replicate: all}
      name: {type: string, capacity: 8, replicate: all}
  Purse: {state: {coins: {type: int, replicate: all, predicted: true}}}
  Bag: {state: {slots: {type: list, of: Slot, capacity: 2, replicate: all}}}
entities:
  Player: {components: [Body, Life, Purse]}
  Crate: {components: [Life, Bag]}
  Barrel: {components: [Body]}
input:
  move: {type: vec2, min: -1, max: 1}
  wave: button
  stance: Mood
commands:
  Say: [{name: text, type: string, capacity: 40}, {name: volume, type: int, min: 0, max: 100}]
  Emote: [{name: mood, type: Mood}]
  Dance: []
  Pay: {predicted: true, fields: [{name: to, type: entity}], reply: [{name: left, type: int8}]}
events:
  Hit: {to: all, reliable: true, fields: [{name: damage, type: int, min: 0, max: 100}, {name: by, type: kind}]}
  Wave: {to: all}
