package ecs

import (
	"encoding/binary"
	"hash/crc64"
	"slices"
)

// Hash sums up all that decides what the world does next: its tick, random
// source, entities, their order and values, free handles and thinkers. Worlds
// that ran the same schema, seed and inputs have the same hash. Every NaN counts as the same value.
func (w *World) Hash() uint64 {
	table := crc64.MakeTable(crc64.ECMA)
	var sum uint64
	var buffer [8]byte
	add := func(values ...uint64) {
		for _, value := range values {
			sum = crc64.Update(sum, table, binary.LittleEndian.AppendUint64(buffer[:0], value))
		}
	}

	source, _ := w.source.MarshalBinary() // it cannot fail
	sum = crc64.Update(sum, table, source)
	add(uint64(w.tick), uint64(w.rate))
	for _, e := range slices.Concat(w.retired, w.free) {
		add(uint64(e))
	}
	for _, t := range w.ordered {
		if len(t.entities) > 0 {
			sum = crc64.Update(sum, table, []byte(t.sortKey))
		}
		for row, e := range t.entities {
			add(uint64(e), uint64(w.shapes[w.slots[e.Index()].shape].kind.id))
			for _, c := range t.byName {
				value := c.hashed.withPlainNaNs(bytesAt(t.at(c, uint32(row)), c.size))
				for _, s := range c.hashed.spans {
					sum = crc64.Update(sum, table, value[s.start:s.end])
				}
			}
		}
	}
	for _, t := range slices.SortedFunc(slices.Values(w.timers.heap), compareTimers) {
		th := w.thinkers[t.thinker]
		add(uint64(t.entity), uint64(th.component.id), uint64(th.order),
			uint64(t.due), uint64(t.from), uint64(t.mode), uint64(t.period))
	}
	return sum
}
