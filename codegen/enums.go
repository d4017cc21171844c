package codegen

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

func (g *goFile) enum(enum *schema.Enum) {
	name, summary, underlying, first := goName(enum.Name), "is one of a set of values.", "uint16", "iota"
	if enum.Flags {
		summary, underlying, first = "is a set of flags.", "uint64", "1 << iota"
	}
	g.comment(name+" "+summary, enum.Doc)
	g.line("type %s %s\n", name, underlying)
	if len(enum.Values) > 0 {
		g.line("// The values of [%s].", name)
		g.constants(name, first, mapped(enum.Values, enumValueName))
	}
	g.line("var namesOf%s = %s\n", name, valueNames(enum.Values))
	if enum.Flags {
		g.flagsMethods(name)
		return
	}
	g.line(`// String returns the value's name, or its number if another package added it.
func (e %[1]s) String() string {
	if int(e) < len(namesOf%[1]s) {
		return namesOf%[1]s[e]
	}
	return "%[1]s(" + %[2]s(int(e)) + ")"
}
`, name, g.library("strconv", "Itoa"))
}

func (g *goFile) flagsMethods(name string) {
	g.line(`// Has reports whether all the flags of want are set.
func (f %[1]s) Has(want %[1]s) bool { return f&want == want }

// String lists the flags by name, or by number if another package added them.
func (f %[1]s) String() string {
	var names []string
	for bit := range 64 {
		switch {
		case !f.Has(1 << bit):
		case bit < len(namesOf%[1]s):
			names = append(names, namesOf%[1]s[bit])
		default:
			names = append(names, "1<<"+%[2]s(bit))
		}
	}
	return "[" + %[3]s(names, ", ") + "]"
}
`, name, g.library("strconv", "Itoa"), g.library("strings", "Join"))
}

func (g *goFile) enumAmendment(amendment schema.EnumAmendment) {
	typeName, first := g.typeName(&amendment.Enum.Decl), fmt.Sprintf("iota + %d", amendment.Values[0].Index)
	if amendment.Enum.Flags {
		first = "1 << (" + first + ")"
	}
	g.line("// The values that this package adds to [%s].", typeName)
	g.constants(typeName, first, mapped(amendment.Values, enumValueName))
}

// constants declares names that count up from first, an expression of iota.
func (g *goFile) constants(typeName, first string, names []string) {
	g.line("const (\n%s %s = %s", names[0], typeName, first)
	for _, name := range names[1:] {
		g.line("%s", name)
	}
	g.line(")\n")
}

func valueNames(values []*schema.EnumValue) string {
	return stringList(mapped(values, func(v *schema.EnumValue) string { return v.Name }))
}

func stringList(items []string) string {
	return "[]string{" + strings.Join(mapped(items, strconv.Quote), ", ") + "}"
}
