# Humans. All share the joints that the Soldier names, and differ in what hangs on them.

models:
  _thigh:
    parts: [{limb: [[0, 0, -0.5, 3.3], [0.3, 0, -6, 3.1], [0, 0, -13, 2.3]]}]
  _shin:
    parts:
      - {limb: [[0, 0, 0, 2.3], [-0.5, 0, -4, 2.4], [0, 0, -10, 1.7]]}
      - {box: [4.4, 4.2, 5.4], at: [0, 0, -9.6], taper: 1.1, bevel: 0.8, material: black}
  _boot:
    parts: [{prism: [[-2.4, -2.5], [6, -2.5], [5.8, -0.8], [2, 0.8], [-2.2, 0.8]], width: 4.2, bevel: 0.5, material: black}]
  _hips:
    parts:
      - {box: [6.6, 11, 5], at: [0, 0, 0.6], bevel: 1.6}
      - {box: [7.2, 11.2, 1.6], at: [0, 0, 3], bevel: 0.5, material: black}
      - {box: [3, 1.8, 3.4], at: [0, 6, 1.6], mirror: y, bevel: 0, material: olive}
  _chest:
    parts:
      - {box: [6.4, 9.6, 15], at: [0, 0, 7.5], taper: [1.25, 1.4], bevel: 2}
      - {cylinder: [2, 3], at: [0.3, 0, 16], sides: 6, bevel: 0, material: black}
      - {name: back, at: [-4.4, 0, 9]}
  _arms: # from between the shoulders
    parts:
      - {limb: [[0, -7.4, 0, 2.6], [-0.6, -9, -7.4, 2.1], [6, -5, -5.6, 1.6]]}
      - {limb: [[0, 7.4, 0, 2.6], [6.4, 4.6, -6, 2.1], [13.6, -2.6, -4.8, 1.6]]}
      - {box: [3.2, 2.8, 3], at: [7, -4.4, -5.2], bevel: 0.7, material: black}
      - {box: [3.2, 3, 2.6], at: [14.6, -3.6, -4.4], bevel: 0.7, material: black}
      - {name: hand, at: [7.4, -4.2, -4.8]}
  _face:
    parts:
      - {sphere: [3.5, 3.1, 4.1], at: [0.4, 0, 3.4], sides: 10, material: skin}
      - {box: [2.4, 5.6, 1.3], at: [2.8, 0, 4], bevel: 0.4, material: blue}
      - {box: [3.4, 4.6, 2.8], axis: x, at: [2.8, 0, 1.4], rotate: [0, 15, 0], taper: 0.6, bevel: 0.5, material: black}
      - {cylinder: [1.4, 7.6], axis: y, at: [0, 0, 3.2], sides: 6, bevel: 0, material: black}

  Soldier:
    material: cloth
    animate: &body
      - {move: [0, 0, -19], turn: [0, -88, 0], channel: dead}
      - {move: [-2, 0, -16], channel: crouch}
      - {move: [0, 0, 1.2], by: step}
      - {move: [0, 0, 1.2], by: step, phase: 0.5}
    parts:
      - {use: _hips, at: [0, 0, 4]}
      - &hip
        at: [0, 3.3, 4]
        rotate: [5, -5, 0]
        mirror: y
        use: _thigh
        animate:
          - {turn: [0, -38, 0], by: walk}
          - {turn: [0, -14, 0], by: step}
          - {turn: [0, -74, 12], channel: crouch}
          - {turn: [0, -28, 0], channel: air}
          - {turn: [12, -8, 0], channel: dead}
        parts:
          - &knee
            at: [0, 0, -13.2]
            rotate: [0, 9, 0]
            use: _shin
            animate:
              - {turn: [0, 70, 0], by: step, phase: 0.08}
              - {turn: [0, 128, 0], channel: crouch}
              - {turn: [0, 50, 0], channel: air}
            parts:
              - &ankle {at: [0, 0, -12.3], rotate: [-5, -4, 0], use: _boot, animate: {turn: [0, -54, 0], channel: crouch}}
      - &waist
        at: [0, 0, 7]
        use: _chest
        animate: &lean
          - {turn: [0, -0.3, 0], channel: pitch}
          - {turn: [0, 20, 0], channel: crouch}
          - {turn: [0, 0, 4], by: walk}
          - {grow: 0.012, period: 3s}
        parts:
          - {box: [7.8, 9.4, 11], at: [0, 0, 8.4], taper: [1.1, 1.1], bevel: 1.2, material: olive}
          - {box: [1.6, 2.2, 3], at: [4.2, -2.8, 5.4], repeat: {count: 3, step: [0, 2.8, 0]}, bevel: 0, material: black}
          - {box: [9, 1.8, 0.9], at: [0, 2.6, 11.6], bevel: 0, material: blue}
          - &shoulders
            at: [0, 0, 13]
            use: _arms
            animate: &aim
              - {turn: [0, -0.7, 0], channel: pitch}
              - {turn: [0, -20, 0], channel: crouch}
              - {move: [-1.2, 0, 0], turn: [0, -3, 0], channel: attack}
              - {turn: [0, 65, 0], channel: dead}
          - &neck
            at: [0.3, 0, 16.6]
            use: _face
            animate: &nod [{turn: [0, -0.5, 0], channel: pitch}, {turn: [0, -20, 0], channel: crouch}, {turn: [0, 0, 50], channel: dead}]
            parts:
              - {sphere: [4.2, 3.8, 3.2], at: [-0.2, 0, 5.4], rotate: [0, -14, 0], sides: 10, material: iron}

  _greave:
    parts:
      - {prism: [[1, 2], [3, 1.4], [3.8, -1], [2.6, -3], [2.6, -8], [0.6, -8]], width: 4.4, bevel: 0.6}
  _breastplate:
    parts:
      - {prism: [[-4.4, 4.6], [3.8, 4], [5.6, 9], [5, 13.4], [2.4, 15.6], [-3.4, 15.6], [-5, 12]], width: 12.4, bevel: 1.4}
      - {box: [10.6, 4, 1], at: [0.2, 0, 11.4], bevel: 0, material: blue}
      - {box: [2, 2.4, 3], at: [4, -3, 2.6], repeat: {count: 3, step: [0, 3, 0]}, bevel: 0, material: iron}

  LightArmour:
    material: cloth
    animate: *body
    parts:
      - {use: _hips, at: [0, 0, 4]}
      - <<: *hip
        parts: [{<<: *knee, parts: [*ankle, {use: _greave, material: paint}]}]
      - <<: *waist
        parts:
          - {use: _breastplate, material: paint}
          - <<: *shoulders
            parts: [{box: [6, 4.6, 3.6], at: [0, 8.2, 1.2], rotate: [-28, 0, 0], taper: 0.7, bevel: 0.8, mirror: y, material: plate}]
          - <<: *neck
            parts:
              - {prism: [[-4, 1], [0.6, 1.6], [1.4, 5], [4.6, 5.2], [3.4, 7.8], [0, 8.8], [-3.6, 7.4]], width: 7.4, bevel: 1.2, material: plate}

  MediumArmour:
    material: iron
    animate: *body
    parts:
      - {use: _hips, at: [0, 0, 4], scale: 1.1}
      - <<: *hip
        parts:
          - {box: [6.4, 6, 8.6], at: [0.8, 0.5, -5.6], taper: 1.15, bevel: 1.2, material: plate}
          - {<<: *knee, parts: [*ankle, {use: _greave, scale: [1.15, 1.2, 1.1], material: plate}]}
      - <<: *waist
        parts:
          - {use: _breastplate, scale: [1.15, 1.12, 1.03], material: plate}
          - {box: [11.8, 3, 6], at: [0.2, 4, 12.4], taper: [0.75, 1], mirror: y, bevel: 0, material: paint}
          - <<: *shoulders
            parts:
              - {box: [8, 6.4, 5.6], at: [0, 9.4, 1.4], rotate: [-24, 0, 0], taper: 0.7, bevel: 1.2, mirror: y, material: paint}
              - {box: [4, 0.6, 0.8], at: [0, 12.2, 0.4], mirror: y, bevel: 0, material: blue}
              - {limb: [[0.6, -8.4, -7.2, 2.6], [4.4, -6, -6, 2.2]], sides: 5, material: plate}
              - {limb: [[7.6, 3.4, -5.8, 2.6], [12, -1, -5, 2.2]], sides: 5, material: plate}
          - <<: *neck
            parts:
              - {prism: [[-4, 0.4], [3, -0.4], [5, 1.6], [4, 3.4], [4.8, 5.8], [3, 8.4], [-1, 9], [-4.2, 7]], width: 7.8, bevel: 1.3, material: plate}
              - {box: [3.6, 6.6, 1.7], at: [3, 0, 4.5], bevel: 0.4, material: blue}
              - {box: [6.6, 1.6, 1.4], at: [-0.4, 0, 8.8], bevel: 0, material: paint}

  Battlesuit:
    material: plate
    animate:
      - {move: [0, 0, -29], turn: [0, -88, 0], channel: dead}
      - {move: [-2, 0, -13], channel: crouch}
      - {move: [0, 0, 1.5], turn: [2, 0, 0], by: step}
      - {move: [0, 0, 1.5], turn: [-2, 0, 0], by: step, phase: 0.5}
    parts:
      - {box: [10, 13, 8], at: [0, 0, -5], bevel: 2, material: iron}
      - {prism: [[3, -1], [6.4, -2], [5.6, -9], [3, -11]], width: 5.6, bevel: 0.6, material: paint}
      - at: [0, 6, -7]
        rotate: [4, -12, 0]
        mirror: y
        animate: [{turn: [0, -30, 0], by: walk}, {turn: [0, -14, 0], by: step}, {turn: [0, -44, 8], channel: crouch}, {turn: [0, -20, 0], channel: air}]
        parts:
          - {box: [7, 6.6, 13], at: [0, 0.6, -6], taper: 1.25, bevel: 1.4}
          - at: [0, 0, -14]
            rotate: [0, 22, 0]
            animate: [{turn: [0, 55, 0], by: step, phase: 0.08}, {turn: [0, 88, 0], channel: crouch}, {turn: [0, 35, 0], channel: air}]
            parts:
              - {cylinder: [3, 7.6], axis: y, sides: 6, bevel: 0, material: black}
              - {prism: [[2, 3], [5, 2], [5.6, -2], [4, -5], [4.6, -13], [-4.6, -13], [-4.6, -5], [-2, -2], [2, -2]], width: 7.4, bevel: 1.1, material: paint}
              - {box: [1, 1.4, 5], at: [4.2, 0, -8.6], bevel: 0, material: blue}
              - {prism: [[-5, -3.4], [9, -3.4], [8, -0.6], [3, 1.6], [-4, 1.6]], width: 8, at: [0, 0, -14], rotate: [-4, -10, 0], bevel: 0.8, material: iron, animate: {turn: [0, -44, 0], channel: crouch}}
      - animate: *lean
        parts:
          - {cylinder: [5.4, 7], at: [0, 0, 1], sides: 8, bevel: 0, material: black}
          - {prism: [[-6, 3], [5, 2], [9.6, 10], [8.6, 17], [4, 21], [-6, 23], [-8.6, 16]], width: 19, bevel: 2.4}
          - {cylinder: [3.4, 2], axis: x, at: [8.8, 0, 12], sides: 6, bevel: 0, material: black}
          - {cylinder: [2.2, 2.6], axis: x, at: [8.8, 0, 12], sides: 6, bevel: 0, material: plasma, animate: {glow: 0.3}}
          - {box: [7, 14, 16], at: [-10, 0, 14], bevel: 1.6, material: iron}
          - {cylinder: [2, 12], at: [-10, 5, 23], mirror: y, sides: 6, bevel: 0, material: black}
          - {box: [1, 9, 1], at: [-13.4, 0, 10], repeat: {count: 3, step: [0, 0, 3]}, bevel: 0, material: blue}
          - {name: back, at: [-13, 0, 14]}
          - at: [2, 0, 19]
            animate: *nod
            parts:
              - {prism: [[-4.6, 0], [5, 0], [6, 3], [4, 7.4], [-3.6, 8.4]], width: 8.4, bevel: 1.4, material: paint}
              - {box: [3, 6.8, 1.4], at: [4.2, 0, 4.2], bevel: 0, material: blue}
          - at: [0, 0, 16]
            animate: *aim
            parts:
              - {box: [12, 8.6, 9], at: [0, 13, 3], rotate: [-18, 0, 0], taper: 0.7, bevel: 1.8, mirror: y, material: paint}
              - {box: [8, 1.6, 1], at: [0, 15.8, 0.8], mirror: y, bevel: 0, material: yellow}
              - {limb: [[0, -12, 0, 3.2], [-1, -13, -9, 2.8]], sides: 6, material: black}
              - {limb: [[-1, -13, -9, 4], [7, -8, -8, 3]], sides: 5}
              - {limb: [[0, 12, 0, 3.2], [7, 9, -8, 2.8]], sides: 6, material: black}
              - {limb: [[7, 9, -8, 4], [15, -2, -8, 3]], sides: 5}
              - {box: 4.4, at: [9.6, -6.6, -7.6], bevel: 1, material: black}
              - {box: 4.4, at: [17, -5, -7.6], bevel: 1, material: black}
              - {name: hand, at: [10.4, -6.4, -6.6], scale: 1.15}
