package main

import (
	"github.com/go-gl/mathgl/mgl32"

	before "github.com/chitin-ecs/chitin/benchmarks/saves/before"
	"github.com/chitin-ecs/chitin/ecs"
)

// workload is a world of one kind of entity.
type workload struct {
	name     string
	entities int
	spawn    func(w *ecs.World) (ecs.Entity, error)
}

var workloads = []workload{
	{"creatures", 1_000_000, spawnCreature},
	{"turrets", 200_000, spawnTurret},
	{"chunks", 500, func(w *ecs.World) (ecs.Entity, error) { return spawnChunk(w, 4000) }},
	{"empty_chunks", 500, func(w *ecs.World) (ecs.Entity, error) { return spawnChunk(w, 0) }},
	{"markers", 1_000_000, func(w *ecs.World) (ecs.Entity, error) { return w.Spawn(before.KindMarker) }},
}

func (l workload) build(entities int) (*ecs.World, error) {
	w := ecs.NewWorld(before.Schema, ecs.Seed(1))
	for range entities {
		if _, err := l.spawn(w); err != nil {
			return nil, err
		}
	}
	w.Step()
	return w, nil
}

func somewhere(w *ecs.World) mgl32.Vec3 {
	return mgl32.Vec3{1000 * w.Rand().Float32(), 1000 * w.Rand().Float32(), 0}
}

func spawnCreature(w *ecs.World) (ecs.Entity, error) {
	motion := before.Motion{Velocity: somewhere(w).Mul(0.01), Yaw: 360 * w.Rand().Float32()}
	return w.Spawn(before.KindCreature, ecs.With(before.Place{Position: somewhere(w)}), ecs.With(motion))
}

func spawnTurret(w *ecs.World) (ecs.Entity, error) {
	return w.Spawn(before.KindTurret, ecs.With(before.Place{Position: somewhere(w)}))
}

func spawnChunk(w *ecs.World, heights int) (ecs.Entity, error) {
	var terrain before.Terrain
	for range heights {
		terrain.Heights.Append(w.Rand().Float32())
	}
	return w.Spawn(before.KindChunk, ecs.With(before.Place{Position: somewhere(w)}), ecs.With(terrain))
}
