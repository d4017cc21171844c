# The room behind the main menu. The camera looks along +x, and studio.go places the models.
ambient: "#1c2028"
materials:
  hull: {color: "#7c8694", texture: panels, tile: 96}
  deck: {color: "#5e646c", texture: plates, tile: 96}
  girder: {color: "#40454e", texture: plates, tile: 48}
  hazard: {color: "#d0a428", texture: hazard, tile: 48}
  blueLamp: {color: "#90bcff", texture: lamp, tile: 32, glow: 2}
  amberLamp: {color: "#ffa830", texture: lamp, tile: 32, glow: 1.5}
rooms:
  - {min: [-260, -260, 0], max: [160, 320, 224], material: hull, floor: deck}
  - {min: [160, -130, 0], max: [420, 20, 132], material: hull, floor: deck}
boxes:
  - {min: [148, -146, 0], max: [160, -130, 132], material: girder, repeat: {count: 2, step: [0, 166, 0]}}
  - {min: [148, -146, 132], max: [160, 36, 146], material: hazard}
  - {min: [156, 66, 24], max: [160, 72, 170], material: blueLamp, repeat: {count: 3, step: [0, 48, 0]}}
  - {min: [200, -130, 96], max: [400, -127, 102], material: amberLamp}
  - {min: [416, -110, 96], max: [420, 0, 102], material: amberLamp}
lights:
  - {at: [-110, 40, 170], radius: 380, color: "#c8dcff"}
  - {at: [280, -55, 90], radius: 260, color: "#ffa040"}
