package ecs_test

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/hamlet"
)

func noteCycles(w *ecs.World) *[]string {
	var texts []string
	ecs.OnCycle(w, func(cycle *ecs.CycleError) { texts = append(texts, cycle.Error()) })
	return &texts
}

func TestACycleIsNamedAndUndone(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	cycles := noteCycles(w)
	items := chainOf(t, w, 3)
	rope := spawn(t, w, hamlet.KindRope, ecs.With(hamlet.Tied{To: items[2]}))
	w.Step()
	equal(t, "whether the rope descends from the second", w.DescendsFrom(rope, items[1]), true)
	equal(t, "whether the first does", w.DescendsFrom(items[0], items[1]), false)
	ecs.Get[hamlet.Held](w, items[1]).By = rope
	step(w, 2)
	equal(t, "errors", strings.Join(*cycles, "\n"),
		"ecs: a cycle of parents: Item #3.1 (Held.by, undone) -> Rope #5.1 (Tied.to) -> Item #4.1 (Held.by) -> #3.1")
	yields(t, "the first's children", w.Children(items[0]), items[1])
	equal(t, "living", w.Len(), 4)
}

func TestUndoingACycleMayUncoverAnother(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	cycles := noteCycles(w)
	items := chainOf(t, w, 2)
	w.Step()
	ecs.Get[hamlet.Held](w, items[0]).By = items[1]
	ecs.Get[hamlet.Held](w, items[1]).By = items[1]
	w.Step()
	equal(t, "errors", len(*cycles), 2)
	yields(t, "the first's parents", w.Parents(items[0]))
	yields(t, "the second's parents", w.Parents(items[1]), items[0])
}

func TestChangesThatAreACycleOnlyHalfwayStand(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	cycles := noteCycles(w)
	items := chainOf(t, w, 2)
	w.Step()
	ecs.Get[hamlet.Held](w, items[0]).By = items[1]
	yields(t, "halfway", w.Children(items[1]), items[0])
	ecs.Get[hamlet.Held](w, items[1]).By = ecs.None
	w.Step()
	equal(t, "errors", len(*cycles), 0)
	yields(t, "afterwards", w.Children(items[1]), items[0])
}

func TestALongCycleGivesAShortError(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	cycles := noteCycles(w)
	items := chainOf(t, w, 50_000)
	w.Step()
	ecs.Get[hamlet.Held](w, items[0]).By = items[len(items)-1]
	w.Step()
	if len(*cycles) != 1 || !strings.HasSuffix((*cycles)[0], "-> 49984 more -> #2.1") {
		t.Errorf("the errors are %.2000q", *cycles)
	}
	yields(t, "the first's parents", w.Parents(items[0]))
}

// If each cycle began the search again, this would take 10^9 steps.
func TestManyCyclesOnOneChainAreUndoneInOnePass(t *testing.T) {
	const length = 50_000
	w := ecs.NewWorld(hamlet.Schema)
	cycles := 0
	ecs.OnCycle(w, func(*ecs.CycleError) { cycles++ })
	type ropeRows struct {
		Entities []ecs.Entity
		Tied     []hamlet.Tied
	}
	must(t, ecs.SpawnMany(w, hamlet.KindRope, length, func(rows ropeRows) {
		for i, e := range rows.Entities[:length-1] {
			rows.Tied[i] = hamlet.Tied{From: rows.Entities[i+1], To: e}
		}
	}))
	w.Step()
	equal(t, "cycles", cycles, length-1)
	equal(t, "living", w.Len(), length)
}

func TestACycleThatNoHookHearsIsLogged(t *testing.T) {
	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	w := ecs.NewWorld(hamlet.Schema)
	item := spawn(t, w, hamlet.KindItem)
	ecs.Get[hamlet.Held](w, item).By = item
	w.Step()
	if want := "a cycle of parents: Item #2.1 (Held.by, undone) -> #2.1"; !strings.Contains(log.String(), want) {
		t.Errorf("the log lacks %q: %s", want, &log)
	}
}
