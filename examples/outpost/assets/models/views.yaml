# What a player sees of itself. The eye is at the origin and looks along +x.

models:
  _rightArm: # from a gun's grip
    parts:
      - {box: [3, 2.8, 3.2], at: [-1, -0.2, -0.6], rotate: [0, 15, 0], bevel: 0.8, material: black}
      - {limb: [[-1.8, 1, 0.6, 0.65], [0, 1.3, 1.1, 0.55], [1.4, 1.2, 0.9, 0.45]], sides: 6, material: iron}
      - {limb: [[-2.4, -0.5, -1.2, 1.4], [-7, -2, -3.4, 2], [-13, -4, -6, 2.3]], material: cloth}
  _bothArms:
    use: _rightArm
    parts:
      - {box: [3.4, 3, 1.6], at: [8.4, 0.4, 0.2], rotate: [25, 0, -15], bevel: 0.5, material: black}
      - {limb: [[7.4, 1.5, 0.4, 0.55], [8, 1.9, 1.6, 0.5], [9.4, 1.6, 2.3, 0.42]], sides: 6, material: iron}
      - {limb: [[7.8, -1, 0.2, 0.45], [8, -1.9, 1.4, 0.42], [8.2, -1.6, 2.6, 0.38]], repeat: {count: 3, step: [0.95, 0, 0]}, sides: 5, material: iron}
      - {limb: [[7.6, 1.1, -0.4, 1.1], [4.4, 5.6, -2.6, 1.6], [-1, 13, -7, 2.2]], sides: 10, material: cloth}
      - {limb: [[6.9, 2.1, -0.9, 1.35], [6.4, 2.8, -1.2, 1.45]], sides: 8, material: black}
      - {box: [4.4, 2.4, 1], at: [4.4, 5.4, -1.2], rotate: [0, -22, -55], bevel: 0.3, material: paint, parts: [{box: [2.4, 0.5, 0.2], at: [0, 0, 0.5], bevel: 0, material: blue}]}

  RifleView: &light
    at: [14.5, -7.8, -9.2]
    rotate: [-4, -2, 6]
    use: _bothArms
    animate:
      - &sway {move: [0, 0.35, 0], turn: [0.8, 0, 0], by: walk}
      - &leftStep {move: [0, 0, 0.3], by: step}
      - &rightStep {move: [0, 0, 0.3], by: step, phase: 0.5}
      - &breathe {move: [0, 0, 0.07], period: 3.4s}
      - &lower {move: [-1, 0, -3.4], turn: [-24, 18, 20], channel: reload}
      - {move: [-0.9, 0, 0], turn: [0, -1.4, 0], channel: attack}
    parts: [{use: Rifle}]
  LasgunView: {<<: *light, parts: [{use: Lasgun}]}
  PulseRifleView: {<<: *light, at: [14.5, -8, -9.6], parts: [{use: PulseRifle}]}
  FlamerView: {<<: *light, at: [14.5, -8.4, -9.6], parts: [{use: Flamer}]}
  ChaingunView: {<<: *light, at: [15, -8.6, -9.8], parts: [{use: Chaingun}]}
  ConstructionKitView: {<<: *light, at: [16, -9.6, -10.6], rotate: [0, -5, 16], parts: [{use: ConstructionKit}]}

  ShotgunView: &heavy
    <<: *light
    animate: [*sway, *leftStep, *rightStep, *breathe, *lower, &kick {move: [-2.6, 0, 0.2], turn: [0, -9, 0], channel: attack}]
    parts: [{use: Shotgun}]
  MassDriverView: {<<: *heavy, at: [14.5, -8, -9.6], parts: [{use: MassDriver}]}
  LuciferView:
    <<: *heavy
    at: [16, -9.4, -10.6]
    animate: [*sway, *leftStep, *rightStep, *breathe, *lower, *kick, {move: [0, 0.12, 0.1], channel: charge, period: 60ms}]
    parts: [{use: Lucifer}]
  BlasterView: {<<: *heavy, at: [14, -6, -6.8], use: _rightArm, parts: [{use: Blaster}]}
  PainsawView:
    <<: *light
    at: [14, -9, -10]
    rotate: [14, -12, 18]
    animate: [*sway, *leftStep, *rightStep, *breathe, *lower, {move: [3, 1.6, 1], turn: [0, 5, 0], channel: active}, {move: [0.1, 0.1, 0.15], channel: active, period: 50ms}]
    parts: [{use: Painsaw}]

  # Jaws frame the view from above and below, and snap shut.
  _jaw: # a lower one, around the eye
    parts:
      - {limb: [[6, -11, 0.6, 1.8], [10, -7, -0.6, 1.7], [12, 0, -1, 1.7], [10, 7, -0.6, 1.7], [6, 11, 0.6, 1.8]], curve: true, lumps: 0.12, material: gum}
      - {limb: [[7, -12, -0.6, 2], [11.4, -7.6, -1.6, 2], [13.6, 0, -2, 2], [11.4, 7.6, -1.6, 2], [7, 12, -0.6, 2]], curve: true}
      - mirror: y
        material: bone
        animate: {grow: [0, 0, 0.7], channel: attack} # so that the teeth meet before the gums hide the view
        parts:
          - {limb: [[11.4, 0.9, 0, 0.55], [11.4, 0.9, 1.1, 0.4], [11.1, 0.85, 2, 0]], repeat: {count: 3, turn: [0, 0, 9]}}
          - {limb: [[9.8, 6.4, 0, 1], [10, 6.3, 2.2, 0.75], [9.4, 5.6, 4.6, 0]], curve: true}
          - {limb: [[8.4, 8.2, 0.6, 0.65], [8.4, 8, 2, 0.45], [8, 7.6, 3.2, 0]], repeat: {count: 2, turn: [0, 0, 10]}}

  _jaws:
    animate: [{move: [0, 0.25, 0], turn: [1.2, 0, 0], by: walk}, {move: [0, 0, 0.12], period: 1.6s}]
    parts:
      - {at: [0, 0, -8.2], use: _jaw, animate: [{move: [1, 0, 2.4], channel: attack}, {move: [0, 0, -0.8], channel: charge}]}
      - {at: [0.4, 0, 10.2], rotate: [180, 0, 0], scale: [1, 1.1, 1], use: _jaw, animate: [{move: [1, 0, 4.2], channel: attack}, {move: [0, 0, 1.2], channel: charge}]}
      - &mouth {name: muzzle, at: [16, 0, -4]}

  DretchView: {material: dretch, use: _jaws}
  DragoonView: {material: dragoon, scale: [1, 1.15, 1], use: _jaws}
  AdvancedDragoonView: {material: elderDragoon, scale: [1, 1.15, 1], use: _jaws}

  # Claws come in pairs. Each piece is a left arm, and both strike inward.
  _feeler:
    parts:
      - {limb: [[0, 0, 0, 2.6], [7, 0, 2.4, 2], [12, -1, 4.6, 2.2]], sides: 12, lumps: 0.06}
      - {sphere: [1.3, 1, 0.7], at: [6, -0.6, 3.9], repeat: {count: 2, step: [3.4, -0.6, 1.5]}, sides: 9, material: yolk}
      - at: [12.6, -1, 5]
        animate: {turn: [0, 7, 0], period: 1.3s}
        parts: [{limb: [[0, 0, 0, 1.1], [3.4, 0, 1.6, 0.8], [6.4, 0, -1, 0]], rotate: [-50, -30, 0], repeat: {count: 3, turn: [65, 0, 0]}, curve: true, material: bone}]
  _scythe:
    parts:
      - {limb: [[0, 0, 0, 2.2], [6, 0, 3.4, 1.9], [11, 0, 9, 1.3], [12, 0, 10.4, 1.6]], sides: 12}
      - {cone: [0.5, 2.6], at: [6.4, -1.8, 4.4], rotate: [70, 0, 0], repeat: {count: 3, step: [1.8, 0.2, 1.9]}, sides: 5, material: bone}
      - {sphere: [2, 1.9, 1.7], at: [6, 0, 3.9], rotate: [0, -48, 0], repeat: {count: 3, step: [2.9, 0, 3], scale: 0.92}, sides: 10, material: shell}
      - {sphere: 1.9, at: [12, 0, 10.4], sides: 10, material: shell}
      - {sphere: [1.3, 0.7, 0.8], at: [4.6, -0.9, 4], rotate: [0, -35, 0], sides: 9, material: amber}
      - at: [12, 0, 10.4]
        rotate: [-18, 0, -14]
        scale: [1, 0.45, 1]
        limb: [[0, 0, 0, 1.5], [5, 0, 1.4, 1.7], [11, 0, -1.6, 1.2], [15, 0, -8, 0]]
        curve: true
        material: talon
  _paw:
    parts:
      - {limb: [[0, 0, 0, 4], [7, 0, 2.6, 3.6], [12, -0.6, 4.6, 3.4]], sides: 12, lumps: 0.08}
      - {sphere: [3, 3.2, 1.4], at: [4, 0, 4.4], rotate: [0, -8, 0], repeat: {count: 3, step: [3.8, -0.2, 1.3]}, sides: 10, material: shell}
      - at: [13, -0.6, 5]
        parts: [{limb: [[0, 0, 1, 1.7], [5, 0, 4.4, 1.4], [11, 0, 3.6, 0.9], [16, 0, -2, 0]], rotate: [-25, -18, -8], repeat: {count: 3, turn: [38, 0, 0]}, curve: true, material: talon}]

  _feelers:
    parts:
      - &arms
        at: [6, 11, -13]
        mirror: y
        use: _feeler
        animate:
          - {move: [1.2, 0, 0.5], by: walk}
          - {move: [0, 0, 0.2], period: 2.2s}
          - {move: [-1, 1, 1], turn: [0, -14, 0], channel: charge}
          - {move: [4, 1, 2], turn: [16, 4, -16], channel: attack}
      - *mouth
  _scythes: {parts: [{<<: *arms, at: [7, 15.5, -16], use: _scythe}, *mouth]}

  GrangerView: {material: granger, use: _feelers}
  AdvancedGrangerView: {material: elderGranger, use: _feelers}
  MantisView: {material: mantis, use: _scythes}
  MarauderView: {material: marauder, use: _scythes}
  AdvancedMarauderView: {material: elderMarauder, use: _scythes}
  TyrantView: {material: tyrant, parts: [{<<: *arms, at: [6, 15, -15.5], use: _paw}, *mouth]}
