package model

// Gone is the index of what the new schema does not have.
const Gone = -1

// Mapping takes the ids and words of one schema, the old, to those of another, the new.
type Mapping struct {
	Old, New   *Schema
	Components []ComponentPair     // by old id
	Records    [roles][]RecordPair // by role, and then old id
	// Fields has each field of a component or resource that is in both schemas, moved or not, in the old one's order.
	Fields []ComponentField

	kinds  map[uint32]kindPair
	enums  map[[2]string]*enumPair
	merged bool
}

// ComponentPair is a component or resource in both schemas.
type ComponentPair struct {
	Old, New *Component // New is nil if it is gone
	Fields   Converter  // which leaves alone those that have moved to another component
	Thinkers []int      // the new index of each old one, or [Gone]

	kept []ComponentField // its part of [Mapping.Fields]
}

// ComponentField is a field of a component or resource in both schemas.
type ComponentField struct {
	From, To *Component // its old and its new component
	OldIndex int        // among From's fields
	FieldPair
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
	// Moved marks a field that is now in another component. In a [ComponentPair], its New is nil, and it loses nothing.
	Moved bool

	mapping *Mapping
	path    string // as in "game.Bag.slots"
	convert convertFunc
}

type kindPair struct {
	old, now *Kind
	why      string // a value that names it is lost, if it is
	merged   bool   // now is another's partner too, and keeps that one's values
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

// Foresee tells of each loss that some value of the field could have.
func (f *FieldPair) Foresee(lose Lose) { converters{f.mapping, lose}.field(f) }

// Retyped reports whether the old type, or any type within it, cannot become the new one.
func (f *FieldPair) Retyped() (retyped bool) {
	f.Foresee(func(_, _ string, cause Cause) { retyped = retyped || cause == CauseRetyped })
	return retyped
}

// Match pairs what two schemas have, whichever is the later: by name, then by now's `was`, then by
// old's `was`, and then by a `was` that they share. It does the same again without the
// packages, where only one on each side has the name.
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
			c.Thinkers = pair(c.Old.Thinkers, c.New.Thinkers)
		}
		m.Components = append(m.Components, c)
	}
	m.pairComponentFields()
	for role := range roles {
		for id, at := range pair(old.Records(role), now.Records(role)) {
			r := RecordPair{Old: &old.Records(role)[id], New: item(now.Records(role), at)}
			if r.New != nil {
				r.Fields = converters{Mapping: m}.fields(r.Old.Name, r.Old.Fields, r.New.Fields)
			}
			m.Records[role] = append(m.Records[role], r)
		}
	}
	return m
}

// Kind describes an old kind in both schemas. now is nil if it is gone, and
// both are for an id that the old schema does not have, such as 0.
func (m *Mapping) Kind(id uint32) (old, now *Kind) { return m.kinds[id].old, m.kinds[id].now }

func item[T any](items []T, index int) *T {
	if index == Gone {
		return nil
	}
	return &items[index]
}
