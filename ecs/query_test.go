package ecs_test

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
)

func TestOptionalAndExcludedColumns(t *testing.T) {
	w := ecs.NewWorld(nil)
	query := ecs.NewQuery[struct {
		Entities []ecs.Entity
		position []position
		Velocity ecs.Optional[velocity]
		_        ecs.Without[frozen]
	}](w)
	still := spawn(t, w, ecs.NoKind, ecs.With(position{1, 0}))
	moving := spawn(t, w, ecs.NoKind, ecs.With(position{2, 0}), ecs.With(velocity{3, 0}))
	spawn(t, w, ecs.NoKind, ecs.With(position{}), ecs.With(frozen{}))
	spawn(t, w, ecs.NoKind, ecs.With(velocity{}))
	spawn(t, w, ecs.NoKind)

	sums := map[ecs.Entity]float32{}
	for table := range query.Tables() {
		for i, e := range table.Entities {
			sums[e] = table.position[i].X
			if table.Velocity != nil {
				sums[e] += table.Velocity[i].X
			}
		}
	}
	equal(t, "rows", len(sums), 2)
	equal(t, "count", query.Count(), 2)
	equal(t, "still", sums[still], 1)
	equal(t, "moving", sums[moving], 5)

	for table := range query.Tables() {
		w.Despawn(table.Entities[0])
		break
	}
	equal(t, "after a loop that was left early", query.Count(), 1)
	wantPanic(t, "must be []ecs_test.position", func() { ecs.NewQuery[struct{ P position }](w) })
}

func TestTableOrderDependsOnlyOnComponentSets(t *testing.T) {
	order := func(inits ...ecs.Init) (xs []float32) {
		w := ecs.NewWorld(nil)
		for _, init := range inits {
			spawn(t, w, ecs.NoKind, init)
		}
		for table := range ecs.NewQuery[struct{ P []position }](w).Tables() {
			xs = append(xs, table.P[0].X)
		}
		return xs
	}
	a := func(d *ecs.Draft) { ecs.With(frozen{})(d); ecs.With(position{X: 1})(d) }
	b := func(d *ecs.Draft) { ecs.With(velocity{})(d); ecs.With(position{X: 2})(d) }
	c := ecs.With(position{X: 3})
	if one, other := order(a, b, c), order(c, b, a); !slices.Equal(one, other) || len(one) != 3 {
		t.Errorf("got %v and %v", one, other)
	}
}

// battle has random spawns, deaths, messages, thinkers and a parallel system.
func battle(t *testing.T, seed uint64) *ecs.World {
	w := ecs.NewWorld(game.Schema, ecs.Seed(seed))
	type bodies = struct {
		Entities []ecs.Entity
		Body     []game.Body
	}
	query := ecs.NewQuery[bodies](w)
	move := func(table bodies) {
		for i := range table.Body {
			table.Body[i].Position = table.Body[i].Position.Add(table.Body[i].Velocity)
		}
	}
	w.AddSystem("move", func(ecs.Tick) { query.Parallel(move) })
	w.AddSystem("fight", func(ecs.Tick) {
		for table := range query.Tables() {
			for i, e := range table.Entities {
				table.Body[i].Velocity[0] = w.Rand().Float32()
				game.SendDamage(w, e, &game.Damage{Amount: 60 * w.Rand().Float32()})
			}
		}
		for w.Len() < 1000 {
			e, err := game.SpawnTower(w, game.TowerArgs{})
			must(t, err)
			game.SendDamage(w, e, &game.Damage{Amount: 1})
		}
	})
	return w
}

func TestHashDependsOnTheSeedAndNotOnThreads(t *testing.T) {
	hash := func(seed uint64, threads int) uint64 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
		w := battle(t, seed)
		step(w, 40)
		must(t, ecs.CheckStorage(w))
		return w.Hash()
	}
	equal(t, "four threads", hash(1, 4), hash(1, 1))
	equal(t, "another seed is the same", hash(2, 1) == hash(1, 1), false)
}

func TestHashTakesEveryNaNForTheSame(t *testing.T) {
	type numbers struct {
		Narrow [2]float32
		Wide   float64
		Bits   uint32
	}
	hash := func(n numbers) uint64 {
		w := ecs.NewWorld(nil)
		e := spawn(t, w, ecs.NoKind, ecs.With(n))
		defer func() {
			equal(t, "the bits that it keeps", math.Float64bits(ecs.Get[numbers](w, e).Wide), math.Float64bits(n.Wide))
		}()
		return w.Hash()
	}
	// 0/0 gives the first on arm64, and the second on amd64.
	const positive, negative = 0x7fc00000, 0xffc00000
	one := numbers{[2]float32{1, math.Float32frombits(positive)}, math.NaN(), positive}
	other := numbers{[2]float32{1, math.Float32frombits(negative)}, math.Float64frombits(0xfff8 << 48), positive}
	equal(t, "other NaNs", hash(other), hash(one))
	other.Bits = negative
	equal(t, "an integer with other bits is the same", hash(other) == hash(one), false)
	equal(t, "an infinity is the same", hash(numbers{one.Narrow, math.Inf(1), positive}) == hash(one), false)
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	w := battle(t, 1)
	step(w, 200)
	equal(t, "allocations", testing.AllocsPerRun(50, w.Step), 0)
}

func TestAParallelQueryMayNotChangeTheWorld(t *testing.T) {
	w := ecs.NewWorld(nil)
	e := spawn(t, w, ecs.NoKind, ecs.With(position{}))
	query := ecs.NewQuery[struct{ P []position }](w)
	for _, misuse := range []func(){func() { w.Despawn(e) }, func() { w.Rand() }, func() { w.Batch(func() {}) }} {
		wantPanic(t, "parallel query", func() { query.Parallel(func(struct{ P []position }) { misuse() }) })
	}
	wantPanic(t, "Step was called from inside", func() { query.Parallel(func(struct{ P []position }) { w.Step() }) })
}
