components:
  Body:
    state:
      position: {type: vec3, step: 0.01, replicate: all, interpolate: linear, predicted: true}
      speed: {type: float, default: 5, replicate: owner, predicted: true}
  Bag:
    state:
      slots: {type: list, of: int, capacity: 4, replicate: all, predicted: true}
      moves: {type: int, replicate: all}
  Sign:
    state:
      number: {type: int, replicate: all}
  Held:
    state:
      by: {type: entity, relation: parent, replicate: all, predicted: true}
  Ground:
    state:
      tiles: {type: array, of: uint8, length: 4096, replicate: all, predicted: true}
  Purse:
    state:
      coins: {type: int, replicate: subscribers, predicted: true}

entities:
  Player: {components: [Body, Bag]}
  Chest: {components: [Body, Bag]}
  Post: {components: [Body, Sign]}
  Apple: {components: [Sign]}
  Torch: {components: [Held]}
  Field: {components: [Ground]}
  Safe: {components: [Purse]}

input:
  move: {type: float, min: -1, max: 1}

commands:
  Craft:
    fields: [{name: number, type: int}]
    reply: [{name: made, type: entity}, {name: note, type: string, capacity: 16}]
  Write:
    fields: [{name: post, type: entity}, {name: number, type: int}]
    reply: []
  MoveItem:
    fields: [{name: from, type: entity}, {name: to, type: entity}]
    predicted: true
  Eat:
    fields: [{name: apple, type: entity}]
    reply: [{name: speed, type: float}]
    predicted: true
  Drop:
    fields: []
    reply: [{name: apple, type: entity}]
    predicted: true
  SetSpeed:
    fields: [{name: speed, type: float, min: 0, max: 20}]
    predicted: true
    limit: {count: 10, per: 1s}
  Give:
    fields: [{name: item, type: entity}, {name: to, type: entity}]
    predicted: true
  Dig:
    fields: [{name: field, type: entity}, {name: tile, type: int, min: 0, max: 4095}]
    predicted: true
  Pay:
    fields: []
    predicted: true
  Shout:
    fields: [{name: number, type: int}]
    limit: {count: 5, per: 1s}
  Say:
    fields: [{name: number, type: int}]

events:
  Clink: {fields: [{name: item, type: int}]}
  Notice: {fields: [{name: number, type: int}], to: all, reliable: true}
