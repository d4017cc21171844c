package replica

import (
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// handover is an entity's way back from being predicted to being interpolated.
type handover struct {
	Smoothing
	shape *layout.Shape
	// drawn is how it was last predicted. Once that is absorbed, only its count of teleports matters.
	drawn    []uint64
	absorbed bool
}

// Drawn returns the words that the world shows for an entity, or nil if there are none to smooth.
func (r *Replica) Drawn(e *Entity) []uint64 {
	if e.Shape == nil || !e.Shape.Blends || !r.World.Alive(e.Handle) || r.config.Immediate {
		return nil
	}
	words := slices.Clone(e.Words)
	r.Protocol.Gather(e.Shape, e.Handle, words)
	return words
}

// handOver stops predicting an entity that stays.
func (r *Replica) handOver(e *Entity) {
	if !e.predicted {
		return
	}
	if drawn := r.Drawn(e); drawn != nil {
		e.handover = &handover{shape: e.Shape, drawn: drawn}
		e.handover.Slow(r.predictor.Lead())
	}
	r.release(e)
}

func (r *Replica) release(e *Entity) {
	if e.predicted {
		e.predicted = false
		r.predictor.Release(e)
	}
}

// smoothHandover reports whether r.words holds what to draw. blended says that it did already.
func (r *Replica) smoothHandover(e *Entity, blended bool) bool {
	h := e.handover
	if e.Shape != h.shape || layout.Teleported(h.drawn, e.Words) {
		e.handover = nil
		return blended
	}
	if !blended {
		r.words = append(r.words[:0], e.Words...)
	}
	if !h.absorbed {
		h.absorbed = true
		h.Absorb(h.shape, h.drawn, r.words)
	}
	passed := r.passed
	if r.clock.frame < float64(e.pinned) { // it stands still until the display clock reaches the version shown
		passed = 0
	}
	if !h.Apply(h.shape, r.words, passed) {
		e.handover = nil
	}
	return true
}
