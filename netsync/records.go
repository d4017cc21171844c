package netsync

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// readRecords stores the rest of a packet.
func (c *Client) readRecords(r *bitio.Reader, book *coding.Book, lag int) *Disconnect {
	m, frame := &c.mirror, c.inbox.newest.frame
	for next := int64(0); r.Left() > 0; next++ {
		head := book.ReadNumber(r, layout.HeadContext)
		f, gap := form(head)%forms, head/int64(forms)
		if gap == longGap {
			gap += book.ReadNumber(r, layout.GapContext)
		}
		if head < 0 || gap < 0 || gap >= maxSlots-next {
			r.Fail()
		}
		if r.Failed() {
			break
		}
		next += gap
		if missing := int(next) + 1 - len(m.slots); missing > 0 {
			m.slots = append(m.slots, make([]slot, missing)...)
		}

		switch s := &m.slots[next]; f {
		case restartForm:
			next = -1
		case leftForm, diedForm:
			if s.removed = frame; s.holder != nil && s.holder.removed == 0 {
				s.holder.removed, s.holder.died = frame, f == diedForm
				if m.activate(s.holder); f == leftForm && len(c.listeners.all) > 0 {
					c.listeners.hidden = append(c.listeners.hidden, s.holder.name())
				}
			}
		default:
			c.readVersion(r, book, int(next), f, lag)
			if why := m.overloaded(c.protocol); why != nil {
				return why
			}
		}
	}
	if why := m.overloaded(c.protocol); why != nil {
		return why
	}
	return malformed(r, "datagram")
}

func (c *Client) readVersion(r *bitio.Reader, book *coding.Book, slot int, f form, lag int) {
	m, frame := &c.mirror, c.inbox.newest.frame
	s := &m.slots[slot]
	held := s.holder
	if held != nil && held.removed != 0 {
		held = nil
	}
	baseline, ok := c.readDelta(r, book, held, f, lag)
	if !ok || s.removed == frame || held != nil && !held.accepts(c.protocol, m.delta.Shape, frame) {
		r.Fail()
		return
	}
	if c.values = book.ReadEntity(r, &m.delta, c.values, reference(-1, frame)); r.Failed() {
		return
	}

	from := frame - 1
	if held == nil {
		held = &remote{slot: slot, earlier: s.holder, after: s.removed, first: frame}
		s.holder, m.heldWords = held, m.heldWords+remoteWords
	} else {
		from = max(held.history.Newest().Frame(), c.inbox.whole)
	}
	from *= viewsPerFrame
	if c.clock.frame <= float64(c.inbox.before) { // it has stood still on screen, so it sets off from there
		from = max(from, int64(c.clock.frame*viewsPerFrame))
	}
	held.baseline = max(held.baseline, baseline)
	m.heldWords -= held.history.Words()
	held.history.Push(frame, m.delta.Shape.ID, versionNote(m.delta.Level, min(from, (frame-1)*viewsPerFrame)), c.values,
		min(held.baseline, int64(c.clock.frame)-extrapolation*2-1, c.inbox.settled))
	m.heldWords += held.history.Words()
	m.activate(held)
}

// accepts reports whether a version may follow those held.
func (r *remote) accepts(p *layout.Protocol, shape *layout.Shape, frame int64) bool {
	newest := r.history.Newest()
	wasResources := p.Shape(newest.Shape()).KindIndex == layout.Resources
	return newest.Frame() < frame && wasResources == (shape.KindIndex == layout.Resources)
}

// readDelta sets the mirror's delta, and returns the frame of its baseline.
func (c *Client) readDelta(r *bitio.Reader, book *coding.Book, held *remote, f form, lag int) (baseline int64, ok bool) {
	m, frame := &c.mirror, c.inbox.newest.frame
	d := &m.delta
	*d = coding.Delta{Now: c.timeline.milliseconds(frame)}
	if f >= freshForm {
		if d.Shape = c.readShape(r, book); d.Shape == nil {
			return 0, false
		}
		d.Level, d.Base, d.Fresh = layout.Level(f-freshForm), d.Shape.Defaults, true
		return 0, true
	}

	age := uint64(lag)
	if f != deltaForm {
		age = r.Uint()
	}
	if held == nil || age == 0 || age > uint64(frame) {
		return 0, false
	}
	i := held.history.Find(frame - int64(age))
	if i < 0 {
		return 0, false
	}
	base := held.history.At(i)
	d.Shape, d.Level, d.Base = c.protocol.Shape(base.Shape()), levelOf(base), base.Values()
	c.timeline.age(d, frame-base.Frame(), lag)
	if f == reshapedForm {
		shape := c.readShape(r, book)
		if shape == nil {
			return 0, false
		}
		m.base = shape.Rebase(m.base, d.Shape, d.Base, d.Level)
		d.Shape, d.Base = shape, m.base
	}
	return base.Frame(), true
}

// readShape returns nil for a shape that no world could have.
func (c *Client) readShape(r *bitio.Reader, book *coding.Book) *layout.Shape {
	p, number := c.protocol, book.ReadNumber(r, layout.ShapeContext)
	kind, custom := number>>1, number&1 == 1
	if kind < 0 || kind >= int64(p.Kinds()) || kind == layout.Resources && (custom || c.world.Resources() == ecs.None) {
		return nil
	}
	var toggled []int
	if custom {
		for i := range r.Small(len(p.Components)-1) + 1 {
			id := r.Small(len(p.Components) - 1)
			if r.Failed() || p.Components[id].Resource || i > 0 && id <= toggled[i-1] {
				return nil
			}
			toggled = append(toggled, id)
		}
	}
	return p.ShapeOf(int(kind), p.Toggle(int(kind), toggled))
}
