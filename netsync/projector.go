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
	c.mirror.events = nil
	for _, r := range c.mirror.active {
		r.died = false
	}
	c.leaveWorld()
	c.enterWorld(timeline{rate: rate, offset: 2 - tick}, 1, values)
}

func (p projector) Begin(tick int64) {
	in := &p.c.inbox
	in.before, in.newest = in.newest.frame, heldFrame{frame: tick + p.c.timeline.offset}
}

func (p projector) Tune(values []uint64) {
	c := p.c
	c.tunings = append(c.tunings, tuning{frame: c.inbox.newest.frame, values: values})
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

	number := int(e.Name) - 1
	if missing := number + 1 - len(m.slots); missing > 0 {
		m.slots = append(m.slots, make([]slot, missing)...)
	}
	s := &m.slots[number]
	if s.holder == nil || s.holder.removed != 0 {
		s.holder = &remote{slot: number, earlier: s.holder, after: s.removed, first: frame}
		m.heldWords += remoteWords
	}
	r := s.holder
	m.heldWords -= r.history.Words()
	r.history.Push(frame, shape.ID, versionNote(layout.Owner, c.inbox.before*viewsPerFrame), values, c.inbox.before)
	m.heldWords += r.history.Words()
	m.activate(r)
}

func (p projector) Remove(name ecs.Entity, died bool) {
	m, number := &p.c.mirror, int(name)-1
	if number >= len(m.slots) {
		return
	}
	if s := &m.slots[number]; s.holder != nil && s.holder.removed == 0 {
		s.removed = p.c.inbox.newest.frame
		s.holder.removed, s.holder.died = s.removed, died
		m.activate(s.holder)
	}
}

func (p projector) Emit(e tap.Event) {
	c, m := p.c, &p.c.mirror
	if len(c.hooks.onEvent[e.ID]) == 0 {
		return
	}
	record := c.protocol.Events[e.ID]
	values, _ := record.Quantise(nil, e.Words) // it limits what is out of bounds
	_ = record.Clamp(values)
	m.events, m.heldWords = append(m.events, waitingEvent{c.inbox.newest.frame, e.ID, int64(e.Subject), values}), m.heldWords+len(values)
}

func (p projector) Full() bool { return p.c.mirror.overloaded(p.c.protocol) != nil }

func (p projector) Show(tick float64) {
	c := p.c
	c.clock.frame = tick + float64(c.timeline.offset)
	c.present()
	c.finishUpdate()
}
