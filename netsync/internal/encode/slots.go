package encode

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitset"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/memory"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
)

// slots is what the server knows about one client's copy of each entity in its view.
type slots struct {
	view  *interest.View
	store *capture.Store
	// busy is the slots that need a look in the next frame, whether or not their entities change.
	busy      bitset.Set
	states    []slotState
	details   []slotDetail        // only as far as any slot has needed one
	rates     []slotRate          // empty until a rule has one
	transfers map[int32]*transfer // by slot
	hadLarge  bool                // some record has been too large
	reviewed  int64               // the last frame in which the busy slots had their look
}

type slotStatus uint8

const (
	free slotStatus = iota
	visible
	left // the slot is held until the client acknowledges this, or died
	died
)

// slotState is one slot, in one cache line. Its numbers are frames, with 0 for never.
type slotState struct {
	changed  int64              // the client needs a record until it acknowledges one this new
	acked    int64              // the newest record that it is known to hold
	versions capture.VersionsID // while it is visible
	priority float32
	status   slotStatus
	level    layout.Level
	referred bool // it has referred to another entity, so its detail holds references
	exposed  bool // the client may have heard of the slot
	repeated bool // the last record said the same as the one before
	large    bool // it needs a transfer, or has one

	since        int64 // older records do not count: they were for another status or level
	lastSent     int64
	firstUnacked int64 // no record between acked and this was sent
	// unchangedAt is a frame that equals acked in all that the client sees. It serves
	// as that baseline, so that the changes before it need not be kept.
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

// detail returns a slot's, which holds until another slot first needs one.
func (s *slots) detail(slot int) *slotDetail {
	memory.Extend(&s.details, slot+1)
	return &s.details[slot]
}

// named is that of a slot's detail.
func (s *slots) named(slot int) int64 {
	if slot >= len(s.details) {
		return 0
	}
	return s.details[slot].named
}

// update takes a frame's selection. What has left stays visible until its review, since the frame's events may name it.
func (s *slots) update(selection *interest.Selection, scratch *capture.Scratch) {
	shown := s.view.Shown()
	memory.Extend(&s.states, len(shown))
	s.busy.Grow(len(shown))
	for i, changed := range selection.Changed {
		for bit := range (bitset.Set{changed &^ s.busy[i]}).All() { // the others have had records, so acknowledgements fetched them
			prefetch.Value(&s.states[64*i+bit])
		}
		s.busy[i] |= changed
	}
	for _, slot := range selection.Left {
		s.busy.Add(int(slot))
	}
	for _, slot := range selection.Entered {
		state := &s.states[slot]
		if state.versions == 0 {
			state.versions = s.store.Watch(shown[slot].Index(), scratch)
		}
		state.restart(visible, s.store.Frame)
		state.level = s.view.Terms(int(slot)).Level
		s.busy.Add(int(slot))
	}
}

// inView reports whether a slot's entity was selected in this frame.
func (s *slots) inView(slot int) bool { return s.view.Shown()[slot] != ecs.None }

func (s *slots) unwatch(state *slotState) {
	if state.versions != 0 {
		s.store.Unwatch(state.versions)
		state.versions = 0
	}
}

func (s *slots) unwatchAll() {
	for slot := range s.states {
		s.unwatch(&s.states[slot])
	}
}

func (s *slots) release(slot int) {
	s.unwatch(&s.states[slot])
	s.view.Release(slot)
	s.states[slot] = slotState{}
	s.busy.Remove(slot)
}

// restart forgets the baseline.
func (s *slotState) restart(status slotStatus, frame int64) {
	s.status = status
	s.since = frame
	s.changed = frame
	s.acked = 0
	s.lastSent = 0
	s.large = false
}

// baseline returns a frame whose version the client holds, or the first that it may come to hold.
func (s *slotState) baseline() int64 { return max(s.acked, s.unchangedAt, s.since) }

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
