package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Resolve finishes a schema that was read from a file or a client. It checks that
// the schema is within the language's limits, refers only to what it has, and has
// names that are safe to print. Then it sets the ids and roles, and lays out the fields.
func (s *Schema) Resolve() error {
	var c checker
	c.schema(s)
	if c.err != nil {
		return fmt.Errorf("the schema has %w", c.err)
	}
	for id := range s.Components {
		component := &s.Components[id]
		component.ID = id
		component.Fields, component.Words = LayOut(component.Fields)
	}
	for role := range roles {
		for id := range s.Records(role) {
			r := &s.Records(role)[id]
			r.Role = role
			r.layOut(id)
		}
	}
	return nil
}

// IsName reports whether a name from a file is short and safe to print.
func IsName(name string) bool {
	return name != "" && len(name) <= maxNameBytes && utf8.ValidString(name) &&
		!strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) })
}

var errTooLarge = errors.New("a type that is too large")

// checker keeps the first fault that it finds.
type checker struct {
	enums map[string]bool
	err   error
}

func (c *checker) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// declare checks the name of a declaration, and adds it to those of its list.
func (c *checker) declare(seen map[string]bool, name string) {
	if c.err != nil { // a file may have a million more faults
		return
	}
	if !IsName(name) || seen[name] {
		c.fail(fmt.Errorf("a name that is unfit or repeated, %.40q", name))
	}
	seen[name] = true
}

// mentions checks names that may be empty.
func (c *checker) mentions(names ...string) {
	for _, name := range names {
		if c.err == nil && name != "" && !IsName(name) {
			c.fail(fmt.Errorf("a name that is unfit, %.40q", name))
		}
	}
}

func (c *checker) schema(s *Schema) {
	if len(s.Components) > maxComponents || len(s.Kinds) > maxKinds {
		c.fail(errors.New("too many components or kinds"))
		return
	}
	c.enums = map[string]bool{}
	for i := range s.Enums {
		c.enum(&s.Enums[i])
	}
	components := map[string]bool{}
	for i := range s.Components {
		c.declare(components, s.Components[i].Name)
		c.component(s, &s.Components[i])
	}
	for role := range roles {
		records := map[string]bool{}
		for _, r := range s.Records(role) {
			c.declare(records, r.Name)
			c.mentions(r.Was...)
			c.record(r.Fields, role)
			if r.Reply != nil {
				c.record(r.Reply.Fields, role)
			}
		}
	}
	c.kinds(s)
}

// record allows fewer words in what is sent, as each is a lane.
func (c *checker) record(fields []Field, role Role) {
	if e := c.fields(fields, 0); role < StructRecord && e.words > maxLoose {
		c.fail(errTooLarge)
	}
}

func (c *checker) enum(enum *Enum) {
	c.declare(c.enums, enum.Name)
	if len(enum.Values) > maxEnumValues {
		c.fail(fmt.Errorf("too many values of %s", enum.Name))
	}
	values := map[string]bool{}
	for _, value := range enum.Values {
		c.declare(values, value)
	}
	for _, rename := range enum.Renamed {
		c.mentions(rename.Name)
		c.mentions(rename.Was...)
	}
}

func (c *checker) component(s *Schema, component *Component) {
	c.mentions(component.Was...)
	c.mentions(component.Derives.While)
	c.mentions(component.Derives.Fields...)
	c.fields(component.Fields, 0)
	thinkers := map[string]bool{}
	for _, thinker := range component.Thinkers {
		c.declare(thinkers, thinker.Name)
		c.mentions(thinker.Field)
	}
	for _, handler := range component.Handlers {
		c.mentions(handler.Message)
		c.mentions(handler.Before...)
	}
	if !s.areComponents(component.Requires) || slices.ContainsFunc(component.Uses, s.isWrongUse) {
		c.fail(fmt.Errorf("a wrong list of components for %s", component.Name))
	}
}

func (c *checker) kinds(s *Schema) {
	names := map[string]bool{}
	ids := map[uint32]bool{0: true}
	isResource := func(id int) bool { return s.Components[id].Resource }
	for _, k := range s.Kinds {
		c.declare(names, k.Name)
		c.mentions(k.Was...)
		if !s.areComponents(k.Components) || slices.ContainsFunc(k.Components, isResource) || slices.ContainsFunc(k.Open, s.lacksField) {
			c.fail(fmt.Errorf("a wrong list of components for %s", k.Name))
		}
		if ids[k.ID] {
			c.fail(fmt.Errorf("a wrong number for %s", k.Name))
		}
		ids[k.ID] = true
	}
	for _, k := range s.Kinds {
		if !ids[k.Extends] {
			c.fail(fmt.Errorf("no kind for %s to extend", k.Name))
		}
	}
}

// areComponents reports whether ids are the schema's, and in rising order.
func (s *Schema) areComponents(ids []int) bool {
	for i, id := range ids {
		if id < 0 || id >= len(s.Components) || i > 0 && id <= ids[i-1] {
			return false
		}
	}
	return true
}

func (s *Schema) lacksField(ref FieldRef) bool {
	return uint(ref.Component) >= uint(len(s.Components)) || uint(ref.Field) >= uint(len(s.Components[ref.Component].Fields))
}

func (s *Schema) isWrongUse(use Use) bool {
	return uint(use.Component) >= uint(len(s.Components)) ||
		slices.ContainsFunc(use.Settings, func(setting Setting) bool { return s.lacksField(FieldRef{use.Component, setting.Field}) })
}
