package encode

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
)

// slots is what the server knows about one client's copy of each entity in its view. The lists are by slot.
type slots struct {
	view *interest.View
	// busy says that a slot needs a look, though selection has no update for it.
	busy    []bool
	states  []slotState
	details []slotDetail
}

type slotStatus uint8

const (
	free slotStatus = iota
	visible
	left // the slot is held until the client acknowledges this, or died
	died
)

// slotState is one slot. Its numbers are frames, with 0 for never.
type slotState struct {
	entity   ecs.Entity
	changed  int64 // the client needs a record until it acknowledges one this new
	acked    int64 // the newest record that it is known to hold
	priority float32
	weight   float32
	status   slotStatus
	level    layout.Level
	private  bool // only its owner sees it
	refers   bool
	referred bool // it has, so its detail holds references
	exposed  bool // the client may have heard of the slot
	repeated bool // the last record said the same as the one before

	since        int64 // older records do not count: they were for another status or level
	lastSent     int64
	firstUnacked int64 // no record between acked and this was sent
	// unchangedAt is a frame that equals acked in all that the client sees. It serves
	// as that baseline, which changes that the client cannot see may have pushed out.
	unchangedAt int64
}

// slotDetail is the part of a slot that is seldom needed.
type slotDetail struct {
	// named counts the reliable events up to the last that names the slot, which is held until they are acknowledged.
	named int64
	// described is the slot's since, if such an event has carried the entity's state for it.
	described int64
	refs      []sentRef
	refsShape *layout.Shape
}

// sentRef is a reference as this client knows it. It changes when its target
// comes into view or leaves, even if the entity that holds it does not.
type sentRef struct {
	slot    int64 // plus one
	changed int64
}

// update takes a frame's selection.
func (s *slots) update(updates []interest.Update, frame int64) {
	shown := s.view.Shown()
	if missing := len(shown) - len(s.states); missing > 0 {
		s.busy = append(s.busy, make([]bool, missing)...)
		s.states = append(s.states, make([]slotState, missing)...)
		s.details = append(s.details, make([]slotDetail, missing)...)
	}
	for i := range updates {
		prefetch.Value(&s.states[updates[i].Slot])
	}
	for i := range updates {
		u := &updates[i]
		state := &s.states[u.Slot]
		if state.status != visible || state.level != u.Level {
			state.restart(visible, frame)
		}
		if state.changed <= state.acked {
			state.unchangedAt = frame - 1
		}
		state.entity = shown[u.Slot]
		state.level = u.Level
		state.private = u.Private
		state.refers = u.Refers
		state.changed = max(state.changed, u.Changed)
		state.weight = u.Priority
		s.busy[u.Slot] = true
	}
}

func (s *slots) release(slot int) {
	s.view.Release(slot)
	s.states[slot] = slotState{}
	s.busy[slot] = false
}

// noteAcked takes an acknowledged record. events is how many reliable ones the client has.
func (s *slots) noteAcked(slot int, frame, events int64) {
	switch state := &s.states[slot]; {
	case state.status == free || frame < state.since || frame <= state.acked:
	case state.status == visible || s.details[slot].named > events:
		state.acked = frame
		state.firstUnacked = frame + 1
	default:
		s.release(slot)
	}
}

// restart forgets the baseline.
func (s *slotState) restart(status slotStatus, frame int64) {
	s.status = status
	s.since = frame
	s.changed = frame
	s.acked = 0
	s.lastSent = 0
}

func (s *slotState) noteSent(frame int64) {
	if s.lastSent == s.acked {
		s.firstUnacked = frame
	}
	s.repeated = s.lastSent >= s.changed && !s.repeated
	s.lastSent = frame
	s.priority = 0
	s.exposed = true
}

// awaited reports whether the change has gone out twice, and acknowledgements
// have yet to show whether it arrived. A third copy would seldom be of use.
func (s *slotState) awaited(newestAcked int64) bool {
	return s.repeated && s.lastSent >= s.changed && s.lastSent > newestAcked
}
