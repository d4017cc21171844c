package save

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
)

// Value is a field, or a part of one, as a save has it. Reading it as a type that it
// is not, or reading one that is absent, gives zero and fails the load.
type Value struct {
	migrant *Migrant
	name    string
	typ     *model.Type // nil if it is absent
	words   []uint64
}

// Type returns the name of its base type, such as "uint8", "float", "enum", "list" or "struct", or "" if it is absent.
func (v Value) Type() string {
	if v.typ == nil {
		return ""
	}
	return v.typ.Base.Name()
}

// is fails the load unless the value has one of the bases.
func (v Value) is(method string, bases ...model.Base) bool {
	switch {
	case v.typ == nil:
		v.migrant.fail(fmt.Errorf("the saved entity has no field %s", v.name))
	case !slices.Contains(bases, v.typ.Base):
		v.migrant.fail(fmt.Errorf("%s has the type %s in the save, which %s does not read", v.name, v.Type(), method))
	default:
		return true
	}
	return false
}

func (v Value) word(method string, bases ...model.Base) uint64 {
	if !v.is(method, bases...) {
		return 0
	}
	return v.words[0]
}

var integers = []model.Base{
	model.TypeInt8, model.TypeInt16, model.TypeInt32, model.TypeInt64, model.TypeUint8, model.TypeUint16, model.TypeUint32, model.TypeUint64,
}

// Int reads an integer of any width. Converting the result to a uint64 gives back one that was too large for it.
func (v Value) Int() int64 { return int64(v.word("Int", integers...)) }

// Bool reads a bool.
func (v Value) Bool() bool { return v.word("Bool", model.TypeBool) != 0 }

// Float reads a float or an angle.
func (v Value) Float() float32 { return floatOf(v.word("Float", model.TypeFloat, model.TypeAngle)) }

func floatOf(word uint64) float32 { return math.Float32frombits(uint32(word)) }

// Duration reads a duration.
func (v Value) Duration() ecs.Duration { return ecs.Duration(v.word("Duration", model.TypeDuration)) }

// Time reads a time.
func (v Value) Time() ecs.Time { return ecs.Time(v.word("Time", model.TypeTime)) }

// Entity reads an entity. In a field that [Migrant.Set] gives, it names the same one after the load.
func (v Value) Entity() ecs.Entity { return ecs.Entity(v.word("Entity", model.TypeEntity)) }

func (v Value) axes(method string, base model.Base) (axes mgl32.Vec4) {
	if v.is(method, base) {
		for i, word := range v.words {
			axes[i] = floatOf(word)
		}
	}
	return axes
}

// Vec2 reads a vec2.
func (v Value) Vec2() mgl32.Vec2 { return v.axes("Vec2", model.TypeVec2).Vec2() }

// Vec3 reads a vec3.
func (v Value) Vec3() mgl32.Vec3 { return v.axes("Vec3", model.TypeVec3).Vec3() }

// Quat reads a quat.
func (v Value) Quat() mgl32.Quat { return v.axes("Quat", model.TypeQuat).Quat() }

// Text reads a string or bytes.
func (v Value) Text() string {
	text := make([]byte, v.length(v.word("Text", model.TypeString, model.TypeBytes)))
	for i := range text {
		text[i] = byte(v.words[1+i/8] >> (i % 8 * 8))
	}
	return string(text)
}

func (v Value) length(word uint64) uint64 {
	if word == 0 {
		return 0
	}
	return min(word, uint64(v.typ.Capacity))
}

// Name reads an enum's value or a kind, as the save's schema named it, without a package. It is "" for one that had no name.
func (v Value) Name() string {
	switch schema := v.migrant.save.schema; {
	case !v.is("Name", model.TypeEnum, model.TypeKind):
	case v.typ.Base == model.TypeKind:
		return kindName(schema, uint32(v.words[0]))
	case v.words[0] < uint64(len(schema.Enum(v.typ.Name).Values)):
		return schema.Enum(v.typ.Name).Values[v.words[0]]
	}
	return ""
}

func kindName(schema *model.Schema, id uint32) string {
	return model.ShortName(cmp.Or(schema.Kind(id), &model.Kind{}).Name)
}

// Flags reads flags, as the names of those that are set.
func (v Value) Flags() (names []string) {
	if v.is("Flags", model.TypeFlags) {
		for bit, name := range v.migrant.save.schema.Enum(v.typ.Name).Values {
			if v.words[0]>>bit&1 != 0 {
				names = append(names, name)
			}
		}
	}
	return names
}

// Items reads a list, an array or bytes.
func (v Value) Items() (items []Value) {
	if v.is("Items", model.TypeList, model.TypeArray, model.TypeBytes) {
		all := v.typ.Items()
		for _, words := range all.All(v.words) {
			items = append(items, Value{v.migrant, v.name, &all.Type, slices.Clone(words)})
		}
	}
	return items
}

// Field returns a field of a struct.
func (v Value) Field(name string) Value {
	field := Value{migrant: v.migrant, name: v.name + "." + name}
	if v.is("Field", model.TypeStruct) {
		field.find(v.typ.Fields, name, v.words)
	}
	return field
}

// find makes v one of some fields, unless they have no saved one of that name.
func (v *Value) find(fields []model.Field, name string, words []uint64) {
	if i := model.FieldIndex(fields, name); i >= 0 && !fields[i].Transient && !fields[i].Type.Optional {
		v.typ = &fields[i].Type
		v.words = fields[i].Cut(words)
	}
}
