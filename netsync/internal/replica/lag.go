package replica

import (
	"math"

	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// An entity with a low send rate has its blended lanes drawn later than the rest, so that its next version has arrived.
// Until its turn comes, silence says nothing about it.

// repairSeconds is how much longer such an entity goes on with no version, since a lost one takes a round trip to mend.
const repairSeconds = 0.25

// lagging is what a client knows of such an entity. Its numbers are frames.
type lagging struct {
	lag session.Lag // as the server has stated it
	// eased is the lag with which it is drawn, as of the display clock's time easedAt.
	eased, easedAt float64
	// If it has changed since its newest version, the next comes between earliest and turn.
	earliest, turn int64
	overdue        bool // a frame that may have had that version was lost, or left something out
}

// lagInbox is the part of an inbox that only such entities need.
type lagInbox struct {
	used   bool
	stated bool // for the next version
	lag    session.Lag
	// repaired is the last frame that left nothing out, from a server that had heard of every loss up to damaged.
	repaired, damaged int64
}

// StateLag gives the lag of the entity that is stored next, and reports whether a server could have stated it.
func (r *Replica) StateLag(lag int64) bool {
	in := &r.inbox.lags
	in.stated = lag >= 0 && lag <= int64(r.Timeline.LagAt(1))
	in.lag = session.Lag(lag)
	return in.stated
}

// storeLag comes before an entity's next version, and returns the time from which it moves toward that.
// from is that time for an entity with no lag. Both count fractions.
func (r *Replica) storeLag(e *Entity, frame, from int64) int64 {
	in := &r.inbox.lags
	stated := in.stated
	in.stated = false
	last := frame - 1
	isNew := e.history.Len() == 0 || e.provisional
	if !isNew {
		last = e.history.Newest().Frame()
	}
	if e.lagging == nil {
		if !stated || in.lag == 0 {
			return from
		}
		e.lagging = &lagging{turn: last + 1}
		in.used = true
	}

	l := e.lagging
	rested := r.clock.frame-r.easeLag(l) >= float64(last) && r.rests(l)
	if !isNew && l.turn > last+1 {
		from = last * fractions
		if in.repaired >= l.turn {
			from = in.repaired * fractions
		}
	}
	if stated {
		l.lag = in.lag
	}
	target := r.Timeline.LagFrames(l.lag)
	switch {
	case isNew:
		l.eased = target
	case rested: // nothing moves on screen, so there is nothing to ease
		l.eased = min(target, r.clock.frame-float64(last))
		from = max(from, int64((r.clock.frame-l.eased)*fractions))
	}
	interval := 1 + int64(min(target, l.eased+1))
	l.earliest = frame + min(interval, frame-last)
	l.turn = frame + interval
	l.overdue = false
	return from
}

// rests reports whether an entity's turn is known to have passed with no change.
func (r *Replica) rests(l *lagging) bool {
	in := &r.inbox
	return in.lags.repaired >= l.turn || !l.overdue && max(in.before, in.whole) >= l.turn
}

// easeLag returns how many frames behind the display clock an entity is drawn.
func (r *Replica) easeLag(l *lagging) float64 {
	if l == nil {
		return 0
	}
	l.eased = session.EaseLag(l.eased, r.Timeline.LagFrames(l.lag), r.clock.frame-l.easedAt)
	l.easedAt = r.clock.frame
	return l.eased
}

// drawnLag is easeLag for an entity that is about to be drawn. One whose lag has run out is like any other again.
func (r *Replica) drawnLag(e *Entity) float64 {
	lag := r.easeLag(e.lagging)
	if lag == 0 && e.lagging.lag == 0 {
		e.lagging = nil
	}
	return lag
}

// lagFrames returns how many more frames of an entity's versions may still be drawn.
func (e *Entity) lagFrames() int64 {
	if e.lagging == nil {
		return 0
	}
	return int64(math.Ceil(e.lagging.eased))
}

func (e *Entity) statedLag() int {
	if e.lagging == nil {
		return 0
	}
	return int(e.lagging.lag)
}

// noteMissedTurns takes the frame after the newest, and whether any was lost between them.
func (r *Replica) noteMissedTurns(next packet.FrameID, lost bool) {
	in := &r.inbox
	first, last := in.newest.Frame+1, in.newest.Frame
	if !in.newest.complete() || in.newest.partial {
		first = in.before + 1
	}
	if lost {
		last = next.Frame - 1
	}
	if lost || !in.newest.complete() {
		in.lags.damaged = next.Frame - 1
	}
	if first > last || !in.lags.used {
		return
	}
	for _, e := range r.entities.active {
		if l := e.lagging; l != nil && l.earliest <= last && first <= l.turn {
			l.overdue = true
		}
	}
}

// noteRepairs takes the newest frame once it is whole, and the last that its server knew to have arrived.
func (in *inbox) noteRepairs(acked int64) {
	if acked >= in.lags.damaged {
		in.lags.repaired = in.newest.Frame
	}
}

// leadsTo reports whether an entity can be drawn on its way from a version to the one shown.
func (e *Entity) leadsTo(from, shown history.Version) bool {
	if e.lagging == nil {
		return layout.Continues(from, shown)
	}
	return layout.Teleports(from.Values()[layout.TeleportLane]) == layout.Teleports(shown.Values()[layout.TeleportLane])
}

// blendReshaped gives r.words the blended lanes that a level sees of a state between versions, the first of which has another shape.
func (r *Replica) blendReshaped(shape *layout.Shape, from, toward history.Version, level layout.Level, part float32) {
	was := r.Protocol.Shape(from.Shape())
	r.formerWords = r.Protocol.RestoreAll(r.formerWords, was, from.Values())
	if part != 0 {
		r.Protocol.MixVersions(r.formerWords, from, toward, level.Meet(levelOf(toward)), part)
	}
	for i := range was.Visible[level] {
		if j, ok := shape.Find(&was.Lanes[i]); ok && was.Lanes[i].Blend != layout.Hold && level.Sees(was.Lanes[i].Level) {
			r.words[j] = r.formerWords[i]
		}
	}
}
