# The game of ../before, a release later.
package: game
enums:
  Mood: [Asleep, {Furious: {was: Angry}}, Calm]
components:
  Armour:
    parameters: {plates: {type: int, default: 3, replicate: all}}
  Health:
    was: Life
    parameters: {most: {type: float, default: 150}}
    state:
      shield: {type: float, default: 7, replicate: all}
      mood: {type: Mood, replicate: all}
      ally: {type: entity, replicate: all, was: friend}
      lost: {type: float, replicate: all}
      kills: {type: int, default: 1, replicate: all}
  Place:
    state:
      at: {type: vec3, step: 0.01, replicate: all, interpolate: linear}
resources:
  Weather: {state: {wind: {type: float, default: 2, replicate: all}}}
  Match: {state: {round: {type: int, replicate: all}}}
entities:
  Tower: {components: {Place: , Health: , Armour: }}
  Box: {was: Crate, components: {Place: , Health: {most: 60}}}
events:
  Built:
  Struck:
    was: Hit
    fields: [{name: by, type: entity}, {name: at, type: vec3}, {name: amount, type: float, was: damage}]
