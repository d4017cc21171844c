package codegen

import (
	"slices"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

// companions returns the components that an entity with c is sure to have too.
func companions(s *schema.Schema, c *schema.Component) []*schema.Component {
	present := map[*schema.Component]bool{c: true}
	var visit func([]schema.Use)
	visit = func(uses []schema.Use) {
		for _, use := range uses {
			if !present[use.Component] {
				present[use.Component] = true
				visit(use.Component.Requires)
			}
		}
	}
	visit(c.Requires)
	for _, pkg := range s.Packages {
		if !c.Resource {
			visit(pkg.Mandatory)
		}
	}
	return slices.DeleteFunc(slices.Clone(s.Components), func(other *schema.Component) bool { return other == c || !present[other] })
}

// settable returns a kind's components that have fields.
func settable(kind *schema.Kind) (components []*schema.Component) {
	for _, m := range kind.Members {
		if len(m.Component.Fields) > 0 {
			components = append(components, m.Component)
		}
	}
	return components
}

// inputRecord returns a package's input in the shape of a command, or nil.
func inputRecord(pkg *schema.Package) *schema.Message {
	if len(pkg.Input) == 0 {
		return nil
	}
	return &schema.Message{Decl: schema.Decl{Name: "Input", Pos: pkg.Input[0].Pos, Package: pkg}, Fields: pkg.Input}
}

// records returns a package's input, commands, replies and events.
func records(pkg *schema.Package) []*schema.Message {
	all := slices.Concat(pkg.Commands, pkg.Replies(), pkg.Events)
	if input := inputRecord(pkg); input != nil {
		return slices.Insert(all, 0, input)
	}
	return all
}

// packedStructs returns the structs, imported ones too, within a package's components and records.
func packedStructs(pkg *schema.Package) (structs []*schema.Struct) {
	seen := map[*schema.Struct]bool{}
	var visit func([]*schema.Field)
	visit = func(fields []*schema.Field) {
		for _, field := range fields {
			if s := field.Type.Leaf().Struct; s != nil && !seen[s] {
				seen[s], structs = true, append(structs, s)
				visit(s.Fields)
			}
		}
	}
	for _, c := range pkg.Components {
		visit(c.Fields)
	}
	for _, record := range records(pkg) {
		visit(record.Fields)
	}
	return structs
}

// itemStructs returns those of packedStructs that are within the items of a packed array.
func itemStructs(pkg *schema.Package) []*schema.Struct {
	within := map[*schema.Struct]bool{}
	var visit func(fields []*schema.Field, packed bool)
	visit = func(fields []*schema.Field, packed bool) {
		for _, field := range fields {
			t := field.Type
			for t.Elem != nil && !t.Packed() {
				t = t.Elem
			}
			if s := t.Leaf().Struct; s != nil && !within[s] && (packed || t.Packed()) {
				within[s] = true
				visit(s.Fields, true)
			}
		}
	}
	structs := packedStructs(pkg)
	for _, s := range structs {
		visit(s.Fields, false)
	}
	for _, c := range pkg.Components {
		visit(c.Fields, false)
	}
	for _, record := range records(pkg) {
		visit(record.Fields, false)
	}
	return slices.DeleteFunc(structs, func(s *schema.Struct) bool { return !within[s] })
}
