package ecs_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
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

func TestEndlessSendsAreBounded(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	var echo game.Echo
	game.SendEcho(w, spawn(t, w, game.KindCrate), &echo)
	equal(t, "depth", echo.Depth, ecs.MaxSendDepth)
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
