package netsync

import (
	"math"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/history"
)

// extrapolation is how many frames motion goes on beyond the newest. It then takes as many to return.
const extrapolation = 2

// displayClock is the time that a client shows, in frames. It stays just far
// enough behind the server for the next frame to have arrived, and never goes back.
type displayClock struct {
	rate  float64
	frame float64
	// offsets holds how late each recent frame came, by this client's time in frames.
	offsets  [32]float64
	arrivals int
	lateness float64
	farOut   bool
	lostAt   int64 // the frame that showed the last loss
}

func (c *displayClock) noteArrival(now time.Duration, frame int64) {
	c.offsets[c.arrivals%len(c.offsets)] = now.Seconds()*c.rate - float64(frame)
	if c.arrivals++; c.arrivals == 1 {
		c.frame = float64(frame - 1)
	}
	sorted := c.offsets
	known := sorted[:min(c.arrivals, len(sorted))]
	slices.Sort(known)
	c.lateness = known[max(len(known)-2, 0)] // one straggler does not slow everything
}

func (c *displayClock) advance(now, passed time.Duration, newest int64, immediate bool) {
	const (
		gentle     = 0.04 // the change of speed that corrects a small error
		far        = 0.2  // seconds of error, beyond which it hurries or waits
		lossMemory = 10   // seconds
	)
	if c.arrivals == 0 {
		return
	}
	if immediate {
		c.frame = float64(newest)
		return
	}
	target := now.Seconds()*c.rate - c.lateness - 1
	if c.lostAt != 0 && float64(newest-c.lostAt) < lossMemory*c.rate {
		target-- // room to lose one more
	}

	step := passed.Seconds() * c.rate
	slowest, fastest, behind := 1-gentle, 1+gentle, target-c.frame-step
	limit := max(far*c.rate, 1.5)
	if behind > 3*limit {
		c.frame = target - step
	}
	// Once it is far out, it keeps to the faster cure until it is nearly right.
	if c.farOut = math.Abs(behind) > limit || c.farOut && math.Abs(behind) > limit/8; c.farOut {
		slowest, fastest = 0.25, 1.25
	}
	c.frame += min(max(target-c.frame, step*slowest), step*fastest)

	oldest := float64(newest) - min(max(c.rate, 3), history.Most-8)
	c.frame = min(max(c.frame, oldest), float64(newest+2*extrapolation))
}
