package interest

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitset"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/memory"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
)

// maxInView is the entities in one view. The other slots are for the client's own.
const maxInView = 1<<18 - 1

// View is the entities that a client sees on one connection, in one world. Each has a slot, which is its
// id for that client. One that has left the view holds its slot until [View.Release].
type View struct {
	// shown is by slot, and none unless the entity is in view. It is all that a tick reads of a slot with no news.
	shown     []ecs.Entity
	terms     []Terms
	holders   []holder
	slotOf    slotTable
	firstFree int // no slot below it is free
	untold    map[int32][]ecs.Entity

	// These are as of the last selection.
	frame        int64
	viewpoint    Viewpoint
	clusters     []int32 // that it saw from
	clustersSeen bitset.Set
	edge         edge
	full         bool // so it lacks some entities
}

// Terms is how a client gets an entity.
type Terms struct {
	Priority float32
	Level    layout.Level
	Private  bool // it is for its owner or its subscribers, or so is one of its ancestors
}

type holder struct {
	entity ecs.Entity
	since  int64 // the frame in which it got the slot
}

// NewView returns an empty view.
func NewView() *View { return &View{slotOf: slotTable{entries: make([]slotEntry, 16)}} }

// Prefetch sends for what selecting reads all of.
func (v *View) Prefetch() {
	prefetch.Slice(v.shown)
	prefetch.Slice(v.edge.entries)
}

// Shown lends the entity in each slot, which is none unless it is in view.
func (v *View) Shown() []ecs.Entity { return v.shown }

// Slot returns the slot that an entity holds, in view or not.
func (v *View) Slot(e ecs.Entity) (int32, bool) { return v.slotOf.get(e) }

// slotInView returns an entity's slot, or -1 unless it is in view.
func (v *View) slotInView(e ecs.Entity) int32 {
	if slot, held := v.slotOf.get(e); held && v.shown[slot] != ecs.None {
		return slot
	}
	return -1
}

// differs reports whether a verdict changes the view.
func (v *View) differs(from *verdict) bool {
	return from.seen != (from.slot >= 0) || from.seen && from.terms != v.terms[from.slot]
}

// Level returns how much the client sees of an entity, or false if that is not in view. A nil view has nothing.
func (v *View) Level(e ecs.Entity) (layout.Level, bool) {
	if v == nil {
		return 0, false
	}
	slot, ok := v.slotOf.get(e)
	if !ok || v.shown[slot] == ecs.None {
		return 0, false
	}
	return v.terms[slot].Level, true
}

// Resolve returns the entity that a client's reference names, if that is still in view.
func (v *View) Resolve(ref int64) ecs.Entity {
	slot, frame := packet.SplitReference(ref)
	if slot < 0 || slot >= len(v.shown) || frame < v.holders[slot].since {
		return ecs.None
	}
	return v.shown[slot]
}

// Holder returns the entity that holds a slot, in view or not.
func (v *View) Holder(slot int) ecs.Entity { return v.holders[slot].entity }

// Terms returns those on which the entity in a slot is, or last was, in view.
func (v *View) Terms(slot int) Terms { return v.terms[slot] }

// Release frees a slot.
func (v *View) Release(slot int) {
	v.slotOf.remove(v.holders[slot].entity)
	v.holders[slot] = holder{}
	if len(v.untold) > 0 {
		delete(v.untold, int32(slot))
	}
	v.shown[slot] = ecs.None
	v.firstFree = min(v.firstFree, slot)
}

// assign returns an entity's slot, or -1 if there is no room. A new one gets the
// lowest that is free, which keeps the gaps between slots small. An essential
// one, such as the client's own, finds room in a full view too.
func (v *View) assign(e ecs.Entity, frame int64, essential bool) int32 {
	if slot, ok := v.slotOf.get(e); ok {
		return slot
	}
	for v.firstFree < len(v.shown) && (v.shown[v.firstFree] != ecs.None || v.holders[v.firstFree].entity != ecs.None) {
		v.firstFree++
	}
	if v.firstFree == packet.MaxSlots || v.firstFree >= maxInView && !essential {
		return -1
	}
	memory.Extend(&v.shown, v.firstFree+1)
	memory.Extend(&v.terms, v.firstFree+1)
	memory.Extend(&v.holders, v.firstFree+1)
	v.holders[v.firstFree] = holder{e, frame}
	v.slotOf.add(e, int32(v.firstFree))
	return int32(v.firstFree)
}

// prefetchSlot sends for what a change to a slot needs, or with -1 to the next that is given out.
func (v *View) prefetchSlot(slot int32) {
	if slot < 0 {
		slot = int32(v.firstFree)
	}
	if int(slot) < len(v.holders) {
		prefetch.Value(&v.holders[slot])
		prefetch.Value(&v.terms[slot])
	}
}
