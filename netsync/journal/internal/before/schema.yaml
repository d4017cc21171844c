package: game

enums:
  Mood: [Calm, Angry]

components:
  Body:
    state:
      position: {type: vec3, step: 0.01, replicate: all, interpolate: linear, predicted: true}
  Runner:
    requires: [Body]
    parameters:
      speed: {type: float, default: 5}
    state:
      mood: {type: Mood, replicate: all}
      said: {type: string, capacity: 16, replicate: all}
      friend: {type: entity, replicate: all}
      ping: duration
      seen: float
      waves: int

resources:
  Match:
    state: {joined: int, left: int, away: int}

entities:
  Player: {components: {Runner: }}
  Ball: {components: {Body: }}

input:
  move: {type: vec2, min: -1, max: 1, step: 0.01}
  aim: angle
  look: button
commands:
  Say: [{name: text, type: string, capacity: 16}, {name: mood, type: Mood}, {name: to, type: entity}]
  Wave:
