package main

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
)

// playTiles has walkers find paths through a random cave, seen from above and from the side.
func playTiles() {
	playCave(components.PlaneTopDown, level.Box{Min: mgl32.Vec3{-0.3, -0.3, 0}, Max: mgl32.Vec3{0.3, 0.3, 0}})
	playCave(components.PlaneSideView, level.Box{Min: mgl32.Vec3{-0.3, 0, -0.4}, Max: mgl32.Vec3{0.3, 0, 0.4}})
}

func playCave(plane components.Plane, box level.Box) {
	const air, rock, water, width, height = 0, 1, 2, 32, 12
	w := ecs.NewWorld(tilemap.Schema)
	physics := ecs.Resource[components.Physics](w)
	physics.Plane = plane
	physics.Gravity = 37
	tiles := must(tilemap.New(w, tilemap.Config{Absent: rock, Contents: map[uint8]level.Contents{rock: level.Solid, water: level.Water}}))
	check(systems.Add(w, nil))
	check(tiles.Fill(image.Rect(0, 0, width, height), air))
	anyCell := func() image.Point { return image.Pt(w.Rand().IntN(width), w.Rand().IntN(height)) }
	for range 30 {
		tiles.Set(anyCell(), rock)
		tiles.Set(anyCell(), rock)
		tiles.Set(anyCell(), water)
	}

	walkers := make([]ecs.Entity, 12)
	for i := range walkers {
		cell := anyCell()
		tiles.Set(cell, air)
		walkers[i] = must(w.Spawn(ecs.NoKind))
		check(ecs.Add[components.Mover](w, walkers[i], components.At(tiles.Center(cell)),
			components.BodyValues{Min: ecs.Some(box.Min), Max: ecs.Some(box.Max)}.Apply,
			components.MoverValues{Speed: ecs.Some[float32](5.3), JumpSpeed: ecs.Some[float32](13.7), AirAcceleration: ecs.Some[float32](9)}.Apply))
	}
	paths := make([]tilemap.Path, len(walkers))
	arrivals := 0
	puppet := netsync.NewPuppet(w, systems.Steps()...)
	w.AddSystem("walk", func(tick ecs.Tick) {
		for i, e := range walkers {
			if len(paths[i]) == 0 || w.Tick()%80 == 0 {
				from := ecs.Get[components.Transform](w, e).Position
				paths[i], _ = tiles.Path(tilemap.Walker{Box: box, Climb: 2, Leap: 2}, from, tiles.Center(anyCell()))
			}
			input, left := tiles.Steer(e, paths[i])
			if len(paths[i]) > 0 && len(left) == 0 {
				arrivals++
			}
			paths[i] = left
			netsync.SetInput(puppet, input)
			puppet.Run(tick, e)
		}
	})
	for range 300 {
		w.Step()
	}
	fmt.Printf("tiles, %v: %016x after %d arrivals\n", plane, w.Hash(), arrivals)
}
