package game_test

import (
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
)

func TestMapWarningsNameTheBuildingsThatAreLeftOut(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	m := *arena(t, "boxes: [{min: [0, 0, 0], max: [900, 900, 900]}]")
	if got := game.MapWarnings(w, &m); len(got) != 0 {
		t.Errorf("a sound map has the warnings %q", got)
	}
	m.Warnings = []string{"an entity"}
	m.Skipped = []string{"a.dat:2: nonsense"}
	m.Layout = []maps.Placement{
		{Name: "tesla", Position: vec{-100, 0, 50}, Normal: up},
		{Name: "telenode", Position: vec{450, 450, 450}, Normal: up},
		{Name: "eggpod", Position: vec{9000, 0, 50}, Normal: up},
	}
	want := []string{
		"an entity",
		"a line of the layout was skipped: a.dat:2: nonsense",
		`the "tesla" at [-100 0 50] is left out: no building has this layout name`,
		`the "telenode" at [450 450 450] is left out: it has no room`,
		`the "eggpod" at [9000 0 50] is left out: it has no surface within 4096 units`,
	}
	if got := game.MapWarnings(w, &m); !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestTheBuiltInMapHasNoWarnings(t *testing.T) {
	station, err := maps.Load(maps.Builtin)
	if err != nil {
		t.Fatal(err)
	}
	if got := game.MapWarnings(ecs.NewWorld(game.Schema), station); len(got) != 0 {
		t.Errorf("got %q", got)
	}
}
