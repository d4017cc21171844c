package ecs_test

import (
	"fmt"
	"log"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame" // as chitin gen writes it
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

func ExampleWorld_Spawn() {
	w := ecs.NewWorld(game.Schema)
	for _, kind := range ecs.KindsWith[game.Turret](w) {
		fmt.Println(w.KindName(kind), ecs.OfKind[game.Health](w, kind).MaxHealth)
	}

	tower, err := w.Spawn(game.KindTower, game.HealthValues{MaxHealth: ecs.Some[float32](75)}.Apply)
	fmt.Println(ecs.Get[game.Health](w, tower).MaxHealth, err)
	_, err = w.Spawn(game.KindSign)
	fmt.Println(err)
	// Output:
	// Tower 220
	// BigTower 400
	// 75 <nil>
	// ecs: spawn Sign: no value for the open parameter Label.text
}

func ExampleWorld_Become() {
	w := ecs.NewWorld(game.Schema)
	tower, err := w.Spawn(game.KindTower)
	if err != nil {
		log.Fatal(err)
	}
	ecs.Get[game.Health](w, tower).Lost = 20
	if err := w.Become(tower, game.KindBigTower); err != nil {
		log.Fatal(err)
	}
	health := ecs.Get[game.Health](w, tower)
	fmt.Println(w.KindName(w.KindOf(tower)), "has lost", health.Lost, "of", health.MaxHealth)
	// Output: BigTower has lost 20 of 400
}

func ExampleWorld_Batch() {
	type Fuse struct{ Lit bool }

	w := ecs.NewWorld(nil)
	var bomb ecs.Entity
	w.Batch(func() {
		var err error
		if bomb, err = w.Spawn(ecs.NoKind, ecs.With(Fuse{})); err != nil {
			log.Fatal(err)
		}
		fmt.Println("inside:", w.Alive(bomb), ecs.Has[Fuse](w, bomb))
	})
	fmt.Println("after:", w.Alive(bomb), ecs.Has[Fuse](w, bomb))
	// Output:
	// inside: true false
	// after: true true
}

func ExampleSpawnMany() {
	type crates struct {
		Body   []game.Body
		Health []game.Health
	}
	w := ecs.NewWorld(game.Schema)
	err := ecs.SpawnMany(w, game.KindCrate, 1000, func(rows crates) {
		for i := range rows.Body {
			rows.Body[i].Position[0] = float32(2 * i)
		}
	})
	if err != nil {
		log.Fatal(err)
	}

	all := ecs.NewQuery[crates](w)
	for rows := range all.Tables() {
		fmt.Println("the last is at", rows.Body[999].Position[0], "with", rows.Health[999].MaxHealth, "health")
	}
	fmt.Println(all.DespawnAll(), "despawned,", w.Len(), "left")
	// Output:
	// the last is at 1998 with 30 health
	// 1000 despawned, 0 left
}

// The tower's shield halves the damage before its health takes it.
func ExampleSend() {
	w := ecs.NewWorld(game.Schema)
	tower, err := w.Spawn(game.KindTower)
	if err != nil {
		log.Fatal(err)
	}
	damage := game.Damage{Amount: 30}
	handled := ecs.Send(w, tower, &damage) // or game.SendDamage
	fmt.Println(handled, damage.Amount, ecs.Get[game.Health](w, tower).Lost)
	// Output: true 15 15
}

// The turret shoots every 125 ms, although a tick lasts 100.
func ExampleThinker() {
	w := ecs.NewWorld(game.Schema)
	tower, err := w.Spawn(game.KindTower)
	if err != nil {
		log.Fatal(err)
	}
	game.TurretExplode.Once(w, tower, 1500*ecs.Millisecond)
	for w.Now() < ecs.Time(ecs.Second) {
		w.Step()
	}
	fmt.Println(ecs.Get[game.Turret](w, tower).Shots, "shots")
	for w.Alive(tower) {
		w.Step()
	}
	fmt.Println("gone at", w.Now())
	// Output:
	// 8 shots
	// gone at 1.5s
}

func ExampleQuery_Parallel() {
	type Charge struct{ Level int }
	type Booster struct{}
	type Broken struct{}
	type batteries struct {
		Charge  []Charge
		Booster ecs.Optional[Booster]
		_       ecs.Without[Broken]
	}

	w := ecs.NewWorld(nil)
	boosted, err := w.Spawn(ecs.NoKind, ecs.With(Charge{}), ecs.With(Booster{}))
	if err != nil {
		log.Fatal(err)
	}
	ecs.NewQuery[batteries](w).Parallel(func(rows batteries) {
		gain := 1
		if rows.Booster != nil {
			gain = 5
		}
		for i := range rows.Charge {
			rows.Charge[i].Level += gain
		}
	})
	fmt.Println(ecs.Get[Charge](w, boosted).Level)
	// Output: 5
}

func ExampleWorld_AddSystem() {
	w := ecs.NewWorld(nil)
	nothing := func(ecs.Tick) {}
	w.AddSystem("score", nothing, ecs.Late)
	w.AddSystem("move", nothing)
	w.AddSystem("steer", nothing, ecs.Before("move"))
	w.AddSystem("index", nothing, ecs.Early)
	fmt.Println(w.Systems())
	// Output: [index steer move score]
}

func ExampleLoop_Advance() {
	loop := ecs.NewLoop(ecs.NewWorld(nil))
	fmt.Println(loop.Advance(250*time.Millisecond), loop.Fraction())
	// Output: 2 0.5
}

func ExampleResource() {
	w := ecs.NewWorld(game.Schema)
	fmt.Println(ecs.Resource[game.Match](w).Limit)
	// Output: 45m0s
}

func ExampleProvide() {
	type Names map[ecs.Entity]string

	w := ecs.NewWorld(nil)
	ecs.Provide(w, Names{ecs.None: "nobody"})
	names, ok := ecs.Service[Names](w)
	fmt.Println(names[ecs.None], ok)
	// Output: nobody true
}
