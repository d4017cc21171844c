package model

import (
	"slices"
	"strings"
)

// Gone is the index of what the new schema does not have.
const Gone = -1

// Lose hears of a value that cannot be kept as it is. what names a field, as
// in "game.Bag.slots.count", and why says what becomes of it.
type Lose func(what, why string)

// Mapping takes the ids and words of one schema, the old, to those of another, the new.
type Mapping struct {
	Old, New   *Schema
	Components []ComponentPair     // by old id
	Records    [roles][]RecordPair // by role, and then old id

	kinds map[uint32]kindPair
	enums map[[2]string]*enumPair
}

// ComponentPair is a component or resource in both schemas.
type ComponentPair struct {
	Old, New *Component // New is nil if it is gone
	Fields   Converter
	Thinkers []int // the new index of each old one, or [Gone]
}

// RecordPair is a record in both schemas.
type RecordPair struct {
	Old, New *Record // New is nil if it is gone
	Fields   Converter
}

// FieldPair is a field in both schemas.
type FieldPair struct {
	Old, New *Field // New is nil if it is gone
	Index    int    // the new one, or [Gone]
	convert  convertFunc
}

type kindPair struct {
	old, now *Kind
	why      string // a value that names it is lost, if it is
}

// Converter has a pair for each old field of a component, record or struct.
type Converter []FieldPair

// Convert overwrites to, which holds the values that new fields are to start
// with, with all that it can keep of from.
func (c Converter) Convert(from, to []uint64, lose Lose) {
	for i := range c {
		c[i].Convert(from, to, lose)
	}
}

// Convert is [Converter.Convert] for one field. It too takes the words of all the fields.
func (f *FieldPair) Convert(from, to []uint64, lose Lose) {
	if f.New == nil {
		f.convert(nil, nil, lose)
	} else {
		f.convert(f.Old.Cut(from), f.New.Cut(to), lose)
	}
}

// Match pairs what two schemas have: by name, then by the new one's `was`, and then
// by name without the package where only one on each side has it.
func Match(old, now *Schema) *Mapping {
	m := &Mapping{Old: old, New: now, kinds: map[uint32]kindPair{}, enums: map[[2]string]*enumPair{}}
	for i, at := range pair(old.Kinds, now.Kinds) {
		kind := kindPair{old: &old.Kinds[i], now: item(now.Kinds, at)}
		if kind.now == nil {
			kind.why = "the kind " + kind.old.Name + " is gone, and becomes none"
		}
		m.kinds[kind.old.ID] = kind
	}
	for id, at := range pair(old.Components, now.Components) {
		c := ComponentPair{Old: &old.Components[id]}
		if at != Gone && now.Components[at].Resource == c.Old.Resource {
			c.New = &now.Components[at]
			c.Fields = m.pairFields(c.Old.Name, c.Old.Fields, c.New.Fields)
			c.Thinkers = pair(c.Old.Thinkers, c.New.Thinkers)
		}
		m.Components = append(m.Components, c)
	}
	for role := range roles {
		for id, at := range pair(old.Records(role), now.Records(role)) {
			r := RecordPair{Old: &old.Records(role)[id], New: item(now.Records(role), at)}
			if r.New != nil {
				r.Fields = m.pairFields(r.Old.Name, r.Old.Fields, r.New.Fields)
			}
			m.Records[role] = append(m.Records[role], r)
		}
	}
	return m
}

// Kind describes an old kind in both schemas. now is nil if it is gone, and
// both are for an id that the old schema does not have, such as 0.
func (m *Mapping) Kind(id uint32) (old, now *Kind) { return m.kinds[id].old, m.kinds[id].now }

func (m *Mapping) pairFields(owner string, old, now []Field) (fields Converter) {
	for i, at := range pair(old, now) {
		f := FieldPair{Old: &old[i], New: item(now, at), Index: at}
		path := owner + "." + f.Old.Name
		if f.New == nil {
			f.convert = losing(path, "the field is gone")
		} else {
			f.convert = m.converter(path, &f.Old.Type, &f.New.Type)
		}
		fields = append(fields, f)
	}
	return fields
}

func item[T any](items []T, index int) *T {
	if index == Gone {
		return nil
	}
	return &items[index]
}

// named is a declaration.
type named interface{ names() (name, was string) }

func (c Component) names() (name, was string) { return c.Name, c.Was }
func (k Kind) names() (name, was string)      { return k.Name, k.Was }
func (r Record) names() (name, was string)    { return r.Name, r.Was }
func (f Field) names() (name, was string)     { return f.Name, f.Was }
func (t Thinker) names() (name, was string)   { return t.Name, "" }
func (e Enum) names() (name, was string)      { return e.Name, "" }

// pair returns the index in now of each of old, or Gone. No two get the same.
func pair[T named](old, now []T) []int {
	type key = func(name, was string) string
	full := func(name, _ string) string { return name }
	short := func(name, _ string) string { return ShortName(name) }
	fullWas := func(name, was string) string { return strings.TrimSuffix(name, ShortName(name)) + was }
	shortWas := func(_, was string) string { return was }

	found := slices.Repeat([]int{Gone}, len(old))
	oldPaired := make([]bool, len(old))
	newPaired := make([]bool, len(now))
	for _, keys := range []struct{ old, now key }{{full, full}, {full, fullWas}, {short, short}, {short, shortWas}} {
		olds := indexUnpaired(old, oldPaired, keys.old)
		for key, at := range indexUnpaired(now, newPaired, keys.now) {
			if i, ok := olds[key]; ok && i != Gone && at != Gone {
				found[i] = at
				oldPaired[i] = true
				newPaired[at] = true
			}
		}
	}
	return found
}

// indexUnpaired gives Gone for a key that several items have.
func indexUnpaired[T named](items []T, paired []bool, keyOf func(name, was string) string) map[string]int {
	byKey := map[string]int{}
	for i := range items {
		if paired[i] {
			continue
		}
		key := keyOf(items[i].names())
		if _, repeated := byKey[key]; repeated {
			byKey[key] = Gone
		} else if ShortName(key) != "" {
			byKey[key] = i
		}
	}
	return byKey
}
