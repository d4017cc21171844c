# Two halls joined by a bent corridor, in metres.
name: Station
gravity: 20
ambient: [0.1, 0.1, 0.15]

materials:
  steel: {color: "#8090a0", texture: panels, tile: 2}
  grating: {color: [0.3, 0.3, 0.3]}
  ice: {slick: true}
  glass: {translucent: true}
  night: {sky: true}

rooms:
  - {min: [0, 0, 0], max: [12, 10, 6], material: steel, floor: grating, ceiling: night}
  - {min: [12, 1, 0], max: [22, 3, 2.5], material: steel, floor: ice}
  - {min: [20, 1, 0], max: [22, 16, 2.5], material: steel}
  - {min: [20, 16, 0], max: [34, 26, 6], material: steel}

boxes:
  - {min: [0, 7, 0], max: [6, 10, 2], material: steel}
  - {min: [8, 4, 0], max: [8.1, 6, 6], material: glass}
  - {min: [30, 22, 0], max: [34, 26, 3]}
  - {min: [26, 16, 0], max: [29, 18, 0.4], contents: water}
ramps:
  - {min: [0, 2, 0], max: [2, 7, 2], rises: +y, material: grating}
stairs:
  - {min: [6, 8, 0], max: [10, 10, 2], rises: -x, steps: 8}

lights:
  - {at: [6, 5, 5], radius: 9, color: [1, 0.9, 0.7], intensity: 2}

entities:
  - {class: start, at: [4, 3, 1], yaw: 90, properties: {team: red}}
  - class: flag
    name: prize
    at: [32, 24, 4]

triggers:
  - {min: [26, 23, 0], max: [27, 24, 0.2], launchTo: [30, 24, 5]}
  - {min: [33, 25, 3], max: [34, 26, 5], teleportTo: [3, 8.5, 3], yaw: 270}
  - {min: [33, 16, 0], max: [34, 17, 1], damage: 50}
  - {min: [14, 1, 0], max: [15, 3, 2.5], class: alarm}
