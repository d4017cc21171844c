package replica

// regularGaps is how far apart the server says that it sends frames.
type regularGaps struct {
	interval float64 // frames, at most
	// excused is how many more gaps may be those of the interval before, since the news may overtake them.
	excused int
}

// SetSendRate takes the frames in a second that the server sends, or 0 for all.
func (r *Replica) SetSendRate(rate int) {
	r.sendRate = rate
	r.noteInterval()
}

// noteInterval follows each change of the send rate, the pace or the world.
func (r *Replica) noteInterval() {
	const gapsInFlight = 3
	c := &r.clock
	interval := float64(r.Pace.SendInterval(r.Timeline.Rate, r.sendRate))
	if interval == c.regular.interval {
		return
	}
	c.regular = regularGaps{interval: interval}
	c.spacing = interval
	if c.started {
		c.regular.excused = gapsInFlight
		c.arrivals = 0
		c.skippedAt = 0 // frames may have overtaken the news
	}
}

// noteSpacing takes the frames that the server let pass before one. Only a gap beyond the regular ones needs cover.
func (c *displayClock) noteSpacing(spacing float64, frame int64) {
	if c.regular.excused > 0 {
		c.regular.excused--
		return
	}
	c.spacing = max(spacing, c.regular.interval)
	if spacing > c.regular.interval {
		c.skippedAt = frame
	}
}
