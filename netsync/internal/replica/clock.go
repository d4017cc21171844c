package replica

import (
	"math"
	"slices"
	"time"
)

// extrapolation is how many frames motion goes on beyond the newest. It then takes as many to return.
const extrapolation = 2

// displayClock is the time that a client shows, in frames. It stays just far
// enough behind the server for the next frame to have arrived, and never goes back.
type displayClock struct {
	rate  float64 // frames in a real second
	frame float64
	// now is this client's own time, and step how far the last Update moved it.
	now, step float64
	// offsets holds how late each recent frame came, by that time.
	offsets   [32]float64
	arrivals  int // at this rate
	started   bool
	lateness  float64
	spacing   float64 // frames from one that the server sends to the next
	regular   regularGaps
	farOut    bool
	lostAt    int64 // the frame that showed the last loss
	skippedAt int64 // and the last that came after some that the server left out
	// waits is the furthest that the newest frame has been behind, in this span of time and in the one before.
	waits     [2]float64
	waitsFrom float64
}

func (c *displayClock) setRate(rate float64) {
	if rate != c.rate {
		c.rate = rate
		c.arrivals = 0
		c.waits = [2]float64{math.Inf(-1), math.Inf(-1)}
		c.waitsFrom = c.now
	}
}

func (c *displayClock) pass(passed time.Duration) {
	c.step = float64(passed.Seconds() * c.rate)
	c.now += c.step
}

func (c *displayClock) noteArrival(frame int64) {
	// It is needed from when the one before is shown.
	c.offsets[c.arrivals%len(c.offsets)] = c.now - float64(frame) + c.spacing
	c.arrivals++
	if !c.started {
		c.started = true
		c.frame = float64(frame) - c.spacing
	}
	sorted := c.offsets
	known := sorted[:min(c.arrivals, len(sorted))]
	slices.Sort(known)
	c.lateness = known[max(len(known)-2, 0)] // one straggler does not slow everything
}

// cover returns how much further back to stay while frames go missing or come unevenly.
func (c *displayClock) cover(newest int64) float64 {
	const (
		memory = 10 // seconds
		// These are in seconds, for fast frames, of which jitter alone drops several in a row.
		leastCover, mostCover, margin = 0.04, 0.1, 0.03
		// skipCover outlasts the silence with which a server lets a queue drain.
		skipCover = 0.13
	)
	if c.now-c.waitsFrom > memory/2*c.rate {
		c.waits = [2]float64{math.Inf(-1), c.waits[0]}
		c.waitsFrom = c.now
	}
	c.waits[0] = max(c.waits[0], c.now-float64(newest))
	recent := func(frame int64) bool { return frame != 0 && float64(newest-frame) < memory*c.rate }
	needed := max(c.waits[0], c.waits[1]) - c.lateness + float64(margin*c.rate)
	var cover float64
	if recent(c.lostAt) {
		cover = max(c.spacing, min(max(needed, leastCover*c.rate), mostCover*c.rate)) // room to lose one more
	}
	if recent(c.skippedAt) {
		cover = max(cover, skipCover*c.rate)
	}
	return cover
}

func (c *displayClock) advance(newest int64, immediate bool) {
	const (
		gentle = 0.04 // the change of speed that corrects a small error
		far    = 0.2  // seconds of error, beyond which it hurries or waits
	)
	if !c.started {
		return
	}
	if immediate {
		c.frame = float64(newest)
		return
	}
	target := c.now - c.lateness - c.cover(newest)

	slowest, fastest := 1-gentle, 1+gentle
	behind := target - c.frame - c.step
	limit := max(far*c.rate, 1.5*c.regular.interval)
	if behind > 3*limit {
		c.frame = target - c.step
	}
	// Once it is far out, it keeps to the faster cure until it is nearly right.
	c.farOut = math.Abs(behind) > limit || c.farOut && math.Abs(behind) > limit/8
	if c.farOut {
		slowest, fastest = 0.25, 1.25
	}
	c.frame += min(max(target-c.frame, c.step*slowest), c.step*fastest)
	c.frame = min(max(c.frame, float64(newest)-max(c.rate, 3*c.regular.interval)), float64(newest)+float64(2*extrapolation*c.spacing))
}
