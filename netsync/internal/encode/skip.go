package encode

// skipping is what a send rate needs to remember.
type skipping struct {
	lastSent, lastSkipped int64              // frames
	oldestBaseline        int64              // as of the last review
	carriedBits           int                // of unreliable events from skipped frames
	unsent                map[int32]lastSeen // by slot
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
}

// reviewAll lists the due records, and notes which versions the skipped frames that follow must keep.
func (e *Encoder) reviewAll() {
	ofOthers := e.oldestBaseline
	e.oldestBaseline = e.store.Frame
	e.findDue()
	e.stream.skipping.oldestBaseline = e.oldestBaseline
	e.oldestBaseline = min(e.oldestBaseline, ofOthers)
}

// lastSelected returns the last frame before this one for which the view was selected.
func (s *stream) lastSelected() int64 { return max(s.reviewed, s.skipping.lastSkipped) }
