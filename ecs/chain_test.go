package ecs_test

import (
	"errors"
	"runtime/debug"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/gensupport"
	game "github.com/chitin-ecs/chitin/internal/testgame"
)

type (
	barrel       struct{ Next ecs.Entity }
	witness      struct{ Heard int }
	blast        struct{ Burnt, Left int }
	plainContext = struct{ ecs.Context }
)

// barrels returns a world in which barrels handle a blast so, and witnesses then count it.
func barrels(handle func(*barrel, plainContext, *blast)) *ecs.World {
	count := func(w *witness, _ plainContext, _ *blast) { w.Heard++ }
	return ecs.NewWorld(gensupport.Package{Name: "test", Components: []gensupport.AnyComponent{
		gensupport.Component[barrel]{Name: "Barrel", Handlers: []gensupport.Handler{gensupport.Handles("test.Blast", handle)}},
		gensupport.Component[witness]{Name: "Witness", Handlers: []gensupport.Handler{gensupport.Handles("test.Blast", count)}},
	}}.Schema())
}

// line spawns barrels that each lead to the next.
func line(t *testing.T, w *ecs.World, length int) []ecs.Entity {
	t.Helper()
	entities := make([]ecs.Entity, length+1)
	for i := length - 1; i >= 0; i-- {
		entities[i] = spawn(t, w, ecs.NoKind, ecs.With(barrel{entities[i+1]}), ecs.With(witness{}))
	}
	return entities[:length]
}

func TestALongChainKeepsTheRulesOfASend(t *testing.T) {
	// One stack of this size could not hold the longest chain.
	defer debug.SetMaxStack(debug.SetMaxStack(16 << 20))
	for _, length := range []int{31, 32, 33, 400, 100_000, ecs.MaxSendDepth + 100} {
		unhandled := 0
		w := barrels(func(b *barrel, ctx plainContext, m *blast) {
			if m.Burnt%3 == 0 {
				ctx.Stop()
				ctx.Stop()
			}
			m.Burnt++
			if !ecs.Send(ctx.World, b.Next, m) {
				unhandled++
			}
		})
		entities := line(t, w, length)
		var m blast
		ecs.Send(w, entities[0], &m)
		equal(t, "edits that came back", m.Burnt, length)
		equal(t, "sends that reached no handler", unhandled, 1)
		for i, e := range entities {
			if heard := ecs.Get[witness](w, e).Heard; heard != min(i%3, 1) {
				t.Fatalf("witness %d of %d heard %d blasts", i, length, heard)
			}
		}
	}
}

func TestChangesWaitForTheEndOfALongChain(t *testing.T) {
	removed := 0
	w := barrels(func(b *barrel, ctx plainContext, m *blast) {
		ctx.World.Despawn(ctx.Entity)
		ecs.Send(ctx.World, b.Next, m)
		m.Burnt += removed
	})
	ecs.OnRemove(w, func(ecs.Entity, *barrel) { removed++ })
	var m blast
	ecs.Send(w, line(t, w, 5000)[0], &m)
	equal(t, "removals that handlers saw", m.Burnt, 0)
	equal(t, "removals", removed, 5000)
}

func TestSendsThatGoRoundAndEndAreNoCycle(t *testing.T) {
	w := barrels(func(_ *barrel, ctx plainContext, m *blast) {
		m.Left--
		if m.Left > 0 {
			ecs.Send(ctx.World, ctx.Entity, m)
		}
	})
	e := line(t, w, 1)[0]
	for range 2 {
		ecs.Send(w, e, &blast{Left: ecs.MaxSendDepth})
	}
	equal(t, "heard", ecs.Get[witness](w, e).Heard, 2*ecs.MaxSendDepth)
}

func TestACycleOfSendsNamesItsMessage(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	crate := spawn(t, w, game.KindCrate)
	w.AddSystem("echo", func(ecs.Tick) { game.SendEcho(w, crate, &game.Echo{}) })
	wantPanic(t, "a cycle of sends: handlers have sent testgame.Echo", w.Step)

	for name, handle := range map[string]func(*barrel, plainContext, *blast){
		"a ring that branches": func(b *barrel, ctx plainContext, m *blast) {
			ecs.Send(ctx.World, b.Next, m)
			ecs.Send(ctx.World, b.Next, m)
		},
		"messages that wait for new entities": func(_ *barrel, ctx plainContext, m *blast) {
			ecs.Send(ctx.World, spawn(t, ctx.World, ecs.NoKind, ecs.With(barrel{})), m)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := barrels(handle)
			ring := line(t, w, 100)
			ecs.Get[barrel](w, ring[99]).Next = ring[0]
			wantPanic(t, "ecs_test.blast", func() { ecs.Send(w, ring[0], &blast{}) })
		})
	}
}

func TestAPanicDeepInAChainReachesTheSender(t *testing.T) {
	bug := errors.New("a bug")
	w := barrels(func(b *barrel, ctx plainContext, m *blast) {
		if !ecs.Send(ctx.World, b.Next, m) {
			panic(bug)
		}
	})
	first := line(t, w, 10_000)[0]
	equal(t, "panic", panicOf(func() { ecs.Send(w, first, &blast{}) }), any(bug))
}
