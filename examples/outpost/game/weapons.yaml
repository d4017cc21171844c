# yaml-language-server: $schema=../../../cmd/chitin/chitin.schema.json
# Weapons, claws and missiles.

components:
  Tool:
    doc: Tool lets whoever holds the weapon build.
    parameters:
      gap: {type: Amount, default: 24, doc: Gap is how far ahead of the builder's box the preview stands.}
      range: {type: Amount, default: 256, doc: Range is the farthest that it builds.}
      reach: {type: Amount, default: 100, doc: "Reach is the farthest that it marks or deconstructs, from the eye to the box."}
      buildWait: {type: Amount, default: 0.6, doc: BuildWait and DeconstructWait are shares of the building's build time.}
      deconstructWait: {type: Amount, default: 0.25}
      tap: {type: Delay, default: 200ms, doc: "Tap is the longest press that marks, for clients."}
      hold: {type: Delay, default: 800ms, doc: "Hold is the press that deconstructs, for clients."}
      repairs: {type: Amount, default: 0, doc: Repairs is the health that a blow gives a finished friendly building.}

  Slows:
    doc: Slows makes a weapon or missile slow the humans that it hits.
    parameters:
      scale: Share
      lasts: Delay
      winds: {type: bool, default: false, doc: Winds drains stamina for as long.}

  Chains:
    doc: Chains makes a weapon's hit jump to enemies near the victim.
    parameters:
      range: Amount
      victims: {type: int, min: 0}
      exponent: {type: Amount, doc: Exponent shapes how damage falls with distance.}
      bonus: {type: Amount, doc: Bonus is added to each.}

  Incendiary:
    doc: Incendiary is a missile that sets floors alight, or scatters shards.
    requires: [Missile]
    messages: [Impact]
    parameters:
      fire: {type: kind, with: Ignitable, default: FloorFire}
      chance: Share
      shard: {type: kind, with: Missile, default: none}
      shards: {type: int, default: 0, min: 0, max: 64}
      slowest: {type: Share, default: 1, doc: Slowest is a shard's least share of its speed.}

  Douses:
    doc: Douses is a missile that puts out fires.
    requires: [Missile]
    messages: [Impact]
    parameters:
      range: Amount
      immunity: Delay
      reward: {type: int, min: 0}

  Cautious:
    doc: Cautious is a homing missile that does not turn toward its own side.
    requires: [Missile]
    messages: [Steer]

  Hunter:
    doc: Hunter is a missile that heads for the nearest human that it sees.
    requires: [Missile]
    parameters:
      period: Period
    thinkers: {Hunt: period}

entities:
  # Humans' weapons.
  Blaster:
    components:
      Item: {title: Blaster, about: Weak and endless., side: 2}
      Weapon: {period: 600ms, missile: BlasterBolt}
  Rifle:
    components:
      Item: {title: Rifle, about: Quick and free.}
      Ware: {place: Hand}
      Starter: {body: Soldier}
      Weapon: {period: 80ms, attack: {damage: 5, range: 131072}, spread: 1.75, clip: 30, clips: 6}
  ConstructionKit:
    components:
      Item: {title: Construction kit, about: Builds and repairs.}
      Ware: {place: Hand}
      Starter: {body: Soldier}
      Weapon: {period: 1s, attack: {range: 100}}
      Tool: {repairs: 10}
  Painsaw:
    components:
      Item: {title: Painsaw, about: Cuts through anything within arm's reach., price: 100, unlock: 50}
      Ware: {place: Hand}
      Weapon: {period: 75ms, attack: {damage: 11, range: 64}, width: 8}
  Shotgun:
    components:
      Item: {title: Shotgun, about: Deadly up close., price: 150}
      Ware: {place: Hand}
      Weapon: {period: 1s, attack: {damage: 5, range: 98304}, pellets: 11, spread: 7.33, clip: 8, clips: 3}
  Lasgun:
    components:
      Item: {title: Lasgun, about: "Exact at any range, with no reloading.", price: 250}
      Ware: {place: Hand, energy: true}
      Weapon: {period: 200ms, attack: {damage: 9, range: 131072}, clip: 200}
  MassDriver:
    components:
      Item: {title: Mass driver, about: One slug kills a dretch., price: 350}
      Ware: {place: Hand}
      Weapon: {period: 1s, attack: {damage: 40, range: 131072, harm: Knockback}, clip: 6, clips: 4}
  Chaingun:
    components:
      Item: {title: Chaingun, about: A wide hail of bullets., price: 400}
      Ware: {place: Hand}
      Weapon: {period: 88ms, attack: {damage: 6, range: 131072}, spread: 6.27, clip: 300}
  Flamer:
    components:
      Item: {title: Flamer, about: Sets alien buildings and floors alight., price: 450, unlock: 100}
      Ware: {place: Hand}
      Weapon: {period: 100ms, missile: Flame, clip: 300}
  PulseRifle:
    components:
      Item: {title: Pulse rifle, about: A fast stream of bolts., price: 450, unlock: 100}
      Ware: {place: Hand, energy: true}
      Weapon: {period: 100ms, missile: Pulse, clip: 50, clips: 5}
  Lucifer:
    components:
      Item: {title: Lucifer cannon, about: "Hold to charge, but not for too long.", price: 600, unlock: 250}
      Ware: {place: Hand, energy: true}
      Weapon: {period: 500ms, missile: LuciferOrb, clip: 100, ammoPerShot: 10, chargeTime: 3s, backfires: true, secondary: LuciferAlt}
  LuciferAlt: {components: {Weapon: {period: 1s, missile: LuciferBolt}}}
  Grenade:
    components:
      Item: {title: Grenade, about: Bursts five seconds after it is thrown., price: 250, unlock: 200}
      Ware: {place: Belt}
      Weapon: {missile: ThrownGrenade}
  Firebomb:
    components:
      Item: {title: Firebomb, about: Sets a whole room alight., price: 200, unlock: 150}
      Ware: {place: Belt}
      Weapon: {missile: ThrownFirebomb}

  # Aliens' weapons.
  DretchBite: {components: {Weapon: {period: 500ms, attack: {damage: 36, range: 64, hurts: Soft}, width: 6, automatic: true}}}
  GrangerClaw: {components: {Weapon: {period: 1s, attack: {damage: 20, range: 64}, width: 4}, Tool: }}
  AdvancedGrangerClaw: {extends: GrangerClaw, components: {Weapon: {secondary: GrangerSpit}}}
  GrangerSpit: {components: {Weapon: {period: 1s, missile: Spit}}}
  MantisClaw:
    components:
      Weapon: {period: 600ms, attack: {damage: 40, range: 80}, width: 10}
      Slows: {scale: 0.75, lasts: 1s, winds: true}
  MarauderClaw: {components: {Weapon: {period: 500ms, attack: {damage: 40, range: 80}, width: 14}}}
  AdvancedMarauderClaw: {components: {Weapon: {period: 400ms, attack: {damage: 40, range: 82}, width: 14, secondary: Zap}}}
  Zap:
    components:
      Weapon: {period: 1500ms, attack: {damage: 60, range: 200, sparesFriends: true, harm: [NonLocational, Venomless]}, width: 15}
      Chains: {range: 150, victims: 4, exponent: 8, bonus: 1}
  DragoonBite: {components: {Weapon: {period: 750ms, attack: {damage: 80, range: 80}, width: 11}}}
  AdvancedDragoonBite:
    components:
      Weapon: {period: 700ms, attack: {damage: 80, range: 83}, width: 11, clip: 3, ammoPerShot: 0, regain: 12s, secondary: BarbThrow}
  BarbThrow: {components: {Weapon: {period: 1200ms, missile: Barb}}}
  TyrantClaw: {components: {Weapon: {period: 700ms, attack: {damage: 100, range: 100}, width: 14}}}

  # Buildings' weapons.
  TurretGun: {components: {Weapon: {period: 125ms, attack: {damage: 4, range: 350, falloff: 0.5}, spread: 1.4}}}
  RocketLauncher: {components: {Weapon: {period: 1s, missile: Rocket}}}
  SwarmLauncher: {components: {Weapon: {period: 3s, missile: Swarm}}}
  BlobLauncher: {components: {Weapon: {period: 1s, missile: Blob}}}

  # Missiles.
  BlasterBolt: {components: {Missile: {speed: 1400, size: 5, hit: {damage: 10, harm: NonLocational}}}}
  Pulse: {components: {Missile: {speed: 1200, size: 5, hit: {damage: 9, harm: NonLocational}}}}
  LuciferOrb:
    components:
      Missile:
        speed: 700
        size: 5
        hit: {damage: 265, whole: true, harm: [NonLocational, Knockback]}
        splash: {damage: 132.5, range: 150, falloff: 1, whole: true, harm: Knockback}
  LuciferBolt:
    components:
      Missile: {speed: 1400, size: 5, hit: {damage: 30, harm: NonLocational}, splash: {damage: 30, range: 75, falloff: 1}}
  Flame:
    components:
      Missile:
        speed: 400
        size: 5
        life: 750ms
        fizzles: true
        inherit: 0.65
        hit: {damage: 8, harm: NonLocational, ignites: 0.2}
        splash: {damage: 10, range: 50, falloff: 1, ignites: 0.1}
        hitAtEnd: 0.5
        splashAtStart: 0.5
      Incendiary: {chance: 0.2}
  ThrownGrenade:
    components:
      Missile: {speed: 400, size: 3, life: 5s, gravity: 1, bounce: 0.65, splash: {damage: 310, range: 192, falloff: 1, harm: Knockback}}
  ThrownFirebomb:
    components:
      Missile: {speed: 400, size: 3, life: 4s, gravity: 1, bounce: 0.65, splash: {damage: 40, range: 192, falloff: 1, harm: Knockback, ignites: 1}}
      Incendiary: {chance: 1, shard: Shard, shards: 15, slowest: 0.333}
  Shard:
    components:
      Missile: {speed: 600, size: 3, gravity: 1, fizzles: true, hit: {damage: 15, harm: NonLocational, ignites: 1}}
      Incendiary: {chance: 1}
  Rocket:
    components:
      Missile:
        speed: 1000
        size: 2
        life: 3s
        turnRate: 160
        hit: {damage: 40, harm: [NonLocational, Knockback]}
        splash: {damage: 40, range: 60, falloff: 1, harm: Knockback}
      Cautious:
  Swarm:
    components:
      Missile: {speed: 320, life: 3s, fizzles: true, bounce: 1, hit: {damage: 80, harm: NonLocational, hurts: [Creature, Human]}}
      Hunter: {period: 500ms}
  Spike: {components: {Missile: {speed: 800, size: 8, life: 625ms, gravity: 1, fizzles: true, hit: {damage: 30}}}}
  Blob: {components: {Missile: {speed: 500, size: 5, life: 15s}, Slows: {scale: 0, lasts: 5s}}}
  Spit:
    components:
      Missile: {speed: 800, size: 5, life: 15s, gravity: 1, hit: {damage: 4, harm: NonLocational}}
      Slows: {scale: 0.5, lasts: 2s}
      Douses: {range: 64, immunity: 3s, reward: 20}
  Barb:
    components:
      Missile: {speed: 1000, size: 5, life: 3s, gravity: 1, hit: {damage: 110, harm: NonLocational}, splash: {damage: 110, range: 75, falloff: 1}}

  FloorFire:
    components:
      Body: {min: [-8, -8, 0], max: [8, 8, 16], solid: false}
      Ignitable: {floorFire: true, floorSpacing: 20}
