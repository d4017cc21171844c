package ecs

import (
	"iter"
	"reflect"
	"runtime"

	"github.com/chitin-ecs/chitin/internal/workers"
)

// Query finds the entities that match View, a struct whose fields are:
//
//   - []T, for a component that they must have;
//   - [Optional][T], for one that they may have;
//   - [Without][T], for one that they must not have;
//   - [][Entity], for their handles, which must not be changed.
//
// Make a query once, and keep it.
type Query[View any] struct {
	world   *World
	layout  *viewLayout
	matches []queryMatch[View]
	known   uint64 // the world's tablesVersion that matches is for

	chunks []View
	visit  func(View)
	job    func(worker, first, end int)
	pool   workers.Pool
}

type queryMatch[View any] struct {
	table   *table
	version uint64
	view    View
}

// NewQuery returns a query. It panics if View is not as [Query] describes.
func NewQuery[View any](w *World) *Query[View] {
	q := &Query[View]{world: w, layout: w.newViewLayout(reflect.TypeFor[View]())}
	q.job = q.visitChunks
	return q
}

// match returns the tables that match. A loop may be ranging over the old list, so it makes a new one.
func (q *Query[View]) match() []queryMatch[View] {
	if q.known == q.world.tablesVersion {
		return q.matches
	}
	q.known = q.world.tablesVersion
	q.matches = make([]queryMatch[View], 0, len(q.matches))
	for _, t := range q.world.ordered {
		if q.layout.matches(t) {
			q.matches = append(q.matches, queryMatch[View]{table: t})
		}
	}
	return q.matches
}

func (q *Query[View]) fill(view *View, t *table, first, count int) {
	setView(view, q.layout, t, t.entities[first:][:count], func(c *component) pointer { return t.at(c, uint32(first)) })
}

// Tables yields the columns of each set of components that has a match, all of
// one length. The order depends only on those sets. Changes wait until the loop ends.
func (q *Query[View]) Tables() iter.Seq[View] {
	return func(yield func(View) bool) {
		matches := q.begin()
		for i := range matches {
			if m := &matches[i]; len(m.table.entities) > 0 && !yield(m.view) {
				break
			}
		}
		q.end()
	}
}

func (q *Query[View]) end() {
	q.lendTables()
	q.world.release()
}

// lendTables has the next look-up check the query's relation fields. A loop calls it at its start too, so that what a
// look-up inside it finds does not depend on whether an earlier loop, perhaps a tool's, has been checked.
func (q *Query[View]) lendTables() {
	for _, c := range q.layout.related {
		for i := range q.matches {
			c.lendTable(q.matches[i].table)
		}
	}
}

func (q *Query[View]) begin() []queryMatch[View] {
	q.world.mustBeSerial()
	q.world.holds++
	matches := q.match()
	for i := range matches {
		if m := &matches[i]; m.version != m.table.version {
			m.version = m.table.version
			q.fill(&m.view, m.table, 0, len(m.table.entities))
		}
	}
	q.lendTables()
	return matches
}

// Count returns the number of rows that a loop would visit.
func (q *Query[View]) Count() (count int) {
	matches := q.match()
	for i := range matches {
		count += len(matches[i].table.entities)
	}
	return count
}

// Parallel divides the rows among all processors, and returns when visit has
// seen each once. visit may write the rows that it is given, and [Get]
// components that no call writes. It may not spawn, despawn, send, emit, loop
// over a query or use [World.Rand]. If it panics on any processor, Parallel
// panics with the same value once the other calls have returned.
func (q *Query[View]) Parallel(visit func(View)) {
	const chunksPerWorker, leastRows = 8, 64
	w := q.world
	w.mustBeSerial()
	size := max(q.Count()/(runtime.GOMAXPROCS(0)*chunksPerWorker), leastRows)
	q.chunks = q.chunks[:0]
	for i := range q.matches {
		t := q.matches[i].table
		for first := 0; first < len(t.entities); first += size {
			var view View
			q.chunks = append(q.chunks, view)
			q.fill(&q.chunks[len(q.chunks)-1], t, first, min(size, len(t.entities)-first))
		}
	}

	q.visit = visit
	w.parallel = true
	defer func() {
		q.visit = nil
		w.parallel = false
		q.lendTables()
	}()
	q.pool.Items(len(q.chunks), q.job)
}

func (q *Query[View]) visitChunks(_, first, end int) {
	for _, chunk := range q.chunks[first:end] {
		q.visit(chunk)
	}
}
