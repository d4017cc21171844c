package audio

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
)

// recipe describes a synthesised sound. Lengths are in frames.
type recipe struct {
	length int
	loop   bool
	layers []layer
	volume float64 // the peak of the result
	drive  float64
	reverb reverb
}

// layer is one oscillator or noise, filtered and shaped.
type layer struct {
	wave             wave
	pitch            sweep
	vibrato, tremolo wobble
	fmRatio, fmDepth float64
	filters          [filterKinds]sweep
	resonance        float64

	start, length, attack, hold int
	steady                      bool // fills a loop without fading, so its end must meet its start
	volume                      float64
	times, every                int
}

// wobble is a slow sine that bends pitch or volume.
type wobble struct{ rate, depth float64 }

// sweep is a frequency that glides through evenly spaced values.
type sweep []float64

// controlFrames is how often sweeps and envelopes are worked out: twice a millisecond.
const controlFrames = SampleRate / 2000

// at returns the frequency at a frame of a layer that is length long.
func (s sweep) at(frame, length int) float64 {
	if len(s) == 1 {
		return s[0]
	}
	along := float64(frame) / float64(length) * float64(len(s)-1)
	i := int(along)
	return s[i] * math.Exp(math.Log(s[i+1]/s[i])*(along-float64(i)))
}

const subsonicHertz = 18

// synthesise seeds its noise from the name, so editing one sound never changes another.
func (r *recipe) synthesise(name string) *Sound {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(name))
	out, scratch := make([]float32, r.length, r.length+r.reverb.tail), make([]float32, r.length)
	for i := range r.layers {
		l := &r.layers[i]
		part := scratch[:l.length]
		l.render(part, rand.NewPCG(hash.Sum64(), uint64(i)))
		for repeat := range l.times {
			addAround(out, part, l.start+repeat*l.every)
		}
	}
	if r.drive > 0 {
		normalise(out, 1+r.drive)
		for i, s := range out {
			out[i] = s / float32(math.Sqrt(float64(1+s*s)))
		}
	}
	// Drive makes a lopsided wave drift, which would use up headroom unheard.
	filter(out, highpass, sweep{subsonicHertz}, defaultResonance, r.loop)
	if r.reverb.tail > 0 {
		out = out[:cap(out)]
		r.reverb.apply(out)
	}
	if r.loop {
		addAround(out[:r.length], out[r.length:], 0)
		out = out[:r.length]
	}
	removeOffset(out, r.loop)
	normalise(out, r.volume)
	return newSound(out, 1, r.loop)
}

// addAround adds part to ring from start on, going round at the end.
func addAround(ring, part []float32, start int) {
	for start %= len(ring); len(part) > 0; start = 0 {
		n := min(len(part), len(ring)-start)
		for i, s := range part[:n] {
			ring[start+i] += s
		}
		part = part[n:]
	}
}

func normalise(samples []float32, to float64) {
	const silent = 1e-9
	if loudest := peak(samples); loudest > silent {
		scale(samples, float32(to)/loudest)
	}
}

// render scales the layer to its volume last, so that a designer can change a
// filter without having to balance the layers again.
func (l *layer) render(out []float32, random *rand.PCG) {
	l.oscillate(out, random)
	for kind, cutoff := range l.filters {
		if cutoff != nil {
			filter(out, filterKind(kind), cutoff, l.resonance, l.steady)
		}
	}
	tremoloStep := l.perFrame(l.tremolo.rate)
	level := func(frame int) float32 {
		return float32(l.envelope(frame) * (1 - l.tremolo.depth*(1-sine(float64(frame)*tremoloStep+0.25))/2))
	}
	gain := level(0)
	for from := 0; from < len(out); from += controlFrames {
		next := level(from + controlFrames)
		slope := (next - gain) / controlFrames
		for i := range controlFrames {
			out[from+i] *= gain + slope*float32(i)
		}
		gain = next
	}
	normalise(out, l.volume)
}

// envelope rises, holds, and then dies away like a struck thing, to exactly zero.
func (l *layer) envelope(frame int) float64 {
	switch {
	case l.steady:
		return 1
	case frame >= l.length:
		return 0
	case frame < l.attack:
		return float64(frame) / float64(l.attack)
	case frame <= l.attack+l.hold:
		return 1
	}
	left := float64(l.length-frame) / float64(l.length-l.attack-l.hold)
	return left * left * left
}

// perFrame turns hertz into cycles per frame. A steady layer gets a whole number of cycles.
func (l *layer) perFrame(hertz float64) float64 {
	if l.steady && hertz > 0 {
		return wholeCycles(hertz*float64(l.length)/SampleRate) / float64(l.length)
	}
	return hertz / SampleRate
}

func wholeCycles(cycles float64) float64 { return max(1, math.Round(cycles)) }
