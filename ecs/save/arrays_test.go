package save_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/ecs/save"
)

// chunkWorld returns a world whose one kind has one field, and some types that it may use.
func chunkWorld(t *testing.T, types, field string) *ecs.World {
	t.Helper()
	return worldOf(t, types+"\ncomponents: {Chunk: {state: {"+field+"}}}\nentities: {Plot: {components: [Chunk]}}")
}

// saveChunk returns the save of a world with a new entity whose field f has a value.
func saveChunk(t *testing.T, w *ecs.World, value any) (ecs.Entity, []byte) {
	t.Helper()
	e, err := w.Spawn(w.Kinds()[0])
	if err == nil {
		err = dynamic.Set(w, e, "Chunk", dynamic.Values{"f": value})
	}
	if err != nil {
		t.Fatal(err)
	}
	data, err := save.Marshal(w, nil)
	if err != nil {
		t.Fatal(err)
	}
	return e, data
}

func TestArraysAndBytesMigrate(t *testing.T) {
	const (
		before = "enums: {Tile: [Air, Dirt, Rock]}\nstructs: {Cell: {tile: Tile, light: uint8}}"
		after  = "enums: {Tile: [{Stone: {was: Rock}}, Lava, Air]}\nstructs: {Cell: {light: int, wet: {type: bool, default: true}, tile: Tile}}"
	)
	array := func(of string, length int) string { return fmt.Sprintf("type: array, of: %s, length: %d", of, length) }
	for _, c := range []struct {
		old, now   string
		value      any
		want, loss string
	}{
		{array("uint8", 3), array("uint8", 5) + ", default: 7", [3]byte{1, 2, 3}, "[1 2 3 7 7]", ""},
		{array("uint8", 10), array("uint8", 2), []int{1, 2}, "[1 2]", ""},
		{array("uint8", 10), array("uint8", 2), []int{1, 2, 9: 3}, "[1 2]", "cut to its new length of 2"},
		{array("int8", 3), array("float", 3), []int{-1, 2, 127}, "[-1 2 127]", ""},
		{array("int16", 2), array("uint8", 2), []int{300, 4}, "[255 4]", "does not fit the type uint8"},
		{array("Tile", 3), array("Tile", 3), []string{"Rock", "Air", "Rock"}, "[Stone Air Stone]", ""},
		{array("Tile", 2), array("Tile", 2) + ", default: Lava", []string{"Dirt", "Air"}, "[65535 Air]", "the value Dirt is gone"},
		{array("Cell", 1), array("Cell", 1), []dynamic.Values{{"tile": "Rock", "light": 200}}, "[map[light:200 tile:Stone wet:true]]", ""},
		{array("{"+array("Tile", 1)+"}", 2), array("{"+array("Tile", 2)+"}", 2), [][]string{{"Air"}, {"Rock"}}, "[[Air Stone] [Stone Stone]]", ""},
		{"type: list, of: Tile, capacity: 9", array("Tile", 3) + ", default: Lava", []string{"Air", "Rock"}, "[Air Stone Lava]", ""},
		{array("int", 2), "type: list, of: int8, capacity: 9", []int{-5, 0}, "[-5 0]", ""},
		{array("entity", 2), array("entity", 3), []ecs.Entity{0, 1<<32 | 1}, "[none #1.1 none]", ""},
		{"type: list, of: uint8, capacity: 9", "type: bytes, capacity: 3", []int{255, 0}, "[255 0]", ""},
		{"type: bytes, capacity: 9", "type: bytes, capacity: 2", []byte{0x80, 0x81, 0x82}, "[128 129]", "cut to their new capacity of 2"},
		{"type: string, capacity: 9", "type: bytes, capacity: 9", "hi", "[104 105]", ""},
		{"type: bytes, capacity: 9", "type: string, capacity: 9", []byte("hi"), "hi", ""},
		{"type: int", array("int", 1), 4, "[0]", "the type int cannot become array"},
	} {
		e, data := saveChunk(t, chunkWorld(t, before, "f: {"+c.old+"}"), c.value)
		saved, err := save.Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		w := chunkWorld(t, after, "g: {was: f, "+c.now+"}")
		losses, err := saved.LoadWithLosses(w)
		if err != nil {
			t.Fatal(err)
		}
		values, _ := dynamic.Get(w, e, "Chunk")
		got := fmt.Sprint(values["g"])
		if got != c.want || (len(losses) == 0) != (c.loss == "") || !strings.Contains(fmt.Sprint(losses), c.loss) {
			t.Errorf("from %s to %s: got %s, with the losses %v", c.old, c.now, got, losses)
		}
	}
}

func TestTilesArePackedInASave(t *testing.T) {
	const field = "f: {type: array, of: uint8, length: 4096}"
	random := rand.New(rand.NewPCG(1, 1))
	w := chunkWorld(t, "", field)
	_, first := saveChunk(t, w, []byte{})
	var tiles [4096]byte
	for i := range tiles {
		tiles[i] = byte(random.Uint32())
	}
	_, second := saveChunk(t, w, tiles)
	if size := len(second) - len(first); size > len(tiles)*6/5 {
		t.Errorf("%d random tiles take %d bytes", len(tiles), size)
	}
	saved, err := save.Parse(second)
	if err != nil {
		t.Fatal(err)
	}
	loaded := chunkWorld(t, "", field)
	if err := saved.Load(loaded); err != nil || loaded.Hash() != w.Hash() {
		t.Errorf("the loaded world differs: %v", err)
	}
}
