package netsync

import (
	"cmp"
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// sender captures entities, and builds frames for one client after another. Each goroutine has its own.
type sender struct {
	*Server
	work  func()
	costs map[string]int64
	// edited is the entities whose rows it found changed on this tick.
	edited []int32

	// For the client in hand:
	peer    *Peer
	link    *link
	learner *coding.Learner // set if one watches this frame
	header  header
	now     int64 // the world's time in milliseconds
	due     []dueRecord
	selection

	bodies, events, payload, packet bitio.Writer
	datagrams                       packets
	buffer                          []byte
	delta                           coding.Delta
	base, current                   []int64
	gathered, packed                []uint64
	selected                        bool // the selection is this client's
}

// dueRecord is an entity that the client needs a record of.
type dueRecord struct {
	slot, index int32
	priority    float32
	start, end  int32 // of its body
	form        form
}

// urgent is the priority of what the client predicts, which no budget holds back.
var urgent = float32(math.Inf(1))

// serve builds and sends one client's frame.
func (w *sender) serve(p *Peer) {
	l := p.link
	w.peer, w.link, w.learner = p, l, l.learning.learner
	w.selected = l.ready
	if !l.ready {
		w.queueEvents()
		return
	}
	l.applyAcks(p.channel.Acknowledged())
	w.selectVisible()
	w.queueEvents()
	w.findDue()

	pace := w.clock.Pace()
	room, send := l.budget.Room(w.clock.Now(), p.budget, pace.Speed > 1 && !pace.Paused)
	if !send {
		return
	}
	w.header = header{
		oddBook: l.bookNumber%2 == 1, datagrams: l.nextNumber - l.acked.number, lag: w.frame - l.acked.frame, ticks: max(w.tick-l.acked.tick, 0),
		step: p.input.next - 1, slack: p.input.slack, overrun: p.input.overrun(),
	}
	w.now = w.timeline.Milliseconds(l.acked.tick + w.header.ticks)
	w.fill(room - 2*prefixSize)
	w.sendPackets()
	if w.learner != nil && l.learning.mostHeld > 0 {
		w.learner.Learn(l.learning.mostHeld)
	}
}

// fill shares a frame's bytes among entities and both sorts of event, so that none starves.
func (w *sender) fill(room int) {
	channel := &w.peer.channel
	reliable := w.link.debt + min(channel.WaitingBytes(), w.link.budget.MessageRoom(channel.InFlightBytes()))
	unreliable := (w.link.events.Len() + 7) / 8
	shares := [...]int{reliable, unreliable, math.MaxInt}
	session.Share(room, shares[:])
	forEvents := shares[0] + shares[1]
	used := w.choose(8 * min(room-forEvents, maxFrameBytes))

	// Events get what the entities leave, too.
	shares[0], shares[1] = reliable, unreliable
	session.Share(max(forEvents, room-used/8), shares[:2])
	w.sendReliableEvents(shares[0])
	w.takeUnreliableEvents(shares[1])
}

// findDue notes what has left the view, and lists the records that the client lacks.
func (w *sender) findDue() {
	vs := &w.link.views
	w.due = w.due[:0]
	// Jitter drops several fast frames in a row, so those repeat a change for longer than a step of input.
	repeatFor := int64(1.25 * w.timeline.StepTicks())
	for slot := range vs.glances {
		g, closeness := &vs.glances[slot], w.closeness[slot]
		if g.index >= 0 {
			w.slotAt[g.index] = 0
		}
		if !g.busy && (g.index < 0 || closeness != 0) {
			continue
		}
		v := &vs.slots[slot]
		switch {
		case v.state != visible:
			if v.acked != 0 && vs.annexes[slot].named <= w.peer.channel.Acknowledged() {
				vs.release(slot)
			}
		case closeness != 0:
			if v.refers || v.referred {
				w.updateRefs(v, &vs.annexes[slot])
			}
			g.busy = v.refers || v.changed > v.acked
		case !v.exposed:
			vs.release(slot)
		default:
			v.restart(left, w.frame)
			if *g = (glance{-1, true}); !w.world.Alive(v.entity) {
				v.state = died
			}
		}
		if v.changed <= v.acked {
			continue
		}

		const removalWeight, resendWeight = 32, 0.25
		switch {
		case v.state != visible:
			v.priority += removalWeight * max(v.weight, 1)
		case v.level == layout.Owner && w.records[v.entity.Index()].role|w.records[v.entity.Index()].key != 0:
			v.priority = urgent
		case v.awaited(w.link.acked.frame) && w.frame-v.changed >= repeatFor:
			continue
		case v.lastSent >= v.changed:
			v.priority += resendWeight * v.weight * closeness
		default:
			v.priority += v.weight * closeness
		}
		prefetch.Value(&w.records[max(g.index, 0)])
		w.due = append(w.due, dueRecord{slot: int32(slot), index: g.index, priority: v.priority})
	}
}

// choose encodes as many of the due records as fit in a number of bits, and
// drops the rest from the list. It returns about how many bits they take.
func (w *sender) choose(room int) int {
	if w.encodeDue(room) < len(w.due) {
		slices.SortFunc(w.due, func(a, b dueRecord) int { return cmp.Or(cmp.Compare(b.priority, a.priority), int(a.slot-b.slot)) })
		count := w.encodeDue(room)
		w.header.partial = count < len(w.due)
		w.due = w.due[:count]
		slices.SortFunc(w.due, func(a, b dueRecord) int { return int(a.slot - b.slot) })
	}
	return w.bodies.Len() + len(w.due)*headBits
}

const headBits = 6 // about, for each record

// encodeDue returns how many records it encoded. The last may overdraw the
// room, so that even the largest entity gets its turn.
func (w *sender) encodeDue(room int) int {
	w.bodies.Reset()
	for i := range ahead {
		w.prefetchHistory(i)
	}
	for i := range w.due {
		w.prefetchHistory(i + ahead)
		d := &w.due[i]
		if w.bodies.Len()+i*headBits >= room && d.priority != urgent {
			return i
		}
		d.start = int32(w.bodies.Len())
		d.form = w.encode(d.slot)
		d.end = int32(w.bodies.Len())
	}
	return len(w.due)
}

// prefetchHistory sends for what encoding a due record reads, if there is one with that number.
func (w *sender) prefetchHistory(i int) {
	if i < len(w.due) && w.due[i].index >= 0 {
		w.records[w.due[i].index].history.Prefetch(int(w.header.lag))
	}
}

func (w *sender) encode(slot int32) form {
	v := &w.link.views.slots[slot]
	if v.state != visible {
		return w.encodeRemoval(slot)
	}
	f, values := w.prepare(slot)
	book, shape := w.link.book, w.delta.Shape
	if f == agedForm || f == reshapedForm {
		w.bodies.Uint(uint64(w.frame - v.acked))
	}
	if f >= reshapedForm {
		writeShape(&w.bodies, book, shape)
	}
	book.WriteEntity(&w.bodies, &w.delta, values)
	return f
}

// encodeRemoval also tells the client which reliable events to wait for, since they name the entity.
func (w *sender) encodeRemoval(slot int32) form {
	vs := &w.link.views
	if w.protocol.HasReliableEvents {
		named := vs.annexes[slot].named
		if named <= w.peer.channel.Acknowledged() {
			named = 0
		}
		w.bodies.Uint(uint64(named))
	}
	if vs.slots[slot].state == died {
		return diedForm
	}
	return leftForm
}

func writeShape(w *bitio.Writer, book *coding.Book, shape *layout.Shape) {
	book.WriteNumber(w, layout.ShapeContext, shapeNumber(shape))
	if len(shape.Toggled) > 0 {
		w.Small(len(shape.Toggled) - 1)
		for _, id := range shape.Toggled {
			w.Small(id)
		}
	}
}

func shapeNumber(shape *layout.Shape) int64 {
	return int64(shape.KindIndex<<1 | min(len(shape.Toggled), 1))
}

// prepare chooses an entity's baseline, sets w.delta, and returns the values to code.
func (w *sender) prepare(slot int32) (form, []int64) {
	v := &w.link.views.slots[slot]
	r := &w.records[v.entity.Index()]
	shape, values := r.shape.Seen[v.level], r.history.Newest().Values()
	w.delta = coding.Delta{Shape: shape, Level: v.level, Base: shape.Defaults, Fresh: true, Now: w.now}
	f := freshForm + form(v.level)

	// The client keeps only so many versions, and may have every one that was sent.
	unacked := v.lastSent > v.acked
	if v.acked != 0 && (!unacked || w.frame-v.firstUnacked < int64(w.depth)-1) {
		if i := r.history.Find(max(v.acked, v.unchangedAt)); i >= 0 {
			base := r.history.At(i)
			f, w.delta.Base = agedForm, base.Values()
			age(&w.delta, &w.timeline, w.frame-v.acked, w.header.lag)
			switch was := w.protocol.Shape(base.Shape()); {
			case was.Seen[v.level] != shape:
				w.base = shape.Rebase(w.base, was, base.Values(), v.level)
				f, w.delta.Base = reshapedForm, w.base
			case !unacked || v.firstUnacked > w.link.acked.frame:
				f = deltaForm
			}
		}
	}
	if len(shape.Refs) == 0 {
		return f, values
	}

	// The stored references are the server's handles. Put slots in their place,
	// and make the baseline differ wherever the client's may.
	w.current, w.base = append(w.current[:0], values...), append(w.base[:0], w.delta.Base...)
	for i, lane := range shape.Refs {
		if lane >= shape.Visible[v.level] {
			continue
		}
		var ref sentRef
		if v.referred {
			ref = w.link.views.annexes[slot].refs[i]
		}
		switch w.current[lane] = ref.slot; {
		case w.delta.Fresh:
		case ref.changed > v.acked:
			w.base[lane] = -1
		default:
			w.base[lane] = ref.slot
		}
	}
	w.delta.Base = w.base
	return f, w.current
}

// learn shows the learner a record that is being sent. It must come before noteSent.
func (w *sender) learn(slot int32) {
	v := &w.link.views.slots[slot]
	if v.state != visible || w.link.learning.shared && w.presences[v.entity.Index()].rule.Interest == OwnerOnly {
		return
	}
	f, values := w.prepare(slot)
	if f >= reshapedForm {
		w.learner.SeeNumber(layout.ShapeContext, shapeNumber(w.delta.Shape))
	}
	w.learner.SeeEntity(&w.delta, values)
}
