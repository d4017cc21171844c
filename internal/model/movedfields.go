package model

import (
	"slices"
	"strconv"
	"strings"
)

// pairComponentFields pairs the fields within each pair of components, and then those that are left across components.
func (m *Mapping) pairComponentFields() {
	targets := map[FieldRef]FieldRef{} // the new place of each old field
	for id, c := range m.Components {
		if c.New == nil {
			continue
		}
		for i, at := range pair(c.Old.Fields, c.New.Fields) {
			if at != Gone {
				targets[FieldRef{id, i}] = FieldRef{c.New.ID, at}
			}
		}
	}
	if m.Old.hasMovedFields() || m.New.hasMovedFields() {
		m.addMoves(targets)
	}

	m.Fields = make([]ComponentField, 0, len(targets))
	build := converters{Mapping: m}
	for id := range m.Components {
		c := &m.Components[id]
		first := len(m.Fields)
		for i := range c.Old.Fields {
			f := FieldPair{Old: &c.Old.Fields[i], Index: Gone}
			to, stays := targets[FieldRef{id, i}]
			if !stays {
				c.Fields = append(c.Fields, build.fieldPair(c.Old.Name, f))
				continue
			}
			owner := &m.New.Components[to.Component]
			f.Moved = owner != c.New
			paired := build.fieldPair(c.Old.Name, FieldPair{Old: f.Old, New: &owner.Fields[to.Field], Index: to.Field, Moved: f.Moved})
			m.Fields = append(m.Fields, ComponentField{From: c.Old, To: owner, OldIndex: i, FieldPair: paired})
			if f.Moved {
				paired = build.fieldPair(c.Old.Name, f)
			}
			c.Fields = append(c.Fields, paired)
		}
		c.kept = m.Fields[first:]
	}
}

func (s *Schema) hasMovedFields() bool {
	return slices.ContainsFunc(s.Components, func(c Component) bool {
		return slices.ContainsFunc(c.Fields, func(f Field) bool { return slices.ContainsFunc(f.Was, isPath) })
	})
}

// addMoves pairs the fields that are not yet in targets, by names that include their components.
// A field cannot move between a component and a resource.
func (m *Mapping) addMoves(targets map[FieldRef]FieldRef) {
	oldPaired, newPaired := map[FieldRef]bool{}, map[FieldRef]bool{}
	for from, to := range targets {
		oldPaired[from] = true
		newPaired[to] = true
	}
	oldOwners, newOwners := m.owners()
	olds, oldRefs := oldOwners.unpairedFields(oldPaired, newOwners)
	news, newRefs := newOwners.unpairedFields(newPaired, oldOwners)
	for i, at := range pair(olds, news) {
		if at != Gone && m.Old.Components[oldRefs[i].Component].Resource == m.New.Components[newRefs[at].Component].Resource {
			targets[oldRefs[i]] = newRefs[at]
		}
	}
}

// owners is the components of one schema, as a moved field's `was` names them.
type owners struct {
	side[Component]
	// labels has a text for each, which it shares with only its partner in the other schema.
	labels []string
	// Each of these indexes goes by names with packages, and then without.
	names, earlierNames [2]nameIndex
}

func (m *Mapping) owners() (old, now *owners) {
	old, now = newOwners(m.Old, "old "), newOwners(m.New, "new ")
	for id, c := range m.Components {
		if c.New != nil {
			now.labels[c.New.ID] = old.labels[id]
		}
	}
	return old, now
}

func newOwners(s *Schema, prefix string) *owners {
	o := &owners{side: newSide(s.Components)}
	for id := range s.Components {
		o.labels = append(o.labels, prefix+strconv.Itoa(id))
	}
	for i, spell := range []spelling{withPackage, withoutPackage} {
		o.names[i] = o.byName(spell)
		o.earlierNames[i] = o.byWas(spell)
	}
	return o
}

// unpairedFields names each field that has no partner, now and earlier, by its component's label and its own name.
func (o *owners) unpairedFields(paired map[FieldRef]bool, other *owners) (fields []Rename, refs []FieldRef) {
	for id, c := range o.items {
		for i, f := range c.Fields {
			if paired[FieldRef{id, i}] {
				continue
			}
			field := Rename{Name: o.labels[id] + "/" + f.Name}
			for _, was := range f.Was {
				owner := o.labels[id]
				dot := strings.LastIndexByte(was, '.')
				if dot >= 0 {
					owner = o.label(was[:dot], c.Name, other)
				}
				field.Was = append(field.Was, owner+"/"+was[dot+1:])
			}
			fields = append(fields, field)
			refs = append(refs, FieldRef{id, i})
		}
	}
	return fields, refs
}

// label finds the component that a field of the component user means by a name. It may have that name, or have had it, in either schema.
func (o *owners) label(name, user string, other *owners) string {
	short := ShortName(name)
	if name == short {
		name = withPackage(user, short)
	}
	for i, spelt := range []string{name, short} {
		for _, in := range []*owners{other, o} {
			for _, x := range []nameIndex{in.names[i], in.earlierNames[i]} {
				if id := x.find(spelt); id != Gone {
					return in.labels[id]
				}
			}
		}
	}
	return "gone " + short
}
