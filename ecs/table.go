package ecs

import (
	"slices"
	"strings"

	arche "github.com/mlange-42/arche/ecs"
)

// table mirrors one of arche's archetypes: the entities with one set of
// components, in the same row order.
type table struct {
	dispatch [][]delivery // by message id
	entities []Entity
	stored   []arche.Entity
	version  uint64 // changes with the rows
	incoming int    // spawns in the running flush

	id         uint32
	mask       mask
	components []*component // in order of construction
	byName     []*component
	sortKey    string
	offsets    []int // by component id, within a staged row
	rowSize    int
	storedIDs  []arche.ID
	filter     arche.CachedFilter
	// creates and removes say whether anything must run when a row comes or goes.
	creates, removes bool
}

// nowhere is the id of the table of entities that are not yet created.
const nowhere = 0

func (w *World) tableOf(m mask) *table {
	if t := w.byMask[m]; t != nil {
		return t
	}
	t := &table{id: uint32(len(w.tables)), mask: m, offsets: make([]int, len(w.components))}
	for _, c := range w.components {
		c.columns = append(c.columns, nil)
		if !m.has(c.id) {
			continue
		}
		t.components, t.storedIDs = append(t.components, c), append(t.storedIDs, c.stored)
		if c.size > 0 {
			t.offsets[c.id] = t.rowSize
			t.rowSize += int(c.size+7) &^ 7
		}
	}
	t.rowSize = max(t.rowSize, 8)
	t.byName = slices.SortedStableFunc(slices.Values(t.components), func(a, b *component) int {
		return strings.Compare(a.qualified, b.qualified)
	})
	for _, c := range t.byName {
		t.sortKey += c.qualified + "\x00"
	}
	filter := arche.All(t.storedIDs...).Exclusive()
	t.filter = w.storage.Cache().Register(&filter)
	t.dispatch = w.dispatchFor(&m)
	t.noteHooks()

	w.tables, w.byMask[m] = append(w.tables, t), t
	// A loop may be ranging over the old order, so it gets a new slice.
	at, _ := slices.BinarySearchFunc(w.ordered, t, func(a, b *table) int { return strings.Compare(a.sortKey, b.sortKey) })
	w.ordered = slices.Insert(slices.Clip(w.ordered), at, t)
	return t
}

func (t *table) noteHooks() {
	for _, c := range t.components {
		t.creates = t.creates || len(c.onCreate)+len(c.thinkers) > 0
		t.removes = t.removes || len(c.onRemove)+len(c.thinkers) > 0
	}
}

func (t *table) holdsResources() bool { return len(t.components) > 0 && t.components[0].resource }

// cut returns a component's bytes within a staged row.
func (t *table) cut(row []byte, c *component) []byte { return row[t.offsets[c.id]:][:c.size] }

// at returns a component in a row of the table.
func (t *table) at(c *component, row uint32) pointer { return rowOf(c.columns[t.id], row, c.size) }

// addRows has storage append count rows, which the caller must fill and name.
func (w *World) addRows(t *table, count int) {
	if count == 1 {
		t.stored = append(t.stored, w.storage.NewEntity(t.storedIDs...))
	} else {
		w.storage.Batch().New(count, t.storedIDs...)
		query := w.storage.Query(&t.filter)
		for range count {
			t.stored = append(t.stored, query.EntityAt(len(t.stored)))
		}
		query.Close()
	}
	w.findColumns(t)
}

// findColumns follows columns that storage moved in order to grow them.
func (w *World) findColumns(t *table) {
	t.version++
	moved := false
	for _, c := range t.components {
		first := pointer(t) // any address does for a component of no size
		if c.size > 0 {
			first = w.storage.GetUnchecked(t.stored[0], c.stored)
		}
		moved = moved || c.columns[t.id] != first
		c.columns[t.id] = first
	}
	if !moved {
		return
	}
	for _, deliveries := range t.dispatch {
		for i := range deliveries {
			deliveries[i].column = deliveries[i].component.columns[t.id]
		}
	}
}

// dropRow follows storage, which has moved the last row into the gap.
func (w *World) dropRow(t *table, row uint32) {
	last := uint32(len(t.entities) - 1)
	if row != last {
		t.entities[row], t.stored[row] = t.entities[last], t.stored[last]
		w.slots[t.entities[row].Index()].row = row
	}
	t.entities, t.stored = t.entities[:last], t.stored[:last]
	t.version++
}

// moveRow takes an entity to another table, with the components that both have.
func (w *World) moveRow(e Entity, to *table) {
	s := &w.slots[e.Index()]
	from := w.tables[s.table]
	add, remove := w.scratchIDs[0][:0], w.scratchIDs[1][:0]
	for _, c := range to.components {
		if !from.mask.has(c.id) {
			add = append(add, c.stored)
		}
	}
	for _, c := range from.components {
		if !to.mask.has(c.id) {
			remove = append(remove, c.stored)
		}
	}
	w.scratchIDs = [2][]arche.ID{add, remove}

	stored := from.stored[s.row]
	w.storage.Exchange(stored, add, remove)
	w.dropRow(from, s.row)
	s.table, s.row = to.id, uint32(len(to.entities))
	to.entities, to.stored = append(to.entities, e), append(to.stored, stored)
	w.findColumns(to)
}
