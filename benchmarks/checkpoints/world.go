package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
)

//go:generate go tool chitin gen

const (
	itemsPerHero  = 20
	itemsPerChest = 3
	side          = 100_000 // of the square that all stand in
)

// ThinkTurn faces another way.
func (*Wander) ThinkTurn(ctx WanderContext, _ ecs.Duration) {
	ctx.Transform().Yaw = 360 * ctx.World.Rand().Float32()
}

// populate fills a world up to a number of entities: four in five are creatures, and the rest chests and their items.
func populate(w *ecs.World, entities int) error {
	for stock := entities / 5; w.Len()+itemsPerChest < stock; {
		if _, err := spawnHolder(w, KindChest, itemsPerChest); err != nil {
			return err
		}
	}
	for w.Len() < entities {
		if _, err := spawnHolder(w, KindCreature, 0); err != nil {
			return err
		}
	}
	return nil
}

func spawnHolder(w *ecs.World, kind ecs.Kind, items int) (ecs.Entity, error) {
	at := mgl32.Vec3{side * w.Rand().Float32(), side * w.Rand().Float32(), 0}
	holder, err := w.Spawn(kind, components.At(at))
	for i := 0; i < items && err == nil; i++ {
		item := ItemValues{Holder: ecs.Some(holder), Count: ecs.Some(w.Rand().Int32N(100)), Made: ecs.Some(w.Now()), Name: ecs.Some("a sword of some renown")}
		_, err = w.Spawn(KindLoot, item.Apply)
	}
	return holder, err
}
