package encode

import (
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

const (
	// maxComparisons bounds the pairs of records that are compared in one client's frame.
	maxComparisons = 2048
	// slotBits is about what a copy's slot takes beyond a gap.
	slotBits = 8
)

// copier codes a new entity against a similar one in the same packet. A body that
// depends on another cannot be shared, so it is only for a client with tables of its own.
type copier struct {
	matcher coding.Matcher
	sources []coding.Source
	groups  []copyGroup  // for each source
	copies  []copyRecord // in order of their sources' slots
	// source is what [Encoder.prepare] codes against, or nil.
	source *coding.Source
	base   []int64
}

// copyGroup is a source's slot, and the most bits that it takes with its copies. They go in one datagram.
type copyGroup struct{ slot, bits int32 }

type copyRecord struct {
	slot   int32
	source int32 // its index
	after  int32 // its slot
	body
}

// mostBits bounds what it takes with its head and slot.
func (r *copyRecord) mostBits() int32 { return r.end - r.start + headRoom }

// findCopies takes the fresh records that are shorter as copies out of the due ones.
func (e *Encoder) findCopies() {
	c := &e.copier
	c.copies = c.copies[:0]
	isFresh := func(d dueRecord) bool {
		return d.form >= packet.FreshForm && e.mayMatch(d) && e.stream.states[d.slot].status == visible && !e.seesArrays(&e.stream.states[d.slot])
	}
	if e.client.learner == nil || !slices.ContainsFunc(e.due, isFresh) {
		return
	}
	c.sources = c.sources[:0]
	c.groups = c.groups[:0]
	for _, d := range e.due {
		if d.form <= packet.ReshapedForm && e.mayMatch(d) {
			e.addSource(d)
		}
	}
	comparisons := 0
	rest := e.due[:0]
	for _, d := range e.due {
		if isFresh(d) && comparisons < maxComparisons {
			comparisons += len(c.sources)
			if e.tryCopy(d) {
				continue
			}
			e.addSource(d)
		}
		rest = append(rest, d)
	}
	e.due = rest
	slices.SortStableFunc(c.copies, func(a, b copyRecord) int { return int(a.after - b.after) })
}

// mayMatch reports whether a record may be a copy or a source. A source lends the store's values, which are not in a subscriber's lanes.
func (e *Encoder) mayMatch(d dueRecord) bool {
	return d.priority != urgent && e.stream.states[d.slot].level != layout.Subscriber
}

func (e *Encoder) sourceOf(d dueRecord) coding.Source {
	state := &e.stream.states[d.slot]
	versions := e.store.Versions(state.versions)
	return coding.Source{Shape: versions.Shape.Seen[state.level], Level: state.level, Values: versions.Values}
}

func (e *Encoder) addSource(d dueRecord) {
	e.copier.sources = append(e.copier.sources, e.sourceOf(d))
	e.copier.groups = append(e.copier.groups, copyGroup{d.slot, d.end - d.start})
}

// tryCopy encodes a fresh record against its best source, and reports whether that is what will be sent.
func (e *Encoder) tryCopy(d dueRecord) bool {
	c := &e.copier
	entity := e.sourceOf(d)
	best := c.matcher.Best(&entity, c.sources)
	if best < 0 {
		return false
	}
	c.source = &c.sources[best]
	r := copyRecord{slot: d.slot, source: int32(best), after: c.groups[best].slot}
	e.encodeVersion(d.slot, &r.body)
	c.source = nil
	group := &c.groups[best]
	if r.end-r.start+slotBits > d.end-d.start || group.bits+r.mostBits() > packetRoom {
		return false
	}
	group.bits += r.mostBits()
	c.copies = append(c.copies, r)
	return true
}

// after returns the copies that follow a slot's record, and the most bits that they take.
func (c *copier) after(slot int32) (copies []copyRecord, bits int) {
	if len(c.copies) == 0 {
		return nil, 0
	}
	first, _ := slices.BinarySearchFunc(c.copies, slot, func(r copyRecord, slot int32) int { return int(r.after - slot) })
	end := first
	for ; end < len(c.copies) && c.copies[end].after == slot; end++ {
		bits += int(c.copies[end].mostBits())
	}
	return c.copies[first:end], bits
}

func (e *Encoder) writeCopies(copies []copyRecord, sent *sentFrame) {
	c := &e.copier
	for _, r := range copies {
		e.writeLag(r.slot)
		e.writeHead(packet.CopiedForm, 0)
		e.writeNumber(layout.SlotContext, int64(r.slot))
		e.payload.Copy(&e.bodies.bits, int(r.start), int(r.end))
		c.source = &c.sources[r.source]
		e.noteSent(r.slot, sent)
	}
	c.source = nil
}
