# Both left and right import this package, and game imports those two.
enums: {Cause: [Fall, Fire]}
flags: {Perks: [Fast]}
structs:
  Tag: {text: {type: string, capacity: 5, default: new}, turn: quat}
  Slot:
    item: kind
    count: {type: uint8, default: 1, min: 1, max: 99}
    tags: {type: list, of: Tag, capacity: 2}
messages:
  Damage: [{name: amount, type: float}, {name: cause, type: Cause}]
  Die:
components:
  Health:
    parameters:
      max: {type: float, default: 100, min: 1, max: 200}
      regen: {type: float, default: 2}
    state:
      lost: {type: float, step: 0.5, replicate: all, interpolate: linear}
      last: Cause
      perks: Perks
      tilt: {type: quat, default: [0, 1, 0, 0]}
    messages: [Damage, Die]
  Loot:
    replicate: none
    state:
      slots: {type: list, of: Slot, capacity: 3, default: [{count: 2, tags: [{}, {text: old}]}]}
      grid: {type: list, of: {type: list, of: int8, capacity: 2, min: -5}, capacity: 2, default: [[1, -2], []]}
    messages: [Die]
  Place: {state: {at: {type: vec3, replicate: all}, near: entity, seen: {type: entity, relation: link, save: false}}}
  Held:
    save: false
    state: {by: {type: entity, relation: parent, replicate: subscribers}}
  Cache: {save: false}
events:
  Burst: {to: subscribers, fields: [{name: at, type: vec3, step: 0.125}, {name: size, type: float}]}
resources:
  Match: {parameters: {limit: duration}, defaults: {limit: 45m}, thinkers: {End: limit}}
entities:
  Crate: {components: {Health: {max: 30}, Loot: }}
  Spark: {save: false, interest: [nearby, teammates], components: [Place]}
  Ember: {extends: Spark, save: true, interest: subscribers}
  BigCrate: {extends: Crate, components: {Health: {regen: 5}}}
