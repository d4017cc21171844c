package codegen

import (
	"cmp"
	"fmt"
	"math"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

// defaultWords returns a struct field's default as a literal of words, or "" if
// they are all zero. A list's items get it when a save is older than the field.
func defaultWords(field *schema.Field) string {
	words := make([]uint64, field.Type.Words())
	putWords(words, field.Type, field.Default)
	for len(words) > 0 && words[len(words)-1] == 0 {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return ""
	}
	return "[]uint64" + keyed(mapped(words, func(word uint64) string { return fmt.Sprintf("%#x", word) })).oneLine()
}

// putWords fills words that are zero, as ecs.Type.Words lays them out. A nil value is its type's zero.
func putWords(words []uint64, t *schema.Type, v *schema.Value) {
	v = cmp.Or(v, &schema.Value{})
	switch t.Base {
	case schema.Float, schema.Angle:
		words[0] = uint64(math.Float32bits(float32(v.Float)))
	case schema.Vec2, schema.Vec3, schema.Quat:
		if t.Base == schema.Quat {
			words[3] = uint64(math.Float32bits(1))
		}
		for i, axis := range v.Items {
			putWords(words[i:], &schema.Type{Base: schema.Float}, axis)
		}
	case schema.String:
		words[0] = uint64(len(v.Text))
		for i := range len(v.Text) {
			words[1+i/8] |= uint64(v.Text[i]) << (i % 8 * 8)
		}
	case schema.List:
		words[0] = uint64(len(v.Items))
		for i, item := range v.Items {
			putWords(words[1+i*t.Elem.Words():], t.Elem, item)
		}
	case schema.StructType:
		for i, field := range t.Struct.Fields {
			value := field.Default
			if v.Items != nil {
				value = cmp.Or(v.Items[i], value)
			}
			putWords(words, field.Type, value)
			words = words[field.Type.Words():]
		}
	default:
		words[0] = scalarWord(t, v)
	}
}

func scalarWord(t *schema.Type, v *schema.Value) (word uint64) {
	switch {
	case v.Bool:
		return 1
	case v.Kind != nil:
		return uint64(v.Kind.ID)
	case t.Base == schema.EnumType && len(v.Names) > 0:
		return uint64(v.Names[0].Index)
	}
	for _, flag := range v.Names {
		word |= 1 << flag.Index
	}
	return word | v.Uint | uint64(v.Int)
}
