package netsync

import (
	"iter"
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
	told   int64 // the last tick, plus one. The frames of a pause repeat it
	// These are gathered until the next tick. A server uses only effects, for the events of a pause.
	events  []waitingEvent
	effects []tap.Event
	hidden  []ecs.Entity
	// forgotten has, by slot, what has left the mirror while events that may name it wait.
	forgotten map[int]*remote
}

func (l *listeners) noteForgotten(r *remote) {
	if len(l.events) == 0 {
		return
	}
	if l.forgotten == nil {
		l.forgotten = map[int]*remote{}
	}
	l.forgotten[r.slot] = r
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

// describe leaves a float that has a step as its count of steps, which is smaller to store.
func (l *listeners) describe(p *layout.Protocol, name ecs.Entity, v history.Version, level layout.Level, resolve func(int64) ecs.Entity) *tap.Entity {
	shape, values := p.Shape(v.Shape()), v.Values()
	words, refs := l.entity.Words[:0], l.entity.Refs[:0]
	for _, id := range shape.Components {
		words = append(words, p.Template(shape, id)...)
	}
	for i, at := range wordsOfLanes(p, shape) {
		lane, value := &shape.Lanes[i], values[i]
		if lane.Level > level {
			value = p.Quantise(lane, p.Template(shape, lane.Component)[lane.Word])
		}
		switch lane.Form {
		case layout.Fixed:
			words[at] = uint64(value)
		case layout.Ref:
			words[at] = uint64(resolve(value))
			refs = append(refs, at)
		default:
			words[at] = p.Restore(lane, value)
		}
	}
	l.entity = tap.Entity{
		Shape: tap.Shape{Kind: shape.Kind, Resources: shape.KindIndex == layout.Resources, Components: shape.Components},
		Name:  name, Avatar: values[shape.RoleLane] == avatarRole, Teleports: values[layout.TeleportLane], Words: words, Refs: refs,
	}
	return &l.entity
}

// wordsOfLanes yields each lane of a component, and its place among the words of all the shape's components.
func wordsOfLanes(p *layout.Protocol, shape *layout.Shape) iter.Seq2[int, int] {
	return func(yield func(lane, word int) bool) {
		first, parts := 0, shape.Parts
		for _, id := range shape.Components {
			if len(parts) > 0 && parts[0].Component == id {
				for _, i := range parts[0].Lanes {
					if !yield(i, first+shape.Lanes[i].Word) {
						return
					}
				}
				parts = parts[1:]
			}
			first += p.Components[id].Words
		}
	}
}

func describeEvent(record *layout.Record, subject ecs.Entity, words []uint64) tap.Event {
	e := tap.Event{ID: record.ID, Subject: subject, Words: words}
	for i := range record.Lanes {
		if record.Lanes[i].Form == layout.Ref {
			e.Refs = append(e.Refs, i)
		}
	}
	return e
}

func stepsOf(p *layout.Protocol) (steps []tap.Step) {
	for _, c := range p.Components {
		for _, lane := range c.Lanes {
			if lane.Form == layout.Fixed {
				steps = append(steps, tap.Step{Component: c.ID, Word: lane.Word, Size: lane.Step})
			}
		}
	}
	return steps
}

func (s *Server) tap() tap.Tap {
	return tap.Tap{World: s.world, Steps: stepsOf(s.protocol), Listen: s.listen}
}

func (s *Server) listen(hear func(*tap.Tick)) (stop func()) {
	remove := s.listeners.add(hear)
	return func() {
		remove()
		s.tellLastEvents(hear)
	}
}

// tellListeners gives them a tick. The events of a pause wait for the next.
func (s *Server) tellListeners(ticked bool) {
	if len(s.listeners.all) == 0 {
		return
	}
	l := &s.listeners
	l.effects = s.untoldEvents()
	if !ticked {
		if extra := len(l.effects) - maxPausedEvents; extra > 0 {
			l.effects = l.effects[extra:]
			s.logs.warnOnce("a pause has more events than a demo keeps for its next tick, so it lacks the first", "")
		}
		return
	}
	tick := s.describeTick(s.world.Tick(), l.effects)
	l.effects = nil
	l.tell(tick)
}

func (s *Server) untoldEvents() []tap.Event {
	events := s.listeners.effects
	for _, e := range s.events.list {
		events = append(events, describeEvent(e.record, e.subject, e.record.Restore(nil, s.events.values[e.first:], sameHandle)))
	}
	return events
}

// tellLastEvents makes up a tick for the events that wait for one, when no more will come.
func (s *Server) tellLastEvents(hear func(*tap.Tick)) {
	if events := s.untoldEvents(); len(events) > 0 {
		hear(s.describeTick(s.tick+1, events))
	}
}

func (s *Server) describeTick(number int64, events []tap.Event) *tap.Tick {
	tick := &tap.Tick{Epoch: s.epoch, Rate: s.timeline.Rate, Number: number, Values: s.world.Raw().Values(), Events: events}
	tick.Entities = func(yield func(*tap.Entity) bool) {
		for i := range s.presences {
			if p := &s.presences[i]; p.live {
				e := s.listeners.describe(s.protocol, p.entity, s.records[i].history.Newest(), layout.Owner, sameHandle)
				if e.Avatar = false; !yield(e) {
					return
				}
			}
		}
	}
	return tick
}

func (c *Client) tap() tap.Tap {
	return tap.Tap{World: c.world, Steps: stepsOf(c.protocol), Listen: c.listen, Projector: projector{c}}
}

func (c *Client) listen(hear func(*tap.Tick)) (stop func()) {
	remove := c.listeners.add(hear)
	return func() {
		remove()
		c.tellLastTick(hear)
		if len(c.listeners.all) == 0 {
			c.dropHeard()
		}
	}
}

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
	e := describeEvent(c.protocol.Events[id], ecs.Entity(c.referTo(subject)), slices.Clone(words))
	for _, i := range e.Refs {
		e.Words[i] = uint64(c.referTo(ecs.Entity(words[i])))
	}
	c.listeners.effects = append(c.listeners.effects, e)
}

// tellListeners gives them the newest frame, to which nothing more will be added.
func (c *Client) tellListeners() {
	l := &c.listeners
	if len(l.all) == 0 {
		return
	}
	if c.hasNewTick() {
		l.told = c.inbox.newest.tick + 1
		l.tell(c.newestTick())
		c.dropHeard()
	}
	for len(l.events) > maxPausedEvents {
		c.mirror.heldWords -= len(l.events[0].values) + remoteWords
		l.events = l.events[1:]
	}
}

// tellLastTick gives the newest frame, when no later one will come to end it. The events of a pause get a tick of their own.
func (c *Client) tellLastTick(hear func(*tap.Tick)) {
	switch l := &c.listeners; {
	case c.hasNewTick():
		hear(c.newestTick())
	case len(l.events)+len(l.effects) > 0:
		tick := c.newestTick()
		tick.Number++
		hear(tick)
	}
}

func (c *Client) hasNewTick() bool {
	return c.inbox.newest.stored != 0 && c.inbox.newest.tick >= c.listeners.told
}

func (c *Client) newestTick() *tap.Tick {
	l, m := &c.listeners, &c.mirror
	resolve := func(ref int64) ecs.Entity { return m.find(ref).name() }
	tick := &tap.Tick{
		Epoch: c.worlds, Rate: c.timeline.Rate, Number: c.inbox.newest.tick,
		Values: c.world.Raw().Values(), Hidden: l.hidden, Events: slices.Clone(l.effects),
	}
	for _, t := range c.tunings {
		if t.tick <= tick.Number {
			tick.Values = t.values
		}
	}
	tick.Entities = func(yield func(*tap.Entity) bool) {
		for _, s := range m.slots {
			if r := s.holder; r != nil && r.removed == 0 && !yield(l.describe(c.protocol, r.name(), r.history.Newest(), levelOf(r.history.Newest()), resolve)) {
				return
			}
		}
	}
	for _, e := range l.events {
		record, name := c.protocol.Events[e.id], func(slot int64) ecs.Entity {
			if r := l.forgotten[int(slot)-1]; r != nil && r.heldOn(e.namedIn) {
				return r.name()
			}
			return resolve(reference(int(slot)-1, e.namedIn))
		}
		tick.Events = append(tick.Events, describeEvent(record, name(e.subject), record.Restore(nil, e.values, name)))
	}
	return tick
}

func (c *Client) dropHeard() {
	l := &c.listeners
	for _, e := range l.events {
		c.mirror.heldWords -= len(e.values) + remoteWords
	}
	l.events, l.effects, l.hidden = nil, nil, nil
	clear(l.forgotten)
}
