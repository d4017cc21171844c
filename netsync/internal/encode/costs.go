package encode

import (
	"cmp"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// The names in [Encoder.Costs] of what belongs to no field.
const (
	maskCost     = "which fields changed"
	largeCost    = "large entities"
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
		e.count(name, bits)
	})
	state := &e.stream.states[slot]
	shape := e.delta.Shape
	for i := range shape.Arrays {
		if a := &shape.Arrays[i]; state.level.Sees(a.Level) {
			var w bitio.Writer
			e.writeArray(&w, state, a)
			e.count(shape.Lanes[a.Lane].Name, w.Len())
		}
	}
}

// count takes some bits out of the overhead, if there are costs.
func (e *Encoder) count(name string, bits int) {
	if e.Costs != nil {
		e.Costs[name] += int64(bits)
		e.Costs[overheadCost] -= int64(bits)
	}
}

// largestField names what the pieces of the prepared record count toward.
func (e *Encoder) largestField() string {
	name := largeCost
	most := 0
	for _, a := range e.delta.Shape.Arrays {
		if a.Words > most && e.delta.Level.Sees(a.Level) {
			name = e.delta.Shape.Lanes[a.Lane].Name
			most = a.Words
		}
	}
	return name
}

func (e *Encoder) countFrame() {
	e.Costs[eventCost] += int64(e.events.Len())
	e.Costs[overheadCost] += int64(8*e.datagrams.Bytes() - e.events.Len())
	e.Costs[reliableCost] += 8 * e.stream.link.TakeMessageBytes()
}
