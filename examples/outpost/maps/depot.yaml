# A small map with a door, a lift, a button and a fan. Play it with --map and this file's path.
name: Depot
ambient: [0.08, 0.08, 0.1]

materials:
  wall: {color: "#78828e", texture: panels, tile: 128}
  floor: {color: "#60646a", texture: tread, tile: 96}
  door: {color: "#c88a30", texture: ribs, tile: 64}
  lift: {color: "#d0b030", texture: hazard, tile: 64}
  button: {color: "#50ff80", glow: 1.5}

rooms:
  - {min: [-1000, -400, 0], max: [-32, 400, 384], material: wall, floor: floor}
  - {min: [32, -400, 0], max: [1000, 400, 384], material: wall, floor: floor}
  - {min: [-32, -264, 0], max: [32, -104, 144], material: wall, floor: floor}  # the lower doorway
  - {min: [-32, 256, 192], max: [32, 384, 320], material: wall, floor: floor}  # the upper one

boxes:
  - {min: [-256, 240, 0], max: [-32, 400, 192], material: wall}  # a gallery on each side
  - {min: [32, 240, 0], max: [256, 400, 192], material: wall}

stairs:
  - {min: [256, 272, 0], max: [640, 400, 192], rises: -x, steps: 12, material: floor}

movers:
  - {kind: door, group: lower, min: [-8, -264, 0], max: [8, -184, 144], move: -y, material: door}
  - {kind: door, group: lower, min: [-8, -184, 0], max: [8, -104, 144], move: +y, material: door}
  - {kind: lift, min: [-384, 272, -180], max: [-256, 400, 12], move: [0, 0, 180], material: lift}
  - {kind: door, name: shutter, min: [-8, 256, 192], max: [8, 384, 320], stay: 5s, material: door}
  - {kind: button, min: [-112, 392, 216], max: [-80, 400, 248], move: +y, activates: shutter, material: button}
  - {kind: button, min: [80, 392, 216], max: [112, 400, 248], move: +y, activates: shutter, material: button}
  - kind: rotating
    spin: 120
    material: wall
    boxes:
      - {min: [420, -12, 360], max: [620, 12, 364]}
      - {min: [508, -100, 364], max: [532, 100, 368]}
      - {min: [512, -8, 368], max: [528, 8, 384]}

lights:
  - {at: [-760, 0, 340], radius: 700, color: "#d8e8ff"}
  - {at: [-240, -40, 340], radius: 700, color: "#d8e8ff"}
  - {at: [240, -40, 340], radius: 700, color: "#ffc890"}
  - {at: [760, 0, 340], radius: 700, color: "#ffc890"}

entities:
  - {class: team_human_reactor, at: [-900, 250, 56]}
  - {class: team_human_spawn, at: [-700, -184, 24]}
  - {class: team_human_armoury, at: [-900, -300, 24]}
  - {class: team_human_medistat, at: [-900, 0, 24]}
  - {class: team_alien_overmind, at: [900, 250, 64]}
  - {class: team_alien_spawn, at: [700, -184, 24], yaw: 180}
  - {class: team_alien_acid_tube, at: [760, 100, 24]}
  - {class: info_player_intermission, at: [-600, -100, 200], yaw: 20}
