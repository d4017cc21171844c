package save_test

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	before "github.com/chitin-ecs/chitin/ecs/save/internal/before"
	"github.com/chitin-ecs/chitin/internal/testgame"
)

// retune replaces a float wherever a default or a kind has it.
func retune(t *testing.T, w *ecs.World, old, now float32) {
	t.Helper()
	values := w.Raw().Values()
	for i, word := range values {
		if word == uint64(math.Float32bits(old)) {
			values[i] = uint64(math.Float32bits(now))
		}
	}
	must(t, w.Raw().SetValues(values))
}

func TestALoadedWorldGoesOnAsTheSavedOneDoes(t *testing.T) {
	for seed, rate := range []int{10, 30, 7} {
		unbroken := busyWorld(t, ecs.Seed(uint64(seed)), ecs.Rate(rate))
		loaded := busyWorld(t, ecs.Seed(uint64(seed)), ecs.Rate(rate))
		for tick := range 4000 {
			if tick == 500 {
				retune(t, unbroken, 100, 60)
				retune(t, loaded, 100, 60)
			}
			if tick%331 == 0 {
				s := saved(t, loaded)
				loaded = busyWorld(t)
				must(t, s.Load(loaded))
				if !bytes.Equal(marshal(t, loaded), marshal(t, unbroken)) {
					t.Fatalf("seed %d: the saves differ at tick %d", seed, tick)
				}
			}
			unbroken.Step()
			loaded.Step()
			if tick%10 == 0 && (loaded.Hash() != unbroken.Hash() || loaded.Len() != unbroken.Len()) {
				t.Fatalf("seed %d: the worlds differ at tick %d", seed, tick)
			}
		}
		if last := spawn(t, unbroken, testgame.KindCrate); unbroken.Len() < 20 || last>>32 < 5 {
			t.Errorf("seed %d: too little happened: %d entities, and the next is %v", seed, unbroken.Len(), last)
		}
	}
}

func TestLoadingReplacesWhatTheWorldHad(t *testing.T) {
	w := busyWorld(t, ecs.Seed(1))
	step(w, 100)
	s, match := saved(t, w), ecs.Resource[testgame.Match](w)
	step(w, 100)
	want := w.Hash()
	must(t, s.Load(w))
	equal(t, "tick", w.Tick(), s.Tick())
	step(w, 100)
	equal(t, "hash", w.Hash(), want)
	equal(t, "the resource's pointer", ecs.Resource[testgame.Match](w), match)
}

func TestHooksRebuildSideTablesAndMethodsDoNotRunAgain(t *testing.T) {
	newWorld := func() (*ecs.World, map[ecs.Entity]bool) {
		w, friends := ecs.NewWorld(before.Schema), map[ecs.Entity]bool{}
		ecs.OnAdd(w, func(e ecs.Entity, life *before.Life) {
			friends[e] = ecs.Has[before.Life](w, life.Friend)
			if !save.Loading(w) {
				ecs.Resource[before.Match](w).Round++
			}
		})
		ecs.OnRemove(w, func(e ecs.Entity, _ *before.Life) {
			delete(friends, e)
			spawn(t, w, before.KindGate)
		})
		return w, friends
	}
	w, _ := newWorld()
	crate, tower := spawn(t, w, before.KindCrate), spawn(t, w, before.KindTower)
	ecs.Get[before.Life](w, crate).Friend, ecs.Get[before.Life](w, tower).Friend = tower, crate

	loaded, friends := newWorld()
	for range 5 {
		spawn(t, loaded, before.KindGhost)
	}
	must(t, saved(t, w).Load(loaded))
	equal(t, "entities in the side table", len(friends), 2)
	equal(t, "each hook found the other entity", friends[crate] && friends[tower], true)
	equal(t, "coins from OnCreate", ecs.Get[before.Bag](loaded, crate).Coins, 1)
	equal(t, "hash", loaded.Hash(), w.Hash())
	equal(t, "loading afterwards", save.Loading(loaded), false)
}

func TestPlainComponentsNeedTheSameType(t *testing.T) {
	w := ecs.NewWorld(nil)
	{
		type spark struct{ Heat int32 }
		spawn(t, w, ecs.NoKind, ecs.With(spark{7}))
	}
	type spark struct{ Age int32 }
	s, unaware, changed := saved(t, w), ecs.NewWorld(nil), ecs.NewWorld(nil)
	ecs.NewAccess[spark](changed)
	for want, into := range map[string]*ecs.World{"call ecs.NewAccess": unaware, "have changed": changed} {
		if err := s.Load(into); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "spark") {
			t.Errorf("got %v, want an error with %q", err, want)
		}
		losses, err := s.LoadWithLosses(into)
		must(t, err)
		equal(t, "losses and entities", [2]int{len(losses), into.Len()}, [2]int{1, 1})
	}
}

func TestSavingAndLoadingWaitForTheEndOfTheTick(t *testing.T) {
	w := busyWorld(t)
	s := saved(t, w)
	w.Batch(func() {
		_, err := save.Marshal(w, nil)
		for _, err := range []error{err, s.Load(w)} {
			if !errors.Is(err, save.ErrMidTick) || errors.Is(err, save.ErrCorrupt) {
				t.Errorf("got %v", err)
			}
		}
	})
}

func TestResourcesMayComeAndGo(t *testing.T) {
	bare := ecs.NewWorld(nil)
	e := spawn(t, bare, ecs.NoKind)
	w := ecs.NewWorld(testgame.Schema)
	must(t, saved(t, bare).Load(w))
	if _, running := testgame.MatchNextRound.Due(w, w.Resources()); !running || w.Resources() == e || !w.Alive(e) {
		t.Errorf("the resources are %v beside %v, and their thinker's running is %v", w.Resources(), e, running)
	}
	equal(t, "limit", ecs.Resource[testgame.Match](w).Limit, 45*ecs.Minute)

	losses, err := saved(t, w).LoadWithLosses(bare)
	must(t, err)
	if !slices.Equal(losses, []save.Loss{{What: "testgame.Match", Why: "the component is gone", Count: 1}}) || bare.Len() != 1 {
		t.Errorf("%d entities, and lost %v", bare.Len(), losses)
	}
}

func BenchmarkSave(b *testing.B) {
	w := ecs.NewWorld(testgame.Schema)
	for range 100_000 {
		spawn(b, w, testgame.KindTower)
	}
	data := marshal(b, w)
	b.Run("marshal", func(b *testing.B) {
		for b.Loop() {
			marshal(b, w)
		}
		b.ReportMetric(float64(len(data))/float64(w.Len()), "bytes/entity")
	})
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			s, err := save.Parse(data)
			must(b, err)
			must(b, s.Load(ecs.NewWorld(testgame.Schema)))
		}
	})
}
