package save_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/internal/hamlet"
	"github.com/chitin-ecs/chitin/internal/stored"
)

func loadedHamlet(t *testing.T, s *save.Save) *ecs.World {
	t.Helper()
	w := ecs.NewWorld(hamlet.Schema)
	must(t, s.Load(w))
	return w
}

// hamletWith reads the hamlet's schema with pairs of text replaced.
func hamletWith(t *testing.T, oldAndNew ...string) *ecs.World {
	t.Helper()
	text, err := os.ReadFile("../../internal/hamlet/schema.yaml")
	must(t, err)
	path := filepath.Join(t.TempDir(), "schema.yaml")
	must(t, os.WriteFile(path, []byte(strings.NewReplacer(oldAndNew...).Replace(string(text))), 0o666))
	schema, err := dynamic.Load(path)
	must(t, err)
	return ecs.NewWorld(schema)
}

func hamletSavingAll(t *testing.T) *ecs.World { return hamletWith(t, "save: false", "save: true") }

func held(by ecs.Entity) ecs.Init { return ecs.With(hamlet.Held{By: by}) }

func TestUnsavedFieldsAndComponentsStartAfresh(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	guard := spawn(t, w, hamlet.KindGuard, ecs.With(hamlet.Memory{Kept: 1, Mood: 9, Last: 2, Cache: ecs.ListOf[[64]int64, int64](5)}))
	rock := spawn(t, w, hamlet.KindRock, ecs.With(hamlet.Route{}), ecs.With(hamlet.Memory{Mood: 9, Last: 4}), ecs.With(hamlet.Held{Next: guard}))
	stripped := spawn(t, w, hamlet.KindGuard)
	must(t, ecs.Remove[hamlet.Route](w, stripped))
	*ecs.Get[hamlet.Route](w, guard) = hamlet.Route{Pace: 8, Goal: 6, Created: 5}
	ecs.Resource[hamlet.Scratch](w).Count = 1
	ecs.Resource[hamlet.Match](w).Round = 2
	step(w, 15)

	loaded := loadedHamlet(t, saved(t, w))
	equal(t, "a kind's fields", *ecs.Get[hamlet.Memory](loaded, guard), hamlet.Memory{Kept: 1, Mood: 5, Last: 2})
	equal(t, "an added component's fields", *ecs.Get[hamlet.Memory](loaded, rock), hamlet.Memory{Mood: 3, Last: 4})
	equal(t, "a kind's component", *ecs.Get[hamlet.Route](loaded, guard), hamlet.Route{Pace: 2, Created: 1})
	equal(t, "an added component", ecs.Has[hamlet.Route](loaded, rock), false)
	equal(t, "a removed component", ecs.Has[hamlet.Route](loaded, stripped), false)
	equal(t, "the unsaved resource", ecs.Resource[hamlet.Scratch](loaded).Count, 7)
	equal(t, "the saved resource", ecs.Resource[hamlet.Match](loaded).Round, 2)
	due, _ := hamlet.RoutePlan.Due(loaded, guard)
	equal(t, "when the thinker is due", due, 2500)
}

func TestUnsavedValuesAreNotInTheFile(t *testing.T) {
	build := func(secret int32) []byte {
		w := ecs.NewWorld(hamlet.Schema)
		for range 100 {
			guard := spawn(t, w, hamlet.KindGuard, hamlet.RouteValues{Goal: ecs.Some(secret)}.Apply)
			ecs.Get[hamlet.Memory](w, guard).Cache.Append(int64(secret))
			hamlet.RoutePlan.Once(w, guard, ecs.Duration(secret))
			spawn(t, w, hamlet.KindSpark, held(ecs.Entity(secret)))
		}
		ecs.Resource[hamlet.Scratch](w).Count = secret
		return marshal(t, w)
	}
	data := build(1)
	equal(t, "whether the files are the same", slices.Equal(data, build(123456)), true)
	// The caches alone have 6,500 words.
	if _, _, world := sectionsOf(t, data); len(world) > 2000 {
		t.Errorf("the world takes %d bytes", len(world))
	}
}

func TestTheTuningOfAnUnsavedComponentIsSaved(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	guard := spawn(t, w, hamlet.KindGuard)
	must(t, w.Raw().SetValues(hamletWith(t, "pace: 2", "pace: 6").Raw().Values()))
	equal(t, "the pace", ecs.Get[hamlet.Route](loadedHamlet(t, saved(t, w)), guard).Pace, 6)
}

// sparkyHamlet has unsaved entities, with children, followers and links. Only the first two that it returns outlast a save.
func sparkyHamlet(t *testing.T) (w *ecs.World, guard, follower ecs.Entity, unsaved []ecs.Entity) {
	w = ecs.NewWorld(hamlet.Schema)
	guard = spawn(t, w, hamlet.KindGuard, ecs.With(hamlet.Memory{Kept: 1, Mood: 9}), hamlet.RouteValues{Goal: ecs.Some[int32](4)}.Apply)
	spark := spawn(t, w, hamlet.KindSpark, held(guard))
	item := spawn(t, w, hamlet.KindItem, held(spark))
	rope := spawn(t, w, hamlet.KindRope, ecs.With(hamlet.Tied{From: guard, To: item}))
	follower = spawn(t, w, hamlet.KindRock, ecs.With(hamlet.Following{Leader: spark}))
	unsaved = []ecs.Entity{spark, item, rope, spawn(t, w, hamlet.KindEmber)}
	ecs.Get[hamlet.Aim](w, guard).At = spark
	for _, e := range unsaved[:2] {
		hamlet.HeldPass.Once(w, e, ecs.Second)
		w.Raw().SetRule(e, ecs.EntityRule{Priority: 2})
	}
	return w, guard, follower, unsaved
}

func TestUnsavedEntitiesTakeTheirChildrenAndLeaveDeadHandles(t *testing.T) {
	w, guard, follower, unsaved := sparkyHamlet(t)
	all, err := save.MarshalAll(w, nil)
	must(t, err)
	beforeTheKey, err := save.Parse(all)
	must(t, err)
	for name, s := range map[string]*save.Save{"saved with the key": saved(t, w), "saved before the key": beforeTheKey} {
		t.Run(name, func(t *testing.T) {
			loaded := loadedHamlet(t, s)
			equal(t, "living", loaded.Len(), 2)
			equal(t, "the follower", loaded.Alive(follower) && !ecs.Has[hamlet.Following](loaded, follower), true)
			equal(t, "an unsaved field", *ecs.Get[hamlet.Memory](loaded, guard), hamlet.Memory{Kept: 1, Mood: 5})
			equal(t, "an unsaved component", *ecs.Get[hamlet.Route](loaded, guard), hamlet.Route{Pace: 2, Created: 1})
			equal(t, "the link", ecs.Get[hamlet.Aim](loaded, guard).At, unsaved[0])
			for range 10 {
				spawn(t, loaded, hamlet.KindRock)
			}
			step(loaded, 20)
			for _, e := range unsaved {
				_, ruled := loaded.Raw().Rule(e)
				equal(t, fmt.Sprint("whether there is anything of ", e), loaded.Alive(e) || ruled, false)
			}
		})
	}
}

func TestMarshalAllKeepsEverything(t *testing.T) {
	w, _, _, _ := sparkyHamlet(t)
	data, err := save.MarshalAll(w, nil)
	must(t, err)
	s, err := save.ParseAll(data)
	must(t, err)
	equal(t, "the hash", loadedHamlet(t, s).Hash(), w.Hash())
}

func TestWhatWasUnsavedMayChangeWithoutLoss(t *testing.T) {
	w, guard, _, _ := sparkyHamlet(t)
	s := saved(t, w)
	for name, now := range map[string]*ecs.World{
		"it is saved now": hamletSavingAll(t),
		"it is gone":      hamletWith(t, "cache:", "other:", "Route", "Way", "Scratch", "Pad", "Following", "Trailing", "Spark", "Flash", "Ember", "Coal"),
		"it has new types": hamletWith(t, "type: list, of: int64", "type: string", "goal: int", "goal: vec3",
			"pace: {type: int, default: 1}", "pace: {type: int, default: 1}, haste: {type: int, default: 2}"),
	} {
		if err := s.Load(now); err != nil {
			t.Fatalf("if %s: %v", name, err)
		}
		memory, err := dynamic.Get(now, guard, "Memory")
		must(t, err)
		equal(t, "the fields if "+name, fmt.Sprint(memory["kept"], memory["mood"]), "1 5")
	}
}

func TestChildrenOfAKindThatIsGoneAreALoss(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	spawn(t, w, hamlet.KindItem, held(spawn(t, w, hamlet.KindItem, held(spawn(t, w, hamlet.KindRock)))))
	spawn(t, w, hamlet.KindItem)
	now := hamletWith(t, "  Rock:\n", "")
	losses, err := saved(t, w).LoadWithLosses(now)
	must(t, err)
	equal(t, "the losses", fmt.Sprint(losses),
		"[hamlet.Item: the entity goes with its parent (2 in the save) hamlet.Rock: the kind is gone, and its entities with it (1 in the save)]")
	equal(t, "living", now.Len(), 1)
}

func TestASaveThatHoldsACycleIsRefused(t *testing.T) {
	unrelated := hamletWith(t, "relation: parent", "relation: link")
	bag := spawn(t, unrelated, hamlet.KindItem)
	pouch := spawn(t, unrelated, hamlet.KindItem)
	must(t, dynamic.Set(unrelated, bag, "Held", dynamic.Values{"by": pouch}))
	must(t, dynamic.Set(unrelated, pouch, "Held", dynamic.Values{"by": bag}))
	w := ecs.NewWorld(hamlet.Schema)
	spawn(t, w, hamlet.KindRock)
	before := w.Hash()
	err := saved(t, unrelated).Load(w)
	if cycle, ok := errors.AsType[*ecs.CycleError](err); !ok || !strings.HasSuffix(cycle.Error(), "Item #2.1 (Held.by) -> Item #3.1 (Held.by) -> #2.1") {
		t.Errorf("got %v", err)
	}
	equal(t, "the hash", w.Hash(), before)
}

func TestACycleThatIsYetToBeUndoneIsSavedUndone(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	ecs.OnCycle(w, func(*ecs.CycleError) {})
	bag := spawn(t, w, hamlet.KindItem, held(spawn(t, w, hamlet.KindRock)))
	pouch := spawn(t, w, hamlet.KindItem, held(bag))
	w.Step()
	ecs.Get[hamlet.Held](w, bag).By = pouch
	before := w.Hash()
	loaded := loadedHamlet(t, saved(t, w))
	equal(t, "the saved world's hash", w.Hash(), before)
	w.Step()
	loaded.Step()
	equal(t, "the hash after a tick", loaded.Hash(), w.Hash())
}

func TestADamagedSaveOfRelationsIsRefusedOrRuns(t *testing.T) {
	w, _, _, _ := sparkyHamlet(t)
	all, err := save.MarshalAll(w, nil)
	must(t, err)
	random := rand.New(rand.NewPCG(1, 1))
	loaded := ecs.NewWorld(hamlet.Schema)
	ecs.OnCycle(loaded, func(cycle *ecs.CycleError) { t.Error(cycle) })
	loads := 0
	for _, data := range [][]byte{marshal(t, w), all} {
		format, schema, world := sectionsOf(t, data)
		for range 100 {
			damaged := slices.Clone(world)
			damaged[len(damaged)-1-random.IntN(min(len(damaged), 200))] = byte(random.IntN(10))
			file := stored.AppendHeader(nil, magic, uint32(format))
			for _, section := range [][]byte{nil, schema, damaged} {
				file = stored.AppendSection(file, section)
			}
			if s, err := save.Parse(file); err == nil && s.Load(loaded) == nil {
				loads++
				loaded.Step()
				must(t, saved(t, loaded).Load(loaded))
			}
		}
	}
	if loads == 0 || loads == 200 {
		t.Errorf("%d of 200 load", loads)
	}
}

// The schema has `save: false` on the kind Spark, the component Route and the field Memory.mood.
func Example_unsaved() {
	w := ecs.NewWorld(hamlet.Schema)
	guard, _ := w.Spawn(hamlet.KindGuard, ecs.With(hamlet.Memory{Kept: 1, Mood: 9}))
	spark, _ := w.Spawn(hamlet.KindSpark)
	ecs.Get[hamlet.Route](w, guard).Goal = 12

	data, _ := save.Marshal(w, nil)
	s, _ := save.Parse(data)
	loaded := ecs.NewWorld(hamlet.Schema)
	fmt.Println("error:", s.Load(loaded))
	memory := ecs.Get[hamlet.Memory](loaded, guard)
	fmt.Println("kept:", memory.Kept, "mood:", memory.Mood, "goal:", ecs.Get[hamlet.Route](loaded, guard).Goal)
	fmt.Println("spark:", loaded.Alive(spark))
	// Output:
	// error: <nil>
	// kept: 1 mood: 5 goal: 0
	// spark: false
}
