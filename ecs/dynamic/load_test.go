package dynamic_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/ecs/gensupport"
	"github.com/chitin-ecs/chitin/ecs/save"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

const mod = `
components:
  Frost:
    requires: {Health: {maxHealth: 55}}
    parameters: {chill: {type: int, replicate: all}}
  Heat: {state: {degrees: {type: int, default: 9, replicate: all}}}
entities:
  Snowman: {components: {Frost: , Heat: , Turret: }}
amend:
  enums: {Mood: [Cold]}
  entities: {Crate: {components: {Frost: {chill: 2}}}}
`

func TestYAMLExtendsAGeneratedSchema(t *testing.T) {
	schema := load(t, write(t, "winter", mod), game.Schema)
	w := ecs.NewWorld(schema)
	kind, _ := w.KindNamed("winter.Snowman")
	if _, err := w.Spawn(kind); err == nil || !strings.Contains(err.Error(), "open parameter Frost.chill") {
		t.Errorf("with no chill: %v", err)
	}
	snowman := spawn(t, w, "Snowman", with(t, w, "Frost", dynamic.Values{"chill": 3}))
	crate, err := game.SpawnCrate(w, game.CrateArgs{})
	must(t, err)
	equal(t, "the required value", ecs.Get[game.Health](w, snowman).MaxHealth, 55)
	equal(t, "the amended kind", fmt.Sprint(get(t, w, crate, "Frost")), "map[chill:2]")
	must(t, dynamic.Add(w, crate, "Bag", dynamic.Values{"mood": "Cold"}))
	equal(t, "the added value", ecs.Get[game.Bag](w, crate).Mood, 3)

	g := nettest.NewGame(t, w, netsync.ServerConfig{})
	player := g.Join(netsync.ClientConfig{}, nettest.Conditions{})
	game.SendDamage(w, snowman, &game.Damage{Amount: 5})
	g.Run(time.Second)
	g.Settle()
	equal(t, "an imported thinker has run", ecs.Get[game.Turret](w, snowman).Scans > 0, true)
	mirrored := player.Mirrored(snowman)
	equal(t, "what an imported handler did", ecs.Get[game.Health](player.World(), mirrored).Lost, 5)
	equal(t, "two components of one size", fmt.Sprint(get(t, player.World(), mirrored, "Frost"), get(t, player.World(), mirrored, "Heat")), "map[chill:3] map[degrees:9]")

	data, err := save.Marshal(w, nil)
	must(t, err)
	saved, err := save.Parse(data)
	must(t, err)
	loaded := ecs.NewWorld(schema)
	must(t, saved.Load(loaded))
	equal(t, "the hash after a load", loaded.Hash(), w.Hash())
}

func TestALoadedSchemaCanBeExtended(t *testing.T) {
	winter := load(t, write(t, "winter", "import: [github.com/chitin-ecs/chitin/internal/testgame]\n"+mod), game.Schema)
	w := ecs.NewWorld(load(t, write(t, "any", "package: thaw\nentities: {Slush: {extends: Snowman, components: {Frost: {chill: 1}}}}"), winter))
	slush := spawn(t, w, "thaw.Slush")
	equal(t, "chill", get(t, w, slush, "winter.Frost")["chill"], any(int64(1)))
	equal(t, "an imported Go type", ecs.Has[game.Turret](w, slush), true)
}

// program stands for the generated code of a package main, whose one component has no fields.
func program(yaml string) *ecs.Schema {
	type tag struct{}
	return gensupport.Package{
		Name: "main", Path: "main", Components: []gensupport.AnyComponent{gensupport.Component[tag]{Name: "Tag"}},
		Sources: []gensupport.Source{{Name: "schema.yaml", YAML: yaml}},
	}.Schema()
}

func TestAProgramsOwnSchemaCanBeExtended(t *testing.T) {
	w := ecs.NewWorld(load(t, write(t, "mod", "entities: {Flag: {components: {Tag: }}}"), program("components: {Tag: }")))
	equal(t, "the entity", w.Describe(spawn(t, w, "Flag")), "Flag #1.1 Tag{}")
}

func TestLoadSaysWhatIsWrong(t *testing.T) {
	for want, c := range map[string]struct {
		path    string
		imports []*ecs.Schema
	}{
		"cannot read nowhere.yaml":         {"nowhere.yaml", nil},
		"schema.yaml:1:29: unknown":        {write(t, "mod", "entities: {A: {components: [Body]}}"), nil},
		"pass its schema to dynamic.Load":  {write(t, "mod", "import: [example.com/testgame]"), nil},
		"both named testgame":              {write(t, "testgame", ""), []*ecs.Schema{game.Schema}},
		"main.Tag does not match its YAML": {write(t, "mod", ""), []*ecs.Schema{program("components: {Tag: {state: {n: int}}}")}},
		"there is no schema":               {write(t, "mod", ""), []*ecs.Schema{nil}},
		"run go generate":                  {write(t, "mod", ""), []*ecs.Schema{{Package: "old"}}},
		"two packages are named testgame":  {write(t, "mod", ""), []*ecs.Schema{game.Schema, load(t, testgameFile)}},
	} {
		if _, err := dynamic.Load(c.path, c.imports...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestWrongValuesAreRefusedAndChangeNothing(t *testing.T) {
	w := ecs.NewWorld(load(t, testgameFile))
	chest := spawn(t, w, "Chest")
	before := w.Hash()
	for want, values := range map[string]dynamic.Values{
		"Bag.size: there is no such field":          {"open": true, "size": 1},
		"open: expected bool, found <nil>":          {"open": nil},
		"exact: expected a number, found string":    {"exact": "1"},
		"secret: expected an integer":               {"secret": 1.5},
		"count: -1 is not between 0 and":            {"count": -1},
		"since: expected ecs.Time":                  {"since": time.Second},
		"testgame.Mood has no value Sad":            {"mood": "Sad"},
		"perks: expected a []string":                {"perks": "Fast"},
		"3001 bytes exceed its capacity of 3000":    {"note": strings.Repeat("x", 3001)},
		"4 items exceed its capacity of 3":          {"slots": make([]dynamic.Values, 4)},
		"slots: item 0: count: 256 is not between":  {"slots": []dynamic.Values{{"count": 256}}},
		"item 0: item: the schema has no kind Gold": {"slots": []dynamic.Values{{"item": "Gold"}}},
	} {
		if err := dynamic.Set(w, chest, "Bag", values); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	_, resource := dynamic.With(w, "Match", nil)
	_, unknown := dynamic.Get(w, chest, "Purse")
	for want, err := range map[string]error{
		"is a resource": resource, "no component Purse": unknown, "has no testgame.Gun": dynamic.Set(w, chest, "Gun", nil),
		"open parameter Label.text": dynamic.Add(w, chest, "Label", nil),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	equal(t, "hash", w.Hash(), before)
}

func TestAGameThatLoadsNoYAMLCompilesNoLoader(t *testing.T) {
	const module = "github.com/chitin-ecs/chitin/"
	imports := func(packages ...string) string {
		output, err := exec.Command("go", append([]string{"list", "-deps"}, packages...)...).Output()
		must(t, err)
		return string(output)
	}
	without := imports(module+"ecs", module+"ecs/save", module+"netsync", module+"internal/testgame")
	withLoader := imports(module + "ecs/dynamic")
	for _, loader := range []string{"yaml", module + "codegen"} {
		equal(t, "a game imports "+loader, strings.Contains(without, loader), false)
		equal(t, "dynamic imports "+loader, strings.Contains(withLoader, loader), true)
	}
}
