package netsync

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// views is what the server knows about one client's copy of the world. An
// entity's id on the wire is its slot here.
type views struct {
	slots     []view
	slotOf    map[ecs.Entity]int32
	firstFree int // no slot below it is free
}

type viewState uint8

const (
	free viewState = iota
	visible
	left // the slot is held until the client acknowledges this, or died
	died
)

// view is one slot. Its numbers are frames, with 0 for never.
type view struct {
	entity   ecs.Entity
	seen     int64
	changed  int64 // the client needs a record until it acknowledges one this new
	acked    int64 // the newest record that it is known to hold
	priority float32
	weight   float32
	state    viewState
	level    layout.Level
	refers   bool
	exposed  bool // the client may have heard of the slot

	assigned     int64 // when the entity got the slot
	since        int64 // older records do not count: they were for another state or level
	lastSent     int64
	firstUnacked int64 // no record between acked and this was sent
	refs         []sentRef
	refsShape    *layout.Shape // nil while it has never referred to anything
}

// sentRef is a reference as this client knows it. It changes when its target
// comes into view or leaves, even if the entity that holds it does not.
type sentRef struct {
	slot    int64 // plus one
	changed int64
}

func (vs *views) sees(e ecs.Entity) bool {
	slot, ok := vs.slotOf[e]
	return ok && vs.slots[slot].state == visible
}

// see marks an entity as visible in a frame. The first call's closeness counts.
func (vs *views) see(e *presence, level layout.Level, closeness float32, frame int64) {
	slot, ok := vs.slotOf[e.entity]
	if !ok {
		if slot, ok = vs.assign(e.entity, frame); !ok {
			return
		}
	}
	v := &vs.slots[slot]
	if v.seen == frame {
		return
	}
	if v.state != visible || v.level != level {
		v.restart(visible, frame)
	}
	v.seen, v.level, v.refers = frame, level, e.refers
	v.changed, v.weight = max(v.changed, e.changed[level]), e.rule.Priority*closeness
}

// assign takes the lowest free slot, which keeps the gaps between records small.
func (vs *views) assign(e ecs.Entity, frame int64) (int32, bool) {
	for vs.firstFree < len(vs.slots) && vs.slots[vs.firstFree].entity != ecs.None {
		vs.firstFree++
	}
	if vs.firstFree == maxSlots {
		return 0, false
	}
	if vs.firstFree == len(vs.slots) {
		vs.slots = append(vs.slots, view{})
	}
	v := &vs.slots[vs.firstFree]
	v.entity, v.assigned, vs.slotOf[e] = e, frame, int32(vs.firstFree)
	return int32(vs.firstFree), true
}

func (vs *views) release(slot int) {
	v := &vs.slots[slot]
	delete(vs.slotOf, v.entity)
	*v, vs.firstFree = view{refs: v.refs[:0]}, min(vs.firstFree, slot)
}

// restart forgets the baseline.
func (v *view) restart(state viewState, frame int64) {
	v.state, v.since, v.changed, v.acked, v.lastSent = state, frame, frame, 0, 0
}

func (v *view) noteSent(frame int64) {
	if v.lastSent == v.acked {
		v.firstUnacked = frame
	}
	v.lastSent, v.priority, v.exposed = frame, 0, true
}

func (vs *views) noteAcked(slot int, frame int64) {
	switch v := &vs.slots[slot]; {
	case v.state == free || frame < v.since || frame <= v.acked:
	case v.state == visible:
		v.acked, v.firstUnacked = frame, frame+1
	default:
		vs.release(slot)
	}
}

// refer returns an entity's slot plus one, or 0 unless it was seen in or after a frame.
func (vs *views) refer(e ecs.Entity, seenSince int64) int64 {
	if e == ecs.None {
		return 0
	}
	slot, ok := vs.slotOf[e]
	if !ok || vs.slots[slot].seen < seenSince {
		return 0
	}
	vs.slots[slot].exposed = true
	return int64(slot) + 1
}

// resolve returns the entity that a client's reference names, if the client still has it.
func (vs *views) resolve(ref int64) ecs.Entity {
	slot, frame := splitReference(ref)
	if slot < 0 || slot >= len(vs.slots) || vs.slots[slot].state != visible || frame < vs.slots[slot].assigned {
		return ecs.None
	}
	return vs.slots[slot].entity
}

// updateRefs translates an entity's references for this client.
func (vs *views) updateRefs(v *view, r *record, frame int64) {
	lanes, values := r.shape.Refs, r.history.Newest().Values()
	if v.refsShape != r.shape {
		var changed int64
		if v.refsShape != nil {
			changed = frame
		}
		v.refsShape = r.shape
		for i := range resized(&v.refs, len(lanes)) {
			v.refs[i] = sentRef{changed: changed}
		}
	}
	for i, lane := range lanes {
		if lane >= r.shape.Visible[v.level] {
			continue
		}
		if slot := vs.refer(ecs.Entity(values[lane]), frame); slot != v.refs[i].slot {
			v.refs[i] = sentRef{slot, frame}
		}
		v.changed = max(v.changed, v.refs[i].changed)
	}
}
