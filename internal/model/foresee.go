package model

import "slices"

// WhyUnset is why a field of [Plan.Unset] is a loss.
const WhyUnset = "the parameter is new and has no default, so it is zero or unknown"

// ForeseeSave tells of each loss that some save of the old schema could have, perhaps several times.
func (m *Mapping) ForeseeSave(lose Lose) {
	m.foresee(Origin{Components: m.Old.resources(), Resources: true, Saved: true}, lose)
	for _, k := range m.Old.Kinds {
		if _, now := m.Kind(k.ID); !k.Transient && (now == nil || !now.Transient) {
			m.foresee(Origin{Kind: k.ID, Components: k.Components, Saved: true}, lose)
		}
	}
	for id, c := range m.Old.Components { // any entity may have been given it
		if !c.Resource && !c.Transient {
			m.foresee(Origin{Components: m.Old.withRequired([]int{id}), Saved: true}, lose)
		}
	}
}

func (m *Mapping) foresee(o Origin, lose Lose) {
	p := m.Plan(o, lose)
	if p == nil {
		return
	}
	for _, move := range p.Moves {
		move.Foresee(lose)
	}
	if o.Resources && len(o.Components) == 0 { // they are as in a new world
		return
	}
	for _, ref := range p.Unset {
		lose(m.New.FieldName(ref), WhyUnset, CauseRemoved)
	}
	for _, c := range slices.Concat(p.Kept, p.Split) {
		for i, thinker := range c.Old.Thinkers {
			if !slices.Contains(p.Kept, c) || c.Thinkers[i] == Gone {
				lose(c.Old.Name+"."+thinker.Name, "the thinker is gone", CauseRemoved)
			}
		}
	}
}

// FieldName returns a field's name, as in "game.Health.lost".
func (s *Schema) FieldName(ref FieldRef) string {
	c := &s.Components[ref.Component]
	return c.Name + "." + c.Fields[ref.Field].Name
}
