package demo_test

import (
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	after "github.com/chitin-ecs/chitin/netsync/demo/internal/after"
	before "github.com/chitin-ecs/chitin/netsync/demo/internal/before"
)

var keep = flag.String("keep", "", "write the first release's demo to this file, for a new format")

func firstRelease(t *testing.T) []byte {
	w := ecs.NewWorld(before.Schema)
	crate, tower, ghost := spawn(t, w, before.KindCrate), spawn(t, w, before.KindTower), spawn(t, w, before.KindGhost)
	*ecs.Get[before.Life](w, crate) = before.Life{Most: 30, Lost: -4, Friend: tower, Mood: before.MoodAngry, Spare: 9, Kills: 5}
	ecs.Get[before.Life](w, tower).Friend = ghost
	f := film(t, w).steps(1)
	ecs.Get[before.Place](w, crate).At, ecs.Resource[before.Match](w).Round = mgl32.Vec2{3.5, -1}, 2
	before.EmitHit(w, crate, before.Hit{Damage: 12, By: tower})
	before.EmitBoo(w, ghost)
	return f.steps(1).end(t)
}

// The kept files must open for ever: never record them again.
func TestOldDemosPlayWithANewSchema(t *testing.T) {
	fresh := firstRelease(t)
	if *keep != "" {
		must(t, os.WriteFile(*keep, fresh, 0o644))
	}
	files := [][]byte{fresh}
	for _, name := range []string{"format1.demo", "format2.demo"} {
		kept, err := os.ReadFile("testdata/" + name)
		must(t, err)
		files = append(files, kept)
	}
	for _, data := range files {
		v, events := view(t, data, after.Schema), ""
		w, kinds := v.world, map[ecs.Kind]ecs.Entity{}
		v.Client().OnEnter(func(e ecs.Entity) { kinds[w.KindOf(e)] = e })
		netsync.OnEvent(v.Client(), func(subject ecs.Entity, e after.Struck) {
			events += fmt.Sprint(w.KindName(w.KindOf(subject)), " by ", w.KindName(w.KindOf(e.By)), " for ", e.Amount, e.At)
		})
		v.playToEnd(tick)
		must(t, v.Err())

		box, tower := kinds[after.KindBox], kinds[after.KindTower]
		equal(t, "entities", w.Len(), 2)
		equal(t, "health", *ecs.Get[after.Health](w, box), after.Health{Most: 30, Shield: 7, Mood: after.MoodFurious, Ally: tower, Lost: -4, Kills: 1})
		equal(t, "place", ecs.Get[after.Place](w, box).At, mgl32.Vec3{3.5, -1, 0})
		equal(t, "a reference to a kind that is gone", ecs.Get[after.Health](w, tower).Ally, ecs.None)
		equal(t, "a new component", ecs.Get[after.Armour](w, tower).Plates, 3)
		equal(t, "a resource", ecs.Resource[after.Match](w).Round, 2)
		equal(t, "a new resource", ecs.Resource[after.Weather](w).Wind, 2)
		equal(t, "events", events, "Box by Tower for 12 [0 0 0]")
		equal(t, "losses", fmt.Sprint(v.Losses()), `[game.Boo: the event is gone game.Ghost: the kind is gone, and its entities with it game.Life.spare: the field is gone game.Rust: the component is gone]`)
	}
}
