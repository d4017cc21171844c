package encode

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// An entity may come into view and go again between two frames that a send rate allows. If it died, or an event
// names it, the next frame has its last version in place of its removal. So it is shown, and is there for its events.

// lastSeen is such a version, with slots for its references.
type lastSeen struct {
	shape  *layout.Shape
	values []int64
	arrays *bitio.Writer
}

// isUnsent reports whether a slot's entity has come into view since the last frame that a send rate allowed.
func (s *stream) isUnsent(state *slotState) bool {
	return s.link.HasSendRate() && state.since > s.skipping.lastSent
}

func (e *Encoder) diedUnsent(slot int, state *slotState) bool {
	return e.stream.isUnsent(state) && !e.store.Live(e.stream.view.Holder(slot))
}

// keepLastSeen comes before a slot is marked as left or died.
func (e *Encoder) keepLastSeen(slot int, state *slotState) {
	s := e.stream
	if !s.isUnsent(state) || !s.holdsAll(s.view.Untold()[int32(slot)]) {
		return
	}
	shape, values := e.seenAt(state, s.lastSelected(), nil)
	for _, lane := range shape.Refs {
		if lane >= len(values) {
			continue
		}
		ref, ok := e.referOnceLeft(&shape.Lanes[lane], ecs.Entity(values[lane]))
		if !ok {
			return
		}
		values[lane] = ref
	}
	arrays := new(bitio.Writer)
	e.writeSeenArrays(arrays, state, shape, s.lastSelected())
	if arrays.Len() > mostChained*packetRoom { // it has only one frame to arrive in
		return
	}
	if s.skipping.unsent == nil {
		s.skipping.unsent = map[int32]lastSeen{}
	}
	s.skipping.unsent[int32(slot)] = lastSeen{shape, values, arrays}
}

// encodeLastSeen returns the record of a slot that has left or died, if it has such a version.
func (e *Encoder) encodeLastSeen(slot int32) (body, bool) {
	s := e.stream
	seen, ok := s.skipping.unsent[slot]
	if !ok {
		return body{}, false
	}
	w := &e.bodies.bits
	start := w.Len()
	level := s.states[slot].level
	packet.WriteSubscribes(w, e.store.Protocol, level)
	writeShape(w, s.tables, seen.shape)
	s.tables.WriteEntity(w, &coding.Delta{Shape: seen.shape, Level: level, Base: seen.shape.Defaults, Fresh: true, Now: e.now}, seen.values)
	w.Copy(seen.arrays, 0, seen.arrays.Len())
	return body{int32(start), int32(w.Len()), packet.FreshFormOf(level), true}, true
}

// endUnsent follows a frame that is sent. An acknowledgement of that is none of those slots' removals.
func (s *stream) endUnsent(frame int64) {
	s.skipping.lastSent = frame
	for slot := range s.skipping.unsent {
		if state := &s.states[slot]; state.status != visible {
			state.restart(state.status, frame+1)
		}
	}
	s.skipping.unsent = nil
}
