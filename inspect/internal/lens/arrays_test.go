package lens

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
)

func newPlot(t *testing.T) (*Lens, ecs.Entity) {
	path := filepath.Join(t.TempDir(), "schema.yaml")
	if err := os.WriteFile(path, []byte(`
package: game
enums: {Tile: [Air, Rock]}
structs: {Cell: {tile: Tile, light: {type: int8, max: 15}}}
components:
  Chunk:
    state:
      rows: {type: array, length: 256, of: {type: array, length: 256, of: Tile}}
      cells: {type: array, length: 2, of: Cell}
      heights: {type: array, length: 1000, of: uint8}
      seed: {type: bytes, capacity: 4}
entities: {Plot: {components: [Chunk]}}`), 0o666); err != nil {
		t.Fatal(err)
	}
	schema, err := dynamic.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	w := ecs.NewWorld(schema)
	e, err := w.Spawn(w.Kinds()[0])
	if err != nil {
		t.Fatal(err)
	}
	return New(w), e
}

func TestArraysAreEditedByItemAndListedByPage(t *testing.T) {
	l, e := newPlot(t)
	set(t, l, e, "Chunk.rows.200.255", "rock", "Chunk.cells", "{light: 3}", "Chunk.cells.1.light", "-2", "Chunk.heights", "7", "Chunk.seed", "00ff", "Chunk.seed.0", "1")
	view := l.As(nil)
	view.Pages = map[string]int{"Chunk.rows": 199, "Chunk.rows.200": 9999}
	detail := view.Detail(e)
	got := texts(detail)
	for path, want := range map[string]string{
		"Chunk.rows.199": "Air", "Chunk.rows.200.255": "Rock", "Chunk.rows.198": "", "Chunk.rows.199.0": "", "Chunk.heights": "7", "Chunk.seed": "01ff",
		"Chunk.cells": "[{tile: Air, light: 3}, {tile: Air, light: -2}]",
	} {
		if got[path] != want {
			t.Errorf("%s is %q, and should be %q", path, got[path], want)
		}
	}
	if data, _ := json.Marshal(detail); len(data) > 8000 {
		t.Errorf("the entity takes %d bytes", len(data))
	}

	for _, wrong := range [][3]string{
		{"Chunk.rows.256", "Air", "has no field"}, {"Chunk.seed.2", "1", "has no field"}, {"Chunk.cells.0.light", "16", "above the maximum"},
		{"Chunk.cells", "[{}, {light: 16}]", "above the maximum"}, {"Chunk.cells", "[{}, {}, {}]", "length is 2"},
		{"Chunk.seed", "0011223344", "capacity is 4"}, {"Chunk.rows.200", got["Chunk.rows.200"], "leaves out some items"},
	} {
		if _, err := l.Prepare(e, wrong[0], wrong[1]); err == nil || !strings.Contains(err.Error(), wrong[2]) {
			t.Errorf("%s = %s gives the error %v", wrong[0], wrong[1], err)
		}
	}
}
