entities:
  Scout:
    components:
      Raider:
        lean: [0, 0, 0, 1]
  Stranger:
    components: [Raider]
  Knight:
    extends: Scout
    components:
      Raider:
        speed: 2
      Health:
        maxHealth: 120
