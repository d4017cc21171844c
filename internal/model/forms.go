package model

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
)

// Protocol returns only what a server and a client must agree on. It has no values
// and no earlier names, and none of the options that each side may choose for itself.
func (s *Schema) Protocol() *Schema {
	replicated := s.replicatedFields()
	p := s.declarations()
	for id, c := range s.Components {
		p.Components[id].Replicate = Some(c.Replicate.Or(Nobody))
		p.Components[id].Derives = c.Derives
		p.Components[id].Fields = reduceFields(c.Fields, withoutBounds)
		for i, f := range c.Fields {
			kept := &p.Components[id].Fields[i]
			kept.Replicate = f.Replicate
			kept.Predicted = f.Predicted
			if isReplicated(f) {
				kept.Relation = f.Relation
			}
			if replicated[f.Rate] {
				kept.Rate = f.Rate
			}
		}
	}
	for role := range StructRecord {
		for _, r := range s.Records(role) {
			*p.records(role) = append(*p.records(role), r.protocol())
		}
	}
	return p
}

func (r *Record) protocol() Record {
	kept := Record{Role: r.Role, ID: r.ID, Name: r.Name, Words: r.Words, Reliable: r.Reliable, Predicted: r.Predicted}
	kept.Fields = reduceFields(r.Fields, func(t Type) Type { return t })
	if r.Reply != nil {
		kept.Reply = new(r.Reply.protocol())
	}
	return kept
}

// Fingerprint returns a hash of [Schema.Protocol].
func (s *Schema) Fingerprint() uint64 {
	sum := sha256.Sum256(s.Protocol().Encode())
	return binary.LittleEndian.Uint64(sum[:])
}

// Storage returns only what gives a world's words their meaning. Worlds whose
// schemas do not differ in this have hashes that compare.
func (s *Schema) Storage() *Schema {
	p := s.declarations()
	for id, c := range s.Components {
		kept := &p.Components[id]
		kept.Fields = reduceFields(c.Fields, withoutOptions)
		for i, f := range c.Fields {
			kept.Fields[i].Parameter = f.Parameter
		}
		for _, thinker := range c.Thinkers {
			kept.Thinkers = append(kept.Thinkers, ThinkerOfAnyPeriod(thinker.Name, thinker.Manual()))
		}
	}
	return p
}

// ThinkerOfAnyPeriod describes a thinker where it matters only whether it has a period.
func ThinkerOfAnyPeriod(name string, manual bool) Thinker {
	if manual {
		return Thinker{Name: name}
	}
	return Thinker{Name: name, Period: 1}
}

// declarations returns the components without their fields, the kinds' components, and the enums' values.
func (s *Schema) declarations() *Schema {
	p := &Schema{}
	for _, c := range s.Components {
		p.Components = append(p.Components, Component{ID: c.ID, Name: c.Name, Resource: c.Resource, Words: c.Words})
	}
	for _, k := range s.Kinds {
		p.Kinds = append(p.Kinds, Kind{ID: k.ID, Name: k.Name, Components: k.Components})
	}
	for _, enum := range s.Enums {
		p.Enums = append(p.Enums, Enum{Name: enum.Name, Values: enum.Values})
	}
	return p
}

// reduceFields keeps the fields' names, and what reduce keeps of each type within them.
func reduceFields(fields []Field, reduce func(Type) Type) (reduced []Field) {
	for _, f := range fields {
		reduced = append(reduced, Field{Name: f.Name, Type: reduceType(f.Type, reduce), Start: f.Start, Words: f.Words})
	}
	return reduced
}

func reduceType(t Type, reduce func(Type) Type) Type {
	t.Fields = reduceFields(t.Fields, reduce)
	if t.Elem != nil {
		t.Elem = new(reduceType(*t.Elem, reduce))
	}
	return reduce(t)
}

// withoutBounds is for state, which is sent as it is, even outside its bounds.
func withoutBounds(t Type) Type {
	t.Min = Opt[float64]{}
	t.Max = Opt[float64]{}
	return t
}

func withoutOptions(t Type) Type {
	kept := Type{Base: t.Base, Optional: t.Optional, Capacity: t.Capacity, Elem: t.Elem, Fields: t.Fields}
	if t.Base == TypeEnum || t.Base == TypeFlags {
		kept.Name = t.Name
	}
	return kept
}

// replicatedFields returns the qualified names of the components' fields that some client gets.
func (s *Schema) replicatedFields() map[string]bool {
	names := map[string]bool{}
	for _, c := range s.Components {
		for _, f := range c.Fields {
			if isReplicated(f) {
				names[c.Name+"."+f.Name] = true
			}
		}
	}
	return names
}

func isReplicated(f Field) bool { return f.Replicate != Nobody }

func (c *Component) isPublic() bool {
	return c.Replicate.Or(Nobody) != Nobody || slices.ContainsFunc(c.Fields, isReplicated)
}
