package ecs

import (
	"fmt"
	"reflect"
	"slices"
)

// component is a component type in one world.
type component struct {
	// columns has the first row of each table, by table id: nil where a table
	// lacks the component or is empty.
	columns []pointer
	size    uintptr

	id        int // also its place in the order of construction and dispatch
	name      string
	qualified string
	was       string
	key       typeKey
	goType    reflect.Type
	spans     []span

	declared, resource bool
	mandatory          bool
	replicate          Opt[Audience]
	fields             []Field
	starts             []int // each field's first word, then the total
	pack, unpack       wordsFunc
	defaults           []Use
	tuned              []uint64 // replaces the defaults
	requires           []Use
	needs              mask // itself, and all that must come with it

	handlers           []Handler
	thinkers           []*thinker
	onCreate, onRemove []hookFunc
	// These count the component's own methods, which come first among the hooks.
	ownCreate, ownRemove int
}

// span is a run of a component's bytes that holds no padding.
type span struct{ start, end uintptr }

// mask is a set of component ids.
type mask [4]uint64

func (m *mask) has(id int) bool { return m[id>>6&3]>>(id&63)&1 != 0 }
func (m *mask) add(id int)      { m[id>>6&3] |= 1 << (id & 63) }
func (m *mask) remove(id int)   { m[id>>6&3] &^= 1 << (id & 63) }

func (m *mask) merge(other mask) {
	for i := range m {
		m[i] |= other[i]
	}
}

func (m *mask) subtract(other mask) {
	for i := range m {
		m[i] &^= other[i]
	}
}

func (d Component[T]) declare() *component {
	c := &component{
		name: d.Name, was: d.Was, key: keyOf[T](), goType: reflect.TypeFor[T](),
		declared: true, resource: d.Resource, replicate: d.Replicate,
		fields: slices.Clone(d.Fields), starts: wordStarts(d.Fields),
		pack: erase[wordsFunc](d.Pack), unpack: erase[wordsFunc](d.Unpack),
		requires: d.Requires, handlers: d.Handlers, defaults: []Use{{Values: d.Defaults}},
	}
	for _, decl := range d.Thinkers {
		c.thinkers = append(c.thinkers, &thinker{ThinkerDecl: decl, component: c, order: len(c.thinkers)})
	}
	if d.OnCreate.call != nil {
		c.onCreate = []hookFunc{d.OnCreate.call}
	}
	if d.OnRemove.call != nil {
		c.onRemove = []hookFunc{d.OnRemove.call}
	}
	return c
}

func (c *component) words() int { return c.starts[len(c.fields)] }

func (c *component) field(name string) int {
	i := slices.IndexFunc(c.fields, func(f Field) bool { return f.Name == name })
	if i < 0 {
		panic(staleError("%s has no field %s", c.qualified, name))
	}
	return i
}

// componentOf returns T's component, registering T as a plain one if it is new.
func componentOf[T any](w *World) *component {
	if c := w.byType.get(keyOf[T]()); c != nil {
		return c
	}
	return w.plainComponent(reflect.TypeFor[T]())
}

func (w *World) plainComponent(t reflect.Type) *component {
	key := typeKey(reflect.ValueOf(reflect.PointerTo(t)).Pointer())
	if c := w.byType.get(key); c != nil {
		return c
	}
	w.mustBeSerial()
	c := &component{name: t.String(), qualified: t.PkgPath() + " " + t.String(), key: key, goType: t, starts: []int{0}}
	w.register(c)
	return c
}

func (w *World) register(c *component) {
	if len(w.components) == MaxComponents {
		panic(fmt.Sprintf("ecs: %s would exceed the limit of %d component types", c.name, MaxComponents))
	}
	c.spans = appendSpans(nil, c.goType, 0, c.name)
	c.id, c.size = len(w.components), c.goType.Size()
	c.needs.add(c.id)
	c.columns = make([]pointer, len(w.tables))
	w.components = append(w.components, c)
	w.byType.put(c.key, c)
}

// appendSpans also refuses pointers: storage moves components as raw bytes,
// unseen by the garbage collector.
func appendSpans(spans []span, t reflect.Type, offset uintptr, path string) []span {
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			spans = appendSpans(spans, field.Type, offset+field.Offset, path+"."+field.Name)
		}
		return spans
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			spans = appendSpans(spans, t.Elem(), offset+i*t.Elem().Size(), path)
		}
		return spans
	case reflect.Pointer, reflect.UnsafePointer, reflect.Slice, reflect.String,
		reflect.Map, reflect.Chan, reflect.Func, reflect.Interface:
		panic(fmt.Sprintf("ecs: %s is a %s, but a component may hold no pointers; use ecs.String, ecs.List or ecs.Entity", path, t))
	}
	if last := len(spans) - 1; last >= 0 && spans[last].end == offset {
		spans[last].end += t.Size()
		return spans
	}
	return append(spans, span{offset, offset + t.Size()})
}
