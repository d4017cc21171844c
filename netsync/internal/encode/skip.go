package encode

import "github.com/chitin-ecs/chitin/netsync/internal/capture"

// skipping is what a send rate needs to remember. Its numbers are frames, but for carriedBits.
type skipping struct {
	lastSent, lastSkipped int64
	oldestBaseline        int64 // as of the last review
	carriedBits           int   // of unreliable events from skipped frames
}

// skips reports whether the send rate leaves out this frame. Many events bring the next one forward, so that none is dropped.
func (e *Encoder) skips() bool {
	s := e.stream
	return !s.link.IsDue(e.store.Frame, e.store.Timeline.Rate) && s.events.Len() < 8*maxEventBytes/2
}

// skip looks only at what has left the view, since only now can it tell whether that died. Changes wait in the busy slots.
func (e *Encoder) skip() {
	s := e.stream
	for _, slot := range e.selection.Left {
		e.review(int(slot), &s.states[slot])
	}
	s.skipping.lastSkipped = e.store.Frame
	s.skipping.carriedBits = s.events.Len()
	e.oldestBaseline = min(e.oldestBaseline, s.skipping.oldestBaseline)
	e.fitCodes()
}

// reviewAll lists the due records, and notes which versions the skipped frames that follow must keep.
func (e *Encoder) reviewAll() {
	ofOthers := e.oldestBaseline
	e.oldestBaseline = e.store.Frame
	e.findDue()
	e.stream.skipping.oldestBaseline = e.oldestBaseline
	e.oldestBaseline = min(e.oldestBaseline, ofOthers)
}

// diedUnsent reports whether a slot's entity has come into view and died since the last frame that a send rate allowed.
func (e *Encoder) diedUnsent(slot int, state *slotState) bool {
	s := e.stream
	return s.link.HasSendRate() && state.since > s.skipping.lastSent && !e.store.Live(s.view.Holder(slot))
}

// lastVersions keeps such an entity for one more frame, so that it is shown, and is there for its events.
func (e *Encoder) lastVersions(slot int, state *slotState) *capture.Versions {
	versions := e.store.Versions(state.versions)
	if state.referred || versions.Refers <= state.level {
		e.updateRefs(state, e.stream.detail(slot), versions)
	}
	return versions
}
