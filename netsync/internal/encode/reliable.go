package encode

import (
	"math"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// Unlimited is room for any number of events.
const Unlimited = math.MaxInt32

// Event is a reliable event in one client's channel.
type Event struct {
	kept *capture.KeptEvent
	own  bool // an effect of the client's step
	step int64

	// These are for one link.
	frame int64
	slots []int64 // plus one, for each entity; nil if it names none
	// states has each of those entities that the client may not hold, so that no lost datagram makes one read as none.
	states *bitio.Writer
	sentAt time.Duration
	passed int64 // the bytes sent on the link before it
}

func (c *Client) queueReliable(event *capture.Event, own bool) {
	const headBytes = 1 // about
	if c.overflowed || !c.session.Queue(Event{kept: event.Kept, own: own, step: event.Step}, len(event.Kept.Fields)+headBytes) {
		c.overflowed = true
		c.session.Traffic.Undelivered++
	}
}

// bindEvents gives the events that lack them their frame and references on this link.
func (e *Encoder) bindEvents() {
	for c := e.client; c.bound < c.session.Queued(); c.bound++ {
		event := c.session.At(c.bound)
		event.frame = e.store.Frame
		event.slots = nil
		event.states = nil
		if event.kept.Epoch == e.store.Epoch {
			e.bindEntities(event)
		}
		c.session.SetExtra(c.bound, event.largeStateBytes())
	}
}

// largeStateBytes returns the size of its states, if they are long enough to need pacing.
func (e *Event) largeStateBytes() int {
	if e.states == nil || e.states.Len() < 8*leastTransfer {
		return 0
	}
	return e.states.Len() / 8
}

func (e *Encoder) bindEntities(event *Event) {
	entities := event.kept.Entities
	for i, entity := range entities {
		name := e.name(entity, entity == entities[0])
		if name == 0 {
			continue
		}
		if event.slots == nil {
			event.slots = make([]int64, len(entities))
		}
		event.slots[i] = name
		e.bindSlot(event, int32(name-1))
	}
}

// bindSlot holds a slot until an event is acknowledged, and makes sure that the client has its entity by then.
func (e *Encoder) bindSlot(event *Event, slot int32) {
	detail := e.stream.detail(int(slot))
	if detail.named == e.client.bound+1 {
		return
	}
	detail.named = e.client.bound + 1
	mayBeUnshown := e.bindAncestors(event, slot)
	if mayBeUnshown || e.stream.states[slot].acked == 0 {
		e.attachState(event, slot)
	}
}

// lastSeenFrame returns the last in which a slot's entity was in view.
func (e *Encoder) lastSeenFrame(slot int32) int64 {
	if e.selected && e.stream.inView(int(slot)) {
		return e.store.Frame
	}
	return e.stream.lastSelected()
}

// attachState adds an entity's state to an event, unless an earlier one has had it.
func (e *Encoder) attachState(event *Event, slot int32) {
	state := &e.stream.states[slot]
	detail := e.stream.detail(int(slot))
	if detail.described == state.since {
		return
	}
	detail.described = state.since
	e.stream.endTransfer(slot) // whose version is older
	shape, values := e.seenAt(state, e.lastSeenFrame(slot), e.values)
	e.values = values
	for _, lane := range shape.Refs {
		switch {
		case lane >= len(values):
		case shape.Lanes[lane].Parent:
			values[lane] = e.name(ecs.Entity(values[lane]), true)
		default:
			values[lane] = 0
		}
	}
	if event.states == nil {
		event.states = new(bitio.Writer)
	}
	event.states.Bool(true)
	event.states.Small(int(slot))
	event.states.Small(state.level.Rank())
	packet.WriteSubscribes(event.states, e.store.Protocol, state.level)
	empty := e.stream.emptyTables
	writeShape(event.states, empty, shape)
	empty.WriteEntity(event.states, &coding.Delta{Shape: shape, Level: state.level, Base: shape.Defaults, Fresh: true}, e.values)
	e.writeSeenArrays(event.states, state, shape, e.lastSeenFrame(slot))
}

// sendReliableEvents pays some bytes toward the link's debt, and sends events until there is one again.
// Rather than lose the client, it goes past the budget with what nearly fills the channel.
func (e *Encoder) sendReliableEvents(room int) {
	link := e.stream.link
	channel := &e.client.session.Channel
	link.Budget.Spend(room)
	if room >= link.Debt()+channel.WaitingBytes() { // which leaves out references and small states, so all are meant to go
		e.sendEventMessages(Unlimited)
	} else {
		e.sendEventMessages(max(room-link.Debt(), channel.Excess()))
	}
	link.Repay(room)
}

// FlushEvents sends a client's reliable events between frames, up to a number of bytes, since its world or its session is ending.
func (e *Encoder) FlushEvents(store *capture.Store, c *Client, room int) {
	e.start(store, c)
	defer e.finish()
	e.queueEvents()
	if c.stream != nil {
		e.bindEvents()
		e.sendEventMessages(room)
	}
}

// sendEventMessages sends waiting events. The last may overdraw the room.
// Messages are short, since only a whole one shows that a slow link is alive.
func (e *Encoder) sendEventMessages(room int) {
	link := e.stream.link
	channel := &e.client.session.Channel
	message := &e.packet
	next := func() *Event { return channel.At(channel.Queued() - int64(channel.Waiting())) }
	for channel.Waiting() > 0 && room > 0 {
		frame := next().frame
		packet.Start(message, packet.EventsMessage).Int(frame)
		for more := true; more; {
			event := channel.Send()
			event.sentAt = link.Now()
			event.passed = link.Budget.Sent()
			e.writeReliable(message, event)
			more = channel.Waiting() > 0 && next().frame == frame && message.Len() < 8*min(room, packet.MaxDatagramBytes)
			message.Bool(more)
		}
		e.buffer = message.Append(e.buffer[:0])
		link.Send(e.buffer)
		room -= len(e.buffer)
	}
}

func (e *Encoder) writeReliable(to *bitio.Writer, event *Event) {
	record := event.kept.Record
	fields := bitio.NewReader(event.kept.Fields)
	e.values = record.Read(&fields, e.values[:0], nil)
	var subject int64
	if event.slots != nil {
		subject = event.slots[0]
		for i, lane := range record.Refs {
			e.values[lane] = event.slots[1+i]
		}
	}
	e.writeEventHead(to, record, subject, event.own, event.step)
	record.Write(to, e.values, nil)
	if event.states != nil {
		to.Copy(event.states, 0, event.states.Len())
	}
	to.Bool(false)
}
