package codegen

import (
	"fmt"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

func (g *goFile) component(c *schema.Component) {
	name, summary := goName(c.Name), "is a component."
	if c.Resource {
		summary = "is a resource: a world has one."
	} else if c.Attributes {
		summary = "is a component that holds what every entity gets at spawn."
	}
	g.structType(&c.Decl, summary, c.Fields, inline)
	if len(c.Fields) > 0 {
		g.values(c)
	}
	g.context(c)
	if len(c.Thinkers) > 0 {
		g.line("// The thinkers of [%s].", name)
		g.constants(fmt.Sprintf("%s[%s]", g.ecs("Thinker"), name), "iota",
			mapped(c.Thinkers, func(t schema.Thinker) string { return thinkerName(c, t) }))
	}
}

func (g *goFile) values(c *schema.Component) {
	g.line("// %s holds values for any of the fields of [%s].", valuesName(c), goName(c.Name))
	g.line("type %s struct {", valuesName(c))
	for _, field := range c.Fields {
		g.line("%s %s[%s]", goName(field.Name), g.ecs("Opt"), g.goType(field.Type, plain))
	}
	g.line("}\n")
	g.line("// Apply is an [%s] that sets the values that are present. It adds the component if need be.", g.ecs("Init"))
	g.line("func (v %s) Apply(d *%s) {", valuesName(c), g.ecs("Draft"))
	g.line("c := %s[%s](d)", g.ecs("Edit"), goName(c.Name))
	for i, field := range c.Fields {
		put := "Put"
		if base := field.Type.Base; base == schema.String || base == schema.Bytes || base == schema.List {
			put += baseNames[base]
		}
		g.line("%s(d, %d, &c.%s, &v.%[3]s)", g.gen(put), i, goName(field.Name))
	}
	g.line("}\n")
}

func (g *goFile) context(c *schema.Component) {
	g.line("// %s is what the methods of [%s] get.", contextName(c), goName(c.Name))
	g.line("type %s struct{ %s }\n", contextName(c), g.ecs("Context"))
	others := companions(g.schema, c)
	for i, method := range memberNames(g.schema.Root, others) {
		other := g.typeName(&others[i].Decl)
		g.line("// %s returns the [%s] that comes with every %s.", method, other, goName(c.Name))
		g.line("func (ctx %s) %s() *%s { return %s[%[3]s](ctx.Context) }\n", contextName(c), method, other, g.ecs("Required"))
	}
}
