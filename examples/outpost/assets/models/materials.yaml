# What every model is made of.

materials:
  # Humans: steel and paint, lit blue.
  steel: {color: "#7c8798", gloss: 0.65, metal: 0.8, mottle: 0.1}
  plate: {color: "#8490a0", tip: "#a4aebc", gloss: 0.65, metal: 0.55, mottle: 0.14}
  iron: {color: "#444b58", gloss: 0.55, metal: 0.5, mottle: 0.12}
  black: {color: "#22252c", gloss: 0.45, metal: 0.2, mottle: 0.08}
  paint: {color: "#284678", tip: "#345890", gloss: 0.6, metal: 0.25, mottle: 0.14}
  yellow: {color: "#c09024", gloss: 0.5, metal: 0.15, mottle: 0.2}
  red: {color: "#963024", gloss: 0.55, metal: 0.2, mottle: 0.15}
  olive: {color: "#66724a", gloss: 0.3, mottle: 0.08}
  copper: {color: "#c07a48", gloss: 0.7, metal: 0.8}
  cloth: {color: "#465268", gloss: 0.1, mottle: 0.3}
  skin: {color: "#b08468", gloss: 0.25}
  blue: {color: "#2c78ff", glow: 2.4}
  plasma: {color: "#54a0ff", glow: 3.6, mottle: 0.5}
  screen: {color: "#1848a0", tip: "#2878e0", glow: 1.1, gloss: 0.9}
  mint: {color: "#38e8b0", glow: 1.4}
  ruby: {color: "#ff3828", glow: 3}
  flame: {color: "#ff8c28", glow: 3}
  violet: {color: "#b070ff", glow: 3}

  # Aliens: wet hide and shell, lit green and amber.
  hide: {color: "#3c3626", tip: "#686a38", gloss: 0.75, mottle: 0.7}
  root: {color: "#504a2c", tip: "#2e2a1e", gloss: 0.7, mottle: 0.7}
  shell: {color: "#282224", tip: "#5c4838", gloss: 0.9, mottle: 0.45}
  flesh: {color: "#542a26", tip: "#985840", gloss: 0.85, mottle: 0.7}
  brain: {color: "#643028", tip: "#b87848", gloss: 0.9, mottle: 1}
  gum: {color: "#501a1c", gloss: 0.9, mottle: 0.9}
  bone: {color: "#6c583c", tip: "#e0d4b0", gloss: 0.7, mottle: 0.25}
  talon: {color: "#282020", tip: "#c8b890", gloss: 0.9, mottle: 0.25}
  paper: {color: "#483820", tip: "#907444", gloss: 0.35, mottle: 0.8}
  pupil: {color: "#100c08", gloss: 1}
  green: {color: "#68e020", glow: 1.6, gloss: 0.8, mottle: 0.45}
  amber: {color: "#ff8c18", glow: 1.7, gloss: 0.8, mottle: 0.45}
  yolk: {color: "#a8c028", tip: "#2c7818", glow: 0.9, gloss: 0.9, mottle: 1}
  honey: {color: "#902c08", tip: "#f09420", glow: 1, gloss: 0.9, mottle: 1}
  spark: {color: "#70c8ff", glow: 3.5}

  # Each alien class has its own colour, so that it is known at a glance.
  dretch: {color: "#50221c", tip: "#a4502c", gloss: 0.9, mottle: 0.6}
  granger: {color: "#747448", tip: "#446c34", gloss: 0.75, mottle: 0.8}
  elderGranger: {color: "#706874", tip: "#483c70", gloss: 0.75, mottle: 0.8}
  mantis: {color: "#3c5420", tip: "#8c9c3c", gloss: 0.9, mottle: 0.5}
  marauder: {color: "#543418", tip: "#b08034", gloss: 0.85, mottle: 0.7}
  elderMarauder: {color: "#1c383c", tip: "#447c78", gloss: 0.9, mottle: 0.7}
  dragoon: {color: "#54442c", tip: "#7c5034", gloss: 0.75, mottle: 0.85}
  elderDragoon: {color: "#402828", tip: "#7c2822", gloss: 0.8, mottle: 0.85}
  tyrant: {color: "#3c343c", tip: "#685458", gloss: 0.75, mottle: 0.9}

  # Scenery
  leaf: {color: "#1c4018", tip: "#68a038", gloss: 0.5, mottle: 0.4}
  vent: {color: "#a08c78", glow: 0.35}
  pod: {color: "#402410", tip: "#b06820", glow: 0.5, gloss: 0.9, mottle: 1}
  planet: {color: "#3828a0", tip: "#60a8f0", glow: 0.9, mottle: 1}
  vine: {color: "#34241e", tip: "#584428", gloss: 0.85, mottle: 0.9}
