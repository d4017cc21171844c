package netsync

import (
	"math"

	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Where ticks and steps of input do not line up, a tick holds one step more or fewer than the
// last. So what steps move is drawn by the times of the steps, one step behind the display clock.

// oldestDrawn returns the first frame whose versions may still be drawn.
func (c *Client) oldestDrawn() int64 {
	return int64(c.clock.frame-2*c.timeline.StepTicks()) - 2*extrapolation - 1
}

// timeOf returns the time, in frames, at which a frame's state of an entity was true.
func (c *Client) timeOf(frame int64, stepped bool) float64 {
	if !stepped {
		return float64(frame)
	}
	return float64(frame) - c.timeline.SinceStep(int64(c.timeline.Tick(float64(frame))))
}

// setsOff returns the time from which an entity moves toward a version.
func (c *Client) setsOff(toward history.Version, stepped bool) float64 {
	from := approachFrom(toward)
	if !stepped {
		return from
	}
	return max(c.timeOf(int64(from), true), from-c.timeline.StepTicks())
}

// continues reports whether an entity can be drawn on its way from one version to another, in the first one's lanes.
func continues(from, to history.Version) bool {
	return from.Shape() == to.Shape() && layout.Teleports(from.Values()[layout.TeleportLane]) == layout.Teleports(to.Values()[layout.TeleportLane])
}

// blend reports whether it has put an entity's state between versions in c.words, and whether more is to come.
func (c *Client) blend(r *remote, shown history.Version) (blended, moving bool) {
	if !r.shape.Blends || c.config.Immediate {
		return false, r.index+1 < r.history.Len()
	}
	stepped := layout.Stepped(shown.Values()[layout.TeleportLane])
	now, index := c.clock.frame, r.index
	if stepped {
		now -= c.timeline.StepTicks()
		for index > 0 && c.timeOf(r.history.At(index).Frame(), true) > now && r.history.At(index).Frame() > r.pinned && continues(r.history.At(index-1), shown) {
			index--
		}
	}
	toward, part, moving := c.motion(r, index, now, stepped)
	if part == 0 && index == r.index {
		return false, moving
	}
	from, level := r.history.At(index), levelOf(shown)
	c.words = append(c.words[:0], r.words...)
	if index != r.index {
		c.protocol.TakeBlended(c.words, from, min(level, levelOf(from)))
	}
	if part != 0 {
		c.protocol.MixVersions(c.words, from, toward, min(level, levelOf(toward)), part)
	}
	return true, moving
}

// motion returns how far to draw a version toward another at a time, and whether more is to come.
func (c *Client) motion(r *remote, index int, now float64, stepped bool) (toward history.Version, part float32, moving bool) {
	if index+1 < r.history.Len() {
		toward = r.history.At(index + 1)
		from, to := c.setsOff(toward, stepped), c.timeOf(toward.Frame(), stepped)
		if now > from && to > from {
			part = float32(min((now-from)/(to-from), 1))
		}
		return toward, part, true
	}

	// If frames have stopped, it goes on as it was for a while, and then returns.
	at, reach := c.timeOf(r.history.At(index).Frame(), stepped), extrapolation*c.clock.spacing
	if math.Abs(at-c.timeOf(c.inbox.newest.frame, stepped)) > 1e-3 || now >= at+2*reach {
		return nil, 0, false
	}
	for index > 0 && c.setsOff(r.history.At(index), stepped) > at-1e-3 { // a copy, from within the same step
		index--
	}
	if index == 0 {
		return nil, 0, false
	}
	beyond := max(min(now-at, at+2*reach-now), 0)
	return r.history.At(index - 1), float32(-beyond / (at - c.setsOff(r.history.At(index), stepped))), true
}
