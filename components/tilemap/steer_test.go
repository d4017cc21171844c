package tilemap_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/components/tilemap/internal/cave"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
)

func TestTwoMoversDoNotJamOnOneWaypoint(t *testing.T) {
	s := newScene(t, components.PlaneTopDown, `
		..........
		..A......B
		..........`)
	puppet := netsync.NewPuppet(s.w, systems.Steps()...)
	var movers []ecs.Entity
	for _, side := range []float32{0.45, -0.45} {
		e := must(s.w.Spawn(cave.KindWalker, components.At(s.Center(s.marks['A']).Add(vec{side, 0, 0}))))
		path, _ := s.Path(tilemap.Walker{Box: ecs.Get[components.Body](s.w, e).Box()}, s.position(e), s.Center(s.marks['B']))
		s.w.AddSystem(e.String(), func(tick ecs.Tick) {
			var input components.Input
			input, path = s.Steer(e, path)
			netsync.SetInput(puppet, input)
			puppet.Run(tick, e)
		})
		movers = append(movers, e)
	}
	s.play(components.Input{}, 10*ecs.Second)
	for _, e := range movers {
		s.near("a mover", s.position(e), s.Center(s.marks['B']), 1.2)
	}
}
