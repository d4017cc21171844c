rooms: [{min: [0, 0, 0], max: [600, 200, 150]}]
entities:
  - {class: team_human_spawn, at: [100, 100, 30]}
  - {class: team_alien_spawn, at: [500, 100, 30]}
