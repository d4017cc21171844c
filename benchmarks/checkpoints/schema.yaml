package: main
import: [github.com/chitin-ecs/chitin/components]

components:
  Item: {state: {holder: {type: entity, relation: parent, replicate: all}, count: int, made: time, name: {type: string, capacity: 24}}}
  Wander: {requires: [Body], thinkers: {Turn: 5s}}

entities:
  Chest: {components: {Body: {min: [-15, -15, 0], max: [15, 15, 32]}, Health: }}
  Creature: {extends: Chest, components: [Wander]}
  Hero: {extends: Chest, components: {Mover: {speed: 320, stopSpeed: 100, stepHeight: 18}}}
  Loot: {components: [Item]}
