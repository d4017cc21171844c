package schema

import (
	"cmp"
	"math"
)

// Pack returns a value as the words that a world holds. A nil value is the one
// that state starts with when nothing sets it.
func (t *Type) Pack(v *Value) []uint64 {
	words := make([]uint64, t.Words())
	putWords(words, t, v)
	return words
}

// putWords fills words that are zero, as model.Type.Words lays them out. A nil value is its type's zero.
func putWords(words []uint64, t *Type, v *Value) {
	v = cmp.Or(v, &Value{})
	switch t.Base {
	case Float, Angle:
		if number := float32(v.Float); number != 0 { // generated code cannot spell -0
			words[0] = uint64(math.Float32bits(number))
		}
	case Vec2, Vec3, Quat:
		if t.Base == Quat && len(v.Items) == 0 {
			words[3] = uint64(math.Float32bits(1))
		}
		for i, axis := range v.Items {
			putWords(words[i:], &Type{Base: Float}, axis)
		}
	case String:
		words[0] = uint64(len(v.Text))
		for i := range len(v.Text) {
			words[1+i/8] |= uint64(v.Text[i]) << (i % 8 * 8)
		}
	case List:
		words[0] = uint64(len(v.Items))
		for i, item := range v.Items {
			putWords(words[1+i*t.Elem.Words():], t.Elem, item)
		}
	case StructType:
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

func scalarWord(t *Type, v *Value) (word uint64) {
	switch {
	case v.Bool:
		return 1
	case v.Kind != nil:
		return uint64(v.Kind.ID)
	case t.Base == EnumType && len(v.Names) > 0:
		return uint64(v.Names[0].Index)
	}
	for _, flag := range v.Names {
		word |= 1 << flag.Index
	}
	return word | v.Uint | uint64(v.Int)
}
