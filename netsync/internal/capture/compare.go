package capture

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
)

// tableCopy is a table's memory as of the last capture. Comparing with it finds
// the few entities that changed without looking at each.
type tableCopy struct {
	entities []ecs.Entity
	columns  []columnCopy
}

type columnCopy struct {
	component   int
	now, before []byte
}

// alignCopies gives each copy its table's rows, touches the entities that have moved, and counts the rows.
func (s *Store) alignCopies() (rows int) {
	for table := range s.world.Raw().Tables() {
		t := s.copyOf(table)
		entities := table.Entities()
		if len(t.columns) == 0 {
			continue
		}
		for row, e := range entities {
			if row >= len(t.entities) || t.entities[row] != e {
				s.Touch(e)
			}
		}
		t.entities = append(t.entities[:0], entities...)
		if len(entities) == 0 {
			continue
		}
		for i := range t.columns {
			c := &t.columns[i]
			c.now = s.world.Raw().Column(table, c.component)
			c.before = slices.Grow(c.before, max(len(c.now)-len(c.before), 0))[:len(c.now)]
		}
		rows += len(entities)
	}
	return rows
}

func (s *Store) copyOf(table ecs.RawTable) *tableCopy {
	if missing := table.ID() + 1 - len(s.copies); missing > 0 {
		s.copies = append(s.copies, make([]*tableCopy, missing)...)
	}
	if s.copies[table.ID()] == nil {
		t := &tableCopy{}
		for _, id := range table.Components() {
			if s.watched[id] {
				t.columns = append(t.columns, columnCopy{component: id})
			}
		}
		s.copies[table.ID()] = t
	}
	return s.copies[table.ID()]
}

// compareRows lists the entities that were edited in place. Rows are numbered through all the copies.
func (s *Store) compareRows(worker, first, end int) {
	const blockRows = 16
	w := s.scratch[worker]
	earlier := len(w.edited)
	for _, t := range s.copies {
		if t == nil {
			continue
		}
		last := min(end, len(t.entities))
		for row := max(first, 0); row < last; row += blockRows {
			for changed := t.update(row, min(row+blockRows, last)); changed != 0; changed &= changed - 1 {
				i, tracked := s.Find(t.entities[row+bits.TrailingZeros(changed)])
				if tracked && s.States[i].Live && !s.States[i].Touched {
					s.States[i].Touched = true
					w.edited = append(w.edited, int32(i))
				}
			}
		}
		first -= len(t.entities)
		end -= len(t.entities)
	}
	for _, i := range w.edited[earlier:] {
		s.Place(&s.States[i])
	}
}

// update copies some rows, and returns a bit for each that differed.
func (t *tableCopy) update(first, end int) (changed uint) {
	for _, c := range t.columns {
		size := len(c.now) / len(t.entities)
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
