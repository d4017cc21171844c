package layout

import (
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
)

// addAudience has those in an audience learn of a component's coming and going.
func (p *Protocol) addAudience(c *Component, audience model.Audience) {
	c.SeenBy |= LevelOf(audience).SeenBy()
	p.HasSubscribers = p.HasSubscribers || audience == model.Subscribers
}

// Divide sets a shape's Seen.
func (p *Protocol) Divide(s *Shape) {
	if s.Seen[Public] != nil {
		return
	}
	for level := range Levels {
		s.Seen[level] = p.ShapeOf(s.KindIndex, p.Toggle(s.KindIndex, p.knownToggles(s, level)))
	}
}

// SeenValues returns a divided shape's values in the lanes of Seen[level], with defaults in those that the level
// spans and does not see. Only [Subscriber] spans any, the team's, so for any other level it returns the values given.
func (s *Shape) SeenValues(level Level, values []int64, scratch *[]int64) []int64 {
	if level != Subscriber {
		return values
	}
	*scratch = s.Seen[level].Rebase(*scratch, s, values, level)
	return *scratch
}

// knownToggles returns the additions and removals that a level learns of: those
// in its audience, and those that follow from them by what components require.
func (p *Protocol) knownToggles(s *Shape, level Level) []int {
	shown := func(id int) bool { return p.Components[id].SeenBy.Has(level) }
	requires := func(id, other int) bool { return slices.Contains(p.Components[id].Requires, other) }
	return slices.DeleteFunc(slices.Clone(s.Toggled), func(id int) bool {
		implied := slices.ContainsFunc(s.Toggled, func(other int) bool {
			if !shown(other) || s.Has(other) != s.Has(id) {
				return false
			}
			return s.Has(id) && requires(other, id) || !s.Has(id) && requires(id, other)
		})
		return !shown(id) && !implied
	})
}

// Template returns what a client reads where it is not sent a component's
// fields: the values that a new entity of the shape would have now.
func (p *Protocol) Template(s *Shape, component int) []uint64 {
	if s.templates == nil || s.tunings != p.tunings {
		s.templates = map[int][]uint64{}
		s.tunings = p.tunings
	}
	words, known := s.templates[component]
	if !known {
		words = p.shapeValues(s, component)
		s.templates[component] = words
	}
	return words
}

// FillUnsent gives the lanes that a level does not see the template's words.
func (p *Protocol) FillUnsent(s *Shape, level Level, words []uint64) {
	for i := s.Visible[level&^Subscriber]; i < len(s.Lanes); i++ {
		if l := &s.Lanes[i]; l.Component >= 0 && !level.Sees(l.Level) {
			words[i] = p.Template(s, l.Component)[l.Word]
		}
	}
	for i := range s.Arrays {
		if a := &s.Arrays[i]; !level.Sees(a.Level) {
			copy(a.InEntity(words), a.InComponent(p.Template(s, a.Component)))
		}
	}
}
