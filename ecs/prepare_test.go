package ecs_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
)

func TestPrepareGetsAWholeWorld(t *testing.T) {
	w := ecs.NewWorld(game.Schema, ecs.Prepare(func(w *ecs.World) {
		equal(t, "rate", w.Rate(), 20)
		spawn(t, w, game.KindTower)
	}), ecs.Rate(20))
	equal(t, "entities", w.Len(), 1)
}

func TestOnEmitHearsOnlyItsEvent(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	tower, heard := spawn(t, w, game.KindTower), ""
	ecs.OnEmit(w, func(subject ecs.Entity, chat game.Chat) {
		equal(t, "subject", subject, tower)
		heard += chat.Text
	})
	game.EmitChat(w, tower, game.Chat{Text: "one"})
	game.EmitWarning(w, ecs.None, game.Warning{Level: 3})
	game.EmitChat(w, tower, game.Chat{Text: " two"})
	equal(t, "text", heard, "one two")
}

func TestAPointerToAnEventIsNamedAsTheMistake(t *testing.T) {
	wantPanic(t, "under events; give the value, not a pointer", func() { ecs.Emit(ecs.NewWorld(game.Schema), ecs.None, &game.Chat{}) })
}
