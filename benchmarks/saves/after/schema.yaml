# The game of ../before, with things renamed, reordered, added and changed in type.
package: game
components:
  Tag:
  Life: {was: Health, state: {points: {type: float, default: 100, was: health}, armour: int}}
  Motion: {state: {yaw: angle, velocity: vec3}}
  Place: {state: {floor: uint8, position: vec3}}
  Gun: {state: {shots: int64, target: entity}, thinkers: {Fire: 250ms}}
  Terrain: {state: {heights: {type: list, of: float, capacity: 4050}}}
entities:
  Beast: {was: Creature, components: [Place, Motion, Life]}
  Turret: {components: [Place, Life, Gun]}
  Chunk: {components: [Place, Terrain]}
  Marker: {components: [Tag]}
