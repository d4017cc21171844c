package ecs

import (
	"cmp"
	"iter"
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
)

// Latest is [Get] that also finds an entity whose spawn or despawn has yet to
// take effect. It is for replication, which must know who sees such a one.
func Latest[T any](w *World, e Entity) *T {
	if value := Get[T](w, e); value != nil {
		return value
	}
	s := w.latestSlot(e)
	c := w.byType.get(keyOf[T]())
	if s == nil || c == nil {
		return nil
	}
	return typed[T](w.latestValue(e, s, c))
}

// latestValue returns a component of an entity that has a row, or nil if it has none.
func (w *World) latestValue(e Entity, s *slot, c *component) pointer {
	t := w.shapes[s.shape].table
	switch {
	case !t.mask.has(c.id):
		return nil
	case s.table != nowhere:
		return t.at(c, s.row)
	case w.stagedAlone(e, s):
		return untyped(pointerTo[byte](w.staging, w.spawns[s.row].at+t.offsets[c.id]))
	}
	group, row := w.stagedInGroup(e, s)
	return rowOf(group.column(c), row, c.size)
}

// LatestParents yields what each parent field names, dead or alive, in an entity that [Latest] finds.
func (r Raw) LatestParents(e Entity) iter.Seq2[Entity, *model.Field] {
	return func(yield func(Entity, *model.Field) bool) {
		s := r.w.latestSlot(e)
		if s == nil {
			return
		}
		for _, f := range r.w.relations.parents {
			c := f.component.component
			value := r.w.latestValue(e, s, c)
			if value != nil && *f.in(value) != None && !yield(*f.in(value), &c.fields[f.index]) {
				return
			}
		}
	}
}

// LatestKind returns the kind of an entity that [Latest] finds, or false.
func (r Raw) LatestKind(e Entity) (Kind, bool) {
	if s := r.w.latestSlot(e); s != nil {
		return r.w.shapes[s.shape].kind.id, true
	}
	return NoKind, false
}

// latestSlot returns an entity's slot while it has a row, in a table or in staging.
func (w *World) latestSlot(e Entity) *slot {
	if e == None || e.Index() >= len(w.slots) {
		return nil
	}
	s := &w.slots[e.Index()]
	if s.table != nowhere && w.tables[s.table].entities[s.row] == e || w.stagedAlone(e, s) {
		return s
	}
	if group, _ := w.stagedInGroup(e, s); group != nil {
		return s
	}
	return nil
}

func (w *World) stagedAlone(e Entity, s *slot) bool {
	return s.table == nowhere && uint(s.row) < uint(len(w.spawns)) && w.spawns[s.row].entity == e
}

// stagedInGroup returns the group in which an entity waits and its row there, or nil.
func (w *World) stagedInGroup(e Entity, s *slot) (*spawnGroup, uint32) {
	i, _ := slices.BinarySearchFunc(w.groups, s.row, func(g spawnGroup, row uint32) int { return cmp.Compare(g.end()-1, row) })
	if s.table != nowhere || i == len(w.groups) {
		return nil, 0
	}
	group := &w.groups[i]
	row := s.row - group.first
	if group.entities[row] != e {
		return nil, 0
	}
	return group, row
}
