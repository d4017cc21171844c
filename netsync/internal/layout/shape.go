package layout

import (
	"cmp"
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
)

// MaskLanes is how many lanes one change mask covers.
const MaskLanes = 60

// TeleportLane counts an entity's teleports. It is the first lane of every shape.
// For an entity that steps of input move, it holds the count's complement.
const TeleportLane = 0

// Teleports returns the count in a value of the [TeleportLane].
func Teleports(value int64) int64 { return max(value, ^value) }

// Stepped reports whether a value of the [TeleportLane] says that steps of input move the entity.
func Stepped(value int64) bool { return value < 0 }

// Shape is a kind with a set of components.
type Shape struct {
	ID         int
	Kind       ecs.Kind
	KindIndex  int
	Components []int
	// Toggled lists the components in which it differs from its kind.
	Toggled []int

	// Lanes are in order of level, and each comes after its rate.
	Lanes []Lane
	// Visible is how many lanes each level spans. It sees them all, but that [Subscriber] does not see the team's.
	Visible     [Levels]int
	Defaults    []int64
	Parts       []Part
	Refs        []int // the lanes that hold entities
	Parents     []int // those of them that hold its parents
	Blends      bool
	Arrays      []ShapeArray
	ArrayWords  int
	Derivations []Derivation
	// RoleLane and KeyLane tell the owner how to predict the entity.
	RoleLane, KeyLane int
	// MaskContext is the first of masks sets of contexts.
	MaskContext, masks int

	// Seen is the shape as each level knows it, once [Protocol.Divide] has run.
	// The lanes that a level sees are the same in both, and [Shape.SeenValues] gives them their places.
	Seen [Levels]*Shape

	laneAt    map[place]int
	mirrored  *mirrorShape     // once an [Adapter] has been asked for it
	templates map[int][]uint64 // by component
	tunings   int              // as of the templates
}

// Part is the lanes of one component.
type Part struct {
	Component int
	Lanes     []int // but for those of arrays
	Arrays    []ShapeArray
	Predicted bool // whether any of them is

	rounded      []int // those that are predicted and have a step
	roundsArrays bool  // some array is, likewise
}

// Shape returns a shape by its id.
func (p *Protocol) Shape(id int) *Shape { return p.shapes[id] }

// ShapeOf returns the shape with these components, which are in ascending order.
func (p *Protocol) ShapeOf(kindIndex int, components []int) *Shape {
	if own := p.kinds[kindIndex].shape; slices.Equal(own.Components, components) {
		return own
	}
	key := []byte{byte(kindIndex), byte(kindIndex >> 8)}
	for _, id := range components {
		key = append(key, byte(id))
	}
	s := p.custom[string(key)]
	if s == nil {
		s = p.newShape(kindIndex, slices.Clone(components))
		p.custom[string(key)] = s
	}
	return s
}

// Toggle returns a kind's components with those listed added or removed.
func (p *Protocol) Toggle(kindIndex int, toggled []int) []int {
	own := p.kinds[kindIndex].Components
	if len(toggled) == 0 {
		return own
	}
	all := slices.Sorted(slices.Values(slices.Concat(own, toggled)))
	return slices.DeleteFunc(all, func(id int) bool { return slices.Contains(own, id) && slices.Contains(toggled, id) })
}

func (p *Protocol) newShape(kindIndex int, components []int) *Shape {
	s := &Shape{
		Kind: p.kinds[kindIndex].Kind, KindIndex: kindIndex,
		Components: components, Toggled: p.Toggle(kindIndex, components), laneAt: map[place]int{},
	}
	p.register(s)
	s.Lanes = []Lane{TeleportLane: {Component: -1}, {Component: -1, Word: 1, ID: 1, Level: Owner}, {Component: -1, Word: 2, ID: 2, Level: Owner}}
	for _, id := range components {
		for _, i := range p.sentLanes(id, components) {
			l := p.Components[id].Lanes[i]
			l.Context = p.Components[id].context + contextsEach*i
			l.ID = l.Context
			s.Lanes = append(s.Lanes, l)
		}
	}
	p.orderLanes(s)
	p.assignContexts(s)

	s.Defaults = make([]int64, len(s.Lanes))
	for _, id := range components {
		part := Part{Component: id}
		template := p.Baseline(kindIndex, id)
		for _, l := range p.Components[id].Lanes {
			i, sent := s.laneAt[place{id, l.Word}]
			if !sent {
				continue
			}
			if l.Form == Packed {
				s.addArray(&part, i)
				continue
			}
			s.Defaults[i] = p.Quantise(&l, template[l.Word])
			part.Lanes = append(part.Lanes, i)
			part.Predicted = part.Predicted || l.Predicted
			if l.Predicted && l.Step != 0 {
				part.rounded = append(part.rounded, i)
			}
			s.Blends = s.Blends || l.Blend != Hold
			if l.Form == Ref {
				s.Refs = append(s.Refs, i)
			}
			if l.Form == Ref && l.Parent {
				s.Parents = append(s.Parents, i)
			}
		}
		if p.Components[id].Lanes != nil {
			s.Parts = append(s.Parts, part)
		}
	}
	p.findDerivations(s)
	return s
}

func (p *Protocol) orderLanes(s *Shape) {
	index := func() {
		for i, l := range s.Lanes {
			s.laneAt[place{l.Component, l.Word}] = i
		}
	}
	// A rate that fewer clients get cannot predict the lane.
	rateOf := func(l *Lane) int {
		if at, ok := p.fields[l.rate.field]; ok {
			if i, ok := s.laneAt[place{at.component, at.word + l.rate.axis}]; ok && l.Level.Sees(s.Lanes[i].Level) {
				return i
			}
		}
		return -1
	}

	index()
	depths := map[place]int{}
	for i := range s.Lanes {
		l := &s.Lanes[i]
		for rate := rateOf(l); rate >= 0; rate = rateOf(&s.Lanes[rate]) {
			depths[place{l.Component, l.Word}]++
		}
	}
	slices.SortStableFunc(s.Lanes, func(a, b Lane) int {
		return cmp.Or(cmp.Compare(a.Level, b.Level), depths[place{a.Component, a.Word}]-depths[place{b.Component, b.Word}])
	})
	index()
	for i := range s.Lanes {
		l := &s.Lanes[i]
		l.Rate = rateOf(l)
		if l.Form == Fixed && l.Rate >= 0 && s.Lanes[l.Rate].Form == Fixed {
			l.RateScale = s.Lanes[l.Rate].Step / l.Step
		}
		l.fine = l.Form == Fixed && l.Step < math.MaxFloat32/(1<<32)
		l.Plain = l.Form != Float && l.Form != Ref && !l.Time && (l.Rate < 0 || l.RateScale != 0)
		for level := l.Level; level < Levels; level++ {
			s.Visible[level]++
		}
	}
	s.RoleLane = s.laneAt[place{-1, 1}]
	s.KeyLane = s.laneAt[place{-1, 2}]
}

// assignContexts gives a kind's own shape new contexts. Its other shapes share them.
func (p *Protocol) assignContexts(s *Shape) {
	own := p.kinds[s.KindIndex].shape
	if own == nil {
		s.MaskContext = p.Contexts
		s.masks = (s.Visible[Team] + MaskLanes - 1) / MaskLanes
		p.Contexts += contextsEach * s.masks
		for i := range s.Visible[Team] {
			s.Lanes[i].Context = p.Contexts
			p.Contexts += contextsEach
		}
		return
	}
	s.MaskContext = own.MaskContext
	s.masks = own.masks
	for i := range s.Lanes {
		if j, ok := own.Find(&s.Lanes[i]); ok {
			s.Lanes[i].Context = own.Lanes[j].Context
		}
	}
}

// MaskContextOf returns the context of the mask that starts at a lane.
func (s *Shape) MaskContextOf(firstLane int) int {
	return s.MaskContext + contextsEach*min(firstLane/MaskLanes, s.masks-1)
}

// Find returns where the shape has another shape's lane.
func (s *Shape) Find(l *Lane) (int, bool) {
	i, ok := s.laneAt[place{l.Component, l.Word}]
	return i, ok
}

// Has reports whether the shape has a component.
func (s *Shape) Has(component int) bool { return slices.Contains(s.Components, component) }

// Part returns a component's lanes, or nil if it has none here.
func (s *Shape) Part(component int) *Part {
	for i := range s.Parts {
		if s.Parts[i].Component == component {
			return &s.Parts[i]
		}
	}
	return nil
}

// Rebase turns another shape's values into a baseline for this one. Lanes that
// are new, or that the level does not see, have this shape's defaults.
func (s *Shape) Rebase(into []int64, from *Shape, values []int64, level Level) []int64 {
	into = append(into[:0], s.Defaults...)
	for i := range s.Visible[level] {
		if !level.Sees(s.Lanes[i].Level) {
			continue
		}
		if i < len(from.Lanes) && from.Lanes[i].ID == s.Lanes[i].ID {
			into[i] = values[i]
		} else if j, ok := from.Find(&s.Lanes[i]); ok {
			into[i] = values[j]
		}
	}
	return into
}
