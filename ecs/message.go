package ecs

import (
	"reflect"
	"slices"

	"github.com/chitin-ecs/chitin/ecs/internal/binding"
)

// message is a type that at least one component handles.
type message struct {
	routes   []*delivery // the first handler in each table, by table id
	mailbox  pointer     // to the mailbox of its type
	handlers []delivery
	goType   reflect.Type
	probe    *delivery // goes ahead of the handlers while a probe listens
}

// delivery is a handler, and in a route also the column that it works on.
type delivery struct {
	call      handlerFunc
	column    pointer
	size      uintptr
	next      *delivery
	component *component
	before    []string
}

func (w *World) addHandler(c *component, handler binding.Handler, before []string) {
	key := keyOfType(handler.Message)
	m := w.byMessage.get(key)
	if m == nil {
		m = &message{routes: []*delivery{nowhere: nil}, mailbox: allocate(handler.Mailbox), goType: handler.Message}
		w.messages = append(w.messages, m)
		w.byMessage.put(key, m)
	}
	call := w.lendingHandler(c, binding.As[handlerFunc](handler.Method))
	m.handlers = append(m.handlers, delivery{call: call, size: c.size, component: c, before: before})
}

// orderHandlers leaves the handlers in the order of their components, but moves
// one that says before ahead of those that it names.
func (m *message) orderHandlers() {
	var order []delivery
	var seen mask
	var visit func(delivery)
	visit = func(d delivery) {
		if seen.has(d.component.id) {
			return
		}
		seen.add(d.component.id)
		for _, other := range m.handlers {
			if slices.Contains(other.before, d.component.qualified) {
				visit(other)
			}
		}
		order = append(order, d)
	}
	for _, d := range m.handlers {
		visit(d)
	}
	m.handlers = order
}

func (m *message) setRoute(t *table) {
	var first *delivery
	for _, d := range slices.Backward(m.handlers) {
		if t.mask.has(d.component.id) {
			d.next = first
			first = &d
		}
	}
	m.routes[t.id] = m.withProbe(first)
}

type mailbox[M any] binding.Mailbox[M]

// queuedSend is the next of a mailbox's waiting messages.
type queuedSend struct {
	to Entity
	// depth counts the waiting messages whose handlers led to this one.
	depth   int
	mailbox interface{ deliver(w *World, to Entity) }
}

func (box *mailbox[M]) deliver(w *World, to Entity) {
	m := box.Waiting[box.Delivered]
	box.Delivered++
	if box.Delivered == len(box.Waiting) {
		box.Waiting = box.Waiting[:0]
		box.Delivered = 0
	}
	Send(w, to, &m)
}

// Send gives a message to an entity's components, in their order, and reports
// whether any handles it. Their edits show in *m. A message to an entity that
// is not yet created waits, as a shallow copy, until its creation hooks have run.
// Sends that go round without end panic: see [MaxSendDepth].
func Send[M any](w *World, to Entity, m *M) bool {
	kind := w.byMessage.get(keyOf[M]())
	s := w.slotOf(to)
	depth := w.sendDepth
	if kind == nil || s == nil {
		return false
	}
	w.mustBeSerial()
	box := typed[mailbox[M]](kind.mailbox)
	d := kind.routes[s.table]
	row := s.row
	if d == nil || w.starting && w.unstarted(s) {
		return box.post(w, to, m, kind)
	}
	if uint(depth) >= shallowSends {
		sendDeep(w, to, m, kind)
		return true
	}

	w.sendDepth++
	held := &box.Stack[depth]
	*held = *m
	for {
		call := d.call
		component := rowOf(d.column, row, d.size)
		d = d.next
		call(component, Context{w, to}, untyped(held))
		if len(w.stops) != 0 && w.takeStop() || d == nil {
			break
		}
	}
	*m = *held
	w.sendDepth--
	w.settle()
	return true
}

// takeStop reports whether the innermost message was stopped, and forgets it.
func (w *World) takeStop() bool {
	last := len(w.stops) - 1
	if last < 0 || w.stops[last] != w.sendDepth {
		return false
	}
	w.stops = w.stops[:last]
	return true
}

// stop notes that the innermost message, if there is one, goes no further.
func (w *World) stop() {
	if w.sendDepth > 0 {
		w.takeStop() // in case the handler has called Stop already
		w.stops = append(w.stops, w.sendDepth)
	}
}

// unstarted reports whether an entity is not yet created, or its creation hooks have yet to run.
func (w *World) unstarted(s *slot) bool {
	t := w.tables[s.table]
	return s.table == nowhere || int(s.row) >= len(t.entities)-t.unstarted
}

// post keeps a message for an entity that is unstarted, and reports whether it will be handled.
func (box *mailbox[M]) post(w *World, to Entity, m *M, kind *message) bool {
	if !w.unstarted(w.slotOf(to)) {
		return false
	}
	if w.queuedDepth == MaxSendDepth {
		panic(kind.cycleError(to))
	}
	box.Waiting = append(box.Waiting, *m)
	w.queued = append(w.queued, queuedSend{to: to, depth: w.queuedDepth + 1, mailbox: box})
	return kind.routes[w.futureOf(to).table.id] != nil
}
