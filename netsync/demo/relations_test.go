package demo_test

import (
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/hamlet"
)

func TestADemoLooksUpChildrenAtEachMoment(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	rock := spawn(t, w, hamlet.KindRock)
	guard := spawn(t, w, hamlet.KindGuard)
	spark := spawn(t, w, hamlet.KindSpark, ecs.With(hamlet.Held{By: rock})) // which no save has, but a demo does
	f := film(t, w).steps(10)
	ecs.Get[hamlet.Held](w, spark).By = guard
	f.steps(10)
	w.Despawn(guard)
	v := view(t, f.steps(10).end(t), hamlet.Schema)

	for _, moment := range []struct {
		at   time.Duration
		want string
	}{{500, "Rock holds Spark"}, {1500, "Guard holds Spark"}, {2500, ""}, {1500, "Guard holds Spark"}, {500, "Rock holds Spark"}} {
		v.show(moment.at * time.Millisecond)
		got := ""
		for _, e := range entities(v.world) {
			for child := range v.world.Children(e) {
				got += v.world.KindName(v.world.KindOf(e)) + " holds " + v.world.KindName(v.world.KindOf(child))
			}
		}
		equal(t, (moment.at * time.Millisecond).String(), got, moment.want)
	}
}
