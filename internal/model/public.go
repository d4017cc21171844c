package model

import (
	"slices"
	"strconv"
	"strings"
)

// Public is what a server tells a client of another version about its schema.
type Public struct {
	// Schema has no values. Its components keep their ids, which are on the wire.
	Schema *Schema
	spans  []span // of the server's values that it has
}

type span struct{ start, end int }

// hiddenPrefix starts the name of a component that only holds an id's place.
const hiddenPrefix = "?"

// IsHidden reports whether a name only holds the place of a component that a client is not told of.
func IsHidden(name string) bool { return strings.HasPrefix(name, hiddenPrefix) }

// Public leaves out what never reaches a client: thinkers, handlers, messages, and the fields and components
// that are not replicated, with the types that only they use. It keeps those that the client's schema has too,
// since the client reads the kinds' values for them.
func (s *Schema) Public(client *Schema) *Public {
	f := newPublicFilter(s, client)
	p := &Schema{Input: s.Input, Commands: s.Commands, Events: s.Events}
	for id := range s.Components {
		p.Components = append(p.Components, f.component(&s.Components[id]))
		f.addSpans(id)
	}
	for _, k := range s.Kinds {
		p.Kinds = append(p.Kinds, Kind{ID: k.ID, Name: k.Name, Was: k.Was, Extends: k.Extends, Components: k.Components})
		for _, id := range k.Components {
			f.addSpans(id)
		}
	}

	used := map[string]bool{}
	for t := range p.eachType {
		used[t.Name] = true
	}
	p.Enums = slices.DeleteFunc(slices.Clone(s.Enums), func(enum Enum) bool { return !used[enum.Name] })
	return &Public{p, f.spans}
}

// Values returns its part of the server's [Schema.Values].
func (p *Public) Values(all []uint64) (values []uint64) {
	for _, s := range p.spans {
		values = append(values, all[s.start:s.end]...)
	}
	return values
}

// publicFilter takes the parts of a schema to those of its public form.
type publicFilter struct {
	schema     *Schema
	replicated map[string]bool
	named      []bool  // by component
	fields     [][]int // the index of each field of each component, or Gone

	spans []span
	words int // of the values that spans has passed
}

func newPublicFilter(s, client *Schema) *publicFilter {
	f := &publicFilter{schema: s, replicated: s.replicatedFields()}
	pairs := Match(s, client)
	known := map[FieldRef]bool{}
	for _, field := range pairs.Fields {
		known[FieldRef{field.From.ID, field.OldIndex}] = true
	}
	required := map[string]bool{} // of the kinds in a command or an event
	for t := range (&Schema{Input: s.Input, Commands: s.Commands, Events: s.Events}).eachType {
		required[t.With] = true
	}
	for id, c := range s.Components {
		indexes := slices.Repeat([]int{Gone}, len(c.Fields))
		kept := 0
		for i, field := range c.Fields {
			if isReplicated(field) || known[FieldRef{id, i}] {
				indexes[i] = kept
				kept++
			}
		}
		f.fields = append(f.fields, indexes)
		f.named = append(f.named, kept > 0 || c.isPublic() || pairs.Components[id].New != nil || len(f.derived(&c)) > 0 || required[c.Name])
	}
	return f
}

// derived returns the replicated fields that a component derives.
func (f *publicFilter) derived(c *Component) []string {
	return slices.DeleteFunc(slices.Clone(c.Derives.Fields), func(name string) bool { return !f.replicated[name] })
}

func (f *publicFilter) component(c *Component) Component {
	public := Component{ID: c.ID, Name: hiddenPrefix + strconv.Itoa(c.ID), Resource: c.Resource}
	for _, use := range c.Uses {
		if kept := f.use(use); len(kept.Settings) > 0 {
			public.Uses = append(public.Uses, kept)
		}
	}
	if !f.named[c.ID] {
		return public
	}
	public.Name = c.Name
	public.Was = c.Was
	public.Replicate = c.Replicate
	if derived := f.derived(c); len(derived) > 0 {
		public.Derives = Derives{Fields: derived, While: c.Derives.While}
	}
	for i, field := range c.Fields {
		if !f.replicated[field.Rate] {
			field.Rate = ""
		}
		if f.fields[c.ID][i] != Gone {
			public.Fields = append(public.Fields, field)
		}
	}
	public.Fields, public.Words = LayOut(public.Fields)
	return public
}

func (f *publicFilter) use(use Use) Use {
	public := Use{Component: use.Component}
	for _, setting := range use.Settings {
		if index := f.fields[use.Component][setting.Field]; index != Gone {
			setting.Field = index
			public.Settings = append(public.Settings, setting)
		}
	}
	return public
}

// addSpans passes over one component's values.
func (f *publicFilter) addSpans(id int) {
	c := &f.schema.Components[id]
	for i, field := range c.Fields {
		start := f.words + field.Start
		last := len(f.spans) - 1
		switch {
		case f.fields[id][i] == Gone:
		case last >= 0 && f.spans[last].end == start:
			f.spans[last].end += field.Words
		default:
			f.spans = append(f.spans, span{start, start + field.Words})
		}
	}
	f.words += c.Words
}

// eachType yields the type of every field of the components and of what is sent, and those within them.
func (s *Schema) eachType(yield func(*Type) bool) {
	var all []Field
	for _, c := range s.Components {
		all = append(all, c.Fields...)
	}
	for _, r := range slices.Concat(s.Input, s.Commands, s.Events) {
		all = append(all, r.Fields...)
		if r.Reply != nil {
			all = append(all, r.Reply.Fields...)
		}
	}
	(&Type{Base: TypeStruct, Fields: all}).each(yield)
}

// each yields the type and those within it, and reports whether yield wants more.
func (t *Type) each(yield func(*Type) bool) bool {
	if !yield(t) || t.Elem != nil && !t.Elem.each(yield) {
		return false
	}
	for i := range t.Fields {
		if !t.Fields[i].Type.each(yield) {
			return false
		}
	}
	return true
}
