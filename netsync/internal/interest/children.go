package interest

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// judgeRelative is judge for an entity that has parents or children. It decides on the parents
// first, and offers the children that this may concern. It does so once in a selection.
func (s *Selector) judgeRelative(e ecs.Entity) verdict {
	if known, ok := s.relatives[e]; ok {
		return known
	}
	if s.relatives == nil {
		s.relatives = map[ecs.Entity]verdict{}
	}
	s.relatives[e] = verdict{} // so that a cycle, which a panic may leave, is hidden
	x := s.index
	view := s.viewer.View
	result := verdict{entity: e, slot: view.slotInView(e)}
	result.terms, result.seen = s.allows(e, result.slot >= 0)
	result.reparented = x.reparented[e]
	parents := x.parents[e]
	for i := 0; i < len(parents) && result.seen; i++ {
		result.inherit(s.judgeRelative(parents[i].entity))
		result.untold = result.untold || !isTold(parents, parents[i].entity, result.terms.Level)
		if !result.seen && e == s.viewer.Avatar {
			x.config.Warn("a client does not see its own avatar, since it does not see the avatar's parent", "")
		}
	}
	if !result.seen {
		result = verdict{entity: e, slot: result.slot}
	}
	s.relatives[e] = result

	changed := view.differs(&result) || result.seen && result.untold != view.hasUntold(result.slot)
	if changed || result.seen && len(parents) > 0 {
		s.verdicts = append(s.verdicts, result)
	}
	// With other ancestors, its children have others to wait for too.
	if changed || result.seen && (s.afresh || result.reparented && len(view.untold) > 0) {
		s.offered = append(s.offered, x.children.list(int32(e.Index()))...)
	} else if result.seen {
		s.offered = append(s.offered, x.childArrivals[e]...)
	}
	return result
}

func (v *verdict) inherit(parent verdict) {
	v.seen = parent.seen
	v.depth = max(v.depth, parent.depth+1)
	v.untold = v.untold || parent.untold
	v.reparented = v.reparented || parent.reparented
	v.terms.Private = v.terms.Private || parent.terms.Private
}

// isTold reports whether a level is sent a field that names one of some parents.
func isTold(parents []parent, e ecs.Entity, level layout.Level) bool {
	return slices.ContainsFunc(parents, func(p parent) bool { return p.entity == e && level.Sees(p.level) })
}

// hasParentsInView fails only if a full view had no room for one.
func (s *Selector) hasParentsInView(e ecs.Entity) bool {
	return !slices.ContainsFunc(s.index.parents[e], func(p parent) bool { return s.viewer.View.slotInView(p.entity) < 0 })
}

// noteUntold records the ancestors of a child that is admitted, if the client cannot tell them all.
func (s *Selector) noteUntold(slot int32, child *verdict) {
	view := s.viewer.View
	if !child.untold {
		delete(view.untold, slot)
		return
	}
	if view.untold == nil {
		view.untold = map[int32][]ecs.Entity{}
	}
	ancestors := s.appendParents(view.untold[slot][:0], child.entity)
	for i := 0; i < len(ancestors); i++ {
		if !s.relatives[ancestors[i]].untold { // or it waits for its own
			ancestors = s.appendParents(ancestors, ancestors[i])
		}
	}
	view.untold[slot] = ancestors
}

func (s *Selector) appendParents(to []ecs.Entity, child ecs.Entity) []ecs.Entity {
	for _, p := range s.index.parents[child] {
		if !slices.Contains(to, p.entity) {
			to = append(to, p.entity)
		}
	}
	return to
}

// Untold lends, by slot, the children for which the client is not sent every parent field on the way up. So it cannot
// order them itself. Each has the entities that must arrive before it and leave after it, as of when it was last in view.
func (v *View) Untold() map[int32][]ecs.Entity { return v.untold }

func (v *View) hasUntold(slot int32) bool { return v.untold[slot] != nil }
