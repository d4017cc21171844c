package ecs

import (
	"maps"
	"slices"
)

// recycling is what a world needs to forget shapes and tables, and to use their ids again.
type recycling struct {
	permanent  int // the shapes with lower ids are the kinds' own and the resources'
	next       int // how many shapes there are when the unused ones are next forgotten
	freeShapes []uint32
	freeTables []uint32
}

func (w *World) newShapeID() uint32 {
	if id, ok := pop(&w.recycling.freeShapes); ok {
		return id
	}
	w.shapes = append(w.shapes, nil)
	return uint32(len(w.shapes) - 1)
}

// newTableID also makes room in all that is listed by table.
func (w *World) newTableID() uint32 {
	if id, ok := pop(&w.recycling.freeTables); ok {
		return id
	}
	for _, c := range w.components {
		c.columns = append(c.columns, nil)
		if c.related == nil {
			c.unwatched = c.columns
		} else {
			c.unwatched = append(c.unwatched, nil)
		}
	}
	for _, m := range w.messages {
		m.routes = append(m.routes, nil)
	}
	w.tables = append(w.tables, nil)
	return uint32(len(w.tables) - 1)
}

func pop(ids *[]uint32) (uint32, bool) {
	last := len(*ids) - 1
	if last < 0 {
		return 0, false
	}
	id := (*ids)[last]
	*ids = (*ids)[:last]
	return id, true
}

func (w *World) forgetIsDue() bool { return len(w.byShape) >= w.recycling.next }

// forgetUnused drops the shapes that no entity has, and the tables that no shape
// is left in. It runs at the end of a flush, when nothing is staged and no query loops.
func (w *World) forgetUnused() {
	before := len(w.byShape)
	w.forgetShapes()
	w.forgetTables()
	// Waiting for as many again as are in use keeps the cost for each new shape constant.
	kept := len(w.byShape)
	w.recycling.next = kept + max(kept, spareShapes)
	if kept == before {
		return
	}
	for _, observer := range w.observers {
		if observer.Forgot != nil {
			observer.Forgot()
		}
	}
}

func (w *World) forgetShapes() {
	used := make([]bool, len(w.shapes))
	for id := range w.recycling.permanent {
		used[id] = true
	}
	for _, k := range w.kinds { // those of an adopted model come later
		used[k.shape.id] = true
	}
	for _, s := range w.slots {
		if s.table != nowhere {
			used[s.shape] = true
		}
	}
	for id, s := range w.shapes {
		switch {
		case used[id]:
			maps.DeleteFunc(s.with, func(_ *component, to *shape) bool { return !used[to.id] })
		case s != nil:
			delete(w.byShape, shapeKey{s.kind, s.table.mask})
			w.shapes[id] = nil
			w.recycling.freeShapes = append(w.recycling.freeShapes, s.id)
		}
	}
}

func (w *World) forgetTables() {
	used := make([]bool, len(w.tables))
	for _, s := range w.shapes {
		if s != nil {
			used[s.table.id] = true
		}
	}
	for _, t := range w.ordered {
		if used[t.id] {
			continue
		}
		for _, c := range t.components {
			c.columns[t.id] = nil
		}
		for _, m := range w.messages {
			m.routes[t.id] = nil
		}
		delete(w.byMask, t.mask)
		w.tables[t.id] = nil
		w.recycling.freeTables = append(w.recycling.freeTables, t.id)
	}
	// A loop over Raw.Tables may be ranging over the old order.
	w.ordered = slices.DeleteFunc(slices.Clone(w.ordered), func(t *table) bool { return !used[t.id] })
	w.tablesVersion++
	w.storage.retire()
}
