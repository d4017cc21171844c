package capture

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/internal/workers"
	"github.com/chitin-ecs/chitin/netsync/internal/bitset"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/memory"
)

// parallel is what a capture's goroutines need. The job is kept so that a tick allocates nothing.
type parallel struct {
	job     func(worker, first, end int)
	workers []*worker
}

type worker struct {
	changes  []Change
	replaced []pastPlacement

	// These are for one page.
	edited    []rowSet // by column
	chunks    []chunk
	rows      []int32 // of the table
	positions []mgl32.Vec3
	teams     []int
	watched   []watchedRow
	Scratch
}

// Capture starts a frame. It lists the [Store.Changes], and gives a new version to each watched entity whose replicated values changed.
//
// Outside a region, unless that is nil, it may leave out the changes of an entity that is not watched and goes on moving.
func (s *Store) Capture(pool *workers.Pool, region *Region) {
	cutShort := s.inFrame
	if cutShort { // the game panicked, so the last frame's changes may not have been heard
		s.TouchAll()
	}
	s.inFrame = true
	s.region = region
	if s.Protocol.NeedsSweep() {
		s.Protocol.Sweep(s.shapesInUse)
		clear(s.shapes)
	}
	s.advance()
	if s.Protocol.HasArrays {
		s.logArrays(cutShort)
	}
	rows := s.copies.align(s.Frame, s.Tick)

	const leastRows = 2048
	pages := len(s.copies.inUse)
	count := workers.Count(min(pages, rows/leastRows), 1)
	s.prepareWorkers(count)
	s.forceDirty()
	pool.ItemsOn(count, pages, s.job)

	s.Changes = s.Changes[:0]
	for _, w := range s.workers {
		s.Changes = append(s.Changes, w.changes)
		s.keepPlacements(w.replaced)
		w.replaced = memory.Trimmed(w.replaced)
	}
}

// EndFrame forgets the events, and the dead that they may name, once all clients have been served.
// No later frame will use a baseline from before the one given.
func (s *Store) EndFrame(oldestBaseline int64) {
	s.inFrame = false
	s.versions.keepFrom = oldestBaseline
	s.freeUnwatched()
	clear(s.Events)
	s.Events = s.Events[:0]
	s.eventValues = s.eventValues[:0]
	clear(s.departed)
}

func (s *Store) advance() {
	s.Frame++
	if tick := s.world.Tick(); tick != s.Tick {
		s.Tick = tick
		s.Timeline.Note(s.Frame, tick)
		s.past.startTick(tick)
	} else {
		s.past.startPause(tick, s.config.HasSteps)
	}
	s.expirePast()
}

func (s *Store) prepareWorkers(count int) {
	for len(s.workers) < count {
		s.workers = append(s.workers, new(worker))
	}
	total := 0
	for _, w := range s.workers {
		total += len(w.changes)
	}
	for _, w := range s.workers {
		w.changes = memory.Trimmed(w.changes[:min(total, cap(w.changes))]) // any worker may get all the work
	}
}

// forceDirty marks the rows of the entities that were touched, and lists those that no longer exist.
func (s *Store) forceDirty() {
	for _, i := range s.dirty {
		state := &s.States[i]
		state.Live = s.locate(int(i))
		if state.Live {
			s.copies.force(state.Entity)
		} else {
			s.retire(int(i))
			s.records[i].placement = placement{}
			s.workers[0].changes = append(s.workers[0].changes, Change{Index: i, Flags: Altered})
		}
		s.records[i].dirty = false
	}
	s.dirty = memory.Trimmed(s.dirty)
}

// shapesInUse yields each shape that an entity has, or had in a state that is kept.
func (s *Store) shapesInUse(yield func(int) bool) {
	for i := range s.records {
		if r := &s.records[i]; !yield(int(r.shape)) || !yield(int(r.shapeNow)) {
			return
		}
	}
	for _, p := range s.past.placements[s.past.expired:] {
		if !yield(int(p.shape)) {
			return
		}
	}
	s.versions.shapes(yield)
}

func (s *Store) capturePages(worker, first, end int) {
	for _, p := range s.copies.inUse[first:end] {
		s.capturePage(s.workers[worker], p)
	}
}

func (s *Store) capturePage(w *worker, p *page) {
	placed := p.updateEntities()
	placed.merge(&p.forced)
	visited := placed
	visited.merge(&p.moving)
	layout.Resize(&w.edited, len(p.columns))
	for i := range p.columns {
		c := &p.columns[i]
		now := s.world.Raw().Column(p.table, c.component)[p.first*c.size:][:len(p.entities)*c.size]
		w.chunks = c.update(now, &p.moving, &w.edited[i], w.chunks[:0])
		visited.merge(&w.edited[i])
		c.undo.expire(s.past.oldest)
		if c.replicated && s.past.keeps {
			c.undo.add(s.past.replacedAt, w.chunks)
		}
		if c.size >= segmentBytes && len(w.chunks) > pageRows { // a rare rewrite would hold as much again as the column
			w.chunks = nil
		}
	}

	w.rows = w.rows[:0]
	for row := range bitset.Set(visited[:]).All() {
		if row < len(p.entities) {
			w.rows = append(w.rows, int32(p.first+row))
		}
	}
	if len(w.rows) > 0 {
		s.updateStates(w, p, &placed)
		s.updateWatched(w, p, &placed)
	}
}
