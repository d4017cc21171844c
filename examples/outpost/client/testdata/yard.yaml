# A small map, which loads quickly. Each team spawns facing open floor.
materials:
  wall: {color: "#808080"}
rooms:
  - {min: [-900, -400, 0], max: [900, 400, 256], material: wall}
entities:
  - {class: team_human_reactor, at: [-800, 250, 56]}
  - {class: team_human_spawn, at: [-700, -200, 24]}
  - {class: team_human_armoury, at: [-790, -240, 24]}
  - {class: team_alien_overmind, at: [800, 250, 64]}
  - {class: team_alien_spawn, at: [700, -200, 24], yaw: 180}
  - {class: info_player_intermission, at: [0, 0, 150], yaw: 90}
