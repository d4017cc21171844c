package save_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/ecs/save"
)

func worldOf(t *testing.T, yaml string) *ecs.World {
	t.Helper()
	return ecs.NewWorld(schemaOf(t, "package: game\n"+yaml))
}

func schemaOf(t *testing.T, yaml string, imports ...*ecs.Schema) *ecs.Schema {
	t.Helper()
	path := filepath.Join(t.TempDir(), "schema.yaml")
	must(t, os.WriteFile(path, []byte(yaml), 0o666))
	schema, err := dynamic.Load(path, imports...)
	must(t, err)
	return schema
}

// describe prints those of some components that an entity has.
func describe(w *ecs.World, e ecs.Entity, components ...string) string {
	var parts []string
	for _, name := range components {
		if values, _ := dynamic.Get(w, e, name); values != nil {
			parts = append(parts, name+strings.TrimPrefix(fmt.Sprint(values), "map"))
		}
	}
	return strings.Join(parts, " ")
}

func lostNames(losses []save.Loss) string {
	var names []string
	for _, loss := range losses {
		names = append(names, strings.TrimPrefix(loss.What, "game."))
	}
	return strings.Join(names, " ")
}

func TestAFieldMovesToAnotherComponent(t *testing.T) {
	const (
		purse = "Purse: {state: {coins: int, keys: int}}"
		chest = "Chest: {state: {gold: {type: int64, was: [cash, Purse.coins]}, size: {type: int, default: 3}}}"
		rest  = "Purse: {state: {keys: int}}, "
		empty = "Chest: {state: {size: {type: int, default: 3}}}"
	)
	for _, c := range []struct{ name, oldKind, components, kind, want, lost string }{
		{"it had the new one", "Purse, Chest", rest + chest, "Purse, Chest", "Purse[keys:2] Chest[gold:70 size:3]", ""},
		{"its kind gains it", "Purse", rest + chest, "Purse, Chest", "Purse[keys:2] Chest[gold:70 size:3]", ""},
		{"only the entity gains it", "Purse", rest + chest, "Purse", "Purse[keys:2] Chest[gold:70 size:3]", ""},
		{"the old one was added", "", rest + chest, "", "Purse[keys:2] Chest[gold:70 size:3]", ""},
		{"the old one is gone", "Purse", chest, "Chest", "Chest[gold:70 size:3]", "Purse.keys"},
		{"an added one is gone", "", chest, "", "Chest[gold:70 size:3]", "Purse.keys"},
		{"the kind drops the old one", "Purse", rest + chest, "Chest", "Chest[gold:70 size:3]", "Purse.keys"},
		{"the kind has neither", "Purse", chest, "", "", "Purse"},
		{"the kind drops the new one", "Purse, Chest", rest + chest, "Purse", "Purse[keys:2]", "Chest Purse.coins"},
		{"all of it moves", "Purse", chest + ", Ring: {state: {keys: {type: int, was: Purse.keys}}}", "Chest, Ring", "Chest[gold:70 size:3] Ring[keys:2]", ""},
		{"the old one is now unsaved", "", "Purse: {save: false, state: {keys: int}}, " + chest, "", "Chest[gold:70 size:3]", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			old := worldOf(t, "components: {"+purse+", "+empty+"}\nentities: {Player: {components: ["+c.oldKind+"]}}")
			values, err := dynamic.With(old, "Purse", dynamic.Values{"coins": 70, "keys": 2})
			must(t, err)
			e := spawn(t, old, old.Kinds()[0], values)
			w := worldOf(t, "components: {"+c.components+"}\nentities: {Player: {components: ["+c.kind+"]}}")
			losses, err := saved(t, old).LoadWithLosses(w)
			must(t, err)
			equal(t, "values", describe(w, e, "Purse", "Chest", "Ring"), c.want)
			equal(t, "losses", lostNames(losses), c.lost)
		})
	}
}

func TestAMovedResourceLoadsAfterARollBack(t *testing.T) {
	const first = "resources: {Match: {state: {round: int}}}"
	old, w := worldOf(t, first), worldOf(t, "resources: {Score: {state: {turn: {type: int, was: Match.round}}}}")
	must(t, dynamic.Set(old, old.Resources(), "Match", dynamic.Values{"round": 4}))
	must(t, saved(t, old).Load(w))
	equal(t, "forward", describe(w, w.Resources(), "Score"), "Score[turn:4]")
	back := worldOf(t, first)
	must(t, saved(t, w).Load(back))
	equal(t, "back", describe(back, back.Resources(), "Match"), "Match[round:4]")
}

func TestAMovedParameterKeepsItsKindsValue(t *testing.T) {
	const armour = "components: {Life: , Armour: {parameters: {plates: {type: int, default: 1, was: Life.plates}}}}\n"
	old := worldOf(t, "components: {Life: {parameters: {plates: {type: int, default: 1}}}}\nentities: {Knight: {components: {Life: {plates: 30}}}}")
	e := spawn(t, old, old.Kinds()[0])
	tune(t, old, 30, 35)
	for _, components := range []string{"{Life: , Armour: {plates: 30}}", "[Life]"} {
		w := worldOf(t, armour+"entities: {Knight: {components: "+components+"}}")
		must(t, saved(t, old).Load(w))
		equal(t, components, describe(w, e, "Armour"), "Armour[plates:35]")
		if fresh := describe(w, spawn(t, w, w.Kinds()[0]), "Armour"); components != "[Life]" {
			equal(t, "a new one", fresh, "Armour[plates:35]")
		}
	}
}

func TestAThinkerIsLostWhereItsFieldsMoveOn(t *testing.T) {
	old := worldOf(t, "components: {A: {state: {x: int}, thinkers: {Run: 1s}}}\nentities: {K: {components: [A]}}")
	spawn(t, old, old.Kinds()[0])
	losses, err := saved(t, old).LoadWithLosses(worldOf(t, "components: {B: {state: {x: {type: int, was: A.x}}}}\nentities: {K: {components: [B]}}"))
	must(t, err)
	equal(t, "losses", lostNames(losses), "A.Run")
}

// tune replaces a word among the kinds' values.
func tune(t *testing.T, w *ecs.World, from, to uint64) {
	values := w.Raw().Values()
	for i := range values {
		if values[i] == from {
			values[i] = to
		}
	}
	must(t, w.Raw().SetValues(values))
}
