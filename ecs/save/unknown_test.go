package save_test

import (
	"fmt"
	"testing"

	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/ecs/save"
	after "github.com/chitin-ecs/chitin/ecs/save/internal/after"
	"github.com/chitin-ecs/chitin/internal/model"
)

func TestWhatIsGoneNeverLoadsAsAnotherThing(t *testing.T) {
	types := func(values string) string {
		return "enums: {Ore: [" + values + "]}\nflags: {Ores: [" + values + "]}\nstructs: {Stack: {ore: Ore, count: int}}"
	}
	const list, array = "type: list, capacity: 2, of: ", "type: array, length: 2, of: "
	for _, c := range []struct {
		old, now string
		value    any
		want     string
	}{
		{"type: Ore", "type: Ore", "Stone", "65535"},
		{"type: Ore", "type: Ore, default: Iron", "Stone", "65535"},
		{"type: Ore", "type: Ores, default: [Iron]", "Stone", "[]"},
		{"type: Ores", "type: Ores", []string{"Stone", "Iron"}, "[Iron]"},
		{"type: Stack", "type: Stack", dynamic.Values{"ore": "Stone", "count": 9}, "map[count:9 ore:65535]"},
		{list + "Ore", list + "Ore", []string{"Stone", "Iron"}, "[65535 Iron]"},
		{array + "Stack", array + "Stack", []dynamic.Values{{"ore": "Iron"}, {"ore": "Stone"}}, "[map[count:0 ore:Iron] map[count:0 ore:65535]]"},
		{"type: int", "type: Ore", 1, "65535"},
		{"type: Ore", "type: Stack", "Iron", "map[count:0 ore:65535]"},
		{list + "Ore", list + "Stack", []string{"Iron"}, "[]"},
		{array + "uint8", array + "Ore", []int{1, 2}, "[65535 65535]"},
		{"type: int", "type: kind, default: Plot", 1, "0"},
	} {
		e, data := saveChunk(t, chunkWorld(t, types("Wood, Stone, Iron"), "f: {"+c.old+"}"), c.value)
		s, err := save.Parse(data)
		must(t, err)
		what := c.old + " to " + c.now
		w := chunkWorld(t, types("Wood, Iron"), "f: {"+c.now+"}")
		equal(t, what+" is refused", s.Load(w) != nil, true)
		_, err = s.LoadWithLosses(w)
		must(t, err)
		equal(t, what, describe(w, e, "Chunk"), "Chunk[f:"+c.want+"]")

		later := chunkWorld(t, types("Wood, Iron, Gold, Stone"), "f: {"+c.now+"}")
		must(t, saved(t, w).Load(later))
		equal(t, what+", a release later", describe(later, e, "Chunk"), "Chunk[f:"+c.want+"]")
	}
	equal(t, "in Go", fmt.Sprint(after.Temper(model.Unknown)), "Temper(65535)")
}

func TestAValueThatIsGoneIsNotReplacedThroughTuning(t *testing.T) {
	const rock = "\ncomponents: {Vein: {parameters: {ore: {type: Ore, default: Iron}}}}\nentities: {Rock: {components: [Vein]}}"
	old := worldOf(t, "enums: {Ore: [Wood, Stone, Iron]}"+rock)
	e := spawn(t, old, old.Kinds()[0])
	tune(t, old, 2, 1)
	w := worldOf(t, "enums: {Ore: [Wood, Iron]}"+rock)
	losses, err := saved(t, old).LoadWithLosses(w)
	must(t, err)
	equal(t, "losses", fmt.Sprint(losses),
		"[game.Vein.ore: a tuned value has no place, and the schema's is used (2 in the save) game.Vein.ore: the value Stone is gone (1 in the save)]")
	equal(t, "the saved rock", describe(w, e, "Vein"), "Vein[ore:65535]")
	equal(t, "a new one", describe(w, spawn(t, w, w.Kinds()[0]), "Vein"), "Vein[ore:Iron]")
}
