package netsync

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/tap"
)

// listeners are the recorders of a server or client.
type listeners struct {
	all    []*func(*tap.Tick)
	entity tap.Entity
	// A client gathers these until its frame is over.
	events  []waitingEvent
	effects []tap.Event
	hidden  []ecs.Entity
}

func (l *listeners) add(hear func(*tap.Tick)) (stop func()) {
	l.all = append(l.all, &hear)
	return func() {
		l.all = slices.DeleteFunc(slices.Clone(l.all), func(other *func(*tap.Tick)) bool { return other == &hear })
	}
}

func (l *listeners) tell(tick *tap.Tick) {
	for _, hear := range l.all {
		(*hear)(tick)
	}
}

func (l *listeners) describe(p *layout.Protocol, name ecs.Entity, v history.Version, resolve func(int64) ecs.Entity) *tap.Entity {
	shape, values := p.Shape(v.Shape()), v.Values()
	words := l.entity.Words[:0]
	for _, id := range shape.Components {
		first := len(words)
		words = append(words, make([]uint64, p.Components[id].Words)...)
		if part := shape.Part(id); part != nil {
			for _, i := range part.Lanes {
				lane := &shape.Lanes[i]
				if words[first+lane.Word] = p.Restore(lane, values[i]); lane.Form == layout.Ref {
					words[first+lane.Word] = uint64(resolve(values[i]))
				}
			}
		}
	}
	l.entity = tap.Entity{
		Name: name, Kind: shape.Kind, Resources: shape.KindIndex == layout.Resources, Avatar: values[shape.RoleLane] == avatarRole,
		Teleports: values[layout.TeleportLane], Components: shape.Components, Words: words,
	}
	return &l.entity
}

// Tap is for package demo.
func (s *Server) Tap() tap.Tap {
	return tap.Tap{
		Listen: s.listeners.add,
		Reveal: func() { s.revealing = true },
		Emit:   func(e tap.Event) { s.noteEvent(s.protocol.Events[e.ID].RecordInfo, e.Subject, e.Words) },
	}
}

func (s *Server) tellListeners() {
	if len(s.listeners.all) == 0 {
		return
	}
	handle := func(value int64) ecs.Entity { return ecs.Entity(value) }
	tick := tap.Tick{World: s.world, Epoch: s.epoch, Number: s.world.Tick(), Entities: func(yield func(*tap.Entity) bool) {
		for i := range s.presences {
			if p := &s.presences[i]; p.live {
				e := s.listeners.describe(s.protocol, p.entity, s.records[i].history.Newest(), handle)
				if e.Avatar = false; !yield(e) {
					return
				}
			}
		}
	}}
	for _, e := range s.events.list {
		tick.Events = append(tick.Events, tap.Event{ID: e.record.ID, Subject: e.subject, Words: e.record.Restore(nil, s.events.values[e.first:], handle)})
	}
	s.listeners.tell(&tick)
}

// Tap is for package demo.
func (c *Client) Tap() tap.Tap { return tap.Tap{Listen: c.listeners.add} }

func (r *remote) name() ecs.Entity {
	if r == nil {
		return ecs.None
	}
	return ecs.Entity(reference(r.slot, r.first))
}

// noteEffect keeps an event that the client predicted, since the server will not send it.
func (c *Client) noteEffect(id int, subject ecs.Entity, words []uint64) {
	if len(c.listeners.all) == 0 {
		return
	}
	words = slices.Clone(words)
	for i, lane := range c.protocol.Events[id].Lanes {
		if lane.Form == layout.Ref {
			words[i] = uint64(c.referTo(ecs.Entity(words[i])))
		}
	}
	c.listeners.effects = append(c.listeners.effects, tap.Event{ID: id, Subject: ecs.Entity(c.referTo(subject)), Words: words})
}

// tellListeners gives them the newest frame, to which nothing more will be added.
func (c *Client) tellListeners() {
	l, m := &c.listeners, &c.mirror
	if len(l.all) == 0 || c.inbox.newest.stored == 0 {
		return
	}
	resolve := func(ref int64) ecs.Entity { return m.find(ref).name() }
	tick := tap.Tick{World: c.world, Epoch: c.worlds, Number: c.inbox.newest.frame - c.timeline.offset, Hidden: l.hidden}
	tick.Entities = func(yield func(*tap.Entity) bool) {
		for _, s := range m.slots {
			if r := s.holder; r != nil && r.removed == 0 && !yield(l.describe(c.protocol, r.name(), r.history.Newest(), resolve)) {
				return
			}
		}
	}
	for _, e := range l.events {
		name := func(slot int64) ecs.Entity { return resolve(reference(int(slot)-1, e.frame)) }
		l.effects = append(l.effects, tap.Event{ID: e.id, Subject: name(e.subject), Words: c.protocol.Events[e.id].Restore(nil, e.values, name)})
	}
	tick.Events = l.effects
	l.tell(&tick)
	c.dropHeard()
}

func (c *Client) dropHeard() {
	l := &c.listeners
	for _, e := range l.events {
		c.mirror.heldWords -= len(e.values) + remoteWords
	}
	l.events, l.effects, l.hidden = nil, nil, nil
}
