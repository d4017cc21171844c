package replica

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Hooks holds a client's hooks, and what the running update has for them. A game adds to the exported lists.
type Hooks struct {
	OnWorld       []func()
	OnEnter       []func(ecs.Entity)
	OnLeave       []func(e ecs.Entity, died bool)
	OnEvent       [][]EventHook // by event
	OnUndelivered []func(commands int)

	onChange [][]ChangeHook // by component
	watched  []int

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
	// ChangeHook gets a component's words, which are nil where the entity has none.
	ChangeHook func(e ecs.Entity, was, now []uint64)
	// EventHook gets an event's words.
	EventHook func(subject ecs.Entity, words []uint64)
)

type hookProgress struct {
	world                                       int
	entered, changes, events, left, undelivered progress
}

// progress is the next hook to run, and the next item of a list to run it for.
type progress struct{ item, hook int }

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
	handle ecs.Entity
	died   bool
	entity *Entity // nil unless it is the server's
}

func (h *Hooks) prepare(p *layout.Protocol) {
	h.words = []uint64{} // a change tells an empty component from none by nil
	h.onChange = make([][]ChangeHook, len(p.Components))
	h.OnEvent = make([][]EventHook, len(p.Events))
}

// AddOnChange adds a hook for a component.
func (h *Hooks) AddOnChange(component int, hook ChangeHook) {
	if len(h.onChange[component]) == 0 {
		h.watched = append(h.watched, component)
	}
	h.onChange[component] = append(h.onChange[component], hook)
}

// SkipWorld leaves the world that has just started untold, as it will start again.
func (h *Hooks) SkipWorld() { h.newWorld = false }

// QueueEnter has an entity's coming told.
func (h *Hooks) QueueEnter(e ecs.Entity) { h.entered = append(h.entered, e) }

// QueueLeave has an entity that is not the server's leave.
func (h *Hooks) QueueLeave(e ecs.Entity) { h.left = append(h.left, departure{handle: e}) }

// QueueUndelivered has it told that the session gave up some commands.
func (h *Hooks) QueueUndelivered(commands int) { h.undelivered = append(h.undelivered, commands) }

// keep takes the hooks' words with more appended, and returns just those.
func (h *Hooks) keep(grown []uint64) []uint64 {
	start := len(h.words)
	h.words = grown
	return grown[start:]
}

// queueChanges compares an entity's words with its next. A shape is nil where there is no entity.
func (h *Hooks) queueChanges(p *layout.Protocol, e *Entity, shape *layout.Shape, next []uint64) {
	for _, id := range h.watched {
		if e.Shape == shape && !p.DiffersIn(shape, id, e.Words, next) {
			continue
		}
		value := func(s *layout.Shape, words []uint64) []uint64 {
			if s == nil {
				return nil
			}
			if own := p.OwnWords(s, id, e.Handle, words); own != nil {
				return h.keep(append(h.words, own...))
			}
			return nil
		}
		was := value(e.Shape, e.Words)
		now := value(shape, next)
		if (was == nil) != (now == nil) || !slices.Equal(was, now) {
			h.changes = append(h.changes, change{e.Handle, id, was, now})
		}
	}
}

// hears reports whether there is a hook for one of the server's events.
func (h *Hooks) hears(record *layout.Record) bool {
	id, known := record.OwnID()
	return known && len(h.OnEvent[id]) > 0
}

func (h *Hooks) queueEvent(record *layout.Record, subject ecs.Entity, values []int64, resolve func(int64) ecs.Entity) {
	id, _ := record.OwnID()
	words, _ := record.ToOwn(h.keep(record.Restore(h.words, values, resolve))) // it was checked as it arrived
	h.events = append(h.events, shownEvent{id, subject, words})
}

// QueueOwnEvent has an event told that is in the world's own id and words.
func (h *Hooks) QueueOwnEvent(id int, subject ecs.Entity, words []uint64) {
	h.events = append(h.events, shownEvent{id, subject, h.keep(append(h.words, words...))})
}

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

func (h *Hooks) run(w *ecs.World) {
	for h.newWorld && h.at.world < len(h.OnWorld) {
		h.at.world++
		h.OnWorld[h.at.world-1]()
	}
	h.newWorld = false
	each(&h.at.entered, h.entered,
		func(ecs.Entity) []func(ecs.Entity) { return h.OnEnter },
		func(e ecs.Entity, hook func(ecs.Entity)) { hook(e) })
	each(&h.at.changes, h.changes,
		func(c change) []ChangeHook { return h.onChange[c.component] },
		func(c change, hook ChangeHook) { hook(c.entity, c.was, c.now) })
	each(&h.at.events, h.events,
		func(e shownEvent) []EventHook { return h.OnEvent[e.id] },
		func(e shownEvent, hook EventHook) { hook(e.subject, e.words) })
	each(&h.at.left, h.left,
		func(departure) []func(ecs.Entity, bool) { return h.OnLeave },
		func(d departure, hook func(ecs.Entity, bool)) {
			if w.Alive(d.handle) && d.handle != w.Resources() {
				hook(d.handle, d.died)
			}
		})
	each(&h.at.undelivered, h.undelivered,
		func(int) []func(int) { return h.OnUndelivered },
		func(commands int, hook func(int)) { hook(commands) })
}

func (h *Hooks) reset() {
	h.at = hookProgress{}
	h.entered = h.entered[:0]
	h.changes = h.changes[:0]
	h.events = h.events[:0]
	h.left = h.left[:0]
	h.undelivered = h.undelivered[:0]
	h.words = h.words[:0]
}

// RunHooks runs every hook that is due, and then despawns what left.
// After a panic, the next call goes on with the hook after that one.
func (r *Replica) RunHooks() {
	r.queueDueEvents()
	r.Hooks.run(r.World)
	left := r.Hooks.left
	r.Hooks.reset()
	if len(left) == 0 {
		return
	}
	r.World.Batch(func() {
		for _, d := range left {
			r.World.Despawn(d.handle)
			if d.entity != nil {
				r.entities.forget(d.entity)
				r.noteForgotten(d.entity)
			}
		}
	})
}
