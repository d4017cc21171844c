package inspect_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/inspect"
)

func testArrays(t *testing.T, b *browser) {
	path := filepath.Join(t.TempDir(), "schema.yaml")
	must(t, os.WriteFile(path, []byte(`
package: game
enums: {Tile: [Air, Dirt, Stone]}
resources: {Weather: {state: {rain: bool}}}
components:
  Chunk:
    state:
      seed: {type: bytes, capacity: 32, default: c0ffee}
      light: {type: array, of: uint8, length: 4096, default: 15}
      tiles: {type: array, of: Tile, length: 65536, default: [Stone, Stone, Dirt], replicate: all}
entities: {Plot: {components: [Chunk]}}`), 0o666))
	schema, err := dynamic.Load(path)
	must(t, err)
	w := ecs.NewWorld(schema)
	plot, err := w.Spawn(w.Kinds()[0])
	must(t, err)
	loop := ecs.NewLoop(w)
	b.open(newInspector(t, loop, w, inspect.Config{}), loop.Run)
	b.click(".row", "Plot")
	b.click("button.name", "tiles")
	b.sees("#components", "to 15 of 65536")
	b.fill(field("First item of Chunk.tiles"), "40000")
	b.sees("#components", "to 40015 of 65536")
	b.click(field("Later items of Chunk.tiles"), "")
	b.sees("#components", "to 40031 of 65536")
	b.choose(field("Chunk.tiles.40020"), "Stone")
	b.awaitWorld(loop, "Stone", func() any {
		values, _ := dynamic.Get(w, plot, "Chunk")
		return values["tiles"].([]any)[40020]
	})
	b.Screenshot("arrays")
}
