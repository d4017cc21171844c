# What every model is made of.

materials:
  # Humans: steel and paint, lit blue.
  steel: {color: "#8d98a8", gloss: 0.55, metal: 0.55, mottle: 0.06}
  plate: {color: "#c3ccd6", gloss: 0.5, metal: 0.2, mottle: 0.05}
  iron: {color: "#525a68", gloss: 0.45, metal: 0.4, mottle: 0.08}
  black: {color: "#2a2e36", gloss: 0.35, metal: 0.1}
  paint: {color: "#3a66ac", gloss: 0.55, metal: 0.15, mottle: 0.06}
  yellow: {color: "#e0ac2c", gloss: 0.45, mottle: 0.1}
  red: {color: "#b83a2c", gloss: 0.5, mottle: 0.08}
  olive: {color: "#66724a", gloss: 0.3, mottle: 0.08}
  copper: {color: "#c07a48", gloss: 0.7, metal: 0.8}
  cloth: {color: "#56647c", gloss: 0.1, mottle: 0.2}
  skin: {color: "#c89474", gloss: 0.25}
  blue: {color: "#3888ff", glow: 3}
  plasma: {color: "#6cb4ff", glow: 5, mottle: 0.5}
  screen: {color: "#2c78d8", tip: "#48b0ff", glow: 1.3, gloss: 0.9}
  mint: {color: "#58ffc8", glow: 2}
  ruby: {color: "#ff3828", glow: 3}
  flame: {color: "#ff8c28", glow: 3}
  violet: {color: "#b070ff", glow: 3}

  # Aliens: wet hide and shell, lit green and amber.
  hide: {color: "#4e4630", tip: "#7c7a42", gloss: 0.6, mottle: 0.6}
  root: {color: "#6a5c38", tip: "#3a3424", gloss: 0.55, mottle: 0.6}
  shell: {color: "#3c3230", tip: "#806448", gloss: 0.85, mottle: 0.35}
  flesh: {color: "#74382e", tip: "#b86c4c", gloss: 0.75, mottle: 0.55}
  brain: {color: "#8a4c38", tip: "#d89858", gloss: 0.8, mottle: 0.9, glow: 0.15}
  gum: {color: "#701c20", gloss: 0.85, mottle: 0.4}
  bone: {color: "#8a7450", tip: "#f0e6c4", gloss: 0.65, mottle: 0.15}
  talon: {color: "#40302a", tip: "#e4d4a8", gloss: 0.85, mottle: 0.15}
  paper: {color: "#6c5430", tip: "#b89858", gloss: 0.25, mottle: 0.6}
  pupil: {color: "#100c08", gloss: 1}
  green: {color: "#78f030", glow: 2.2, gloss: 0.8, mottle: 0.35}
  amber: {color: "#ff9c20", glow: 2.4, gloss: 0.8, mottle: 0.35}
  yolk: {color: "#c8e038", tip: "#48a828", glow: 1.1, gloss: 0.9, mottle: 1}
  honey: {color: "#b85010", tip: "#ffb030", glow: 1.3, gloss: 0.9, mottle: 0.8}
  spark: {color: "#70c8ff", glow: 3.5}

  # Each alien class has its own colour, so that it is known at a glance.
  dretch: {color: "#7c3424", tip: "#c06434", gloss: 0.8, mottle: 0.45}
  granger: {color: "#88905a", tip: "#5c9440", gloss: 0.6, mottle: 0.6}
  elderGranger: {color: "#8c8494", tip: "#62509c", gloss: 0.6, mottle: 0.6}
  mantis: {color: "#5c7c2c", tip: "#b0c048", gloss: 0.8, mottle: 0.35}
  marauder: {color: "#8c5824", tip: "#d8a040", gloss: 0.75, mottle: 0.5}
  elderMarauder: {color: "#2c5860", tip: "#58a0a0", gloss: 0.8, mottle: 0.5}
  dragoon: {color: "#80603c", tip: "#94583c", gloss: 0.6, mottle: 0.65}
  elderDragoon: {color: "#6c3c38", tip: "#9c2c28", gloss: 0.65, mottle: 0.65}
  tyrant: {color: "#5c4c54", tip: "#866a64", gloss: 0.55, mottle: 0.7}
