package model

import (
	"cmp"
	"slices"
)

// Origin is a kind and set of components in the old schema.
type Origin struct {
	Kind       uint32
	Components []int
	Resources  bool // it is the entity that carries them
	// Saved leaves behind, with no loss, what either schema says not to save.
	Saved bool

	// These are in the new schema, and may be zero.
	Become *Kind // in place of the old one's partner
	Gain   []int // components beside those that the entities have anyway
}

// Plan says what becomes of the entities of one [Origin].
type Plan struct {
	Kind       uint32
	Components []int      // in rising order
	Words      []uint64   // that a new entity would have, for each of the components in turn
	Open       []FieldRef // the parameters that have no value there
	// Unset lists those of them that are saved, and that no move fills.
	Unset []FieldRef
	// Kept lists the components that the entities had and still have.
	Kept []*ComponentPair
	// Split lists those that they no longer have, but of which some field has moved.
	Split []*ComponentPair
	Moves []FieldMove
}

// Plan gives entities the components that their kind has gained, those that their fields have moved to, and all
// that these require. It takes away those that the kind has lost. It returns nil if the entities go.
func (m *Mapping) Plan(o Origin, lose Lose) *Plan {
	old, now := m.Kind(o.Kind)
	now = cmp.Or(o.Become, now)
	var p *Plan
	switch {
	case old != nil && now == nil:
		lose(old.Name, "the kind is gone, and its entities with it", CauseRemoved)
		return nil
	case o.Resources:
		p = m.New.plan(nil, m.New.resources())
	default:
		p = m.New.plan(now, m.New.withRequired(m.members(&o, old, now)))
	}

	starts := map[int]int{}
	words := 0
	for _, id := range p.Components {
		starts[id] = words
		words += m.New.Components[id].Words
	}
	from := 0
	for _, id := range o.Components {
		p.add(&o, &m.Components[id], from, starts, lose)
		from += m.Old.Components[id].Words
	}
	if o.Resources && len(p.Components) == 0 {
		return nil
	}
	p.findUnset(m.New)
	return p
}

func (p *Plan) findUnset(s *Schema) {
	filled := map[FieldRef]bool{}
	for _, move := range p.Moves {
		filled[FieldRef{move.To.ID, move.Index}] = true
	}
	for _, open := range p.Open {
		if c := &s.Components[open.Component]; !filled[open] && !c.Transient && !c.Fields[open.Field].Transient {
			p.Unset = append(p.Unset, open)
		}
	}
}

// add plans for one old component, whose words start at from. starts has those of the new components.
func (p *Plan) add(o *Origin, c *ComponentPair, from int, starts map[int]int, lose Lose) {
	placed := make([]bool, len(c.Fields))
	before := len(p.Moves)
	for i := range c.kept {
		f := &c.kept[i]
		to, has := starts[f.To.ID]
		placed[f.OldIndex] = has || o.leavesField(f)
		if has && !o.leavesField(f) {
			p.Moves = append(p.Moves, FieldMove{f, from, to})
		}
	}
	why := "the entity's kind no longer has it"
	switch {
	case o.leaves(c):
		return
	case c.New != nil && slices.Contains(p.Components, c.New.ID):
		p.Kept = append(p.Kept, c)
	case len(p.Moves) > before:
		p.Split = append(p.Split, c)
	case c.New == nil:
		lose(c.Old.Name, "the component is gone", CauseRemoved)
		return
	default:
		lose(c.Old.Name, why, CauseRemoved)
		return
	}
	for i := range c.Fields {
		switch f := &c.Fields[i]; {
		case placed[i] || o.Saved && f.Old.Transient:
		case f.New == nil && !f.Moved:
			lose(f.path, whyFieldIsGone, CauseRemoved)
		default:
			lose(f.path, why, CauseRemoved)
		}
	}
}

// leaves reports whether a component is left behind as unsaved.
func (o *Origin) leaves(c *ComponentPair) bool {
	return o.Saved && (c.Old.Transient || c.New != nil && c.New.Transient)
}

func (o *Origin) leavesField(f *ComponentField) bool {
	return o.Saved && (f.From.Transient || f.Old.Transient || f.To.Transient || f.New.Transient)
}

func (s *Schema) plan(kind *Kind, components []int) *Plan {
	t := s.Template(kind, components)
	p := &Plan{Components: components, Words: slices.Concat(t.Values...), Open: t.Open}
	if kind != nil {
		p.Kind = kind.ID
	}
	return p
}

func (s *Schema) resources() (ids []int) {
	for id := range s.Components {
		if s.Components[id].Resource {
			ids = append(ids, id)
		}
	}
	return ids
}

// withRequired returns the components and all that must come with them, in rising order.
func (s *Schema) withRequired(components []int) []int {
	all := slices.Clone(components)
	for _, id := range components {
		all = append(all, s.Components[id].Requires...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Has reports whether a component is one of the kind's own. A nil kind has none.
func (k *Kind) Has(component int) bool { return k != nil && slices.Contains(k.Components, component) }

// members returns the new ids of an entity's components, after the changes to its kind, if it has one.
func (m *Mapping) members(o *Origin, old, now *Kind) []int {
	members := slices.Clone(o.Gain)
	var had []int // the kind's, by new ids
	if old != nil {
		had = m.newIDs(old.Components)
	}
	for id := range m.New.Components {
		if now.Has(id) && !slices.Contains(had, id) {
			members = append(members, id)
		}
	}
	for _, id := range o.Components {
		c := &m.Components[id]
		own := c.New != nil && (c.New.Mandatory || now.Has(c.New.ID))
		takenAway := old.Has(id) && !own
		if c.New != nil && (own || !takenAway && !o.leaves(c)) {
			members = append(members, c.New.ID)
		}
		for i := range c.kept {
			f := &c.kept[i]
			if f.Moved && !o.leavesField(f) && (now.Has(f.To.ID) || !takenAway && !slices.Contains(had, f.To.ID)) {
				members = append(members, f.To.ID)
			}
		}
	}
	return members
}

// newIDs leaves out the components that are gone.
func (m *Mapping) newIDs(old []int) (ids []int) {
	for _, id := range old {
		if now := m.Components[id].New; now != nil {
			ids = append(ids, now.ID)
		}
	}
	return ids
}
