package replica

import (
	"math"

	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Where ticks and steps of input do not line up, a tick holds one step more or fewer than the
// last. So what steps move is drawn by the times of the steps, one step behind the display clock.

// oldestDrawn returns the first frame whose versions may still be drawn.
func (r *Replica) oldestDrawn() int64 {
	return int64(r.clock.frame-2*r.Timeline.StepTicks()) - 2*extrapolation - 1
}

// timeOf returns the time, in frames, at which a frame's state of an entity was true.
func (r *Replica) timeOf(frame int64, stepped bool) float64 {
	if !stepped {
		return float64(frame)
	}
	return float64(frame) - r.Timeline.SinceStep(int64(r.Timeline.Tick(float64(frame))))
}

// setsOff returns the time from which an entity moves toward a version.
func (r *Replica) setsOff(toward history.Version, stepped bool) float64 {
	from := approachFrom(toward)
	if !stepped {
		return from
	}
	return max(r.timeOf(int64(from), true), from-r.Timeline.StepTicks())
}

// blend reports whether it has put an entity's state between versions in r.words, and whether more is to come.
func (r *Replica) blend(e *Entity, shown history.Version) (blended, moving bool) {
	if !e.Shape.Blends || r.config.Immediate {
		return false, e.index+1 < e.history.Len()
	}
	stepped := layout.Stepped(shown.Values()[layout.TeleportLane])
	now := r.clock.frame
	index := e.index
	if stepped {
		now -= r.Timeline.StepTicks()
	}
	if e.lagging != nil {
		now -= r.drawnLag(e)
	}
	if now < r.clock.frame {
		for index > 0 && r.timeOf(e.history.At(index).Frame(), stepped) > now && e.history.At(index).Frame() > e.pinned && e.leadsTo(e.history.At(index-1), shown) {
			index--
		}
	}
	toward, part, moving := r.motion(e, index, now, stepped)
	if part == 0 && index == e.index {
		return false, moving
	}
	from := e.history.At(index)
	level := levelOf(shown)
	r.words = append(r.words[:0], e.Words...)
	if from.Shape() != shown.Shape() {
		r.blendReshaped(e.Shape, from, toward, level.Meet(levelOf(from)), part)
		return true, moving
	}
	if index != e.index {
		r.Protocol.TakeBlended(r.words, from, level.Meet(levelOf(from)))
	}
	if part != 0 {
		r.Protocol.MixVersions(r.words, from, toward, level.Meet(levelOf(toward)), part)
	}
	return true, moving
}

// motion returns how far to draw a version toward another at a time, and whether more is to come.
func (r *Replica) motion(e *Entity, index int, now float64, stepped bool) (toward history.Version, part float32, moving bool) {
	if index+1 < e.history.Len() {
		toward = e.history.At(index + 1)
		from, to := r.setsOff(toward, stepped), r.timeOf(toward.Frame(), stepped)
		if now > from && to > from {
			part = float32(min((now-from)/(to-from), 1))
		}
		return toward, part, true
	}

	// If frames have stopped, it goes on as it was for a while, and then returns.
	at := r.timeOf(e.history.At(index).Frame(), stepped)
	reach := extrapolation * r.clock.spacing
	rests := math.Abs(at-r.timeOf(r.inbox.newest.Frame, stepped)) > 1e-3
	if l := e.lagging; l != nil {
		reach += extrapolation*l.eased + float64(repairSeconds*r.clock.rate)
		rests = r.rests(l)
	}
	if rests || now >= at+2*reach {
		return nil, 0, false
	}
	for index > 0 && r.setsOff(e.history.At(index), stepped) > at-1e-3 { // a copy, from within the same step
		index--
	}
	if index == 0 {
		return nil, 0, false
	}
	beyond := max(min(now-at, at+2*reach-now), 0)
	return e.history.At(index - 1), float32(-beyond / (at - r.setsOff(e.history.At(index), stepped))), true
}
