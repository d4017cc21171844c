package probe

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/ecs/gensupport"
)

// compareWithYAML checks that a package has the same model, words and hashes without its Go types.
func compareWithYAML(t *testing.T, dir string, generated *ecs.Schema) {
	loaded, err := dynamic.Load(filepath.Join("..", dir, "schema.yaml"), generated.Imports...)
	if err != nil {
		t.Fatal(err)
	}
	typed, untyped := ecs.NewWorld(generated), ecs.NewWorld(loaded)
	if got, want := modelText(t, untyped), modelText(t, typed); got != want {
		t.Fatalf("the YAML gives\n%s\nthe generated code gives\n%s", got, want)
	}
	for _, c := range typed.Raw().Model().Components {
		words := appendValue(nil, gensupport.Type{Base: gensupport.TypeStruct, Fields: c.Fields})
		if got, want := store(untyped, c.ID, words), store(typed, c.ID, words); !slices.Equal(got, want) || untyped.Hash() != typed.Hash() {
			t.Fatalf("%s holds\n%x without its Go type, and\n%x with it; or the hashes differ", c.Name, got, want)
		}
		for i := range words {
			words[i] = random.Uint64() >> random.IntN(64)
		}
		if got, want := store(untyped, c.ID, words), store(typed, c.ID, words); !slices.Equal(got, want) || untyped.Hash() != typed.Hash() {
			t.Fatalf("%s makes noise into\n%x without its Go type, and\n%x with it; or the hashes differ", c.Name, got, want)
		}
	}
}

// store gives an entity a component with some words, and returns those that it then holds.
func store(w *ecs.World, component int, words []uint64) []uint64 {
	raw, e := w.Raw(), w.Resources()
	if !raw.Model().Components[component].Resource {
		e, _ = raw.Place(ecs.None, ecs.NoKind, []int{component})
	}
	held := make([]uint64, len(words))
	raw.Unpack(e, component, words)
	raw.Pack(e, component, held)
	return held
}

// modelText makes no difference between a nil list and an empty one.
func modelText(t *testing.T, w *ecs.World) string {
	data, err := json.Marshal(w.Raw().Model())
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "[]", "null")
}
