package netsync

import (
	"math"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// keptEvent is a reliable event with the server's own handles, so that it can
// be sent on any connection. All of its audience share it.
type keptEvent struct {
	record *layout.Record
	epoch  int
	// entities is its subject, and then one for each of the record's Refs.
	entities []ecs.Entity
	fields   []byte // with none for each entity
}

// reliableEvent is an event in one client's channel.
type reliableEvent struct {
	*keptEvent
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

func (s *Server) keepEvent(e *event) *keptEvent {
	kept := &keptEvent{record: e.record, epoch: s.epoch, entities: []ecs.Entity{e.subject}}
	values := append([]int64(nil), s.events.values[e.first:]...)
	e.record.Translate(values, func(entity ecs.Entity) int64 {
		kept.entities = append(kept.entities, entity)
		return 0
	})
	s.message.Reset()
	e.record.Write(&s.message, values, nil)
	kept.fields = s.message.Append(nil)
	return kept
}

func (p *Peer) queueReliable(e *event) {
	const headBytes = 1 // about
	item := reliableEvent{keptEvent: e.kept, own: e.author == p, step: e.step}
	if p.overflowed || !p.channel.Queue(item, len(e.kept.fields)+headBytes) {
		p.overflowed = true
		p.stats.Undelivered++
	}
}

// bindEvents gives the events that lack them their frame and references on this link.
func (w *sender) bindEvents() {
	p := w.peer
	for ; p.bound < p.channel.Queued(); p.bound++ {
		e := p.channel.At(p.bound)
		e.frame = w.frame
		e.slots, e.states = nil, nil
		if e.epoch != w.epoch {
			continue
		}
		for i, entity := range e.entities {
			slot := w.name(entity, entity == e.entities[0])
			if slot == 0 {
				continue
			}
			if e.slots == nil {
				e.slots = make([]int64, len(e.entities))
			}
			e.slots[i] = slot
			w.link.views.annexes[slot-1].named = p.bound + 1
			w.attachState(e, int32(slot-1))
		}
	}
}

// attachState adds an entity's state to an event, unless the client is sure to have one by then.
func (w *sender) attachState(e *reliableEvent, slot int32) {
	v, a := &w.link.views.slots[slot], &w.link.views.annexes[slot]
	version := w.lastSeen(v.entity, slot)
	if v.acked != 0 || a.described == v.since || version == nil {
		return
	}
	a.described = v.since
	shape := w.protocol.Shape(version.Shape()).Seen[v.level]
	w.current = append(w.current[:0], version.Values()[:shape.Visible[v.level]]...)
	for _, lane := range shape.Refs {
		if lane < len(w.current) {
			w.current[lane] = 0
		}
	}
	if e.states == nil {
		e.states = new(bitio.Writer)
	}
	e.states.Bool(true)
	e.states.Small(int(slot))
	e.states.Small(int(v.level))
	writeShape(e.states, w.noCodes, shape)
	w.noCodes.WriteEntity(e.states, &coding.Delta{Shape: shape, Level: v.level, Base: shape.Defaults, Fresh: true}, w.current)
}

// lastSeen returns the newest version of an entity that the client may see, or nil.
func (w *sender) lastSeen(e ecs.Entity, slot int32) history.Version {
	i, tracked := w.find(e)
	if !tracked {
		return w.departed[e].newest
	}
	h := &w.records[i].history
	if !w.selected || w.closeness[slot] != 0 {
		return h.Newest()
	}
	if before := h.Find(w.frame - 1); before >= 0 {
		return h.At(before)
	}
	return nil
}

// sendReliableEvents pays some bytes toward the link's debt, and sends events until there
// is one again. Rather than lose the client, it goes past the budget with what nearly fills the channel.
func (w *sender) sendReliableEvents(room int) {
	l, channel := w.link, &w.peer.channel
	l.budget.Spend(room)
	if room >= l.debt+channel.WaitingBytes() { // which leaves out references, so all are meant to go
		w.sendEventMessages(unlimited)
	} else {
		w.sendEventMessages(max(room-l.debt, channel.Excess()))
	}
	l.debt = max(l.debt-room, 0)
}

// flushEvents sends a client's reliable events now, up to a number of bytes, since its world or its session is ending.
func (p *Peer) flushEvents(room int) {
	p.server.addressWaitingEvents()
	w := p.server.serialSender(p)
	w.queueEvents()
	if p.link != nil {
		w.bindEvents()
		w.sendEventMessages(room)
	}
}

// flushRoom returns the bytes of events that may go ahead of the next world without holding it up for long.
func (p *Peer) flushRoom() int {
	const seconds = 2
	if p.link == nil {
		return 0
	}
	return int(min(seconds*p.link.budget.LinkRate(), unlimited))
}

const unlimited = math.MaxInt32

// sendEventMessages sends waiting events. The last may overdraw the room.
// Messages are short, since only a whole one shows that a slow link is alive.
func (w *sender) sendEventMessages(room int) {
	channel, message := &w.peer.channel, &w.packet
	next := func() *reliableEvent { return channel.At(channel.Queued() - int64(channel.Waiting())) }
	for channel.Waiting() > 0 && room > 0 {
		frame := next().frame
		startMessage(message, eventsMessage).Int(frame)
		for more := true; more; {
			e := channel.Send()
			e.sentAt = w.clock.Now()
			e.passed = w.link.budget.Sent()
			w.writeReliable(message, e)
			more = channel.Waiting() > 0 && next().frame == frame && message.Len() < 8*min(room, MaxDatagramBytes)
			message.Bool(more)
		}
		w.peer.sendMessage(message, &w.buffer)
		room -= len(w.buffer)
	}
}

func (w *sender) writeReliable(to *bitio.Writer, e *reliableEvent) {
	fields := bitio.NewReader(e.fields)
	w.current = e.record.Read(&fields, w.current[:0], nil)
	var subject int64
	if e.slots != nil {
		subject = e.slots[0]
		for i, lane := range e.record.Refs {
			w.current[lane] = e.slots[1+i]
		}
	}
	w.writeEventHead(to, e.record, subject, e.own, e.step)
	e.record.Write(to, w.current, nil)
	if e.states != nil {
		to.Copy(e.states, 0, e.states.Len())
	}
	to.Bool(false)
}
