package model

import (
	"cmp"
	"fmt"
	"slices"
)

// Values returns every component's defaults and then every kind's values: all that tuning can change.
func (s *Schema) Values() []uint64 {
	words := make([]uint64, 0, s.heldWords())
	for part := range s.eachValue {
		words = append(words, part...)
	}
	return words
}

func (s *Schema) eachValue(yield func([]uint64) bool) {
	for i := range s.Components {
		if !yield(s.Components[i].Defaults) {
			return
		}
	}
	for i := range s.Kinds {
		for _, values := range s.Kinds[i].Values {
			if !yield(values) {
				return
			}
		}
	}
}

func (s *Schema) heldWords() (words int) {
	for part := range s.eachValue {
		words += len(part)
	}
	return words
}

// ValueWords returns how many words the values take, even in a schema that was read without them.
func (s *Schema) ValueWords() (words int64) {
	for i := range s.Components {
		words += int64(s.Components[i].Words)
	}
	for i := range s.Kinds {
		for _, id := range s.Kinds[i].Components {
			words += int64(s.Components[id].Words)
		}
	}
	return words
}

// WithValues returns a schema of the same structure whose [Schema.Values] are a copy of words.
func (s *Schema) WithValues(words []uint64) (*Schema, error) {
	if want := s.ValueWords(); int64(len(words)) != want {
		return nil, fmt.Errorf("got %d words of values, but the schema has %d", len(words), want)
	}
	words = slices.Clone(words)
	take := func(component int) []uint64 {
		count := s.Components[component].Words
		taken := words[:count:count]
		words = words[count:]
		return taken
	}
	tuned := *s
	tuned.Components = slices.Clone(s.Components)
	for id := range tuned.Components {
		tuned.Components[id].Defaults = take(id)
	}
	tuned.Kinds = slices.Clone(s.Kinds)
	for i := range tuned.Kinds {
		k := &tuned.Kinds[i]
		k.Values = nil
		for _, id := range k.Components {
			k.Values = append(k.Values, take(id))
		}
	}
	return &tuned, nil
}

// Template is what an entity starts with.
type Template struct {
	Components []int      // in rising order
	Values     [][]uint64 // the words of each
	Open       []FieldRef // the parameters that have no value, in rising order
}

// Template returns what an entity of a kind, which may be nil, starts with if it
// has exactly these components, given in rising order. The kind's own values
// come first, then what a component sets in one that it requires, then the defaults.
func (s *Schema) Template(kind *Kind, components []int) Template {
	t := Template{Components: components}
	for _, id := range components {
		c := &s.Components[id]
		t.Values = append(t.Values, slices.Clone(c.Defaults))
		for i := range c.Fields {
			if c.Fields[i].Open {
				t.Open = append(t.Open, FieldRef{id, i})
			}
		}
	}
	for _, id := range components {
		t.Apply(s, s.Components[id].Uses)
	}
	if kind != nil {
		t.inherit(kind)
	}
	return t
}

// Apply sets the values that uses give to the template's components.
func (t *Template) Apply(s *Schema, uses []Use) {
	for _, use := range uses {
		at, found := slices.BinarySearch(t.Components, use.Component)
		if !found {
			continue
		}
		for _, setting := range use.Settings {
			words := s.Components[use.Component].Fields[setting.Field].Cut(t.Values[at])
			clear(words)
			copy(words, setting.Words)
			t.setOpen(FieldRef{use.Component, setting.Field}, setting.Open)
		}
	}
}

// inherit takes the values and open parameters of the components that a kind has too.
func (t *Template) inherit(kind *Kind) {
	t.Open = slices.DeleteFunc(t.Open, func(ref FieldRef) bool { return slices.Contains(kind.Components, ref.Component) })
	for i, id := range kind.Components {
		if at, found := slices.BinarySearch(t.Components, id); found {
			copy(t.Values[at], kind.Values[i])
		}
	}
	for _, ref := range kind.Open {
		if slices.Contains(t.Components, ref.Component) {
			t.setOpen(ref, true)
		}
	}
}

func (t *Template) setOpen(ref FieldRef, open bool) {
	at, found := slices.BinarySearchFunc(t.Open, ref, func(a, b FieldRef) int {
		return cmp.Or(a.Component-b.Component, a.Field-b.Field)
	})
	switch {
	case open && !found:
		t.Open = slices.Insert(t.Open, at, ref)
	case !open && found:
		t.Open = slices.Delete(t.Open, at, at+1)
	}
}
