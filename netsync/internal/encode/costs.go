package encode

import (
	"cmp"

	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// The names in [Encoder.Costs] of what belongs to no field.
const (
	maskCost     = "which fields changed"
	eventCost    = "unreliable events"
	reliableCost = "code tables and reliable events"
	overheadCost = "headers, ids and kinds"
)

// countRecord takes a record's fields out of the overhead, before its slot notes that it is sent.
func (e *Encoder) countRecord(slot int32) {
	if e.stream.states[slot].status != visible {
		return
	}
	_, values := e.prepare(slot)
	e.stream.tables.SizeEntity(&e.delta, values, func(lane *layout.Lane, bits int) {
		name := maskCost
		if lane != nil {
			name = cmp.Or(lane.Name, overheadCost)
		}
		e.Costs[name] += int64(bits)
		e.Costs[overheadCost] -= int64(bits)
	})
}

func (e *Encoder) countFrame() {
	e.Costs[eventCost] += int64(e.events.Len())
	e.Costs[overheadCost] += int64(8*e.datagrams.Bytes() - e.events.Len())
	e.Costs[reliableCost] += 8 * e.stream.link.TakeMessageBytes()
}
