package: main
components:
  Skater:
    parameters: {thrust: float, drag: float}
    defaults: {thrust: 20, drag: 2}
    state:
      position: {type: vec2, step: 0.01, replicate: all, interpolate: linear, predicted: true, rate: velocity}
      velocity: {type: vec2, step: 0.01, replicate: all, predicted: true}
entities:
  Player: {components: {Skater: }}
input:
  push: {type: vec2, min: -1, max: 1, step: 0.01}
