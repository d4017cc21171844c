# A second map, for the rotation.
materials:
  wall: {color: "#808080"}
rooms:
  - {min: [-560, -300, 0], max: [560, 300, 256], material: wall}
entities:
  - {class: team_human_reactor, at: [-480, 0, 56]}
  - {class: team_human_spawn, at: [-470, -180, 24]}
  - {class: team_alien_overmind, at: [480, 0, 64]}
  - {class: team_alien_spawn, at: [470, -180, 24]}
