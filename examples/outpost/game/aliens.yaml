# yaml-language-server: $schema=../../../cmd/chitin/chitin.schema.json
# The alien classes. Their claws are in weapons.yaml.

components:
  Alien:
    doc: Alien heals faster among its own, and poisons while boosted.
    requires: {Fighter: , Item: {side: 1}, Health: {friendlyFire: 0.5}}
    parameters:
      sensePeriod: {type: Period, default: 500ms}
      nearHome: {type: Amount, default: 2, doc: "NearHome scales healing near an egg or the Overmind, or one teammate."}
      onCreep: {type: Amount, default: 4, doc: "OnCreep scales it on creep, or with two teammates."}
      homeRange: {type: Amount, default: 700}
      packRange: {type: Amount, default: 300}
    state:
      healing: {type: Amount, default: 1, replicate: owner, doc: Healing is the scale that applies now.}
      boosted: {type: bool, replicate: all}
      boostEnds: {type: time, replicate: owner}
    thinkers: {Sense: sensePeriod}

  Shoved:
    doc: Shoved turns a teammate's damage into a push.
    requires: [Fighter]
    messages: [{Damage: {before: [Health]}}]
    parameters:
      speed: {type: Amount, default: 10, doc: Speed is for each point of damage.}
      lift: {type: Amount, default: 64}

  Barbs:
    doc: Barbs come back sooner where their owner heals faster.
    requires: [Alien]
    parameters:
      onCreep: {type: Period, default: 8s}
      nearBooster: {type: Period, default: 4s}

entities:
  Dretch:
    components:
      Item: {title: Dretch, about: "Small and quick. Walks on walls, and bites by itself."}
      Body: {min: [-15, -15, -15], max: [15, 15, 15], mass: 5, tags: &alien [Creature, Alien, Soft]}
      Health: {maxHealth: 30, regen: 0.91}
      Mover: {speed: 448, stopSpeed: 400, jumpSpeed: 250}
      Arsenal: {loadout: [DretchBite]}
      Alien:
      Starter:
      WallWalk:
      Shoved:
  Granger:
    components:
      Item: {title: Granger, about: Builds.}
      Body: {min: [-20, -20, -20], max: [20, 20, 20], eye: 4, mass: 40, tags: *alien}
      Health: {maxHealth: 50, regen: 0.91}
      Mover: {speed: 288, stopSpeed: 100, jumpSpeed: 195}
      Arsenal: {loadout: [GrangerClaw]}
      Alien:
      Starter:
  AdvancedGranger:
    extends: Granger
    components:
      Item: {title: Advanced granger, about: "Builds and walks on walls. Its spit slows, and puts out fires.", unlock: 100}
      Body: {mass: 60}
      Health: {maxHealth: 75, regen: 1.3}
      Mover: {jumpSpeed: 270}
      Arsenal: {loadout: [AdvancedGrangerClaw]}
      WallWalk:
  Mantis:
    components:
      Item: {title: Mantis, about: Walks on walls and leaps. Its claws slow and tire., price: 200}
      Body: {min: [-15, -15, -15], max: [15, 15, 15], mass: 30, tags: *alien}
      Health: {maxHealth: 75, regen: 1.69}
      Mover: {speed: 400, stopSpeed: 300, jumpSpeed: 310}
      Arsenal: {loadout: [MantisClaw]}
      Alien:
      WallWalk:
      Leap:
  Marauder:
    components:
      Item: {title: Marauder, about: Bounds from wall to wall., price: 400}
      Body: {min: [-23, -23, -22], max: [23, 23, 14], eye: 4, mass: 50, tags: *alien}
      Health: {maxHealth: 150, regen: 1.95}
      Mover: {speed: 384, stopSpeed: 100, jumpSpeed: 340, airAcceleration: 3}
      Arsenal: {loadout: [MarauderClaw]}
      Alien:
      WallJump: {away: 1.5, upward: 1.5, along: 1, repeats: true}
  AdvancedMarauder:
    extends: Marauder
    components:
      Item: {title: Advanced marauder, about: Bounds from wall to wall. Its zap jumps between victims., price: 600, unlock: 50}
      Body: {min: [-25, -25, -24], max: [25, 25, 16], mass: 60}
      Health: {maxHealth: 175, regen: 2.275}
      Arsenal: {loadout: [AdvancedMarauderClaw]}
  Dragoon:
    components:
      Item: {title: Dragoon, about: "Bites hard, and pounces from afar.", price: 600, unlock: 50}
      Body: {min: [-26, -26, -23], max: [26, 26, 32], eye: 22, mass: 180, tags: *alien}
      Health: {maxHealth: 200, regen: 2.6}
      Mover: {speed: 384, stopSpeed: 200, jumpSpeed: 270}
      Arsenal: {loadout: [DragoonBite]}
      Alien:
      Pounce: {speed: 750, attack: {damage: 70, range: 55, whole: true, sparesFriends: true, harm: NonLocational}}
  AdvancedDragoon:
    extends: Dragoon
    components:
      Item: {title: Advanced dragoon, about: "Pounces, and throws barbs that wreck buildings.", price: 800, unlock: 150}
      Body: {min: [-29, -29, -29], max: [29, 29, 37], eye: 24, mass: 200}
      Health: {maxHealth: 250, regen: 3.25}
      Arsenal: {loadout: [AdvancedDragoonBite]}
      Pounce: {speed: 850, attack: {damage: 70, range: 58, whole: true, sparesFriends: true, harm: NonLocational}}
      Barbs:
  Tyrant:
    components:
      Item: {title: Tyrant, about: Huge. Tramples what is in its way., price: 1000, unlock: 200}
      Body: {min: [-32, -32, -22], max: [32, 32, 70], eye: 52, mass: 500, tags: *alien}
      Health: {maxHealth: 350, regen: 3.9}
      Mover: {speed: 352, stopSpeed: 100, jumpSpeed: 170}
      Arsenal: {loadout: [TyrantClaw]}
      Alien:
      Trample:
