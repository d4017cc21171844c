package model

// Merge lets an enum value, flag or kind that has no partner become the one that lists it in `was`, although that
// has a partner already. It is for stored data, which goes one way: between a client and a server it could not be undone.
func (m *Mapping) Merge() *Mapping {
	if m.merged {
		return m
	}
	m.merged = true
	for names, p := range m.enums {
		heirs := newSide(m.New.Enum(names[1]).renames()).byWas(withPackage)
		for i, name := range m.Old.Enum(names[0]).Values {
			if p.indexes[i] == Gone {
				p.indexes[i] = heirs.find(name)
			}
		}
	}
	heirs := newSide(m.New.Kinds).byWas(withPackage)
	for id, kind := range m.kinds {
		if heir := heirs.find(kind.old.Name); kind.now == nil && heir != Gone {
			m.kinds[id] = kindPair{old: kind.old, now: &m.New.Kinds[heir], merged: true}
		}
	}
	return m
}
