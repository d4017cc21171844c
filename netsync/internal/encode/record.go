package encode

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// encodeRecord adds a slot's record to the bodies.
func (e *Encoder) encodeRecord(slot int32) packet.Form {
	state := &e.stream.states[slot]
	if state.status != visible {
		return e.encodeRemoval(slot)
	}
	form, values := e.prepare(slot)
	if form == packet.AgedForm || form == packet.ReshapedForm {
		e.bodies.Uint(uint64(e.store.Frame - state.acked))
	}
	if form >= packet.ReshapedForm {
		writeShape(&e.bodies, e.stream.tables, e.delta.Shape)
	}
	e.stream.tables.WriteEntity(&e.bodies, &e.delta, values)
	return form
}

// encodeRemoval also tells the client which reliable events to wait for, since they name the entity.
func (e *Encoder) encodeRemoval(slot int32) packet.Form {
	if e.store.Protocol.HasReliableEvents {
		named := e.stream.details[slot].named
		if named <= e.client.session.Acknowledged() {
			named = 0
		}
		e.bodies.Uint(uint64(named))
	}
	if e.stream.states[slot].status == died {
		return packet.DiedForm
	}
	return packet.LeftForm
}

func writeShape(w *bitio.Writer, tables *coding.Tables, shape *layout.Shape) {
	tables.WriteNumber(w, layout.ShapeContext, shapeNumber(shape))
	if len(shape.Toggled) > 0 {
		w.Small(len(shape.Toggled) - 1)
		for _, id := range shape.Toggled {
			w.Small(id)
		}
	}
}

func shapeNumber(shape *layout.Shape) int64 {
	return int64(shape.KindIndex<<1 | min(len(shape.Toggled), 1))
}

// prepare chooses an entity's baseline, sets e.delta, and returns the values to code.
func (e *Encoder) prepare(slot int32) (packet.Form, []int64) {
	store := e.store
	state := &e.stream.states[slot]
	versions := store.History(state.entity.Index())
	shape := store.Shape(state.entity.Index()).Seen[state.level]
	e.delta = coding.Delta{Shape: shape, Level: state.level, Base: shape.Defaults, Fresh: true, Now: e.now}
	form := packet.FreshForm + packet.Form(state.level)

	// The client keeps only so many versions, and may have every one that was sent.
	unacked := state.lastSent > state.acked
	if state.acked != 0 && (!unacked || store.Frame-state.firstUnacked < int64(store.Depth)-1) {
		if i := versions.Find(max(state.acked, state.unchangedAt)); i >= 0 {
			base := versions.At(i)
			form = packet.AgedForm
			e.delta.Base = base.Values()
			e.delta.SetAge(store.Timeline.Rate, store.Frame-state.acked, e.header.Lag)
			switch was := store.Protocol.Shape(base.Shape()); {
			case was.Seen[state.level] != shape:
				form = packet.ReshapedForm
				e.base = shape.Rebase(e.base, was, base.Values(), state.level)
				e.delta.Base = e.base
			case !unacked || state.firstUnacked > e.stream.acked.Frame:
				form = packet.DeltaForm
			}
		}
	}
	if e.copier.source != nil {
		form = packet.CopiedForm
		e.copier.base = e.delta.CopyFrom(e.copier.source, e.copier.base)
	}
	values := versions.Newest().Values()
	if len(shape.Refs) > 0 {
		values = e.withSlots(slot, values)
	}
	return form, values
}

// withSlots puts slots in place of the server's handles, and makes the baseline differ wherever the client's may.
func (e *Encoder) withSlots(slot int32, values []int64) []int64 {
	state := &e.stream.states[slot]
	shape := e.delta.Shape
	e.values = append(e.values[:0], values...)
	e.base = append(e.base[:0], e.delta.Base...)
	e.delta.Base = e.base
	for i, lane := range shape.Refs {
		if lane >= shape.Visible[state.level] {
			continue
		}
		var ref sentRef
		if state.referred {
			ref = e.stream.details[slot].refs[i]
		}
		e.values[lane] = ref.slot
		switch {
		case e.delta.Fresh:
		case ref.changed > state.acked:
			e.base[lane] = -1
		default:
			e.base[lane] = ref.slot
		}
	}
	return e.values
}

// updateRefs translates an entity's references for this client.
func (e *Encoder) updateRefs(state *slotState, detail *slotDetail) {
	index := state.entity.Index()
	frame := e.store.Frame
	shape := e.store.Shape(index).Seen[state.level]
	if !state.referred || detail.refsShape != shape {
		var changed int64
		if state.referred {
			changed = frame
		}
		state.referred = true
		detail.refsShape = shape
		for i := range layout.Resize(&detail.refs, len(shape.Refs)) {
			detail.refs[i] = sentRef{changed: changed}
		}
	}
	values := e.store.History(index).Newest().Values()
	for i, lane := range shape.Refs {
		if lane >= shape.Visible[state.level] {
			continue
		}
		if slot := e.refer(ecs.Entity(values[lane])); slot != detail.refs[i].slot {
			detail.refs[i] = sentRef{slot, frame}
		}
		state.changed = max(state.changed, detail.refs[i].changed)
	}
}

// refer returns an entity's slot plus one, or 0 unless the client sees it in this frame.
func (e *Encoder) refer(entity ecs.Entity) int64 {
	if entity == ecs.None {
		return 0
	}
	slot, ok := e.stream.view.Slot(entity)
	if !ok || e.closeness[slot] == 0 {
		return 0
	}
	e.stream.states[slot].exposed = true
	return int64(slot) + 1
}
