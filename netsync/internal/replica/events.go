package replica

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// staleEvents is how many real seconds late an unreliable event may be shown.
const staleEvents = 0.5

// Event is one that has arrived and is not shown yet. Its entities are slots plus one.
type Event struct {
	ID      int
	Subject int64
	Values  []int64
	Frame   int64 // with which it is shown
	Played  bool  // already, as a predicted effect
	namedIn int64 // the frame whose slots its entities have, which may be earlier
	// attached has the entities whose states came with it: those that it names, and their ancestors.
	attached []int64
}

// eventQueues holds such events, each list in order of frame.
type eventQueues struct {
	reliable, unreliable []Event
	// These count the first of each that the running update shows.
	dueReliable, dueUnreliable int
	// states holds what reliable events brought of the entities that they name, until their frame has begun to arrive.
	states []attachedState
	spare  [][]int64 // the values of events that were shown, for later ones
}

type attachedState struct {
	frame  int64
	slot   int
	shape  *layout.Shape
	level  layout.Level
	values []int64
	arrays []uint64
}

func (q *eventQueues) waiting() int { return len(q.reliable) + len(q.unreliable) }

func (q *eventQueues) takeValues() (values []int64) {
	if last := len(q.spare) - 1; last >= 0 {
		values = q.spare[last]
		q.spare = q.spare[:last]
	}
	return values
}

func (q *eventQueues) recycle(values []int64) {
	const mostSpare = 256
	if len(q.spare) < mostSpare {
		q.spare = append(q.spare, values[:0])
	}
}

func (r *Replica) hold(list *[]Event, e Event) {
	*list = append(*list, e)
	r.entities.heldWords += len(e.Values)
}

func (r *Replica) holdUnreliable(e Event) {
	if !e.Played && len(r.Hooks.OnEvent[e.ID]) > 0 {
		r.hold(&r.events.unreliable, e)
	} else {
		r.events.recycle(e.Values)
	}
}

// reliableShown returns how many of the session's reliable events have been shown by the end of this update.
func (r *Replica) reliableShown() int64 {
	return r.channel.Received() - int64(len(r.events.reliable)-r.events.dueReliable)
}

// adopt makes an attached state an entity's first version, if no datagram has brought one.
func (all *entities) adopt(state attachedState) {
	all.heldWords -= state.words()
	s := all.slot(state.slot)
	later := s.holder
	if held := all.find(packet.Reference(state.slot, state.frame)); held != nil {
		all.keepSpare(held, state)
		return
	}
	if s.removed < state.frame && s.present() != nil {
		return
	}
	e := all.add(state.slot, state.frame)
	e.provisional = true
	if s.removed >= state.frame {
		e.after = state.frame - 1
		e.removal = s.removal
		if later != nil { // it has come into view again since
			s.holder = later
			e.earlier = later.earlier
			later.earlier = e
		}
	}
	all.pushAttached(e, state)
}

func (all *entities) pushAttached(e *Entity, state attachedState) {
	all.push(e, state.frame, state.shape, versionNote(state.level, (state.frame-1)*fractions), state.values, state.arrays, 0)
}

// chooseEvents settles which events this update shows, and has what they name shown by then. With all, each does.
func (r *Replica) chooseEvents(all bool) {
	q := &r.events
	for len(q.states) > 0 && (all || q.states[0].frame <= r.inbox.newest.Frame) {
		r.entities.adopt(q.states[0])
		q.states = q.states[1:]
	}
	ready := len(q.reliable)
	if len(q.states) > 0 {
		ready = max(slices.IndexFunc(q.reliable, func(e Event) bool { return e.Frame >= q.states[0].frame }), 0)
	}
	r.useSpares()
	if r.Protocol.HasParents {
		r.entities.rooted = nil
		if waiting := slices.IndexFunc(q.reliable[:ready], r.awaitsParent); waiting >= 0 && !all {
			ready = waiting
			r.keepNamed(q.reliable[waiting:])
		}
	}
	q.dueReliable = r.countDue(q.reliable[:ready], all)
	q.dueUnreliable = r.countDue(q.unreliable, all)
}

// countDue returns how many events to show: those that the display clock has reached, and
// up to the last that names a predicted entity that has ended, since that leaves at once.
func (r *Replica) countDue(events []Event, all bool) (due int) {
	for i := range events {
		if all || float64(events[i].Frame) <= r.clock.frame {
			due = i + 1
			continue
		}
		if !r.config.Predicts {
			break
		}
		r.eachNamed(&events[i], func(e *Entity) {
			if e.removed != 0 && (e.predicted || r.isAhead(e, e.history.Newest()) || e.parentEnded() != 0) {
				due = i + 1
			}
		})
	}
	for i := range events[:due] {
		r.eachNamed(&events[i], func(e *Entity) {
			if e.Handle == ecs.None {
				r.pin(e)
			}
		})
	}
	return due
}

func (r *Replica) eachNamed(event *Event, visit func(*Entity)) {
	for _, slot := range event.attached {
		if e := r.named(event, slot); e != nil {
			visit(e)
		}
	}
	if e := r.named(event, event.Subject); e != nil {
		visit(e)
	}
	for _, lane := range r.Protocol.Events[event.ID].Refs {
		if e := r.named(event, event.Values[lane]); e != nil {
			visit(e)
		}
	}
}

func (r *Replica) named(event *Event, slot int64) *Entity {
	return r.entities.find(packet.Reference(int(slot&packet.MaxSlots)-1, event.namedIn))
}

// queueDueEvents queues the hooks of the events that are due. Within a frame the reliable ones come first.
func (r *Replica) queueDueEvents() {
	q := &r.events
	reliable, unreliable := q.reliable[:q.dueReliable], q.unreliable[:q.dueUnreliable]
	oldest := r.clock.frame - max(staleEvents*r.clock.rate, extrapolation)
	for len(reliable)+len(unreliable) > 0 {
		if len(unreliable) == 0 || len(reliable) > 0 && reliable[0].Frame <= unreliable[0].Frame {
			r.queueEvent(&reliable[0], !reliable[0].Played)
			reliable = reliable[1:]
		} else {
			r.queueEvent(&unreliable[0], float64(unreliable[0].Frame) >= oldest)
			unreliable = unreliable[1:]
		}
	}
	q.reliable = slices.Delete(q.reliable, 0, q.dueReliable)
	q.unreliable = slices.Delete(q.unreliable, 0, q.dueUnreliable)
	q.dueReliable = 0
	q.dueUnreliable = 0
}

func (r *Replica) queueEvent(event *Event, wanted bool) {
	// What leaves in this update is still there for its last events.
	resolve := func(slot int64) ecs.Entity {
		if e := r.named(event, slot); e != nil {
			return e.Handle
		}
		return ecs.None
	}
	if record := r.Protocol.Events[event.ID]; wanted && r.Hooks.hears(record) {
		r.Hooks.queueEvent(record, resolve(event.Subject), event.Values, resolve)
	}
	r.entities.heldWords -= len(event.Values)
	r.events.recycle(event.Values)
}

// PlayEvent shows an event of the client's own in this update. Its values have the mirror's handles.
func (r *Replica) PlayEvent(record *layout.Record, subject ecs.Entity, values []int64) {
	r.Hooks.queueEvent(record, subject, values, layout.SameHandle)
	r.notePlayed(record, subject, values)
}
