package codegen

import (
	"fmt"

	"github.com/chitin-ecs/chitin/codegen/internal/gofiles"
	"github.com/chitin-ecs/chitin/codegen/schema"
)

// claimant is what needs a Go name. Its pos is zero if Chitin itself does.
type claimant struct {
	what string
	pos  schema.Pos
}

func declared(sort string, d *schema.Decl) claimant { return claimant{sort + " " + d.Name, d.Pos} }

// nameChecker holds every name that the generated file declares, with fields
// and methods as "Type.Name".
type nameChecker struct {
	schema *schema.Schema
	own    gofiles.Package
	errorf errorFunc
	taken  map[string]claimant
	blamed map[claimant]bool
}

// checkNames reports names that would clash in Go. The schema may be partly resolved.
func checkNames(s *schema.Schema, own gofiles.Package, errorf errorFunc) {
	n := &nameChecker{s, own, errorf, map[string]claimant{}, map[claimant]bool{}}
	root := s.Root
	if at, ok := own.Names["Schema"]; ok {
		errorf(root.Pos, "generated code declares Schema, and so does %s; rename that one", at)
	}
	n.reserve("Schema", "the package's schema")
	for _, enum := range root.Enums {
		name := goName(enum.Name)
		n.claim(declared("the type", &enum.Decl), name, "namesOf"+name, name+".String")
		if enum.Flags {
			n.claim(declared("the type", &enum.Decl), name+".Has")
		}
		n.enumValues(enum.Values)
	}
	for _, amendment := range root.EnumAmendments {
		n.enumValues(amendment.Values)
	}
	for _, st := range root.Structs {
		n.structType(declared("the struct", &st.Decl), goName(st.Name), st.Fields)
	}
	n.messages()
	for _, c := range root.Components {
		n.component(c)
	}
	for _, kind := range root.Kinds {
		n.kind(kind)
	}
	for _, st := range packedStructs(root) {
		suffix := structSuffix(root, st)
		n.claim(declared("the struct", &st.Decl), "pack"+suffix, "unpack"+suffix, "fieldsOf"+suffix)
	}
	for _, st := range itemStructs(root) {
		suffix := structSuffix(root, st)
		n.claim(declared("the struct", &st.Decl), "packItem"+suffix, "unpackItem"+suffix)
	}
}

func (n *nameChecker) reserve(name, what string) { n.taken[name] = claimant{what: what} }

// claim reports whether all the names were free. It blames a claimant only once.
func (n *nameChecker) claim(by claimant, names ...string) bool {
	for _, name := range names {
		var rival string
		if other, ok := n.taken[name]; ok && other.pos == (schema.Pos{}) {
			rival = other.what
		} else if ok {
			rival = fmt.Sprintf("%s (%s)", other.what, other.pos)
		} else if at, ok := n.own.Names[name]; ok {
			rival = fmt.Sprintf("the declaration at %s", at)
		} else {
			n.taken[name] = by
			continue
		}
		if !n.blamed[by] {
			n.errorf(by.pos, "%s needs the Go name %s, which clashes with %s; choose another name", by.what, name, rival)
		}
		n.blamed[by] = true
		return false
	}
	return true
}

func (n *nameChecker) enumValues(values []*schema.EnumValue) {
	for _, value := range values {
		n.claim(declared("the value", &value.Decl), enumValueName(value))
	}
}

func (n *nameChecker) structType(by claimant, name string, fields []*schema.Field) bool {
	if !n.claim(by, name) {
		return false
	}
	for _, field := range fields {
		n.claim(declared("the field", &field.Decl), name+"."+goName(field.Name))
	}
	return true
}

func (n *nameChecker) messages() {
	root := n.schema.Root
	check := func(by claimant, m *schema.Message, prefixes ...string) {
		if name := goName(m.Name); n.structType(by, name, m.Fields) {
			n.claim(by, mapped(prefixes, func(prefix string) string { return prefix + name })...)
		}
	}
	if input := inputRecord(root); input != nil {
		check(claimant{"the input", input.Pos}, input, "pack", "unpack")
	}
	for _, m := range root.Messages {
		check(declared("the message", &m.Decl), m, "Send")
	}
	for _, m := range root.Commands {
		if m.Reply != nil {
			n.reserve(goName(m.Name)+"."+replyMethod, "the method that names the reply")
			check(claimant{"the reply to " + m.Name, m.Reply.Pos}, m.Reply, "pack", "unpack")
		}
		check(declared("the command", &m.Decl), m, "pack", "unpack")
	}
	for _, m := range root.Events {
		check(declared("the event", &m.Decl), m, "pack", "unpack", "Emit")
	}
}

func (n *nameChecker) component(c *schema.Component) {
	name, by := goName(c.Name), declared("the component", &c.Decl)
	if c.Resource {
		by = declared("the resource", &c.Decl)
	}
	for _, hook := range hooks {
		n.reserve(name+"."+hook, "the component's hook")
	}
	// The game declares these methods, so finding them in its files is no clash.
	method := func(by claimant, method string) {
		if _, taken := n.taken[name+"."+method]; taken {
			n.claim(by, name+"."+method)
		} else {
			n.taken[name+"."+method] = by
		}
	}
	if _, taken := n.taken[name]; !taken {
		for i, handler := range handlerMethods(c) {
			method(claimant{"the handler of " + c.Handlers[i].Message.Name, c.Handlers[i].Pos}, handler)
		}
		for _, thinker := range c.Thinkers {
			method(claimant{"the thinker " + thinker.Name, thinker.Pos}, thinkMethod(thinker))
		}
		if len(c.Derives) > 0 {
			method(claimant{what: "the method that derives fields"}, deriveMethod)
		}
	}
	if !n.structType(by, name, c.Fields) {
		return
	}
	for _, thinker := range c.Thinkers {
		n.claim(claimant{"the thinker " + thinker.Name, thinker.Pos}, thinkerName(c, thinker))
	}
	if len(c.Fields) > 0 && n.claim(by, "pack"+name, "unpack"+name, valuesName(c), valuesName(c)+".Apply") {
		n.reserve(valuesName(c)+".Apply", "the method that applies the values")
		for _, field := range c.Fields {
			n.claim(declared("the field", &field.Decl), valuesName(c)+"."+goName(field.Name))
		}
	}
	if n.claim(by, contextName(c)) {
		for _, member := range []string{"Context", "World", "Entity", "Now", "Stop"} {
			n.reserve(contextName(c)+"."+member, "what every context has")
		}
		n.members(by, contextName(c), companions(n.schema, c))
	}
}

func (n *nameChecker) kind(kind *schema.Kind) {
	by := declared("the kind", &kind.Decl)
	if n.claim(by, kindName(kind), argsName(kind), "Spawn"+goName(kind.Name), argsName(kind)+".Apply") {
		n.reserve(argsName(kind)+".Apply", "the method that applies the arguments")
		n.members(by, argsName(kind), settable(kind))
	}
}

// members claims a field or method of a type for each component.
func (n *nameChecker) members(owner claimant, typeName string, components []*schema.Component) {
	for i, name := range memberNames(n.schema.Root, components) {
		by := declared("the component", &components[i].Decl)
		if components[i].Package != n.schema.Root {
			by = claimant{fmt.Sprintf("%s, in %s,", components[i].Qualified(), owner.what), owner.pos}
		}
		n.claim(by, typeName+"."+name)
	}
}
