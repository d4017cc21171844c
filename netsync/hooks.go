package netsync

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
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

// OnUndelivered adds a hook that runs when the session has had to give up its promise
// to deliver: the server had forgotten the client when it reconnected, or the
// connection ended with messages on their way. The last commands that were sent, as
// many as it is given, may not have run, and reliable events may be missing.
func (c *Client) OnUndelivered(hook func(commands int)) {
	c.hooks.onUndelivered = append(c.hooks.onUndelivered, hook)
}

// hooks holds a client's hooks, and what the running Update has for them.
type hooks struct {
	onWorld       []func()
	onEnter       []func(ecs.Entity)
	onLeave       []func(ecs.Entity, bool)
	onChange      [][]changeHook // by component
	onEvent       [][]eventHook  // by event
	onUndelivered []func(commands int)
	watched       []int

	newWorld    bool
	entered     []ecs.Entity
	changes     []change
	events      []shownEvent
	left        []departure
	words       []uint64 // of the changes and events
	undelivered []int
	at          hookProgress
}

type (
	changeHook func(e ecs.Entity, was, now []uint64)
	eventHook  func(subject ecs.Entity, words []uint64)
)

type hookProgress struct {
	world                                       int
	entered, changes, events, left, undelivered progress
}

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

// keep takes the hooks' words with more appended, and returns just those.
func (h *hooks) keep(grown []uint64) []uint64 {
	start := len(h.words)
	h.words = grown
	return grown[start:]
}

func (h *hooks) prepare(p *layout.Protocol) {
	h.words = []uint64{} // a change tells an empty component from none by nil
	h.onChange = make([][]changeHook, len(p.Components))
	h.onEvent = make([][]eventHook, len(p.Events))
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

// progress is the next hook to run, and the next item of a list to run it for.
type progress struct{ item, hook int }

// each calls every hook for every item, from where it last got to. A call that panics is not made again.
func each[Item, Hook any](at *progress, items []Item, hooksOf func(Item) []Hook, call func(Item, Hook)) {
	for at.item < len(items) {
		item := items[at.item]
		hooks := hooksOf(item)
		for at.hook < len(hooks) {
			at.hook++
			call(item, hooks[at.hook-1])
		}
		*at = progress{item: at.item + 1}
	}
}

// run runs every hook that is due. After a panic, the next call goes on with the hook after that one.
func (h *hooks) run(w *ecs.World) {
	for h.newWorld && h.at.world < len(h.onWorld) {
		h.at.world++
		h.onWorld[h.at.world-1]()
	}
	h.newWorld = false
	each(&h.at.entered, h.entered,
		func(ecs.Entity) []func(ecs.Entity) { return h.onEnter },
		func(e ecs.Entity, hook func(ecs.Entity)) { hook(e) })
	each(&h.at.changes, h.changes,
		func(c change) []changeHook { return h.onChange[c.component] },
		func(c change, hook changeHook) { hook(c.entity, c.was, c.now) })
	each(&h.at.events, h.events,
		func(e shownEvent) []eventHook { return h.onEvent[e.id] },
		func(e shownEvent, hook eventHook) { hook(e.subject, e.words) })
	each(&h.at.left, h.left,
		func(departure) []func(ecs.Entity, bool) { return h.onLeave },
		func(d departure, hook func(ecs.Entity, bool)) {
			if w.Alive(d.entity) && d.entity != w.Resources() {
				hook(d.entity, d.died)
			}
		})
	each(&h.at.undelivered, h.undelivered,
		func(int) []func(int) { return h.onUndelivered },
		func(commands int, hook func(int)) { hook(commands) })
}

// runHooks runs those that are due, and then despawns what left.
func (c *Client) runHooks() {
	h := &c.hooks
	h.run(c.world)
	left := h.left
	h.at = hookProgress{}
	h.entered, h.changes, h.events, h.left = h.entered[:0], h.changes[:0], h.events[:0], h.left[:0]
	h.undelivered = h.undelivered[:0]
	h.words = h.words[:0]
	if len(left) == 0 {
		return
	}
	c.world.Batch(func() {
		for _, d := range left {
			c.world.Despawn(d.entity)
			if d.remote != nil {
				c.mirror.forget(d.remote)
				c.listeners.noteForgotten(d.remote)
			}
		}
	})
}
