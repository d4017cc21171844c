package audio

import "math"

const (
	limiterKnee    = 0.7  // quieter output is untouched
	limiterCeiling = 0.98 // louder output bends toward this
	limiterRelease = 1.02 // the gain's growth per block: 6 dB in about 190 ms
)

// limiter keeps the mix under full scale by turning it down, not by bending its
// waves. It holds one block back, so the gain is down before a peak comes out.
type limiter struct {
	held    block
	allowed float32 // the most gain that held can take
	gain    float32
}

// process swaps b for the block before it, limited.
func (l *limiter) process(b *block) {
	allowed := float32(1)
	if loudest := float64(peak(b[:])); loudest > limiterKnee {
		const room = limiterCeiling - limiterKnee
		allowed = float32((limiterKnee + room*math.Tanh((loudest-limiterKnee)/room)) / loudest)
	}
	target := min(l.allowed, allowed, l.gain*limiterRelease)
	for i := range b {
		share := float32(i/2+1) / blockFrames
		b[i], l.held[i] = l.held[i]*(l.gain+(target-l.gain)*share), b[i]
	}
	l.gain, l.allowed = target, allowed
}
