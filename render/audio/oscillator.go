package audio

import (
	"math"
	"math/rand/v2"
)

type wave int

const (
	sineWave wave = iota
	triangleWave
	sawWave
	squareWave
	noiseWave
	crackleWave // random clicks, pitch of them a second
)

var waveNames = []string{"sine", "triangle", "saw", "square", "noise", "crackle"}

const highestStep = 0.49 // cycles per frame, just short of what SampleRate can carry

func (l *layer) oscillate(out []float32, random *rand.PCG) {
	if l.wave == noiseWave {
		for i := range out {
			out[i] = float32(bipolar(random.Uint64()))
		}
		return
	}
	steps, fmRatio := l.steps()
	var phase, fmPhase float64
	fmTurns := l.fmDepth / (2 * math.Pi)
	for control, step := range steps {
		part := out[control*controlFrames:][:controlFrames]
		for i := range part {
			at := phase
			if fmTurns > 0 {
				at += fmTurns * sine(fmPhase)
				fmPhase += step * fmRatio
			}
			part[i] = float32(l.wave.at(at-math.Floor(at), step, random))
			phase += step
		}
	}
}

// steps returns the cycles per frame for each stretch of controlFrames. In a
// steady layer they, and the modulator's, add up to whole cycles.
func (l *layer) steps() (steps []float64, fmRatio float64) {
	steps = make([]float64, l.length/controlFrames)
	vibratoStep, cycles := l.perFrame(l.vibrato.rate), 0.0
	for i := range steps {
		frame := i * controlFrames
		hertz := l.pitch.at(frame, l.length)
		if l.vibrato.depth > 0 {
			hertz *= math.Exp2(l.vibrato.depth / 12 * sine(float64(frame)*vibratoStep))
		}
		steps[i] = min(hertz/SampleRate, highestStep)
		cycles += steps[i] * controlFrames
	}
	if !l.steady {
		return steps, l.fmRatio
	}
	whole := wholeCycles(cycles)
	for i := range steps {
		steps[i] *= whole / cycles
	}
	return steps, wholeCycles(whole*l.fmRatio) / whole
}

// at returns the wave at a phase from 0 to 1, which moves by step each frame.
func (w wave) at(phase, step float64, random *rand.PCG) float64 {
	switch w {
	case sineWave:
		return sine(phase)
	case triangleWave:
		return 1 - 4*math.Abs(phase-0.5)
	case sawWave:
		return saw(phase, step)
	case squareWave:
		opposite := phase + 0.5
		return saw(opposite-math.Floor(opposite), step) - saw(phase, step)
	}
	if chance := bipolar(random.Uint64()); math.Abs(chance) < step {
		return chance / step
	}
	return 0
}

// saw rounds off its jump over two frames, which removes most aliasing.
func saw(phase, step float64) float64 {
	value := 2*phase - 1
	if phase < step {
		near := 1 - phase/step
		value += near * near
	} else if phase > 1-step {
		near := 1 - (1-phase)/step
		value -= near * near
	}
	return value
}

// sine takes whole turns, and is within 0.0002 of math.Sin at a fraction of the cost.
func sine(turns float64) float64 {
	turns -= 0.25
	x := 2 * math.Pi * (math.Abs(turns-math.Floor(turns)-0.5) - 0.25)
	xx := x * x
	return x * (1 + xx*(-1.0/6+xx*(1.0/120-xx*(1.0/5040))))
}
