package ecs_test

import (
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
)

func TestEachYieldsTheLivingOfEveryTable(t *testing.T) {
	type count struct{ N int }
	type tag struct{ On bool }
	w := ecs.NewWorld(nil)
	var all []ecs.Entity
	for _, inits := range [][]ecs.Init{
		{ecs.With(count{1})}, {ecs.With(count{2})}, {ecs.With(count{3}), ecs.With(tag{})}, {ecs.With(tag{})},
	} {
		e, err := w.Spawn(ecs.NoKind, inits...)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, e)
	}
	var seen []int
	for e, c := range ecs.Each[count](w) {
		seen = append(seen, c.N)
		c.N *= 10
		if e == all[0] {
			w.Despawn(all[1])
		}
	}
	slices.Sort(seen)
	if !slices.Equal(seen, []int{1, 3}) || ecs.Get[count](w, all[2]).N != 30 {
		t.Errorf("it yielded %v, and left the last as %v", seen, ecs.Get[count](w, all[2]))
	}

	for range ecs.Each[count](w) {
		break
	}
	if e, _ := w.Spawn(ecs.NoKind, ecs.With(count{4})); !ecs.Has[count](w, e) {
		t.Error("changes still wait after a loop that was left early")
	}
}
