package netsync

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// staleEvents is how many real seconds late an unreliable event may be shown.
const staleEvents = 0.5

// clientEvents holds the events that have arrived and are not shown yet, each list in order of frame.
type clientEvents struct {
	reliable, unreliable []waitingEvent
	// These count the first of each that the running Update shows.
	dueReliable, dueUnreliable int
	// states holds what reliable events brought of the entities that they name, until their frame has begun to arrive.
	states []attachedState
	spare  [][]int64 // the values of events that were shown, for later ones
}

type waitingEvent struct {
	frame   int64
	namedIn int64 // the frame whose slots its entities have, which may be earlier
	id      int
	subject int64
	values  []int64
	played  bool // as a predicted effect
}

type attachedState struct {
	frame  int64
	slot   int
	shape  *layout.Shape
	level  layout.Level
	values []int64
}

func (q *clientEvents) waiting() int { return len(q.reliable) + len(q.unreliable) }

func (q *clientEvents) takeValues() (values []int64) {
	if last := len(q.spare) - 1; last >= 0 {
		values = q.spare[last]
		q.spare = q.spare[:last]
	}
	return values
}

func (q *clientEvents) recycle(values []int64) {
	const mostSpare = 256
	if len(q.spare) < mostSpare {
		q.spare = append(q.spare, values[:0])
	}
}

func (c *Client) hold(list *[]waitingEvent, e waitingEvent) {
	*list = append(*list, e)
	c.mirror.heldWords += len(e.values)
}

// reliableShown returns how many of the session's reliable events have been shown by the end of this Update.
func (c *Client) reliableShown() int64 {
	return c.commands.Received() - int64(len(c.events.reliable)-c.events.dueReliable)
}

func (c *Client) readUnreliableEvents(r *bitio.Reader) {
	for r.Bool() && c.overloaded() == nil {
		e, ok := c.readEvent(r, c.inbox.newest.frame)
		if ok && !e.played && len(c.hooks.onEvent[e.id]) > 0 {
			c.hold(&c.events.unreliable, e)
		} else {
			c.events.recycle(e.values)
		}
	}
}

func (c *Client) readReliableEvents(r *bitio.Reader) {
	frame := r.Int()
	if frame < 0 || frame > maxFrame {
		r.Fail()
	}
	for more := true; more && c.overloaded() == nil; more = r.Bool() {
		e, ok := c.readEvent(r, frame)
		for ok && r.Bool() && c.overloaded() == nil {
			c.readAttachedState(r, frame)
		}
		if r.Failed() {
			return
		}
		c.commands.Receive()
		c.hold(&c.events.reliable, e)
	}
}

func (c *Client) readEvent(r *bitio.Reader, frame int64) (e waitingEvent, ok bool) {
	e = waitingEvent{frame: frame, namedIn: frame, id: r.Small(len(c.protocol.Events) - 1), subject: int64(r.Small(maxSlots))}
	var step int64
	own := hasInput(c.protocol) && r.Bool()
	if own {
		step = widen(r.Bits(16), 16, c.sampler.next)
	}
	if r.Failed() {
		return e, false
	}
	record := c.protocol.Events[e.id]
	e.values = record.Read(r, c.events.takeValues(), nil)
	_ = record.Clamp(e.values) // the server has limited them already
	if own && !r.Failed() {
		e = c.effects.confirm(e, step)
	}
	if len(c.listeners.all) > 0 && !e.played && !r.Failed() {
		heard := e
		heard.values = slices.Clone(e.values)
		c.listeners.events = append(c.listeners.events, heard)
		c.mirror.heldWords += len(e.values) + remoteWords
	}
	return e, !r.Failed()
}

func (c *Client) readAttachedState(r *bitio.Reader, frame int64) {
	state := attachedState{frame: frame, slot: r.Small(maxSlots - 1), level: layout.Level(r.Small(int(layout.Owner)))}
	state.shape = c.readShape(r, c.noCodes)
	if state.shape == nil {
		r.Fail()
		return
	}
	state.values = c.noCodes.ReadEntity(r, &coding.Delta{Shape: state.shape, Level: state.level, Base: state.shape.Defaults, Fresh: true}, nil, 0)
	if !r.Failed() {
		c.events.states = append(c.events.states, state)
		c.mirror.heldWords += len(state.values) + remoteWords
	}
}

// adopt makes an attached state an entity's first version, if no datagram has brought one.
func (m *mirror) adopt(state attachedState) {
	m.heldWords -= len(state.values) + remoteWords
	s := m.slot(state.slot)
	later := s.holder
	if m.find(reference(state.slot, state.frame)) != nil || s.removed < state.frame && later != nil && later.removed == 0 {
		return
	}
	r := m.add(state.slot, state.frame)
	r.provisional = true
	if s.removed >= state.frame {
		r.after = state.frame - 1
		r.removal = s.removal
		if later != nil { // it has come into view again since
			s.holder, r.earlier, later.earlier = later, later.earlier, r
		}
	}
	m.push(r, state.frame, state.shape, versionNote(state.level, (state.frame-1)*fractions), state.values, 0)
}

// chooseEvents settles which events this Update shows, and has what they name shown by then. With all, each does.
func (c *Client) chooseEvents(all bool) {
	q := &c.events
	for len(q.states) > 0 && (all || q.states[0].frame <= c.inbox.newest.frame) {
		c.mirror.adopt(q.states[0])
		q.states = q.states[1:]
	}
	ready := len(q.reliable)
	if len(q.states) > 0 {
		ready = max(slices.IndexFunc(q.reliable, func(e waitingEvent) bool { return e.frame >= q.states[0].frame }), 0)
	}
	q.dueReliable = c.countDue(q.reliable[:ready], all)
	q.dueUnreliable = c.countDue(q.unreliable, all)
}

// countDue returns how many events to show: those that the display clock has reached, and
// up to the last that names a predicted entity that has ended, since that leaves at once.
func (c *Client) countDue(events []waitingEvent, all bool) (due int) {
	for i := range events {
		e := &events[i]
		if all || float64(e.frame) <= c.clock.frame {
			due = i + 1
		} else if len(c.config.Steps) == 0 {
			break
		} else {
			c.eachNamed(e, func(r *remote) {
				if role, key := c.roleOf(r.history.Newest()); r.removed != 0 && (role|key != 0 || r.forecast != nil) {
					due = i + 1
				}
			})
		}
	}
	for i := range events[:due] {
		c.eachNamed(&events[i], func(r *remote) {
			if r.entity == ecs.None {
				r.pinned = max(r.pinned, r.first)
			}
		})
	}
	return due
}

func (c *Client) eachNamed(e *waitingEvent, visit func(*remote)) {
	if r := c.named(e, e.subject); r != nil {
		visit(r)
	}
	for _, lane := range c.protocol.Events[e.id].Refs {
		if r := c.named(e, e.values[lane]); r != nil {
			visit(r)
		}
	}
}

func (c *Client) named(e *waitingEvent, slot int64) *remote {
	return c.mirror.find(reference(int(slot&maxSlots)-1, e.namedIn))
}

// showEvents queues the hooks of the events that are due. Within a frame the reliable ones come first.
func (c *Client) showEvents() {
	q := &c.events
	reliable, unreliable := q.reliable[:q.dueReliable], q.unreliable[:q.dueUnreliable]
	oldest := c.clock.frame - max(staleEvents*c.clock.rate, extrapolation)
	for len(reliable)+len(unreliable) > 0 {
		if len(unreliable) == 0 || len(reliable) > 0 && reliable[0].frame <= unreliable[0].frame {
			c.showEvent(&reliable[0], !reliable[0].played)
			reliable = reliable[1:]
		} else {
			c.showEvent(&unreliable[0], float64(unreliable[0].frame) >= oldest)
			unreliable = unreliable[1:]
		}
	}
	q.reliable = slices.Delete(q.reliable, 0, q.dueReliable)
	q.unreliable = slices.Delete(q.unreliable, 0, q.dueUnreliable)
	q.dueReliable, q.dueUnreliable = 0, 0
}

func (c *Client) showEvent(e *waitingEvent, wanted bool) {
	// What leaves in this Update is still there for its last events.
	resolve := func(slot int64) ecs.Entity {
		if r := c.named(e, slot); r != nil {
			return r.entity
		}
		return ecs.None
	}
	if wanted && len(c.hooks.onEvent[e.id]) > 0 {
		c.hooks.queueEvent(e.id, resolve(e.subject), c.hooks.keep(c.protocol.Events[e.id].Restore(c.hooks.words, e.values, resolve)))
	}
	c.mirror.heldWords -= len(e.values)
	c.events.recycle(e.values)
}
