package maps_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/level/nav"
)

// The largest class, and with no jump: where it can go, every class can.
var tyrant = nav.Body{
	Box:   level.Box{Min: mgl32.Vec3{-32, -32, -22}, Max: mgl32.Vec3{32, 32, 70}},
	Speed: 352, Gravity: 800, StepHeight: 18,
}

func TestTyrantWalksTheWholeStation(t *testing.T) {
	m := load(t, maps.Builtin)
	graph, err := nav.Build(m.Level, tyrant)
	if err != nil {
		t.Fatal(err)
	}
	reactorHall, nest := mgl32.Vec3{-2400, -100, 40}, mgl32.Vec3{2450, -100, 40}
	places := map[string]mgl32.Vec3{
		"nest": nest, "gallery": {0, 550, 230}, "sick bay": {-1024, -448, 40}, "server room": {-992, 800, 230},
		"battery room": {-2304, -1216, -120}, "quarantine": {1024, 256, 40}, "seed vault": {2432, 1088, 40}, "cistern": {1024, -944, -120},
	}
	for _, p := range m.Layout {
		places[p.Name] = p.Position
	}
	for name, at := range places {
		if path, ok := graph.Path(reactorHall, at); !ok || path[len(path)-1].Position.Sub(at).Len() > 64 {
			t.Errorf("no way to the %s", name)
		}
	}

	// Each route crosses x = 0 by itself, at its own height.
	routes := []level.Box{
		{Min: mgl32.Vec3{-600, -1700, -200}, Max: mgl32.Vec3{600, -1000, 200}},
		{Min: mgl32.Vec3{-700, -520, -10}, Max: mgl32.Vec3{700, 640, 450}},
		{Min: mgl32.Vec3{-600, 950, 180}, Max: mgl32.Vec3{600, 1600, 520}},
	}
	for i, route := range routes {
		closed := slices.Delete(slices.Clone(routes), i, i+1)
		path, ok := graph.Path(reactorHall, nest, closed...)
		passes := func(room level.Box) bool {
			return slices.ContainsFunc(path, func(w nav.Waypoint) bool { return room.Overlaps(level.BoxAround(w.Position)) })
		}
		if !ok || !passes(route) || passes(closed[0]) || passes(closed[1]) {
			t.Errorf("route %d does not join the bases by itself", i)
		}
	}
}
