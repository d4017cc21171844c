package ecs_test

import (
	"fmt"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/gensupport"
)

type (
	paired        struct{}
	unsavedPaired struct{}
	removedOnly   struct{}
)

func TestAWithdrawalLeavesNothingBehind(t *testing.T) {
	for saved, want := range map[bool]string{true: "[hook removedOnly unsavedPaired]", false: "[hook removedOnly unsavedPaired paired]"} {
		var ran []string
		drop := func(name string, w *ecs.World) {
			ran = append(ran, name)
			spawn(t, w, ecs.NoKind)
			must(t, ecs.SpawnMany[struct{ Entities []ecs.Entity }](w, ecs.NoKind, 3, nil))
		}
		w := ecs.NewWorld(gensupport.Package{Name: "test", Components: []gensupport.AnyComponent{
			gensupport.Component[paired]{
				Name:     "Paired",
				OnCreate: gensupport.Hook(func(*paired, plainContext) {}),
				OnRemove: gensupport.Hook(func(_ *paired, ctx plainContext) { drop("paired", ctx.World) }),
			},
			gensupport.Component[unsavedPaired]{
				Name: "UnsavedPaired", Transient: true,
				OnCreate: gensupport.Hook(func(*unsavedPaired, plainContext) {}),
				OnRemove: gensupport.Hook(func(_ *unsavedPaired, ctx plainContext) { drop("unsavedPaired", ctx.World) }),
			},
			gensupport.Component[removedOnly]{
				Name:     "RemovedOnly",
				OnRemove: gensupport.Hook(func(_ *removedOnly, ctx plainContext) { drop("removedOnly", ctx.World) }),
			},
		}}.Schema())
		type plain struct{}
		ecs.OnRemove(w, func(ecs.Entity, *plain) { drop("hook", w) })
		e := spawn(t, w, ecs.NoKind, ecs.With(paired{}), ecs.With(unsavedPaired{}), ecs.With(removedOnly{}), ecs.With(plain{}))
		var made, warnings int
		w.Raw().Observe(ecs.Observer{Spawned: func(ecs.Entity) { made++ }, Warn: func(error) { warnings++ }})

		must(t, w.Raw().Withdraw(ecs.Withdrawal{Entities: []ecs.Entity{e}, Saved: saved}))
		equal(t, "hooks", fmt.Sprint(ran), want)
		equal(t, "entities", w.Len(), 0)
		equal(t, "made", made, 0)
		equal(t, "warnings", warnings, 1)

		w.Despawn(spawn(t, w, ecs.NoKind, ecs.With(paired{})))
		equal(t, "after a death", w.Len(), 4)
	}
}
