# What humans hold and wear. A gun's origin is its grip, and the other hand
# holds it 8 further on. views.yaml shows the same guns in the first person.

models:
  _grip:
    material: black
    parts:
      - {prism: [[-2.2, -2.6], [-0.2, -2.8], [1.2, 1.6], [-1, 1.6]], width: 1.5, bevel: 0.25}
      - {prism: [[0.4, -0.4], [2.8, -0.2], [3.2, 1.6], [2.8, 1.6], [2.5, 0.2], [0.5, 0]], width: 0.6}

  _stock:
    parts:
      - {prism: [[-3, 1.8], [-6, 1.6], [-9, -0.4], [-9.6, -0.4], [-9.6, 3], [-5.6, 3], [-3, 3.8]], width: 1.5, bevel: 0.3, material: black}
      - {box: [0.3, 1.7, 1.2], at: [-3.9, 0, 3.05], repeat: {count: 3, step: [-0.6, 0, -0.18]}, bevel: 0, material: iron}
      - {cylinder: [0.25, 2.7], axis: y, at: [-2.4, 0, 2.4], repeat: {count: 2, step: [0.4, 0, 1.3]}, sides: 6, bevel: 0, material: black}

  Blaster:
    use: _grip
    parts:
      - {prism: [[-2.4, 1.4], [6.5, 1.4], [8, 2.6], [8, 3.9], [-1.4, 4.2], [-2.8, 3]], width: 1.9, bevel: 0.3, material: plate}
      - {box: [4.4, 2.1, 0.5], at: [3.6, 0, 3], bevel: 0, material: flame}
      - {box: [2.4, 2.2, 1.8], at: [-0.6, 0, 2.8], material: paint}
      - {cylinder: [0.8, 2], axis: x, at: [8.6, 0, 3], sides: 6, bevel: 0, material: black}
      - {box: [0.6, 0.3, 0.6], at: [7.2, 0, 4.2], bevel: 0, material: blue}
      - {box: [0.5, 0.4, 0.6], at: [-1, 0.45, 4.4], mirror: y, bevel: 0, material: black}
      - {name: muzzle, at: [10, 0, 3]}

  Rifle:
    use: _grip
    parts:
      - {use: _stock}
      - {prism: [[-3.6, 1.4], [6, 1.4], [6, 4.6], [-2.4, 4.6], [-3.6, 3.8]], width: 2.2, bevel: 0.35, material: steel}
      - {prism: [[5.6, 1.2], [12, 1.6], [13.4, 2.6], [13.4, 4], [5.6, 4.4]], width: 2.5, bevel: 0.5, material: paint}
      - {box: [0.7, 2.6, 0.9], at: [7.4, 0, 3.2], repeat: {count: 4, step: [1.4, 0, 0]}, bevel: 0, material: black}
      - {box: [0.5, 1.1, 0.4], at: [1.6, 0, 4.7], repeat: {count: 9, step: [1.1, 0, -0.03]}, bevel: 0, material: black}
      - {prism: [[3.4, 1.6], [5.6, 1.6], [6.6, -3], [4.6, -3.6]], width: 1.3, bevel: 0.2, material: iron, animate: &unload {move: [0, 0, -5], channel: reload}}
      - {cylinder: [0.5, 5], axis: x, at: [15.5, 0, 3.2], sides: 6, bevel: 0, material: iron}
      - {cylinder: [0.8, 2], axis: x, at: [18, 0, 3.2], sides: 6, bevel: 0.15, material: black}
      - {prism: [[11.6, 4], [13, 4], [12.9, 5.6], [12.5, 5.6]], width: 0.4, material: black}
      - {box: [2.4, 1.5, 1.3], at: [-0.8, 0, 5.1], taper: [0.7, 0.9], material: black}
      - {box: [0.2, 0.9, 0.5], at: [-1.85, 0, 5.15], bevel: 0, material: blue}
      - {box: [4, 2.3, 0.3], at: [2.6, 0, 2.3], bevel: 0, material: blue}
      - {box: [2.4, 2.4, 0.7], at: [2.4, 0, 3.6], bevel: 0, material: black, animate: {move: [-1.4, 0, 0], channel: attack}}
      - {name: muzzle, at: [19.5, 0, 3.2]}

  ConstructionKit:
    use: _grip
    parts:
      - {prism: [[-3, 1.4], [8, 0.6], [10, 2], [10, 4.4], [3, 5.2], [-3, 4.4]], width: 3.6, bevel: 0.6, material: yellow}
      - {box: [0.8, 3.8, 3.6], at: [5, 0, 2.9], rotate: [0, 25, 0], repeat: {count: 3, step: [1.6, 0, -0.1]}, bevel: 0, material: black}
      - {box: [3, 3.8, 2], at: [-1.7, 0, 2.8], bevel: 0.4, material: black}
      - {box: [0.6, 0.7, 0.4], at: [-1.8, -0.9, 4.5], repeat: {count: 3, step: [0, 0.9, 0]}, bevel: 0, material: blue}
      - {cylinder: [0.9, 4], axis: x, at: [2.2, 1.7, 2.6], sides: 6, bevel: 0.2, material: steel}
      - at: [0.5, 0.4, 6.4]
        rotate: [0, 28, -14]
        parts:
          - {box: [0.7, 4.8, 3.6], material: iron}
          - {box: [0.3, 4, 2.8], at: [-0.3, 0, 0], bevel: 0, material: screen}
          - {box: [0.3, 2.4, 0.25], at: [-0.35, 0.4, 0.8], repeat: {count: 3, step: [0, 0, -0.7]}, bevel: 0, material: plasma}
      - at: [10, 0, 3]
        animate: [{turn: [40, 0, 0], by: time}, {turn: [240, 0, 0], channel: attack}]
        parts:
          - {cylinder: [1, 3], axis: x, at: [1, 0, 0], taper: 0.4, sides: 6, bevel: 0, material: blue, animate: {glow: 2, channel: active}}
          - {prism: [[-0.5, 0.9], [2, 2], [5, 0.9], [2.2, 2.9], [-0.5, 1.9]], width: 0.7, repeat: {count: 3, around: x}, material: steel}
      - {name: muzzle, at: [15, 0, 3]}

  Painsaw:
    use: _grip
    parts:
      - {prism: [[-3.4, 1.4], [2, 1.4], [4, -0.4], [9, -0.4], [9.6, 4], [7, 5.4], [-2, 5]], width: 3.8, bevel: 0.7, material: red}
      - {cylinder: [1.9, 4.6], axis: y, at: [6, 0, 2.4], sides: 8, material: iron}
      - {box: [0.5, 4, 2], at: [-1.2, 0, 3.3], repeat: {count: 4, step: [1.1, 0, 0]}, bevel: 0, material: black}
      - {box: [5, 2, 0.8], at: [1.4, 0, 5.2], bevel: 0.25, material: iron}
      - {cylinder: [0.7, 0.8], at: [0, 0, 5.8], sides: 6, bevel: 0, material: yellow}
      - {box: [1.2, 2.6, 2], at: [-2.6, 0, 3], bevel: 0.3, material: black}
      - {limb: [[7, 2.2, 3, 0.4], [7.6, 2.2, 7, 0.4], [7.6, -2.2, 7, 0.4], [7, -2.2, 3, 0.4]], sides: 4, material: black}
      - {prism: [[9, 0.8], [21, 1.2], [23, 2.5], [21, 3.8], [9, 4.2]], width: 0.7, bevel: 0.2, material: plate}
      - at: [0, 0, 2.5]
        animate: {move: [0.7, 0, 0], glow: 0.8, channel: active, period: 70ms}
        parts:
          - {prism: [[9, -2], [21.2, -1.6], [23.7, 0], [21.2, 1.6], [9, 2]], width: 0.3, material: blue}
          - {prism: [[10, 1.8], [11.5, 1.8], [11.6, 2.9]], width: 0.4, repeat: {count: 7, step: [1.7, 0, -0.06]}, mirror: z, material: steel}
      - {name: muzzle, at: [21, 0, 2.5]}

  Shotgun:
    use: _grip
    parts:
      - {use: _stock}
      - {prism: [[-3.6, 1.2], [5.4, 1.2], [5.4, 4.8], [-1.6, 4.8], [-3.6, 3.8]], width: 2.9, bevel: 0.45, material: iron}
      - {cylinder: [0.85, 13], axis: x, at: [11.6, 0.8, 3.8], mirror: y, sides: 8, bevel: 0, material: steel}
      - {cylinder: [0.7, 11], axis: x, at: [10.6, 0, 2], sides: 6, bevel: 0, material: black}
      - {box: [1.6, 3.7, 2.3], at: [17.2, 0, 3.7], bevel: 0.5, material: black}
      - {box: [0.5, 0.3, 0.6], at: [17.2, 0, 5.1], bevel: 0, material: blue}
      - at: [9.6, 0, 1.9]
        box: [5.6, 2.8, 2.2]
        bevel: 0.5
        material: yellow
        animate: {move: [-2, 0, 0], channel: attack}
        parts: [{box: [0.4, 2.95, 1.6], at: [-1.6, 0, 0], repeat: {count: 4, step: [1.1, 0, 0]}, bevel: 0, material: black}]
      - {cylinder: [0.45, 2.2], at: [0, 1.7, 3.1], repeat: {count: 4, step: [1.1, 0, 0]}, sides: 6, bevel: 0, material: red}
      - {box: [4.8, 0.9, 0.7], at: [1.65, 1.75, 2.3], bevel: 0, material: copper}
      - {box: [6, 0.8, 0.4], at: [1.8, 0, 4.9], bevel: 0, material: black}
      - {name: muzzle, at: [18.6, 0, 3.7]}

  Lasgun:
    use: _grip
    parts:
      - {use: _stock}
      - {prism: [[-3.6, 1.4], [9, 0.8], [12, 2], [12, 4], [5, 5], [-2.6, 5]], width: 2.6, bevel: 0.6, material: plate}
      - {box: [8, 2.75, 1.3], at: [3.6, 0, 3], bevel: 0, material: black}
      - {box: [1.2, 2.9, 0.6], at: [0.9, 0, 3], repeat: {count: 4, step: [1.8, 0, 0]}, bevel: 0, material: ruby, animate: &flash {glow: 2, channel: attack}}
      - {cylinder: [0.45, 9], axis: x, at: [16, 0, 3], sides: 6, bevel: 0, material: ruby, animate: *flash}
      - {cylinder: [1.4, 0.5], axis: x, at: [13, 0, 3], repeat: {count: 4, step: [1.5, 0, 0]}, sides: 8, bevel: 0, material: steel}
      - {cylinder: [1.2, 2.4], axis: x, at: [20, 0, 3], taper: 0.55, sides: 8, bevel: 0, material: plate}
      - {prism: [[-1.6, 5], [4, 5], [2.6, 5.8], [-1, 5.8]], width: 0.9, material: paint}
      - {name: muzzle, at: [21.5, 0, 3]}

  MassDriver:
    use: _grip
    parts:
      - {use: _stock}
      - {prism: [[-3.6, 1.4], [10, 1], [10, 4.6], [-3.6, 4.6]], width: 2.6, bevel: 0.5, material: iron}
      - {prism: [[8, 0.7], [25, 0.6], [23.6, 1.4], [8, 1.9]], width: 1.4, at: [0, 0, 3], bevel: 0.2, material: plate}
      - {prism: [[8, -0.7], [25, -0.6], [23.6, -1.4], [8, -1.9]], width: 1.4, at: [0, 0, 3], bevel: 0.2, material: plate}
      - {box: [14, 0.5, 0.6], at: [16, 0, 3], bevel: 0, material: mint, animate: *flash}
      - {box: [1.1, 2.5, 4.2], at: [12, 0, 3], repeat: {count: 3, step: [3.2, 0, 0]}, bevel: 0.4, material: copper}
      - {lathe: [[1, -3.4], [0.7, -2], [0.7, 1.4], [1.2, 2.6], [1.2, 3.6]], axis: x, at: [2.6, 0, 6], sides: 8, material: black}
      - {cylinder: [0.7, 7.1], axis: x, at: [2.7, 0, 6], taper: 0.8, sides: 8, bevel: 0, material: screen}
      - {box: [3, 0.7, 1], at: [2.4, 0, 5], bevel: 0, material: steel}
      - {box: [3.4, 3, 2.2], at: [5.4, 0, 1.4], material: paint, animate: *unload}
      - {name: muzzle, at: [25, 0, 3]}

  Chaingun:
    use: _grip
    parts:
      - {box: [11, 4.4, 4.4], at: [1.6, 0, 3], bevel: 0.9, material: iron}
      - {box: [3, 4.6, 4.6], at: [4.6, 0, 3], bevel: 1, material: paint}
      - {cylinder: [2.8, 4], axis: y, at: [4.4, 1, -1], sides: 8, bevel: 0.5, material: olive}
      - {box: [2, 0.6, 0.5], at: [1, 2.4, 1.4], repeat: {count: 4, step: [0, 0, 0.8]}, bevel: 0, material: copper}
      - {prism: [[-2, 5], [-1, 6.8], [4.4, 6.8], [5.4, 5], [4.6, 5], [4, 6.1], [-0.6, 6.1], [-1.2, 5]], width: 0.9, material: black}
      - {box: [0.3, 2, 0.5], at: [-3.9, 0, 4], bevel: 0, material: blue}
      - at: [7, 0, 3]
        animate: {turn: [900, 0, 0], by: time, channel: active}
        parts:
          - {cylinder: [0.5, 14], axis: x, at: [7, 0, 1.3], repeat: {count: 6, around: x}, sides: 5, bevel: 0, material: steel}
          - {cylinder: [2.15, 1], axis: x, at: [1.4, 0, 0], repeat: {count: 3, step: [5.6, 0, 0]}, sides: 6, bevel: 0, material: black}
      - {name: muzzle, at: [21.6, 0, 3]}

  Flamer:
    use: _grip
    parts:
      - {box: [11, 2.4, 3], at: [2, 0, 3], bevel: 0.5, material: iron}
      - {capsule: [1.8, 8], axis: x, at: [6.6, 0, -0.2], sides: 10, material: red}
      - {capsule: [1.2, 6.4], axis: x, at: [2, 1.6, 4.6], sides: 10, material: yellow}
      - {cylinder: [1.35, 0.6], axis: x, at: [0.8, 1.6, 4.6], repeat: {count: 2, step: [2.4, 0, 0]}, sides: 8, bevel: 0, material: black}
      - {limb: [[5, 1.6, 4.6, 0.35], [8, 2.2, 4.6, 0.35], [10.6, 1, 3.4, 0.35]], sides: 5, material: copper}
      - {lathe: [[0.8, 0], [0.8, 3], [1.6, 3.6], [1.6, 9], [2, 11.4], [1.4, 11.4], [1, 10]], axis: x, at: [7, 0, 3], sides: 8, material: steel}
      - {box: [0.6, 3.1, 0.9], at: [11.6, 0, 3], repeat: {count: 4, step: [1.2, 0, 0]}, bevel: 0, material: flame, animate: {glow: 2, channel: active}}
      - {limb: [[10, 0, 0, 0.3], [18.6, 0, 0.6, 0.3], [19.6, 0, 1.5, 0.3]], sides: 4, material: copper}
      - {cone: [0.45, 1.8], at: [20, 0, 2.3], rotate: [0, 25, 0], sides: 5, material: plasma, animate: {grow: 0.25, period: 130ms}}
      - {name: muzzle, at: [19.6, 0, 3]}

  PulseRifle:
    use: _grip
    parts:
      - {use: _stock}
      - {prism: [[-3.6, 1.4], [4, 1.4], [6, 0], [14, 0.6], [17, 2], [5, 2.4], [4, 5.2], [-2.6, 5.2]], width: 3, bevel: 0.5, material: paint}
      - {prism: [[3, 4.2], [17, 4], [14, 5.2], [4, 5.8], [0, 5.8]], width: 2.6, bevel: 0.4, material: plate}
      - {cylinder: [1, 11], axis: x, at: [10, 0, 3.2], sides: 8, bevel: 0, material: plasma, animate: [*flash, {glow: 0.3, period: 500ms}]}
      - {cylinder: [1.6, 0.7], axis: x, at: [6.4, 0, 3.2], repeat: {count: 5, step: [2.1, 0, 0]}, sides: 8, bevel: 0, material: black}
      - {cylinder: [1.2, 3.6], axis: y, at: [1.2, 0, 3.3], sides: 8, material: iron}
      - {cylinder: [0.6, 3.8], axis: y, at: [1.2, 0, 3.3], sides: 8, bevel: 0, material: blue}
      - {name: muzzle, at: [17.6, 0, 3.2]}

  Lucifer:
    use: _grip
    parts:
      - {lathe: [[1.4, -5], [2.6, -3.4], [2.8, 3], [3.4, 4], [3.4, 8], [2, 9.4]], axis: x, at: [0, 0, 3.6], sides: 8, material: iron}
      - {cylinder: [3.6, 2], axis: x, at: [6, 0, 3.6], sides: 8, bevel: 0.3, material: yellow}
      - {box: [5, 2.4, 1.2], at: [0, 0, 6.3], taper: 0.8, material: plate}
      - at: [0, 0, 3.6]
        material: violet
        animate: [{glow: 2.5, channel: charge}, {glow: 0.25, period: 900ms}]
        parts:
          - {cylinder: [2.9, 0.4], axis: x, at: [-1.8, 0, 0], repeat: {count: 3, step: [1.6, 0, 0]}, sides: 8, bevel: 0}
          - {sphere: 1.3, at: [12.4, 0, 0], sides: 10, animate: {grow: 0.9, channel: charge}}
      - at: [8, 0, 3.6]
        animate: [{turn: [30, 0, 0], by: time}, {turn: [900, 0, 0], grow: [0, 0.2, 0.2], channel: charge}]
        parts:
          - {prism: [[-0.6, 1.8], [3, 2.6], [7, 2.4], [10.6, 1.2], [8, 3.4], [2.6, 4.1], [-0.6, 3.2]], width: 1.7, bevel: 0.3, repeat: {count: 3, around: x}, material: plate}
      - {name: muzzle, at: [17, 0, 3.6]}

  Grenade:
    parts:
      - {lathe: [[1.2, -3], [2.5, -1.8], [2.5, 1.6], [1.2, 2.8]], sides: 8, material: olive}
      - &blinker {cylinder: [2.6, 0.7], sides: 8, bevel: 0, material: ruby, animate: {glow: 1, period: 400ms}}
      - &lever {prism: [[-0.9, 2.6], [-0.9, 4], [1.6, 4], [3.1, 1.6], [3.1, -1.4], [2.6, 1.4], [0.9, 2.8]], width: 1.2, material: steel}

  Firebomb:
    parts:
      - {cylinder: [2.2, 6], sides: 8, bevel: 0.5, material: red}
      - {<<: *blinker, material: flame}
      - *lever

  # Packs. The origin is on the wearer's back.
  Jetpack:
    parts:
      - {box: [4, 8, 12], at: [-2, 0, 0], bevel: 1, material: iron}
      - {box: [0.6, 1.4, 7], at: [-4.1, 0, 0.5], bevel: 0, material: blue}
      - at: [-4, 5.6, 0]
        rotate: [6, 8, 0]
        mirror: y
        parts:
          - {lathe: [[2, -6], [3, -4.6], [3, 5], [1.2, 8.4]], sides: 8, material: plate}
          - {cylinder: [3.15, 2], at: [0, 0, 2.6], sides: 8, bevel: 0, material: paint}
          - {cylinder: [2.8, 3.4], at: [0, 0, -7.6], taper: 0.55, sides: 8, bevel: 0, material: black}
          - {prism: [[0, 3], [6, -3], [6, -6], [0, -3]], width: 0.7, at: [0, 2.4, 0], rotate: [0, 0, 110], material: yellow}
          - {show: active, cone: [2.2, 11], offset: [0, 0, 5.5], at: [0, 0, -9.2], rotate: [180, 0, 0], sides: 6, material: plasma, animate: {grow: [0, 0, 0.2], period: 80ms}}
      - {name: muzzle, at: [-5.5, 0, -12], rotate: [0, 100, 0]}

  Radar:
    parts:
      - {box: [4.6, 9, 10], at: [-2.3, 0, 0], bevel: 1, material: paint}
      - {box: [0.6, 5, 3], at: [-4.6, 0, 1], bevel: 0, material: screen}
      - {cylinder: [0.5, 11], at: [-3, 3, 10], sides: 4, bevel: 0, material: steel}
      - {cylinder: [0.25, 16], at: [-3, -3.4, 12], sides: 4, bevel: 0, material: black}
      - at: [-3, 3, 16.5]
        animate: {turn: [0, 0, 200], by: time}
        parts:
          - {lathe: [[0.6, -0.6], [3.6, 1], [3.4, 1.2], [0.4, 0]], rotate: [0, 70, 0], sides: 8, material: plate}
          - {box: 1, at: [1.8, 0, 0.6], bevel: 0, material: blue}
