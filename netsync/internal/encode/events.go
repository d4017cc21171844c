package encode

import (
	"cmp"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// maxEventBytes of unreliable events go out for a tick.
const maxEventBytes = 8 * packet.MaxDatagramBytes

// QueueEvents takes a client's reliable events into its channel, when it is not sent a frame.
func (e *Encoder) QueueEvents(store *capture.Store, c *Client) {
	e.start(store, c)
	defer e.finish()
	e.queueEvents()
}

// queueEvents takes a client's events: the reliable ones into its channel, and
// the rest for the next frame that it is sent. It comes before findDue.
func (e *Encoder) queueEvents() {
	viewer := e.client.viewer
	byIndex := func(a, b interest.Delivery) int { return cmp.Compare(a.Event, b.Event) }
	if !slices.IsSortedFunc(viewer.Events, byIndex) {
		slices.SortFunc(viewer.Events, byIndex)
	}
	for _, delivery := range viewer.Events {
		switch event := &e.store.Events[delivery.Event]; {
		case delivery.IfInView && e.nameable(event.Subject, false) < 0:
		case event.Kept != nil:
			e.client.queueReliable(event, delivery.Own)
		case e.selected:
			e.queueUnreliable(event, delivery.Own)
		}
	}
	viewer.Events = viewer.Events[:0]
}

// nameable returns the slot by which an event of this frame may name an entity, or -1.
// That is one in view, or one that died in view on this tick. A subject may also be just leaving.
func (e *Encoder) nameable(entity ecs.Entity, isSubject bool) int32 {
	if entity == ecs.None || e.stream == nil {
		return -1
	}
	slot, ok := e.stream.view.Slot(entity)
	if !ok || e.stream.states[slot].status != visible {
		return -1
	}
	if !e.stream.inView(int(slot)) && !isSubject && e.store.Live(entity) {
		return -1
	}
	return slot
}

// name returns the number by which an event refers to an entity: its slot plus one, or 0.
func (e *Encoder) name(entity ecs.Entity, isSubject bool) int64 {
	slot := e.nameable(entity, isSubject)
	if slot >= 0 {
		e.stream.states[slot].exposed = true
	}
	return int64(slot) + 1
}

func (e *Encoder) queueUnreliable(event *capture.Event, own bool) {
	s := e.stream
	if s.events.Len() >= 8*maxEventBytes+s.skipping.carriedBits {
		e.dropEvents(1)
		return
	}
	e.values = append(e.values[:0], e.store.EventValues(event)...)
	event.Record.Translate(e.values, func(entity ecs.Entity) int64 { return e.name(entity, entity == event.Subject) })
	s.events.Bool(true)
	e.writeEventHead(&s.events, event.Record, e.name(event.Subject, true), own, event.Step)
	event.Record.Write(&s.events, e.values, nil)
	s.eventEnds = append(s.eventEnds, s.events.Len())
}

// writeEventHead also gives the step of the client's own effect, by which it knows whether it has played it.
func (e *Encoder) writeEventHead(to *bitio.Writer, record *layout.Record, subject int64, own bool, step int64) {
	to.Small(record.ID)
	to.Small(int(subject))
	if !e.store.Protocol.HasEffects() {
		return
	}
	to.Bool(own)
	if own {
		to.Bits(uint64(uint16(step)), 16)
	}
}

// takeUnreliableEvents moves those that fit a number of bytes to e.events, and drops the rest. The last may overdraw.
func (e *Encoder) takeUnreliableEvents(room int) {
	s := e.stream
	var end, taken int
	for taken < len(s.eventEnds) && end < 8*room {
		end = s.eventEnds[taken]
		taken++
	}
	e.events.Reset()
	e.events.Copy(&s.events, 0, end)
	e.dropEvents(len(s.eventEnds) - taken)
	s.clearEvents()
}

func (s *stream) clearEvents() {
	s.skipping.carriedBits = 0
	s.events.Reset()
	s.eventEnds = s.eventEnds[:0]
}

func (e *Encoder) dropEvents(count int) {
	if count > 0 && e.client.droppedEvents == 0 {
		e.Warn("unreliable events do not fit a client's budget, and are dropped: Stats.DroppedEvents counts them", "")
	}
	e.client.droppedEvents += int64(count)
}
