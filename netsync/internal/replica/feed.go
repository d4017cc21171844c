package replica

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/feed"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// unpublished is what the feed's next frame has beside versions. An entity's name there is its reference.
type unpublished struct {
	heard  []Event
	played []feed.Event
	hidden []ecs.Entity
	// forgotten has, by slot, what has left the mirror while events that may name it wait.
	forgotten map[int]*Entity
}

func (r *Replica) noteHeard(e Event) {
	if r.Feed.Active() && !e.Played {
		e.Values = slices.Clone(e.Values)
		r.unpublished.heard = append(r.unpublished.heard, e)
		r.entities.heldWords += len(e.Values) + entityWords
	}
}

// notePlayed keeps an event that the client predicted, since it will not show the server's.
func (r *Replica) notePlayed(record *layout.Record, subject ecs.Entity, values []int64) {
	if r.Feed.Active() {
		name := func(handle int64) ecs.Entity { return ecs.Entity(r.Reference(ecs.Entity(handle))) }
		e := feed.Event{Record: record, Subject: name(int64(subject)), Words: record.Restore(nil, values, name)}
		r.unpublished.played = append(r.unpublished.played, e)
	}
}

func (r *Replica) noteHidden(e *Entity) {
	if r.Feed.Active() {
		r.unpublished.hidden = append(r.unpublished.hidden, ecs.Entity(e.reference()))
	}
}

func (r *Replica) noteForgotten(e *Entity) {
	u := &r.unpublished
	if len(u.heard) == 0 {
		return
	}
	if u.forgotten == nil {
		u.forgotten = map[int]*Entity{}
	}
	u.forgotten[e.slot] = e
}

// publish gives the feed the newest frame, to which nothing more will be added.
func (r *Replica) publish() {
	if r.Feed.Active() {
		r.Feed.Publish(r.describe())
	}
	for _, e := range r.unpublished.heard {
		r.entities.heldWords -= len(e.Values) + entityWords
	}
	r.unpublished = unpublished{}
}

// describe returns the newest frame, or nil if there is nothing in it.
func (r *Replica) describe() *feed.Frame {
	u := &r.unpublished
	newest := r.inbox.newest
	if newest.stored == 0 && len(u.heard)+len(u.played) == 0 {
		return nil
	}
	frame := &feed.Frame{
		Protocol: r.Protocol, Epoch: r.epoch, Rate: r.Timeline.Rate, Tick: newest.Tick, Values: r.Protocol.Values(),
		Entities: r.newestVersions, Resolve: r.name, Hidden: u.hidden, Events: slices.Clone(u.played),
	}
	for _, e := range r.entities.lingering {
		if !e.died {
			frame.Hidden = append(frame.Hidden, ecs.Entity(e.reference()))
		}
	}
	for _, t := range r.tunings {
		if t.Tick <= frame.Tick {
			frame.Values = t.Values
		}
	}
	for _, event := range u.heard {
		name := func(slot int64) ecs.Entity {
			if e := u.forgotten[int(slot)-1]; e != nil && e.heldOn(event.namedIn) {
				return ecs.Entity(e.reference())
			}
			return r.name(packet.Reference(int(slot)-1, event.namedIn))
		}
		record := r.Protocol.Events[event.ID]
		frame.Events = append(frame.Events, feed.Event{Record: record, Subject: name(event.Subject), Words: record.Restore(nil, event.Values, name)})
	}
	return frame
}

func (r *Replica) name(ref int64) ecs.Entity { return ecs.Entity(r.entities.find(ref).reference()) }

// newestVersions keeps children with their parents, as the mirror does.
func (r *Replica) newestVersions(yield func(feed.Entity) bool) {
	all := &r.entities
	all.rooted = nil
	all.lingering = nil
	for i := range all.slots {
		if e := all.slots[i].present(); e != nil && !r.yieldNewest(e, yield) {
			return
		}
	}
	for i := 0; i < len(all.lingering); i++ {
		if !r.yieldNewest(all.lingering[i], yield) {
			return
		}
	}
}

// yieldNewest yields an entity's newest version whose ancestors have arrived, if it has one, and reports whether yield wants more.
func (r *Replica) yieldNewest(e *Entity, yield func(feed.Entity) bool) bool {
	i := e.history.Len() - 1
	for i >= 0 && !r.isRooted(e.history.At(i)) {
		i--
	}
	if i < 0 {
		return true
	}
	v := e.history.At(i)
	var few [4]*Entity
	parents, _ := r.appendParents(few[:0], v)
	for _, parent := range parents {
		if parent.removed != 0 && !slices.Contains(r.entities.lingering, parent) {
			r.entities.lingering = append(r.entities.lingering, parent)
		}
	}
	role, _ := r.roleOf(v)
	arrays := e.arrays.Append(nil, v.Frame())
	return yield(feed.Entity{
		Name: ecs.Entity(e.reference()), Version: v, Arrays: arrays, Level: levelOf(v), Avatar: role == packet.AvatarRole && e.removed == 0, Lag: e.statedLag(),
	})
}
