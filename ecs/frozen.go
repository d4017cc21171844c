package ecs

import (
	"maps"
	"slices"

	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
)

// Frozen is a world's memory as it was at one moment. Making it costs little more than copying the
// columns, and any one goroutine may describe it while the world goes on. The zero value is ready for [Raw.Freeze].
type Frozen struct {
	// world has only what a snapshot reads.
	world  World
	header snapshot.World
	undone map[parentField]Entity

	// These are kept for their memory, as fresh pages would cost more than the copy.
	columns  []uint64
	entities []Entity
	timers   []timer
}

// Freeze copies the world into f, whose earlier snapshots it spoils. It is an error but between ticks.
func (r Raw) Freeze(f *Frozen) error {
	w := r.w
	if w.midTick() {
		return snapshot.ErrMidTick
	}
	f.header = w.snapshotHeader()
	w.indexAll()
	f.undone, _ = w.findNewCycles()

	to := &f.world
	to.model = w.model
	to.thinkers = w.thinkers
	to.relations.parents = w.relations.parents
	to.slots = append(to.slots[:0], w.slots...)
	to.free = append(to.free[:0], w.free...)
	to.retired = append(to.retired[:0], w.retired...)
	to.rules = maps.Clone(w.rules)
	f.copyTables(w)
	f.copyShapes(w)
	f.copyTimers(w)
	return nil
}

// Snapshot is what [Raw.Snapshot] would have given at that moment.
func (f *Frozen) Snapshot() *snapshot.World { return f.world.describeContents(f.header, f.undone) }

func (f *Frozen) copyTables(w *World) {
	to := &f.world
	to.components = make([]*component, len(w.components))
	for id, c := range w.components {
		to.components[id] = new(*c)
		to.components[id].columns = make([]pointer, len(w.tables))
	}
	words, rows := 0, 0
	for _, t := range w.ordered {
		rows += len(t.entities)
		for i := range t.cells {
			words += t.cells[i].words(len(t.entities))
		}
	}
	f.columns = withLength(f.columns, words+1) // so that an empty column too starts inside it
	f.entities = withLength(f.entities, rows)
	columns := f.columns
	entities := f.entities

	to.tables = make([]*table, len(w.tables))
	to.ordered = to.ordered[:0]
	for _, t := range w.ordered {
		count := copy(entities, t.entities)
		copied := &table{id: t.id, entities: entities[:count], offsets: t.offsets}
		entities = entities[count:]
		for _, c := range t.components {
			copied.components = append(copied.components, to.components[c.id])
			to.components[c.id].columns[t.id] = untyped(copied) // any address does for a component of no size
		}
		for i := range t.cells {
			c := &t.cells[i]
			size := c.size * uintptr(count)
			copy(bytesAt(untyped(&columns[0]), size), bytesAt(c.column, size))
			to.components[c.component.id].columns[t.id] = untyped(&columns[0])
			columns = columns[c.words(count):]
		}
		to.tables[t.id] = copied
		to.ordered = append(to.ordered, copied)
	}
}

// words returns how many words hold so many rows of a column.
func (c *cell) words(rows int) int { return (int(c.size)*rows + wordSize - 1) / wordSize }

// withLength returns a buffer of any values. A new one has room for the world to grow a little.
func withLength[T any](buffer []T, length int) []T {
	if length > cap(buffer) {
		return make([]T, length, length+length/4)
	}
	return buffer[:length]
}

// copyShapes shares their templates, which tuning replaces and never changes.
func (f *Frozen) copyShapes(w *World) {
	to := &f.world
	to.shapes = make([]*shape, len(w.shapes))
	for id, s := range w.shapes {
		if s != nil {
			to.shapes[id] = &shape{table: to.tables[s.table.id], template: s.template, open: s.open, kind: s.kind}
		}
	}
}

func (f *Frozen) copyTimers(w *World) {
	f.timers = withLength(f.timers, len(w.timers.heap))
	heap := slices.Grow(f.world.timers.heap[:0], len(f.timers))
	for i, t := range w.timers.heap {
		f.timers[i] = *t
		f.timers[i].next = nil
		heap = append(heap, &f.timers[i])
	}
	f.world.timers.heap = heap
}
