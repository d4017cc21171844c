package netsync

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// views is what the server knows about one client's copy of the world. An
// entity's id on the wire is its slot here.
type views struct {
	slots     []view
	glances   []glance // by slot
	annexes   []annex  // by slot
	slotOf    map[ecs.Entity]int32
	firstFree int // no slot below it is free
	team      int // the client's, as of the last frame
}

// glance is all that a tick reads of a slot with no news.
type glance struct {
	index int32 // of the entity, or -1 unless it is visible
	busy  bool  // the view needs a look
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
	changed  int64 // the client needs a record until it acknowledges one this new
	acked    int64 // the newest record that it is known to hold
	priority float32
	weight   float32
	state    viewState
	level    layout.Level
	refers   bool
	referred bool // it has, so its annex holds references
	exposed  bool // the client may have heard of the slot
	repeated bool // the last record said the same as the one before

	since        int64 // older records do not count: they were for another state or level
	lastSent     int64
	firstUnacked int64 // no record between acked and this was sent
	// unchangedAt is a frame that equals acked in all that the client sees. It serves
	// as that baseline, which changes that the client cannot see may have pushed out.
	unchangedAt int64
}

// annex is the part of a view that is seldom needed.
type annex struct {
	assigned int64 // the frame in which the entity got the slot
	// named counts the reliable events up to the last that names the slot, which is held until they are acknowledged.
	named int64
	// described is the view's since, if such an event has carried the entity's state for it.
	described int64
	refs      []sentRef
	refsShape *layout.Shape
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

// assign returns an entity's slot, or -1 if there is no room. A new one gets the
// lowest that is free, which keeps the gaps between records small. An essential
// one, such as the client's own, finds room in a full view too.
func (vs *views) assign(e ecs.Entity, frame int64, essential bool) int32 {
	if slot, ok := vs.slotOf[e]; ok {
		return slot
	}
	for vs.firstFree < len(vs.slots) && vs.glances[vs.firstFree] != freeGlance {
		vs.firstFree++
	}
	if vs.firstFree == maxSlots || vs.firstFree >= maxInView && !essential {
		return -1
	}
	if vs.firstFree == len(vs.slots) {
		vs.slots, vs.glances, vs.annexes = append(vs.slots, view{}), append(vs.glances, freeGlance), append(vs.annexes, annex{})
	}
	vs.slots[vs.firstFree].entity = e
	vs.annexes[vs.firstFree].assigned = frame
	vs.slotOf[e] = int32(vs.firstFree)
	return int32(vs.firstFree)
}

var freeGlance = glance{index: -1}

func (vs *views) release(slot int) {
	v := &vs.slots[slot]
	delete(vs.slotOf, v.entity)
	*v, vs.glances[slot], vs.firstFree = view{}, freeGlance, min(vs.firstFree, slot)
}

// restart forgets the baseline.
func (v *view) restart(state viewState, frame int64) {
	v.state, v.since, v.changed, v.acked, v.lastSent = state, frame, frame, 0, 0
}

func (v *view) noteSent(frame int64) {
	if v.lastSent == v.acked {
		v.firstUnacked = frame
	}
	v.repeated = v.lastSent >= v.changed && !v.repeated
	v.lastSent, v.priority, v.exposed = frame, 0, true
}

// awaited reports whether the news has gone out twice, and acknowledgements
// have yet to show whether it arrived. A third copy would seldom be of use.
func (v *view) awaited(newestAcked int64) bool {
	return v.repeated && v.lastSent >= v.changed && v.lastSent > newestAcked
}

// noteAcked takes an acknowledged record. events is how many reliable ones the client has.
func (vs *views) noteAcked(slot int, frame, events int64) {
	switch v := &vs.slots[slot]; {
	case v.state == free || frame < v.since || frame <= v.acked:
	case v.state == visible || vs.annexes[slot].named > events:
		v.acked, v.firstUnacked = frame, frame+1
	default:
		vs.release(slot)
	}
}

// refer returns an entity's slot plus one, or 0 unless the client sees it in this frame.
func (w *sender) refer(e ecs.Entity) int64 {
	if e == ecs.None {
		return 0
	}
	slot, ok := w.link.views.slotOf[e]
	if !ok || w.closeness[slot] == 0 {
		return 0
	}
	w.link.views.slots[slot].exposed = true
	return int64(slot) + 1
}

// resolve returns the entity that a client's reference names, if the client still has it.
func (vs *views) resolve(ref int64) ecs.Entity {
	slot, frame := splitReference(ref)
	if slot < 0 || slot >= len(vs.slots) || vs.slots[slot].state != visible || frame < vs.annexes[slot].assigned {
		return ecs.None
	}
	return vs.slots[slot].entity
}

// updateRefs translates an entity's references for this client.
func (w *sender) updateRefs(v *view, a *annex) {
	r, frame := &w.records[v.entity.Index()], w.frame
	shape := r.shape.Seen[v.level]
	lanes, values := shape.Refs, r.history.Newest().Values()
	if !v.referred || a.refsShape != shape {
		var changed int64
		if v.referred {
			changed = frame
		}
		v.referred, a.refsShape = true, shape
		for i := range resized(&a.refs, len(lanes)) {
			a.refs[i] = sentRef{changed: changed}
		}
	}
	for i, lane := range lanes {
		if lane >= shape.Visible[v.level] {
			continue
		}
		if slot := w.refer(ecs.Entity(values[lane])); slot != a.refs[i].slot {
			a.refs[i] = sentRef{slot, frame}
		}
		v.changed = max(v.changed, a.refs[i].changed)
	}
}
