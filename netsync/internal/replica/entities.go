package replica

import (
	"cmp"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// entities is the versions that a client holds, apart from the world that shows them.
type entities struct {
	slots    []slot
	byHandle map[ecs.Entity]*Entity
	avatar   *Entity
	// active lists those that the next update must look at, and referrers those that refer to others.
	active, referrers []*Entity
	heldWords         int
	spares            []spare
	assemblies        map[int]*assembly // by slot

	// These are for one update, or one frame of the feed.
	updates        int64
	handlesChanged bool
	rooted         map[*Entity]bool // see [Replica.isRooted]
	// lingering is the parents that had left, and that the feed's last frame had for their children's sake.
	lingering []*Entity
}

type slot struct {
	holder  *Entity // the latest, which leads to any earlier ones that are still shown
	removal         // the last that said that the slot was empty
}

// removal is the end of an entity's stay in view.
type removal struct {
	removed int64 // its frame, or 0
	awaits  int64 // how many reliable events must be shown first, since the last of them names it
	died    bool
}

// Entity is one of the server's entities, for one stay in view. Its numbers are frames.
type Entity struct {
	// Handle is its entity in the mirror, or none until it is shown.
	Handle ecs.Entity
	// Words is the server's version of the frame shown, in the lanes and arrays of Shape.
	Shape *layout.Shape
	Words []uint64

	history history.History
	arrays  *history.Arrays // nil until it has any
	slot    int
	earlier *Entity
	after   int64 // a reference from this frame or before is to an earlier holder
	first   int64
	removal
	baseline int64 // the server will not use an older one
	// provisional says that its only version came with a reliable event.
	provisional bool

	placed           *layout.Shape // of its entity in the mirror
	shown            int64
	pinned           int64 // it has been shown this far, ahead of the display clock
	index            int   // of the version to show in this update, or -1
	blended          bool  // the world holds something other than Words
	outdated         bool  // what is not sent needs the template's values again
	gone             bool
	active, referrer bool
	predicted        bool
	handover         *handover     // since it was last predicted
	lagging          *lagging      // if it has a low send rate
	family           *family       // once it has had a parent or a child
	derived          *derivedState // once it may have derived fields
}

// Removed reports whether the server has taken the entity out of view.
func (e *Entity) Removed() bool { return e.removed != 0 }

// Controlled reports whether the version shown says that the client's steps change it.
func (e *Entity) Controlled() bool { return e.Words[e.Shape.RoleLane] != packet.WatchedRole }

// Predicted reports whether the predictor has taken it over.
func (e *Entity) Predicted() bool { return e.predicted }

func (e *Entity) heldOn(frame int64) bool {
	return e.after < frame && (e.removed == 0 || frame <= e.removed)
}

// reference returns one that names the entity, which may be nil.
func (e *Entity) reference() int64 {
	if e == nil {
		return 0
	}
	return packet.Reference(e.slot, e.first)
}

// entityWords is about what an entity takes beside its versions.
const entityWords = 32

// fractions is the resolution of a time between two frames.
const fractions = 256

// A version's note is its level, and the time from which the one before moves toward it.
func versionNote(level layout.Level, from int64) int64 { return from<<3 | int64(level) }
func levelOf(v history.Version) layout.Level           { return layout.Level(v.Note() & 7) }
func approachFrom(v history.Version) float64           { return float64(float64(v.Note()>>3) / fractions) }

// slot returns a slot, which holds until the next call.
func (all *entities) slot(number int) *slot {
	if missing := number + 1 - len(all.slots); missing > 0 {
		all.slots = append(all.slots, make([]slot, missing)...)
	}
	return &all.slots[number]
}

// each yields every entity, in the order of slots.
func (all *entities) each(yield func(*Entity) bool) {
	for i := range all.slots {
		for e := all.slots[i].holder; e != nil; e = e.earlier {
			if !yield(e) {
				return
			}
		}
	}
}

// present returns the entity that is in a slot as of the newest frame, or nil.
func (s *slot) present() *Entity {
	if s.holder == nil || s.holder.removed != 0 {
		return nil
	}
	return s.holder
}

// add gives a slot its next holder, which needs a version.
func (all *entities) add(number int, frame int64) *Entity {
	s := all.slot(number)
	s.holder = &Entity{slot: number, earlier: s.holder, after: s.removed, first: frame}
	all.heldWords += entityWords
	return s.holder
}

func (all *entities) push(e *Entity, frame int64, shape *layout.Shape, note int64, values []int64, arrays []uint64, keepFrom int64) {
	all.heldWords -= e.history.Words()
	e.history.Push(frame, shape.ID, note, values, keepFrom)
	all.heldWords += e.history.Words()
	if e.arrays != nil || len(arrays) > 0 {
		all.heldWords -= e.arrays.Words()
		e.arrays = cmp.Or(e.arrays, new(history.Arrays))
		e.arrays.Push(frame, arrays, e.history.At(0).Frame())
		all.heldWords += e.arrays.Words()
	}
	all.activate(e)
}

func (all *entities) activate(e *Entity) {
	if !e.active {
		e.active = true
		all.active = append(all.active, e)
	}
}

// find returns the entity that a reference names, if it has arrived.
func (all *entities) find(ref int64) *Entity {
	slot, frame := packet.SplitReference(ref)
	if slot < 0 || slot >= len(all.slots) {
		return nil
	}
	for e := all.slots[slot].holder; e != nil; e = e.earlier {
		if e.heldOn(frame) {
			return e
		}
	}
	return nil
}

// forget drops an entity that is no longer shown.
func (all *entities) forget(e *Entity) {
	link := &all.slots[e.slot].holder
	for *link != e {
		link = &(*link).earlier
	}
	*link = e.earlier
	all.heldWords -= entityWords + e.history.Words() + e.arrays.Words()
	delete(all.byHandle, e.Handle)
	if all.avatar == e {
		all.avatar = nil
	}
}

// Resolve returns the mirror's entity that a reference names, if it is shown.
func (r *Replica) Resolve(ref int64) ecs.Entity {
	if e := r.entities.find(ref); e != nil && !e.gone {
		return e.Handle
	}
	return ecs.None
}

// resolveLane is Resolve for a field. A parent that leaves with its child is still there for the child's last hooks.
func (r *Replica) resolveLane(l *layout.Lane, ref int64) ecs.Entity {
	if e := r.entities.find(ref); e != nil && (!e.gone || l.Parent) {
		return e.Handle
	}
	return ecs.None
}

// Reference returns how the server knows one of the mirror's entities, or 0.
func (r *Replica) Reference(handle ecs.Entity) int64 { return r.entities.byHandle[handle].reference() }

// Slot returns the slot of one of the mirror's entities, or -1.
func (r *Replica) Slot(handle ecs.Entity) int {
	slot, _ := packet.SplitReference(r.Reference(handle))
	return slot
}

// Entity returns the server's entity that one of the mirror's shows, or nil.
func (r *Replica) Entity(handle ecs.Entity) *Entity { return r.entities.byHandle[handle] }

// Len returns how many of the server's entities are shown.
func (r *Replica) Len() int { return len(r.entities.byHandle) }

// Avatar returns the entity that the client plays, or nil.
func (r *Replica) Avatar() *Entity { return r.entities.avatar }
