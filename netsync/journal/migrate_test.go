package journal

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

func worldOf(t *testing.T, yaml string) *ecs.World {
	t.Helper()
	path := filepath.Join(t.TempDir(), "schema.yaml")
	if err := os.WriteFile(path, []byte("package: game\n"+yaml), 0o666); err != nil {
		t.Fatal(err)
	}
	schema, err := dynamic.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return ecs.NewWorld(schema)
}

func TestAnActionNeverAsksForAnotherThing(t *testing.T) {
	old := worldOf(t, `
enums: {Ore: [Wood, Stone, Iron]}
components: {Pick: {parameters: {power: {type: int, default: 1}}}}
input: {aim: Ore}
commands: {Buy: [{name: ore, type: Ore}, {name: count, type: int}, {name: tip, type: int}]}`)
	now := worldOf(t, `
enums: {Ore: [Wood, Iron]}
components: {Arm: {parameters: {reach: {type: int, default: 2}, might: {type: int, default: 3, was: Pick.power}}}}
input: {aim: Ore}
commands: {Buy: [{name: ore, type: Ore}, {name: count, type: uint8}]}`)
	for _, c := range []struct {
		action session.Action
		want   []uint64 // or nil if it is left out
	}{
		{session.Action{Kind: session.Command, Words: []uint64{2, 5, 9}}, []uint64{1, 5}},
		{session.Action{Kind: session.Command, Words: []uint64{1, 5, 9}}, nil},
		{session.Action{Kind: session.Command, Words: []uint64{2, 300, 9}}, nil},
		{session.Action{Kind: session.Step, Words: []uint64{2}}, []uint64{1}},
		{session.Action{Kind: session.Step, Words: []uint64{1}}, nil},
		{session.Action{Kind: session.Tuned, Words: []uint64{7}}, []uint64{2, 7}},
	} {
		m := newMigration(old.Raw().Model(), now)
		got, kept := m.convert(c.action)
		if kept != (c.want != nil) || kept && !slices.Equal(got.Words, c.want) || !kept && len(m.lost) == 0 {
			t.Errorf("%v became %v, kept: %t, with the losses %v", c.action.Words, got.Words, kept, m.lost)
		}
	}
}

func TestTheStartingWorldMigrates(t *testing.T) {
	old := worldOf(t, "components: {Purse: {state: {coins: {type: int, default: 5}, keys: int}}}\nentities: {Player: {components: [Purse]}}")
	e, _ := old.Spawn(old.Kinds()[0])
	var file bytes.Buffer
	recorder, err := Record(&file, old, nil)
	if err != nil {
		t.Fatal(err)
	}
	old.Step()
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	j, err := Parse(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	w := worldOf(t, "components: {Chest: {state: {gold: {type: int, was: Purse.coins}}}}\nentities: {Player: {components: [Chest]}}")
	if _, err := j.Load(w); err == nil {
		t.Error("the keys are lost in silence")
	}
	_, err = j.Load(w, save.Migrate(func(m *save.Migrant) error {
		m.Take("Purse.keys")
		return nil
	}))
	if chest, _ := dynamic.Get(w, e, "Chest"); err != nil || chest["gold"] != int64(5) {
		t.Errorf("got %v, %v", chest, err)
	}
}
