package ecs

import (
	"fmt"
	"reflect"

	"github.com/chitin-ecs/chitin/ecs/internal/binding"
	"github.com/chitin-ecs/chitin/internal/model"
)

// component is a component type in one world.
type component struct {
	// unwatched is columns, as [Get] sees them. It is all nil if the component has relation
	// fields, so that Get need look for those only where it would find nothing.
	unwatched []pointer
	related   *relatedComponent // or nil
	// columns has the first row of each table, by table id: nil where a table
	// lacks the component or is empty.
	columns []pointer
	size    uintptr

	id        int // also its place in the order of construction and dispatch
	name      string
	qualified string
	goType    reflect.Type
	hashed    hashedBytes

	declared     bool // by the schema; any other is a plain component
	untyped      bool // declared, with no Go type of its own
	resource     bool
	mandatory    bool
	fields       []model.Field
	wordCount    int
	pack, unpack wordsFunc
	needs        mask // itself, and all that must come with it

	thinkers           []*thinker
	onCreate, onRemove []hookFunc
	// These count the component's own methods, which come first among the hooks.
	ownCreate, ownRemove int
}

// mask is a set of component ids.
type mask [4]uint64

func maskOf(ids []int) (m mask) {
	for _, id := range ids {
		m.add(id)
	}
	return m
}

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

// addComponent registers one of the schema's components. bound is nil if it has no Go type.
func (w *World) addComponent(m *model.Component, bound *binding.Component) {
	c := &component{
		name: model.ShortName(m.Name), qualified: m.Name, declared: true, resource: m.Resource, mandatory: m.Mandatory,
		fields: m.Fields, wordCount: m.Words, needs: maskOf(m.Requires),
	}
	if bound == nil {
		c.storeAsWords()
	} else {
		c.goType = bound.Go
		c.hashed.addType(c.goType, 0, c.name)
		c.pack = binding.As[wordsFunc](bound.Pack)
		c.unpack = binding.As[wordsFunc](bound.Unpack)
	}
	w.register(c)
	w.addRelations(c)
	w.addThinkers(c, m.Thinkers, bound)
	w.addDeriver(c, m, bound)
	if bound == nil || w.mirror {
		return
	}
	for i, handler := range bound.Handlers {
		w.addHandler(c, handler, m.Handlers[i].Before)
	}
	if hook := binding.As[hookFunc](bound.OnCreate); hook != nil {
		c.onCreate = []hookFunc{w.lendingHook(c, hook)}
		c.ownCreate = 1
	}
	if hook := binding.As[hookFunc](bound.OnRemove); hook != nil {
		c.onRemove = []hookFunc{hook}
		c.ownRemove = 1
	}
}

// fieldOffset returns where a field starts among the component's bytes.
func (c *component) fieldOffset(field int) uintptr {
	if c.untyped {
		return uintptr(c.fields[field].Start) * wordSize
	}
	return c.goType.Field(field).Offset
}

// componentOf returns T's component, registering T as a plain one if it is new.
func componentOf[T any](w *World) *component {
	if c := w.byType.get(keyOf[T]()); c != nil {
		return c
	}
	return w.plainComponent(reflect.TypeFor[T]())
}

func (w *World) plainComponent(t reflect.Type) *component {
	if c := w.byType.get(keyOfType(t)); c != nil {
		return c
	}
	w.mustBeSerial()
	c := &component{name: t.String(), qualified: t.PkgPath() + " " + t.String(), goType: t}
	c.hashed.addType(t, 0, c.name)
	w.register(c)
	return c
}

func (w *World) register(c *component) {
	if len(w.components) == MaxComponents {
		panic(fmt.Sprintf("ecs: %s would exceed the limit of %d component types", c.name, MaxComponents))
	}
	c.id = len(w.components)
	c.size = c.goType.Size()
	c.needs.add(c.id)
	c.columns = make([]pointer, len(w.tables))
	c.unwatched = c.columns
	w.components = append(w.components, c)
	w.byType.put(keyOfType(c.goType), c)
}
