package: main
components:
  Body:
    state:
      position: {type: vec3, step: 0.01, replicate: all, interpolate: linear, rate: velocity}
      velocity: {type: vec3, step: 0.01, replicate: all}
entities:
  Drone: {components: {Body: {velocity: [2, 0, 1]}}}
