package capture

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// fullVersion is all of an entity's values, read from the world itself.
type fullVersion struct {
	shape  *layout.Shape
	values []int64
}

func (f *fixture) fullVersions(entities []ecs.Entity) map[ecs.Entity]fullVersion {
	all := map[ecs.Entity]fullVersion{}
	for _, e := range entities {
		shape := f.Protocol.ShapeOfEntity(e)
		if shape == nil {
			continue
		}
		words := make([]uint64, len(shape.Lanes))
		f.Protocol.Gather(shape, e, words)
		version := fullVersion{shape: shape}
		for i, word := range words {
			version.values = append(version.values, f.Protocol.Quantise(&shape.Lanes[i], word))
		}
		all[e] = version
	}
	return all
}

// shake changes some entities' values, shapes and rows, and replaces some.
func (f *fixture) shake(random *rand.Rand, entities []ecs.Entity) {
	w := f.world
	for i, e := range entities {
		bag := ecs.Get[game.Bag](w, e)
		body := ecs.Get[game.Body](w, e)
		switch n := random.IntN(40); {
		case !w.Alive(e) || n == 0:
			w.Despawn(e)
			kind := game.KindCrate
			if i%50 == 0 {
				kind = game.KindChest
			}
			entities[i], _ = w.Spawn(kind)
		case n == 1:
			_ = ecs.Add[game.Side](w, e)
		case n == 2:
			_ = ecs.Remove[game.Side](w, e)
		case n < 10 && bag != nil:
			bag.Count = random.Uint64()
			bag.Note.Set(strings.Repeat("x", random.IntN(100)))
		case n < 20 && body != nil:
			body.Position[random.IntN(3)] += float32(random.NormFloat64() * float64(int(1)<<random.IntN(20)))
		}
	}
}

func TestVersionsGiveEachFrameThatABaselineMayBeFrom(t *testing.T) {
	f := newFixture(t)
	random := rand.New(rand.NewPCG(1, 2))
	entities := make([]ecs.Entity, 100)
	watched := map[ecs.Entity]VersionsID{}
	frames := map[int64]map[ecs.Entity]fullVersion{}
	watchedAt := map[ecs.Entity]int64{}
	for range 200 {
		f.shake(random, entities)
		f.keepFrom = max(f.keepFrom, f.Frame-random.Int64N(20))
		f.tick()
		frames[f.Frame] = f.fullVersions(entities)
		for e, id := range watched {
			if !f.Live(e) {
				f.Unwatch(id)
				delete(watched, e)
			}
		}
		for _, e := range entities {
			if watched[e] == 0 {
				watched[e] = f.Watch(e.Index(), &f.scratch)
				watchedAt[e] = f.Frame
			}
			versions := f.Versions(watched[e])
			for frame := max(f.keepFrom, watchedAt[e]); frame <= f.Frame; frame++ {
				shape, values := versions.At(f.Protocol, frame, nil)
				if want := frames[frame][e]; frame < versions.Since || shape != want.shape || !slices.Equal(values, want.values) {
					t.Fatalf("in frame %d, %v is not as it was in frame %d; it goes back to %d", f.Frame, e, frame, versions.Since)
				}
			}
		}
	}
}

func TestAnyEntityRewindsThoughNobodyWatchesIt(t *testing.T) {
	f := newFixture(t)
	random := rand.New(rand.NewPCG(3, 4))
	entities := make([]ecs.Entity, 3*pageRows)
	ticks := map[int64]map[ecs.Entity]fullVersion{}
	for tick := range 40 {
		if tick == 20 { // which empties pages
			for _, e := range entities[:len(entities)-200] {
				f.world.Despawn(e)
			}
			entities = entities[len(entities)-200:]
		}
		for range tick % 3 { // frames of a pause
			f.shake(random, entities)
			f.EndFrame(0)
			f.Capture(&f.pool, nil)
		}
		f.shake(random, entities)
		f.tick()
		ticks[f.Tick] = f.fullVersions(entities)
		for range 300 {
			then := max(f.Tick-random.Int64N(26), 1)
			f.wantPast(entities[random.IntN(len(entities))], then, ticks[then])
		}
	}
	if f.Watched() != 0 {
		t.Errorf("%d entities have versions", f.Watched())
	}
}

func (f *fixture) wantPast(e ecs.Entity, tick int64, all map[ecs.Entity]fullVersion) {
	want, existed := all[e]
	if !existed {
		if f.versionAt(&f.past.versions[0], e.Index(), 0, tick) != nil {
			f.t.Fatalf("at tick %d, %v rewinds to %d, before it existed", f.Tick, e, tick)
		}
		return
	}
	for _, part := range want.shape.Parts {
		got := f.versionAt(&f.past.versions[0], e.Index(), part.Component, tick)
		if got == nil || got.Shape() != want.shape.ID || slices.ContainsFunc(part.Lanes, func(i int) bool { return got.Values()[i] != want.values[i] }) {
			f.t.Fatalf("at tick %d, %v is not as it was at tick %d", f.Tick, e, tick)
		}
	}
}

func (f *fixture) undoBytes() (bytes int) {
	for _, p := range f.copies.inUse {
		for _, c := range p.columns {
			for _, undo := range c.undo.ticks[:cap(c.undo.ticks)] {
				bytes += cap(undo.chunks) * chunkBytes
			}
		}
	}
	return bytes
}

func TestOnlyWhatChangedIsKeptAndOnlyWhileItIsOfUse(t *testing.T) {
	f := newFixture(t)
	e := f.spawn(game.KindChest)
	id := f.Watch(e.Index(), &f.scratch)
	run := func() {
		for range 200 {
			ecs.Get[game.Bag](f.world, e).Count++
			f.keepFrom = f.Frame - 2
			f.tick()
		}
	}
	run()
	if words, bytes := len(f.Versions(id).undo), f.undoBytes(); words > leastUndoLimit || bytes > f.Depth*chunkBytes {
		t.Errorf("one field of %d has %d words of versions, and %d bytes to rewind", len(f.Versions(id).Values), words, bytes)
	}
	f.Unwatch(id)
	f.KeepPast(0, 1)
	run()
	if kept := f.copies.pages[f.records[e.Index()].page].columns[0].undo.ticks; f.Watched() != 0 || len(kept) != 0 {
		t.Errorf("with no clients, %d entities have versions, and %d ticks are kept", f.Watched(), len(kept))
	}
}

func TestAnEntityMayBeIdleForLongerThanItsUndoWordsCount(t *testing.T) {
	f := newFixture(t)
	e := f.spawn(game.KindCrate)
	versions := f.watch(e)
	f.move(e, 1)
	f.tick()
	before := slices.Clone(versions.Values)
	f.Frame += 1 << 33
	f.move(e, 2)
	f.tick()
	if _, values := versions.At(f.Protocol, f.Frame-1, nil); versions.Since >= f.Frame || !slices.Equal(values, before) {
		t.Errorf("the frame before has %v, want %v", values, before)
	}
}

func TestATableInWhichNearlyAllMoveRewindsToo(t *testing.T) {
	f := newFixture(t)
	f.config.Position.Rows = func(w *ecs.World, table ecs.RawTable, rows []int32, into []mgl32.Vec3) bool {
		bodies := ecs.RawColumn[game.Body](w, table)
		for i := range min(len(rows), len(bodies)) {
			into[i] = bodies[rows[i]].Position
		}
		return bodies != nil
	}
	random := rand.New(rand.NewPCG(5, 6))
	entities := make([]ecs.Entity, 5*blockRows)
	ticks := map[int64]map[ecs.Entity]fullVersion{}
	for range 20 {
		for i, e := range entities {
			if !f.world.Alive(e) {
				entities[i], _ = f.world.Spawn(game.KindCrate)
			} else if random.IntN(20) > 0 {
				f.move(e, random.Float32())
			}
		}
		f.tick()
		ticks[f.Tick] = f.fullVersions(entities)
		for _, e := range entities {
			then := 1 + random.Int64N(f.Tick)
			f.wantPast(e, then, ticks[then])
		}
	}
}
