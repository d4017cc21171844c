package model

import (
	"fmt"
	"slices"
	"strconv"
)

// paddingPrefix starts the name of a component that holds the place of an id which the client's world has taken.
const paddingPrefix = "#"

// Mirror returns the client's schema with all that only the server has: kinds, enum values and public components. Each kind has
// the server's components, and those of the client's that the server does not know. The client's ids, numbers and
// values stay, and its fields get the server's steps. The components that it gains have ids from firstID on. There must be no [Adaptation.Breaks].
func (a *Adaptation) Mirror(firstID int) (*Schema, error) {
	m := new(*a.Client)
	m.Components = slices.Clone(m.Components)
	m.Kinds = slices.Clone(m.Kinds)
	m.Enums = slices.Clone(m.Enums)

	ids := a.addComponents(m, firstID)
	if len(m.Components) > maxComponents {
		return nil, fmt.Errorf("the client has no room for more than %d types of component", maxComponents)
	}
	a.takeSteps(m)
	a.addEnumValues(m)
	a.addKinds(m, ids)
	return m, nil
}

// addComponents returns the mirror's id of each of the server's, or Gone.
func (a *Adaptation) addComponents(m *Schema, firstID int) (ids []int) {
	for _, c := range a.down.Components {
		switch {
		case c.New != nil:
			ids = append(ids, c.New.ID)
		case !c.Old.isPublic() && (!c.Old.Resource || len(m.resources()) > 0): // the resources' entity may be sent
			ids = append(ids, Gone)
		default:
			for id := len(m.Components); id < firstID; id++ {
				m.Components = append(m.Components, Component{ID: id, Name: paddingPrefix + strconv.Itoa(id)})
			}
			ids = append(ids, len(m.Components))
			m.Components = append(m.Components, newComponent(len(m.Components), &c))
		}
	}
	return ids
}

// newComponent leaves out the fields that the client has in another component.
func newComponent(id int, c *ComponentPair) Component {
	added := Component{ID: id, Name: c.Old.Name, Resource: c.Old.Resource, Replicate: c.Old.Replicate}
	for _, f := range c.Fields {
		if !f.Moved && isReplicated(*f.Old) {
			field := *f.Old
			field.Was = nil
			field.Open = false
			added.Fields = append(added.Fields, field)
		}
	}
	added.Fields, added.Words = LayOut(added.Fields)
	added.Defaults = make([]uint64, added.Words)
	return added
}

// takeSteps is for the code that allows for rounding, which must do the same on both sides.
func (a *Adaptation) takeSteps(m *Schema) {
	for _, f := range a.down.Fields {
		if isReplicated(*f.Old) && f.Old.Type.Step != f.New.Type.Step && f.Carries() {
			c := &m.Components[f.To.ID]
			c.Fields = slices.Clone(c.Fields)
			c.Fields[f.Index].Type.Step = f.Old.Type.Step
		}
	}
}

// addEnumValues gives each of the mirror's types all that the server may put in it.
func (a *Adaptation) addEnumValues(m *Schema) {
	done := map[[2]string]bool{}
	extend := func(_ string, server, client *Type) {
		names := [2]string{server.Name, client.Name}
		if server.Base != client.Base || server.Base != TypeEnum && server.Base != TypeFlags || done[names] {
			return
		}
		done[names] = true
		from := a.Server.Enum(server.Name)
		if m.Enum(client.Name) == nil {
			m.Enums = append(m.Enums, Enum{Name: client.Name, Flags: from.Flags})
		}
		m.Enum(client.Name).addValuesOf(from)
	}
	pairs := Match(a.Server, withEnumsOf(m, a.Server))
	for _, f := range pairs.Fields {
		pairTypes("", &f.Old.Type, &f.New.Type, extend)
	}
	for role := range StructRecord {
		for _, r := range pairs.Records[role] {
			for old, now := r.Old, r.New; old != nil && now != nil; old, now = old.Reply, now.Reply {
				pairTypes("", &Type{Base: TypeStruct, Fields: old.Fields}, &Type{Base: TypeStruct, Fields: now.Fields}, extend)
			}
		}
	}
}

// withEnumsOf returns a schema that has another's enums after its own.
func withEnumsOf(s, other *Schema) *Schema {
	joined := *s
	joined.Enums = slices.Concat(s.Enums, other.Enums)
	return &joined
}

func (e *Enum) addValuesOf(other *Enum) {
	has := map[string]bool{}
	for _, name := range e.Values {
		has[name] = true
	}
	e.Values = slices.Clone(e.Values)
	for i, at := range pair(other.renames(), e.renames()) {
		if name := other.Values[i]; at == Gone && !has[name] && len(e.Values) < e.mostValues() {
			e.Values = append(e.Values, name)
		}
	}
}

func (a *Adaptation) addKinds(m *Schema, componentIDs []int) {
	ids := a.kindIDs()
	for i := range a.Server.Kinds {
		k := &a.Server.Kinds[i]
		_, known := a.down.Kind(k.ID)
		like := a.nearestKnown(k)
		components := a.ownComponents(k, like)
		for _, id := range k.Components {
			if componentIDs[id] != Gone {
				components = append(components, componentIDs[id])
			}
		}
		t := m.Template(like, m.withRequired(components))
		if known == nil {
			m.Kinds = append(m.Kinds, Kind{ID: ids[k.ID], Name: k.Name, Extends: ids[k.Extends], Components: t.Components, Values: t.Values})
			continue
		}
		kept := m.Kind(known.ID)
		kept.Components = t.Components
		kept.Values = t.Values
		kept.Open = slices.DeleteFunc(t.Open, func(ref FieldRef) bool { return !slices.Contains(known.Open, ref) })
	}
}

// kindIDs returns the mirror's id for each of the server's kinds.
func (a *Adaptation) kindIDs() map[uint32]uint32 {
	taken := map[uint32]bool{0: true}
	for _, k := range a.Client.Kinds {
		taken[k.ID] = true
	}
	ids := map[uint32]uint32{}
	for _, k := range a.Server.Kinds {
		id := k.ID
		if _, known := a.down.Kind(id); known != nil {
			ids[k.ID] = known.ID
			continue
		}
		for taken[id] {
			id++
		}
		taken[id] = true
		ids[k.ID] = id
	}
	return ids
}

// nearestKnown returns the client's kind for one of the server's, or for the nearest that it extends, or nil.
func (a *Adaptation) nearestKnown(k *Kind) *Kind {
	for k != nil {
		if _, known := a.down.Kind(k.ID); known != nil {
			return known
		}
		k, _ = a.down.Kind(k.Extends)
	}
	return nil
}

// ownComponents returns those that a server's kind keeps from the client's, which may be nil: the
// ones that the server does not know, and the ones with a field that it has elsewhere in the kind.
func (a *Adaptation) ownComponents(server, client *Kind) (kept []int) {
	for _, f := range a.down.Fields {
		if f.Moved && server.Has(f.From.ID) && (client == nil || client.Has(f.To.ID)) {
			kept = append(kept, f.To.ID)
		}
	}
	for i := 0; client != nil && i < len(client.Components); i++ {
		if id := client.Components[i]; a.up.Components[id].New == nil {
			kept = append(kept, id)
		}
	}
	return kept
}
