package save_test

import (
	"fmt"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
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

func TestANewOpenParameterNamesNothing(t *testing.T) {
	const ore = "enums: {Ore: [Wood, Stone]}\nentities: {Rock: {components: [Size, Vein]}}\ncomponents: {Size: {state: {tons: int}}, "
	old := worldOf(t, ore+"Vein: }")
	e := spawn(t, old, old.Kinds()[0])
	w := worldOf(t, ore+"Vein: {parameters: {depth: int, ore: Ore}}}")
	losses, err := saved(t, old).LoadWithLosses(w)
	must(t, err)
	equal(t, "losses", lostNames(losses), "Vein.depth Vein.ore")
	equal(t, "values", describe(w, e, "Size", "Vein"), "Size[tons:0] Vein[depth:0 ore:65535]")
}

func TestWasMergesValuesAndKinds(t *testing.T) {
	const shared = `
structs: {Stack: {ore: Ore, from: kind}}
components:
  Life: {parameters: {most: {type: int, default: 1}}}
  Bag: {state: {ores: Ores, stacks: {type: list, of: Stack, capacity: 3}, layers: {type: array, of: Ore, length: 2}}}
`
	old := worldOf(t, "enums: {Ore: [Stone, Clay, Granite]}\nflags: {Ores: [Stone, Wood, Granite]}"+shared+
		"entities: {Wraith: {components: {Life: {most: 20}}}, Ghost: {components: {Life: {most: 30}, Bag: }}}")
	ghostKind, _ := old.KindNamed("Ghost")
	tune(t, old, 30, 35)
	ghost := spawn(t, old, ghostKind)
	must(t, dynamic.Set(old, ghost, "Bag", dynamic.Values{
		"ores": []string{"Stone"}, "layers": []string{"Granite", "Clay"}, "stacks": []dynamic.Values{{"ore": "Stone", "from": "Ghost"}},
	}))

	w := worldOf(t, "enums: {Ore: [Wood, {Granite: {was: [Stone, Clay]}}]}\nflags: {Ores: [Wood, {Granite: {was: Stone}}]}"+shared+
		"entities: {Wraith: {was: Ghost, components: {Life: {most: 20}, Bag: }}}")
	wraith := w.Kinds()[0]
	data, err := save.MarshalEntity(old, ghost)
	must(t, err)
	alone, err := save.ParseEntity(data)
	must(t, err)
	must(t, saved(t, old).Load(w))
	spawned, err := alone.Spawn(w)
	must(t, err)
	for _, e := range []ecs.Entity{ghost, spawned} {
		equal(t, "kind", w.KindOf(e), wraith)
		equal(t, "values", describe(w, e, "Life", "Bag"),
			fmt.Sprintf("Life[most:20] Bag[layers:[Granite Granite] ores:[Granite] stacks:[map[from:%v ore:Granite]]]", wraith))
	}
}
