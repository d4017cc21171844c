# yaml-language-server: $schema=../../../cmd/chitin/chitin.schema.json
# The sixteen buildings. What their components do is in structures.yaml.

entities:
  Reactor:
    components:
      Item: {title: Reactor, about: "Powers the base, and zaps aliens that come close."}
      Structure: {layout: reactor, value: 20}
      Body: {min: [-41, -41, -4], max: [41, 41, 100], tags: [Structure, Human]}
      Health: {maxHealth: 930, regen: 15}
      Buildable: {cost: 0, buildTime: 20s, maxSlope: 15, blast: {damage: 200, range: 300, falloff: 1, harm: Knockback}, minFuse: 4s, maxFuse: 4s}
      Machine:
      MainBuildable:
      Aura: {attack: {damage: 25, range: 200, falloff: 0.7, toOrigin: true, hurts: [Creature, Alien]}, period: 1s, arcs: true}
      Resupply: {energyOnly: true}
  Telenode:
    components:
      Item: {title: Telenode, about: Humans spawn here.}
      Structure: {layout: telenode}
      Body: {min: [-36, -36, -4], max: [36, 36, 13], tags: [Structure, Human]}
      Health: {maxHealth: 310, regen: 10}
      Buildable: {cost: 10, buildTime: 10s, maxSlope: 15, blast: {damage: 50, range: 100, falloff: 1, harm: Knockback}}
      Machine:
      Spawner: {roomFor: Soldier}
  Armoury:
    components:
      Item: {title: Armoury, about: "Trades gear, and refills ammunition."}
      Structure: {layout: arm}
      Body: {min: [-31, -31, -11.3], max: [31, 31, 66.7], tags: [Structure, Human]}
      Health: {maxHealth: 420, regen: 10}
      Buildable: {cost: 8, buildTime: 10s, maxSlope: 15, blast: {damage: 50, range: 100, falloff: 1, harm: Knockback}}
      Machine:
      Armoury: {range: 128}
      Resupply:
  Medipad:
    components:
      Item: {title: Medipad, about: Heals whoever stands on it.}
      Structure: {layout: medistat}
      Body: {min: [-35, -35, 0], max: [35, 35, 6], tags: [Structure, Human]}
      Health: {maxHealth: 190, regen: 5}
      Buildable: {cost: 8, buildTime: 10s, maxSlope: 15, blast: {damage: 50, range: 100, falloff: 1, harm: Knockback}}
      Machine:
      Medipad:
  Drill:
    components:
      Item: {title: Drill, about: "Yields build points, the more the farther from other miners."}
      Structure: {layout: drill, value: 10}
      Body: {min: [-15, -15, 0], max: [15, 15, 58], tags: [Structure, Human]}
      Health: {maxHealth: 200, regen: 5}
      Buildable: {cost: 0, buildTime: 10s, maxSlope: 15, blast: {damage: 50, range: 100, falloff: 1, harm: Knockback}}
      Machine:
      Mining:
      Resupply: {energyOnly: true}
  MachineGun:
    components:
      Item: {title: Machine-gun turret, about: Shoots at aliens nearby.}
      Structure: {layout: mgturret}
      Body: {min: [-25, -25, -20], max: [25, 25, 20], eye: 12, tags: [Structure, Human, Soft]}
      Health: {maxHealth: 250, regen: 5}
      Buildable: {cost: 10, buildTime: 10s, maxSlope: 30, blast: {damage: 100, range: 100, falloff: 1, harm: Knockback}}
      Machine:
      Turret: {weapon: TurretGun, range: 350}
  RocketPod:
    components:
      Item: {title: Rocket pod, about: "Fires homing rockets far, but is helpless up close.", unlock: 50}
      Structure: {layout: rocketpod}
      Body: {min: [-25, -25, -20], max: [25, 25, 20], eye: 12, tags: [Structure, Human, Soft]}
      Health: {maxHealth: 250, regen: 5}
      Buildable: {cost: 10, buildTime: 10s, maxSlope: 30, blast: {damage: 150, range: 150, falloff: 1, harm: Knockback}}
      Machine:
      Turret: {weapon: RocketLauncher, range: 1300, prefers: Farthest, lockTime: 500ms, warmUp: 1s}
      Pod:
  Overmind:
    components:
      Item: {title: Overmind, about: "Keeps the base alive, and lets aliens evolve."}
      Structure: {layout: overmind, value: 20}
      Body: {min: [-45, -45, -15], max: [45, 45, 95], eye: 70, tags: [Structure, Alien]}
      Health: {maxHealth: 750, regen: 6}
      Buildable: {cost: 0, buildTime: 30s, maxSlope: 15, blast: {damage: 15, range: 300, falloff: 0.7, toOrigin: true, hurts: [Creature, Human]}}
      Creep: {radius: 128}
      MainBuildable:
      Gaze: {attack: {damage: 10, range: 300, harm: NonLocational}}
  Egg:
    components:
      Item: {title: Egg, about: Aliens spawn here.}
      Structure: {layout: eggpod}
      Body: {min: [-15, -15, -15], max: [15, 15, 15], tags: [Structure, Alien]}
      Health: {maxHealth: 250, regen: 8}
      Buildable: {cost: 10, buildTime: 15s, maxSlope: 180, blast: {damage: 20, range: 100, falloff: 0.7, toOrigin: true, hurts: [Creature, Human]}}
      Creep: {radius: 96}
      Spawner: {roomFor: Granger}
  Leech:
    components:
      Item: {title: Leech, about: "Yields build points, the more the farther from other miners."}
      Structure: {layout: leech, value: 10}
      Body: {min: [-20, -20, -20], max: [20, 20, 25], tags: [Structure, Alien]}
      Health: {maxHealth: 200, regen: 10}
      Buildable: {cost: 0, buildTime: 10s, maxSlope: 180, blast: {damage: 30, range: 200, falloff: 0.7, toOrigin: true, hurts: [Creature, Human]}}
      Creep: {radius: 96}
      Mining:
  Barricade:
    components:
      Item: {title: Barricade, about: "Blocks humans, and ducks for aliens."}
      Structure: {layout: barricade}
      Body: {min: [-35, -35, -15], max: [35, 35, 60], tags: [Structure, Alien]}
      Health: {maxHealth: 300, regen: 15}
      Buildable: {cost: 8, buildTime: 20s, maxSlope: 45, blast: {damage: 50, range: 100, falloff: 0.7, toOrigin: true, hurts: [Creature, Human]}}
      Creep: {radius: 96}
      Barricade:
  AcidTube:
    components:
      Item: {title: Acid tube, about: Sprays humans nearby.}
      Structure: {layout: acid_tube}
      Body: {min: [-20, -20, -15], max: [20, 20, 15], tags: [Structure, Alien]}
      Health: {maxHealth: 125, regen: 10}
      Buildable: {cost: 8, buildTime: 15s, maxSlope: 180, blast: {damage: 50, range: 100, falloff: 0.7, toOrigin: true, hurts: [Creature, Human]}}
      Creep: {radius: 64}
      Aura: {attack: {damage: 20, range: 300, falloff: 0.7, toOrigin: true, hurts: [Creature, Human]}, period: 100ms}
  Spiker:
    components:
      Item: {title: Spiker, about: Bursts into spikes when humans come close., unlock: 50}
      Structure: {layout: spiker}
      Body: {min: [-20, -20, -12], max: [20, 20, 12], tags: [Structure, Alien]}
      Health: {maxHealth: 150, regen: 10}
      Buildable: {cost: 10, buildTime: 15s, maxSlope: 180, blast: {damage: 50, range: 100, falloff: 0.7, toOrigin: true, hurts: [Creature, Human]}}
      Creep: {radius: 64}
      Spiker:
  Trapper:
    components:
      Item: {title: Trapper, about: Glues down humans in front of it. Best on a wall or ceiling., unlock: 100}
      Structure: {layout: trapper}
      Body: {min: [-15, -15, -15], max: [15, 15, 15], tags: [Structure, Alien]}
      Health: {maxHealth: 50, regen: 6}
      Buildable: {cost: 8, buildTime: 12s, maxSlope: 180, blast: {damage: 15, range: 100, falloff: 0.7, toOrigin: true, hurts: [Creature, Human]}}
      Creep: {radius: 48}
      Trapper:
  Booster:
    components:
      Item: {title: Booster, about: "Heals aliens fast, and makes those that touch it poisonous.", unlock: 100}
      Structure: {layout: booster}
      Body: {min: [-20, -20, -9], max: [20, 20, 12], tags: [Structure, Alien]}
      Health: {maxHealth: 150, regen: 8}
      Buildable: {cost: 12, buildTime: 15s, maxSlope: 180, blast: {damage: 50, range: 100, falloff: 0.7, toOrigin: true, hurts: [Creature, Human]}}
      Creep: {radius: 64}
      Booster:
  Hive:
    components:
      Item: {title: Hive, about: Sends swarms after humans., unlock: 150}
      Structure: {layout: hive}
      Body: {min: [-16, -16, -12], max: [16, 16, 12], tags: [Structure, Alien]}
      Health: {maxHealth: 125, regen: 10}
      Buildable: {cost: 12, buildTime: 20s, maxSlope: 180, blast: {damage: 30, range: 200, falloff: 0.7, toOrigin: true, hurts: [Creature, Human]}}
      Creep: {radius: 64}
      Hive:
