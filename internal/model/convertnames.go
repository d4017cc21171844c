package model

import "math/bits"

const whyUnnamed = "a value that had no name is gone"

func (c converters) kind(path string) convertFunc {
	for i := 0; c.foresee != nil && i < len(c.Old.Kinds); i++ {
		if kind := c.kinds[c.Old.Kinds[i].ID]; kind.now == nil {
			c.foresee(path, kind.why, CauseUnnamed)
		}
	}
	return func(from, to []uint64, lose Lose) {
		switch kind := c.kinds[uint32(from[0])]; {
		case kind.now != nil:
			to[0] = uint64(kind.now.ID)
		case kind.old != nil:
			lose(path, kind.why, CauseUnnamed)
			to[0] = 0
		case from[0] != 0 && c.New.Kind(uint32(from[0])) != nil:
			lose(path, whyUnnamed, CauseUnnamed)
			to[0] = 0
		default:
			to[0] = from[0]
		}
	}
}

// enumPair maps values by name, whatever the two types are called.
type enumPair struct {
	why     []string // each old one is lost, if it is
	indexes []int    // the new one of each, or Gone
	count   int      // of the new values
}

// EnumValues returns the new index of each value of an old enum or flags type in a new one, or [Gone].
// Unlike the converters, it is not safe for concurrent use.
func (m *Mapping) EnumValues(oldName, newName string) []int {
	return m.enumPair(oldName, newName).indexes
}

func (m *Mapping) enumPair(oldName, newName string) *enumPair {
	key := [2]string{oldName, newName}
	if p := m.enums[key]; p != nil {
		return p
	}
	old, now := m.Old.Enum(oldName), m.New.Enum(newName)
	p := &enumPair{why: make([]string, len(old.Values)), indexes: pair(old.renames(), now.renames()), count: len(now.Values)}
	for i, index := range p.indexes {
		if index == Gone {
			p.why[i] = "the value " + old.Values[i] + " is gone"
		}
	}
	m.enums[key] = p
	return p
}

// renames returns every value, with any earlier names.
func (e *Enum) renames() []Rename {
	was := make(map[string][]string, len(e.Renamed))
	for _, rename := range e.Renamed {
		was[rename.Name] = rename.Was
	}
	all := make([]Rename, len(e.Values))
	for i, name := range e.Values {
		all[i] = Rename{name, was[name]}
	}
	return all
}

// index maps a value or a bit, or returns [Unknown]. One that has no name, as Go code can make, stays while it has none.
func (p *enumPair) index(path string, old uint64, lose Lose) uint64 {
	switch {
	case old < uint64(len(p.indexes)) && p.indexes[old] != Gone:
		return uint64(p.indexes[old])
	case old < uint64(len(p.indexes)):
		lose(path, p.why[old], CauseUnnamed)
	case old >= uint64(p.count):
		return old
	default:
		lose(path, whyUnnamed, CauseUnnamed)
	}
	return Unknown
}

// enum is for flags too. A shift by Unknown leaves no flag.
func (c converters) enum(path string, old, now *Type) convertFunc {
	p := c.enumPair(old.Name, now.Name)
	for i := 0; c.foresee != nil && i < len(p.why); i++ {
		if p.indexes[i] == Gone {
			c.foresee(path, p.why[i], CauseUnnamed)
		}
	}
	switch {
	case old.Base == TypeFlags:
		return func(from, to []uint64, lose Lose) {
			to[0] = 0
			for rest := from[0]; rest != 0; rest &= rest - 1 {
				to[0] |= 1 << p.index(path, uint64(bits.TrailingZeros64(rest)), lose)
			}
		}
	case now.Base == TypeFlags:
		return func(from, to []uint64, lose Lose) {
			if from[0] >= uint64(len(p.indexes)) {
				lose(path, whyUnnamed, CauseUnnamed)
				to[0] = 0
			} else {
				to[0] = 1 << p.index(path, from[0], lose)
			}
		}
	}
	return func(from, to []uint64, lose Lose) { to[0] = p.index(path, from[0], lose) }
}
