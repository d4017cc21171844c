package replica

import (
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// The methods here take a world's frames, whether they were decoded from datagrams or read from a demo.

// BeginFrame starts a later frame, to which [Replica.Store], [Replica.Remove] and [Replica.Emit] add.
func (r *Replica) BeginFrame(id packet.FrameID) {
	if r.inbox.newest.stored != 0 {
		r.publish()
	}
	r.inbox.before = r.inbox.newest.Frame
	r.inbox.newest = heldFrame{FrameID: id}
	r.Timeline.Note(id.Frame, id.Tick)
}

// EndFrame says that the frame left nothing out.
func (r *Replica) EndFrame() { r.inbox.whole = r.inbox.newest.Frame }

// Store gives a slot a version, whose references are as of this frame. baseline is the
// frame of the oldest version that a later one may be coded against, or 0 if that is not known.
func (r *Replica) Store(slot int, shape *layout.Shape, level layout.Level, values []int64, arrays []uint64, baseline int64) {
	r.storeAt(r.inbox.newest.Frame, slot, shape, level, values, arrays, baseline)
}

// storeAt is Store for the version of a frame, which is an earlier one if its record came in pieces.
func (r *Replica) storeAt(frame int64, slot int, shape *layout.Shape, level layout.Level, values []int64, arrays []uint64, baseline int64) {
	if len(r.entities.assemblies) > 0 {
		r.entities.dropAssembly(slot)
	}
	e := r.entities.slot(slot).present()
	if e != nil && e.provisional && e.first >= frame { // this is the same version, with its references
		e.history.Clear()
		e.shown = 0
	}
	from := frame - 1
	if e == nil {
		e = r.entities.add(slot, frame)
	} else if e.history.Len() > 0 {
		from = max(e.history.Newest().Frame(), r.inbox.whole)
	}
	from *= fractions
	if r.clock.frame <= float64(r.inbox.before) { // it has stood still on screen, so it sets off from there
		from = max(from, int64(r.clock.frame*fractions))
	}
	if e.lagging != nil || r.inbox.lags.stated {
		from = r.storeLag(e, frame, from)
	}
	e.baseline = max(e.baseline, baseline)
	e.provisional = false
	keepFrom := min(max(e.baseline, frame-r.depth), r.oldestDrawn()-e.lagFrames())
	if r.config.Predicts {
		keepFrom = min(keepFrom, r.inbox.settled.Frame)
	}
	if e.family != nil && e.family.waitedIn == r.entities.updates && e.shown != 0 { // it goes on showing that
		keepFrom = min(keepFrom, e.shown)
	}
	r.entities.push(e, frame, shape, versionNote(level, min(from, (frame-1)*fractions)), values, arrays, keepFrom)
}

// Remove empties a slot. Its entity stays until awaits reliable events have been shown.
func (r *Replica) Remove(slot int, died bool, awaits int64) {
	s := r.entities.slot(slot)
	r.entities.dropAssembly(slot)
	s.removal = removal{removed: r.inbox.newest.Frame, awaits: awaits, died: died}
	e := s.present()
	if e == nil {
		return
	}
	e.removal = s.removal
	r.entities.activate(e)
	if !died {
		r.noteHidden(e)
	}
}

// Emit adds an unreliable event, and keeps its values. Its entities are slots plus one.
func (r *Replica) Emit(id int, subject int64, values []int64) {
	frame := r.inbox.newest.Frame
	r.holdUnreliable(Event{ID: id, Subject: subject, Values: values, Frame: frame, namedIn: frame})
}

// Tune adds new values, from a tick on.
func (r *Replica) Tune(t packet.Tuning) {
	const mostWaiting = 8 // each has all the values, so a later one makes up for one that is dropped
	r.tunings = packet.AddTuning(r.tunings[max(len(r.tunings)+1-mostWaiting, 0):], t)
}

// Seek puts the display clock at a frame, in place of [Replica.Advance].
func (r *Replica) Seek(frame float64) { r.clock.frame = frame }

// Discard forgets the events and deaths that are not shown yet, so that they never happen.
func (r *Replica) Discard() {
	r.events = eventQueues{}
	for _, e := range r.entities.active {
		e.died = false
	}
}
