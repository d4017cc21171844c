package demo_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
)

func schemaOf(t *testing.T, yaml string) *ecs.Schema {
	t.Helper()
	path := filepath.Join(t.TempDir(), "schema.yaml")
	must(t, os.WriteFile(path, []byte("package: game\n"+yaml), 0o666))
	schema, err := dynamic.Load(path)
	must(t, err)
	return schema
}

func TestADemoMovesFieldsAndNamesNothingWrongly(t *testing.T) {
	const ores = "ore: {type: Ore, replicate: all}, layers: {type: array, of: Ore, length: 2, replicate: all}"
	w := ecs.NewWorld(schemaOf(t, `
enums: {Ore: [Wood, Stone, Iron]}
components: {Vein: {state: {`+ores+`, depth: {type: float, step: 0.5, replicate: all}}}}
resources: {Match: {state: {round: {type: int, replicate: all}}}}
entities: {Rock: {components: [Vein]}}`))
	must(t, dynamic.Set(w, spawn(t, w, w.Kinds()[0]), "Vein", dynamic.Values{"ore": "Stone", "layers": []string{"Iron", "Stone"}, "depth": 2.5}))
	must(t, dynamic.Set(w, w.Resources(), "Match", dynamic.Values{"round": 4}))

	v := view(t, film(t, w).steps(2).end(t), schemaOf(t, `
enums: {Ore: [Wood, Iron]}
components: {Vein: {state: {`+ores+`}}, Shaft: {state: {drop: {type: float, replicate: all, was: Vein.depth}}}}
resources: {Score: {state: {turn: {type: int, replicate: all, was: Match.round}}}}
entities: {Rock: {components: [Vein, Shaft]}}`))
	v.playToEnd(tick)
	must(t, v.Err())
	get := func(e ecs.Entity, component string) string {
		values, err := dynamic.Get(v.world, e, component)
		must(t, err)
		return fmt.Sprint(values)
	}
	rock := entities(v.world)[0]
	equal(t, "a value that is gone", get(rock, "Vein"), "map[layers:[Iron 65535] ore:65535]")
	equal(t, "a moved field", get(rock, "Shaft"), "map[drop:2.5]")
	equal(t, "a moved resource", get(v.world.Resources(), "Score"), "map[turn:4]")
	equal(t, "losses", fmt.Sprint(v.Losses()), "[game.Vein.layers: the value Stone is gone game.Vein.ore: the value Stone is gone]")
}
