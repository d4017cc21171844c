package ecs_test

import (
	"fmt"
	"log"

	"github.com/chitin-ecs/chitin/ecs"
)

// Any Go type that holds no pointers can be a component, with no schema.
func Example() {
	type Position struct{ X, Y float32 }
	type Velocity struct{ X, Y float32 }

	w := ecs.NewWorld(nil)
	moving := ecs.NewQuery[struct {
		Position []Position
		Velocity []Velocity
	}](w)
	w.AddSystem("drift", func(t ecs.Tick) {
		for table := range moving.Tables() {
			for i, v := range table.Velocity {
				table.Position[i].X += v.X * t.Seconds()
				table.Position[i].Y += v.Y * t.Seconds()
			}
		}
	})

	comet, err := w.Spawn(ecs.NoKind, ecs.With(Position{}), ecs.With(Velocity{X: 30, Y: 10}))
	if err != nil {
		log.Fatal(err)
	}
	for range 10 {
		w.Step()
	}
	fmt.Printf("%v: %+v\n", w.Now(), *ecs.Get[Position](w, comet))
	// Output: 1s: {X:30 Y:10}
}

func ExampleOnRemove() {
	type Loot struct{ Coins int }

	w := ecs.NewWorld(nil)
	ecs.OnRemove(w, func(_ ecs.Entity, loot *Loot) { fmt.Println("dropped", loot.Coins) })
	chest, err := w.Spawn(ecs.NoKind, ecs.With(Loot{Coins: 12}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(w.Despawn(chest), w.Despawn(chest))
	// Output:
	// dropped 12
	// true false
}
