# A small 2D game, in tiles, for testing the tile map.
import: [github.com/chitin-ecs/chitin/components/tilemap]

amend:
  resources: {Physics: {gravity: {default: 40}, plane: {default: TopDown}}}
  components: {Transform: {position: {step: 0.0078125}, velocity: {step: 0.015625}}}

commands:
  Grab: {fields: [{name: what, type: entity}], predicted: true}

entities:
  Walker:
    doc: Walker is seen from above.
    components:
      Body: {min: [-0.4, -0.4, 0], max: [0.4, 0.4, 0]}
      Mover: {speed: 6, jumpSpeed: 10}
      Arsenal: {loadout: [Scattergun]}
      Health:
      Team: {side: 1}
  Jumper:
    doc: Jumper is seen from the side.
    extends: Walker
    components:
      Body: {min: [-0.4, 0, 0], max: [0.4, 0, 1.8], eye: 1.5}
      Mover: {jumpSpeed: 14, airAcceleration: 10}
  Wall: {components: {Body: {min: [-0.5, -3, 0], max: [0.5, 3, 0]}, Health: }}
  Post: {extends: Wall, components: {Body: {min: [-0.5, 0, -3], max: [0.5, 0, 6]}}}
  Raft: {components: {Deck: , Body: {min: [-4, -4, 0], max: [4, 4, 0]}}}
  Camp:
    components:
      Body: {min: [-1, -1, 0], max: [1, 1, 0]}
      Buildable: {buildTime: 100ms}
      Spawner: {roomFor: Walker, clearance: 0.1}
  Torch: {components: {Attachment: {offset: [0.5, 0, 0]}}}
  Tower: {extends: Camp, components: {Turret: {weapon: Bow, range: 20}, Team: {side: 2}}}
  Bow: {components: {Weapon: {period: 10s, missile: Arrow}}}
  Arrow: {components: {Missile: {speed: 20, gravity: 1, hit: {damage: 30}}}}
  Scattergun: {components: {Weapon: {period: 10s, attack: {damage: 5, range: 100}, pellets: 8, spread: 10}}}
