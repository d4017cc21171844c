name: Valley
boxes:
  - {min: [0, 0, -1], max: [40, 24, 0]}
  - {min: [18, 6, 0], max: [20, 14, 4]} # a rock that hides the road
entities:
  # Raiders pass these in order.
  - {class: road, at: [1, 4, 0]}
  - {class: road, at: [14, 4, 0]}
  - {class: road, at: [14, 19, 0]}
  - {class: road, at: [26, 19, 0]}
  - {class: road, at: [26, 4, 0]}
  - {class: road, at: [39, 4, 0]}
  # The defender builds on these in order, as gold allows.
  - {class: plot, name: Archer, at: [10, 8, 1]}
  - {class: plot, name: Archer, at: [22, 15, 1]}
  - {class: plot, name: Coil, at: [11, 14, 1]}
  - {class: plot, name: Mortar, at: [30, 9, 1]}
  - {class: plot, name: Coil, at: [23, 8, 1]}
