package encode

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// encodeRecord gives a due record its body, and offers that to other clients.
func (e *Encoder) encodeRecord(d *dueRecord) {
	if e.stream.states[d.slot].status != visible {
		d.body = e.encodeRemoval(d.slot)
		return
	}
	e.encodeVersion(d.slot, &d.body)
	if d.key != 0 {
		e.bodies.put(d.key, &d.body)
	}
}

func (e *Encoder) encodeVersion(slot int32, into *body) {
	w := &e.bodies.bits
	start := w.Len()
	form, values := e.prepare(slot)
	e.writeVersion(w, e.stream.tables, slot, form, values)
	into.start = int32(start)
	into.end = int32(w.Len())
	into.form = form
	into.encoded = true
	e.hadLongBody = e.hadLongBody || w.Len()-start > packetRoom
}

// writeVersion writes what [Encoder.prepare] has set up.
func (e *Encoder) writeVersion(w *bitio.Writer, tables *coding.Tables, slot int32, form packet.Form, values []int64) {
	if form == packet.AgedForm || form == packet.ReshapedForm {
		w.Uint(uint64(e.store.Frame - e.stream.states[slot].acked))
	}
	if form >= packet.FreshForm {
		packet.WriteSubscribes(w, e.store.Protocol, e.delta.Level)
	}
	if form >= packet.ReshapedForm {
		writeShape(w, tables, e.delta.Shape)
	}
	tables.WriteEntity(w, &e.delta, values)
	if len(e.delta.Shape.Arrays) > 0 {
		e.writeArrays(w, &e.stream.states[slot])
	}
}

// encodeRemoval also tells the client which reliable events to wait for, since they name the entity.
func (e *Encoder) encodeRemoval(slot int32) body {
	if version, ok := e.encodeLastSeen(slot); ok {
		return version
	}
	w := &e.bodies.bits
	start := w.Len()
	if e.store.Protocol.HasReliableEvents {
		named := e.stream.named(int(slot))
		if named <= e.client.session.Acknowledged() {
			named = 0
		}
		w.Uint(uint64(named))
	}
	form := packet.LeftForm
	if e.stream.states[slot].status == died {
		form = packet.DiedForm
	}
	return body{int32(start), int32(w.Len()), form, true}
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

// seenAt returns what the client may know of a slot's entity in a frame. It reuses into.
func (e *Encoder) seenAt(state *slotState, frame int64, into []int64) (*layout.Shape, []int64) {
	shape, values := e.store.Versions(state.versions).At(e.store.Protocol, frame, into)
	values = append(values[:0], shape.SeenValues(state.level, values, &e.seen)...)
	shape = shape.Seen[state.level]
	return shape, values[:shape.Visible[state.level]]
}

// hasBaseline reports whether both sides still have the version that the client acknowledged.
func (e *Encoder) hasBaseline(state *slotState, versions *capture.Versions) bool {
	// The client keeps only so many versions, and may have every one that was sent.
	kept := state.lastSent <= state.acked || e.store.Frame-state.firstUnacked < int64(e.store.Depth)-1
	return state.acked != 0 && kept && state.baseline() >= versions.Since
}

// statesAge reports whether the client may hold a later version than the baseline, as of the frame that the header names.
func (e *Encoder) statesAge(state *slotState) bool {
	return state.lastSent > state.acked && state.firstUnacked <= e.stream.acked.Frame
}

// prepare chooses an entity's baseline, sets e.delta, and returns the values to code.
func (e *Encoder) prepare(slot int32) (packet.Form, []int64) {
	store := e.store
	state := &e.stream.states[slot]
	versions := store.Versions(state.versions)
	shape := versions.Shape.Seen[state.level]
	e.reshapedFrom = nil
	e.delta.StartFresh(shape, state.level, e.now)
	form := packet.FreshFormOf(state.level)

	if e.hasBaseline(state, versions) {
		var was *layout.Shape
		was, e.older = versions.At(store.Protocol, state.baseline(), e.older)
		e.delta.Base = was.SeenValues(state.level, e.older, &e.seenBefore)
		e.delta.SetAge(store.Timeline.Rate, store.Frame-state.acked, e.header.Lag)
		switch {
		case was.Seen[state.level] != shape:
			form = packet.ReshapedForm
			e.reshapedFrom = was
			e.base = shape.Rebase(e.base, was, e.older, state.level)
			e.delta.Base = e.base
		case e.statesAge(state):
			form = packet.AgedForm
		default:
			form = packet.DeltaForm
		}
	}
	if e.copier.source != nil {
		form = packet.CopiedForm
		e.copier.base = e.delta.CopyFrom(e.copier.source, e.copier.base)
	}
	values := versions.Shape.SeenValues(state.level, versions.Values, &e.seen)
	if len(shape.Refs) > 0 {
		return form, e.withSlots(slot, values)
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

// updateRefs translates an entity's references for this client, and reports whether
// one may change though the entity does not. A parent's cannot, as it is in view whenever its child is.
func (e *Encoder) updateRefs(state *slotState, detail *slotDetail, versions *capture.Versions) (mayChange bool) {
	frame := e.store.Frame
	shape := versions.Shape.Seen[state.level]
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
	values := versions.Shape.SeenValues(state.level, versions.Values, &e.seen)
	for i, lane := range shape.Refs {
		if lane >= shape.Visible[state.level] {
			continue
		}
		if slot := e.refer(ecs.Entity(values[lane])); slot != detail.refs[i].slot {
			detail.refs[i] = sentRef{slot, frame}
		}
		state.changed = max(state.changed, detail.refs[i].changed)
		mayChange = mayChange || values[lane] != 0 && !shape.Lanes[lane].Parent
	}
	return mayChange
}

// refer returns an entity's slot plus one, or 0 unless the client sees it in this frame.
func (e *Encoder) refer(entity ecs.Entity) int64 {
	if entity == ecs.None {
		return 0
	}
	slot, ok := e.stream.view.Slot(entity)
	if !ok || !e.stream.inView(int(slot)) {
		return 0
	}
	e.stream.states[slot].exposed = true
	return int64(slot) + 1
}
