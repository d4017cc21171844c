# A game's first release. testdata/format1.save was written with it, so never change it.
package: game
enums:
  Mood: [Calm, Angry, Asleep, Bored]
flags:
  Perks: [Fast, Quiet, Lucky]
structs:
  Slot: {item: kind, count: uint8}

components:
  Life:
    parameters: {maxHealth: {type: float, default: 100}}
    state: {lost: int16, friend: entity}
  Bag:
    state:
      slots: {type: list, of: Slot, capacity: 2}
      mood: Mood
      perks: Perks
      label: {type: string, capacity: 8}
      at: vec2
      coins: int
      spare: int
  Clock:
    state: {ticks: int}
    thinkers: {Tick: 250ms, Ring: manual}
  Rust:
  Paint:

resources:
  Match: {state: {round: int, leader: entity}}

entities:
  Crate: {components: {Life: {maxHealth: 30}, Bag: }}
  Tower: {components: {Life: , Clock: }}
  Wall: {components: {Life: , Paint: }}
  Ghost: {components: {Life: }}
  Gate: {components: {Rust: }}

events:
  Hit: {fields: [{name: damage, type: int16}, {name: mood, type: Mood, optional: true}]}
