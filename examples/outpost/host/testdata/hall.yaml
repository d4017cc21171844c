# A second map, for the rotation.
materials:
  wall: {color: "#808080"}
rooms:
  - {min: [-900, -600, 0], max: [900, 600, 256], material: wall}
entities:
  - {class: team_human_reactor, at: [-800, 0, 56]}
  - {class: team_human_spawn, at: [-780, -240, 24]}
  - {class: team_alien_overmind, at: [800, 0, 64]}
  - {class: team_alien_spawn, at: [780, -240, 24]}
