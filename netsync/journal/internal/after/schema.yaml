package: game

enums:
  Mood: [Sleepy, {Furious: {was: Angry}}, Calm]

components:
  Runner:
    requires: [Body]
    parameters:
      reach: {type: float, default: 2}
      pace: {type: float, default: 9, was: speed}
    state:
      mood: {type: Mood, replicate: all}
      said: {type: string, capacity: 32, replicate: all}
      friend: {type: entity, replicate: all}
      ping: duration
      seen: float
      waves: int
  Body:
    state:
      position: {type: vec3, step: 0.01, replicate: all, interpolate: linear, predicted: true}

resources:
  Match:
    state: {joined: int, left: int}

entities:
  Ball: {components: {Body: }}
  Player: {components: {Runner: }}

input:
  jump: button
  look: button
  aim: angle
  walk: {type: vec2, min: -1, max: 1, step: 0.01, was: move}
commands:
  Duck:
  Say: [{name: loud, type: bool}, {name: to, type: entity}, {name: mood, type: Mood}, {name: text, type: string, capacity: 32}]
