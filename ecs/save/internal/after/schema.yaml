# The game of ../before, a release later.
package: game
enums:
  Temper: [Asleep, Happy, {Furious: {was: Angry}}, Calm]
flags:
  Perks: [Tough, {Silent: {was: Quiet}}, Fast]
structs:
  Slot:
    wear: {type: float, default: 0.5}
    amount: {type: uint32, was: count}
    item: kind
    tilt: quat

components:
  Armour:
    parameters: {plates: {type: int, default: 3}}
    state: {fitted: bool}
    thinkers: {Mend: 1s}
  Clock:
    state: {ticks: int64, chimes: int}
    thinkers: {Chime: 500ms, Tick: 250ms}
  Bag:
    state:
      coins: uint8
      at: vec3
      label: {type: string, capacity: 20}
      perks: Perks
      mood: Temper
      slots: {type: list, of: Slot, capacity: 5}
      locked: {type: bool, default: true}
  Health:
    was: Life
    parameters: {most: {type: float, default: 150, was: maxHealth}}
    state: {friend: entity, lost: float}
  Paint:
  Lock: {parameters: {code: int}}

resources:
  Weather: {state: {wind: {type: float, default: 2}}}
  Match: {state: {leader: entity, round: int}}

entities:
  Gate: {components: {Lock: }}
  Wall: {components: {Health: }}
  Turret: {was: Tower, components: {Health: , Clock: , Armour: }}
  Box: {was: Crate, components: {Health: {most: 30}, Bag: }}

events:
  Built:
  Struck:
    was: Hit
    fields: [{name: mood, type: Temper, optional: true}, {name: at, type: vec3}, {name: amount, type: float, was: damage}]
