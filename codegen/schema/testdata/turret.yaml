components:
  Health:
    parameters: {maxHealth: float}
    defaults: {maxHealth: 100}
  Gun:
    requires: {Health: {maxHealth: 220}}
    parameters: {cooldown: duration}

entities:
  Turret:
    components:
      Gun: {cooldown: 1.5s}
