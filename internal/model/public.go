package model

import "slices"

// Public returns the schema without what never leaves the server: the fields and
// components that no client gets, with their values and the types that only they
// use, and all thinkers, handlers and messages. The components have new ids.
func (s *Schema) Public() *Schema {
	p := &Schema{Input: s.Input, Commands: s.Commands, Events: s.Events}
	f := newPublicFilter(s)
	for id := range s.Components {
		if f.ids[id] != Gone {
			p.Components = append(p.Components, f.component(&s.Components[id]))
		}
	}
	for i := range s.Kinds {
		p.Kinds = append(p.Kinds, f.kind(&s.Kinds[i]))
	}

	used := map[string]bool{}
	for _, c := range p.Components {
		addTypeNames(used, &Type{Fields: c.Fields})
	}
	for _, r := range slices.Concat(p.Input, p.Commands, p.Events) {
		addTypeNames(used, &Type{Fields: r.Fields})
		if r.Reply != nil {
			addTypeNames(used, &Type{Fields: r.Reply.Fields})
		}
	}
	for _, enum := range s.Enums {
		if used[enum.Name] {
			p.Enums = append(p.Enums, enum)
		}
	}
	return p
}

// publicFilter takes the parts of a schema to those of its public form.
type publicFilter struct {
	schema     *Schema
	replicated map[string]bool
	ids        []int   // of each component, or Gone
	fields     [][]int // the index of each field of each component, or Gone
}

func newPublicFilter(s *Schema) *publicFilter {
	f := &publicFilter{schema: s, replicated: s.replicatedFields()}
	f.ids = renumber(s.Components, func(c Component) bool { return c.isPublic() })
	for _, c := range s.Components {
		f.fields = append(f.fields, renumber(c.Fields, isReplicated))
	}
	return f
}

// renumber returns each item's index among those that are kept, or Gone.
func renumber[T any](items []T, keep func(T) bool) []int {
	indexes := slices.Repeat([]int{Gone}, len(items))
	kept := 0
	for i, item := range items {
		if keep(item) {
			indexes[i] = kept
			kept++
		}
	}
	return indexes
}

func (f *publicFilter) component(c *Component) Component {
	public := Component{
		ID: f.ids[c.ID], Name: c.Name, Was: c.Was, Resource: c.Resource, Mandatory: c.Mandatory, Replicate: c.Replicate, Derives: c.Derives,
		Defaults: f.values(c.ID, c.Defaults), Requires: f.components(c.Requires),
	}
	for _, field := range c.Fields {
		if !f.replicated[field.Rate] {
			field.Rate = ""
		}
		if isReplicated(field) {
			public.Fields = append(public.Fields, field)
		}
	}
	public.Fields, public.Words = LayOut(public.Fields)
	for _, use := range c.Uses {
		if f.ids[use.Component] != Gone {
			public.Uses = append(public.Uses, f.use(use))
		}
	}
	return public
}

func (f *publicFilter) use(use Use) Use {
	public := Use{Component: f.ids[use.Component]}
	for _, setting := range use.Settings {
		if index := f.fields[use.Component][setting.Field]; index != Gone {
			setting.Field = index
			public.Settings = append(public.Settings, setting)
		}
	}
	return public
}

func (f *publicFilter) kind(k *Kind) Kind {
	public := Kind{ID: k.ID, Name: k.Name, Was: k.Was, Extends: k.Extends, Components: f.components(k.Components)}
	for i, values := range k.Values {
		if id := k.Components[i]; f.ids[id] != Gone {
			public.Values = append(public.Values, f.values(id, values))
		}
	}
	for _, ref := range k.Open {
		if index := f.fields[ref.Component][ref.Field]; index != Gone {
			public.Open = append(public.Open, FieldRef{f.ids[ref.Component], index})
		}
	}
	return public
}

func (f *publicFilter) components(ids []int) (public []int) {
	for _, id := range ids {
		if f.ids[id] != Gone {
			public = append(public, f.ids[id])
		}
	}
	return public
}

func (f *publicFilter) values(component int, words []uint64) (public []uint64) {
	if len(words) == 0 { // it has no fields, or the schema has no values
		return nil
	}
	for _, field := range f.schema.Components[component].Fields {
		if isReplicated(field) {
			public = append(public, field.Cut(words)...)
		}
	}
	return public
}

// addTypeNames adds the names of a type and of those within it.
func addTypeNames(names map[string]bool, t *Type) {
	names[t.Name] = true
	if t.Elem != nil {
		addTypeNames(names, t.Elem)
	}
	for i := range t.Fields {
		addTypeNames(names, &t.Fields[i].Type)
	}
}
