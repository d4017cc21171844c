package layout

import "slices"

// Derivation is the lanes that a component of a shape works out on each side, while one of its own names an entity.
// Fields that are always derived have no lanes.
type Derivation struct {
	While   int
	Derived []int
	// Own is the component's lanes, which mean something else once While changes.
	Own []int
}

// derives reports whether a component derives a lane's field.
func (p *Protocol) derives(component int, l *Lane) bool {
	return slices.ContainsFunc(p.Components[component].Derives.Fields, func(name string) bool {
		at, replicated := p.fields[name]
		return replicated && at.component == l.Component && at.word <= l.Word && l.Word < at.word+p.fieldWords(at)
	})
}

func (p *Protocol) fieldWords(at place) int {
	for _, field := range p.Components[at.component].Fields {
		if field.Start == at.word {
			return field.Words
		}
	}
	return 0
}

// sentLanes returns a component's lanes, less those that another of some components always derives.
func (p *Protocol) sentLanes(component int, among []int) (sent []int) {
	for i := range p.Components[component].Lanes {
		isDerived := slices.ContainsFunc(among, func(other int) bool {
			return p.Components[other].Derives.While == "" && p.derives(other, &p.Components[component].Lanes[i])
		})
		if !isDerived {
			sent = append(sent, i)
		}
	}
	return sent
}

func (p *Protocol) findDerivations(s *Shape) {
	for _, part := range s.Parts {
		c := &p.Components[part.Component]
		while, replicated := p.fields[c.Name+"."+c.Derives.While]
		if !replicated {
			continue
		}
		d := Derivation{While: s.laneAt[while], Own: part.Lanes}
		for i := range s.Lanes {
			if p.derives(c.ID, &s.Lanes[i]) {
				d.Derived = append(d.Derived, i)
			}
		}
		s.Derivations = append(s.Derivations, d)
	}
}

// IsDerived reports whether a lane is derived in a state of the shape.
func (s *Shape) IsDerived(lane int, words []uint64) bool {
	for i := range s.Derivations {
		if d := &s.Derivations[i]; words[d.While] != 0 && slices.Contains(d.Derived, lane) {
			return true
		}
	}
	return false
}

// CopyLanes copies some lanes from one state to another.
func CopyLanes(to, from []uint64, lanes []int) {
	for _, i := range lanes {
		to[i] = from[i]
	}
}
