package ecs_test

import (
	"fmt"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/gensupport"
	game "github.com/chitin-ecs/chitin/internal/testgame"
)

func TestHandlersEditStopAndSend(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	tower := spawn(t, w, game.KindTower, game.ShieldValues{Charge: ecs.Some[int32](1)}.Apply)
	game.SendDamage(w, tower, &game.Damage{Amount: 100})
	equal(t, "stopped", ecs.Get[game.Health](w, tower).Lost, 0)

	damage := game.Damage{Amount: 100}
	equal(t, "handled", game.SendDamage(w, tower, &damage), true)
	equal(t, "edited", damage.Amount, 50)
	equal(t, "lost", ecs.Get[game.Health](w, tower).Lost, 50)

	game.SendDamage(w, tower, &game.Damage{Amount: 1000})
	equal(t, "alive", w.Alive(tower), false)
	equal(t, "unhandled", game.SendDamage(w, spawn(t, w, game.KindRocket), &damage), false)
}

func TestMessagesWaitForANewEntity(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	var crate ecs.Entity
	w.Batch(func() {
		crate = spawn(t, w, game.KindCrate)
		equal(t, "handled", game.SendDamage(w, crate, &game.Damage{Amount: 3}), true)
		game.SendDamage(w, crate, &game.Damage{Amount: 4})
	})
	equal(t, "lost", ecs.Get[game.Health](w, crate).Lost, 7)
}

func TestAMirrorRunsNoBehaviour(t *testing.T) {
	w := ecs.NewWorld(game.Schema, ecs.Mirror())
	tower := spawn(t, w, game.KindTower)
	step(w, 10)
	equal(t, "handled", game.SendDie(w, tower), false)
	equal(t, "shots", ecs.Get[game.Turret](w, tower).Shots, 0)
}

func TestNothingReachesAnEntityBeforeItsCreationHooks(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	var first, second ecs.Entity
	ecs.OnAdd(w, func(e ecs.Entity, h *game.Health) {
		h.Lost = 0
		if e == first {
			equal(t, "handled", game.SendDamage(w, second, &game.Damage{Amount: 10}), true)
			game.TurretShoot.Stop(w, second)
			game.SendDamage(w, first, &game.Damage{Amount: 2})
			equal(t, "a message to itself goes at once", h.Lost, 1)
		}
	})
	w.Batch(func() { first, second = spawn(t, w, game.KindTower), spawn(t, w, game.KindTower) })
	step(w, 5)
	equal(t, "lost", ecs.Get[game.Health](w, second).Lost, 5)
	equal(t, "shots", ecs.Get[game.Turret](w, second).Shots, 0)
}

func TestStopAppliesOnlyToTheMessageInHand(t *testing.T) {
	type context = struct{ ecs.Context }
	type relay struct{ Depth, StopAt int }
	var reached []int
	sender := gensupport.Handles("test.Relay", func(_ *position, ctx context, m *relay) {
		if m.Depth == m.StopAt {
			ctx.Stop()
		}
		if m.Depth < 2 {
			ecs.Send(ctx.World, ctx.Entity, &relay{m.Depth + 1, m.StopAt})
		}
	})
	receiver := gensupport.Handles("test.Relay", func(_ *velocity, _ context, m *relay) { reached = append(reached, m.Depth) })
	w := ecs.NewWorld(gensupport.Package{Name: "test", Components: []gensupport.AnyComponent{
		gensupport.Component[position]{Name: "Position", Handlers: []gensupport.Handler{sender}},
		gensupport.Component[velocity]{Name: "Velocity", Handlers: []gensupport.Handler{receiver}},
	}}.Schema())
	e := spawn(t, w, ecs.NoKind, ecs.With(position{}), ecs.With(velocity{}))
	for stopAt, want := range []string{"[2 1]", "[2 0]", "[1 0]", "[2 1 0]"} {
		reached = nil
		ecs.Context{World: w, Entity: e}.Stop() // with no message in hand
		ecs.Send(w, e, &relay{StopAt: stopAt})
		equal(t, fmt.Sprint("stopped at depth ", stopAt), fmt.Sprint(reached), want)
	}
}
