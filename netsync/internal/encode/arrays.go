package encode

import (
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// writeArrays follows the lanes of a record that [Encoder.prepare] has set up.
func (e *Encoder) writeArrays(w *bitio.Writer, state *slotState) {
	shape := e.delta.Shape
	for i := range shape.Arrays {
		if a := &shape.Arrays[i]; state.level.Sees(a.Level) {
			e.writeArray(w, state, a)
		}
	}
}

func (e *Encoder) writeArray(w *bitio.Writer, state *slotState, a *layout.ShapeArray) {
	protocol := e.store.Protocol
	var base []uint64
	if e.delta.Fresh {
		base = protocol.ArrayDefaults(e.delta.Shape, a)
	} else if changes, ok := e.store.ArrayChanges(state.versions, a, state.baseline(), &e.scratch); ok && e.baseHas(a) {
		protocol.WriteArrayChanges(w, a.Array, changes)
		return
	}
	protocol.WriteArray(w, a.Array, e.store.Array(state.versions, a, e.store.Frame, &e.scratch), base)
}

// baseHas reports whether the prepared record's baseline has an array.
func (e *Encoder) baseHas(a *layout.ShapeArray) bool {
	return e.reshapedFrom == nil || e.reshapedFrom.FindArray(a) != nil
}

// writeSeenArrays writes the arrays of a version that [Encoder.seenAt] has returned, as those of a new entity.
func (e *Encoder) writeSeenArrays(w *bitio.Writer, state *slotState, shape *layout.Shape, frame int64) {
	protocol := e.store.Protocol
	for i := range shape.Arrays {
		if a := &shape.Arrays[i]; state.level.Sees(a.Level) {
			protocol.WriteArray(w, a.Array, e.store.Array(state.versions, a, frame, &e.scratch), protocol.ArrayDefaults(shape, a))
		}
	}
}
