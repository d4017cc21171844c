package session

import "time"

// Pace is how a server's world moves against real time.
type Pace struct {
	Speed  float64
	Paused bool
}

// Normal is the pace of a world that nothing slows or pauses.
var Normal = Pace{Speed: 1}

// The speeds of a loop.
const Slowest, Fastest = 0.01, 100

// FrameRate returns the frames in a real second. A pause has them at normal speed.
func (p Pace) FrameRate(tickRate int) float64 {
	if p.Paused {
		return float64(tickRate)
	}
	return float64(tickRate) * p.Speed
}

// Clock is a server's real time: what its loop has advanced, before speed is applied.
type Clock struct {
	now     time.Duration
	skipped time.Duration
	pace    Pace
	driven  bool // a loop has set the pace
	counted bool // it has reported the time that led to the next turn

	turnAt, turnLength time.Duration
}

// Now returns the real time so far.
func (c *Clock) Now() time.Duration { return c.now }

// Skip takes real time that the loop has dropped.
func (c *Clock) Skip(skipped time.Duration) { c.skipped += max(skipped, 0) }

// WithSkipped returns the real time so far with what was dropped, which keeps up with the clients' clocks.
func (c *Clock) WithSkipped() time.Duration { return c.now + c.skipped }

// Pace returns the present pace.
func (c *Clock) Pace() Pace {
	if !c.driven {
		return Pace{Speed: Normal.Speed, Paused: c.pace.Paused}
	}
	return c.pace
}

// Elapse takes a loop's report.
func (c *Clock) Elapse(elapsed time.Duration, pace Pace) {
	c.now += max(elapsed, 0)
	if !(pace.Speed >= Slowest) {
		pace.Speed = Slowest
	}
	c.pace = Pace{Speed: min(pace.Speed, Fastest), Paused: pace.Paused}
	c.driven = true
	c.counted = true
}

// Turn starts a tick, or an idle turn. One that no loop announced counts as one
// tick's length, and with no loop at all an idle turn is a pause.
func (c *Clock) Turn(tickLength time.Duration, idle bool) {
	if !c.counted {
		c.now += tickLength
	}
	if !c.driven {
		c.pace.Paused = idle
	}
	c.counted = false
	c.turnLength = c.now - c.turnAt
	c.turnAt = c.now
}

// TurnLength returns the real time between the last two turns.
func (c *Clock) TurnLength() time.Duration { return c.turnLength }
