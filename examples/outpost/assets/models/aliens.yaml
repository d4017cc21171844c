# The alien classes. A class and its advanced form share a body, which takes
# its colour from whoever uses it.

models:
  _fangs: # a row along a jaw 10 long, pointing up
    material: bone
    parts:
      - {cone: [0.55, 2.2], at: [3, 2.5, 1], repeat: {count: 4, step: [1.6, -0.34, 0]}, mirror: y, sides: 4}
      - {cone: [0.7, 3.6], at: [9.2, 0.9, 1.5], mirror: y, sides: 4}

  _dretchLeg:
    parts:
      - {limb: [[0, 0, 0, 1.7], [0, 5.5, 7, 1.2]], sides: 6}
      - {limb: [[0, 5, 8.5, 0], [0, 6, 6.5, 1.5], [0, 10, 0, 1.1], [0, 11.5, -9, 0]], sides: 5, material: shell}

  Dretch:
    material: dretch
    animate:
      - {turn: [170, 0, 0], move: [0, 0, -13], channel: dead}
      - {move: [4, 0, 1], turn: [0, -10, 0], channel: attack}
      - {turn: [4, 0, 3], by: walk}
    parts:
      - {sphere: [6, 5, 4], at: [1, 0, -5], sides: 10}
      - at: [-3, 0, -4]
        rotate: [0, 22, 0]
        animate: [{grow: 0.04, glow: 0.4, period: 900ms}, {turn: [0, 0, -9], by: walk}]
        parts:
          - {sphere: [7, 5.2, 4.4], at: [-6, 0, -0.4], sides: 10, material: honey}
          - {sphere: [3.6, 6.2, 4.8], at: [-2.8, 0, 1], rotate: [0, 20, 0], repeat: {count: 3, step: [-4.3, 0, 0], scale: 0.86}, sides: 10}
          - {cone: [1.1, 5], at: [-4, 0, 7], rotate: [0, -35, 0], repeat: {count: 3, step: [-4.3, 0, 0], scale: 0.86}, sides: 4, material: bone}
      - at: [5, 0, -4.5]
        animate: &look {turn: [0, -0.5, 0], channel: pitch}
        parts:
          - animate: {turn: [0, -25, 0], channel: attack}
            parts:
              - {sphere: [5.6, 4.6, 3], axis: x, at: [3.6, 0, 1.2], taper: 0.7, sides: 10}
              - {sphere: [1.3, 1, 0.9], at: [6, 2.3, 2.8], repeat: {count: 2, step: [-2, 1.1, 0.3]}, mirror: y, sides: 5, material: green}
              - {use: _fangs, rotate: [180, 0, 0], scale: [0.85, 1.2, 1]}
          - rotate: [0, 22, 0]
            animate: {turn: [0, 28, 0], channel: attack}
            parts:
              - {sphere: [4.6, 3.4, 1.4], at: [3.4, 0, -1.4], sides: 9, material: gum}
              - {use: _fangs, at: [0, 0, -1], scale: [0.8, 1.05, 0.8]}
          - {name: muzzle, at: [9, 0, 0]}
      - {at: [3.5, 3, -6], rotate: [0, 0, -42], mirror: y, use: _dretchLeg, animate: &scuttle [{turn: [0, 0, -24], by: walk}, {turn: [22, 0, 0], by: step}, &splay {turn: [20, 0, 0], channel: air}, &curl {turn: [-35, 0, 0], channel: dead}]}
      - {at: [1, 3.6, -6], mirror: y, use: _dretchLeg, animate: &scuttleBack [{turn: [0, 0, -24], by: walk, phase: 0.5}, {turn: [22, 0, 0], by: step, phase: 0.5}, *splay, *curl]}
      - {at: [-1.5, 3, -6], rotate: [0, 0, 42], mirror: y, use: _dretchLeg, animate: *scuttle}

  _grangerLeg:
    parts:
      - {limb: [[0, 0, 0, 3.6], [0, 6.5, 1, 2.8], [0, 8.5, -6, 2]]}
      - {limb: [[0, 8.3, -5, 3], [0, 9, -11, 0.3]], sides: 5, material: talon}

  _granger:
    animate:
      - {turn: [85, 0, 0], move: [0, 0, -8], channel: dead}
      - {turn: [5, 0, 2], by: walk}
    parts:
      - {sphere: [9, 9, 8.5], at: [3, 0, -4], sides: 12}
      - at: [-7, 0, 1]
        rotate: [0, 28, 0]
        animate: [{grow: 0.03, glow: 0.4}, {turn: [0, 0, -6], by: walk}]
        parts:
          - {sphere: [14, 13, 13], sides: 14, lumps: 0.04}
          - {sphere: [3.6, 3.6, 2.2], offset: [0, 0, 11.8], rotate: [-42, 25, 0], repeat: {count: 3, turn: [0, -42, 0]}, mirror: y, sides: 9, material: yolk}
          - {sphere: [4.6, 5, 2], offset: [0, 0, 12.6], rotate: [0, 35, 0], repeat: {count: 4, turn: [0, -33, 0]}, sides: 9, material: shell}
      - at: [9, 0, 0]
        animate: [*look, {move: [2.5, 0, 0], channel: attack}]
        parts:
          - {sphere: [7, 7, 6], at: [4, 0, 1], sides: 12}
          - {sphere: [2.2, 2, 1.7], at: [8.6, 3.2, 2.4], repeat: {count: 2, step: [-1.2, 3.2, 1], scale: 0.75}, mirror: y, sides: 9, material: amber}
          - {sphere: [7, 6.4, 2.6], at: [4, 0, 5.4], rotate: [0, 10, 0], sides: 10, material: shell}
          - {limb: [[7, 3.4, -2.6, 1.5], [11.4, 3, -3.6, 1.1], [13, 0.6, -4.4, 0]], mirror: y, sides: 5, material: talon}
          - {limb: [[0, 0, 0, 0.7], [1, 2, 6, 0.5], [5, 3.5, 8.5, 0.2]], at: [4, 2, 6], mirror: y, sides: 4, animate: {turn: [8, 12, 0], period: 1.7s}}
          - {name: muzzle, at: [11, 0, -2]}
      - at: [9, 5, -7]
        mirror: y
        animate: [{turn: [0, 8, 0], period: 1.3s}, {turn: [0, -60, -15], channel: attack}]
        parts:
          - {limb: [[0, 0, 0, 1.8], [4, 2, -3, 1.4], [8, 0.5, -0.5, 1.3]], sides: 6}
          - {limb: [[8, 0.5, -0.5, 1.4], [11, -0.5, -1.5, 1], [12, -1.5, -5, 0]], sides: 4, material: bone}
      - {at: [4, 6, -9], rotate: [0, 0, -25], mirror: y, use: _grangerLeg, animate: *scuttle}
      - {at: [-6, 7, -9], rotate: [0, 0, 35], mirror: y, use: _grangerLeg, animate: *scuttleBack}

  Granger: {material: granger, use: _granger}

  AdvancedGranger:
    material: elderGranger
    use: _granger
    parts:
      - animate: [{turn: [85, 0, 0], move: [0, 0, -8], channel: dead}, {turn: [5, 0, 2], by: walk}]
        parts:
          - at: [-7, 0, 1]
            parts: [{limb: [[0, 0, 11, 2.6], [-1, 0, 17, 1.6], [-5, 0, 21, 0]], rotate: [-18, 35, 0], repeat: {count: 4, turn: [0, -32, 0]}, mirror: y, sides: 5, material: bone}]

  _mantisLeg:
    parts:
      - {limb: [[0, 0, 0, 1.2], [0, 7, 4, 0.8]], sides: 5}
      - {limb: [[0, 7, 4, 1], [0, 10.5, -3, 0.7], [0, 12.5, -10, 0]], sides: 5, material: shell}

  Mantis:
    material: mantis
    animate:
      - {turn: [90, 0, 0], move: [0, 0, -11], channel: dead}
      - {turn: [0, 18, 0], channel: air}
    parts:
      - {sphere: [5, 2.8, 2.6], at: [-1, 0, -4.5], sides: 9}
      - at: [-4, 0, -4]
        rotate: [0, 20, 0]
        animate: [{turn: [0, 4, 0], glow: 0.4, period: 1.3s}, {turn: [0, 0, -8], by: walk}]
        parts:
          - {sphere: [7, 3, 2.8], at: [-6, 0, -0.5], sides: 10, material: yolk}
          - {sphere: [8, 2.4, 0.9], offset: [-7, 0, 0], at: [0.5, 1, 1.8], rotate: [-28, 4, -7], mirror: y, sides: 9, animate: {turn: [0, 25, -50], channel: air}}
      - at: [1.5, 0, -4]
        animate: [{turn: [0, 22, 0], channel: attack}, {turn: [0, 3, 0], period: 2.2s}]
        parts:
          - {limb: [[0, 0, 0, 2.2], [1.6, 0, 6, 1.5], [2.6, 0, 11, 2.4], [3.6, 0, 14, 1]]}
          - at: [4.4, 0, 15]
            animate: [*look, {turn: [10, 0, 0], period: 3.1s}]
            parts:
              - {sphere: [3.4, 3.2, 1.9], axis: x, at: [1.2, 0, -0.4], rotate: [0, 35, 0], taper: 0.35, sides: 9}
              - {sphere: [1.5, 1.4, 1.7], at: [0.8, 2.8, 0.8], mirror: y, sides: 9, material: amber}
              - {limb: [[0.6, 0.8, 1, 0.3], [0, 2, 4.6, 0.25], [-5, 3.4, 6, 0]], mirror: y, sides: 3, material: shell}
              - {name: muzzle, at: [4, 0, -2]}
          - at: [2.8, 2.2, 10.4]
            mirror: y
            animate: [{turn: [0, -65, -10], channel: attack}, {turn: [0, 8, 0], by: walk}]
            parts:
              - {limb: [[0, 0, 0, 1.1], [2.4, 2.4, -5, 1], [7, 2.8, 1.6, 1.5]], sides: 6}
              - {prism: [[-1, 0.6], [1.6, 1.6], [4.6, -1.6], [5.6, -6], [4, -11.6], [3.4, -6.6], [2.4, -6.6], [2.6, -4], [1.4, -3.8], [1.4, -1.8]], width: 1, bevel: 0.3, at: [7, 2.8, 1.6], material: bone, animate: {turn: [0, 15, 0], channel: attack}}
      - {at: [1, 1.6, -5], rotate: [0, 0, -35], mirror: y, use: _mantisLeg, animate: *scuttle}
      - {at: [-3, 1.6, -5], rotate: [0, 0, 40], mirror: y, use: _mantisLeg, animate: *scuttleBack}

  _marauderHead:
    parts:
      - {limb: [[-13, 0, 7, 0.4], [-6, 0, 3.6, 2.8], [1, 0, 1.4, 4], [9, 0, -0.6, 2]]}
      - {sphere: [2, 0.9, 0.9], at: [4, 2.7, 1.8], rotate: [0, 15, -15], mirror: y, sides: 6, material: green}
      - {use: _fangs, at: [0, 0, -1.2], rotate: [180, 4, 0]}
      - {at: [0, 0, -2.6], rotate: [0, 18, 0], sphere: [5, 2.4, 1.2], offset: [4.4, 0, 0], sides: 9, material: gum, use: _fangs, animate: {turn: [0, 25, 0], channel: attack}}
      - {name: muzzle, at: [11, 0, -1]}

  _marauder: # stands on -22
    animate: &bound
      - {turn: [88, 0, 0], move: [0, 0, -15], channel: dead}
      - {turn: [0, 3, 0], move: [0, 0, 1], by: walk}
    parts:
      - {limb: [[-10, 0, -4, 4.4], [-3, 0, -3.6, 3.8], [5, 0, -2, 6], [11, 0, 2, 2.8]], sides: 10}
      - {sphere: [6, 4.4, 3.6], at: [3, 0, -5.4], sides: 9, material: honey, animate: {grow: 0.05, glow: 0.4, period: 1.1s}}
      - {prism: [[0, 0], [4, 0], [-2.4, 6]], width: 1, at: [1, 0, 2.6], repeat: {count: 4, step: [-4.2, 0, -1], scale: 0.9}, material: bone}
      - {at: [12, 0, 4], use: _marauderHead, animate: [*look, {move: [3, 0, -1], channel: attack}]}
      - at: [-11, 0, -4]
        limb: [[0, 0, 0, 3.4], [-8, 0, 1, 2.2], [-13, 0, 6, 1.4], [-13, 0, 13, 0]]
        animate: [{turn: [12, 0, 12], period: 1.8s}, {turn: [0, -35, 0], channel: air}]
      - at: [-8, 4, -4] # a grasshopper's hind legs
        mirror: y
        animate: [{turn: [0, -22, 0], by: walk}, {move: [0, 0, 3], by: step}, {turn: [0, 45, 0], channel: air}]
        parts:
          - {limb: [[0, 0, 0, 3.6], [-2, 5, 6, 3.2], [-5, 10, 13, 1.4]]}
          - {limb: [[-6, 10.6, 16, 0], [-5, 10, 12.6, 1.7], [-6, 13, -3, 1.2], [-4, 14, -15, 1], [2, 14.6, -18, 0]], sides: 5, material: shell}
      - at: [6, 4.6, -3]
        mirror: y
        animate: [{turn: [0, -30, 0], by: walk, phase: 0.5}, {move: [0, 0, 3], by: step, phase: 0.5}, {turn: [0, -30, 0], channel: air}, {turn: [0, -75, -25], channel: attack}]
        parts:
          - {limb: [[0, 0, 0, 2.6], [-1, 6, -4, 1.8], [7, 8, -2, 1.8]]}
          - {limb: [[6, 8, 0.6, 0], [7.6, 8, -2.4, 2.2], [11, 8, -10, 1.6], [9, 7.4, -19, 0]], sides: 5, material: talon}

  Marauder: {material: marauder, use: _marauder}

  AdvancedMarauder:
    material: elderMarauder
    scale: 1.09
    use: _marauder
    parts:
      - animate: *bound
        parts:
          - at: [4, 3, 1] # the horns that hold its charge
            mirror: y
            animate: {glow: 0.6, period: 230ms}
            parts:
              - {limb: [[0, 0, 0, 1.8], [-2, 5, 7, 1.3], [3, 6, 13, 0.6]], sides: 5, material: shell}
              - {sphere: 1.7, at: [3.4, 6, 13.4], sides: 6, material: spark}
              - {sphere: [1.5, 1, 1.2], at: [-5, 1, -2.6], repeat: {count: 3, step: [-4, 0, -0.6]}, sides: 5, material: spark}

  _dragoon: # stands on -23
    animate: &prowl
      - {turn: [85, 0, 0], move: [0, 0, -13], channel: dead}
      - {move: [-3, 0, -6], turn: [0, 7, 0], channel: charge}
      - {turn: [3, 0, 4], by: walk}
    parts:
      - {limb: [[-12, 0, 4, 7.5], [-3, 0, 7, 10], [5, 0, 11, 10.5], [11, 0, 16, 6.5]], sides: 12}
      - {sphere: [10, 7.6, 6.4], at: [1, 0, 2.4], rotate: [0, -22, 0], sides: 10, material: honey, animate: [{grow: 0.04, glow: 0.3, period: 1.6s}, {glow: 2, channel: charge}]}
      - at: [4, 0, 19]
        repeat: {count: 4, step: [-6.4, 0, -0.6], scale: 0.88}
        parts:
          - {sphere: [6, 8.6, 3.8], rotate: [0, -6, 0], sides: 10, material: shell}
          - {cone: [1.8, 7], at: [-2, 0, 6], rotate: [0, -35, 0], sides: 4, material: bone}
      - at: [11, 0, 17]
        animate: [*look, {move: [6, 0, -2], channel: attack}]
        parts:
          - animate: [{turn: [0, -24, 0], channel: attack}, {turn: [0, -14, 0], channel: air}]
            parts:
              - {sphere: [11, 7, 4.8], axis: x, at: [8, 0, 2.6], taper: 0.66, sides: 12}
              - {sphere: [10, 6.6, 2], axis: x, at: [2, 0, 7.6], rotate: [0, 20, 180], taper: 1.5, sides: 10, material: shell}
              - {limb: [[4, 4.6, 5.4, 1.9], [-3, 8, 9, 1.4], [-9, 8, 15, 0]], mirror: y, sides: 5, material: bone}
              - {sphere: [2.2, 1, 1], at: [11, 4.5, 4.6], rotate: [0, 14, -20], repeat: {count: 2, step: [-3.8, 1.2, 0.2]}, mirror: y, sides: 5, material: green}
              - {use: _fangs, at: [0, 0, 0.4], rotate: [180, 0, 0], scale: [1.85, 2.1, 1.6]}
          - at: [0, 0, -2]
            rotate: [0, 16, 0]
            animate: [{turn: [0, 30, 0], channel: attack}, {turn: [0, 20, 0], channel: air}, {turn: [0, 3, 0]}]
            parts:
              - {sphere: [10, 5.8, 2.8], axis: x, at: [7.4, 0, -1.2], taper: 0.6, sides: 10}
              - {sphere: [8, 3.8, 1.4], at: [7, 0, 0.9], sides: 9, material: gum}
              - {use: _fangs, scale: [1.7, 1.8, 1.4]}
          - {name: muzzle, at: [18, 0, -1]}
      - at: [-14, 0, 4]
        limb: [[0, 0, 0, 6], [-8, 0, -1, 4], [-14, 0, 2, 2.4], [-18, 0, 9, 0]]
        animate: [{turn: [0, 0, 10], period: 2.4s}, {turn: [0, 0, -16], by: walk}]
      - at: [-8, 8, 3]
        mirror: y
        animate: [{turn: [0, -30, 0], by: walk}, {move: [0, 0, 4], by: step}, {turn: [0, 50, 0], channel: air}, {move: [3, 1, 6], channel: charge}]
        parts:
          - {limb: [[0, 0, 0, 6.4], [5, 3, -6, 5.4], [8, 4, -10, 3.2]], sides: 10}
          - {limb: [[8, 4, -10, 3.2], [-3, 4.6, -16, 2.2], [1, 5, -24, 2]]}
          - {limb: [[0, 0, 0, 1.9], [4.6, 0, 0.2, 1.4], [8.4, 0, -2, 0]], at: [1, 5, -24], rotate: [0, 0, -30], sides: 4, material: talon}
          - {limb: [[0, 0, 0, 1.9], [4.6, 0, 0.2, 1.4], [8.4, 0, -2, 0]], at: [1, 5, -24], rotate: [0, 0, 25], sides: 4, material: talon}
      - at: [8, 8, 8]
        mirror: y
        animate: [{turn: [0, -26, 0], by: walk, phase: 0.5}, {move: [0, 0, 4], by: step, phase: 0.5}, {turn: [0, -65, 0], channel: air}, {move: [2, 2, 6], channel: charge}]
        parts:
          - {limb: [[0, 0, 0, 4.2], [-1, 7, -8, 2.8], [7, 9, -13, 2.6]]}
          - {limb: [[6, 9, -9, 0], [7.6, 9, -13.4, 3], [11, 9, -21, 2], [9, 8.4, -31, 0]], sides: 5, material: talon}

  Dragoon: {material: dragoon, use: _dragoon}

  AdvancedDragoon:
    material: elderDragoon
    at: [0, 0, -3]
    scale: 1.13
    use: _dragoon
    parts:
      - animate: *prowl
        parts:
          - at: [-5, 0, 14] # its three barbs
            rotate: [38, -28, 0]
            parts:
              - repeat: {count: 3, turn: [-38, 0, 0]}
                parts:
                  - {sphere: [3, 3, 4], at: [0, 0, 8], sides: 6, material: green}
                  - {lathe: [[1.2, 9], [1.2, 16], [2.6, 16], [0, 27]], sides: 5, material: bone}

  Tyrant:
    material: tyrant
    animate:
      - {turn: [84, 0, 0], move: [0, 20, -4], channel: dead}
      - {turn: [3, 0, 0], by: walk}
    parts:
      - {sphere: [13, 15, 12], at: [-12, 0, 12], sides: 12}
      - {at: [-20, 0, 10], limb: [[0, 0, 0, 8], [-9, 0, -8, 5], [-15, 0, -19, 2.6], [-19, 0, -24, 0]], animate: {turn: [0, 0, -14], by: walk}}
      - at: [-12, 13, 9]
        mirror: y
        animate: [{turn: [0, -28, 0], by: walk}, {move: [0, 0, 5], by: step}, {turn: [0, 20, 0], channel: air}]
        parts:
          - {limb: [[0, 0, 0, 9], [7, 4, -8, 8], [10, 5, -13, 5.6]], sides: 10}
          - {limb: [[10, 5, -13, 5.4], [0, 5, -20, 4.4], [2, 5, -27, 4.6]]}
          - {limb: [[11, 5, -12, 3.4], [19, 6, -7, 0]], sides: 5, material: bone}
          - at: [2, 5, -28]
            parts: [{limb: [[0, 0, 0, 3], [7, 0, 0.4, 2.4], [13, 0, -3, 0]], rotate: [0, 0, -32], repeat: {count: 3, turn: [0, 0, 34]}, sides: 4, material: talon}]
      - at: [-10, 0, 14]
        animate:
          - {turn: [0, 20, 0], channel: charge}
          - {turn: [0, 12, 0], channel: attack}
          - {turn: [0, 0, 7], by: walk}
          - {grow: 0.015, glow: 0.4, period: 2.6s}
        parts:
          - {limb: [[0, 0, 2, 11], [5, 0, 15, 15], [9, 0, 27, 18]], sides: 12}
          - {sphere: [8, 10, 14], at: [15, 0, 14], rotate: [0, 25, 0], sides: 10, material: honey, animate: {glow: 2, channel: charge}}
          - {limb: [[8, 13, 12, 2.2], [17, 9, 8, 2], [20, 2, 6, 1]], repeat: {count: 3, step: [2.4, 0.8, 5.6]}, mirror: y, sides: 5, material: bone}
          - at: [8, 0, 26] # the plates of its back
            parts:
              - rotate: [0, 5, 0]
                repeat: {count: 4, turn: [0, -36, 0], step: [0, 0, -2], scale: 0.95}
                parts:
                  - {sphere: [9, 15, 6], at: [0, 0, 15], rotate: [0, 12, 0], sides: 10, material: shell}
                  - {limb: [[0, 0, 18, 4], [-2, 0, 26, 2.4], [-7, 0, 32, 0]], sides: 5, material: bone}
          - at: [23, 0, 31]
            animate: [*look, {turn: [0, 12, 0], channel: charge}]
            parts:
              - {sphere: [11, 8.6, 6.4], axis: x, at: [7, 0, 2], taper: 0.75, sides: 12}
              - {sphere: [11, 10, 3.6], at: [4, 0, 7], rotate: [0, 22, 0], sides: 10, material: shell}
              - {limb: [[12, 0, 5, 3.2], [17, 0, 11, 2], [17, 0, 19, 0]], sides: 5, material: bone}
              - {limb: [[2, 7, 6, 3.2], [5, 15, 9, 2.4], [14, 16, 13, 0]], mirror: y, sides: 5, material: bone}
              - {sphere: [2, 1.3, 1], at: [13.6, 4.4, 3], rotate: [14, 14, -35], repeat: {count: 2, step: [-3.4, 2.2, 0.8]}, mirror: y, sides: 5, material: amber}
              - {use: _fangs, at: [0, 0, -1.4], rotate: [180, 0, 0], scale: [1.75, 2.7, 1.7]}
              - at: [0, 0, -4]
                rotate: [0, 22, 0]
                animate: [{turn: [0, 24, 0], channel: attack}, {turn: [0, 18, 0], channel: charge}]
                parts:
                  - {sphere: [10, 7.4, 3.6], at: [7, 0, -1.6], sides: 10}
                  - {sphere: [8, 5.4, 1.6], at: [7, 0, 1.2], sides: 9, material: gum}
                  - {use: _fangs, scale: [1.7, 2.4, 1.7]}
              - {name: muzzle, at: [18, 0, -3]}
          - at: [10, 18, 29]
            mirror: y
            animate:
              - {turn: [0, -20, 0], by: walk, phase: 0.5}
              - {turn: [-10, -62, -28], channel: attack}
              - {turn: [18, -25, 0], channel: charge}
            parts:
              - {sphere: [11, 10, 9], at: [0, 3, 3], rotate: [-25, 0, 0], sides: 10, material: shell}
              - {limb: [[0, 5, 8, 3.6], [-2, 10, 16, 2.2], [-7, 11, 23, 0]], sides: 5, material: bone}
              - {limb: [[0, 3, 0, 7.4], [-3, 8, -14, 5.4], [4, 9, -21, 6.8], [13, 8, -26, 4.6]], sides: 10}
              - {limb: [[13, 8, -26, 3.6], [23, 7, -32, 3], [26, 6, -43, 1.9], [22, 5, -55, 0]], sides: 5, material: talon}
              - {limb: [[12, 11, -26, 2.6], [19, 13, -33, 2], [18, 13, -46, 0]], sides: 5, material: talon}
              - {limb: [[12, 5, -27, 2.6], [18, 1, -33, 2], [17, 0, -45, 0]], sides: 5, material: talon}
