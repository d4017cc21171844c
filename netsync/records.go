package netsync

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// readRecords stores the rest of a packet.
func (c *Client) readRecords(r *bitio.Reader, book *coding.Book, lag int64) *Disconnect {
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

		switch f {
		case restartForm:
			next = -1
		case leftForm, diedForm:
			c.readRemoval(r, int(next), f == diedForm)
		default:
			c.readVersion(r, book, int(next), f, lag)
			if why := c.overloaded(); why != nil {
				return why
			}
		}
	}
	if why := c.overloaded(); why != nil {
		return why
	}
	return malformed(r, "datagram")
}

func (c *Client) readRemoval(r *bitio.Reader, number int, died bool) {
	s := c.mirror.slot(number)
	s.removal = removal{removed: c.inbox.newest.frame, died: died}
	if c.protocol.HasReliableEvents {
		s.awaits = int64(r.Uint())
	}
	if s.holder == nil || s.holder.removed != 0 {
		return
	}
	s.holder.removal = s.removal
	c.mirror.activate(s.holder)
	if !died && len(c.listeners.all) > 0 {
		c.listeners.hidden = append(c.listeners.hidden, s.holder.name())
	}
}

func (c *Client) readVersion(r *bitio.Reader, book *coding.Book, slot int, f form, lag int64) {
	m, frame := &c.mirror, c.inbox.newest.frame
	s := m.slot(slot)
	held := s.holder
	if held != nil && held.removed != 0 {
		held = nil
	}
	baseline, ok := c.readDelta(r, book, held, f, lag)
	if !ok || s.removed == frame || held != nil && !held.accepts(c.protocol, m.delta.Shape, frame) {
		r.Fail()
		return
	}
	c.values = book.ReadEntity(r, &m.delta, c.values, reference(-1, frame))
	if r.Failed() {
		return
	}

	if held != nil && held.provisional && held.first >= frame { // this is the same version, with its references
		held.history.Clear()
		held.shown = 0
	}
	from := frame - 1
	if held == nil {
		held = m.add(slot, frame)
	} else if held.history.Len() > 0 {
		from = max(held.history.Newest().Frame(), c.inbox.whole)
	}
	from *= fractions
	if c.clock.frame <= float64(c.inbox.before) { // it has stood still on screen, so it sets off from there
		from = max(from, int64(c.clock.frame*fractions))
	}
	held.baseline = max(held.baseline, baseline)
	held.provisional = false
	keepFrom := min(max(held.baseline, frame-c.depth), c.oldestDrawn(), c.inbox.settled.frame)
	m.push(held, frame, m.delta.Shape, versionNote(m.delta.Level, min(from, (frame-1)*fractions)), c.values, keepFrom)
}

// accepts reports whether a version may follow those held.
func (r *remote) accepts(p *layout.Protocol, shape *layout.Shape, frame int64) bool {
	newest := r.history.Newest()
	wasResources := p.Shape(newest.Shape()).KindIndex == layout.Resources
	return (newest.Frame() < frame || r.provisional) && wasResources == (shape.KindIndex == layout.Resources)
}

// readDelta sets the mirror's delta, and returns the frame of its baseline.
func (c *Client) readDelta(r *bitio.Reader, book *coding.Book, held *remote, f form, lag int64) (baseline int64, ok bool) {
	m, frame := &c.mirror, c.inbox.newest.frame
	d := &m.delta
	*d = coding.Delta{Now: c.timeline.Milliseconds(c.inbox.newest.tick)}
	if f >= freshForm {
		if d.Shape = c.readShape(r, book); d.Shape == nil {
			return 0, false
		}
		d.Level, d.Base, d.Fresh = layout.Level(f-freshForm), d.Shape.Defaults, true
		return 0, true
	}

	back := uint64(lag)
	if f != deltaForm {
		back = r.Uint()
	}
	if held == nil || back == 0 || back > uint64(frame) {
		return 0, false
	}
	i := held.history.Find(frame - int64(back))
	if i < 0 {
		return 0, false
	}
	base := held.history.At(i)
	d.Shape, d.Level, d.Base = c.protocol.Shape(base.Shape()), levelOf(base), base.Values()
	age(d, &c.timeline, frame-base.Frame(), lag)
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
