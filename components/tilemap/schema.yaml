# yaml-language-server: $schema=../../cmd/chitin/chitin.schema.json
# The stock tile map. docs/tiles.md is the manual.
import: [github.com/chitin-ecs/chitin/components]

components:
  Chunk:
    doc: Chunk is 64 by 64 tiles of a Map. Its Transform is at its middle.
    requires: [Transform]
    state:
      column: {type: int, replicate: all, doc: "Column and Row count chunks, and never change."}
      row: {type: int, replicate: all}
      tiles: {type: array, of: uint8, length: 4096, replicate: all, predicted: true, doc: "Tiles are by row, from the lowest."}

entities:
  Chunk:
    doc: A large world may amend its interest to nearby.
    interest: always
    components: {Chunk: }
