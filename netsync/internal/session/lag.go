package session

// Lag is how much later than the rest a client draws an entity that has a low send rate, in fractions of a frame.
// The entity's records may be that much more than a frame apart.
type Lag int32

// lagEasing is how fast a client moves to a new lag, as a share of the time that passes. It is the error in the drawn speed.
const lagEasing = 0.05

// lagsPerFrame keeps a lag's unit near a step of input, so that it follows a distance closely at a low tick rate too.
func (t *Timeline) lagsPerFrame() int { return max(1000/StepMilliseconds/t.Rate, 1) }

// LagAt returns the lag of a send rate, of which 0 is every frame.
func (t *Timeline) LagAt(sendRate int) Lag {
	if sendRate == 0 {
		return 0
	}
	return Lag((t.Rate - 1) / sendRate * t.lagsPerFrame())
}

// LagFrames returns a lag in frames.
func (t *Timeline) LagFrames(lag Lag) float64 { return float64(lag) / float64(t.lagsPerFrame()) }

// EaseLag moves a lag in frames toward another, as a client does while some frames pass.
func EaseLag(from, to, passed float64) float64 {
	most := float64(lagEasing * max(passed, 0))
	return min(max(to, from-most), from+most)
}
