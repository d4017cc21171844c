package inspect_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/internal/hamlet"
)

func testRelations(t *testing.T, b *browser) {
	w := ecs.NewWorld(hamlet.Schema)
	rock, _ := w.Spawn(hamlet.KindRock)
	rope, _ := w.Spawn(hamlet.KindRope, ecs.With(hamlet.Tied{From: rock}))
	guard, _ := w.Spawn(hamlet.KindGuard, ecs.With(hamlet.Aim{At: rope}))
	ecs.Resource[hamlet.Match](w).Leader = rope
	for range 53 {
		_, _ = w.Spawn(hamlet.KindItem, ecs.With(hamlet.Held{By: rope}))
	}
	loop := ecs.NewLoop(w)
	b.open(newInspector(t, loop, w, inspect.Config{}), loop.Run)
	b.click("#components .link", "Rope")
	b.sees("#relatives", "and 3 more")
	b.Screenshot("relations")
	b.click("#relatives .link", "Rock")
	b.sees("#title", rock.String())
	b.click("#relatives .link", "Rope")
	b.click("#relatives .link", "Guard")
	b.sees("#title", guard.String())
}
