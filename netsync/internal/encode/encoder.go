package encode

import (
	"cmp"
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// maxFrameBytes of entities leave the rest of a frame's parts for a last, large one.
const maxFrameBytes = 40 * packet.MaxDatagramBytes

// Encoder builds frames for one client after another. Each goroutine needs its own.
type Encoder struct {
	// Warn logs, once, something that the game can mend.
	Warn func(what, about string)
	// Costs, unless it is nil, adds up bits by a lane's name or one of the constants.
	Costs map[string]int64

	// These are for the client that is being served.
	store     *capture.Store
	client    *Client
	stream    *stream
	closeness []float32 // by slot
	selected  bool      // so closeness is this client's
	header    packet.Header
	now       int64 // the world's time in milliseconds
	due       []dueRecord

	bodies, events, payload, packet bitio.Writer
	datagrams                       packet.Batch
	buffer                          []byte
	delta                           coding.Delta
	copier                          copier
	base, values                    []int64
}

// dueRecord is an entity that the client needs a record of.
type dueRecord struct {
	slot       int32
	index      int32 // of the entity, or -1 for a removal
	priority   float32
	start, end int32 // of its body
	form       packet.Form
}

// urgent is the priority of what the client predicts, which no budget holds back.
var urgent = float32(math.Inf(1))

func (e *Encoder) start(store *capture.Store, c *Client) {
	e.store = store
	e.client = c
	e.stream = c.stream
	e.selected = false
}

// finish lets go of the store and the client, so that an idle encoder keeps no past world alive.
func (e *Encoder) finish() {
	e.store = nil
	e.client = nil
	e.stream = nil
}

// Send sends a client that is ready its share of the frame that the store has just captured.
func (e *Encoder) Send(store *capture.Store, c *Client, selection *interest.Selection, input packet.InputState) {
	e.start(store, c)
	defer e.finish()
	s := e.stream
	e.selected = true
	e.closeness = selection.Closeness
	s.update(selection.Updates, store.Frame)
	e.queueEvents()
	e.bindEvents()
	e.findDue()

	room, send := s.link.Room(c.Budget)
	if !send {
		return
	}
	e.header = packet.Header{
		OddTables: s.tablesNumber%2 == 1, InputState: input,
		Datagrams: s.nextNumber - s.acked.Number, Lag: store.Frame - s.acked.Frame, Ticks: max(store.Tick-s.acked.Tick, 0),
	}
	e.now = store.Timeline.Milliseconds(s.acked.Tick + e.header.Ticks)
	e.fill(room - 2*packet.PrefixBytes)
	e.sendPackets()
	if s.learning.mostHeld > 0 {
		s.learning.learner.Learn(s.learning.mostHeld)
	}
}

// fill shares a frame's bytes among entities and both sorts of event, so that none starves.
func (e *Encoder) fill(room int) {
	link := e.stream.link
	channel := &e.client.session.Channel
	reliable := link.Debt() + min(channel.WaitingBytes(), link.Budget.MessageRoom(channel.InFlightBytes()))
	unreliable := (e.stream.events.Len() + 7) / 8
	shares := [...]int{reliable, unreliable, math.MaxInt}
	session.Share(room, shares[:])
	forEvents := shares[0] + shares[1]
	used := e.choose(8 * min(room-forEvents, maxFrameBytes))

	// Events get what the entities leave, too.
	events := [...]int{reliable, unreliable}
	session.Share(max(forEvents, room-used/8), events[:])
	e.sendReliableEvents(events[0])
	e.takeUnreliableEvents(events[1])
}

// findDue notes what has left the view, and lists the records that the client lacks.
func (e *Encoder) findDue() {
	s := e.stream
	frame := e.store.Frame
	// Jitter drops several fast frames in a row, so those repeat a change for longer than a step of input.
	repeatFor := int64(1.25 * e.store.Timeline.StepTicks())
	e.due = e.due[:0]
	for slot, shown := range s.view.Shown() {
		closeness := e.closeness[slot]
		if !s.busy[slot] && (shown == ecs.None || closeness != 0) {
			continue
		}
		state := &s.states[slot]
		e.review(slot, state, closeness != 0)
		if state.changed <= state.acked {
			continue
		}

		const removalWeight, resendWeight = 32, 0.25
		index := int32(state.entity.Index())
		switch {
		case state.status != visible:
			index = -1
			state.priority += removalWeight * max(state.weight, 1)
		case state.level == layout.Owner && e.store.Predicted(int(index)):
			state.priority = urgent
		case state.awaited(s.acked.Frame) && frame-state.changed >= repeatFor:
			continue
		case state.lastSent >= state.changed:
			state.priority += resendWeight * state.weight * closeness
		default:
			state.priority += state.weight * closeness
		}
		e.store.PrefetchRecord(int(max(index, 0)))
		e.due = append(e.due, dueRecord{slot: int32(slot), index: index, priority: state.priority})
	}
}

// review moves a slot on to the status that this frame gives it.
func (e *Encoder) review(slot int, state *slotState, selected bool) {
	s := e.stream
	switch {
	case state.status != visible:
		if state.acked != 0 && s.details[slot].named <= e.client.session.Acknowledged() {
			s.release(slot)
		}
	case selected:
		if state.refers || state.referred {
			e.updateRefs(state, &s.details[slot])
		}
		s.busy[slot] = state.refers || state.changed > state.acked
	case !state.exposed:
		s.release(slot)
	default:
		status := died
		if e.store.Live(state.entity) {
			status = left
		}
		state.restart(status, e.store.Frame)
		s.view.Hide(slot)
		s.busy[slot] = true
	}
}

// choose encodes as many of the due records as fit in a number of bits, and
// drops the rest from the list. It returns about how many bits they take.
func (e *Encoder) choose(room int) int {
	if e.encodeDue(room) < len(e.due) {
		slices.SortFunc(e.due, func(a, b dueRecord) int { return cmp.Or(cmp.Compare(b.priority, a.priority), int(a.slot-b.slot)) })
		count := e.encodeDue(room)
		e.header.Partial = count < len(e.due)
		e.due = e.due[:count]
		slices.SortFunc(e.due, func(a, b dueRecord) int { return int(a.slot - b.slot) })
	}
	return e.bodies.Len() + len(e.due)*headBits
}

const headBits = 6 // about, for each record

// encodeDue returns how many records it encoded. The last may overdraw the
// room, so that even the largest entity gets its turn.
func (e *Encoder) encodeDue(room int) int {
	e.bodies.Reset()
	for i := range history.PrefetchDistance {
		e.prefetchHistory(i)
	}
	for i := range e.due {
		e.prefetchHistory(i + history.PrefetchDistance)
		d := &e.due[i]
		if e.bodies.Len()+i*headBits >= room && d.priority != urgent {
			return i
		}
		d.start = int32(e.bodies.Len())
		d.form = e.encodeRecord(d.slot)
		d.end = int32(e.bodies.Len())
	}
	return len(e.due)
}

// prefetchHistory starts fetching what encoding a due record reads, if there is one with that number.
func (e *Encoder) prefetchHistory(i int) {
	if i < len(e.due) && e.due[i].index >= 0 {
		e.store.History(int(e.due[i].index)).Prefetch(int(e.header.Lag))
	}
}
