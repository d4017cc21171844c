package codegen

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

// form says how a field's own string, bytes or list is held. Those within it are always inline.
type form bool

const (
	inline form = false // ecs.String, ecs.Bytes and ecs.List
	plain  form = true  // string and slice
)

// baseNames spells each base as model.Base does, without "Type".
var baseNames = map[schema.Base]string{
	schema.Bool: "Bool", schema.Button: "Button",
	schema.Int8: "Int8", schema.Int16: "Int16", schema.Int32: "Int32", schema.Int64: "Int64",
	schema.Uint8: "Uint8", schema.Uint16: "Uint16", schema.Uint32: "Uint32", schema.Uint64: "Uint64",
	schema.Float: "Float", schema.Angle: "Angle", schema.Vec2: "Vec2", schema.Vec3: "Vec3", schema.Quat: "Quat",
	schema.Duration: "Duration", schema.Time: "Time", schema.Entity: "Entity", schema.KindRef: "Kind",
	schema.String: "String", schema.List: "List", schema.Array: "Array", schema.Bytes: "Bytes",
	schema.EnumType: "Enum", schema.FlagsType: "Flags", schema.StructType: "Struct",
}

// present returns the type of an optional value that is there.
func present(t *schema.Type) *schema.Type {
	value := *t
	value.Optional = false
	return &value
}

func (g *goFile) goType(t *schema.Type, held form) string {
	if t.Optional {
		return fmt.Sprintf("%s[%s]", g.ecs("Opt"), g.goType(present(t), held))
	}
	switch t.Base {
	case schema.Bool, schema.Button:
		return "bool"
	case schema.Float, schema.Angle:
		return "float32"
	case schema.Vec2, schema.Vec3, schema.Quat:
		return g.mgl(baseNames[t.Base])
	case schema.Duration, schema.Time, schema.Entity, schema.KindRef:
		return g.ecs(baseNames[t.Base])
	case schema.EnumType, schema.FlagsType:
		return g.typeName(&t.Enum.Decl)
	case schema.StructType:
		return g.typeName(&t.Struct.Decl)
	case schema.String:
		if held == plain {
			return "string"
		}
		return fmt.Sprintf("%s[[%d]byte]", g.ecs("String"), t.Capacity)
	case schema.Bytes:
		if held == plain {
			return "[]byte"
		}
		return fmt.Sprintf("%s[[%d]byte]", g.ecs("Bytes"), t.Capacity)
	case schema.Array:
		return fmt.Sprintf("[%d]%s", t.Capacity, g.goType(t.Elem, inline))
	case schema.List:
		item := g.goType(t.Elem, inline)
		if held == plain {
			return "[]" + item
		}
		return fmt.Sprintf("%s[%s, [%d]%[2]s]", g.ecs("List"), item, t.Capacity)
	}
	return strings.ToLower(baseNames[t.Base])
}

// some returns a field's value as an ecs.Opt. A nil value is the type's zero.
func (g *goFile) some(t *schema.Type, v *schema.Value) string {
	text := g.literal(t, v, plain)
	if _, err := strconv.ParseFloat(text, 64); err == nil { // a bare number has no type of its own
		return fmt.Sprintf("%s[%s](%s)", g.ecs("Some"), g.goType(t, plain), text)
	}
	return fmt.Sprintf("%s(%s)", g.ecs("Some"), text)
}

// literal returns a value as Go. A nil value is the type's zero.
func (g *goFile) literal(t *schema.Type, v *schema.Value, held form) string {
	if v == nil {
		v = &schema.Value{}
	}
	switch t.Base {
	case schema.Bool, schema.Button:
		return strconv.FormatBool(v.Bool)
	case schema.Vec2, schema.Vec3, schema.Quat:
		return g.vectorLiteral(t, v)
	case schema.Duration:
		return g.durationLiteral(v.Int)
	case schema.Entity:
		return g.ecs("None")
	case schema.KindRef:
		return g.kindLiteral(v.Kind)
	case schema.EnumType, schema.FlagsType:
		if len(v.Names) == 0 {
			return "0"
		}
		return strings.Join(mapped(v.Names, func(name *schema.EnumValue) string { return g.from(name.Package, enumValueName(name)) }), " | ")
	case schema.String:
		if held == plain {
			return strconv.Quote(v.Text)
		}
		return fmt.Sprintf("%s[[%d]byte](%q)", g.ecs("StringOf"), t.Capacity, v.Text)
	case schema.Bytes:
		if held == plain {
			return fmt.Sprintf("[]byte(%+q)", v.Bytes)
		}
		return fmt.Sprintf("%s[[%d]byte]([]byte(%+q))", g.ecs("BytesOf"), t.Capacity, v.Bytes)
	case schema.Array:
		return g.arrayLiteral(t, v)
	case schema.List:
		if held == plain {
			return g.goType(t, plain) + g.itemLiterals(t.Elem, v.Items)
		}
		items := strings.Join(mapped(v.Items, func(item *schema.Value) string { return g.literal(t.Elem, item, inline) }), ", ")
		return fmt.Sprintf("%s[[%d]%s, %[3]s](%s)", g.ecs("ListOf"), t.Capacity, g.goType(t.Elem, inline), items)
	case schema.StructType:
		return g.structLiteral(t.Struct, v)
	}
	return number(v, 32)
}

// itemLiterals returns the braces of a slice or array, within which gofmt -s leaves out an item's type.
func (g *goFile) itemLiterals(t *schema.Type, items []*schema.Value) string {
	return keyed(mapped(items, func(item *schema.Value) string {
		text := g.literal(t, item, inline)
		if fields, ok := strings.CutPrefix(text, g.goType(t, inline)+"{"); ok {
			return "{" + fields
		}
		return text
	})).oneLine()
}

func (g *goFile) arrayLiteral(t *schema.Type, v *schema.Value) string {
	array := g.goType(t, inline)
	first := array + g.itemLiterals(t.Elem, v.Items)
	if len(v.Items) == t.Capacity || v.Rest == nil && startsAtGoZero(t.Elem) {
		return first
	}
	return fmt.Sprintf("func() %s {\na := %s\nfor i := %d; i < len(a); i++ {\na[i] = %s\n}\nreturn a\n}()", array, first, len(v.Items), g.literal(t.Elem, v.Rest, inline))
}

// number returns a number of any type, a float to the precision of floatBits.
func number(v *schema.Value, floatBits int) string {
	switch {
	case v.Float != 0:
		return strconv.FormatFloat(v.Float, 'g', -1, floatBits)
	case v.Uint != 0:
		return strconv.FormatUint(v.Uint, 10)
	}
	return strconv.FormatInt(v.Int, 10)
}

func (g *goFile) vectorLiteral(t *schema.Type, v *schema.Value) string {
	axes := mapped(v.Items, func(axis *schema.Value) string { return number(axis, 32) })
	switch {
	case t.Base != schema.Quat:
		return fmt.Sprintf("%s{%s}", g.goType(t, inline), strings.Join(axes, ", "))
	case len(axes) == 0:
		return g.mgl("QuatIdent()")
	}
	return fmt.Sprintf("%s{W: %s, V: %s{%s}}", g.mgl("Quat"), axes[3], g.mgl("Vec3"), strings.Join(axes[:3], ", "))
}

func (g *goFile) durationLiteral(milliseconds int64) string {
	if milliseconds == 0 {
		return "0"
	}
	count, unit := milliseconds, "Millisecond"
	for _, larger := range []struct {
		name string
		size int64
	}{{"Second", 1000}, {"Minute", 60_000}, {"Hour", 3_600_000}} {
		if milliseconds%larger.size == 0 {
			count, unit = milliseconds/larger.size, larger.name
		}
	}
	return fmt.Sprintf("%d * %s", count, g.ecs(unit))
}

func (g *goFile) kindLiteral(kind *schema.Kind) string {
	if kind == nil {
		return g.ecs("NoKind")
	}
	return g.from(kind.Package, kindName(kind))
}

func (g *goFile) structLiteral(s *schema.Struct, v *schema.Value) string {
	var fields []string
	for i, field := range s.Fields {
		value := field.Default
		if v.Items != nil && v.Items[i] != nil {
			value = v.Items[i]
		}
		if value != nil || !startsAtGoZero(field.Type) {
			fields = append(fields, goName(field.Name)+": "+g.literal(field.Type, value, inline))
		}
	}
	return fmt.Sprintf("%s{%s}", g.typeName(&s.Decl), strings.Join(fields, ", "))
}

// startsAtGoZero reports whether a type's zero in the schema is its zero in Go.
func startsAtGoZero(t *schema.Type) bool {
	if t.Base == schema.Array {
		return startsAtGoZero(t.Elem)
	}
	if t.Base == schema.StructType {
		for _, field := range t.Struct.Fields {
			if field.Default != nil || !startsAtGoZero(field.Type) {
				return false
			}
		}
	}
	return t.Base != schema.Quat
}
