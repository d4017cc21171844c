package schema

import (
	"cmp"
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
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
		putBytes(words, []byte(v.Text))
	case Bytes:
		putBytes(words, v.Bytes)
	case Array:
		putArray(words, t, v)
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

func putBytes(words []uint64, data []byte) {
	words[0] = uint64(len(data))
	for i, b := range data {
		words[1+i/8] |= uint64(b) << (i % 8 * 8)
	}
}

func putArray(words []uint64, t *Type, v *Value) {
	placed, _ := model.LayOut([]model.Field{{Type: t.storage()}})
	items := placed[0].Type.Items()
	for i, item := range v.Items {
		items.Set(words, i, t.Elem.Pack(item))
	}
	rest := t.Elem.Pack(v.Rest)
	if !slices.ContainsFunc(rest, func(word uint64) bool { return word != 0 }) {
		return
	}
	for i := len(v.Items); i < t.Capacity; i++ {
		items.Set(words, i, rest)
	}
}

// storage returns as much of the type's model as says where its words are.
func (t *Type) storage() model.Type {
	m := model.Type{Base: modelBases[t.Base], Capacity: t.Capacity}
	if t.Elem != nil {
		m.Elem = new(t.Elem.storage())
	}
	if t.Struct != nil {
		m.Fields = mapped(t.Struct.Fields, func(f *Field) model.Field { return model.Field{Type: f.Type.storage()} })
	}
	return m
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
