package layout

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// Gather fills words, which has the shape's Width, from an entity's components.
func (p *Protocol) Gather(s *Shape, e ecs.Entity, words []uint64) { p.GatherWith(p.words, s, e, words) }

// GatherWith is Gather for several goroutines at once, each with scratch space of [Protocol.MostWords].
func (p *Protocol) GatherWith(scratch []uint64, s *Shape, e ecs.Entity, words []uint64) {
	for k := range s.Parts {
		part := &s.Parts[k]
		packed := scratch[:p.Components[part.Component].Words]
		p.Pack(e, part.Component, packed)
		for _, i := range part.Lanes {
			words[i] = packed[s.Lanes[i].Word]
		}
		for i := range part.Arrays {
			copy(part.Arrays[i].InEntity(words), part.Arrays[i].InComponent(packed))
		}
	}
}

// Overlay returns the words of an entity's component, with those of its lanes
// replaced. If the entity lacks the component, the rest are the kind's.
func (p *Protocol) Overlay(s *Shape, component int, e ecs.Entity, words []uint64) []uint64 {
	packed := p.Words(component)
	if !p.Pack(e, component, packed) {
		copy(packed, p.kindValues(s.Kind, component))
	}
	if part := s.Part(component); part != nil {
		for _, i := range part.Lanes {
			packed[s.Lanes[i].Word] = words[i]
		}
		for i := range part.Arrays {
			copy(part.Arrays[i].InComponent(packed), part.Arrays[i].InEntity(words))
		}
	}
	return packed
}

// Scatter reverses Gather. Fields that are not replicated keep their values.
func (p *Protocol) Scatter(s *Shape, e ecs.Entity, words []uint64) {
	for _, part := range s.Parts {
		p.Unpack(e, part.Component, p.Overlay(s, part.Component, e, words))
	}
}

// RoundPredicted rounds an entity's predicted fields as the wire would.
func (p *Protocol) RoundPredicted(s *Shape, e ecs.Entity) {
	for k := range s.Parts {
		part := &s.Parts[k]
		if part.rounded == nil && !part.roundsArrays {
			continue
		}
		packed := p.Words(part.Component)
		changed := false
		if !p.Pack(e, part.Component, packed) {
			continue
		}
		for _, i := range part.rounded {
			l := &s.Lanes[i]
			word := p.rounded(l, packed[l.Word])
			changed = changed || word != packed[l.Word]
			packed[l.Word] = word
		}
		for i := range part.Arrays {
			if a := &part.Arrays[i]; a.Predicted && p.RoundArray(a.Array, a.InComponent(packed)) {
				changed = true
			}
		}
		if changed {
			p.Unpack(e, part.Component, packed)
		}
	}
}

func (p *Protocol) rounded(l *Lane, word uint64) uint64 {
	if steps, ok := l.UsualSteps(word); ok {
		return wire.FromFloat(float32(float64(steps) * l.Step))
	}
	return p.Restore(l, p.Quantise(l, word))
}

// Differs reports whether two states of an entity differ in the part's lanes or arrays.
func (p *Part) Differs(a, b []uint64) bool {
	return slices.ContainsFunc(p.Lanes, func(i int) bool { return a[i] != b[i] }) ||
		slices.ContainsFunc(p.Arrays, func(array ShapeArray) bool { return !slices.Equal(array.InEntity(a), array.InEntity(b)) })
}
