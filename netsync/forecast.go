package netsync

import (
	"math"
	"math/bits"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// forecast is an entity that a client shows ahead of the server's word: one
// that its steps change, or one that they spawned, which flies on by its rates.
type forecast struct {
	entity ecs.Entity
	remote *remote // nil for a spawn that the server has not confirmed
	shape  *layout.Shape
	// words is the state after step, and before the state one step earlier.
	words, before []uint64
	step          int64
	key           int64
	stepped       bool // steps change it
	guessed       bool // the last run of its step spawned it
	// offsets is what corrections have left to smooth out, by lane.
	offsets []float32
	drawn   []uint64 // during a correction
}

// reset starts from a known state. Across a teleport or a change of shape there is nothing to smooth.
func (f *forecast) reset(shape *layout.Shape, words []uint64, step int64) {
	if shape != f.shape || words[layout.TeleportLane] != f.words[layout.TeleportLane] {
		clear(resized(&f.offsets, len(words)))
		f.drawn = f.drawn[:0]
	}
	f.shape, f.step = shape, step
	f.words, f.before = append(f.words[:0], words...), append(f.before[:0], words...)
}

// at returns the state at a time, which counts in steps.
func (f *forecast) at(time float64, into []uint64) []uint64 {
	words := append(into[:0], f.words...)
	if f.stepped {
		f.shape.Mix(words, f.before, float32(min(max(float64(f.step)-time, 0), 1)))
		return words
	}
	seconds := float32(max(time-float64(f.step), 0)) * StepDuration.Seconds()
	for i := range f.shape.Lanes {
		if l := &f.shape.Lanes[i]; l.Rate >= 0 && l.IsFloat() && f.shape.Lanes[l.Rate].IsFloat() {
			words[i] = wire.FromFloat(wire.Float(words[i]) + wire.Float(f.words[l.Rate])*seconds)
		}
	}
	return words
}

// absorb hides the difference between what was drawn and a corrected state.
func (f *forecast) absorb(corrected []uint64) {
	for i := range f.drawn {
		if l := &f.shape.Lanes[i]; l.Slides() {
			f.offsets[i] += l.Gap(wire.Float(corrected[i]), wire.Float(f.drawn[i]))
		}
	}
}

// smooth lets some of the offsets go, and adds the rest to words.
func (f *forecast) smooth(words []uint64, seconds float64) {
	const fading, negligible = 0.1, 1e-5 // seconds to fall by a factor of e
	keep := float32(math.Exp(-seconds / fading))
	for i, offset := range f.offsets {
		if offset *= keep; offset > negligible || offset < -negligible {
			f.offsets[i], words[i] = offset, wire.FromFloat(wire.Float(words[i])+offset)
		} else {
			f.offsets[i] = 0
		}
	}
}

// outcome hashes an entity's predicted fields.
func outcome(e ecs.Entity, shape *layout.Shape, words []uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	hash := uint64(e) * odd
	for i := range shape.Lanes {
		if shape.Lanes[i].Predicted {
			hash = bits.RotateLeft64((hash^words[i])*odd, 29)
		}
	}
	return hash
}
