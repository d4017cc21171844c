enums: {Mood: [Bored, {Furious: {was: Angry}}, Calm]}
flags: {Perks: [Lucky, Quiet, Fast]}
structs: {Slot: {count: uint16, worn: {type: bool, default: true}, item: kind}}
resources: {Weather: {state: {rain: {type: int, replicate: all}}}}
components:
  SecretBrain: {state: {secretPlan: {type: int, default: 4242}}}
  Armour: {state: {plates: {type: int, default: 3, replicate: all}}}
  Health:
    was: Life
    state:
      secretLuck: int
      name: {type: string, capacity: 16, replicate: all}
      perks: {type: Perks, replicate: all}
      left: {type: int, default: 120, was: points, replicate: all}
      mood: {type: Mood, default: Calm, replicate: all}
      gold: {type: int64, was: Purse.coins, replicate: all, predicted: true}
  Body:
    parameters: {speed: {type: float, default: 8}}
    state:
      stamina: {type: int, default: 50, replicate: owner, predicted: true}
      position: {type: vec2, step: 0.001, replicate: all, interpolate: linear, predicted: true}
  Bag: {state: {slots: {type: list, of: Slot, capacity: 4, replicate: all}}}
entities:
  Box: {was: Crate, components: [Health, Bag, SecretBrain]}
  Safe: {extends: Box, components: {Armour: , Health: {left: 90}}}
  Player: {components: [Body, Health, Armour]}
input:
  jump: button
  stance: Mood
  move: {type: vec2, min: -0.5, max: 0.5}
commands:
  Pay: {predicted: true, fields: [{name: to, type: entity}], reply: [{name: fee, type: int}, {name: left, type: int}]}
  Emote: [{name: mood, type: Mood}]
  Ask: {reply: [{name: mood, type: Mood}]}
  Speak:
    was: Say
    fields: [{name: channel, type: int, min: 1, max: 9}, {name: volume, type: int, min: 0, max: 50}, {name: text, type: string, capacity: 20}]
events:
  Thunder: {to: all, reliable: true}
  Struck: {was: Hit, to: all, reliable: true, fields: [{name: by, type: kind}, {name: damage, type: int}, {name: critical, type: bool}]}
