package interest

import (
	"math/bits"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
)

// slotTable finds an entity's slot. It is a hash table with linear probing, in which a look-up
// reads one cache line that can be fetched ahead. In a map it would wait for three in turn.
type slotTable struct {
	entries []slotEntry // a power of two of them
	count   int
}

// slotEntry has an entity's halves apart, which saves the padding.
type slotEntry struct {
	index, generation uint32 // an index of 0 is no entry
	slot              int32
}

func entryFor(e ecs.Entity, slot int32) slotEntry { return slotEntry{uint32(e), uint32(e >> 32), slot} }

func (t *slotTable) home(index uint32) int {
	high, _ := bits.Mul32(index*0x9e3779b1, uint32(len(t.entries)))
	return int(high)
}

func (t *slotTable) next(i int) int { return (i + 1) & (len(t.entries) - 1) }

// prefetch sends for where an entity with an index would be.
func (t *slotTable) prefetch(index int) { prefetch.Value(&t.entries[t.home(uint32(index))]) }

// place returns where an entity is, or else the empty place where it would go.
func (t *slotTable) place(key slotEntry) int {
	i := t.home(key.index)
	for ; t.entries[i].index != 0; i = t.next(i) {
		if t.entries[i].index == key.index && t.entries[i].generation == key.generation {
			break
		}
	}
	return i
}

func (t *slotTable) get(e ecs.Entity) (slot int32, ok bool) {
	entry := &t.entries[t.place(entryFor(e, 0))]
	return entry.slot, entry.index != 0
}

// add needs an entity that is not there.
func (t *slotTable) add(e ecs.Entity, slot int32) {
	t.count++
	if old := t.entries; 4*t.count > 3*len(old) {
		t.entries = make([]slotEntry, 2*len(old))
		for _, entry := range old {
			if entry.index != 0 {
				t.entries[t.place(entry)] = entry
			}
		}
	}
	entry := entryFor(e, slot)
	t.entries[t.place(entry)] = entry
}

// remove needs an entity that is there. Later entries move back into the gap, if that is not before their home.
func (t *slotTable) remove(e ecs.Entity) {
	mask := len(t.entries) - 1
	gap := t.place(entryFor(e, 0))
	for i := t.next(gap); t.entries[i].index != 0; i = t.next(i) {
		if (i-t.home(t.entries[i].index))&mask >= (i-gap)&mask {
			t.entries[gap] = t.entries[i]
			gap = i
		}
	}
	t.entries[gap] = slotEntry{}
	t.count--
}
