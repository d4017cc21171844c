package ecs_test

import (
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/testgame"
)

func ExampleWorld_Describe() {
	w := ecs.NewWorld(testgame.Schema)
	crate, _ := w.Spawn(testgame.KindCrate)
	fmt.Println(w.Describe(crate))
	w.Despawn(crate)
	fmt.Println(w.Describe(crate))
	// Output:
	// Crate #2.1 Body{Position:[0 0 0] Velocity:[0 0 0] Yaw:0} Health{MaxHealth:30 Lost:0 Deaths:0}
	// no entity #2.1
}
