package: main
components:
  Place:
    state:
      position: {type: vec3, step: 0.01, replicate: all, interpolate: linear, predicted: true, rate: Motion.velocity}
  Motion:
    requires: [Place]
    state:
      velocity: {type: vec3, step: 0.01, replicate: all, predicted: true}
      yaw: {type: angle, step: 1, replicate: all, interpolate: linear, predicted: true}
  Wander: {requires: [Motion]}
  Health:
    state:
      health: {type: int, default: 100, replicate: all}
entities:
  Creature: {components: {Wander: , Health: }}
  Structure: {components: {Place: , Health: }}
  Player: {components: {Motion: , Health: }}
input:
  yaw: {type: angle, step: 1}
  run: button
