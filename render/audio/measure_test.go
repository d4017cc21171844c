package audio

import (
	"math"
	"math/cmplx"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
)

var testAcoustics = Acoustics{Near: 10, Far: 1000, SpeedOfSound: 340}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newMixer() *Mixer { return must(NewMixer(testAcoustics)) }

// cosine starts at its peak, the worst place for a click. At 0 Hz it is a steady level.
func cosine(hertz, level float64, frames, rate int) []float32 {
	samples := make([]float32, frames)
	for i := range samples {
		samples[i] = float32(level * math.Cos(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return samples
}

func tone(hertz, level float64) *Sound {
	return must(NewSound(cosine(hertz, level, SampleRate, SampleRate), 1, SampleRate))
}

func bankOf(text string) (*Bank, error) {
	return ReadBank(fstest.MapFS{"s.yaml": {Data: []byte(text)}}, "s.yaml")
}

const tenth = SampleRate / 10

func record(m *Mixer, frames int) (left, right []float32) {
	out := make([]float32, 2*frames)
	m.Mix(out)
	for i := range frames {
		left, right = append(left, out[2*i]), append(right, out[2*i+1])
	}
	return left, right
}

// settled returns a tenth of a second, once fades and glides are over.
func settled(m *Mixer) (left, right []float32) {
	record(m, 2*tenth)
	return record(m, tenth)
}

// strength returns the amplitude of one frequency.
func strength(samples []float32, hertz float64) float64 {
	var sum complex128
	for i, s := range samples {
		sum += cmplx.Rect(float64(s), 2*math.Pi*hertz*float64(i)/SampleRate)
	}
	return 2 * cmplx.Abs(sum) / float64(len(samples))
}

func frequency(samples []float32) float64 {
	var rises []int
	for i := 1; i < len(samples); i++ {
		if samples[i-1] < 0 && samples[i] >= 0 {
			rises = append(rises, i)
		}
	}
	return float64(len(rises)-1) * SampleRate / float64(rises[len(rises)-1]-rises[0])
}

func largestStep(samples []float32) (step float32) {
	for i := 1; i < len(samples); i++ {
		step = max(step, mgl32.Abs(samples[i]-samples[i-1]))
	}
	return step
}

func near[T float32 | float64](t *testing.T, what string, got T, want, within float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= within) {
		t.Errorf("%s is %g, want %g ± %g", what, got, want, within)
	}
}
