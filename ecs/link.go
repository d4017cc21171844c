package ecs

import (
	"fmt"
	"reflect"
	"slices"
)

// staleError explains a schema that no longer matches the ones it imports.
func staleError(format string, args ...any) string {
	return "ecs: " + fmt.Sprintf(format, args...) + "; the generated code is out of date, so run go generate ./..."
}

// link builds the world's types from a schema and its imports, in their order.
func (w *World) link(root *Schema) {
	packages := appendImports(nil, root)
	var mandatory mask
	for _, pkg := range packages {
		w.linkEnums(pkg)
		for _, decl := range pkg.Components {
			w.linkComponent(pkg, decl.declare())
		}
		for _, amendment := range pkg.AmendFields {
			w.amendField(amendment)
		}
		for _, amendment := range pkg.AmendComponents {
			w.named(amendment.Component).replicate = amendment.Replicate
		}
		mandatory.merge(w.needsOf(pkg.Mandatory))
		w.linkKinds(pkg)
		w.linkRecords(pkg)
	}

	var resources mask
	for _, c := range w.components {
		if c.resource {
			resources.add(c.id)
		} else {
			c.needs.merge(mandatory)
			c.mandatory = mandatory.has(c.id)
		}
	}
	w.linkMessages()

	w.shapeOf(w.noKind, mask{})
	for _, k := range w.kinds {
		members := mandatory
		for base := k; base != nil; base = base.extends {
			members.merge(w.needsOf(base.uses))
		}
		w.shapeOf(k, members)
	}
	if resources != (mask{}) {
		w.spawnDraft(w.startDraft(w.shapeOf(&kind{}, resources), false))
		w.root = w.spawns[0].entity
	}
}

func appendImports(order []*Schema, pkg *Schema) []*Schema {
	if pkg == nil || slices.Contains(order, pkg) {
		return order
	}
	for _, imported := range pkg.Imports {
		order = appendImports(order, imported)
	}
	return append(order, pkg)
}

func (w *World) named(qualified string) *component {
	c := w.byName[qualified]
	if c == nil {
		panic(staleError("there is no component %s", qualified))
	}
	return c
}

func (w *World) needsOf(uses []Use) (needs mask) {
	for _, use := range uses {
		needs.merge(w.named(use.Component).needs)
	}
	return needs
}

func (w *World) linkEnums(pkg *Schema) {
	for _, enum := range pkg.Enums {
		at := slices.IndexFunc(w.enums, func(e Enum) bool { return e.Name == enum.Name })
		if at < 0 {
			at, w.enums = len(w.enums), append(w.enums, Enum{Name: enum.Name, Flags: enum.Flags})
		}
		if linked := &w.enums[at]; len(linked.Values) == enum.First {
			linked.Values, linked.Renamed = append(linked.Values, enum.Values...), append(linked.Renamed, enum.Renamed...)
		} else {
			panic(staleError("%s has %d values, but %s expects %d", enum.Name, len(linked.Values), pkg.Package, enum.First))
		}
	}
}

func (w *World) linkComponent(pkg *Schema, c *component) {
	c.qualified = pkg.Package + "." + c.name
	if w.byName[c.qualified] != nil {
		panic("ecs: two packages in one world are named " + pkg.Package)
	}
	if len(pkg.Sources) > 0 {
		c.checkHooks()
	}
	if w.mirror {
		c.handlers, c.thinkers, c.onCreate, c.onRemove = nil, nil, nil, nil
	}
	c.ownCreate, c.ownRemove = len(c.onCreate), len(c.onRemove)
	w.register(c)
	w.byName[c.qualified] = c
	c.needs.merge(w.needsOf(c.requires))
}

// checkHooks refuses a hook that was written after the code was generated, and so would never run.
func (c *component) checkHooks() {
	methods := reflect.PointerTo(c.goType)
	if _, written := methods.MethodByName("OnCreate"); written && c.onCreate == nil {
		panic(staleError("%s has a new method OnCreate", c.qualified))
	}
	if _, written := methods.MethodByName("OnRemove"); written && c.onRemove == nil {
		panic(staleError("%s has a new method OnRemove", c.qualified))
	}
}

func (w *World) amendField(a FieldAmendment) {
	c := w.named(a.Component)
	field := &c.fields[c.field(a.Field)]
	if a.Change != nil {
		a.Change(field)
	}
	if field.Replicate != Nobody && c.replicate == Some(Nobody) {
		c.replicate = Opt[Audience]{} // the amendment overrules the imported package
	}
	use := Use{Values: a.Default}
	if a.Open {
		use.Open = []string{a.Field}
	}
	c.defaults = append(c.defaults, use)
}

func (w *World) linkKinds(pkg *Schema) {
	for _, decl := range pkg.Kinds {
		k := &kind{
			id: decl.Kind, name: decl.Name, qualified: pkg.Package + "." + decl.Name, was: decl.Was,
			uses: slices.Clone(decl.Components),
		}
		if other := w.byKind.get(uint64(k.id)); other != nil {
			panic(fmt.Sprintf("ecs: the kinds %s and %s have the same number; rename one", other.qualified, k.qualified))
		}
		w.kinds = append(w.kinds, k)
		w.byKind.put(uint64(k.id), k)
	}
	imported := func(id Kind) *kind {
		k := w.byKind.get(uint64(id))
		if k == nil {
			panic(staleError("%s names a kind that is gone", pkg.Package))
		}
		return k
	}
	for _, decl := range pkg.Kinds {
		if decl.Extends != NoKind {
			imported(decl.Kind).extends = imported(decl.Extends)
		}
	}
	for _, amendment := range pkg.AmendKinds {
		k := imported(amendment.Kind)
		k.uses = append(k.uses, amendment.Components...)
	}
}

// linkMessages orders each message's handlers as their components are, with
// one that says before moved up ahead of those that it names.
func (w *World) linkMessages() {
	for _, c := range w.components {
		for _, handler := range c.handlers {
			m := w.byMessage.get(handler.message)
			if m == nil {
				m = &message{routes: []*delivery{nowhere: nil}, mailbox: handler.newMailbox(), goType: handler.goType}
				w.messages = append(w.messages, m)
				w.byMessage.put(handler.message, m)
			}
			m.handlers = append(m.handlers, delivery{call: handler.call, size: c.size, component: c, before: handler.before})
		}
	}
	for _, m := range w.messages {
		var order []delivery
		var seen mask
		var visit func(delivery)
		visit = func(d delivery) {
			if seen.has(d.component.id) {
				return
			}
			seen.add(d.component.id)
			for _, other := range m.handlers {
				if slices.Contains(other.before, d.component.qualified) {
					visit(other)
				}
			}
			order = append(order, d)
		}
		for _, d := range m.handlers {
			visit(d)
		}
		m.handlers = order
	}
}
