package ecs_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/gensupport"
	game "github.com/chitin-ecs/chitin/internal/testgame"
)

func TestKindsGiveValuesInOrderOfStrength(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	for kind, want := range map[ecs.Kind]float32{game.KindPlayer: 100, game.KindTower: 220, game.KindBigTower: 400} {
		equal(t, w.KindName(kind), ecs.OfKind[game.Health](w, kind).MaxHealth, want)
		equal(t, w.KindName(kind), ecs.Get[game.Health](w, spawn(t, w, kind)).MaxHealth, want)
	}
	e, err := game.SpawnTower(w, game.TowerArgs{Health: game.HealthValues{MaxHealth: ecs.Some[float32](0), Lost: ecs.Some[float32](3)}})
	must(t, err)
	equal(t, "values at spawn", *ecs.Get[game.Health](w, e), game.Health{MaxHealth: 0, Lost: 3})

	if got := ecs.KindsWith[game.Turret](w); !slices.Equal(got, []ecs.Kind{game.KindTower, game.KindBigTower}) {
		t.Errorf("kinds with a turret: %v", got)
	}
	named, _ := w.KindNamed("Crate")
	equal(t, "KindNamed", named, game.KindCrate)
	equal(t, "a component that the kind lacks", ecs.OfKind[game.Turret](w, game.KindCrate), nil)
}

func TestBadSpawnsAreErrorsThatLeaveNothing(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	_, err := w.Spawn(game.KindSign)
	wantError(t, err, "spawn Sign: no value for the open parameter Label.text")
	_, err = w.Spawn(game.KindCrate, game.LabelValues{}.Apply)
	wantError(t, err, "Label.text")
	_, err = w.Spawn(game.KindSign, game.LabelValues{Text: ecs.Some("thirteen char")}.Apply)
	wantError(t, err, "Label.text exceeds its capacity of 12")
	_, err = w.Spawn(12345)
	wantError(t, err, "no kind")
	equal(t, "entities", w.Len(), 0)
	equal(t, "hash", w.Hash(), ecs.NewWorld(game.Schema).Hash())

	e := spawn(t, w, game.KindSign, game.LabelValues{Text: ecs.Some("")}.Apply)
	equal(t, "an empty value counts as given", w.Alive(e), true)
}

func TestChangesWaitForTheRunningScope(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	crate := spawn(t, w, game.KindCrate)
	var born ecs.Entity
	w.Batch(func() {
		health := ecs.Get[game.Health](w, crate)
		for range 1000 {
			born = spawn(t, w, game.KindCrate)
		}
		equal(t, "a pointer in hand", ecs.Get[game.Health](w, crate), health)
		equal(t, "alive at once", w.Alive(born), true)
		equal(t, "not yet created", ecs.Get[game.Health](w, born), nil)
		equal(t, "the first to take it", w.Despawn(crate), true)
		equal(t, "the second to take it", w.Despawn(crate), false)
	})
	equal(t, "created", ecs.Has[game.Health](w, born), true)

	reused := spawn(t, w, game.KindCrate)
	equal(t, "index", reused.Index(), crate.Index())
	for _, e := range []ecs.Entity{crate, ecs.None, 1 << 32, 1<<32 | 1<<20, ^ecs.Entity(0)} {
		equal(t, "Get", ecs.Get[game.Health](w, e), nil)
		equal(t, "Send", game.SendDie(w, e), false)
		equal(t, "Despawn", w.Despawn(e), false)
		equal(t, "Add", errors.Is(ecs.Add[frozen](w, e), ecs.ErrNoEntity), true)
		game.TurretScan.Stop(w, e)
	}
}

func TestAddBringsDefaultsRequirementsHandlersAndThinkers(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	rocket := spawn(t, w, game.KindRocket)
	must(t, ecs.Add[game.Shield](w, rocket))
	must(t, ecs.Add[game.Turret](w, rocket, game.TurretValues{Cooldown: ecs.Some(ecs.Second)}.Apply))
	game.SendDamage(w, rocket, &game.Damage{Amount: 10})
	step(w, 20)
	equal(t, "health", *ecs.Get[game.Health](w, rocket), game.Health{MaxHealth: 220, Lost: 5})
	equal(t, "shots", ecs.Get[game.Turret](w, rocket).Shots, 2)

	crate := spawn(t, w, game.KindCrate, game.HealthValues{Lost: ecs.Some[float32](7)}.Apply)
	must(t, ecs.Add[game.Shield](w, crate))
	equal(t, "what was there", *ecs.Get[game.Health](w, crate), game.Health{MaxHealth: 30, Lost: 7})
	wantError(t, ecs.Add[game.Label](w, crate), "Label.text")
	wantError(t, ecs.Add[game.Match](w, crate), "resource")
	wantError(t, ecs.Remove[game.Health](w, crate), "Shield needs it")
	must(t, ecs.Remove[game.Shield](w, crate))
	must(t, ecs.Remove[game.Health](w, crate))
	equal(t, "handled after removal", game.SendDie(w, crate), false)
}

func TestBecomeKeepsStateAndOverrides(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	e := spawn(t, w, game.KindTower, game.TurretValues{Cooldown: ecs.Some(ecs.Second)}.Apply, ecs.With(position{1, 2}))
	ecs.Get[game.Health](w, e).Lost = 9
	must(t, w.Become(e, game.KindBigTower))
	equal(t, "kind", w.KindOf(e), game.KindBigTower)
	equal(t, "health", *ecs.Get[game.Health](w, e), game.Health{MaxHealth: 400, Lost: 9})
	equal(t, "override", ecs.Get[game.Turret](w, e).Cooldown, ecs.Second)
	equal(t, "new component", ecs.Has[game.Marker](w, e), true)

	wantError(t, w.Become(e, game.KindSign), "Label.text")
	must(t, w.Become(e, game.KindCrate, game.HealthValues{Deaths: ecs.Some[int32](2)}.Apply))
	step(w, 30)
	equal(t, "health", *ecs.Get[game.Health](w, e), game.Health{MaxHealth: 30, Lost: 9, Deaths: 2})
	equal(t, "old component", ecs.Has[game.Turret](w, e), false)
	equal(t, "added component", *ecs.Get[position](w, e), position{1, 2})
}

func TestHooksSeeWholeEntitiesAndMayChangeTheWorld(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	var log []string
	ecs.OnAdd(w, func(e ecs.Entity, h *game.Health) {
		log = append(log, fmt.Sprint("add ", h.MaxHealth, ecs.Has[game.Shield](w, e)))
	})
	ecs.OnRemove(w, func(e ecs.Entity, _ *game.Shield) { log = append(log, fmt.Sprint("remove shield ", w.Alive(e))) })
	ecs.OnRemove(w, func(_ ecs.Entity, h *game.Health) {
		log = append(log, "remove health")
		if h.MaxHealth == 220 {
			spawn(t, w, game.KindCrate)
		}
	})
	w.Despawn(spawn(t, w, game.KindTower))
	w.Batch(func() { w.Despawn(spawn(t, w, game.KindTower)) })
	if want := []string{"add 220 true", "remove shield false", "remove health", "add 30 false"}; !slices.Equal(log, want) {
		t.Errorf("got %q, want %q", log, want)
	}
}

func TestResources(t *testing.T) {
	w := ecs.NewWorld(game.Schema, ecs.Rate(1))
	step(w, 91*60)
	equal(t, "match", *ecs.Resource[game.Match](w), game.Match{Limit: 45 * ecs.Minute, Round: 2})
	equal(t, "despawned", w.Despawn(w.Resources()), false)
	equal(t, "rows", ecs.NewQuery[struct{ All []ecs.Entity }](w).Count(), 0)
	equal(t, "entities", w.Len(), 0)
}

func TestEntitiesFollowNewValues(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	follows := spawn(t, w, game.KindCrate)
	differs := spawn(t, w, game.KindCrate, game.HealthValues{MaxHealth: ecs.Some[float32](31)}.Apply)
	values := w.Raw().Values()
	values[slices.Index(values, 0x41f00000)] = 0x42200000 // 30 becomes 40
	must(t, w.Raw().SetValues(values))
	equal(t, "follows", ecs.Get[game.Health](w, follows).MaxHealth, 40)
	equal(t, "differs", ecs.Get[game.Health](w, differs).MaxHealth, 31)
	equal(t, "new", ecs.Get[game.Health](w, spawn(t, w, game.KindCrate)).MaxHealth, 40)
	wantError(t, w.Raw().SetValues(values[1:]), "words of values")
}

func TestComponentsWithPointersAreRefused(t *testing.T) {
	type named struct{ Inner struct{ Names [2]string } }
	w := ecs.NewWorld(nil)
	wantPanic(t, "named.Inner.Names is a string", func() { ecs.NewAccess[named](w) })
	wantPanic(t, "no pointers", func() { ecs.NewQuery[struct{ P []*position }](w) })
}

func TestComponentLimit(t *testing.T) {
	w := ecs.NewWorld(nil)
	register := func(size int) { ecs.RegisterType(w, reflect.ArrayOf(size, reflect.TypeFor[byte]())) }
	for size := range ecs.MaxComponents - 1 {
		register(size)
	}
	equal(t, "the last", *ecs.Get[position](w, spawn(t, w, ecs.NoKind, ecs.With(position{1, 2}))), position{1, 2})
	wantPanic(t, "limit of 240", func() { register(1000) })
}

func TestBoundedValues(t *testing.T) {
	var s ecs.String[[4]byte]
	equal(t, "fits", s.Set("abcé"), false)
	equal(t, "whole characters", s, ecs.StringOf[[4]byte]("abc"))

	l := ecs.ListOf[[3]int](1, 2, 3)
	equal(t, "full", l.Append(4), false)
	l.Delete(0)
	equal(t, "after Delete", l, ecs.ListOf[[3]int](2, 3))
	equal(t, "printed", fmt.Sprint(l, s), "[2 3] abc")
}

func TestAHandleFromAnotherWorldNeverNamesAFreeSlot(t *testing.T) {
	w, other := ecs.NewWorld(nil), ecs.NewWorld(nil)
	w.Despawn(spawn(t, w, ecs.NoKind))
	other.Despawn(spawn(t, other, ecs.NoKind))
	foreign := spawn(t, other, ecs.NoKind)
	for _, e := range []ecs.Entity{foreign, ecs.Entity(foreign.Index())} {
		equal(t, "alive", w.Alive(e), false)
		equal(t, "despawned", w.Despawn(e), false)
	}
	equal(t, "entities", w.Len(), 0)
}

func TestAMandatoryComponentStays(t *testing.T) {
	w := ecs.NewWorld(gensupport.Package{
		Name:       "test",
		Components: []gensupport.AnyComponent{gensupport.Component[position]{Name: "Position"}},
		Mandatory:  []gensupport.Use{{Component: "test.Position"}},
		Kinds:      []gensupport.Kind{{Kind: 1, Name: "Point"}},
	}.Schema())
	wantError(t, ecs.Remove[position](w, spawn(t, w, 1)), "remove Position: it is mandatory")
}

func TestComponentsOfEverySizeSurviveMoves(t *testing.T) {
	survivesMoves(t, func(b byte) [1]byte { return [1]byte{b} })
	survivesMoves(t, func(b byte) [7]byte { return [7]byte{b, 6: ^b} })
	survivesMoves(t, func(b byte) [8]byte { return [8]byte{b, 7: ^b} })
	survivesMoves(t, func(b byte) [9]byte { return [9]byte{b, 8: ^b} })
	survivesMoves(t, func(b byte) [16]byte { return [16]byte{b, 7: b, 8: b, 15: ^b} })
	survivesMoves(t, func(b byte) [17]byte { return [17]byte{b, 8: b, 16: ^b} })
}

func survivesMoves[T comparable](t *testing.T, value func(byte) T) {
	w := ecs.NewWorld(nil)
	var entities [250]ecs.Entity
	for i := range entities {
		entities[i] = spawn(t, w, ecs.NoKind, ecs.With(value(byte(i))))
	}
	for i := 0; i < len(entities); i += 3 {
		must(t, ecs.Add[frozen](w, entities[i]))
	}
	for i, e := range entities {
		equal(t, "value", *ecs.Get[T](w, e), value(byte(i)))
	}
	must(t, ecs.CheckStorage(w))
}
