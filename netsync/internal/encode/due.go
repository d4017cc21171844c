package encode

import (
	"cmp"
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// dueRecord is an entity that the client needs a record of.
type dueRecord struct {
	key      recordKey // or 0 if no other client can share it
	slot     int32
	priority float32 // is set only if it is urgent, or the room is short
	body
}

// body is an encoded record, among an encoder's bodies.
type body struct {
	start, end int32
	form       packet.Form
	encoded    bool
}

// urgent is the priority of what the client predicts, which no budget holds back.
var urgent = float32(math.Inf(1))

// findDue notes what has left the view, and lists the records that the client lacks.
func (e *Encoder) findDue() {
	s := e.stream
	frame := e.store.Frame
	if !e.warm {
		for slot := range s.busy.All() {
			if id := s.states[slot].versions; id != 0 {
				e.store.PrefetchVersions(id)
			}
		}
	}

	// Jitter drops several fast frames in a row, so those repeat a change for longer than a step of input.
	repeatFor := int64(1.25 * e.store.Timeline.StepTicks())
	due := slices.Grow(e.due[:0], len(s.states))
	oldestBaseline := e.oldestBaseline
	for slot := range s.busy.All() {
		state := &s.states[slot]
		versions := e.review(slot, state)
		if state.changed <= state.acked {
			continue
		}
		var key recordKey
		var priority float32
		if versions != nil {
			oldestBaseline = min(oldestBaseline, state.baseline())
			if state.level == layout.Owner && versions.Predicted {
				priority = urgent
			} else if state.awaited(s.acked.Frame) && frame-state.changed >= repeatFor {
				continue
			}
			if s.learning.shared {
				key = e.keyOf(state, versions)
			}
		}
		due = due[:len(due)+1]
		d := &due[len(due)-1]
		d.key = key
		d.slot = int32(slot)
		d.priority = priority
		d.encoded = false
	}
	e.due = due
	e.oldestBaseline = oldestBaseline
	s.reviewed = frame
}

// review moves a slot on to the status that this frame gives it. It returns its entity's versions if that is in view.
func (e *Encoder) review(slot int, state *slotState) *capture.Versions {
	s := e.stream
	switch {
	case state.status == visible && s.inView(slot):
		versions := e.store.Versions(state.versions)
		if state.changed <= state.acked {
			state.unchangedAt = s.reviewed
		}
		state.changed = max(state.changed, versions.Changed(state.level))
		refers := versions.Refers.Has(state.level)
		if refers || state.referred {
			refers = e.updateRefs(state, s.detail(slot), versions)
		}
		if !refers && state.changed <= state.acked {
			s.busy.Remove(slot)
		}
		return versions
	case state.status == free:
		s.busy.Remove(slot)
	case state.status != visible:
		if state.acked != 0 && s.named(slot) <= e.client.session.Acknowledged() {
			s.release(slot)
		}
	case !state.exposed && !e.diedUnsent(slot, state):
		s.release(slot)
	default:
		e.keepLastSeen(slot, state)
		status := died
		if e.store.Live(s.view.Holder(slot)) {
			status = left
		}
		state.restart(status, e.store.Frame)
		s.unwatch(state)
	}
	return nil
}

// raisePriorities adds a frame's wait to each due record. Only a frame that does not send them all needs that.
func (e *Encoder) raisePriorities() {
	const removalWeight, resendWeight = 32, 0.25
	s := e.stream
	for i := range e.due {
		d := &e.due[i]
		state := &s.states[d.slot]
		weight := s.view.Terms(int(d.slot)).Priority
		switch {
		case d.priority == urgent:
			continue
		case state.status != visible:
			state.priority += float32(removalWeight * max(weight, 1))
		case state.lastSent >= state.changed:
			state.priority += float32(resendWeight * weight * e.selection.Closeness(int(d.slot)))
		default:
			state.priority += float32(weight * e.selection.Closeness(int(d.slot)))
		}
		d.priority = state.priority
	}
}

// choose encodes as many of the due records as fit in a number of bits, and
// drops the rest from the list. It returns about how many bits they take.
func (e *Encoder) choose(room int) int {
	e.takeShared()
	e.fetched = 0
	for range valuesAhead {
		e.fetchValues()
	}
	count, bits := e.encodeDue(room)
	if count == len(e.due) {
		return bits
	}
	e.raisePriorities()
	slices.SortFunc(e.due, func(a, b dueRecord) int { return cmp.Or(cmp.Compare(b.priority, a.priority), int(a.slot-b.slot)) })
	count, bits = e.encodeDue(room)
	e.header.Partial = count < len(e.due)
	e.due = e.due[:count]
	slices.SortFunc(e.due, func(a, b dueRecord) int { return int(a.slot - b.slot) })
	return bits
}

// encodeDue returns how many records it encoded, and about their size. The last
// may overdraw the room, so that even the largest entity gets its turn.
func (e *Encoder) encodeDue(room int) (count, bits int) {
	const headBits = 6 // about, for each record
	for i := range e.due {
		d := &e.due[i]
		if bits >= room && d.priority != urgent {
			return i, bits
		}
		if !d.encoded {
			e.fetchValues()
			e.encodeRecord(d)
		}
		bits += int(d.end-d.start) + headBits
	}
	return len(e.due), bits
}
