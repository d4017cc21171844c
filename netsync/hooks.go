package netsync

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// OnWorld adds a hook that runs when the client has joined or reconnected, and
// when the server changes world. All that was shown before has left by then.
func (c *Client) OnWorld(hook func()) { c.hooks.onWorld = append(c.hooks.onWorld, hook) }

// OnEnter adds a hook for each entity that comes into the mirror, with all its values.
func (c *Client) OnEnter(hook func(e ecs.Entity)) { c.hooks.onEnter = append(c.hooks.onEnter, hook) }

// OnLeave adds a hook for each entity that is about to leave the mirror, and
// can still be read. died is false if it only went out of view, or was a
// prediction that the server did not bear out.
func (c *Client) OnLeave(hook func(e ecs.Entity, died bool)) {
	c.hooks.onLeave = append(c.hooks.onLeave, hook)
}

// OnChange adds a hook for changes to a component or resource, which runs as
// they are shown. was and now are the server's values, without interpolation or
// prediction. was is nil when the entity enters or gains a T, and now is nil when
// it leaves or loses it. Both hold only until the hook returns. It panics if T is not in the schema.
func OnChange[T any](c *Client, hook func(e ecs.Entity, was, now *T)) {
	id, ok := ecs.ComponentID[T](c.world)
	if !ok {
		panic(fmt.Sprintf("netsync: %s is not a component of the client's schema", reflect.TypeFor[T]()))
	}
	var before, after T
	unpack := func(into *T, words []uint64) *T {
		if words == nil {
			return nil
		}
		*into = ecs.Unpacked[T](c.world, words)
		return into
	}
	if len(c.hooks.onChange[id]) == 0 {
		c.hooks.watched = append(c.hooks.watched, id)
	}
	c.hooks.onChange[id] = append(c.hooks.onChange[id], func(e ecs.Entity, was, now []uint64) { hook(e, unpack(&before, was), unpack(&after, now)) })
}

// OnEvent adds a hook for an event, which runs once, when the mirror shows the
// event's tick. An entity that the client does not have, the subject too, is
// [ecs.None]. It panics if E is not one of the schema's events.
func OnEvent[E any](c *Client, hook func(subject ecs.Entity, event E)) {
	codec := ecs.CodecOf[E](c.world, ecs.EventRecord)
	c.hooks.onEvent[codec.ID] = append(c.hooks.onEvent[codec.ID], func(subject ecs.Entity, words []uint64) {
		hook(subject, codec.Value(words))
	})
}

// hooks holds a client's hooks, and what the running Update has for them.
type hooks struct {
	onWorld  []func()
	onEnter  []func(ecs.Entity)
	onLeave  []func(ecs.Entity, bool)
	onChange [][]func(e ecs.Entity, was, now []uint64) // by component
	onEvent  [][]func(ecs.Entity, []uint64)            // by event
	watched  []int

	newWorld bool
	entered  []ecs.Entity
	changes  []change
	events   []shownEvent
	left     []departure
	words    []uint64 // of the changes and events

	spareValues [][]int64 // of events that were shown, for later ones
}

const maxSpareValues = 256

type change struct {
	entity    ecs.Entity
	component int
	was, now  []uint64
}

type shownEvent struct {
	id      int
	subject ecs.Entity
	words   []uint64
}

type departure struct {
	entity ecs.Entity
	died   bool
	remote *remote // nil for a prediction
}

// waitingEvent is an event whose frame is not shown yet.
type waitingEvent struct {
	frame   int64
	id      int
	subject int64
	values  []int64
}

// keep takes the hooks' words with more appended, and returns just those.
func (h *hooks) keep(grown []uint64) []uint64 {
	start := len(h.words)
	h.words = grown
	return grown[start:]
}

func (h *hooks) spare(values []int64) {
	if len(h.spareValues) < maxSpareValues {
		h.spareValues = append(h.spareValues, values[:0])
	}
}

func (h *hooks) takeValues() (values []int64) {
	if last := len(h.spareValues) - 1; last >= 0 {
		values, h.spareValues = h.spareValues[last], h.spareValues[:last]
	}
	return values
}

func (h *hooks) prepare(p *layout.Protocol) {
	h.words = []uint64{} // a change tells an empty component from none by nil
	h.onChange, h.onEvent = make([][]func(ecs.Entity, []uint64, []uint64), len(p.Components)), make([][]func(ecs.Entity, []uint64), len(p.Events))
}

// noteChanges compares two states of an entity. A shape is nil where there is no entity.
func (h *hooks) noteChanges(p *layout.Protocol, e ecs.Entity, wasShape *layout.Shape, was []uint64, shape *layout.Shape, now []uint64) {
	for _, id := range h.watched {
		if wasShape == shape {
			if part := shape.Part(id); part == nil || !slices.ContainsFunc(part.Lanes, func(i int) bool { return was[i] != now[i] }) {
				continue
			}
		}
		value := func(s *layout.Shape, words []uint64) []uint64 {
			if s == nil || !s.Has(id) {
				return nil
			}
			return h.keep(append(h.words, p.Overlay(s, id, e, words)...))
		}
		if c := (change{e, id, value(wasShape, was), value(shape, now)}); (c.was == nil) != (c.now == nil) || !slices.Equal(c.was, c.now) {
			h.changes = append(h.changes, c)
		}
	}
}

func (h *hooks) queueEvent(id int, subject ecs.Entity, words []uint64) {
	h.events = append(h.events, shownEvent{id, subject, words})
}

// run runs every hook that is due, and returns what has left. That holds until the next Update.
func (h *hooks) run(w *ecs.World) []departure {
	if h.newWorld {
		h.newWorld = false
		for _, hook := range h.onWorld {
			hook()
		}
	}
	for _, e := range h.entered {
		for _, hook := range h.onEnter {
			hook(e)
		}
	}
	for _, c := range h.changes {
		for _, hook := range h.onChange[c.component] {
			hook(c.entity, c.was, c.now)
		}
	}
	for _, e := range h.events {
		for _, hook := range h.onEvent[e.id] {
			hook(e.subject, e.words)
		}
	}
	left := h.left
	for _, d := range left {
		for _, hook := range h.onLeave {
			if w.Alive(d.entity) && d.entity != w.Resources() {
				hook(d.entity, d.died)
			}
		}
	}
	h.entered, h.changes, h.events, h.left, h.words = h.entered[:0], h.changes[:0], h.events[:0], h.left[:0], h.words[:0]
	return left
}

// readEvents keeps a list of events until their frame is shown.
func (c *Client) readEvents(r *bitio.Reader, frame int64) {
	m := &c.mirror
	if frame < 0 || frame > maxFrame {
		r.Fail()
	}
	for more := true; more && m.overloaded(c.protocol) == nil; more = r.Bool() {
		id, subject := r.Small(len(c.protocol.Events)-1), r.Small(maxSlots)
		if r.Failed() {
			return
		}
		record := c.protocol.Events[id]
		values := record.Read(r, c.hooks.takeValues(), nil)
		if _ = record.Clamp(values); r.Failed() {
			return
		}
		if len(c.listeners.all) > 0 {
			e := waitingEvent{frame, id, int64(subject), slices.Clone(values)}
			c.listeners.events, m.heldWords = append(c.listeners.events, e), m.heldWords+len(values)+remoteWords
		}
		if len(c.hooks.onEvent[id]) > 0 {
			m.events, m.heldWords = append(m.events, waitingEvent{frame, id, int64(subject), values}), m.heldWords+len(values)
		} else {
			c.hooks.spare(values)
		}
	}
}

func (c *Client) showEvents() {
	m := &c.mirror
	slices.SortStableFunc(m.events, func(a, b waitingEvent) int { return cmp.Compare(a.frame, b.frame) })
	due := 0
	for ; due < len(m.events) && float64(m.events[due].frame) <= c.clock.frame; due++ {
		e := m.events[due]
		// What leaves in this Update is still there for its last events.
		resolve := func(slot int64) ecs.Entity {
			if r := m.find(reference(int(slot)-1, e.frame)); r != nil {
				return r.entity
			}
			return ecs.None
		}
		c.hooks.queueEvent(e.id, resolve(e.subject), c.hooks.keep(c.protocol.Events[e.id].Restore(c.hooks.words, e.values, resolve)))
		c.hooks.spare(e.values)
		m.heldWords -= len(e.values)
	}
	m.events = slices.Delete(m.events, 0, due)
}
