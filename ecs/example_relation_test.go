package ecs_test

import (
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/hamlet" // as chitin gen writes it
)

// The schema has `Held: {state: {by: {type: entity, relation: parent}}}`.
func ExampleWorld_Children() {
	w := ecs.NewWorld(hamlet.Schema)
	guard, _ := w.Spawn(hamlet.KindGuard)
	rope, _ := w.Spawn(hamlet.KindRope, ecs.With(hamlet.Held{By: guard}))
	item, _ := w.Spawn(hamlet.KindItem)

	ecs.Get[hamlet.Held](w, item).By = guard
	for child := range w.Children(guard) {
		fmt.Println("the guard holds:", w.KindName(w.KindOf(child)))
	}

	w.Despawn(guard)
	w.Step()
	fmt.Println(w.Alive(rope), w.Alive(item))
	// Output:
	// the guard holds: Rope
	// the guard holds: Item
	// false false
}

// The schema gives Aim's fields at and fears `relation: link`.
func ExampleNewRelation() {
	w := ecs.NewWorld(hamlet.Schema)
	aimingAt := ecs.NewRelation(w, func(a *hamlet.Aim) *ecs.Entity { return &a.At })
	rock, _ := w.Spawn(hamlet.KindRock)
	_, _ = w.Spawn(hamlet.KindGuard, ecs.With(hamlet.Aim{At: rock}))
	_, _ = w.Spawn(hamlet.KindGuard, ecs.With(hamlet.Aim{Fears: rock}))

	for guard := range aimingAt.Referrers(rock) {
		fmt.Println(guard, "aims at it")
	}
	for guard := range ecs.Referrers[hamlet.Aim](w, rock) {
		fmt.Println(guard, "aims at it or fears it")
	}
	// Output:
	// #3.1 aims at it
	// #3.1 aims at it or fears it
	// #4.1 aims at it or fears it
}

func ExampleOnCycle() {
	w := ecs.NewWorld(hamlet.Schema)
	ecs.OnCycle(w, func(cycle *ecs.CycleError) { fmt.Println(cycle) })
	bag, _ := w.Spawn(hamlet.KindItem)
	pouch, _ := w.Spawn(hamlet.KindItem, ecs.With(hamlet.Held{By: bag}))
	w.Step()

	fmt.Println("it would be a cycle:", w.DescendsFrom(pouch, bag))
	ecs.Get[hamlet.Held](w, bag).By = pouch
	w.Step()
	fmt.Println("the bag is held by", ecs.Get[hamlet.Held](w, bag).By)
	// Output:
	// it would be a cycle: true
	// ecs: a cycle of parents: Item #2.1 (Held.by, undone) -> Item #3.1 (Held.by) -> #2.1
	// the bag is held by none
}
