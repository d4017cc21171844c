package audio

import "math"

type filterKind int

const (
	lowpass filterKind = iota
	highpass
	bandpass
	filterKinds
)

var filterNames = [filterKinds]string{"lowpass", "highpass", "bandpass"}

// noDenormals keeps feedback that dies away out of the range where floats are slow.
const noDenormals = 1e-18

// filter is a two-pole state-variable filter, which stays stable however fast
// it is swept. For a ring it runs over the end first, so that the start follows on.
func filter(samples []float32, kind filterKind, cutoff sweep, resonance float64, ring bool) {
	const settleFrames = SampleRate / 2
	first := 0
	if ring {
		first = -min(len(samples), settleFrames)
	}
	var bandState, lowState, g, norm, tunedTo float64
	damping := 1 / resonance
	for from := first; from < len(samples); from += controlFrames {
		at := (from + len(samples)) % len(samples)
		if hertz := cutoff.at(at, len(samples)); hertz != tunedTo {
			tunedTo, g = hertz, math.Tan(math.Pi*hertz/SampleRate)
			norm = 1 / (1 + g*(g+damping))
		}
		part := samples[at:][:controlFrames]
		for i, in := range part {
			high := (float64(in) + noDenormals - lowState - (g+damping)*bandState) * norm
			band := bandState + g*high
			low := lowState + g*band
			bandState, lowState = 2*band-bandState, 2*low-lowState
			if from >= 0 {
				part[i] = float32([filterKinds]float64{low, high, band}[kind])
			}
		}
	}
}

// reverb is a small hard room, whose echoes fall by 60 dB over tail frames.
type reverb struct {
	mix  float64
	tail int
}

// apply runs four delay lines that feed each other, losing treble on each pass.
func (r reverb) apply(samples []float32) {
	const treble = 0.45
	var lines [4][]float32
	var decay, smooth, echo [4]float32
	var at [4]int
	for i, delay := range [4]int{887, 1259, 1709, 2311} { // primes, so that echoes do not line up
		lines[i] = make([]float32, delay)
		decay[i] = float32(math.Pow(1e-3, float64(delay)/float64(r.tail))) / 2
	}
	for n, dry := range samples {
		for i := range lines {
			smooth[i] += treble * (lines[i][at[i]] - smooth[i])
			echo[i] = smooth[i] * decay[i]
		}
		a, b, c, d := echo[0]+echo[1], echo[0]-echo[1], echo[2]+echo[3], echo[2]-echo[3]
		for i, back := range [4]float32{a + c, b + d, a - c, b - d} {
			lines[i][at[i]] = dry + back + noDenormals
			if at[i]++; at[i] == len(lines[i]) {
				at[i] = 0
			}
		}
		samples[n] += float32(r.mix) * (b + d)
	}
}

// removeOffset takes out any DC. A one-shot loses it in an arch, so that its
// ends stay at zero.
func removeOffset(samples []float32, loop bool) {
	var sum float64
	for _, s := range samples {
		sum += float64(s)
	}
	mean := sum / float64(len(samples))
	for i := range samples {
		share := 1.0
		if !loop {
			along := float64(i) / float64(len(samples))
			share = 6 * along * (1 - along)
		}
		samples[i] -= float32(mean * share)
	}
}
