# A shooter's figures, 32 units to the metre, for testing the stock components.
import: [github.com/chitin-ecs/chitin/components]

amend:
  resources: {Physics: {gravity: {default: 800}}}
  components:
    Transform: {position: {step: 0.125}, velocity: {step: 0.25}}
    Knockback: {speed: {default: 5}}
    Ignitable:
      heat: {default: {damage: 20, range: 60, falloff: 1, hurts: Creature}}
      feedRange: {default: 150}
      spreadRange: {default: 120}

components:
  Log:
    doc: Log counts the messages that an entity gets.
    messages: [Fire, Struck, Die, FinishConstruction, PowerUp, PowerDown, Explode, Blocked, Touch, Triggered]
    state: {shots: int, dealt: float, deaths: int, finished: int, powerChanges: int, explosions: int, blocked: duration, touched: entity, triggered: int}
  Veto:
    doc: Veto overrules a turret or a homing missile.
    messages: [RateTarget, Aim, Steer]
    state: {shunned: entity, hold: bool}

entities:
  Human:
    components:
      Body: {min: [-15, -15, -24], max: [15, 15, 35], eye: 26, mass: 80}
      Mover: {speed: 320, stopSpeed: 100, jumpSpeed: 220, stepHeight: 18, backwardScale: 0.8, strafeScale: 0.9, crouchStature: 0.678}
      Armor:
        zones:
          - {front: 0.6, back: 0.6}
          - {above: 0.5, aboveCrouched: 0.3}
          - {above: 0.8, aboveCrouched: 0.7, front: 1.5, back: 1.5}
      FallDamage: {safeSpeed: 547.7225, worstSpeed: 1095.445}
      Arsenal: {loadout: [Rifle, Blaster]}
      Knockback:
      Team: {side: 1}
      Log:
  Soldier:
    extends: Human
    components:
      Armor:
        general: 0.5
        zones:
          - {front: 0.25, back: 0.25}
          - {above: 0.5, aboveCrouched: 0.3, front: 0.35, back: 0.5}
          - {above: 0.8, aboveCrouched: 0.7, front: 0.8, back: 0.8}
  Beast:
    components:
      Body: {min: [-15, -15, -15], max: [15, 15, 15], mass: 5}
      Mover: {speed: 448, stopSpeed: 400, jumpSpeed: 250, stepHeight: 18}
      Health: {maxHealth: 1000, friendlyFire: 0.5}
      Arsenal: {loadout: [Claw]}
      Knockback:
      Team: {side: 2}
      Log:
  Dummy:
    components:
      Body: {min: [-15, -15, -15], max: [15, 15, 15], tags: Creature}
      Health: {maxHealth: 1000}
      Team: {side: 2}
      Log:
  Torch: {components: {Attachment: , Body: {min: [-2, -2, -2], max: [2, 2, 2]}, Health: }}
  Cart: {components: {Body: {min: [-400, -400, -8], max: [400, 400, 8]}}}
  Ferry: {extends: Cart, components: {Pusher: }}
  Gate:
    components:
      Body: {min: [-8, -64, 0], max: [8, 64, 128]}
      Trajectory: {route: [{travel: 500ms}, {position: [0, 0, 120]}]}
      Door: {activation: Approach, reach: 100, stay: 1s}
  Ghost: {components: {Spectator: {speed: 500}}}

  Rifle: {components: {Weapon: {period: 80ms, attack: {damage: 5, range: 131072}, spread: 1.75, clip: 30, clips: 6}}}
  Shotgun: {components: {Weapon: {attack: {damage: 5, range: 98304}, pellets: 11, spread: 7.33, clip: 8}}}
  Painsaw: {components: {Weapon: {period: 75ms, attack: {damage: 11, range: 64}}}}
  Chaingun: {components: {Weapon: {period: 88ms, attack: {damage: 6, range: 131072}, clip: 300}}}
  MassDriver: {components: {Weapon: {attack: {damage: 40, range: 131072, harm: Knockback}}}}
  Blaster: {components: {Weapon: {period: 600ms, missile: Bolt}}}
  Lucifer: {components: {Weapon: {period: 500ms, missile: Orb, clip: 100, ammoPerShot: 10, chargeTime: 3s, backfires: true}}}
  Bite: {components: {Weapon: {period: 500ms, attack: {damage: 36, range: 64}, width: 6, automatic: true}}}
  Claw: {components: {Weapon: {period: 750ms, attack: {damage: 40, range: 80}, width: 10, clip: 3, ammoPerShot: 0, regain: 12s, secondary: Barbs}}}
  Barbs: {components: {Weapon: {period: 1200ms, missile: Spike}}}
  TurretGun: {components: {Weapon: {period: 125ms, attack: {damage: 4, range: 350, falloff: 0.5}, spread: 1.4}}}
  PodGun: {components: {Weapon: {missile: Rocket}}}

  Bolt: {components: {Missile: {speed: 1400, size: 5, hit: {damage: 10, harm: NonLocational}}}}
  Orb: {components: {Missile: {speed: 700, size: 5, hit: {damage: 265, whole: true}, splash: {damage: 132.5, range: 150, falloff: 1, whole: true}}}}
  Spike: {components: {Missile: {speed: 800, size: 8, life: 625ms, gravity: 1, fizzles: true, hit: {damage: 30}}}}
  Flame: {components: {Missile: {speed: 400, size: 5, life: 750ms, fizzles: true, inherit: 0.65, hit: {damage: 8, ignites: 1}, hitAtEnd: 0.5}}}
  Grenade: {components: {Missile: {speed: 400, size: 3, life: 5s, gravity: 1, bounce: 0.65, splash: {damage: 310, range: 192, falloff: 1, harm: Knockback}}}}
  Rocket: {components: {Missile: {speed: 1000, size: 2, life: 3s, turnRate: 160, hit: {damage: 40}}, Veto: }}
  FloorFire: {components: {Body: {min: [-5, -5, 0], max: [5, 5, 10], solid: false}, Ignitable: {floorFire: true, floorSpacing: 20}}}

  Building:
    components:
      Body: {min: [-25, -25, -20], max: [25, 25, 20]}
      Health: {maxHealth: 250, regenDelay: 5s}
      Buildable: {maxSlope: 30, blast: {damage: 100, range: 100, falloff: 1}, minFuse: 3s, maxFuse: 5s}
      Team: {side: 1}
      Log:
  Gun: {extends: Building, components: {Turret: {weapon: TurretGun, range: 350}, Veto: }}
  Pod: {extends: Building, components: {Turret: {weapon: PodGun, range: 1300, prefers: Farthest, lockTime: 500ms, warmUp: 1s}}}
  Reactor: {extends: Building, components: {MainBuildable: }}
  Node: {extends: Building, components: {Spawner: {roomFor: Human, clearance: 1}}}
  Drill: {extends: Building, components: {Mining: {range: 1000}}}
  Tube: {extends: Building, components: {Buildable: {maxSlope: 180, volatile: true, wreckTime: 3500ms}, Ignitable: }}
