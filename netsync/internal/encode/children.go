package encode

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// A client that is sent a child's parent fields shows the child only with its parents. For the other children, the
// untold ones, the order is kept here: a first record waits for the parents', and a parent's removal for the child's.

// holdForOrder takes those records off the due ones, and reports whether a child's is among them.
func (e *Encoder) holdForOrder() (heldChild bool) {
	s := e.stream
	untold := s.view.Untold()
	if len(untold) == 0 {
		return false
	}
	var outlasting map[ecs.Entity]bool
	e.due = slices.DeleteFunc(e.due, func(d dueRecord) bool {
		if state := &s.states[d.slot]; state.status == visible {
			held := state.acked == 0 && !s.holdsAll(untold[d.slot])
			heldChild = heldChild || held
			return held
		}
		if outlasting == nil {
			outlasting = s.ancestorsOfLeaving()
		}
		_, isVersion := s.skipping.unsent[d.slot]
		return outlasting[s.view.Holder(int(d.slot))] && !isVersion
	})
	return heldChild
}

// holdsAll reports whether the client has acknowledged each of some entities in its view, with its present parents.
func (s *slots) holdsAll(entities []ecs.Entity) bool {
	return !slices.ContainsFunc(entities, func(e ecs.Entity) bool {
		slot, ok := s.view.Slot(e)
		return !ok || s.states[slot].status != visible || s.states[slot].acked == 0 || s.reparentedSince(slot, s.states[slot].acked)
	})
}

// ancestorsOfLeaving returns those of the untold children that have left the view, and that the client may still show.
func (s *slots) ancestorsOfLeaving() map[ecs.Entity]bool {
	all := map[ecs.Entity]bool{}
	for slot, ancestors := range s.view.Untold() {
		if s.states[slot].status == visible {
			continue
		}
		for _, ancestor := range ancestors {
			all[ancestor] = true
		}
	}
	return all
}

// reparentedSince reports whether a parent field that the client sees has changed after a frame.
func (s *slots) reparentedSince(slot int32, frame int64) bool {
	if !s.states[slot].referred {
		return false
	}
	detail := &s.details[slot]
	for i, lane := range detail.refsShape.Refs {
		if detail.refsShape.Lanes[lane].Parent && detail.refs[i].changed > frame {
			return true
		}
	}
	return false
}

// bindAncestors binds a reliable event to those of an entity that it names, since the client shows none without
// them. It reports whether the version that the client acknowledged may name one whose records never arrive.
func (e *Encoder) bindAncestors(event *Event, slot int32) (mayBeUnshown bool) {
	state := &e.stream.states[slot]
	parents := slices.Clone(e.stream.view.Untold()[slot])
	if e.store.Protocol.HasParents && (state.referred || state.acked == 0) {
		shape, values := e.seenAt(state, e.lastSeenFrame(slot), e.values)
		e.values = values
		for _, lane := range shape.Parents {
			if lane < len(values) && values[lane] != 0 {
				parents = append(parents, ecs.Entity(values[lane]))
			}
		}
		mayBeUnshown = !e.stream.holdsAll(parents) || e.stream.reparentedSince(slot, state.acked) || e.reparentsNow(slot, shape, values)
	}
	for _, parent := range parents {
		if name := e.name(parent, true); name != 0 {
			e.bindSlot(event, int32(name-1))
		}
	}
	return mayBeUnshown
}

// reparentsNow reports whether a version has lost a parent that the slot had at its last review.
func (e *Encoder) reparentsNow(slot int32, shape *layout.Shape, values []int64) bool {
	if !e.stream.states[slot].referred {
		return false
	}
	detail := &e.stream.details[slot]
	for i, lane := range detail.refsShape.Refs {
		was := detail.refs[i].slot
		if detail.refsShape.Lanes[lane].Parent && was != 0 && (detail.refsShape != shape || was != e.name(ecs.Entity(values[lane]), true)) {
			return true
		}
	}
	return false
}

// referOnceLeft is refer for a version of an entity that has left the view, as its parent may have.
// It reports false for a parent that the client will never get.
func (e *Encoder) referOnceLeft(l *layout.Lane, entity ecs.Entity) (ref int64, ok bool) {
	if !l.Parent || entity == ecs.None {
		return e.refer(entity), true
	}
	slot, held := e.stream.view.Slot(entity)
	if !held {
		return 0, false
	}
	e.stream.states[slot].exposed = true
	return int64(slot) + 1, true
}
