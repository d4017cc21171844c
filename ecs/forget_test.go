package ecs_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
)

// buff is a different component for each N.
type buff[N any] struct{ Since int64 }

type toggle func(*ecs.World, ecs.Entity) error

func toggleOf[T any](inits ...ecs.Init) toggle {
	return func(w *ecs.World, e ecs.Entity) error {
		if ecs.Has[T](w, e) {
			return ecs.Remove[T](w, e)
		}
		return ecs.Add[T](w, e, inits...)
	}
}

func toggleBuff[N any](w *ecs.World, e ecs.Entity) error {
	return toggleOf[buff[N]](ecs.With(buff[N]{w.Tick()}))(w, e)
}

func sevenBuffs[N any]() []toggle {
	return []toggle{
		toggleBuff[[1]N], toggleBuff[[2]N], toggleBuff[[3]N], toggleBuff[[4]N], toggleBuff[[5]N], toggleBuff[[6]N], toggleBuff[[7]N],
	}
}

// buffedWorld has 100 crates, each of which gains or loses one of 30 components and is hit on every tick.
func buffedWorld(t testing.TB) *ecs.World {
	toggles := slices.Concat(sevenBuffs[int8](), sevenBuffs[int16](), sevenBuffs[int32](), sevenBuffs[int64]())
	toggles = append(toggles, toggleOf[game.Shield](), toggleOf[game.Turret]())
	w := ecs.NewWorld(game.Schema)
	for range 100 {
		if _, err := w.Spawn(game.KindCrate); err != nil {
			t.Fatal(err)
		}
	}
	query := ecs.NewQuery[struct{ Entities []ecs.Entity }](w)
	w.AddSystem("buff", func(ecs.Tick) {
		for table := range query.Tables() {
			for _, e := range table.Entities {
				game.SendDamage(w, e, &game.Damage{Amount: 0.001})
				if err := toggles[w.Rand().IntN(len(toggles))](w, e); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
	return w
}

func TestForgettingChangesNothingInTheGame(t *testing.T) {
	w, control := buffedWorld(t), buffedWorld(t)
	ecs.NeverForget(control)
	match := ecs.Resource[game.Match](w)
	for tick := range 50 {
		for _, world := range []*ecs.World{w, control} {
			world.Step()
			if tick%10 == 5 {
				must(t, world.Raw().SetValues(world.Raw().Values()))
				ecs.OnAdd(world, func(_ ecs.Entity, s *game.Shield) { s.Charge++ })
			}
		}
		equal(t, fmt.Sprint("the hash after tick ", tick), w.Hash(), control.Hash())
	}
	must(t, ecs.CheckStorage(w))
	equal(t, "the resource", ecs.Resource[game.Match](w), match)
	equal(t, "a kind with no entities", ecs.OfKind[game.Health](w, game.KindBigTower).MaxHealth, 400)
	equal(t, "the world is smaller", ecs.LongestIndex(w) < ecs.LongestIndex(control)/2, true)
}

func TestSetsOfComponentsUseBoundedMemory(t *testing.T) {
	w := buffedWorld(t)
	var heaps []uint64
	w.Raw().Observe(ecs.Observer{Forgot: func() {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		heaps = append(heaps, stats.HeapAlloc)
	}})
	step(w, 150)
	if longest := ecs.LongestIndex(w); longest > ecs.SpareShapes+400 {
		t.Errorf("an index has %d entries", longest)
	}
	if len(heaps) < 10 || heaps[len(heaps)-1] > heaps[3]*5/4 {
		t.Errorf("the heap after each time that shapes were forgotten: %v", heaps)
	}
}

func TestNumbersHoldUntilObserversAreTold(t *testing.T) {
	w := buffedWorld(t)
	meanings := map[string]string{}
	w.Raw().Observe(ecs.Observer{Forgot: func() { clear(meanings) }})
	check := func(number, meaning string) {
		if known, ok := meanings[number]; ok && known != meaning {
			t.Fatalf("%s was %s, and is now %s", number, known, meaning)
		}
		meanings[number] = meaning
	}
	for range 40 {
		w.Step()
		for table := range w.Raw().Tables() {
			check(fmt.Sprint("table ", table.ID()), fmt.Sprint(table.Components()))
			for _, e := range table.Entities() {
				shape, _ := w.Raw().Shape(e)
				check(fmt.Sprint("shape ", shape), fmt.Sprint(w.Raw().ShapeInfo(shape)))
			}
		}
	}
}

func TestAFewSetsOfComponentsAreNeverForgotten(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	w.Raw().Observe(ecs.Observer{Forgot: func() { t.Error("it forgot") }})
	toggles := []toggle{toggleOf[game.Shield](), toggleOf[game.Marker](), toggleOf[game.Gun](), toggleOf[game.Side](), toggleOf[frozen]()}
	crate := spawn(t, w, game.KindCrate)
	w.AddSystem("buff", func(ecs.Tick) { must(t, toggles[w.Rand().IntN(len(toggles))](w, crate)) })
	step(w, 2000)
	equal(t, "allocations", testing.AllocsPerRun(1, func() { step(w, 1000) }), 0)
}

func BenchmarkBuffs(b *testing.B) {
	w := buffedWorld(b)
	step(w, 100)
	b.ReportAllocs()
	for b.Loop() {
		w.Step()
	}
}
