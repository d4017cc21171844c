package layout

import "iter"

// leastSwept is how many shapes may differ from their kinds' before any is forgotten.
const leastSwept = 1024

func (p *Protocol) register(s *Shape) {
	last := len(p.freeIDs) - 1
	if last < 0 {
		s.ID = len(p.shapes)
		p.shapes = append(p.shapes, s)
		return
	}
	s.ID = p.freeIDs[last]
	p.freeIDs = p.freeIDs[:last]
	p.shapes[s.ID] = s
}

// CustomShapes returns how many shapes differ from their kind's.
func (p *Protocol) CustomShapes() int { return len(p.custom) }

// NeedsSweep reports whether enough shapes have been made since the last [Protocol.Sweep] to pay for another.
func (p *Protocol) NeedsSweep() bool { return len(p.custom) > p.kept+max(p.kept/2, leastSwept) }

// Sweep forgets each shape that differs from its kind's, but for those whose ids
// inUse yields and what they are seen as. Later shapes take the others' ids.
func (p *Protocol) Sweep(inUse iter.Seq[int]) {
	used := make([]bool, len(p.shapes))
	var mark func(s *Shape)
	mark = func(s *Shape) {
		if s == nil || used[s.ID] {
			return
		}
		used[s.ID] = true
		for _, seen := range s.Seen {
			mark(seen)
		}
	}
	for id := range inUse {
		mark(p.shapes[id])
	}
	for key, s := range p.custom {
		if !used[s.ID] {
			delete(p.custom, key)
			p.shapes[s.ID] = nil
			p.freeIDs = append(p.freeIDs, s.ID)
		}
	}
	p.kept = len(p.custom)
}
