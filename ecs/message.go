package ecs

// message is a type that at least one component handles.
type message struct {
	id       int
	mailbox  pointer // to the mailbox of its type, made on first use
	handlers []delivery
}

// delivery is a handler, and in a table's copy the column that it works on.
type delivery struct {
	call      handlerFunc
	column    pointer
	size      uintptr
	component *component
	before    []string
}

func (w *World) dispatchFor(members *mask) [][]delivery {
	dispatch := make([][]delivery, len(w.messages))
	for _, m := range w.messages {
		for _, d := range m.handlers {
			if members.has(d.component.id) {
				dispatch[m.id] = append(dispatch[m.id], d)
			}
		}
	}
	return dispatch
}

// mailbox holds messages of one type. Handlers get a copy here, so that the
// sender's need not escape to the heap.
type mailbox[M any] struct {
	stack     [MaxSendDepth]M
	waiting   []M
	delivered int
}

// letter is the next of a mailbox's waiting messages.
type letter struct {
	to      Entity
	mailbox interface{ deliver(w *World, to Entity) }
}

func (box *mailbox[M]) deliver(w *World, to Entity) {
	m := box.waiting[box.delivered]
	if box.delivered++; box.delivered == len(box.waiting) {
		box.waiting, box.delivered = box.waiting[:0], 0
	}
	Send(w, to, &m)
}

// Send gives a message to an entity's components, in their order, and reports
// whether any handles it. Their edits show in *m. A message to an entity that
// is not yet created waits until it is.
func Send[M any](w *World, to Entity, m *M) bool {
	kind, s, depth := w.byMessage.get(keyOf[M]()), w.slotOf(to), w.sendDepth
	if kind == nil || s == nil || uint(depth) >= MaxSendDepth {
		return false
	}
	w.mustBeSerial()
	if kind.mailbox == nil {
		kind.mailbox = pointer(new(mailbox[M]))
	}
	box := (*mailbox[M])(kind.mailbox)
	if s.table == nowhere {
		box.waiting = append(box.waiting, *m)
		return w.post(letter{to, box}, kind)
	}
	deliveries, row := w.tables[s.table].dispatch[kind.id], s.row
	if len(deliveries) == 0 {
		return false
	}

	held, outerStopped := &box.stack[depth], w.stopped
	*held, w.stopped, w.sendDepth = *m, false, depth+1
	w.holds++
	for i := range deliveries {
		d := &deliveries[i]
		d.call(rowOf(d.column, row, d.size), Context{w, to}, pointer(held))
		if w.stopped {
			break
		}
	}
	*m, w.stopped, w.sendDepth = *held, outerStopped, depth
	w.holds--
	w.settle()
	return true
}

func (w *World) post(l letter, kind *message) (handled bool) {
	w.letters = append(w.letters, l)
	future := w.future[l.to]
	if future == nil {
		future = w.shapes[w.slots[l.to.Index()].shape]
	}
	return len(future.table.dispatch[kind.id]) > 0
}
