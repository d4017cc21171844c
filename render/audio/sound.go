package audio

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// Sound is a clip at [SampleRate]. It never changes, so any number of voices
// and mixers may share it.
type Sound struct {
	samples  []float32
	channels int
	// peaks[i] is the loudest sample from frame i*peakStride to the end.
	peaks []float32
	// joins says that the end runs into the start without a click.
	joins bool

	truncated bool

	reach float64 // scales the mixer's Near and Far
	vary  float64 // semitones by which each voice may be out of tune
}

const peakStride = 1024

// NewSound makes a sound from a copy of samples: mono, or stereo with left and
// right in turn, with full scale at 1 and rate frames a second (1,000 to
// 768,000). A sample that is NaN or infinite becomes silence.
func NewSound(samples []float32, channels, rate int) (*Sound, error) {
	if err := checkShape(len(samples), channels, rate); err != nil {
		return nil, err
	}
	return newRecording(slices.Clone(samples), channels, rate), nil
}

func checkShape(samples, channels, rate int) error {
	switch {
	case channels != 1 && channels != 2:
		return fmt.Errorf("the sound has %d channels; it must be mono or stereo", channels)
	case rate < minRate || rate > maxRate:
		return fmt.Errorf("the sample rate is %d Hz; it must be from %d to %d", rate, minRate, maxRate)
	case samples == 0:
		return errors.New("the sound has no samples")
	case samples%channels != 0:
		return errors.New("the sound is stereo, but has an odd number of samples")
	case samples/channels > int(MaxLength/time.Second)*rate:
		return fmt.Errorf("the sound is longer than the limit of %g minutes", MaxLength.Minutes())
	}
	return nil
}

// newRecording takes over samples, which passed checkShape.
func newRecording(samples []float32, channels, rate int) *Sound {
	for i, s := range samples {
		if !finite(s) {
			s = 0
		}
		samples[i] = clamp(s, -maxSample, maxSample)
	}
	joined := joins(samples, channels)
	return newSound(resample(samples, channels, rate, joined), channels, joined)
}

func newSound(samples []float32, channels int, joined bool) *Sound {
	s := &Sound{samples: samples, channels: channels, joins: joined, reach: 1}
	s.peaks = make([]float32, s.frames()/peakStride+1)
	stride := peakStride * channels
	var loudest float32
	for i := range slices.Backward(s.peaks) {
		loudest = max(loudest, peak(samples[i*stride:min((i+1)*stride, len(samples))]))
		s.peaks[i] = loudest
	}
	return s
}

// Length returns how long the sound lasts at its own pitch.
func (s *Sound) Length() time.Duration { return duration(s.frames()) }

// Truncated reports whether the sound is from a WAV file that was cut short.
func (s *Sound) Truncated() bool { return s.truncated }

func (s *Sound) frames() int { return len(s.samples) / s.channels }

// joins reports whether the step from the last frame to the first is like the
// steps near it.
func joins(samples []float32, channels int) bool {
	const nearby, inaudible = 64, 1e-3
	n := len(samples)
	var usual, seam float32
	for i := range min(nearby*channels, n-channels) {
		usual = max(usual, mgl32.Abs(samples[i+channels]-samples[i]), mgl32.Abs(samples[n-1-i]-samples[n-1-i-channels]))
	}
	for c := range channels {
		seam = max(seam, mgl32.Abs(samples[c]-samples[n-channels+c]))
	}
	return seam <= 2*usual+inaudible
}

func peak(samples []float32) float32 {
	var loudest float32
	for _, s := range samples {
		if a := mgl32.Abs(s); a > loudest {
			loudest = a
		}
	}
	return loudest
}

func scale(samples []float32, by float32) {
	for i := range samples {
		samples[i] *= by
	}
}

func finite(x float32) bool { return mgl32.Abs(x) <= math.MaxFloat32 }

func clamp[T float32 | float64](x, low, high T) T { return max(low, min(x, high)) }
