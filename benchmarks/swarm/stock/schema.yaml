package: stock
import: [github.com/chitin-ecs/chitin/components]

# Lengths and steps are Outpost's: 32 units are a metre.
amend:
  resources:
    Physics: {gravity: {default: 800}}
  components:
    Transform: {position: {step: 0.125}, velocity: {step: 0.5}}

components:
  Wander: {requires: [Body]}

entities:
  Thing:
    doc: Thing blocks nothing, since a map would jam with thousands that did.
    components:
      Body: {min: [-15, -15, -24], max: [15, 15, 32], solid: false}
  Structure: {extends: Thing, components: {Health: }}
  Creature: {extends: Thing, components: {Wander: , Health: }}
  Player:
    extends: Thing
    components:
      Mover: {speed: 320, stopSpeed: 100, stepHeight: 18}
