# The humans' buildings: angular steel, lit blue.

models:
  Reactor:
    material: steel
    parts:
      - {cylinder: [43, 8], sides: 8, taper: 0.94, bevel: 1.5, material: iron}
      - {cylinder: [31, 12], at: [0, 0, 10], sides: 8, taper: 0.8, bevel: 1.5}
      - {cylinder: [32.5, 1.6], at: [0, 0, 5], sides: 8, bevel: 0, material: blue}
      - {lathe: [[21, 16], [21, 21], [14, 27]], sides: 8, material: black}
      - name: core
        at: [0, 0, 50]
        animate: {glow: 0.3, period: 1s}
        parts:
          - {lathe: [[5, -24], [9, -12], [11, 0], [9, 12], [5, 24]], sides: 12, material: plasma}
          - {torus: [17, 2], at: [0, 0, -13], sides: 8, material: copper, animate: {turn: [0, 0, -70], by: time}}
          - {torus: [17, 2], at: [0, 0, 13], sides: 8, material: copper, animate: {turn: [0, 0, -70], by: time}}
          - animate: {turn: [0, 0, 110], by: time}
            parts:
              - {torus: [20, 1.5], sides: 8, material: black}
              - {box: [4, 9, 7], at: [19, 0, 0], repeat: 4, bevel: 0, material: plate}
      - rotate: [0, 0, 45]
        repeat: 4
        parts:
          - {prism: [[27, 2], [50, -4], [50, 8], [39, 28], [39, 68], [29, 90], [20, 88], [20, 76], [29, 66], [29, 28]], width: 11, bevel: 1.5, material: plate}
          - {prism: [[38, 28], [49, 8.5], [51, 9.5], [40.5, 29]], width: 7, material: paint}
          - {box: [2, 3, 32], at: [39, 0, 48], bevel: 0, material: blue}
          - {box: [13, 13, 4], at: [34, 0, 68], bevel: 0, material: iron}
          - {box: [6, 11.4, 1.6], at: [34, 0, 32], repeat: {count: 5, step: [0, 0, 4]}, bevel: 0, material: black}
          - {box: [10.6, 11.6, 3], at: [34, 0, 60], bevel: 0, material: yellow}
          - {limb: [[30, 0, 62, 1.6], [21, 0, 68, 1.6], [12, 0, 72, 1.6]], sides: 5, material: copper}
          - {cone: [2, 14], at: [27, 0, 94], rotate: [0, 14, 0], sides: 4, material: copper}
      - {box: [7, 22, 9], at: [31, 0, 8], taper: [0.4, 0.9], repeat: 4, bevel: 0, material: paint}
      - {lathe: [[13, 72], [25, 78], [25, 86], [17, 93]], sides: 8, material: iron}
      - {cylinder: [25.6, 1.8], at: [0, 0, 82], sides: 8, bevel: 0, material: blue}
      - {cylinder: [10, 7], at: [0, 0, 96], sides: 8, taper: 0.6, bevel: 0}

  Telenode:
    material: steel
    parts:
      - {lathe: [[36, -4], [36, -1], [31, 3], [26, 3], [25, 1]], sides: 8, material: iron}
      - {cylinder: [23, 1], at: [0, 0, 1.6], sides: 16, bevel: 0, material: blue, animate: {glow: 0.4, period: 1.5s}}
      - {cylinder: [20, 2], at: [0, 0, 1.6], sides: 16, bevel: 0, material: black}
      - name: core
        at: [0, 0, 3]
        animate: {turn: [0, 0, 60], by: time}
        parts:
          - {cylinder: [6, 1], sides: 6, bevel: 0, material: plasma}
          - {box: [8, 5, 0.8], at: [13, 0, 0], axis: x, taper: [2.4, 1], repeat: 3, bevel: 0, material: screen}
      - rotate: [0, 0, 45]
        repeat: 4
        parts:
          - {prism: [[27, -4], [44, -4], [43, 3], [34, 14], [22, 16], [22, 12], [29, 8]], width: 11, bevel: 1.2, material: plate}
          - {box: [2.5, 7, 3], at: [21.5, 0, 14], bevel: 0, material: blue}
          - {prism: [[34, 14], [43, 3], [43.8, 3.6], [34.6, 14.8]], width: 5, material: paint}
      - {box: [4, 12, 1], at: [31, 0, 1.6], rotate: [0, 40, 0], repeat: 4, bevel: 0, material: yellow}

  Armoury:
    material: steel
    parts:
      - {box: [60, 60, 7], at: [0, 0, -7.8], taper: 0.92, bevel: 1.5, material: iron}
      - {prism: [[-24, -5], [22, -5], [22, 10], [28, 16], [28, 20], [10, 26], [8, 50], [-24, 50]], width: 36, bevel: 1.5}
      - {prism: [[-28, 49], [20, 49], [28, 54], [24, 60], [-22, 62], [-28, 57]], width: 58, bevel: 2, material: plate}
      - {box: [44, 59, 2.5], at: [-2, 0, 55], bevel: 0, material: paint}
      - {box: [24, 30, 3], at: [-4, -4, 61.5], bevel: 0, material: iron}
      - {box: [2, 26, 1], at: [-12, -4, 63], repeat: {count: 5, step: [4, 0, 0]}, bevel: 0, material: black}
      - {box: [1, 5, 3], at: [29.3, -20, -7.6], rotate: [0, -18, 0], repeat: {count: 5, step: [0, 10, 0]}, bevel: 0, material: yellow}
      - {box: [2, 40, 1.6], at: [26.6, 0, 53.5], bevel: 0, material: blue}
      - {box: [2, 29, 19], at: [9.2, 0, 38], rotate: [0, -5, 0], bevel: 0, material: black}
      - name: core
        at: [10, 0, 38]
        rotate: [0, -5, 0]
        animate: {glow: 0.15, period: 700ms}
        parts:
          - {box: [1, 25, 15], bevel: 0, material: screen}
          - {box: [1, 9, 1.2], at: [0.3, -5, 4.5], repeat: {count: 4, step: [0, 0, -3]}, bevel: 0, material: plasma}
          - {box: [1, 7, 7], at: [0.3, 6.5, 0], rotate: [45, 0, 0], bevel: 0, material: plasma}
      - {box: [12, 28, 1], at: [19.5, 0, 23], rotate: [0, 18, 0], bevel: 0, material: black}
      - {box: [3, 4, 1], at: [20, -9, 23.6], rotate: [0, 18, 0], repeat: {count: 4, step: [0, 6, 0]}, bevel: 0, material: blue}
      - {box: [2, 26, 7], at: [21.6, 0, 3], bevel: 0, material: black}
      - {box: [2, 28, 1.5], at: [21.8, 0, 8], bevel: 0, material: yellow}
      - mirror: y # racks of rifles
        parts:
          - {box: [30, 1, 34], at: [-8, 18.2, 28], bevel: 0, material: screen}
          - {box: [4, 10, 55], at: [-24, 23, 22], bevel: 0.8, material: plate}
          - {box: [36, 10, 12], at: [-4, 23, 1], bevel: 1, material: paint}
          - {prism: [[0, 0], [4, 0], [3, 7], [6, 9], [6, 11], [3, 11], [3, 14], [7, 16], [7, 18], [3, 17], [3, 25], [1.6, 25], [1.6, 33], [0.4, 33], [0, 20]], width: 2.4, at: [-19, 22, 9], repeat: {count: 3, step: [9, 0, 0]}, material: black}
      - {box: [5, 28, 3], at: [-25, 0, 12], repeat: {count: 5, step: [0, 0, 7]}, bevel: 0, material: iron}
      - {box: [1, 34, 40], at: [-24.3, 0, 26], bevel: 0, material: black}
      - {box: [1, 34, 5], at: [-24.3, 0, 1], bevel: 0, material: yellow}
      - {box: [1, 2.5, 40], at: [-26.3, 23, 24], mirror: y, bevel: 0, material: blue}
      - {cylinder: [3, 5], at: [-14, 18, 64], sides: 6, bevel: 0, material: flame, animate: {glow: 0.9, period: 1.2s}}

  Medipad:
    material: plate
    parts:
      - {box: [66, 66, 4], at: [0, 0, 2], taper: 0.92, bevel: 1}
      - {box: [50, 50, 1], at: [0, 0, 4], bevel: 0, material: black}
      - name: core
        at: [0, 0, 4.6]
        material: mint
        animate: [{glow: 0.25}, {glow: 1.5, channel: active}]
        parts:
          - {box: [36, 11, 0.8], bevel: 0}
          - {box: [11, 36, 0.7], bevel: 0}
          - {box: [1.4, 38, 0.8], at: [26.5, 0, -0.3], repeat: 4, bevel: 0, material: blue}
      - rotate: [0, 0, 45]
        repeat: 4
        parts:
          - {prism: [[31, 0], [46.5, 0], [44, 5], [37, 9], [33, 9]], width: 12, bevel: 1, material: paint}
          - {box: [1.5, 7, 2.5], at: [32.3, 0, 7], bevel: 0, material: mint}
      - {name: muzzle, at: [0, 0, 6], rotate: [0, -90, 0]}

  Drill:
    material: steel
    parts:
      - {lathe: [[14, 0], [13, 3], [9, 4], [8, 1]], sides: 8, material: iron}
      - {cylinder: [7.5, 1], at: [0, 0, 1.4], sides: 8, bevel: 0, material: flame, animate: {glow: 0.5, period: 400ms}}
      - rotate: [0, 0, 45]
        repeat: 4
        parts:
          - {prism: [[14, 0], [20, 0], [19, 5], [12, 42], [8, 42], [15, 6]], width: 3.6, material: plate}
          - {box: [7, 6, 4], at: [17, 0, 2], taper: 0.7, bevel: 0, material: yellow}
      - {box: [1.6, 19, 2.4], at: [10, 0, 22], repeat: 4, bevel: 0, material: iron}
      - {box: [21, 21, 12], at: [0, 0, 45], bevel: 2.5, material: paint}
      - {name: core, box: [21.6, 12, 1.6], at: [0, 0, 45], repeat: {count: 2, turn: [0, 0, 90]}, bevel: 0, material: blue}
      - {cylinder: [7, 4], at: [0, 0, 52], sides: 8, bevel: 0, material: black}
      - animate: [{move: [0, 0, 2], period: 1.6s}, {turn: [0, 0, 420], by: time}]
        parts:
          - {cylinder: [2.2, 50], at: [0, 0, 30], sides: 6, bevel: 0}
          - {box: [15, 3, 2], at: [0, 0, 57], bevel: 0, material: yellow}
          - {cylinder: [1, 7], at: [0, 0, 5], taper: 5, sides: 6, bevel: 0}
          - {cylinder: [6, 0.9], at: [0, 0, 12], rotate: [18, 0, 0], sides: 8, bevel: 0, repeat: {count: 6, step: [0, 0, 4.4], turn: [0, 0, 40]}}

  _turretBase:
    parts:
      - {cylinder: [13, 7], at: [0, 0, -15.5], sides: 8, taper: 0.8, bevel: 1, material: iron}
      - rotate: [0, 0, 45]
        repeat: 4
        parts:
          - {prism: [[6, -17], [20, -17], [23, -20], [30, -20], [29, -17], [20, -11], [6, -9]], width: 6, bevel: 0.8, material: plate}
          - {box: [7, 8.5, 2], at: [26.5, 0, -19], taper: 0.8, bevel: 0, material: black}
      - {name: core, cylinder: [8.4, 1.6], at: [0, 0, -8.5], sides: 8, bevel: 0, material: blue}
      - {cylinder: [7.5, 10], at: [0, 0, -7], sides: 8, bevel: 0, material: black}

  MachineGun:
    material: steel
    use: _turretBase
    parts:
      - animate: &traverse {turn: [0, 0, 1], channel: yaw}
        parts:
          - {cylinder: [10, 4], at: [0, 0, -2], sides: 8, taper: 0.85, bevel: 0}
          - {prism: [[-7, -1], [6, -1], [4, 14], [0, 16], [-4, 14]], width: 2.6, at: [0, 7.3, 0], mirror: y, bevel: 0.5, material: paint}
          - at: [0, 0, 12]
            animate: &elevate [{turn: [0, -1, 0], channel: pitch}, {move: [-1.5, 0, 0], channel: attack}]
            parts:
              - {prism: [[-15, -3], [-11, -6], [7, -6], [11, -3], [11, 3], [4, 7], [-13, 6]], width: 11.5, bevel: 1.2, material: plate}
              - {cylinder: [6, 6], axis: y, at: [-6, 11.5, -1], mirror: y, sides: 8, bevel: 1, material: iron}
              - {cylinder: [2.2, 30], axis: y, at: [-6, 0, -1], sides: 6, bevel: 0, material: blue}
              - {box: [9, 5, 3], at: [3, 0, 7], bevel: 0, material: black}
              - {box: [1, 3.6, 1.8], at: [7.6, 0, 7.1], bevel: 0, material: blue}
              - {prism: [[9, -6], [12, -5], [14, 0], [12, 6], [9, 7], [11, 0]], width: 6, at: [0, 7, 0], mirror: y, rotate: [0, 0, 12], material: paint}
              - animate: {turn: [120, 0, 0], channel: attack}
                parts:
                  - {cylinder: [1.15, 17], axis: x, at: [19, 0, 2], repeat: {count: 3, around: x}, sides: 6, bevel: 0, material: black}
                  - {cylinder: [3.8, 2], axis: x, at: [14, 0, 0], repeat: {count: 2, step: [10, 0, 0]}, sides: 6, bevel: 0}
              - {name: muzzle, at: [28, 0, 0]}

  RocketPod:
    material: steel
    use: _turretBase
    parts:
      - animate: *traverse
        parts:
          - {prism: [[-8, -3], [7, -3], [5, 13], [1, 18], [-6, 16]], width: 8, bevel: 1, material: iron}
          - {box: [1.5, 4, 5], at: [5.2, 0, 9], bevel: 0, material: blue}
          - {cylinder: [0.5, 10], at: [-4, 0, 20], sides: 4, bevel: 0}
          - at: [0, 0, 10]
            animate: *elevate
            parts:
              - {name: muzzle, at: [14, 0, 2]}
              - at: [0, 12, 0]
                mirror: y
                parts:
                  - {box: [26, 15, 19], bevel: 2.5, material: plate}
                  - {box: [7, 15.5, 19.5], at: [-4, 0, 0], bevel: 2.6, material: paint}
                  - {box: [27, 11.5, 15.5], bevel: 0, material: black}
                  - {box: [9, 1, 1.6], at: [5.5, 7.4, 0], bevel: 0, material: blue}
                  - {cone: [2.3, 5], axis: x, at: [15.5, 3, -5], repeat: {count: 3, step: [0, 0, 5]}, mirror: y, sides: 6, material: red}
                  - at: [12.5, 0, 9.6] # the lid
                    animate: {turn: [0, 78, 0], channel: crouch}
                    parts:
                      - {prism: [[-1, 0], [11, 0], [12, 1], [-1, 1.6]], width: 13, rotate: [0, -8, 0], material: yellow, animate: {grow: [0.55, 0, 0], channel: crouch}}
