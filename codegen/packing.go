package codegen

import (
	"fmt"
	"strconv"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

// offset is an index into words, or into the bytes of a packed array: a constant, and a term for each enclosing loop.
type offset struct {
	constant int
	terms    string
	loops    int
}

func (o offset) plus(words int) offset {
	o.constant += words
	return o
}

// item returns the variable of a loop over items of a size, and where the item that it counts starts.
func (o offset) item(size int) (string, offset) {
	index := string(rune('i' + o.loops))
	term := "+" + index
	if size > 1 {
		term = fmt.Sprintf("+%d*%s", size, index)
	}
	return index, offset{o.constant, o.terms + term, o.loops + 1}
}

func (o offset) String() string { return strconv.Itoa(o.constant) + o.terms }
func (o offset) word() string   { return fmt.Sprintf("words[%s]", o) }

func (o offset) span(t *schema.Type) string {
	return fmt.Sprintf("words[%s:%s]", o, o.plus(t.Words()))
}

// packers declares the functions that convert to and from words, as model.Type.Words lays them out.
func (g *goFile) packers() {
	root := g.schema.Root
	for _, c := range root.Components {
		g.packer(goName(c.Name), &c.Decl, c.Fields, inline)
	}
	for _, record := range records(root) {
		g.packer(goName(record.Name), &record.Decl, record.Fields, plain)
	}
	for _, s := range packedStructs(root) {
		g.packer(structSuffix(root, s), &s.Decl, s.Fields, inline)
	}
	for _, s := range itemStructs(root) {
		g.itemPacker(s)
	}
}

func (g *goFile) packer(suffix string, d *schema.Decl, fields []*schema.Field, held form) {
	if len(fields) == 0 {
		return
	}
	function := func(name string, convert func(*schema.Type, form, string, offset)) {
		g.line("func %s(v *%s, words []uint64) {", name, g.typeName(d))
		var at offset
		for _, field := range fields {
			convert(field.Type, held, "v."+goName(field.Name), at)
			at = at.plus(field.Type.Words())
		}
		g.line("}\n")
	}
	function("pack"+suffix, g.pack)
	function("unpack"+suffix, g.unpack)
}

// pack adds statements that write every word of value.
func (g *goFile) pack(t *schema.Type, held form, value string, at offset) {
	if t.Optional {
		g.line("clear(%s)\nif %s.OK {\n%s = 1", at.span(t), value, at.word())
		g.pack(present(t), held, value+".Value", at.plus(1))
		g.line("}")
		return
	}
	switch t.Base {
	case schema.Vec2, schema.Vec3, schema.Quat:
		g.line("%s(%s, %s)", g.wire("Put"+baseNames[t.Base]), at.span(t), value)
	case schema.Array:
		g.packArray(t, value, at)
	case schema.String, schema.Bytes:
		if held == inline {
			value += ".Bytes()"
		}
		put := "PutText"
		if t.Base == schema.Bytes {
			put = "PutData"
		}
		g.line("%s(%s, %s)", g.wire(put), at.span(t), value)
	case schema.List:
		index, itemAt := at.plus(1).item(t.Elem.Words())
		if held == inline {
			value += ".Items()"
		}
		g.line("clear(%s)\n%s = uint64(len(%s))", at.span(t), at.word(), value)
		g.line("for %s := range %s {", index, g.length(t, at))
		g.pack(t.Elem, inline, value+"["+index+"]", itemAt)
		g.line("}")
	case schema.StructType:
		g.line("pack%s(&%s, %s)", structSuffix(g.schema.Root, t.Struct), value, at.span(t))
	default:
		g.line("%s = %s", at.word(), g.toWord(t, value))
	}
}

// toWord returns the word of a scalar.
func (g *goFile) toWord(t *schema.Type, value string) string {
	switch t.Base {
	case schema.Bool, schema.Button:
		return fmt.Sprintf("%s(%s)", g.wire("FromBool"), value)
	case schema.Float, schema.Angle:
		return fmt.Sprintf("%s(%s)", g.wire("FromFloat"), value)
	case schema.Uint64:
		return value
	}
	return fmt.Sprintf("uint64(%s)", value)
}

// fromWord reverses toWord.
func (g *goFile) fromWord(t *schema.Type, word string) string {
	switch t.Base {
	case schema.Bool, schema.Button:
		return word + " != 0"
	case schema.Float, schema.Angle:
		return fmt.Sprintf("%s(%s)", g.wire("Float"), word)
	case schema.Uint64:
		return word
	}
	return fmt.Sprintf("%s(%s)", g.goType(t, inline), word)
}

// unpack adds statements that set value, and are safe whatever the words hold.
func (g *goFile) unpack(t *schema.Type, held form, value string, at offset) {
	if t.Optional {
		g.line("%s = %s{OK: %s != 0}\nif %[1]s.OK {", value, g.goType(t, held), at.word())
		g.unpack(present(t), held, value+".Value", at.plus(1))
		g.line("}")
		return
	}
	switch t.Base {
	case schema.Vec2, schema.Vec3, schema.Quat:
		g.line("%s = %s(%s)", value, g.wire(baseNames[t.Base]), at.span(t))
	case schema.Array:
		g.unpackArray(t, value, at)
	case schema.Bytes:
		if held == inline {
			g.line("%s(%s.Resize(%s), words[%s:])", g.wire("GetBytes"), value, g.length(t, at), at.plus(1))
		} else {
			g.line("%s = make([]byte, %s)\n%s(%[1]s, words[%[4]s:])", value, g.length(t, at), g.wire("GetBytes"), at.plus(1))
		}
	case schema.String:
		if text := fmt.Sprintf("%s(%s)", g.wire("Text"), at.span(t)); held == inline {
			g.line("%s.Set(%s)", value, text)
		} else {
			g.line("%s = %s", value, text)
		}
	case schema.List:
		index, itemAt := at.plus(1).item(t.Elem.Words())
		if held == inline {
			g.line("for %s := range %s.Resize(%s) {", index, value, g.length(t, at))
			value += ".Items()"
		} else {
			g.line("%s = make(%s, %s)\nfor %s := range %[1]s {", value, g.goType(t, plain), g.length(t, at), index)
		}
		g.unpack(t.Elem, inline, value+"["+index+"]", itemAt)
		g.line("}")
	case schema.StructType:
		g.line("unpack%s(&%s, %s)", structSuffix(g.schema.Root, t.Struct), value, at.span(t))
	default:
		g.line("%s = %s", value, g.fromWord(t, at.word()))
	}
}

// length returns how many of the items of a list or bytes have words.
func (g *goFile) length(list *schema.Type, at offset) string {
	return fmt.Sprintf("%s(%s, %d)", g.wire("Length"), at.word(), list.Capacity)
}
