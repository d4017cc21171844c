package: game
components:
  Place: {state: {position: vec3}}
  Health: {state: {health: {type: int, default: 100}}}
  Motion: {state: {velocity: vec3, yaw: angle}}
  Gun: {state: {target: entity, shots: int}, thinkers: {Fire: 250ms}}
  Terrain: {state: {heights: {type: list, of: float, capacity: 4000}}}
  Tag:
entities:
  Creature: {components: [Place, Motion, Health]}
  Turret: {components: [Place, Health, Gun]}
  Chunk: {components: [Place, Terrain]}
  Marker: {components: [Tag]}
