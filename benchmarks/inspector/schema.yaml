package: main
components:
  Place:
    state:
      position: {type: vec3, step: 0.01, replicate: all}
      yaw: {type: angle, step: 1, replicate: all}
  Health:
    parameters:
      maxHealth: {type: int, default: 100}
    state:
      health: {type: int, replicate: all}
  Named:
    state:
      name: {type: string, capacity: 24, replicate: all}
entities:
  Creature: {components: {Place: , Health: , Named: }}
  Structure: {components: {Place: , Health: }}
