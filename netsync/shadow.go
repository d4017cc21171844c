package netsync

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
)

// shadow is a table's memory as of the last capture. Comparing with it finds
// the few entities that changed without looking at each.
type shadow struct {
	entities []ecs.Entity
	columns  []shadowColumn
}

type shadowColumn struct {
	component   int
	now, before []byte
}

// alignShadows gives each shadow its table's rows, touches the entities that have moved, and counts the rows.
func (s *Server) alignShadows() (rows int) {
	for table := range s.world.Raw().Tables() {
		sh, entities := s.shadowOf(table), table.Entities()
		if len(sh.columns) == 0 {
			continue
		}
		for row, e := range entities {
			if row >= len(sh.entities) || sh.entities[row] != e {
				s.touch(e)
			}
		}
		if sh.entities = append(sh.entities[:0], entities...); len(entities) == 0 {
			continue
		}
		for i := range sh.columns {
			c := &sh.columns[i]
			c.now = s.world.Raw().Column(table, c.component)
			c.before = slices.Grow(c.before, max(len(c.now)-len(c.before), 0))[:len(c.now)]
		}
		rows += len(entities)
	}
	return rows
}

func (s *Server) shadowOf(table ecs.RawTable) *shadow {
	if missing := table.ID() + 1 - len(s.shadows); missing > 0 {
		s.shadows = append(s.shadows, make([]*shadow, missing)...)
	}
	if s.shadows[table.ID()] == nil {
		sh := &shadow{}
		for _, id := range table.Components() {
			if s.watched[id] {
				sh.columns = append(sh.columns, shadowColumn{component: id})
			}
		}
		s.shadows[table.ID()] = sh
	}
	return s.shadows[table.ID()]
}

// compareRows lists the entities that were edited in place. Rows are numbered through all the shadows.
func (w *sender) compareRows(first, end int) {
	const blockRows = 16
	earlier := len(w.edited)
	for _, sh := range w.shadows {
		if sh == nil {
			continue
		}
		for row, last := max(first, 0), min(end, len(sh.entities)); row < last; row += blockRows {
			for changed := sh.update(row, min(row+blockRows, last)); changed != 0; changed &= changed - 1 {
				i, tracked := w.find(sh.entities[row+bits.TrailingZeros(changed)])
				if tracked && w.presences[i].live && !w.presences[i].touched {
					w.presences[i].touched, w.edited = true, append(w.edited, int32(i))
				}
			}
		}
		first, end = first-len(sh.entities), end-len(sh.entities)
	}
	for _, i := range w.edited[earlier:] {
		w.place(&w.presences[i])
	}
}

// update copies some rows, and returns a bit for each that differed.
func (sh *shadow) update(first, end int) (changed uint) {
	for _, c := range sh.columns {
		size := len(c.now) / len(sh.entities)
		now, before := c.now[first*size:end*size], c.before[first*size:end*size]
		if bytes.Equal(now, before) {
			continue
		}
		for row := range end - first {
			if changed>>row&1 == 0 && !bytes.Equal(now[row*size:][:size], before[row*size:][:size]) {
				changed |= 1 << row
			}
		}
		copy(before, now)
	}
	return changed
}
