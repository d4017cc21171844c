# yaml-language-server: $schema=../../cmd/chitin/chitin.schema.json
import: [github.com/chitin-ecs/chitin/components/tilemap]

amend:
  resources: {Physics: {plane: {default: TopDown}}}
  components: {Transform: {position: {step: 0.0078125}, velocity: {step: 0.015625}}}

components:
  Bag: {state: {wood: {type: int, replicate: owner, predicted: true}}}
  Store: {state: {wood: {type: int, replicate: subscribers, predicted: true}}}
  Orbit:
    doc: Orbit circles another entity once a second. Each side works out where it is.
    requires: [Transform]
    derives: {fields: [Transform.position], while: around}
    state: {around: {type: entity, relation: parent, replicate: all}}

entities:
  Player: {components: {Body: {min: [-0.4, -0.4, 0], max: [0.4, 0.4, 0]}, Mover: {speed: 5}, Bag: }}
  Chest: {components: {Transform: , Store: }}
  Torch: {components: {Attachment: {offset: [0.5, 0, 0]}}}
  Moth: {save: false, components: {Orbit: }}
  Raft:
    components:
      Deck:
      Body: {min: [-1.5, -1.5, 0], max: [1.5, 1.5, 0]}
      Trajectory: {route: [{travel: 3s}, {position: [9, 0, 0]}]}
      Door: {activation: Standing}

commands:
  Dig: {fields: [{name: x, type: int}, {name: y, type: int}], predicted: true, limit: {count: 4, per: 1s}}
  Open: {fields: [{name: chest, type: entity}], reply: []}
  Take: {fields: [{name: chest, type: entity}], predicted: true}
  Craft: {reply: [{name: torch, type: entity}]}

events:
  Found: {to: all, reliable: true, fields: [{name: wood, type: int}]}
