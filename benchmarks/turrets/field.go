package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/systems"
)

const (
	spacing          = 350 // a square of this side holds one turret and one target, on average
	runnerSpeed      = 320
	turretsPerPillar = 4
)

// newField scatters as many turrets as running targets among pillars.
func newField(turrets int) (*ecs.World, error) {
	w := ecs.NewWorld(Schema, ecs.Seed(1))
	side := spacing * float32(math.Sqrt(float64(turrets)))
	somewhere := func(z float32) mgl32.Vec3 { return mgl32.Vec3{side * w.Rand().Float32(), side * w.Rand().Float32(), z} }

	brushes := []level.Brush{level.BoxBrush(level.Box{Min: mgl32.Vec3{0, 0, -16}, Max: mgl32.Vec3{side, side, 0}}, level.Solid, 0)}
	for range turrets / turretsPerPillar {
		brushes = append(brushes, level.BoxBrush(level.BoxAround(somewhere(32)).Grow(32), level.Solid, 0))
	}
	// With no clients, visibility sets are not worth computing.
	l, err := level.New(level.Source{Brushes: brushes, Visibility: &level.Visibility{Clusters: 1, Sets: []byte{1}}})
	if err != nil {
		return nil, err
	}
	if err := systems.Add(w, l); err != nil {
		return nil, err
	}
	w.AddSystem("turn at the edge", turnAtEdge(w, side))

	for range turrets {
		if _, err := w.Spawn(KindTower, components.At(somewhere(20))); err != nil {
			return nil, err
		}
		running := components.TransformValues{Velocity: ecs.Some(components.Direction(360*w.Rand().Float32(), 0).Mul(runnerSpeed))}
		if _, err := w.Spawn(KindRunner, components.At(somewhere(15)), running.Apply); err != nil {
			return nil, err
		}
	}
	return w, nil
}

func turnAtEdge(w *ecs.World, side float32) func(ecs.Tick) {
	runners := ecs.NewQuery[struct {
		Transform []components.Transform
		Turret    ecs.Without[components.Turret]
	}](w)
	return func(ecs.Tick) {
		for table := range runners.Tables() {
			for i := range table.Transform {
				t := &table.Transform[i]
				for axis := range 2 {
					if at, speed := t.Position[axis], t.Velocity[axis]; at < 0 && speed < 0 || at > side && speed > 0 {
						t.Velocity[axis] = -speed
					}
				}
			}
		}
	}
}

// census returns the share of turrets that have a target, and all the health that has been lost.
func census(w *ecs.World) (engaged, lost float64) {
	turrets := ecs.NewQuery[struct{ Turret []components.Turret }](w)
	for table := range turrets.Tables() {
		for i := range table.Turret {
			if table.Turret[i].Target != ecs.None {
				engaged++
			}
		}
	}
	for table := range ecs.NewQuery[struct{ Health []components.Health }](w).Tables() {
		for i := range table.Health {
			lost += float64(table.Health[i].MaxHealth - table.Health[i].Health)
		}
	}
	return engaged / float64(turrets.Count()), lost
}
