package ecs_test

import (
	"cmp"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/internal/hamlet"
)

type heldRows struct {
	Entities []ecs.Entity
	Held     []hamlet.Held
}

func heldBy(holder ecs.Entity) ecs.Init { return hamlet.HeldValues{By: ecs.Some(holder)}.Apply }

func yields(t *testing.T, what string, got iter.Seq[ecs.Entity], want ...ecs.Entity) {
	t.Helper()
	if all := slices.Collect(got); !slices.Equal(all, want) {
		t.Errorf("%s: got %v, want %v", what, all, want)
	}
}

func count(all iter.Seq[ecs.Entity]) (n int) {
	for range all {
		n++
	}
	return n
}

func TestALookUpSeesEachWayOfWriting(t *testing.T) {
	ways := map[string]func(w *ecs.World, item, holder ecs.Entity){
		"Get":    func(w *ecs.World, item, holder ecs.Entity) { ecs.Get[hamlet.Held](w, item).By = holder },
		"Access": func(w *ecs.World, item, holder ecs.Entity) { ecs.NewAccess[hamlet.Held](w).Get(item).By = holder },
		"a pointer from before a look-up": func(w *ecs.World, item, holder ecs.Entity) {
			held := ecs.Get[hamlet.Held](w, item)
			count(w.Children(holder))
			held.By = holder
		},
		"a loop": func(w *ecs.World, _, holder ecs.Entity) {
			for table := range ecs.NewQuery[heldRows](w).Tables() {
				count(w.Children(holder))
				table.Held[0].By = holder
			}
		},
		"a loop that breaks": func(w *ecs.World, _, holder ecs.Entity) {
			for table := range ecs.NewQuery[struct{ Held ecs.Optional[hamlet.Held] }](w).Tables() {
				if table.Held != nil {
					count(w.Children(holder))
					table.Held[0].By = holder
					break
				}
			}
		},
		"Parallel": func(w *ecs.World, _, holder ecs.Entity) {
			ecs.NewQuery[heldRows](w).Parallel(func(rows heldRows) { rows.Held[0].By = holder })
		},
		"a handler":            func(w *ecs.World, item, holder ecs.Entity) { hamlet.SendGive(w, item, &hamlet.Give{To: holder}) },
		"a required component": func(w *ecs.World, item, _ ecs.Entity) { hamlet.SendShake(w, item) },
		"Add": func(w *ecs.World, item, holder ecs.Entity) {
			must(t, ecs.Add[hamlet.Held](w, item, heldBy(holder)))
		},
		"Become": func(w *ecs.World, item, holder ecs.Entity) { must(t, w.Become(item, hamlet.KindSpark, heldBy(holder))) },
		"Unpack": func(w *ecs.World, item, holder ecs.Entity) {
			id, _ := ecs.ComponentID[hamlet.Held](w)
			w.Raw().Unpack(item, id, []uint64{uint64(holder), 0})
		},
	}
	for name, write := range ways {
		t.Run(name, func(t *testing.T) {
			w := ecs.NewWorld(hamlet.Schema)
			first := spawn(t, w, hamlet.KindRock)
			second := spawn(t, w, hamlet.KindRock)
			item := spawn(t, w, hamlet.KindItem, ecs.With(hamlet.Held{By: first, Next: second}), ecs.With(hamlet.Grip{}))
			yields(t, "before", w.Children(first), item)
			write(w, item, second)
			yields(t, "the new holder's", w.Children(second), item)
			yields(t, "the old holder's", w.Children(first))
			yields(t, "its parents", w.Parents(item), second)
		})
	}
}

func TestALookUpSeesThinkersAndHooks(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	holder := spawn(t, w, hamlet.KindRock)
	passed := spawn(t, w, hamlet.KindItem, ecs.With(hamlet.Held{Next: holder}))
	hamlet.HeldPass.Once(w, passed, 0)
	w.AddSystem("look", func(ecs.Tick) { yields(t, "after the thinker", w.Children(holder), passed) })
	w.Step()

	ecs.OnAdd(w, func(_ ecs.Entity, held *hamlet.Held) {
		count(w.Children(holder))
		held.By = holder
	})
	hooked := spawn(t, w, hamlet.KindItem)
	yields(t, "after the hook", w.Children(holder), passed, hooked)
}

func TestALookUpSeesSpawnsAndRemovalsAsTheyTakeEffect(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	var items []ecs.Entity
	ecs.OnAdd(w, func(e ecs.Entity, _ *hamlet.Aim) {
		yields(t, "in the hook of the batch's first", w.Children(e), items...)
	})
	var holder ecs.Entity
	w.Batch(func() {
		holder = spawn(t, w, hamlet.KindGuard)
		must(t, ecs.SpawnMany(w, hamlet.KindItem, 3, func(rows heldRows) {
			items = slices.Clone(rows.Entities)
			for i := range rows.Held {
				rows.Held[i].By = holder
			}
		}))
		yields(t, "while they wait", w.Children(holder))
	})
	w.Batch(func() {
		w.Despawn(items[0])
		must(t, ecs.Remove[hamlet.Held](w, items[1]))
		yields(t, "while those wait", w.Children(holder), items[1:]...)
	})
	yields(t, "afterwards", w.Children(holder), items[2])
	equal(t, "the index that is used again", spawn(t, w, hamlet.KindRock).Index(), items[0].Index())
	yields(t, "after that", w.Children(holder), items[2])
}

func TestOldPointersShowByTheEndOfTheSystemOrTick(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	holder := spawn(t, w, hamlet.KindRock)
	var items []ecs.Entity
	for range 100 {
		items = append(items, spawn(t, w, hamlet.KindItem))
	}
	var pointers []*hamlet.Held
	w.AddSystem("write", func(tick ecs.Tick) {
		if tick.Number > 1 {
			return
		}
		for _, e := range items {
			pointers = append(pointers, ecs.Get[hamlet.Held](w, e))
		}
		count(w.Children(holder))
		for _, held := range pointers {
			held.By = holder
		}
	})
	w.AddSystem("read", func(tick ecs.Tick) {
		if tick.Number == 1 {
			yields(t, "in the next system", w.Children(holder), items...)
		}
	})
	w.Step()

	other := spawn(t, w, hamlet.KindRock)
	pointers[0].By = other
	yields(t, "of the holder that it left", w.Children(holder), items[1:]...)
	w.Step()
	yields(t, "after a tick", w.Children(other), items[0])
}

func TestLinksAreLookedUpByComponentOrField(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	match := ecs.Resource[hamlet.Match](w)
	target := spawn(t, w, hamlet.KindRock)
	aims := spawn(t, w, hamlet.KindGuard, ecs.With(hamlet.Aim{At: target}))
	both := spawn(t, w, hamlet.KindGuard, ecs.With(hamlet.Aim{At: target, Fears: target}))
	spawn(t, w, hamlet.KindGuard, ecs.With(hamlet.Aim{Hint: target}))
	fears := ecs.NewRelation(w, func(a *hamlet.Aim) *ecs.Entity { return &a.Fears })
	yields(t, "by component", ecs.Referrers[hamlet.Aim](w, target), aims, both)
	yields(t, "by field", fears.Referrers(target), both)
	yields(t, "as children", w.Children(target))
	yields(t, "of none", ecs.Referrers[hamlet.Aim](w, ecs.None))

	w.Step()
	match.Leader = target
	yields(t, "from a resource", ecs.Referrers[hamlet.Match](w, target), w.Resources())

	w.Despawn(target)
	w.Step()
	equal(t, "a link to the dead", ecs.Get[hamlet.Aim](w, aims).At, target)
	yields(t, "of the dead", fears.Referrers(target), both)
	yields(t, "of the next with its index", fears.Referrers(spawn(t, w, hamlet.KindRock)))

	wantPanic(t, "hamlet.Memory has no field with a relation", func() { count(ecs.Referrers[hamlet.Memory](w, target)) })
	wantPanic(t, "not one of the fields of Aim", func() { ecs.NewRelation(w, func(a *hamlet.Aim) *ecs.Entity { return &a.Hint }) })
}

func TestALoopOverChildrenMayChangeThem(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	holder := spawn(t, w, hamlet.KindRock)
	var items []ecs.Entity
	for range 4 {
		items = append(items, spawn(t, w, hamlet.KindItem, heldBy(holder)))
	}
	var seen []ecs.Entity
	for child := range w.Children(holder) {
		if child == items[0] {
			w.Despawn(items[1])
			ecs.Get[hamlet.Held](w, items[2]).By = ecs.None
			spawn(t, w, hamlet.KindItem, heldBy(holder))
		}
		seen = append(seen, child)
	}
	yields(t, "seen", slices.Values(seen), items[0], items[3])
}

// If each look-up compared all that had been lent, this would make 10^10 comparisons.
func TestLookUpsInsideALoopDoNotRescanIt(t *testing.T) {
	const items = 100_000
	w := ecs.NewWorld(hamlet.Schema)
	must(t, ecs.SpawnMany(w, hamlet.KindItem, items, func(heldRows) {}))
	found := 0
	for table := range ecs.NewQuery[heldRows](w).Tables() {
		for i, e := range table.Entities[1:] {
			ecs.Get[hamlet.Held](w, e).By = table.Entities[i]
			found += count(w.Children(table.Entities[i]))
		}
	}
	equal(t, "found", found, items-1)
}

func TestReadersMayLookUpAtOnce(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	holder := spawn(t, w, hamlet.KindRock)
	item := spawn(t, w, hamlet.KindItem, heldBy(holder))
	read := func() {
		for range 100 {
			equal(t, "its holder", ecs.Get[hamlet.Held](w, item).By, holder)
			yields(t, "children", w.Children(holder), item)
		}
	}
	var readers sync.WaitGroup
	readers.Go(read)
	readers.Go(read)
	readers.Wait()

	must(t, ecs.SpawnMany(w, hamlet.KindGuard, 128, func(struct{}) {}))
	ecs.NewQuery[struct{ Aim []hamlet.Aim }](w).Parallel(func(struct{ Aim []hamlet.Aim }) { read() })
}

func TestASteadyTickWithRelationsAllocatesNothing(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	holder := spawn(t, w, hamlet.KindRock)
	w.AddSystem("replace", func(ecs.Tick) {
		for range w.Children(holder) {
			w.Despawn(holder)
		}
		holder, _ = w.Spawn(hamlet.KindRock)
		_, _ = w.Spawn(hamlet.KindItem, func(d *ecs.Draft) { ecs.Edit[hamlet.Held](d).By = holder })
	})
	step(w, 10)
	equal(t, "allocations", testing.AllocsPerRun(50, w.Step), 0)
}

// hamletAtRandom changes its relations in every way. If looking is set, it also checks look-ups against the fields.
type hamletAtRandom struct {
	*ecs.World
	t       *testing.T
	all     *ecs.Query[struct{ Entities []ecs.Entity }]
	held    *ecs.Query[heldRows]
	looking *rand.Rand
	cycles  int
}

func newHamletAtRandom(t *testing.T, seed uint64) *hamletAtRandom {
	w := ecs.NewWorld(hamlet.Schema, ecs.Seed(seed))
	c := &hamletAtRandom{World: w, t: t, all: ecs.NewQuery[struct{ Entities []ecs.Entity }](w), held: ecs.NewQuery[heldRows](w)}
	ecs.OnCycle(w, func(*ecs.CycleError) { c.cycles++ })
	w.AddSystem("change", func(ecs.Tick) { c.changeSome() })
	return c
}

func (c *hamletAtRandom) living() (all []ecs.Entity) {
	for table := range c.all.Tables() {
		all = append(all, table.Entities...)
	}
	all = slices.DeleteFunc(all, func(e ecs.Entity) bool { return !c.Alive(e) })
	slices.SortFunc(all, func(a, b ecs.Entity) int { return cmp.Compare(a.Index(), b.Index()) })
	return all
}

// parentsOf reads the fields in a way that lends nothing.
func (c *hamletAtRandom) parentsOf(e ecs.Entity) (parents []ecs.Entity) {
	words := make([]uint64, 2)
	if held, _ := ecs.ComponentID[hamlet.Held](c.World); c.Raw().Pack(e, held, words) {
		parents = append(parents, ecs.Entity(words[0]))
	}
	if tied, _ := ecs.ComponentID[hamlet.Tied](c.World); c.Raw().Pack(e, tied, words) {
		parents = append(parents, ecs.Entity(words[0]), ecs.Entity(words[1]))
	}
	return slices.DeleteFunc(parents, func(parent ecs.Entity) bool { return parent == ecs.None })
}

func (c *hamletAtRandom) changeSome() {
	known := append(c.living(), ecs.None)
	pick := func() ecs.Entity { return known[c.Rand().IntN(len(known))] }
	for range 8 {
		c.change(pick)
		if c.looking != nil && c.looking.IntN(3) == 0 {
			target := known[c.looking.IntN(len(known))]
			want := slices.DeleteFunc(c.living(), func(e ecs.Entity) bool { return !slices.Contains(c.parentsOf(e), target) })
			yields(c.t, fmt.Sprint("the children of ", target), c.Children(target), want...)
		}
	}
}

// change ignores errors, since the entity may be gone.
func (c *hamletAtRandom) change(pick func() ecs.Entity) {
	switch e := pick(); c.Rand().IntN(12) {
	case 0, 1:
		spawn(c.t, c.World, hamlet.KindItem, heldBy(e))
	case 2:
		spawn(c.t, c.World, hamlet.KindRope, ecs.With(hamlet.Tied{From: e, To: pick()}))
	case 3:
		spawn(c.t, c.World, hamlet.KindRock)
	case 4:
		c.Despawn(e)
	case 5:
		_ = ecs.Add[hamlet.Held](c.World, e, heldBy(pick()))
	case 6:
		_ = ecs.Remove[hamlet.Held](c.World, e)
	case 7:
		_ = c.Become(e, hamlet.KindRope, hamlet.TiedValues{To: ecs.Some(pick())}.Apply)
	case 8:
		hamlet.SendGive(c.World, e, &hamlet.Give{To: pick()})
	case 9:
		for table := range c.held.Tables() {
			table.Held[c.Rand().IntN(len(table.Held))].By = pick()
		}
	default:
		if tied := ecs.Get[hamlet.Tied](c.World, e); tied != nil {
			tied.From = pick()
		}
	}
}

func (c *hamletAtRandom) checkSettled() {
	for _, e := range c.living() {
		for _, parent := range c.parentsOf(e) {
			if !c.Alive(parent) || c.DescendsFrom(parent, e) {
				c.t.Fatalf("after tick %d, the parent %v of %v is dead or its descendant", c.Tick(), parent, e)
			}
		}
	}
}

func TestRandomRelationsHoldWithAndWithoutLookUpsAndSaves(t *testing.T) {
	for seed := range uint64(4) {
		blind := newHamletAtRandom(t, seed)
		looking := newHamletAtRandom(t, seed)
		looking.looking = rand.New(rand.NewPCG(seed, 1))
		for tick := range 150 {
			for _, c := range []*hamletAtRandom{blind, looking} {
				c.changeSome()
				c.Step()
			}
			looking.checkSettled()
			if tick%25 == 0 {
				data, err := save.MarshalAll(looking.World, nil)
				must(t, err)
				saved, err := save.ParseAll(data)
				must(t, err)
				must(t, saved.Load(looking.World))
			}
			if looking.Hash() != blind.Hash() {
				t.Fatalf("seed %d: the hashes differ after tick %d", seed, blind.Tick())
			}
		}
		if blind.cycles == 0 || blind.cycles != looking.cycles {
			t.Errorf("seed %d: there were %d cycles, and %d with look-ups", seed, blind.cycles, looking.cycles)
		}
	}
}

// BenchmarkRelations has holders of four items each. A look-up should take as long in each size of world.
func BenchmarkRelations(b *testing.B) {
	for _, items := range []int{1000, 100_000} {
		w := ecs.NewWorld(hamlet.Schema)
		var holder, item ecs.Entity
		for i := range items {
			if i%4 == 0 {
				holder, _ = w.Spawn(hamlet.KindRock)
			}
			item, _ = w.Spawn(hamlet.KindItem, heldBy(holder))
		}
		w.Step()
		b.Run(fmt.Sprint("write and look up/", items), func(b *testing.B) {
			for b.Loop() {
				ecs.Get[hamlet.Held](w, item).By = holder
				count(w.Children(holder))
			}
		})
		b.Run(fmt.Sprint("tick/", items), func(b *testing.B) {
			for b.Loop() {
				w.Step()
			}
		})
	}
}
