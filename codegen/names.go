package codegen

import (
	"regexp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

// hooks are the optional methods of a component, and the fields of ecs.Component that hold them.
var hooks = []string{"OnCreate", "OnRemove"}

// The method of a component that derives fields, and the one that ties a command to its reply.
const (
	deriveMethod = "Derive"
	replyMethod  = "NewReply"
)

// goName returns a schema's name with its first letter in upper case.
func goName(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}

// generatedPattern matches every name that generated code declares, in any scope.
var generatedPattern = regexp.MustCompile(
	`^(.|\p{Lu}.*|(pack|unpack|namesOf|fieldsOf)\P{Ll}.*|main|init|args|bit|ctx|elapsed|event|msg|name|names|subject|to|want|words)$`)

func receiver(d *schema.Decl) string {
	first, _ := utf8.DecodeRuneInString(d.Name)
	return string(unicode.ToLower(first))
}

func enumValueName(v *schema.EnumValue) string { return goName(v.Enum.Name) + goName(v.Name) }
func kindName(k *schema.Kind) string           { return "Kind" + goName(k.Name) }
func argsName(k *schema.Kind) string           { return goName(k.Name) + "Args" }
func valuesName(c *schema.Component) string    { return goName(c.Name) + "Values" }
func contextName(c *schema.Component) string   { return goName(c.Name) + "Context" }
func thinkMethod(t schema.Thinker) string      { return "Think" + goName(t.Name) }

func thinkerName(c *schema.Component, t schema.Thinker) string {
	return goName(c.Name) + goName(t.Name)
}

// nameAmong returns d's Go name, behind its package's if it is imported and a
// sibling from another package has the same one.
func nameAmong(root *schema.Package, d *schema.Decl, siblings []*schema.Decl) string {
	name := goName(d.Name)
	twin := func(other *schema.Decl) bool { return other.Package != d.Package && goName(other.Name) == name }
	if d.Package != root && slices.ContainsFunc(siblings, twin) {
		return goName(d.Package.Name) + name
	}
	return name
}

// handlerMethods returns the method of each of c's handlers.
func handlerMethods(c *schema.Component) []string {
	messages := mapped(c.Handlers, func(h schema.Handler) *schema.Decl { return &h.Message.Decl })
	return mapped(messages, func(d *schema.Decl) string { return "Handle" + nameAmong(c.Package, d, messages) })
}

// memberNames returns the names that components have as fields or methods of one type.
func memberNames(root *schema.Package, components []*schema.Component) []string {
	decls := mapped(components, func(c *schema.Component) *schema.Decl { return &c.Decl })
	return mapped(decls, func(d *schema.Decl) string { return nameAmong(root, d, decls) })
}

// structSuffix ends the names of the functions and descriptors that root keeps for a struct.
func structSuffix(root *schema.Package, s *schema.Struct) string {
	if s.Package == root {
		return goName(s.Name)
	}
	return goName(s.Package.Name) + goName(s.Name)
}

func mapped[In, Out any](items []In, convert func(In) Out) []Out {
	out := make([]Out, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}
