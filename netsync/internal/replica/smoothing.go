package replica

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// fading is the time in which a correction falls by a factor of e.
const fading = 100 * time.Millisecond

// Smoothing hides jumps in an entity's blended lanes, by adding the difference and letting that fade.
type Smoothing struct {
	// offsets is by lane, or empty. A rotation's four hold a quaternion less the identity.
	offsets []float32
	// slowFading takes the place of fading for slowFor.
	slowFading, slowFor time.Duration
}

// Clear ends it.
func (s *Smoothing) Clear() { s.offsets = s.offsets[:0] }

// Slow has the next jump fade over the time that it spans, so that the entity is never drawn going backward.
func (s *Smoothing) Slow(span time.Duration) {
	s.slowFading = span
	s.slowFor = 4 * span
}

// Forget stops hiding any jump in some lanes.
func (s *Smoothing) Forget(lanes []int) {
	for _, i := range lanes {
		if i < len(s.offsets) {
			s.offsets[i] = 0
		}
	}
}

func (s *Smoothing) rotation(lane int) mgl32.Quat {
	return mgl32.Quat{W: 1 + s.offsets[lane+3], V: mgl32.Vec3(s.offsets[lane : lane+3])}
}

func (s *Smoothing) setRotation(lane int, q mgl32.Quat) {
	if q.W < 0 {
		q = q.Scale(-1)
	}
	if !(detmath.QuatDot(q, q) < 4) { // a value that is no rotation
		q = mgl32.QuatIdent()
	}
	copy(s.offsets[lane:], q.V[:])
	s.offsets[lane+3] = q.W - 1
}

// Absorb hides the difference between what was drawn, if anything was, and a corrected state.
func (s *Smoothing) Absorb(shape *layout.Shape, drawn, corrected []uint64) {
	drawn = drawn[:min(len(drawn), len(shape.Lanes))]
	if len(drawn) == 0 || slices.Equal(drawn, corrected[:len(drawn)]) {
		return
	}
	if len(s.offsets) == 0 {
		clear(layout.Resize(&s.offsets, len(drawn)))
	}
	for i := range drawn {
		switch l := &shape.Lanes[i]; {
		case l.Slides():
			s.offsets[i] += l.Gap(wire.Float(corrected[i]), wire.Float(drawn[i]))
		case l.Blend == layout.Rotation && !slices.Equal(drawn[i:i+4], corrected[i:i+4]):
			turn := detmath.QuatMul(detmath.QuatNormalize(wire.Quat(drawn[i:])), detmath.QuatNormalize(wire.Quat(corrected[i:])).Conjugate())
			s.setRotation(i, detmath.QuatMul(s.rotation(i), turn))
		}
	}
}

// Apply lets some of the offsets go, adds the rest to words, and reports whether any is left.
func (s *Smoothing) Apply(shape *layout.Shape, words []uint64, passed time.Duration) (left bool) {
	span := fading
	if s.slowFor > 0 {
		s.slowFor -= passed
		span = max(span, s.slowFading)
	}
	return s.fade(shape, words, float32(detmath.Exp(-passed.Seconds()/span.Seconds())))
}

// fade is Apply, for the share of the offsets to keep.
func (s *Smoothing) fade(shape *layout.Shape, words []uint64, keep float32) (left bool) {
	const negligible = 1e-5
	for i := range s.offsets {
		switch l := &shape.Lanes[i]; {
		case l.Slides() && mgl32.Abs(s.offsets[i]*keep) > negligible:
			s.offsets[i] *= keep
			words[i] = wire.FromFloat(wire.Float(words[i]) + s.offsets[i])
			left = true
		case l.Slides():
			s.offsets[i] = 0
		case l.Blend == layout.Rotation && detmath.Len(s.rotation(i).V) > negligible:
			s.setRotation(i, detmath.QuatSlerp(mgl32.QuatIdent(), s.rotation(i), keep))
			wire.PutQuat(words[i:], detmath.QuatMul(s.rotation(i), wire.Quat(words[i:])))
			left = true
		case l.Blend == layout.Rotation:
			clear(s.offsets[i : i+4])
		}
	}
	if !left {
		s.Clear()
	}
	return left
}
