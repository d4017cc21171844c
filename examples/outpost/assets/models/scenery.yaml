# What dresses a map. Nothing collides with it, so it keeps to walls, ceilings
# and the tops of things. The origin is 2 from the surface that it is on.

models:
  Vines: # climb a wall from its foot
    at: [-2, 0, -2]
    material: vine
    parts:
      - scale: [0.6, 1, 1]
        parts:
          - {limb: [[4, 0, 0, 20], [0, 6, 36, 13], [0, -8, 84, 10], [0, 8, 132, 7], [0, -4, 178, 4.6], [0, 10, 218, 1]], lumps: 0.15, curve: true}
          - {limb: [[0, 10, 6, 12], [0, 36, 34, 8], [0, 40, 76, 5.6], [0, 64, 112, 4], [0, 60, 156, 1]]}
          - {limb: [[0, -10, 6, 12], [0, -40, 24, 8], [0, -52, 62, 5], [0, -78, 88, 3.4], [0, -80, 122, 1]]}
          - {limb: [[0, -8, 84, 7], [0, -32, 120, 4.6], [0, -34, 152, 3], [0, -54, 186, 1]]}
      - {limb: [[4, 0, 4, 9], [24, 8, 0, 5], [46, 0, -1, 3], [66, 12, -1, 0.6]], rotate: [0, 0, -62], repeat: {count: 3, turn: [0, 0, 58]}}
      - material: pod
        animate: {glow: 0.6, period: 3s}
        parts:
          - {sphere: [6, 8, 10], at: [1, 19, 40], sides: 12}
          - {sphere: [5, 6, 8], at: [1, -14, 36], repeat: {count: 3, step: [0, 2, 48], scale: 0.8}, sides: 10}

  Tendrils: # hang from a ceiling
    at: [0, 0, 2]
    material: vine
    parts:
      - {lathe: [[3, -34], [9, -18], [22, -7], [40, 0]], ribs: 3, lumps: 0.15}
      - {limb: [[14, 0, -6, 8], [44, 8, -1, 5], [78, -8, 0, 1]], repeat: 4}
      - at: [10, 0, -12]
        repeat: {count: 3, phase: 0.3, scale: 0.75}
        animate: {turn: [4, 6, 0], glow: 0.6, period: 4s}
        parts:
          - {limb: [[0, 0, 0, 4], [3, 2, -30, 1.8], [0, 0, -64, 1.2]]}
          - {sphere: [5, 5, 8], at: [0, 0, -68], taper: 0.5, sides: 9, material: yolk}

  _frond:
    parts: [{limb: [[0, 0, 0, 0.3], [14, 0, 24, 1.3], [36, 0, 30, 1.7], [54, 0, 16, 1.1], [62, 0, -6, 0]], scale: [1, 5, 1], sides: 4}]

  Fern:
    at: [0, 0, -2]
    material: leaf
    animate: {turn: [1.5, 2, 0], period: 5s}
    parts:
      - {use: _frond, repeat: 7}
      - {use: _frond, rotate: [0, -32, 25], scale: 0.95, repeat: 5}

  Fan: # in a wall
    material: iron
    parts:
      - {cylinder: [34, 1], axis: x, at: [-1, 0, 0], sides: 8, bevel: 0, material: vent}
      - {torus: [36, 4.4], axis: x, sides: 8, material: steel}
      - {cylinder: [8, 7], axis: x, at: [2, 0, 0], sides: 8, taper: 0.7, bevel: 0}
      - animate: {turn: [130, 0, 0], by: time}
        parts: [{box: [1, 8, 26], at: [1.4, 0, 19], rotate: [0, 0, 10], taper: [1, 2.4], repeat: {count: 5, around: x}, bevel: 0, material: black}]

  Pipes: # run 256 along a wall
    parts:
      - {cylinder: [8, 256], axis: y, at: [4, 0, 0], sides: 10, bevel: 0, material: steel}
      - {cylinder: [4, 256], axis: y, at: [2, 0, -16], sides: 9, bevel: 0, material: copper}
      - at: [0, 64, 0]
        mirror: y
        parts:
          - {cylinder: [10, 7], axis: y, at: [4, 0, 0], sides: 8, bevel: 0, material: iron}
          - {box: [9, 4, 22], at: [2, 0, -12], bevel: 0, material: iron}
      - {cylinder: [8.4, 14], axis: y, at: [4, 0, 0], sides: 10, bevel: 0, material: yellow}
      - {torus: [6, 1.1], axis: x, at: [13.6, 0, 0], sides: 8, material: red}

  Hoist: # hangs from a beam
    material: iron
    parts:
      - {box: [56, 44, 20], at: [0, 0, -8], bevel: 4, material: yellow}
      - {cylinder: [10, 50], axis: y, at: [0, 0, -20], sides: 8}
      - at: [0, 0, -24]
        animate: {turn: [2, 1, 0], period: 5s}
        parts:
          - {cylinder: [1, 90], at: [0, 6, -45], mirror: y, sides: 4, bevel: 0, material: black}
          - {box: [14, 20, 18], at: [0, 0, -96], bevel: 3, material: yellow}
          - {limb: [[0, 0, -104, 3], [0, 0, -112, 3], [0, -8, -120, 3.4], [0, -2, -130, 3.4], [0, 8, -126, 2.6], [0, 10, -118, 0.6]], sides: 5, material: steel}

  Orrery: # floats over a pedestal
    at: [0, 0, 62]
    parts:
      - {sphere: 34, sides: 20, material: planet, animate: {turn: [0, 0, 12], by: time}}
      - {torus: [52, 0.8], rotate: [18, 10, 0], sides: 24, material: violet}
      - rotate: [18, 10, 0]
        parts: [{animate: {turn: [0, 0, 40], by: time}, parts: [{sphere: 5, at: [52, 0, 0], sides: 9, material: plasma}]}]
      - {cylinder: [26, 8], at: [0, 0, -60], sides: 8, taper: 0.7, bevel: 0, material: iron}
      - {cylinder: [14, 9], at: [0, 0, -60], sides: 8, bevel: 0, material: violet}
