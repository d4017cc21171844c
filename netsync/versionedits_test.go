package netsync_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// declaration is a part of a random schema. Its id stays through every edit, so a test needs no matching by name.
type declaration struct {
	id    int
	names []string // the newest last
	// members are a component's or a record's fields, or the ids of a kind's components.
	members []declaration
	extends int

	// These are of a field.
	form          string // int, float, string, enum, flags, kind, entity, list, array or struct
	width         int    // of an integer, or of the integers in a list or array
	capacity, max int
	step          float64
	initial       int
	sent          bool
	formerPaths   []string
}

func (d declaration) name() string { return d.names[len(d.names)-1] }

// version is a random schema.
type version struct {
	values, flags, parts                []declaration // of its one enum, flags type and struct
	components, kinds, commands, events []declaration
	input                               []declaration
}

func cloneAll(all []declaration) []declaration {
	all = slices.Clone(all)
	for i := range all {
		all[i].names = slices.Clone(all[i].names)
		all[i].formerPaths = slices.Clone(all[i].formerPaths)
		all[i].members = cloneAll(all[i].members)
	}
	return all
}

func (v version) clone() *version {
	for _, list := range []*[]declaration{&v.values, &v.flags, &v.parts, &v.components, &v.kinds, &v.commands, &v.events, &v.input} {
		*list = cloneAll(*list)
	}
	return &v
}

func withID(all []declaration, id int) *declaration {
	if i := slices.IndexFunc(all, func(d declaration) bool { return d.id == id }); i >= 0 {
		return &all[i]
	}
	return nil
}

// field returns one of a component's, and that component, or nil.
func (v *version) field(id int) (field, component *declaration) {
	for i := range v.components {
		if f := withID(v.components[i].members, id); f != nil {
			return f, &v.components[i]
		}
	}
	return nil, nil
}

// editor makes and edits versions.
type editor struct {
	*rand.Rand
	count int
}

func (e *editor) name(prefix string) string {
	e.count++
	return fmt.Sprint(prefix, e.count)
}

func (e *editor) declare(prefix string) declaration {
	name := e.name(prefix)
	return declaration{id: e.count, names: []string{name}}
}

func several(e *editor, least int, one func() declaration) (all []declaration) {
	for range least + e.IntN(3) {
		all = append(all, one())
	}
	return all
}

var (
	inputForms  = []string{"int", "float", "enum", "flags", "kind"}
	recordForms = append(slices.Clone(inputForms), "string")
	stateForms  = append(slices.Clone(recordForms), "entity", "list", "array", "struct")
)

func (e *editor) field(forms []string) declaration {
	f := e.declare("f")
	f.form = forms[e.IntN(len(forms))]
	f.initial = e.IntN(9)
	f.sent = e.IntN(5) > 0
	e.resize(&f)
	return f
}

func (e *editor) resize(f *declaration) {
	f.width = 8 << e.IntN(4)
	f.capacity = 2 + e.IntN(9)
	f.max = []int{0, 50, 100}[e.IntN(3)]
	f.step = []float64{0, 0.25, 0.5}[e.IntN(3)]
}

func (e *editor) group(prefix string, forms []string) declaration {
	d := e.declare(prefix)
	d.members = several(e, 0, func() declaration { return e.field(forms) })
	return d
}

func (e *editor) kind(v *version) declaration {
	k := e.declare("K")
	for _, c := range v.components {
		if e.IntN(2) == 0 {
			k.members = append(k.members, declaration{id: c.id})
		}
	}
	if len(v.kinds) > 0 && e.IntN(2) == 0 {
		k.extends = v.kinds[e.IntN(len(v.kinds))].id
	}
	return k
}

// eachList calls edit with every list of a version, and with what makes a new item for it.
func (e *editor) eachList(v *version, edit func(list *[]declaration, least int, one func() declaration)) {
	fields := func(forms []string) func() declaration { return func() declaration { return e.field(forms) } }
	edit(&v.values, 2, func() declaration { return e.declare("V") })
	edit(&v.flags, 1, func() declaration { return e.declare("B") })
	edit(&v.parts, 1, fields([]string{"int"}))
	edit(&v.input, 1, fields(inputForms))
	edit(&v.components, 3, func() declaration { return e.group("C", stateForms) })
	edit(&v.kinds, 2, func() declaration { return e.kind(v) })
	edit(&v.commands, 1, func() declaration { return e.group("Do", recordForms) })
	edit(&v.events, 1, func() declaration { return e.group("Did", recordForms) })
	for i := range v.components {
		edit(&v.components[i].members, 0, fields(stateForms))
	}
	for _, records := range [][]declaration{v.commands, v.events} {
		for i := range records {
			edit(&records[i].members, 0, fields(recordForms))
		}
	}
}

func (e *editor) first() *version {
	v := &version{}
	e.eachList(v, func(list *[]declaration, least int, one func() declaration) {
		*list = append(*list, several(e, least, one)...)
	})
	return v
}

// next returns a version that is some compatible edits on.
func (e *editor) next(last *version) *version {
	v := last.clone()
	e.eachList(v, func(list *[]declaration, least int, one func() declaration) {
		at := e.IntN(len(*list) + 1)
		switch edit := e.IntN(12); {
		case edit == 0:
			*list = slices.Insert(*list, at, one())
		case edit == 1:
			e.Shuffle(len(*list), func(i, j int) { (*list)[i], (*list)[j] = (*list)[j], (*list)[i] })
		case at == len(*list):
		case edit == 2 && len(*list) > least:
			*list = slices.Delete(*list, at, at+1)
		case edit <= 4:
			d := &(*list)[at]
			d.names = append(d.names, e.name(strings.TrimRight(d.name(), "0123456789")))
		case edit == 5:
			e.resize(&(*list)[at])
		case edit == 6:
			(*list)[at].sent = !(*list)[at].sent
			(*list)[at].initial = e.IntN(9)
		}
	})
	v.kinds[e.IntN(len(v.kinds))].members = e.kind(v).members
	if from, to := &v.components[e.IntN(len(v.components))], &v.components[0]; e.IntN(3) == 0 && from != to && len(from.members) > 0 {
		f := from.members[0]
		from.members = from.members[1:]
		for _, name := range f.names {
			f.formerPaths = append(f.formerPaths, from.name()+"."+name)
		}
		f.names = []string{e.name("f")}
		to.members = append(to.members, f)
	}
	return v
}

func joined(all []declaration, text func(declaration) string) string {
	var texts []string
	for _, d := range all {
		if item := text(d); item != "" {
			texts = append(texts, item)
		}
	}
	return strings.Join(texts, ", ")
}

// was returns that key, and a comma, if there are earlier names.
func (d declaration) was() string {
	if earlier := slices.Concat(d.formerPaths, d.names[:len(d.names)-1]); len(earlier) > 0 {
		return "was: [" + strings.Join(earlier, ", ") + "], "
	}
	return ""
}

func (d declaration) options(bounded bool) string {
	text := d.was() + "type: " + map[string]string{
		"int": fmt.Sprint("int", d.width), "float": "float", "enum": "Choice", "flags": "Bits", "kind": "kind", "entity": "entity", "struct": "Part",
		"string": fmt.Sprint("string, capacity: ", d.capacity),
		"list":   fmt.Sprintf("list, of: int%d, capacity: %d", d.width, d.capacity),
		"array":  fmt.Sprintf("array, of: int%d, length: %d", d.width, d.capacity),
	}[d.form]
	if d.form == "float" && d.step > 0 {
		text += fmt.Sprint(", step: ", d.step)
	}
	if d.form == "int" && d.max > 0 && bounded {
		text += fmt.Sprint(", min: 0, max: ", d.max)
	}
	return strings.ReplaceAll(text, "int32", "int")
}

func (v *version) yaml() string {
	value := func(d declaration) string {
		if d.was() == "" {
			return d.name()
		}
		return fmt.Sprintf("{%s: {%s}}", d.name(), d.was())
	}
	withDefault := func(f declaration) string {
		if f.form == "int" || f.form == "float" {
			return fmt.Sprint(f.options(false), ", default: ", f.initial)
		}
		return f.options(false)
	}
	state := func(f declaration) string {
		return fmt.Sprintf("%s: {%s, replicate: %s}", f.name(), withDefault(f), map[bool]string{true: "all", false: "none"}[f.sent])
	}
	record := func(keys string) func(declaration) string {
		return func(r declaration) string {
			fields := joined(r.members, func(f declaration) string { return fmt.Sprintf("{name: %s, %s}", f.name(), f.options(true)) })
			return fmt.Sprintf("%s: {%s%sfields: [%s]}", r.name(), r.was(), keys, fields)
		}
	}
	kind := func(k declaration) string {
		keys := k.was()
		if base := withID(v.kinds, k.extends); base != nil {
			keys += "extends: " + base.name() + ", "
		}
		return fmt.Sprintf("%s: {%scomponents: [%s]}", k.name(), keys, joined(k.members, func(member declaration) string {
			if c := withID(v.components, member.id); c != nil {
				return c.name()
			}
			return ""
		}))
	}
	return fmt.Sprintf("enums: {Choice: [%s]}\nflags: {Bits: [%s]}\nstructs: {Part: {%s}}\ncomponents: {%s}\nentities: {%s}\ninput: {%s}\ncommands: {%s}\nevents: {%s}\n",
		joined(v.values, value), joined(v.flags, value),
		joined(v.parts, func(f declaration) string { return fmt.Sprintf("%s: {%s}", f.name(), withDefault(f)) }),
		joined(v.components, func(c declaration) string {
			return fmt.Sprintf("%s: {%sreplicate: all, state: {%s}}", c.name(), c.was(), joined(c.members, state))
		}),
		joined(v.kinds, kind),
		joined(v.input, func(f declaration) string { return fmt.Sprintf("%s: {%s}", f.name(), f.options(true)) }),
		joined(v.commands, record("")), joined(v.events, record("to: all, reliable: true, ")))
}
