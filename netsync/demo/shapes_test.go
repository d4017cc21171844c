package demo_test

import (
	"math/rand/v2"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	buffs "github.com/chitin-ecs/chitin/netsync/demo/internal/buffs"
)

type buff struct {
	has    func(*ecs.World, ecs.Entity) bool
	toggle func(*ecs.World, ecs.Entity) error
}

func buffOf[C any]() buff {
	has := func(w *ecs.World, e ecs.Entity) bool { return ecs.Get[C](w, e) != nil }
	return buff{has, func(w *ecs.World, e ecs.Entity) error {
		if has(w, e) {
			return ecs.Remove[C](w, e)
		}
		return ecs.Add[C](w, e)
	}}
}

var allBuffs = []buff{
	buffOf[buffs.Buff0](), buffOf[buffs.Buff1](), buffOf[buffs.Buff2](), buffOf[buffs.Buff3](), buffOf[buffs.Buff4](),
	buffOf[buffs.Buff5](), buffOf[buffs.Buff6](), buffOf[buffs.Buff7](), buffOf[buffs.Buff8](), buffOf[buffs.Buff9](),
	buffOf[buffs.Buff10](), buffOf[buffs.Buff11](), buffOf[buffs.Buff12](), buffOf[buffs.Buff13](), buffOf[buffs.Buff14](),
}

const soldiers = 100

// buffSets returns a bit for each buff of each soldier.
func buffSets(w *ecs.World) (sets [soldiers]int) {
	for table := range ecs.NewQuery[struct {
		Entities []ecs.Entity
		Unit     []buffs.Unit
	}](w).Tables() {
		for i, e := range table.Entities {
			for bit, b := range allBuffs {
				if b.has(w, e) {
					sets[table.Unit[i].Number] |= 1 << bit
				}
			}
		}
	}
	return sets
}

func TestUnusedSetsOfComponentsAreForgotten(t *testing.T) {
	if testing.Short() {
		t.Skip("it records 20,000 sets of components")
	}
	w := ecs.NewWorld(buffs.Schema)
	random := rand.New(rand.NewPCG(1, 2))
	var units []ecs.Entity
	for i := range soldiers {
		units = append(units, spawn(t, w, buffs.KindSoldier, ecs.With(buffs.Unit{Number: int32(i)})))
	}
	// The rocks make a key frame so large that, by size alone, none would fall due.
	for range 8000 {
		spawn(t, w, buffs.KindRock, ecs.With(buffs.Ballast{Noise: random.Int64()}))
	}
	f := film(t, w)
	var recorded [][soldiers]int
	seen := map[int]bool{}
	for len(seen) < 20_000 {
		for _, e := range units {
			must(t, allBuffs[random.IntN(len(allBuffs))].toggle(w, e))
		}
		f.Step()
		sets := buffSets(w)
		recorded = append(recorded, sets)
		for _, set := range sets {
			seen[set] = true
		}
	}

	data := f.end(t)
	v := view(t, data, buffs.Schema)
	v.show(0)
	for _, want := range recorded {
		must(t, v.Err())
		equal(t, "the buffs", buffSets(v.world), want)
		v.wait(tick)
	}
}
