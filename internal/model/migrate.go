package model

import "slices"

// valueKey is a component's values in a kind, or with kind 0 its defaults.
type valueKey struct {
	kind      uint32
	component int
}

// valueStarts returns where each is in [Schema.Values].
func (s *Schema) valueStarts() map[valueKey]int {
	starts := map[valueKey]int{}
	words := 0
	add := func(kind uint32, id int) {
		starts[valueKey{kind, id}] = words
		words += s.Components[id].Words
	}
	for id := range s.Components {
		add(0, id)
	}
	for _, k := range s.Kinds {
		for _, id := range k.Components {
			add(k.ID, id)
		}
	}
	return starts
}

// Move is a component that stays, and where its words start among the old and the new.
type Move struct {
	*ComponentPair
	From, To int
}

// ValueMoves lists each part of the old [Schema.Values] that has a place in the new.
// The others describe nothing that can exist now.
func (m *Mapping) ValueMoves() (moves []Move) {
	newStarts := m.New.valueStarts()
	from := 0
	add := func(newKind uint32, id int) {
		c := &m.Components[id]
		if c.New != nil {
			if to, stays := newStarts[valueKey{newKind, c.New.ID}]; stays {
				moves = append(moves, Move{c, from, to})
			}
		}
		from += c.Old.Words
	}
	for id := range m.Components {
		add(0, id)
	}
	for _, k := range m.Old.Kinds {
		_, now := m.Kind(k.ID)
		for _, id := range k.Components {
			if now == nil {
				from += m.Old.Components[id].Words
			} else {
				add(now.ID, id)
			}
		}
	}
	return moves
}

// ConvertValues overwrites the new schema's values with each of the old ones that still has a place.
func (m *Mapping) ConvertValues(from, to []uint64) {
	for _, move := range m.ValueMoves() {
		move.Fields.Convert(from[move.From:], to[move.To:], IgnoreLoss)
	}
}

// Plan says what becomes of the entities that have one old kind and set of components.
type Plan struct {
	Kind       uint32
	Components []int      // in rising order
	Words      []uint64   // that a new entity would have, for each of the components in turn
	Open       []FieldRef // the parameters that have no value there
	Moves      []Move
}

// Plan gives entities the components that their kind has gained and all that these
// require, and takes away those that it has lost. With resources, it is for the
// entity that carries them. It returns nil if the entities go.
func (m *Mapping) Plan(oldKind uint32, oldComponents []int, resources bool, lose Lose) *Plan {
	old, now := m.Kind(oldKind)
	var p *Plan
	switch {
	case old != nil && now == nil:
		lose(old.Name, "the kind is gone, and its entities with it", CauseRemoved)
		return nil
	case resources:
		p = m.New.plan(nil, m.New.resources())
	default:
		p = m.New.plan(now, m.New.withRequired(m.members(old, now, oldComponents)))
	}

	starts := map[int]int{}
	words := 0
	for _, id := range p.Components {
		starts[id] = words
		words += m.New.Components[id].Words
	}
	from := 0
	for _, id := range oldComponents {
		c := &m.Components[id]
		if c.New == nil {
			lose(c.Old.Name, "the component is gone", CauseRemoved)
		} else if to, stays := starts[c.New.ID]; stays {
			p.Moves = append(p.Moves, Move{c, from, to})
		} else {
			lose(c.Old.Name, "the entity's kind no longer has it", CauseRemoved)
		}
		from += c.Old.Words
	}
	if resources && len(p.Components) == 0 {
		return nil
	}
	return p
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

// members returns the new ids of an entity's components, after the changes to its kind, if it has one.
func (m *Mapping) members(old, now *Kind, components []int) (members []int) {
	var had, has []int // the kind's, by new ids
	if old != nil {
		had = m.newIDs(old.Components)
		has = now.Components
	}
	for _, id := range m.newIDs(components) {
		if slices.Contains(has, id) || !slices.Contains(had, id) {
			members = append(members, id)
		}
	}
	for _, id := range has {
		if !slices.Contains(had, id) {
			members = append(members, id)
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
