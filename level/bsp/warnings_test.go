package bsp

import (
	"fmt"
	"slices"
	"testing"
)

func TestWarningsNameWhatIsLeftOut(t *testing.T) {
	f := tiny()
	f.faces[0].Lightmap = 1
	f.faces[1].Type = 4
	f.entities = []byte(tinyEntities + `
		{ "classname" "func_door" "model" "*1" "targetname" "vault" "model2" "door.md3" }
		{ "classname" "func_door" "model" "*1" "targetname" "trap" "spawnflags" "1" }
		{ "classname" "func_button" "model" "*1" "target" "music" }
		{ "classname" "func_conveyor" "model" "*1" }
		{ "classname" "func_train" "model" "*1" "notteam" "1" "notfree" "0" }
		{ "classname" "trigger_teleport" "model" "*1" "target" "nowhere" }
		{ "classname" "trigger_push" "model" "*1" "target" "top" "origin" "0 0 400" }
		{ "classname" "light" "origin" "1 2" "angle" "22,5" }`)
	want := []string{
		`buttons that start no mover have no effect: "music" (1)`,
		`doors that start open, and that no trigger or button closes, stay open: "trap" (1)`,
		`flares and other faces with no triangles are left out: "textures/floor" (1)`,
		`jump pads whose target is not above them launch nothing: "top" (1)`,
		`keys for game modes have no effect: "notteam" (1)`,
		`lightmaps in separate files are not read: "lm_0001" (1)`,
		`movers of unknown classes stay where the map puts them: "func_conveyor" (1)`,
		`movers that no trigger or button starts are started by players who come to them: "vault" (1)`,
		`the models, sounds and lights that movers name are not read: "model2" (1)`,
		`trains with no path stay where the map puts them: "" (1)`,
		`values that cannot be read as numbers get defaults: "angle 22,5" (1), "origin 1 2" (1)`,
		`volumes have no effect unless the game gives them one: "trigger_teleport" (1)`,
	}
	if got := load(t, f).Warnings(); !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestAMapThatIsReadWholeHasNoWarnings(t *testing.T) {
	f := tiny()
	f.entities = []byte(`{ "classname" "worldspawn" } { "classname" "func_static" "model" "*1" "origin" "1 2 3" }`)
	if got := load(t, f).Warnings(); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestAWarningCountsTheExamplesThatItOmits(t *testing.T) {
	w := warnings{}
	for i := range 8 {
		w.add("odd", fmt.Sprint(i, "\n"))
	}
	if got, want := w.lines()[0], `odd: "0\n" (1), "1\n" (1), "2\n" (1), "3\n" (1), "4\n" (1), and 3 more`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
