# A game's first release. testdata/format1.demo was recorded with it, so never change it.
package: game
enums:
  Mood: [Calm, Angry]
components:
  Place:
    state:
      at: {type: vec2, step: 0.5, replicate: all, interpolate: linear}
  Life:
    parameters: {most: {type: float, default: 100}}
    state:
      lost: {type: int16, replicate: all}
      friend: {type: entity, replicate: all}
      mood: {type: Mood, replicate: all}
      spare: {type: int, replicate: all}
      kills: {type: int, default: 1}
  Rust:
resources:
  Match: {state: {round: {type: int, replicate: all}}}
entities:
  Crate: {components: {Place: , Life: {most: 30}, Rust: }}
  Tower: {components: {Place: , Life: }}
  Ghost: {components: {Place: }}
events:
  Hit: {fields: [{name: damage, type: int16}, {name: by, type: entity}]}
  Boo:
