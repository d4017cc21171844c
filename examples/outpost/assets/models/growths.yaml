# The aliens' buildings: rounded, pulsing green and amber. Each is built up from
# its floor, which "at" puts at the bottom of its box, and sags when it is dead.

models:
  _roots: # 18 across
    material: root
    parts:
      - {lathe: [[12, 0], [11, 2], [9, 4.2], [6, 6]], sides: 10, lumps: 0.1}
      - {limb: [[6, 0, 3.4, 3], [11.5, 2, 1.6, 2.2], [15, 0, 0.4, 1.4], [18, -3, 0, 0.4]], repeat: 5}

  Overmind:
    at: [0, 0, -15]
    material: hide
    animate: &sag {grow: [0.06, 0.06, -0.3], channel: dead}
    parts:
      - {lathe: [[36, 0], [29, 7], [19, 18], [15, 34], [18, 50], [24, 62]], ribs: 6, lumps: 0.08}
      - {limb: [[14, 0, 24, 6], [27, 3, 10, 7], [39, -3, 3, 4.5], [47, 3, 0, 1]], repeat: 7, material: root}
      - sphere: [7, 7, 9]
        at: [22, 11, 17]
        sides: 10
        repeat: {count: 5, phase: 0.2}
        material: yolk
        animate: {grow: 0.12, glow: 0.6, period: 1.5s}
      - at: [0, 0, 58]
        animate: {turn: [0, 0, 1], channel: yaw}
        parts:
          - at: [-3, 0, 28]
            animate: {grow: 0.03, glow: 0.7, period: 1.5s}
            parts:
              - {sphere: [26, 20, 19], sides: 10, material: amber}
              - mirror: y # the folds of each half
                material: brain
                limb: [[22, 6, 6, 7], [12, 7, 16, 8], [-4, 7, 19, 8], [-19, 7, 12, 8], [-24, 8, -2, 7]]
                sides: 9
                lumps: 0.2
                parts:
                  - {limb: [[18, 15, 0, 7], [9, 20, 10, 7.5], [-3, 18, 8, 7], [-13, 20, 9, 7.5], [-20, 16, -4, 7]], sides: 9, lumps: 0.2}
                  - {limb: [[10, 20, -9, 6], [0, 24, -3, 6.5], [-11, 21, -9, 6]], lumps: 0.2}
          - rotate: [0, 0, 84] # ribs that cradle the brain
            repeat: {count: 5, turn: [0, 0, 48]}
            limb: [[14, 0, -8, 5], [33, 0, 6, 5.5], [41, 0, 30, 3.6], [34, 0, 54, 0]]
            material: talon
          - {sphere: [16, 17, 14], at: [14, 0, 11], sides: 10, material: shell}
          - name: core
            at: [23, 0, 12]
            animate: {turn: [0, -0.7, 0], channel: pitch}
            parts:
              - {sphere: 11, sides: 12, material: yolk, animate: {glow: 1.5, channel: attack}}
              - {sphere: [3, 2.4, 7.5], at: [8.8, 0, 0], sides: 9, material: pupil}
          - {limb: [[22, -16, 22, 2], [30, -7, 21, 3.6], [33, 0, 19.6, 3], [30, 7, 21, 3.6], [22, 16, 22, 2]], material: shell, animate: {move: [2, 0, -7], channel: dead}}
          - at: [12, 14, 2] # tentacles
            mirror: y
            material: flesh
            limb: [[0, 0, 0, 5], [9, 9, -8, 4.2], [13, 15, -19, 3.4]]
            animate: [{turn: [7, 9, 0], period: 3s}, {turn: [0, -50, 0], channel: attack}]
            parts:
              - at: [13, 15, -19]
                limb: [[0, 0, 0, 3.4], [6, 2, -8, 2.6], [14, 0, -7, 1.8], [17, -2, 2, 0.4]]
                animate: {turn: [0, 20, 10], period: 3s, phase: -0.2}

  Egg:
    at: [0, 0, -15]
    animate: *sag
    parts:
      - {use: _roots, scale: [0.92, 0.92, 0.8]}
      - name: core
        at: [0, 0, 16]
        animate: {grow: [0.04, 0.04, 0.02], glow: 0.5}
        parts:
          - {sphere: [11.5, 11.5, 14], taper: 0.72, sides: 14, material: yolk}
      - repeat: {count: 5, phase: 0.1}
        at: [5, 0, 3]
        animate: [{turn: [0, 2.5, 0]}, {turn: [0, 28, 0], channel: dead}]
        parts:
          - {sphere: [3.4, 6.2, 10], at: [4.6, 0, 7.5], rotate: [0, 14, 0], taper: 0.45, sides: 10, material: hide}
          - {limb: [[7, 0, 11, 1.5], [5.4, 0, 19, 1.1], [0.5, 0, 26, 0]], sides: 5, material: shell}

  Leech:
    at: [0, 0, -20]
    material: flesh
    animate: *sag
    parts:
      - {use: _roots, at: [-5, 0, 0], scale: [0.9, 1.1, 1]}
      - name: core
        at: [-8, 0, 13]
        sphere: [11, 12, 12]
        sides: 12
        lumps: 0.08
        material: honey
        animate: {grow: 0.08, glow: 0.5, period: 1.2s, phase: -0.5}
      - {limb: [[-14, 7, 2, 2], [-18, 8, 14, 1.8], [-11, 4, 26, 1.4]], mirror: y, sides: 5, material: shell}
      - {limb: [[-3, 8, 2, 2], [-3, 11, 14, 1.8], [-6, 4, 26, 1.4]], mirror: y, sides: 5, material: shell}
      - {limb: [[-9, 0, 20, 6.5], [-7, 0, 33, 6], [3, 0, 38, 5.4], [12, 0, 30, 4.6], [13, 0, 16, 3.8], [13, 0, 4, 3]], curve: true}
      - at: [2, 0, 28] # gulps travel along its neck
        parts:
          - rotate: [0, 20, 0]
            repeat: {count: 5, turn: [0, -40, 0], phase: -0.12}
            parts:
              - {torus: [5.4, 1.7], at: [10.2, 0, 0], sides: 10, material: shell, animate: {grow: 0.14, period: 1.2s}}
              - {cone: [1.6, 6], axis: x, at: [18, 0, 0], sides: 4, material: bone}
      - {lathe: [[8, 0], [6.5, 3], [3.6, 8]], at: [13, 0, 0], sides: 10, material: hide}
      - {torus: [6.6, 1], at: [13, 0, 2.6], sides: 10, material: green, animate: {glow: 0.7, period: 1.2s}}

  Barricade:
    at: [0, 0, -15]
    material: shell
    animate: [{grow: [0, 0, -0.6], channel: crouch}, {grow: [0, 0, -0.1], channel: dead}]
    parts:
      - {use: _roots, scale: [1.8, 2, 1.5]}
      - {name: core, sphere: [17, 27, 29], at: [0, 0, 27], sides: 12, material: yolk, animate: {grow: 0.03, glow: 0.5, period: 3s}}
      - mirror: x
        parts:
          - {sphere: [9, 14, 33], at: [13, 0, 33], rotate: [0, -9, 0], taper: 0.55, ribs: 4}
          - {sphere: [9, 12.5, 26], at: [9, 21, 25], rotate: [-3, -9, 32], taper: 0.55, sides: 12, mirror: y}
          - {sphere: [9, 12, 13], at: [21, 11, 9], rotate: [0, -20, 20], taper: 0.7, sides: 10, mirror: y, material: hide}
          - {limb: [[18, 0, 36, 3.6], [28, 0, 41, 2.2], [33, 0, 50, 0]], sides: 5, material: bone}
          - {limb: [[14, 22, 27, 3.2], [23, 27, 31, 2], [27, 30, 39, 0]], sides: 5, mirror: y, material: bone}
      - {limb: [[0, 0, 50, 6], [0, 0, 63, 3.6], [0, 0, 77, 0]], material: talon}
      - {limb: [[0, 13, 44, 6], [0, 18, 58, 3.8], [0, 17, 72, 0]], mirror: y, material: talon}
      - {limb: [[0, 24, 32, 6], [0, 33, 46, 3.8], [0, 33, 62, 0]], mirror: y, material: talon}

  _tube: # 26 high
    parts:
      - {lathe: [[6.5, 0], [7, 5], [4.2, 12], [3.4, 19], [5.6, 25], [5, 26], [3, 23]], sides: 12, lumps: 0.05}
      - {torus: [3.9, 0.8], at: [0, 0, 15], sides: 9, material: green}
      - {cylinder: [4.3, 1], at: [0, 0, 24.8], sides: 8, bevel: 0, material: green}

  AcidTube:
    at: [0, 0, -15]
    material: hide
    animate: *sag
    parts:
      - {use: _roots, scale: [1.15, 1.15, 1]}
      - {name: core, at: [0, 0, 5], use: _tube, animate: &retch [{grow: [0.05, 0.05, -0.03], glow: 0.4}, {grow: [0.14, 0.14, -0.1], glow: 1, channel: active, period: 300ms}]}
      - {at: [6, 0, 2], rotate: [0, 30, 0], scale: 0.72, repeat: {count: 3, phase: 0.33}, use: _tube, animate: *retch}
      - {sphere: 4.6, at: [-10, 0, 5.5], sides: 9, repeat: {count: 3, phase: 0.33}, material: yolk, animate: {grow: 0.12, glow: 0.5}}
      - {name: muzzle, at: [0, 0, 30], rotate: [0, -90, 0]}

  Spiker:
    at: [0, 0, -12]
    animate: *sag
    parts:
      - {use: _roots, scale: [1.05, 1.05, 0.7]}
      - name: core
        at: [0, 0, 4]
        animate: [{grow: 0.03, glow: 0.4}, {grow: 0.12, glow: 1.5, channel: charge}]
        parts:
          - {sphere: [11, 11, 8.5], sides: 10, material: honey}
          - {sphere: [5.5, 4.6, 2.6], at: [8, 0, 4], rotate: [0, 52, 0], sides: 9, repeat: 6, material: shell}
          - material: talon
            animate: [{grow: -0.55, channel: attack}, {turn: [0, 0, 2], channel: charge, period: 90ms}]
            parts:
              - {cone: [1.9, 14], axis: x, offset: [14.5, 0, 0], rotate: [0, -14, 0], sides: 5, repeat: 10}
              - {cone: [1.9, 15], axis: x, offset: [14.5, 0, 0], rotate: [0, -38, 18], sides: 5, repeat: 8}
              - {cone: [1.8, 15], axis: x, offset: [14, 0, 0], rotate: [0, -63, 0], sides: 5, repeat: 6}
              - {cone: [2, 15], at: [0, 0, 14], sides: 5}

  Trapper:
    at: [0, 0, -15]
    animate: *sag
    parts:
      - {use: _roots, scale: 0.8}
      - {lathe: [[6, 3], [3.4, 8], [3.6, 12], [7.5, 17]], sides: 10, material: hide}
      - at: [0, 0, 15]
        animate: [{turn: [5, 0, 0], period: 3.1s}, {turn: [0, 5, 0], period: 2.3s}, {move: [0, 0, -3], channel: attack}]
        parts:
          - {name: core, sphere: 5.6, at: [0, 0, 5], sides: 10, material: green, animate: [{glow: 0.4}, {grow: -0.7, channel: attack}]}
          - {sphere: [3.6, 1.3, 1.6], at: [0, 0, 9.6], sides: 6, material: pupil}
          - {name: muzzle, at: [0, 0, 10], rotate: [0, -90, 0]}
          - at: [4, 0, 0]
            rotate: [0, 48, 0]
            repeat: 4
            animate: [{turn: [0, 7, 0]}, {turn: [0, -35, 0], channel: attack}, {turn: [0, 55, 0], channel: dead}]
            parts:
              - {sphere: [1.8, 5.6, 8], at: [0, 0, 7], taper: 0.6, sides: 10, material: flesh}
              - {limb: [[0, 0, 13, 1.2], [-2, 0, 17, 0.9], [-6, 0, 18.5, 0]], sides: 4, material: bone}
              - {cone: [0.8, 4.4], at: [-2, 3.8, 7], rotate: [0, -75, 0], repeat: {count: 2, step: [0, -0.9, 3.6]}, mirror: y, sides: 4, material: bone}

  Booster:
    at: [0, 0, -9]
    animate: *sag
    parts:
      - {use: _roots, scale: [1.15, 1.15, 0.6]}
      - {sphere: [5, 7.4, 4.4], at: [11, 0, 5], rotate: [0, -25, 0], repeat: 5, sides: 10, material: flesh}
      - {sphere: [12, 12, 3], at: [0, 0, 6], sides: 10, material: yolk}
      - {name: core, sphere: [7.5, 7.5, 7], at: [0, 0, 13], sides: 12, material: honey, animate: {grow: 0.1, move: [0, 0, 0.8], glow: 0.6, period: 1.4s}}
      - at: [13, 0, 6]
        repeat: {count: 5, phase: 0.2}
        animate: [{turn: [0, 12, 0], glow: 0.6, period: 2.8s}, {turn: [0, 60, 0], channel: dead}]
        parts:
          - {limb: [[0, 0, 0, 1.8], [5, 0, 5, 1.2], [3.5, 0, 11, 0.7]], sides: 5, material: hide}
          - {sphere: 2.3, at: [3, 0, 12.5], sides: 9, material: amber}

  _cell:
    parts:
      - {cylinder: [3, 3], axis: x, sides: 6, taper: 0.85, bevel: 0, material: shell}
      - {cylinder: [1.8, 3.3], axis: x, sides: 6, bevel: 0, material: amber}

  Hive:
    at: [0, 0, -12]
    animate: *sag
    parts:
      - {use: _roots, scale: [0.95, 0.95, 0.6]}
      - name: core
        material: paper
        animate: [{grow: [0.025, 0.025, 0], glow: 0.5, period: 900ms}, {grow: [0.16, 0.16, -0.12], glow: 2, channel: attack}]
        parts:
          - lathe: [[9, 1], [13, 3], [13.6, 5.5], [12, 7], [14.4, 9], [14, 11.5], [11.6, 13], [12.6, 15], [11.4, 17], [8.4, 18], [8.6, 20], [6.6, 22], [4.4, 22.4], [4.6, 25], [3, 24]]
            sides: 14
            lumps: 0.04
          - {cylinder: [3.4, 1], at: [0, 0, 24.3], sides: 6, bevel: 0, material: amber}
          - {use: _cell, at: [13.6, 0, 10], repeat: 7}
          - {use: _cell, at: [9.6, 5.4, 16.4], rotate: [0, -30, 30], scale: 0.8, repeat: 5}
      - {name: muzzle, at: [0, 0, 25], rotate: [0, -90, 0]}
