package: tiles
enums:
  Ground: [Air, Dirt, Stone, Water]
flags:
  Sides: [North, South]
structs:
  Cell: {ground: Ground, light: {type: uint8, max: 15}, wet: bool}
  Plant: {at: {type: vec2, step: 0.25}, age: {type: int8, default: -1}, sort: kind, sides: Sides}
components:
  Chunk: {state: {tiles: {type: array, of: uint8, length: 4096, replicate: all, predicted: true}}}
  Region: {state: {tiles: {type: array, of: {type: array, of: uint8, length: 256}, length: 256, replicate: all}}}
  Terrain: {state: {tiles: {type: array, of: Ground, length: 4096, default: Dirt, replicate: all}}}
  Cave: {state: {cells: {type: array, of: Cell, length: 4096, replicate: all}}}
  Garden:
    state:
      plants: {type: array, of: Plant, length: 3, replicate: all}
      heights: {type: array, of: float, length: 5, step: 0.5, replicate: team}
      keepers: {type: array, of: entity, length: 2, replicate: all}
      notes: {type: bytes, capacity: 2000, replicate: owner}
      signs: {type: list, of: {type: array, of: int16, length: 3}, capacity: 2, replicate: subscribers}
      secret: {type: array, of: uint32, length: 4}
  Counter: {state: {count: {type: int, replicate: all}, team: int}}
  Belt:
    state:
      slots: {type: array, of: uint16, length: 10, replicate: owner, predicted: true}
      charge: {type: array, of: float, length: 2, step: 0.1, replicate: owner, predicted: true}
      place: {type: vec2, step: 0.01, replicate: all, predicted: true, interpolate: linear}
      explored: {type: array, of: uint8, length: 16384, replicate: owner}
entities:
  Plot: {components: {Chunk: }}
  Province: {components: {Region: }}
  Meadow: {components: {Terrain: }}
  Cavern: {components: {Cave: }}
  Park: {components: {Garden: , Counter: }}
  Clock: {components: {Counter: }}
  Miner: {components: {Belt: }}
input:
  pick: {type: uint8, max: 9}
commands:
  Dig: {predicted: true, fields: [{name: chunk, type: entity}, {name: at, type: uint16, max: 4095}]}
  Stamp:
    fields:
      - {name: cells, type: array, of: Cell, length: 100}
      - {name: key, type: bytes, capacity: 20}
      - {name: weights, type: array, of: float, length: 2, step: 0.5, optional: true}
    reply: [{name: receipt, type: bytes, capacity: 4}]
events:
  Quake: {to: viewers, reliable: true, fields: [{name: depths, type: array, of: int16, length: 300}, {name: seed, type: bytes, capacity: 3}]}
