# A tower defence, in metres.
package: main
import: [github.com/chitin-ecs/chitin/components]

amend:
  flags: {Harm: [Electric]}

components:
  Shield:
    doc: Shield soaks up damage before Health sees it, and is weak against electricity.
    requires: [Health]
    messages: [{Damage: {before: [Health]}}]
    parameters: {capacity: float, weakness: float}
    defaults: {capacity: 60, weakness: 3}
    state: {soaked: float}

  Raider:
    doc: Raider follows the road, and pays a bounty to the towers that kill it.
    requires:
      Body: {min: [-0.3, -0.3, 0], max: [0.3, 0.3, 1.6], tags: Creature}
      Team: {side: 2}
      Corpse:
    messages: [Die]
    parameters: {speed: float, bounty: float}
    state: {waypoint: int}

  Tower:
    requires:
      Body: {min: [-0.7, -0.7, 0], max: [0.7, 0.7, 3], eye: 2.5}
      Buildable: {buildTime: 3s}
      Turret: {maxDown: 60}
    state: {earned: float}

structs:
  Wave: {raider: {type: kind, with: Raider}, count: int}

resources:
  Siege:
    parameters:
      waves: {type: list, of: Wave, capacity: 8}
      gap: duration
    defaults:
      waves: [{raider: Scout, count: 8}, {raider: Knight, count: 6}, {raider: Scout, count: 16}, {raider: Knight, count: 12}]
      gap: 1200ms
    state:
      gold: {type: float, default: 120}
      lives: {type: int, default: 5}
      wave: int
      sent: int
    thinkers: {Send: gap}

entities:
  Scout: {components: {Raider: {speed: 3, bounty: 10}, Health: {maxHealth: 40}}}
  Knight: {components: {Raider: {speed: 2, bounty: 25}, Health: {maxHealth: 80}, Shield: }}

  Arrow: {components: {Weapon: {period: 250ms, attack: {damage: 6, range: 10}}}}
  Spark: {components: {Weapon: {period: 600ms, attack: {damage: 12, range: 8, harm: Electric}}}}
  Launcher: {components: {Weapon: {period: 2s, missile: Shell}}}
  Shell:
    components:
      Missile: {speed: 12, size: 0.1, turnRate: 180, hit: {damage: 30}, splash: {damage: 30, range: 3, falloff: 1, sparesFriends: true}}

  Archer: {components: {Tower: , Buildable: {cost: 50}, Turret: {weapon: Arrow, range: 9}}}
  Coil: {components: {Tower: , Buildable: {cost: 70}, Turret: {weapon: Spark, range: 7, prefers: Nearest}}}
  Mortar: {components: {Tower: , Buildable: {cost: 90}, Turret: {weapon: Launcher, range: 14, prefers: Farthest}}}
