name: Works
ambient: [0.1, 0.1, 0.12]
materials:
  steel: {color: "#8090a0", texture: panels, tile: 2}
  paint: {color: "#d09030", texture: panels}
  lamp: {color: "#60ff80", glow: 1}
rooms:
  - {min: [0, 0, 0], max: [12, 10, 8], material: steel}
  - {min: [12, 1, 0], max: [13, 3, 2.5], material: steel}
  - {min: [13, 0, 0], max: [20, 10, 4], material: steel}
boxes:
  - {min: [0, 7, 0], max: [6, 10, 4], material: steel}
lights:
  - {at: [6, 4, 7], radius: 14}
  - {at: [16, 4, 3.5], radius: 8, color: "#ffb080"}
entities:
  - {class: start, at: [4, 3, 1]}
triggers:
  - {min: [13, 1, 0], max: [14, 3, 2], activates: gate}
movers:
  - {kind: door, name: gate, min: [12.25, 1, 0], max: [12.75, 3, 2.5], material: paint}
  - {kind: button, min: [11.75, 4, 1], max: [12, 4.5, 1.5], material: lamp, move: +x, activates: gate}
  - {kind: lift, min: [6, 8, 0], max: [8, 10, 0.25], material: paint, move: [0, 0, 3.75]}
  - kind: train
    material: paint
    boxes: [{min: [1, 1, 5], max: [3, 3, 5.25]}]
    ramps: [{min: [3, 1, 5], max: [4, 3, 5.25], rises: -x}]
    path: [[0, 0, 0], {move: [6, 0, 0], wait: 1s, time: 4s}, [6, 4.5, 0]]
    spline: true
  - {kind: rotating, min: [15, 6.75, 0.5], max: [19, 7.25, 1], material: paint, spin: 30}
  - {kind: bobbing, min: [17, 1, 1], max: [18, 2, 1.5], material: paint}
