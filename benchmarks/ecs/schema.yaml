package: main

messages:
  Damage: [{name: amount, type: float}]

components:
  Position:
    state: {at: vec3}
  Velocity:
    state: {perSecond: vec3}

  Armour:
    parameters: {absorbs: float}
    defaults: {absorbs: 0.25}
    messages: [Damage]
  Shield:
    state: {charge: {type: float, default: 50}}
    messages: [Damage]
  Health:
    state: {lost: float, hits: int}
    messages: [Damage]

  # Each subset of these five makes one of the 32 archetypes.
  Mass: {state: {value: float}}
  Drag: {state: {value: float}}
  Spin: {state: {value: float}}
  Heat: {state: {value: float}}
  Glow: {state: {value: float}}

entities:
  Mover: {components: {Position: , Velocity: }}
  Soldier: {components: {Armour: , Shield: , Health: }}
