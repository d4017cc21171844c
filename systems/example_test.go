package systems_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
	"github.com/chitin-ecs/chitin/systems/internal/arena"
)

// wallWalk makes any wall ahead the floor while crouch is held.
func wallWalk(m *systems.Move) {
	t := m.Transform
	if !m.Input.Crouch || !m.Mover.Grounded {
		t.Up = mgl32.Vec3{0, 0, 1}
	}
	if ahead := m.Trace(t.Position, t.Position.Add(m.Wish().Mul(4))); m.Input.Crouch && ahead.Material != nil {
		t.Position, t.Up = ahead.Position, ahead.Normal
	}
	m.Input.Crouch = false
}

// jetpack thrusts upward while jump is held in the air.
func jetpack(m *systems.Move) {
	if m.Input.Jump && !m.Mover.Grounded {
		m.Accelerate(mgl32.Vec3{0, 0, 1}, 350, 3)
	}
}

// A bot flies to the ceiling with a move of the game's own.
func Example() {
	room, err := level.Parse("room.yaml", []byte("rooms: [{min: [-500, -500, 0], max: [500, 500, 300]}]"))
	if err != nil {
		log.Fatal(err)
	}
	w := ecs.NewWorld(arena.Schema)
	if err := systems.Add(w, room); err != nil {
		log.Fatal(err)
	}
	bot, err := w.Spawn(arena.KindHuman, components.At(mgl32.Vec3{0, 0, 24}))
	if err != nil {
		log.Fatal(err)
	}

	puppet := netsync.NewPuppet(w, systems.Steps(wallWalk, jetpack)...)
	w.AddSystem("bots", func(tick ecs.Tick) {
		netsync.SetInput(puppet, components.Input{Jump: tick.Number > 1, Fire: true})
		puppet.Run(tick, bot)
	})
	for range 20 {
		w.Step()
	}
	fmt.Printf("height %.0f, %d rounds left\n",
		ecs.Get[components.Transform](w, bot).Position.Z(), ecs.Get[components.Arsenal](w, bot).Slot(arena.KindRifle).Ammo)
	// Output: height 265, 5 rounds left
}

// A bot with a torch in its hand stands on a lift of the level.
func Example_lift() {
	shaft, err := level.Parse("shaft.yaml", []byte(`
rooms: [{min: [-100, -100, 0], max: [100, 100, 500]}]
movers: [{kind: lift, min: [-50, -50, 0], max: [50, 50, 8], move: [0, 0, 300], speed: 200}]`))
	if err != nil {
		log.Fatal(err)
	}
	w := ecs.NewWorld(arena.Schema)
	if err := systems.Add(w, shaft); err != nil {
		log.Fatal(err)
	}
	bot, err := w.Spawn(arena.KindHuman, components.At(mgl32.Vec3{0, 0, 33}))
	if err != nil {
		log.Fatal(err)
	}
	torch, err := w.Spawn(arena.KindTorch, components.AttachedTo(bot, mgl32.Vec3{20, 0, 10}))
	if err != nil {
		log.Fatal(err)
	}
	puppet := netsync.NewPuppet(w, systems.Steps()...)
	w.AddSystem("bots", func(tick ecs.Tick) {
		netsync.SetInput(puppet, components.Input{Yaw: 90})
		puppet.Run(tick, bot)
	})

	for range 3 {
		for range 7 {
			w.Step()
		}
		fmt.Printf("bot at %.0f, torch at %.0f\n", ecs.Get[components.Transform](w, bot).Position.Z(), ecs.Get[components.Transform](w, torch).Position[1:])
	}
	// Output:
	// bot at 132, torch at [20 142]
	// bot at 272, torch at [20 282]
	// bot at 332, torch at [20 342]
}
