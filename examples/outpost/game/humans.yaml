# yaml-language-server: $schema=../../../cmd/chitin/chitin.schema.json
# Humans, their armour and their packs. Their weapons are in weapons.yaml.

enums:
  Place: {doc: Place is where a human carries a ware. Each holds one., values: [Hand, Body, Back, Belt]}

structs:
  Blip:
    at: {type: vec3, step: 16}
    structure: bool

components:
  Ware:
    doc: Ware is an item that the armoury sells, and buys back at its full price.
    requires: {Item: {side: 2}}
    parameters:
      place: Place
      energy: {type: bool, default: false, doc: Energy weapons also refill at a reactor or drill.}

  Human:
    doc: Human carries gear. Its armour is its kind.
    requires: {Fighter: , Stamina: , Armor: , Medkit: , FallDamage: {safeSpeed: 547.7225, worstSpeed: 1095.445}}
    messages: [Damage, Die]
    parameters:
      bare: {type: kind, with: Human, default: Soldier, doc: Bare is what it becomes when it sells its armour.}
      takesPack: {type: bool, default: true}
      creepScale: {type: Share, default: 0.75, doc: CreepScale is its share of speed on creep.}
      scanPeriod: {type: Period, default: 500ms}
    state:
      pack: {type: kind, with: Ware, replicate: all, predicted: true}
      grenade: {type: kind, with: Weapon, replicate: owner}
      fuelUsed: {type: int, replicate: owner, predicted: true}
      thrusting: {type: bool, replicate: all, predicted: true}
      blips: {type: list, of: Blip, capacity: 16, replicate: owner, doc: Blips is the nearest enemies on its radar.}
    thinkers: {Scan: scanPeriod}

  Poison:
    doc: Poison comes from the blow of a boosted alien.
    requires: [Health]
    messages: [Damage]
    parameters:
      damage: {type: Amount, default: 5, doc: "Damage is for each period, before armour."}
      period: {type: Period, default: 1s}
      lasts: {type: Delay, default: 10s}
      via: {type: kind, default: Booster, doc: Via is what a death by poison is put down to.}
    state:
      poisoned: {type: bool, replicate: all}
      source: entity
      ends: time
      immuneUntil: time
    thinkers: {Hurt: manual}

  Medkit:
    doc: Medkit cures poison, and restores the health that is missing when it is used, ever faster.
    requires: [Poison, Stamina]
    parameters:
      immunity: {type: Delay, default: 2s}
      dose: {type: float, default: 1, min: 0.001}
      firstGap: {type: Period, default: 800ms}
      lastGap: {type: Period, default: 100ms}
      warmUp: {type: Period, default: 4s, doc: WarmUp is the time in which the gap between doses would shrink to nothing.}
    state:
      carried: {type: bool, default: true, replicate: owner}
      owed: {type: Amount, step: 1, replicate: owner}
      elapsed: Delay
    thinkers: {Dose: manual}

  Scanner:
    doc: Scanner makes a pack show enemies through walls.
    parameters:
      range: Amount

entities:
  Soldier:
    components:
      Item: {title: Soldier, side: 2}
      Body: {min: [-15, -15, -24], max: [15, 15, 35], eye: 26, mass: 80, tags: [Creature, Human, Soft]}
      Mover: {speed: 320, stopSpeed: 100, jumpSpeed: 220, backwardScale: 0.8, strafeScale: 0.9, crouchStature: 0.678}
      Arsenal: {loadout: [Blaster]}
      Human: {creepScale: 0.5}
      WallJump: {away: 1, upward: 0.9}
      Armor:
        zones: # legs, torso, head
          - {front: 0.6, back: 0.6}
          - {above: 0.5, aboveCrouched: 0.3}
          - {above: 0.8, aboveCrouched: 0.7, front: 1.5, back: 1.5}
  LightArmour:
    extends: Soldier
    components:
      Item: {title: Light armour, about: Halves most damage., price: 200}
      Ware: {place: Body}
      Body: {mass: 90}
      Human: {creepScale: 0.75}
      Armor:
        general: 0.5
        zones:
          - {front: 0.25, back: 0.25}
          - {above: 0.5, aboveCrouched: 0.3, front: 0.35, back: 0.5}
          - {above: 0.8, aboveCrouched: 0.7, front: 0.8, back: 0.8}
  MediumArmour:
    extends: LightArmour
    components:
      Item: {title: Medium armour, about: "Tougher, and more tiring.", price: 300, unlock: 150}
      Body: {mass: 100}
      Stamina: {sprintScale: 1.15, sprinting: 1500, jump: 4500}
      Armor:
        general: 0.3
        zones:
          - {front: 0.2, back: 0.2}
          - {above: 0.5, aboveCrouched: 0.3, front: 0.3, back: 0.35}
          - {above: 0.8, aboveCrouched: 0.7, front: 0.6, back: 0.6}
  Battlesuit:
    components:
      Item: {title: Battlesuit, about: The best protection. Takes no radar or jetpack., price: 400, unlock: 200}
      Ware: {place: Body}
      Body: {min: [-15, -15, -38], max: [15, 15, 29], eye: 20, mass: 130, tags: [Creature, Human, Soft]}
      Mover: {speed: 320, stopSpeed: 100, jumpSpeed: 220, backwardScale: 0.8, strafeScale: 0.9, crouchStature: 0.8}
      Arsenal: {loadout: [Blaster]}
      Human: {takesPack: false}
      Stamina: {sprintScale: 1.15, sprinting: 3000, jump: 6000, walking: 1500}
      Armor:
        general: 0.2
        zones:
          - {front: 0.15, back: 0.15}
          - {above: 0.5, front: 0.2, back: 0.2}
          - {above: 0.8, front: 0.4, back: 0.4}

  Radar:
    components:
      Item: {title: Radar, about: Shows aliens and their buildings through walls., price: 100, unlock: 50}
      Ware: {place: Back}
      Scanner: {range: 1000}
  Jetpack:
    components:
      Item: {title: Jetpack, about: Hold jump in mid-air to fly., price: 120, unlock: 100}
      Ware: {place: Back}
      Thruster:
