package dynamic_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
)

const testgameFile = "../../internal/testgame/schema.yaml"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func load(t *testing.T, path string, imports ...*ecs.Schema) *ecs.Schema {
	t.Helper()
	schema, err := dynamic.Load(path, imports...)
	must(t, err)
	return schema
}

// write returns the path of a new schema, in a folder of a name.
func write(t *testing.T, folder, text string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), folder)
	must(t, os.Mkdir(dir, 0o777))
	path := filepath.Join(dir, "schema.yaml")
	must(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func with(t *testing.T, w *ecs.World, component string, values dynamic.Values) ecs.Init {
	t.Helper()
	init, err := dynamic.With(w, component, values)
	must(t, err)
	return init
}

func spawn(t *testing.T, w *ecs.World, name string, inits ...ecs.Init) ecs.Entity {
	t.Helper()
	kind, ok := w.KindNamed(name)
	if !ok {
		t.Fatalf("there is no kind %s", name)
	}
	e, err := w.Spawn(kind, inits...)
	must(t, err)
	return e
}

func get(t *testing.T, w *ecs.World, e ecs.Entity, component string) dynamic.Values {
	t.Helper()
	values, err := dynamic.Get(w, e, component)
	must(t, err)
	return values
}
