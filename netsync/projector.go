package netsync

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/tap"
)

// projector gives a client's mirror the versions of a demo, as datagrams would.
type projector struct{ c *Client }

const _ uint = maxSlots - tap.MaxSlots // a reference has room for each of its slots

func (p projector) Restart(rate int, tick int64, values []uint64) {
	c := p.c
	// What was given ahead of the time shown never happens.
	c.events = clientEvents{}
	for _, r := range c.mirror.active {
		r.died = false
	}
	c.leaveWorld()
	c.enterWorld(&worldStart{frameID: frameID{frame: 1, tick: tick - 1}, rate: rate, values: values})
}

func (p projector) Begin(tick int64) {
	in := &p.c.inbox
	in.before = in.newest.frame
	in.newest = heldFrame{frameID: frameID{frame: p.c.timeline.Frame(tick), tick: tick}}
}

func (p projector) Tune(values []uint64) {
	c := p.c
	c.tunings = append(c.tunings, tuning{tick: c.inbox.newest.tick, values: values})
}

func (p projector) Put(e *tap.Entity) {
	c, m := p.c, &p.c.mirror
	frame, kind := c.inbox.newest.frame, c.protocol.KindIndex(e.Kind)
	if e.Resources {
		kind = layout.Resources
	}
	shape := c.protocol.ShapeOf(kind, e.Components)
	values := resized(&c.values, len(shape.Lanes))
	values[layout.TeleportLane], values[shape.RoleLane], values[shape.KeyLane] = e.Teleports, watchedRole, 0
	if e.Avatar {
		values[shape.RoleLane] = avatarRole
	}
	for i, at := range wordsOfLanes(c.protocol, shape) {
		lane := &shape.Lanes[i]
		if values[i] = c.protocol.Quantise(lane, e.Words[at]); lane.Form == layout.Ref && values[i] != 0 {
			values[i] = reference(int(values[i]&maxSlots)-1, frame)
		}
	}

	r := m.slot(int(e.Name) - 1).holder
	if r == nil || r.removed != 0 {
		r = m.add(int(e.Name)-1, frame)
	}
	m.push(r, frame, shape, versionNote(layout.Owner, c.inbox.before*fractions), values, min(c.inbox.before, c.oldestDrawn()))
}

func (p projector) Remove(name ecs.Entity, died bool) {
	m, number := &p.c.mirror, int(name)-1
	if number >= len(m.slots) {
		return
	}
	if s := &m.slots[number]; s.holder != nil && s.holder.removed == 0 {
		s.removal = removal{removed: p.c.inbox.newest.frame, died: died}
		s.holder.removal = s.removal
		m.activate(s.holder)
	}
}

func (p projector) Emit(e tap.Event) {
	c := p.c
	if len(c.hooks.onEvent[e.ID]) == 0 {
		return
	}
	record := c.protocol.Events[e.ID]
	values, _ := record.Quantise(nil, e.Words) // it limits what is out of bounds
	_ = record.Clamp(values)
	frame := c.inbox.newest.frame
	c.hold(&c.events.unreliable, waitingEvent{frame: frame, namedIn: frame, id: e.ID, subject: int64(e.Subject), values: values})
}

func (p projector) Full() bool { return p.c.overloaded() != nil }

func (p projector) Show(tick float64) {
	c := p.c
	c.clock.frame = tick + float64(c.timeline.Frame(0))
	c.present(false)
	c.finishUpdate()
}
