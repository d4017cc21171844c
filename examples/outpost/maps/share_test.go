package maps_test

import (
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/chitin-ecs/chitin/examples/outpost/maps"
)

func TestASharedMapIsTheSameMap(t *testing.T) {
	dir := folder(t, "bare.yaml", hall, "layouts/bare/one.dat", layoutFile, "own.yaml", furnished)
	for _, spec := range []string{maps.Builtin, filepath.Join(dir, "bare.yaml"), filepath.Join(dir, "own.yaml")} {
		want := load(t, spec)
		shared := map[string][]byte{}
		want.Share(shared)
		files := fstest.MapFS{}
		for name, data := range shared {
			files[name] = &fstest.MapFile{Data: data}
		}
		got, err := maps.FromShared(files, "../title")
		if err != nil {
			t.Fatal(err)
		}
		if got.Hash != want.Hash || got.Overview != want.Overview || !slices.Equal(got.Layout, want.Layout) {
			t.Errorf("%s arrives with %v, want %v", spec, got.Layout, want.Layout)
		}
	}
	if _, err := maps.FromShared(fstest.MapFS{}, "none"); err == nil {
		t.Error("no files make a map")
	}
}
