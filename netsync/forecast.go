package netsync

import (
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
	smoothing     smoothing
	drawn         []uint64 // during a correction
}

// reset starts from a known state. Across a teleport or a change of shape there is nothing to smooth.
func (f *forecast) reset(shape *layout.Shape, words []uint64, step int64) {
	if shape != f.shape || teleported(f.words, words) {
		f.smoothing.clear()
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

func teleported(before, after []uint64) bool {
	return layout.Teleports(int64(before[layout.TeleportLane])) != layout.Teleports(int64(after[layout.TeleportLane]))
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
