package ecs_test

import (
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/hamlet"
)

// chainOf returns items, each held by the one before.
func chainOf(t *testing.T, w *ecs.World, length int) (items []ecs.Entity) {
	must(t, ecs.SpawnMany(w, hamlet.KindItem, length, func(rows heldRows) {
		items = slices.Clone(rows.Entities)
		for i, holder := range items[:length-1] {
			rows.Held[i+1].By = holder
		}
	}))
	return items
}

func TestAChainOfAnyDepthDiesInOneTick(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	items := chainOf(t, w, 100_000)
	var removed []ecs.Entity
	ecs.OnRemove(w, func(e ecs.Entity, _ *hamlet.Held) { removed = append(removed, e) })
	w.AddSystem("burn", func(ecs.Tick) { w.Despawn(items[0]) }, ecs.Late)
	w.Step()
	equal(t, "living", w.Len(), 0)
	equal(t, "whether parents went first", slices.Equal(removed, items), true)
}

func TestAnEntityDiesWithAnyOfItsParents(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	post := spawn(t, w, hamlet.KindRock)
	boat := spawn(t, w, hamlet.KindRock)
	rope := spawn(t, w, hamlet.KindRope, ecs.With(hamlet.Tied{From: post, To: boat}))
	loop := spawn(t, w, hamlet.KindRope, ecs.With(hamlet.Tied{From: post, To: post}))
	yields(t, "the rope's parents", w.Parents(rope), post, boat)
	yields(t, "the loop's parents", w.Parents(loop), post)
	yields(t, "the post's children", w.Children(post), rope, loop)
	w.Despawn(boat)
	w.Step()
	yields(t, "the post's children afterwards", w.Children(post), loop)
	equal(t, "living", w.Len(), 2)
}

func TestAParentThatWasAlreadyDeadTakesItsChild(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	dead := spawn(t, w, hamlet.KindRock)
	w.Despawn(dead)
	spawn(t, w, hamlet.KindRock) // with its index
	written := spawn(t, w, hamlet.KindItem)
	w.Step()
	ecs.Get[hamlet.Held](w, written).By = dead
	spawn(t, w, hamlet.KindItem, heldBy(dead))
	spawn(t, w, hamlet.KindItem, heldBy(ecs.Entity(1<<63|1<<31)))
	w.Step()
	equal(t, "living", w.Len(), 1)
}

func TestARemovalHookCanRescueChildren(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	items := chainOf(t, w, 4)
	ecs.OnRemove(w, func(e ecs.Entity, _ *hamlet.Held) {
		if e != items[1] {
			return
		}
		for child := range w.Children(e) {
			ecs.Get[hamlet.Held](w, child).By = ecs.None
		}
	})
	w.Despawn(items[0])
	w.Step()
	yields(t, "what is left", w.Children(items[2]), items[3])
	equal(t, "living", w.Len(), 2)
}

func TestWhatRemovalHooksDespawnLosesItsChildrenToo(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	var next ecs.Entity
	for range 2000 {
		holder := spawn(t, w, hamlet.KindRock)
		spawn(t, w, hamlet.KindItem, ecs.With(hamlet.Held{By: holder, Next: next}))
		next = holder
	}
	ecs.OnRemove(w, func(_ ecs.Entity, held *hamlet.Held) { w.Despawn(held.Next) })
	w.Despawn(next)
	w.Step()
	equal(t, "living", w.Len(), 0)
}

func TestAHookThatKeepsMakingOrphansPanics(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	holder := spawn(t, w, hamlet.KindRock)
	spawn(t, w, hamlet.KindItem, heldBy(holder))
	ecs.OnRemove(w, func(_ ecs.Entity, held *hamlet.Held) { spawn(t, w, hamlet.KindItem, heldBy(held.By)) })
	w.Despawn(holder)
	wantPanic(t, "giving an entity a dead parent", w.Step)
}

func TestAMirrorKeepsOrphansAndCycles(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema, ecs.Mirror())
	items := chainOf(t, w, 4)
	ecs.Get[hamlet.Held](w, items[2]).By = items[3]
	w.Despawn(items[0])
	w.Step()
	yields(t, "the dead parent's", w.Children(items[0]), items[1])
	yields(t, "on the cycle", w.Children(items[3]), items[2])
	equal(t, "whether the cycle descends from another", w.DescendsFrom(items[2], items[1]), false)
}

func TestObserversHearOfNewParentsOnce(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	var heard []ecs.Entity
	w.Raw().Observe(ecs.Observer{Reparented: func(e ecs.Entity) { heard = append(heard, e) }})
	settle := func(what string, want ...ecs.Entity) {
		t.Helper()
		heard = nil
		must(t, w.Raw().SettleRelations())
		yields(t, what, slices.Values(heard), want...)
		equal(t, "unsettled "+what, w.Raw().Unsettled(), false)
	}
	items := chainOf(t, w, 3)
	equal(t, "unsettled at first", w.Raw().Unsettled(), true)
	settle("after spawning", items[1:]...)
	ecs.Get[hamlet.Held](w, items[1]).By = ecs.None
	count(w.Children(items[0]))
	ecs.Get[hamlet.Held](w, items[1]).By = items[0]
	settle("after a change and its reverse")
	must(t, ecs.Remove[hamlet.Held](w, items[2]))
	settle("after a removal", items[2])
	w.Despawn(items[0])
	equal(t, "unsettled with an orphan", w.Raw().Unsettled(), true)
	settle("after a despawn")
}
