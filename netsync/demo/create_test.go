package demo_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync/demo"
)

func TestCreateKeepsAnEarlierDemoAndHidesBoth(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "match.demo")
	f := film(t, ecs.NewWorld(game.Schema))
	for _, note := range []string{"first", "second"} {
		recorder, err := demo.Create(path, f.Server, []byte(note))
		must(t, err)
		f.steps(3)
		must(t, recorder.Close())
		must(t, recorder.Close())
	}
	if _, err := demo.Create(path, idle{}, nil); err == nil {
		t.Error("a world with no server was recorded")
	}

	paths, err := filepath.Glob(filepath.Join(dir, "*"))
	must(t, err)
	var notes []string
	for _, path := range paths {
		data, err := os.ReadFile(path)
		must(t, err)
		v := view(t, data, game.Schema)
		must(t, v.Err())
		equal(t, "length", v.Length(), 2*tick)
		notes = append(notes, string(v.Note()))
		info, err := os.Stat(path)
		must(t, err)
		if runtime.GOOS != "windows" {
			equal(t, "mode", info.Mode(), 0o600)
		}
	}
	equal(t, "notes", fmt.Sprint(notes), "[first second]")
	equal(t, "the newest", paths[1], path)
}
