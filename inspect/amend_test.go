package inspect_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/internal/hamlet/coarse"
)

func TestAnEventsAmendedStepIsStructure(t *testing.T) {
	built := read(t, "../internal/hamlet/coarse/schema.yaml")
	dir := t.TempDir()
	write(t, filepath.Join(dir, "schema.yaml"), built)
	tuner, err := inspect.NewTuner(coarse.Schema, dir, nil)
	must(t, err)
	must(t, tuner.Close())

	write(t, filepath.Join(dir, "schema.yaml"), strings.Replace(built, "0.5", "2", 1))
	_, err = inspect.NewTuner(coarse.Schema, dir, nil)
	if err == nil || !strings.Contains(err.Error(), "hamlet.Burst.at was vec3 step 0.5, and is now vec3 step 2") || !strings.Contains(err.Error(), "go generate") {
		t.Errorf("got %v", err)
	}
}
