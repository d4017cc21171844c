package session

import "slices"

// mostAnchors bounds a timeline. Each pause takes two.
const mostAnchors = 64

// Timeline relates a world's ticks to frames, the states that a server captures.
// Each tick is a frame, and frames go on in a pause while the tick stands still.
type Timeline struct {
	// Rate is the world's ticks in a second.
	Rate    int
	anchors []anchor
}

// anchor is a frame from which ticks keep step with frames, up to the next anchor's tick.
type anchor struct{ frame, tick int64 }

// NewTimeline returns a timeline that starts at a frame.
func NewTimeline(rate int, frame, tick int64) Timeline {
	return Timeline{Rate: rate, anchors: []anchor{{frame, tick}}}
}

// Note adds a frame that is later than the rest.
func (t *Timeline) Note(frame, tick int64) {
	last := &t.anchors[len(t.anchors)-1]
	switch {
	case frame-tick == last.frame-last.tick:
	case tick == last.tick && len(t.anchors) > 1:
		last.frame = frame
	default:
		if len(t.anchors) == mostAnchors {
			t.anchors = slices.Delete(t.anchors, 0, 1)
		}
		t.anchors = append(t.anchors, anchor{frame, tick})
	}
}

// Tick returns the world's tick in a frame. Both may have a fraction.
func (t *Timeline) Tick(frame float64) float64 {
	i := len(t.anchors) - 1
	for i > 0 && float64(t.anchors[i].frame) > frame {
		i--
	}
	tick := frame - float64(t.anchors[i].frame-t.anchors[i].tick)
	if i+1 < len(t.anchors) {
		return min(tick, float64(t.anchors[i+1].tick))
	}
	return tick
}

// Frame returns the frame of a tick, on a timeline that was not told of the frames in pauses.
func (t *Timeline) Frame(tick int64) int64 {
	i := len(t.anchors) - 1
	for i > 0 && t.anchors[i].tick > tick {
		i--
	}
	frame := tick + t.anchors[i].frame - t.anchors[i].tick
	if i+1 < len(t.anchors) {
		return min(frame, t.anchors[i+1].frame-1)
	}
	return frame
}

// Milliseconds returns the world's time at a tick.
func (t *Timeline) Milliseconds(tick int64) int64 { return tick * 1000 / int64(t.Rate) }

// Seconds returns the world's time that a number of ticks take.
func (t *Timeline) Seconds(ticks int64) float64 { return float64(ticks) / float64(t.Rate) }

// StepMilliseconds is the world's time that one step of input stands for.
const StepMilliseconds = 20

// ViewsPerTick is the resolution of a view time: the moment that a player saw when it took a step.
const ViewsPerTick = 256

// Steps returns how many steps of input have ended by a tick.
func (t *Timeline) Steps(tick int64) int64 { return t.Milliseconds(tick) / StepMilliseconds }

// LastClosing returns the greatest count of steps, up to the one given, with which a tick ends.
func (t *Timeline) LastClosing(steps int64) int64 { return t.Steps(t.TickBefore(steps + 1)) }

// TickBefore returns the last tick by which fewer than so many steps have ended.
func (t *Timeline) TickBefore(steps int64) int64 {
	return (steps*StepMilliseconds*int64(t.Rate) - 1) / 1000
}

// Aligned reports whether every tick has the same number of steps.
func (t *Timeline) Aligned() bool { return 1000/StepMilliseconds%t.Rate == 0 }

// StepTicks returns the length of a step in ticks.
func (t *Timeline) StepTicks() float64 { return StepMilliseconds * float64(t.Rate) / 1000 }

// SinceStep returns, in ticks, how long before a tick the last step ended. What
// steps move is that much older than the tick, unless the timeline is aligned.
func (t *Timeline) SinceStep(tick int64) float64 {
	return float64(tick*1000-t.Steps(tick)*StepMilliseconds*int64(t.Rate)) / 1000
}
