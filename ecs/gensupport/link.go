package gensupport

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/internal/binding"
	"github.com/chitin-ecs/chitin/internal/model"
)

// linker builds one model from a package and its imports.
type linker struct {
	binding.Schema
	evaluate  evaluator
	mandatory []int
	kindUses  map[uint32][]model.Use // each kind's own, then amendments
	kindSaves map[uint32]Opt[bool]   // each kind's own, after amendments
}

type evaluator = func(*model.Component, *binding.Type, ecs.Init) ([]model.Setting, error)

// Link joins the package with its imports, in their order. It panics if their
// generated code no longer fits together.
func (p *Package) Link(evaluate evaluator) binding.Schema {
	l := &linker{evaluate: evaluate, kindUses: map[uint32][]model.Use{}, kindSaves: map[uint32]Opt[bool]{}}
	l.Schema = binding.Schema{Model: &model.Schema{}, Components: map[string]*binding.Component{}, Records: map[string]*binding.Type{}}
	for _, pkg := range appendImports(nil, p) {
		l.addPackage(pkg)
	}
	l.Model.SetRequires(l.mandatory)
	for i := range l.Model.Kinds {
		l.resolveKind(&l.Model.Kinds[i])
	}
	return l.Schema
}

func appendImports(order []*Package, pkg *Package) []*Package {
	if slices.Contains(order, pkg) {
		return order
	}
	for _, imported := range pkg.Imports {
		generated, ok := imported.Linker.(*Package)
		if !ok {
			panic(fmt.Sprintf("ecs: %s imports %s, which is not generated code", pkg.Name, imported.Package))
		}
		order = appendImports(order, generated)
	}
	return append(order, pkg)
}

// staleError explains a schema that no longer matches the ones it imports.
func staleError(format string, args ...any) string {
	return "ecs: " + fmt.Sprintf(format, args...) + "; the generated code is out of date, so run go generate ./..."
}

func (l *linker) addPackage(pkg *Package) {
	for _, enum := range pkg.Enums {
		l.addEnum(pkg, enum)
	}
	for _, c := range pkg.Components {
		c.link(l, pkg)
	}
	for _, amendment := range pkg.AmendFields {
		l.amendField(amendment)
	}
	for _, amendment := range pkg.AmendComponents {
		c := l.component(amendment.Component)
		if amendment.SetsReplicate {
			c.Replicate = amendment.Replicate
		}
		c.Transient = !amendment.Save.Or(!c.Transient)
	}
	for _, use := range pkg.Mandatory {
		l.mandatory = append(l.mandatory, l.component(use.Component).ID)
	}
	l.addKinds(pkg)
	if pkg.Input != nil {
		l.Model.AddRecord(pkg.Input.declare(l, pkg, model.InputRecord))
	}
	for _, command := range pkg.Commands {
		l.Model.AddRecord(command.declare(l, pkg, model.CommandRecord))
	}
	for _, event := range pkg.Events {
		l.Model.AddRecord(event.declare(l, pkg, model.EventRecord))
	}
	for _, amendment := range pkg.AmendEvents {
		l.amendEvent(amendment)
	}
}

func (l *linker) addEnum(pkg *Package, enum Enum) {
	if l.Model.Enum(enum.Name) == nil {
		l.Model.Enums = append(l.Model.Enums, model.Enum{Name: enum.Name, Flags: enum.Flags})
	}
	linked := l.Model.Enum(enum.Name)
	if len(linked.Values) != enum.First {
		panic(staleError("%s has %d values, but %s expects %d", enum.Name, len(linked.Values), pkg.Name, enum.First))
	}
	linked.Values = append(linked.Values, enum.Values...)
	linked.Renamed = append(linked.Renamed, enum.Renamed...)
}

func goType[T any](pack, unpack func(*T, []uint64)) binding.Type {
	return binding.Type{Go: reflect.TypeFor[T](), Pack: binding.Erase(pack), Unpack: binding.Erase(unpack)}
}

func (r Record[T]) declare(l *linker, pkg *Package, role model.Role) model.Record {
	declared := model.Record{
		Role: role, Name: pkg.Name + "." + r.Name, Was: r.Was, Fields: r.Fields,
		To: r.To, Reliable: r.Reliable, Predicted: r.Predicted, Limit: r.Limit,
	}
	if r.Reply != nil {
		declared.Reply = new(r.Reply.declare(l, pkg, model.ReplyRecord))
	}
	l.Records[declared.Name] = new(goType(r.Pack, r.Unpack))
	return declared
}

func (d Component[T]) link(l *linker, pkg *Package) {
	c := model.Component{Name: pkg.Name + "." + d.Name, Was: d.Was, Resource: d.Resource, Replicate: d.Replicate, Transient: d.Transient, Fields: d.Fields}
	c.Derives = model.Derives{Fields: d.Derives, While: d.DerivesWhile}
	bound := &binding.Component{Type: goType(d.Pack, d.Unpack), OnCreate: d.OnCreate.method, OnRemove: d.OnRemove.method, Derive: binding.Erase(d.Derive)}
	for _, handler := range d.Handlers {
		c.Handlers = append(c.Handlers, handler.model)
		bound.Handlers = append(bound.Handlers, handler.binding)
	}
	for _, thinker := range d.Thinkers {
		c.Thinkers = append(c.Thinkers, thinker.model)
		bound.Thinkers = append(bound.Thinkers, thinker.method)
	}
	c.Uses = l.uses(d.Requires)
	l.addComponent(pkg, c, bound)
	l.setDefaults(Use{Component: c.Name, Values: d.Defaults})
}

func (l *linker) addComponent(pkg *Package, c model.Component, bound *binding.Component) {
	if l.Components[c.Name] != nil {
		panic("ecs: two packages in one world are named " + pkg.Name)
	}
	if len(pkg.Sources) > 0 {
		// The names must be constants here, or the linker keeps every exported method of the whole program.
		_, hasOnCreate := reflect.PointerTo(bound.Go).MethodByName("OnCreate")
		_, hasOnRemove := reflect.PointerTo(bound.Go).MethodByName("OnRemove")
		checkHook(c.Name, "OnCreate", hasOnCreate, bound.OnCreate)
		checkHook(c.Name, "OnRemove", hasOnRemove, bound.OnRemove)
	}
	c.ID = len(l.Model.Components)
	c.Fields, c.Words = model.LayOut(c.Fields)
	c.Defaults = make([]uint64, c.Words)
	for i := range c.Fields {
		c.Fields[i].Open = c.Fields[i].Parameter
	}
	l.Model.Components = append(l.Model.Components, c)
	l.Components[c.Name] = bound
}

// checkHook refuses a hook that was written after the code was generated, and so would never run.
func checkHook(component, name string, written bool, generated binding.Func) {
	if written && generated == (binding.Func{}) {
		panic(staleError("%s has a new method %s", component, name))
	}
}

func (l *linker) component(name string) *model.Component {
	c := l.Model.Component(name)
	if c == nil {
		panic(staleError("there is no component %s", name))
	}
	return c
}

func fieldIndex(c *model.Component, name string) int {
	i := model.FieldIndex(c.Fields, name)
	if i < 0 {
		panic(staleError("%s has no field %s", c.Name, name))
	}
	return i
}

func (l *linker) uses(uses []Use) (linked []model.Use) {
	for _, use := range uses {
		linked = append(linked, l.use(use))
	}
	return linked
}

// use turns values, which generated code gives in Go types, into words.
func (l *linker) use(use Use) model.Use {
	c := l.component(use.Component)
	linked := model.Use{Component: c.ID}
	for _, name := range use.Open {
		linked.Settings = append(linked.Settings, model.Setting{Field: fieldIndex(c, name), Open: true})
	}
	if use.Values != nil {
		settings, err := l.evaluate(c, &l.Components[c.Name].Type, use.Values)
		if err != nil {
			panic(staleError("%v", err))
		}
		linked.Settings = append(linked.Settings, settings...)
	}
	slices.SortStableFunc(linked.Settings, func(a, b model.Setting) int { return a.Field - b.Field })
	return linked
}

func (l *linker) setDefaults(use Use) {
	c := l.component(use.Component)
	for _, setting := range l.use(use).Settings {
		field := &c.Fields[setting.Field]
		field.Open = setting.Open
		clear(field.Cut(c.Defaults))
		copy(field.Cut(c.Defaults), setting.Words)
	}
}

func (l *linker) amendField(a FieldAmendment) {
	c := l.component(a.Component)
	field := &c.Fields[fieldIndex(c, a.Field)]
	if a.Change != nil {
		a.Change(field)
	}
	if field.Replicate != ecs.Nobody && c.Replicate == Some(ecs.Nobody) {
		c.Replicate = Opt[ecs.Audience]{} // the amendment overrules the imported package
	}
	use := Use{Component: a.Component, Values: a.Default}
	if a.Open {
		use.Open = []string{a.Field}
	}
	l.setDefaults(use)
}

func (l *linker) amendEvent(a EventAmendment) {
	for _, event := range l.Model.Events {
		if i := model.FieldIndex(event.Fields, a.Field); event.Name == a.Event && i >= 0 {
			if a.Change != nil {
				a.Change(&event.Fields[i])
			}
			return
		}
	}
	panic(staleError("there is no event %s with a field %s", a.Event, a.Field))
}

func (l *linker) addKinds(pkg *Package) {
	for _, kind := range pkg.Kinds {
		k := model.Kind{ID: uint32(kind.Kind), Name: pkg.Name + "." + kind.Name, Was: kind.Was, Extends: uint32(kind.Extends), Interest: kind.Interest}
		if other := l.Model.Kind(k.ID); other != nil {
			panic(fmt.Sprintf("ecs: the kinds %s and %s have the same number; rename one", other.Name, k.Name))
		}
		l.Model.Kinds = append(l.Model.Kinds, k)
		l.kindUses[k.ID] = l.uses(kind.Components)
		l.kindSaves[k.ID] = kind.Save
	}
	mustExist := func(kind ecs.Kind) {
		if l.Model.Kind(uint32(kind)) == nil {
			panic(staleError("%s names a kind that is gone", pkg.Name))
		}
	}
	for _, kind := range pkg.Kinds {
		if kind.Extends != ecs.NoKind {
			mustExist(kind.Extends)
		}
	}
	for _, amendment := range pkg.AmendKinds {
		mustExist(amendment.Kind)
		id := uint32(amendment.Kind)
		l.kindUses[id] = append(l.kindUses[id], l.uses(amendment.Components)...)
		l.kindSaves[id] = cmp.Or(amendment.Save, l.kindSaves[id])
		k := l.Model.Kind(id)
		k.Interest = cmp.Or(amendment.Interest, k.Interest)
	}
}

// resolveKind works out a kind's components and values, once all amendments are known.
func (l *linker) resolveKind(k *model.Kind) {
	var uses []model.Use // the weakest first
	var save Opt[bool]
	for base := k; base != nil; base = l.Model.Kind(base.Extends) {
		uses = slices.Concat(l.kindUses[base.ID], uses)
		save = cmp.Or(save, l.kindSaves[base.ID])
	}
	k.Transient = !save.Or(true)
	listed := slices.Clone(l.mandatory)
	for _, use := range uses {
		listed = append(listed, use.Component)
	}
	template := l.Model.Template(nil, l.Model.Closure(listed))
	template.Apply(l.Model, uses)
	k.Components = template.Components
	k.Values = template.Values
	k.Open = template.Open
}
