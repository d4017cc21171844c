package layout

import (
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
)

// Pack is [ecs.Raw.Pack] in the protocol's ids and words.
func (p *Protocol) Pack(e ecs.Entity, component int, words []uint64) bool {
	if p.adapter != nil {
		return p.adapter.pack(e, component, words)
	}
	return p.world.Raw().Pack(e, component, words)
}

// Unpack reverses Pack.
func (p *Protocol) Unpack(e ecs.Entity, component int, words []uint64) {
	if p.adapter != nil {
		p.adapter.unpack(e, component, words)
	} else {
		p.world.Raw().Unpack(e, component, words)
	}
}

// Values is [ecs.Raw.Values] in the protocol's words.
func (p *Protocol) Values() []uint64 {
	if p.adapter != nil {
		return p.adapter.tuned.Values()
	}
	return p.world.Raw().Values()
}

// Tune reverses Values. There must be as many as it gives.
func (p *Protocol) Tune(values []uint64) {
	if p.adapter != nil {
		p.adapter.tune(values)
	} else {
		_ = p.world.Raw().SetValues(values)
	}
	p.tunings++
}

// kindValues is [ecs.Raw.Template] in the protocol's ids and words.
func (p *Protocol) kindValues(kind ecs.Kind, component int) []uint64 {
	if p.adapter == nil {
		return p.world.Raw().Template(kind, component)
	}
	return p.adapter.kindValues(p.adapter.tuned.Kind(uint32(kind)), component)
}

// shapeValues is [ecs.Raw.ShapeTemplate] likewise.
func (p *Protocol) shapeValues(s *Shape, component int) []uint64 {
	if p.adapter == nil {
		return p.world.Raw().ShapeTemplate(s.Kind, s.Components, component)
	}
	tuned := p.adapter.tuned
	return tuned.Template(tuned.Kind(uint32(s.Kind)), s.Components).Values[slices.Index(s.Components, component)]
}

// InWorld returns the kind and the components that an entity of a shape has in the world.
func (p *Protocol) InWorld(s *Shape) (ecs.Kind, []int) {
	if p.adapter == nil {
		return s.Kind, s.Components
	}
	m := p.adapter.mirrorShape(s)
	return m.kind, m.components
}

// Reset gives every field of an entity what a new one of the shape would have.
func (p *Protocol) Reset(s *Shape, e ecs.Entity) {
	raw := p.world.Raw()
	kind, components := p.InWorld(s)
	for _, id := range components {
		if p.adapter == nil {
			raw.Unpack(e, id, p.Template(s, id))
		} else {
			raw.Unpack(e, id, raw.ShapeTemplate(kind, components, id))
		}
	}
}

// Sources returns the protocol's components whose replicated fields are in one of the world's.
func (p *Protocol) Sources(own int) []int {
	if p.adapter != nil {
		return p.adapter.sources[own]
	}
	if len(p.Components[own].Lanes) == 0 {
		return nil
	}
	return p.ids[own : own+1]
}

// DiffersIn reports whether two states of an entity differ in what one of the world's components shows.
func (p *Protocol) DiffersIn(s *Shape, own int, a, b []uint64) bool {
	for _, id := range p.Sources(own) {
		if part := s.Part(id); part != nil && part.Differs(a, b) {
			return true
		}
	}
	return false
}

// OwnWords lends the words that one of the world's components would have if an entity were in a state, or nil if it would have none.
func (p *Protocol) OwnWords(s *Shape, own int, e ecs.Entity, words []uint64) []uint64 {
	kind, components := p.InWorld(s)
	switch {
	case !slices.Contains(components, own):
		return nil
	case p.adapter == nil && p.Components[own].Words == 0:
		return []uint64{}
	case p.adapter == nil:
		return p.Overlay(s, own, e, words)
	}
	raw := p.world.Raw()
	mirrored := make([]uint64, raw.Model().Components[own].Words)
	if !raw.Pack(e, own, mirrored) {
		copy(mirrored, raw.Template(kind, own))
	}
	for _, id := range p.Sources(own) {
		if s.Has(id) {
			p.adapter.target(id, own).convertDown(p.adapter, kind, p.Overlay(s, id, e, words), mirrored)
		}
	}
	return mirrored
}

// PackEarlier returns the words that one of the protocol's components had, while one of the world's had some others.
func (p *Protocol) PackEarlier(e ecs.Entity, component, own int, earlier []uint64) []uint64 {
	if p.adapter == nil {
		return earlier
	}
	words := make([]uint64, p.Components[component].Words)
	p.adapter.pack(e, component, words)
	p.adapter.target(component, own).convertUp(earlier, words)
	return words
}

// HasShape reports whether an entity has the kind and the components that a shape gives it in the world.
func (p *Protocol) HasShape(e ecs.Entity, s *Shape) bool {
	id, exists := p.world.Raw().Shape(e)
	if !exists {
		return false
	}
	kind, components := p.world.Raw().ShapeInfo(id)
	wantKind, want := p.InWorld(s)
	return kind == wantKind && slices.Equal(components, want)
}

// CheckShown returns an error unless the world holds a state of an entity, as far as it has fields for that.
func (p *Protocol) CheckShown(s *Shape, e ecs.Entity, words []uint64) error {
	_, components := p.InWorld(s)
	for _, own := range components {
		c := &p.world.Raw().Model().Components[own]
		held := make([]uint64, c.Words)
		p.world.Raw().Pack(e, own, held)
		want := p.OwnWords(s, own, e, words)
		for _, f := range c.Fields {
			if !slices.Equal(f.Cut(held), f.Cut(want)) {
				return fmt.Errorf("%s.%s is not what the client was sent", c.Name, f.Name)
			}
		}
	}
	return nil
}
