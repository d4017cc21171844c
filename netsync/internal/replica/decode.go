package replica

import (
	"cmp"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// readRecords stores the rest of a packet.
func (r *Replica) readRecords(in *bitio.Reader, tables *coding.Tables, lag int64) error {
	r.inbox.source.Shape = nil
	r.inbox.lags.stated = false
	for slot := int64(0); in.Left() > 0 && r.misfit == nil; slot++ {
		head := tables.ReadNumber(in, layout.HeadContext)
		form := packet.Form(head) % packet.Forms
		gap := head / int64(packet.Forms)
		if gap == packet.LongGap {
			gap += tables.ReadNumber(in, layout.GapContext)
		}
		if form == packet.RestartForm && gap > 0 && r.StateLag(gap-1) && !in.Failed() {
			slot--
			continue
		}
		if form == packet.CopiedForm && (gap == packet.PiecesGap || gap == packet.UnsettledGap) {
			if gap == packet.PiecesGap {
				r.readPieces(in)
			} else {
				r.inbox.newest.unsettled = true
			}
			if err := r.CheckLoad(); err != nil {
				return err
			}
			slot--
			continue
		}
		if head < 0 || gap < 0 || gap >= packet.MaxSlots-slot {
			in.Fail()
		}
		if in.Failed() {
			break
		}
		slot += gap
		record := packet.RecordHead{Form: form, Lag: lag, Tick: r.inbox.newest.Tick}

		switch form {
		case packet.RestartForm:
			if gap != 0 {
				in.Fail()
			}
			slot = -1
		case packet.CopiedForm:
			copied := tables.ReadNumber(in, layout.SlotContext)
			if gap != 0 || copied < 0 || copied >= packet.MaxSlots {
				in.Fail()
				break
			}
			r.readVersion(in, tables, int(copied), record, r.inbox.newest.Frame)
			slot--
		case packet.LeftForm, packet.DiedForm:
			var awaits int64
			if r.Protocol.HasReliableEvents {
				awaits = int64(in.Uint())
			}
			r.Remove(int(slot), form == packet.DiedForm, awaits)
		default:
			r.readVersion(in, tables, int(slot), record, r.inbox.newest.Frame)
		}
		if err := r.CheckLoad(); err != nil {
			return err
		}
	}
	if err := r.CheckLoad(); err != nil {
		return err
	}
	return packet.Malformed(in, "datagram")
}

func (r *Replica) readVersion(in *bitio.Reader, tables *coding.Tables, slot int, head packet.RecordHead, frame int64) {
	delta := &r.inbox.delta
	s := r.entities.slot(slot)
	held := s.present()
	baseline, ok := r.readDelta(in, tables, held, head, frame)
	if !ok || s.removed == frame || held != nil && !held.accepts(r.Protocol, delta.Shape, frame) {
		in.Fail()
		return
	}
	r.values = tables.ReadEntity(in, delta, r.values, packet.Reference(-1, frame))
	var arrays []uint64
	if len(delta.Shape.Arrays) > 0 {
		arrays = r.readArrays(in, held, baseline)
	}
	if in.Failed() || !r.fits(r.Protocol.CheckFit(delta.Shape, delta.Level, r.values, arrays)) {
		return
	}
	r.storeAt(frame, slot, delta.Shape, delta.Level, r.values, arrays, baseline)
	if source := &r.inbox.source; head.Form != packet.CopiedForm {
		source.Shape = delta.Shape
		source.Level = delta.Level
		source.Values, r.values = r.values, source.Values
	}
}

// fits keeps the first misfit for [Replica.CheckLoad], and reports whether there has been none.
func (r *Replica) fits(misfit error) bool {
	r.misfit = cmp.Or(r.misfit, misfit)
	return r.misfit == nil
}

// readArrays lends the words of the arrays that follow the lanes of the inbox's delta.
func (r *Replica) readArrays(in *bitio.Reader, held *Entity, baseline int64) []uint64 {
	d := &r.inbox.delta
	var was *layout.Shape
	if !d.Fresh {
		was = r.Protocol.Shape(held.history.At(held.history.Find(baseline)).Shape())
		r.arrays = held.arrays.Append(r.arrays[:0], baseline)
	}
	if was != d.Shape {
		r.arrays = r.Protocol.RebaseArrays(make([]uint64, 0, d.Shape.ArrayWords), d.Shape, was, r.arrays)
	}
	r.Protocol.ReadArrays(in, d.Shape, d.Level, r.arrays)
	return r.arrays
}

// accepts reports whether a version may follow those held.
func (e *Entity) accepts(p *layout.Protocol, shape *layout.Shape, frame int64) bool {
	newest := e.history.Newest()
	wasResources := p.Shape(newest.Shape()).KindIndex == layout.Resources
	return (newest.Frame() < frame || e.provisional) && wasResources == (shape.KindIndex == layout.Resources)
}

// readDelta sets the inbox's delta, and returns the frame of its baseline.
func (r *Replica) readDelta(in *bitio.Reader, tables *coding.Tables, held *Entity, head packet.RecordHead, frame int64) (baseline int64, ok bool) {
	form := head.Form
	d := &r.inbox.delta
	*d = coding.Delta{Now: r.Timeline.Milliseconds(head.Tick)}
	if form == packet.CopiedForm {
		d.Shape = r.readShape(in, tables)
		if d.Shape == nil || r.inbox.source.Shape == nil {
			return 0, false
		}
		r.inbox.base = d.CopyFrom(&r.inbox.source, r.inbox.base)
		return 0, true
	}
	if form >= packet.FreshForm {
		d.Level = packet.ReadLevel(in, r.Protocol, int(form-packet.FreshForm))
		d.Shape = r.readShape(in, tables)
		if d.Shape == nil {
			return 0, false
		}
		d.Base = d.Shape.Defaults
		d.Fresh = true
		return 0, true
	}

	back := uint64(head.Lag)
	if form != packet.DeltaForm {
		back = in.Uint()
	}
	if held == nil || back == 0 || back > uint64(frame) {
		return 0, false
	}
	i := held.history.Find(frame - int64(back))
	if i < 0 {
		return 0, false
	}
	base := held.history.At(i)
	d.Shape = r.Protocol.Shape(base.Shape())
	d.Level = levelOf(base)
	d.Base = base.Values()
	d.SetAge(r.Timeline.Rate, frame-base.Frame(), head.Lag)
	if form == packet.ReshapedForm {
		shape := r.readShape(in, tables)
		if shape == nil {
			return 0, false
		}
		r.inbox.base = shape.Rebase(r.inbox.base, d.Shape, d.Base, d.Level)
		d.Shape = shape
		d.Base = r.inbox.base
	}
	return base.Frame(), true
}

// readShape returns nil for a shape that no world could have.
func (r *Replica) readShape(in *bitio.Reader, tables *coding.Tables) *layout.Shape {
	p := r.Protocol
	number := tables.ReadNumber(in, layout.ShapeContext)
	kind := number >> 1
	custom := number&1 == 1
	if kind < 0 || kind >= int64(p.Kinds()) || kind == layout.Resources && (custom || r.World.Resources() == ecs.None) {
		return nil
	}
	var toggled []int
	if custom {
		for i := range in.Small(len(p.Components)-1) + 1 {
			id := in.Small(len(p.Components) - 1)
			if in.Failed() || p.Components[id].Resource || i > 0 && id <= toggled[i-1] {
				return nil
			}
			toggled = append(toggled, id)
		}
	}
	return p.ShapeOf(int(kind), p.Toggle(int(kind), toggled))
}

func (r *Replica) readUnreliableEvents(in *bitio.Reader) {
	for in.Bool() && r.CheckLoad() == nil {
		if e, ok := r.readEvent(in, r.inbox.newest.Frame); ok {
			r.holdUnreliable(e)
		}
	}
}

// ReadEvents reads the rest of a message of reliable events.
func (r *Replica) ReadEvents(in *bitio.Reader) error {
	frame := in.Int()
	if frame < 0 || frame > packet.MaxFrame {
		in.Fail()
	}
	for more := true; more && r.CheckLoad() == nil; more = in.Bool() {
		e, ok := r.readEvent(in, frame)
		for ok && in.Bool() && r.CheckLoad() == nil {
			e.attached = append(e.attached, int64(r.readAttachedState(in, frame))+1)
		}
		if in.Failed() || r.misfit != nil {
			break
		}
		r.channel.Receive()
		r.hold(&r.events.reliable, e)
	}
	return r.CheckLoad()
}

func (r *Replica) readEvent(in *bitio.Reader, frame int64) (e Event, ok bool) {
	e = Event{ID: in.Small(len(r.Protocol.Events) - 1), Subject: int64(in.Small(packet.MaxSlots)), Frame: frame, namedIn: frame}
	var step int64
	own := r.Protocol.HasEffects() && in.Bool()
	if own {
		step = packet.Widen(in.Bits(16), 16, r.predictor.NextStep())
	}
	if in.Failed() {
		return e, false
	}
	record := r.Protocol.Events[e.ID]
	e.Values = record.Read(in, r.events.takeValues(), nil)
	if in.Failed() {
		return e, false
	}
	_ = record.Clamp(e.Values) // the server has limited them already
	if !r.fits(record.CheckFit(e.Values)) {
		return e, false
	}
	if own {
		e = r.predictor.Confirm(e, step)
	}
	r.noteHeard(e)
	return e, true
}

func (r *Replica) readAttachedState(in *bitio.Reader, frame int64) (slot int) {
	state := attachedState{frame: frame, slot: in.Small(packet.MaxSlots - 1)}
	state.level = packet.ReadLevel(in, r.Protocol, in.Small(layout.Ranks-1))
	state.shape = r.readShape(in, r.emptyTables)
	if state.shape == nil {
		in.Fail()
		return 0
	}
	state.values = r.emptyTables.ReadEntity(in, &coding.Delta{Shape: state.shape, Level: state.level, Base: state.shape.Defaults, Fresh: true}, nil, packet.Reference(-1, frame))
	state.arrays = r.Protocol.RebaseArrays(nil, state.shape, nil, nil)
	r.Protocol.ReadArrays(in, state.shape, state.level, state.arrays)
	if !in.Failed() && r.fits(r.Protocol.CheckFit(state.shape, state.level, state.values, state.arrays)) {
		r.events.states = append(r.events.states, state)
		r.entities.heldWords += state.words()
	}
	return state.slot
}
