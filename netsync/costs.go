package netsync

import (
	"cmp"
	"slices"
	"strings"
)

// Cost is the bits that have gone to one thing, for all clients together.
type Cost struct {
	// Component is a qualified name. It is empty for what belongs to none, which Field then names.
	Component, Field string
	Bits             int64
}

// CountCosts starts counting afresh where the bandwidth goes, or stops. Counting makes sending about half as slow again.
func (s *Server) CountCosts(on bool) {
	s.sending.counting = on
	for _, w := range s.sending.workers {
		w.encoder.Costs = nil
		if on {
			w.encoder.Costs = map[string]int64{}
		}
	}
	for _, p := range s.peers {
		if p.link != nil {
			p.link.TakeMessageBytes()
		}
	}
}

// Costs returns what has been counted, with the dearest first.
func (s *Server) Costs() []Cost {
	total := map[Cost]int64{}
	for _, w := range s.sending.workers {
		for name, bits := range w.encoder.Costs {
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
		if bits > 0 {
			what.Bits = bits
			costs = append(costs, what)
		}
	}
	slices.SortFunc(costs, func(a, b Cost) int {
		return cmp.Or(cmp.Compare(b.Bits, a.Bits), cmp.Compare(a.Component, b.Component), cmp.Compare(a.Field, b.Field))
	})
	return costs
}
