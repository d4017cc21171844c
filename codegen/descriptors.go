package codegen

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

// audiences maps a replicate and an event's to, to an ecs.Audience.
var audiences = map[string]string{
	"": "Nobody", "none": "Nobody", "all": "Everyone", "team": "Teammates", "owner": "Owner", "viewers": "Viewers", "subscribers": "Subscribers",
}

// keyed is the inside of a composite literal.
type keyed []string

// set adds a key, unless its value is "".
func (k *keyed) set(key, value string) {
	if value != "" {
		*k = append(*k, key+": "+value)
	}
}

// text adds a key with a string, unless that is empty.
func (k *keyed) text(key, value string) {
	if value != "" {
		k.set(key, strconv.Quote(value))
	}
}

// texts adds a key with strings, unless there are none.
func (k *keyed) texts(key string, values []string) {
	if len(values) > 0 {
		k.set(key, stringList(values))
	}
}

func (k *keyed) flag(key string, on bool) {
	if on {
		k.set(key, "true")
	}
}

func (k keyed) oneLine() string { return "{" + strings.Join(k, ", ") + "}" }
func (k keyed) lines() string   { return "{\n" + strings.Join(k, ",\n") + ",\n}" }

// slice returns a literal with an item on each line, or "" if there are none.
func slice[T any](itemType string, items []T, describe func(T) string) string {
	if len(items) == 0 {
		return ""
	}
	return "[]" + itemType + keyed(mapped(items, describe)).lines()
}

// schemaVariable declares Schema, which holds the package as it is declared. The runtime links it.
func (g *goFile) schemaVariable() {
	root := g.schema.Root
	var components []*schema.Component
	for _, c := range g.schema.Components {
		if c.Package == root {
			components = append(components, c)
		}
	}
	var k keyed
	k.text("Name", root.Name)
	k.set("Path", g.gen("PathOf[struct{ _ int }]()"))
	if len(root.Imports) > 0 { // naming ecs imports it
		k.set("Imports", slice("*"+g.ecs("Schema"), root.Imports, func(pkg *schema.Package) string { return g.from(pkg, "Schema") }))
	}
	k.set("Enums", slice(g.gen("Enum"), g.enumDecls(root), keyed.oneLine))
	k.set("Components", slice(g.gen("AnyComponent"), components, g.componentDecl))
	k.set("Mandatory", g.uses(root.Mandatory))
	k.set("Kinds", slice(g.gen("Kind"), root.Kinds, g.kindDecl))
	if input := inputRecord(root); input != nil {
		k.set("Input", g.recordDecl(input))
	}
	k.set("Commands", slice(g.gen("AnyRecord"), root.Commands, g.recordDecl))
	k.set("Events", slice(g.gen("AnyRecord"), root.Events, g.recordDecl))
	k.set("AmendComponents", slice(g.gen("ComponentAmendment"), root.ComponentAmendments, g.componentAmendment))
	k.set("AmendFields", slice(g.gen("FieldAmendment"), root.FieldAmendments, g.fieldAmendment))
	k.set("AmendKinds", slice(g.gen("KindAmendment"), root.KindAmendments, g.kindAmendment))
	k.set("AmendEvents", slice(g.gen("EventAmendment"), root.EventAmendments, g.eventAmendment))
	k.set("Sources", slice(g.gen("Source"), root.Sources(root.Dir), sourceLiteral))
	g.line("// Schema describes this package to [ecs.NewWorld].")
	g.line("var Schema = %s%s.Schema()\n", g.gen("Package"), k.lines())
	for _, s := range packedStructs(root) {
		g.line("var fieldsOf%s = %s\n", structSuffix(root, s), g.fields(s.Fields, true))
	}
}

func sourceLiteral(source schema.Source) string {
	// Backquotes are only ever inside double quotes, where YAML has an escape for them.
	return fmt.Sprintf("{Name: %q, YAML: `\n%s`}", source.Name, strings.ReplaceAll(source.YAML, "`", `\x60`))
}

func (g *goFile) enumDecls(root *schema.Package) (decls []keyed) {
	add := func(enum *schema.Enum, first int, names string, values []*schema.EnumValue) {
		var k keyed
		k.text("Name", enum.Qualified())
		k.flag("Flags", enum.Flags)
		if first > 0 {
			k.set("First", strconv.Itoa(first))
		}
		k.set("Values", names)
		var renamed keyed
		for _, value := range values {
			if len(value.Was) > 0 {
				renamed = append(renamed, fmt.Sprintf("{Name: %q, Was: %s}", value.Name, stringList(value.Was)))
			}
		}
		if renamed != nil {
			k.set("Renamed", "[]"+g.gen("Rename")+renamed.oneLine())
		}
		decls = append(decls, k)
	}
	for _, enum := range root.Enums {
		add(enum, 0, "namesOf"+goName(enum.Name), enum.Values)
	}
	for _, amendment := range root.EnumAmendments {
		add(amendment.Enum, amendment.Values[0].Index, valueNames(amendment.Values), amendment.Values)
	}
	return decls
}

func (g *goFile) componentDecl(c *schema.Component) string {
	name := goName(c.Name)
	var k keyed
	k.text("Name", c.Name)
	k.texts("Was", c.Was)
	k.flag("Resource", c.Resource)
	k.set("Replicate", g.someAudience(c.DeclaredReplicate))
	k.flag("Transient", c.DeclaredTransient)
	if len(c.Derives) > 0 {
		k.set("Derives", stringList(mapped(c.Derives, (*schema.Field).Path)))
		k.set("Derive", fmt.Sprintf("(*%s).%s", name, deriveMethod))
	}
	if c.DerivesWhile != nil {
		k.text("DerivesWhile", c.DerivesWhile.Name)
	}
	g.setFields(&k, name, c.Fields)
	var defaults []schema.Setting
	for _, field := range c.Fields {
		if field.Default != nil || !field.Parameter && !startsAtGoZero(field.Type) {
			defaults = append(defaults, schema.Setting{Field: field, Value: field.Default})
		}
	}
	k.set("Defaults", g.initFunc(c, defaults))
	k.set("Requires", g.uses(c.Requires))

	// The type arguments make a method with the wrong context or message fail to compile.
	types := name + ", " + contextName(c)
	handlers := handlerMethods(c)
	for i, handler := range c.Handlers {
		before := mapped(handler.Before, func(other *schema.Component) string { return ", " + strconv.Quote(other.Qualified()) })
		handlers[i] = fmt.Sprintf("%s[%s, %s](%q, (*%s).%s%s)",
			g.gen("Handles"), types, g.typeName(&handler.Message.Decl), handler.Message.Qualified(), name, handlers[i], strings.Join(before, ""))
	}
	k.set("Handlers", slice(g.gen("Handler"), handlers, func(handler string) string { return handler }))
	k.set("Thinkers", slice(g.gen("Thinker"), c.Thinkers, func(t schema.Thinker) string {
		return fmt.Sprintf("%s[%s](%q, (*%s).%s, %s)", g.gen("Thinks"), types, t.Name, name, thinkMethod(t), g.period(t))
	}))
	for _, hook := range hooks {
		if at, ok := g.own.Names[name+"."+hook]; ok && !strings.HasSuffix(at.File, "_test.go") {
			k.set(hook, fmt.Sprintf("%s[%s]((*%s).%s)", g.gen("Hook"), types, name, hook))
		}
	}
	return fmt.Sprintf("%s[%s]%s", g.gen("Component"), name, k.lines())
}

// someAudience returns an option for a component's own replicate, or "" if that is absent.
func (g *goFile) someAudience(replicate string) string {
	if replicate == "" {
		return ""
	}
	return fmt.Sprintf("%s(%s)", g.gen("Some"), g.ecs(audiences[replicate]))
}

func (g *goFile) componentAmendment(amendment schema.ComponentAmendment) string {
	var k keyed
	k.text("Component", amendment.Component.Qualified())
	k.flag("SetsReplicate", amendment.Replicate.OK)
	k.set("Replicate", g.someAudience(amendment.Replicate.Value))
	if amendment.Save.OK {
		k.set("Save", fmt.Sprintf("%s(%t)", g.gen("Some"), amendment.Save.Value))
	}
	return k.oneLine()
}

// period returns the last two arguments of gensupport.Thinks.
func (g *goFile) period(t schema.Thinker) string {
	if t.Field != nil {
		return "0, " + strconv.Quote(t.Field.Name)
	}
	return g.durationLiteral(t.Period) + `, ""`
}

func (g *goFile) recordDecl(record *schema.Message) string {
	var k keyed
	k.text("Name", record.Name)
	k.texts("Was", record.Was)
	g.setFields(&k, goName(record.Name), record.Fields)
	if record.To != "" {
		k.set("To", g.ecs(audiences[record.To]))
	}
	k.flag("Reliable", record.Reliable)
	k.flag("Predicted", record.Predicted)
	if limit := record.Limit; limit.Count > 0 {
		k.set("Limit", fmt.Sprintf("%s{Count: %d, Per: %d}", g.gen("Limit"), limit.Count, limit.Per))
	}
	if record.Reply != nil {
		k.set("Reply", g.recordDecl(record.Reply))
	}
	return fmt.Sprintf("%s[%s]%s", g.gen("Record"), goName(record.Name), k.lines())
}

func (g *goFile) kindDecl(kind *schema.Kind) string {
	var k keyed
	k.set("Kind", kindName(kind))
	k.text("Name", kind.Name)
	k.texts("Was", kind.Was)
	if kind.Extends != nil {
		k.set("Extends", g.kindLiteral(kind.Extends))
	}
	g.setKindOptions(&k, kind.Declared)
	k.set("Components", g.uses(kind.Uses))
	return k.oneLine()
}

func (g *goFile) kindAmendment(amendment schema.KindAmendment) string {
	var k keyed
	k.set("Kind", g.kindLiteral(amendment.Kind))
	g.setKindOptions(&k, amendment.Options)
	k.set("Components", g.uses(amendment.Uses))
	return k.oneLine()
}

func (g *goFile) setKindOptions(k *keyed, options schema.KindOptions) {
	interests := mapped(options.Interest.Names(), func(name string) string { return g.gen("Interest" + goName(name)) })
	k.set("Interest", strings.Join(interests, " | "))
	if options.Save.OK {
		k.set("Save", fmt.Sprintf("%s(%t)", g.gen("Some"), options.Save.Value))
	}
}

func (g *goFile) uses(uses []schema.Use) string {
	return slice(g.gen("Use"), uses, func(use schema.Use) string {
		var k keyed
		k.text("Component", use.Component.Qualified())
		k.set("Values", g.initFunc(use.Component, use.Settings))
		var open []string
		for _, setting := range use.Settings {
			if setting.Value.Open {
				open = append(open, setting.Field.Name)
			}
		}
		if open != nil {
			k.set("Open", stringList(open))
		}
		return k.oneLine()
	})
}

// initFunc returns an ecs.Init for the settings that are not open, or "" if
// there are none. A nil value is its type's zero.
func (g *goFile) initFunc(c *schema.Component, settings []schema.Setting) string {
	var k keyed
	for _, setting := range settings {
		if setting.Value == nil || !setting.Value.Open {
			k.set(goName(setting.Field.Name), g.some(setting.Field.Type, setting.Value))
		}
	}
	switch len(k) {
	case 0:
		return ""
	case 1:
		return g.from(c.Package, valuesName(c)) + k.oneLine() + ".Apply"
	}
	return g.from(c.Package, valuesName(c)) + k.lines() + ".Apply"
}
