package codegen

import (
	"fmt"

	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/internal/model"
)

// packArray adds statements that write every word of an array.
func (g *goFile) packArray(t *schema.Type, value string, at offset) {
	switch {
	case hasWholeItems(t):
		index, itemAt := at.item(t.Elem.Words())
		g.line("for %s := range &%s {", index, value)
		g.pack(t.Elem, inline, value+"["+index+"]", itemAt)
		g.line("}")
	case wholeArrays[t.Elem.Base] != "":
		g.line("%s(%s, %s[:])", g.wire("Put"+wholeArrays[t.Elem.Base]), at.span(t), value)
	default:
		g.line("clear(%s)", at.span(t))
		g.eachPacked(t, value, at.span(t), offset{loops: at.loops}, g.packNumber)
	}
}

// unpackArray reverses packArray.
func (g *goFile) unpackArray(t *schema.Type, value string, at offset) {
	switch {
	case hasWholeItems(t):
		index, itemAt := at.item(t.Elem.Words())
		g.line("for %s := range &%s {", index, value)
		g.unpack(t.Elem, inline, value+"["+index+"]", itemAt)
		g.line("}")
	case wholeArrays[t.Elem.Base] != "":
		g.line("%s(%s[:], %s)", g.wire("Get"+wholeArrays[t.Elem.Base]), value, at.span(t))
	default:
		g.eachPacked(t, value, at.span(t), offset{loops: at.loops}, g.unpackNumber)
	}
}

// hasWholeItems reports whether each item of an array has words of its own, as a value of its type does.
func hasWholeItems(t *schema.Type) bool {
	return !t.Packed() || t.Elem.Base == schema.Array && t.Elem.Size()%model.WordBytes == 0
}

// wholeArrays ends the names of the functions that convert a whole array of the usual tiles, a word at a time.
var wholeArrays = map[schema.Base]string{schema.Uint8: "Bytes", schema.Uint16: "Uint16s", schema.EnumType: "Uint16s"}

// packedFunc adds a statement for a number or a struct, at a byte of some words.
type packedFunc func(t *schema.Type, value, words string, at offset)

// eachPacked visits the numbers and structs of a value in a packed array, as model.Type.Packing lays them out.
func (g *goFile) eachPacked(t *schema.Type, value, words string, at offset, visit packedFunc) {
	axis := &schema.Type{Base: schema.Float}
	switch t.Base {
	case schema.Array:
		index, itemAt := at.item(t.Elem.Size())
		g.line("for %s := range &%s {", index, value)
		g.eachPacked(t.Elem, value+"["+index+"]", words, itemAt, visit)
		g.line("}")
	case schema.Quat:
		visit(axis, value+".W", words, at)
		g.eachPacked(&schema.Type{Base: schema.Vec3}, value+".V", words, at.plus(axis.Size()), visit)
	case schema.Vec2, schema.Vec3:
		for i := range t.Base.Axes() {
			visit(axis, fmt.Sprintf("%s[%d]", value, i), words, at.plus(i*axis.Size()))
		}
	default:
		visit(t, value, words, at)
	}
}

func (g *goFile) packNumber(t *schema.Type, value, words string, at offset) {
	if t.Struct != nil {
		g.line("packItem%s(&%s, %s, %s)", structSuffix(g.schema.Root, t.Struct), value, words, at)
	} else {
		g.line("%s(%s, %s, %d, %s)", g.wire("PutNumber"), words, at, t.Size(), g.toWord(t, value))
	}
}

func (g *goFile) unpackNumber(t *schema.Type, value, words string, at offset) {
	if t.Struct != nil {
		g.line("unpackItem%s(&%s, %s, %s)", structSuffix(g.schema.Root, t.Struct), value, words, at)
	} else {
		g.line("%s = %s", value, g.fromWord(t, fmt.Sprintf("%s(%s, %s, %d)", g.wire("Number"), words, at, t.Size())))
	}
}

// itemPacker declares the functions that convert a struct at byte n of a packed array.
func (g *goFile) itemPacker(s *schema.Struct) {
	function := func(prefix string, visit packedFunc) {
		g.line("func %s%s(v *%s, words []uint64, n int) {", prefix, structSuffix(g.schema.Root, s), g.typeName(&s.Decl))
		for _, field := range s.Fields {
			g.eachPacked(field.Type, "v."+goName(field.Name), "words", offset{constant: field.Offset(), terms: "+n"}, visit)
		}
		g.line("}\n")
	}
	function("packItem", g.packNumber)
	function("unpackItem", g.unpackNumber)
}
