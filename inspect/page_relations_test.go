package inspect_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/internal/camp"
)

func testRelations(t *testing.T, b *browser) {
	w := ecs.NewWorld(camp.Schema)
	rock, _ := w.Spawn(camp.KindRock)
	rope, _ := w.Spawn(camp.KindRope, ecs.With(camp.Tied{From: rock}))
	guard, _ := w.Spawn(camp.KindGuard, ecs.With(camp.Aim{At: rope}))
	ecs.Resource[camp.Match](w).Leader = rope
	for range 53 {
		_, _ = w.Spawn(camp.KindItem, ecs.With(camp.Held{By: rope}))
	}
	loop := ecs.NewLoop(w)
	b.open(newInspector(t, loop, w, inspect.Config{}), loop.Run)
	b.click("#components .link", "Rope")
	b.sees("#relatives", "and 3 more")
	b.screenshot("relations")
	b.click("#relatives .link", "Rock")
	b.sees("#title", rock.String())
	b.click("#relatives .link", "Rope")
	b.click("#relatives .link", "Guard")
	b.sees("#title", guard.String())
}
