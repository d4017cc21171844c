package netsync

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Cost is the bits that have gone to one thing, for all clients together.
type Cost struct {
	// Component is a qualified name. It is empty for what belongs to none, which Field then names.
	Component, Field string
	Bits             int64
}

// What belongs to no field.
const (
	maskCost     = "which fields changed"
	eventCost    = "unreliable events"
	reliableCost = "code tables and reliable events"
	overheadCost = "headers, ids and kinds"
)

// CountCosts starts counting afresh where the bandwidth goes, or stops. Counting makes sending about half as slow again.
func (s *Server) CountCosts(on bool) {
	s.counting = on
	for _, w := range s.crew.senders {
		clear(w.costs)
	}
	for _, p := range s.peers {
		p.reliableBytes = 0
	}
}

// Costs returns what has been counted, with the dearest first.
func (s *Server) Costs() []Cost {
	total := map[Cost]int64{}
	for _, w := range s.crew.senders {
		for name, bits := range w.costs {
			what := Cost{Field: name}
			for _, c := range s.protocol.Components {
				if field, ok := strings.CutPrefix(name, c.Name+"."); ok {
					what = Cost{Component: c.Name, Field: field}
				}
			}
			total[what] += bits
		}
	}
	costs := make([]Cost, 0, len(total))
	for what, bits := range total {
		if what.Bits = bits; bits > 0 {
			costs = append(costs, what)
		}
	}
	slices.SortFunc(costs, func(a, b Cost) int {
		return cmp.Or(cmp.Compare(b.Bits, a.Bits), cmp.Compare(a.Component, b.Component), cmp.Compare(a.Field, b.Field))
	})
	return costs
}

// countRecord takes a record's fields out of the overhead. It must come before noteSent.
func (w *sender) countRecord(slot int32) {
	v := &w.link.views.slots[slot]
	if v.state != visible {
		return
	}
	_, values := w.prepare(slot)
	w.link.book.SizeEntity(&w.delta, values, func(lane *layout.Lane, bits int) {
		name := maskCost
		if lane != nil {
			name = cmp.Or(lane.Name, overheadCost)
		}
		w.costs[name] += int64(bits)
		w.costs[overheadCost] -= int64(bits)
	})
}

func (w *sender) countFrame() {
	w.costs[eventCost] += int64(w.events.Len())
	w.costs[overheadCost] += int64(8*len(w.datagrams.data) - w.events.Len())
	w.costs[reliableCost] += 8 * w.peer.reliableBytes
	w.peer.reliableBytes = 0
}
