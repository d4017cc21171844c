package stored

import (
	"strings"

	"github.com/chitin-ecs/chitin/ecs"
)

// Gone is the index of what today's schema no longer has.
const Gone = -1

// Lose hears of a value that cannot be kept as it is. what names a field, as
// in "game.Bag.slots.count", and why says what becomes of it.
type Lose func(what, why string)

// Mapping takes the ids and words of an old schema to those of today's.
type Mapping struct {
	Components []Conversion    // by old id
	Records    [3][]Conversion // by [ecs.RecordRole], and then old id

	old, now *Schema
	kinds    map[ecs.Kind]kindPair
	enums    map[[2]string]*enumPair
}

type kindPair struct{ old, now *Kind }

// Conversion takes one component or record to today's.
type Conversion struct {
	Old, New *Group // New is nil if it is gone
	ID       int    // today's, or [Gone]
	Fields   []FieldConversion
	Thinkers []int // today's index of each old one, or [Gone]
}

// FieldConversion takes one of the old fields to today's.
type FieldConversion struct {
	Old, New *Field // New is nil if it is gone
	Index    int    // today's, or [Gone]
	convert  converter
}

// Map pairs what two schemas have by name, then by `was`, and then by name
// without the package where only one on each side has it. now is from [Describe].
func Map(old, now *Schema) *Mapping {
	m := &Mapping{old: old, now: now, kinds: map[ecs.Kind]kindPair{}, enums: map[[2]string]*enumPair{}}
	for i, at := range match(old.Kinds, now.Kinds, func(k *Kind) (string, string) { return k.Name, k.was }) {
		m.kinds[old.Kinds[i].Kind] = kindPair{&old.Kinds[i], item(now.Kinds, at)}
	}
	m.Components = m.mapGroups(old.Components, now.Components)
	for role := range m.Records {
		m.Records[role] = m.mapGroups(*old.records()[role], *now.records()[role])
	}
	return m
}

// Kind describes an old kind in both schemas. now is nil if it is gone, and
// both are for [ecs.NoKind] or a number that the old schema did not have.
func (m *Mapping) Kind(kind ecs.Kind) (old, now *Kind) { return m.kinds[kind].old, m.kinds[kind].now }

// Convert overwrites to, which has New.Words and holds the values that new
// fields are to start with, with all that it can keep of from, which has Old.Words.
func (c *Conversion) Convert(from, to []uint64, lose Lose) { convertFields(c.Fields, from, to, lose) }

// Convert is [Conversion.Convert] for one field. It too takes whole groups' words.
func (f *FieldConversion) Convert(from, to []uint64, lose Lose) {
	if f.New == nil {
		f.convert(nil, nil, lose)
	} else {
		f.convert(f.Old.Cut(from), f.New.Cut(to), lose)
	}
}

func convertFields(fields []FieldConversion, from, to []uint64, lose Lose) {
	for i := range fields {
		fields[i].Convert(from, to, lose)
	}
}

func (m *Mapping) mapGroups(old, now []Group) []Conversion {
	conversions := make([]Conversion, len(old))
	for i, at := range match(old, now, func(g *Group) (string, string) { return g.Name, g.was }) {
		c := &conversions[i]
		if c.Old, c.ID = &old[i], Gone; at == Gone || now[at].Resource != old[i].Resource {
			continue
		}
		c.New, c.ID = &now[at], at
		c.Fields = m.mapFields(c.Old.Name, c.Old.Fields, c.New.Fields)
		c.Thinkers = match(c.Old.Thinkers, c.New.Thinkers, func(t *Thinker) (string, string) { return t.Name, "" })
	}
	return conversions
}

func (m *Mapping) mapFields(owner string, old, now []Field) (fields []FieldConversion) {
	for i, at := range match(old, now, func(f *Field) (string, string) { return f.Name, f.was }) {
		f, path := FieldConversion{Old: &old[i], New: item(now, at), Index: at}, owner+"."+old[i].Name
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

// match returns the index in now of each of old, or Gone. No two get the same.
func match[T any](old, now []T, names func(*T) (name, was string)) []int {
	same := func(name, _ string) string { return name }
	earlier := func(name, was string) string { return strings.TrimSuffix(name, bare(name, "")) + was }
	bareEarlier := func(_, was string) string { return was }

	found, taken := make([]int, len(old)), make([]bool, len(now))
	for i := range found {
		found[i] = Gone
	}
	for _, keys := range [][2]func(name, was string) string{{same, same}, {same, earlier}, {bare, bare}, {bare, bareEarlier}} {
		olds := indexUnique(old, names, keys[0], func(i int) bool { return found[i] != Gone })
		for key, at := range indexUnique(now, names, keys[1], func(i int) bool { return taken[i] }) {
			if i, ok := olds[key]; ok && i != Gone && at != Gone {
				found[i], taken[at] = at, true
			}
		}
	}
	return found
}

func bare(name, _ string) string { return name[strings.LastIndex(name, ".")+1:] }

// indexUnique finds the items that are not yet matched by key, with Gone for a key that several have.
func indexUnique[T any](items []T, names func(*T) (string, string), keyOf func(name, was string) string, matched func(int) bool) map[string]int {
	byKey := map[string]int{}
	for i := range items {
		key := keyOf(names(&items[i]))
		if matched(i) || bare(key, "") == "" {
			continue
		}
		if _, repeated := byKey[key]; repeated {
			byKey[key] = Gone
		} else {
			byKey[key] = i
		}
	}
	return byKey
}
