package: main
import: [github.com/chitin-ecs/chitin/components]

entities:
  Gun:
    components:
      Weapon: {period: 125ms, attack: {damage: 4, range: 350, falloff: 0.5}, spread: 1.4}
  Tower:
    components:
      Body: {min: [-25, -25, -20], max: [25, 25, 20]}
      Buildable:
      Health: {maxHealth: 250, regen: 5}
      Team: {side: 1}
      Turret: {weapon: Gun, range: 350}
  Runner:
    doc: Runner has enough health to outlast the run, so that the load stays the same.
    components:
      Body: {min: [-15, -15, -15], max: [15, 15, 15], tags: Creature}
      Health: {maxHealth: 10000}
      Team: {side: 2}
