package ecs

import "slices"

// destroyNext destroys the first of the entities and returns 1, or more of them if no one can
// tell the difference.
func (w *World) destroyNext(dying []Entity) (count int) {
	for count < len(dying) {
		e := dying[count]
		s := &w.slots[e.Index()]
		t := w.tables[s.table]
		if !w.endsUnnoticed(t) {
			w.destroy(e)
			return count + 1
		}
		if s.row == 0 {
			count += w.destroyFirstRows(t, dying[count:])
			continue
		}
		w.dropEntity(t, s, e)
		count++
	}
	return count
}

// endsUnnoticed reports whether there is no more to destroying a table's entity than [World.dropEntity].
func (w *World) endsUnnoticed(t *table) bool {
	return !t.removes && t.id != nowhere && len(w.observers)+len(w.rules)+len(w.postponed.components) == 0
}

func (w *World) dropEntity(t *table, s *slot, e Entity) {
	w.dropRow(t, s.row)
	s.vacate()
	w.recycle(e.successor())
}

func (w *World) destroy(e Entity) {
	t := w.tables[w.slots[e.Index()].table]
	if t.removes {
		w.removing(e, t, &mask{})
	}
	s := &w.slots[e.Index()]
	row := s.row
	s.vacate()
	if t.id != nowhere {
		w.dropRow(t, row)
		w.observe(e)
	}
	if len(w.rules)+len(w.postponed.components) > 0 {
		delete(w.rules, e)
		delete(w.postponed.components, e)
	}
	w.recycle(e.successor())
}

// recycle takes the next handle of an unused slot. A generation that has wrapped
// to 0 retires the slot, so that no handle ever repeats.
func (w *World) recycle(next Entity) {
	if next.generation() == 0 {
		w.retired = append(w.retired, next)
	} else {
		w.free = append(w.free, next)
	}
}

// destroyFirstRows is [World.destroy] for as many of the entities as are a table's first rows, in
// that order. It leaves the rows as one at a time would, but tells no hook or observer.
func (w *World) destroyFirstRows(t *table, dying []Entity) (count int) {
	slots := w.slots
	entities := t.entities
	for count < min(len(dying), len(entities)) && dying[count] == entities[count] {
		count++
	}
	free := slices.Grow(w.free, count)
	for _, e := range entities[:count] {
		slots[e.Index()].vacate()
		if next := e.successor(); next.generation() != 0 {
			free = append(free, next)
		} else {
			w.retired = append(w.retired, next)
		}
	}
	w.free = free

	last := len(entities) - 1
	moved := min(count, len(entities)-count)
	for i := 0; moved > 0 && i < len(t.cells); i++ {
		c := &t.cells[i]
		copyReversed(c.column, c.at(uint32(len(entities)-moved)), uintptr(moved), c.size)
	}
	for row := range moved {
		e := entities[last-row]
		entities[row] = e
		slots[e.Index()].row = uint32(row)
	}
	t.entities = entities[:len(entities)-count]
	t.version++
	return count
}
