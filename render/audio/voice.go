package audio

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Voice is a handle on one playing of a sound. Its methods do nothing once that
// has ended, and on the zero Voice.
type Voice struct {
	mixer  *Mixer
	voice  *voice
	serial uint64
}

// Move puts the voice somewhere else.
func (v Voice) Move(position, velocity mgl32.Vec3) {
	if finiteVectors(position, velocity) {
		v.with(func(state *voice) { state.source.Position, state.source.Velocity = position, velocity })
	}
}

// Set changes the voice's place, volume and pitch together.
func (v Voice) Set(source Source) {
	if source.valid() {
		v.with(func(state *voice) { state.source = source })
	}
}

// Stop fades the voice out over about 20 ms.
func (v Voice) Stop() { v.with(func(state *voice) { state.stopped = true }) }

// Playing reports whether the voice is still running, heard or not.
func (v Voice) Playing() bool { return v.with(func(*voice) {}) }

func (v Voice) with(change func(*voice)) bool {
	if v.mixer == nil {
		return false
	}
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	if v.voice.serial != v.serial || v.voice.stopped {
		return false
	}
	change(v.voice)
	return true
}

const (
	fadeBlocks = 4   // to fade in or out
	glide      = 0.4 // the share of the way to a new gain or pitch covered in one block
	edgeFrames = 48  // faded at each end of a sound, which may not start or end at zero

	inaudibleGain = 1e-5
	flatClaim     = 1e6 // above the claim of any voice that has a place
	holderBonus   = 1.2 // keeps two voices of like volume from trading a channel back and forth
)

type voice struct {
	serial uint64
	sound  *Sound
	source Source
	detune float64
	loop   bool

	// What aim and assignChannels want for the next block.
	wantLeft, wantRight, wantStep float64
	claim                         float64 // to a channel; 0 if there is nothing to hear
	hasChannel, stopped           bool

	// Where the last block left off.
	begun               bool
	cursor, step        float64 // in frames of the sound
	gainLeft, gainRight float64
	presence            int // from 0, unheard, to fadeBlocks
}

func (v *voice) aim(e *ears, a Acoustics) {
	left, right, doppler := 1.0, 1.0, 1.0
	if !v.source.Flat {
		left, right, doppler = e.place(a, &v.source, v.sound.reach)
	}
	gain := math.Exp(float64(min(v.source.Decibels, maxDecibels)) * math.Ln10 / 20)
	v.wantLeft, v.wantRight = left*gain, right*gain
	v.wantStep = doppler * math.Exp2((float64(clamp(v.source.Semitones, -maxSemitones, maxSemitones))+v.detune)/12)

	// A one-shot is worth what is left of it, so dying tails go first.
	stillToCome := v.sound.peaks[0]
	if !v.loop {
		stillToCome = v.sound.peaks[int(v.cursor)/peakStride]
	}
	v.claim = math.Hypot(v.wantLeft, v.wantRight) * float64(stillToCome)
	if v.claim < inaudibleGain {
		v.claim = 0
		return
	}
	if v.hasChannel && v.loop {
		v.claim *= holderBonus
	}
	if v.source.Flat {
		v.claim += flatClaim
	}
}

// advance adds one block of the voice to out, and reports whether it goes on.
func (v *voice) advance(out *block, volume float64) bool {
	left, right := v.wantLeft*volume, v.wantRight*volume
	if v.presence == 0 {
		v.gainLeft, v.gainRight, v.step = left, right, v.wantStep
	}
	if !v.begun && !v.loop && v.hasChannel {
		v.presence = fadeBlocks // a fade would blunt its attack
	}
	v.begun = true

	fromLeft, fromRight := v.gains()
	wasHeard := v.presence > 0
	if v.hasChannel {
		v.presence = min(v.presence+1, fadeBlocks)
	} else {
		v.presence = max(v.presence-1, 0)
	}
	v.gainLeft, v.gainRight, v.step = approach(v.gainLeft, left), approach(v.gainRight, right), approach(v.step, v.wantStep)
	if wasHeard || v.presence > 0 {
		toLeft, toRight := v.gains()
		v.render(out, fromLeft, fromRight, (toLeft-fromLeft)/blockFrames, (toRight-fromRight)/blockFrames)
	}

	length := float64(v.sound.frames())
	if v.cursor += v.step * blockFrames; v.loop {
		v.cursor = math.Mod(v.cursor, length)
	}
	return v.cursor < length && (!v.stopped || v.presence > 0)
}

// approach arrives in the end, so that a gain never decays into slow denormal numbers.
func approach(from, to float64) float64 {
	if math.Abs(to-from) < inaudibleGain {
		return to
	}
	return from + (to-from)*glide
}

func (v *voice) gains() (left, right float32) {
	share := float64(v.presence) / fadeBlocks
	return float32(v.gainLeft * share), float32(v.gainRight * share)
}

func (v *voice) render(out *block, left, right, leftSlope, rightSlope float32) {
	samples, frames, stereo := v.sound.samples, v.sound.frames(), v.sound.channels == 2
	cursor, length := v.cursor, float64(frames)
	fadeEdges := !v.loop || !v.sound.joins
	for i := range blockFrames {
		if cursor >= length {
			if !v.loop {
				return
			}
			cursor = math.Mod(cursor, length)
		}
		at := int(cursor)
		next, between := at+1, float32(cursor-float64(at))
		if next == frames {
			next = at
			if !fadeEdges {
				next = 0
			}
		}
		var l, r float32
		if stereo {
			l = samples[2*at] + (samples[2*next]-samples[2*at])*between
			r = samples[2*at+1] + (samples[2*next+1]-samples[2*at+1])*between
			if !v.source.Flat {
				l = (l + r) / 2
				r = l
			}
		} else {
			l = samples[at] + (samples[next]-samples[at])*between
			r = l
		}
		if fadeEdges && (cursor < edgeFrames || cursor > length-edgeFrames) {
			edge := float32(min(cursor, length-cursor) / edgeFrames)
			l, r = l*edge, r*edge
		}
		out[2*i] += l * left
		out[2*i+1] += r * right
		left, right, cursor = left+leftSlope, right+rightSlope, cursor+v.step
	}
}
