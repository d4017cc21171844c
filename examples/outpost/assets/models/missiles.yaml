# Missiles that are solid. Those of pure light are only effects.

models:
  ThrownGrenade: {use: Grenade, animate: &tumble {turn: [0, 300, 0], by: time}}
  ThrownFirebomb: {use: Firebomb, animate: *tumble}

  Rocket:
    animate: {turn: [500, 0, 0], by: time}
    parts:
      - {cylinder: [1.8, 11], axis: x, sides: 6, bevel: 0, material: plate}
      - {cone: [1.8, 5], axis: x, at: [8, 0, 0], sides: 6, material: red}
      - {prism: [[-6, 1], [-1, 1], [-5, 4.4], [-7, 4.4]], width: 0.4, repeat: {count: 4, around: x}, material: paint}
      - {cone: [1.4, 6], axis: x, at: [-8.5, 0, 0], rotate: [0, 0, 180], sides: 5, material: flame}

  Spike:
    parts:
      - {lathe: [[0, -8], [1.5, -4], [0, 10]], axis: x, sides: 4, material: bone}
      - {sphere: [2, 1.2, 1.2], at: [-6, 0, 0], sides: 5, material: amber}

  Barb:
    animate: {turn: [700, 0, 0], by: time}
    parts:
      - {lathe: [[1.2, -8], [1.2, 1], [2.8, 1], [0, 13]], axis: x, sides: 5, material: bone}
      - {sphere: [4, 2.8, 2.8], at: [-7, 0, 0], sides: 6, material: green}
      - {cone: [0.9, 7], at: [-1, 0, 3], rotate: [0, -55, 0], repeat: {count: 3, around: x}, sides: 4, material: talon}

  Blob: {sphere: [6, 5, 5], sides: 10, lumps: 0.2, material: yolk, animate: [{grow: [0.2, -0.15, -0.15], period: 250ms}, {turn: [200, 0, 0], by: time}]}
  Spit: {limb: [[-8, 0, 0, 0.3], [-2, 0, 0, 1.6], [2, 0, 0, 2.6]], material: green, animate: {grow: [0.2, -0.1, -0.1], period: 160ms}}
