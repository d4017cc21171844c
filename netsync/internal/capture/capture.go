package capture

import (
	"slices"

	"github.com/chitin-ecs/chitin/internal/workers"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
)

// parallel is what a capture's goroutines need. The jobs are kept so that a tick allocates nothing.
type parallel struct {
	compareJob, captureJob func(worker, first, end int)
	meanwhile              func()
	scratch                []*scratch // by worker
}

type scratch struct {
	edited           []int32 // the entities whose rows it found changed
	gathered, packed []uint64
	values           []int64
}

// Capture starts a frame, with a new version of each entity whose replicated values changed. meanwhile
// runs once, on some goroutine of the pool, and may read all of each [State] but Changed and Refers.
func (s *Store) Capture(pool *workers.Pool, meanwhile func()) {
	if s.Protocol.NeedsSweep() {
		s.Protocol.Sweep(s.shapesInUse)
		clear(s.shapes)
	}
	rows := s.alignCopies()
	s.locateDirty()
	s.Frame++
	if tick := s.world.Tick(); tick != s.Tick {
		s.Tick = tick
		s.Timeline.Note(s.Frame, tick)
	}
	s.keepFrom = s.Timeline.Frame(s.Tick - int64(s.Depth) + 1)

	const leastRows, leastEntities = 2048, 256
	s.run(pool, rows, leastRows, s.compareJob)
	for _, w := range s.scratch {
		s.dirty = append(s.dirty, w.edited...)
		w.edited = w.edited[:0]
	}
	s.meanwhile = meanwhile
	s.run(pool, len(s.dirty), leastEntities, s.captureJob)
	for _, i := range s.dirty {
		s.States[i].Touched = false
	}
	s.dirty = s.dirty[:0]
}

func (s *Store) run(pool *workers.Pool, items, least int, job func(worker, first, end int)) {
	count := workers.Count(items, least)
	for len(s.scratch) < count {
		s.scratch = append(s.scratch, new(scratch))
	}
	pool.Ranges(count, items, least, job)
}

// locateDirty takes the entities that no longer exist off the list.
func (s *Store) locateDirty() {
	s.dirty = slices.DeleteFunc(s.dirty, func(i int32) bool {
		exists := s.locate(int(i))
		if !exists {
			s.retire(int(i))
		}
		s.records[i].dirty = false
		s.States[i].Live = exists
		s.States[i].Touched = exists
		return !exists
	})
}

// shapesInUse yields the shape of every version that is kept.
func (s *Store) shapesInUse(yield func(int) bool) {
	for i := range s.records {
		r := &s.records[i]
		if r.shape != nil && !yield(r.shape.ID) || !r.history.Shapes(yield) {
			return
		}
	}
	for _, d := range s.departed {
		if d.newest != nil && !yield(d.newest.Shape()) {
			return
		}
	}
}

func (s *Store) captureRange(worker, first, end int) {
	const ahead = history.PrefetchDistance
	if first == 0 {
		s.meanwhile()
	}
	indexes := s.dirty[first:end]
	for n, i := range indexes {
		if n+2*ahead < len(indexes) {
			prefetch.Value(&s.records[indexes[n+2*ahead]])
			prefetch.Value(&s.States[indexes[n+2*ahead]])
			s.records[indexes[n+ahead]].history.Prefetch(0)
		}
		s.captureEntity(s.scratch[worker], &s.States[i], &s.records[i])
	}
}

func (s *Store) captureEntity(w *scratch, state *State, r *record) {
	shape := r.shape
	words := layout.Resize(&w.gathered, len(shape.Lanes))
	s.Protocol.GatherWith(layout.Resize(&w.packed, s.Protocol.MostWords()), shape, state.Entity, words)
	words[layout.TeleportLane] = uint64(r.teleports)
	words[shape.RoleLane] = uint64(r.role)
	words[shape.KeyLane] = uint64(r.key)
	if !s.Timeline.Aligned() && (r.puppet || r.role != packet.WatchedRole && s.config.HasSteps) {
		words[layout.TeleportLane] = ^words[layout.TeleportLane]
	}
	values := layout.Resize(&w.values, len(shape.Lanes))
	for i := range values {
		values[i] = s.Protocol.Quantise(&shape.Lanes[i], words[i])
	}

	newest := r.history.Newest()
	if newest != nil && newest.Shape() == shape.ID && slices.Equal(values, newest.Values()[:len(values)]) {
		return
	}
	for level := s.lowestChange(shape, values, newest); level < layout.Levels; level++ {
		state.Changed[level] = s.Frame
	}
	state.Refers = layout.Levels
	for _, lane := range shape.Refs {
		if values[lane] != 0 {
			state.Refers = min(state.Refers, shape.Lanes[lane].Level)
		}
	}
	if r.history.Len() == 2 && r.history.At(0).Frame() == s.Frame-2 {
		r.history.Reserve(leastDepth, state.Entity.Index()) // one copy in place of four
	}
	r.history.Push(s.Frame, shape.ID, 0, values, s.keepFrom)
}

// lowestChange returns the lowest level that can tell new values from a version. References
// do not count: whether one has changed depends on which entities each client sees.
func (s *Store) lowestChange(shape *layout.Shape, values []int64, before history.Version) layout.Level {
	if before == nil {
		return layout.Public
	}
	was := s.Protocol.Shape(before.Shape())
	old := before.Values()
	lane := 0
	for level := range layout.Levels {
		if was.Seen[level] != shape.Seen[level] {
			return level
		}
		for ; lane < shape.Visible[level]; lane++ {
			if values[lane] != old[lane] && shape.Lanes[lane].Form != layout.Ref {
				return level
			}
		}
	}
	return layout.Levels
}
