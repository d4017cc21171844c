package dynamic

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// Values holds fields by their names in the YAML. [Get] gives each type the first
// form here, and any of its forms can set it:
//
//	bool                    bool
//	integers                int64, or uint64 if unsigned; any Go integer that fits
//	float, angle            float32; any Go number
//	vec2, vec3, quat        mgl32.Vec2, mgl32.Vec3, mgl32.Quat
//	duration, time, entity  ecs.Duration, ecs.Time, ecs.Entity
//	kind                    ecs.Kind; its name
//	an enum                 its name; its number, which Get gives if it has no name
//	flags                   a []string of names; their bits, likewise
//	string                  string
//	bytes                   []byte
//	list                    []any; any slice or array
//	array                   likewise, in which items that are left out at the end are zero
//	a struct                Values, in which fields that are left out get their defaults
type Values map[string]any

func decodeFields(s *model.Schema, fields []model.Field, words []uint64) Values {
	values := Values{}
	for i := range fields {
		f := &fields[i]
		values[f.Name] = decode(s, &f.Type, f.Cut(words))
	}
	return values
}

func decode(s *model.Schema, t *model.Type, words []uint64) any {
	word := words[0]
	switch t.Base {
	case model.TypeBool:
		return word != 0
	case model.TypeInt8, model.TypeInt16, model.TypeInt32, model.TypeInt64:
		return int64(word)
	case model.TypeFloat, model.TypeAngle:
		return wire.Float(word)
	case model.TypeVec2:
		return wire.Vec2(words)
	case model.TypeVec3:
		return wire.Vec3(words)
	case model.TypeQuat:
		return wire.Quat(words)
	case model.TypeDuration:
		return ecs.Duration(word)
	case model.TypeTime:
		return ecs.Time(word)
	case model.TypeEntity:
		return ecs.Entity(word)
	case model.TypeKind:
		return ecs.Kind(word)
	case model.TypeEnum:
		if names := s.Enum(t.Name).Values; word < uint64(len(names)) {
			return names[word]
		}
	case model.TypeFlags:
		if names := s.Enum(t.Name).Values; word>>len(names) == 0 {
			return flagNames(names, word)
		}
	case model.TypeString:
		return wire.Text(words)
	case model.TypeBytes:
		data := make([]byte, wire.Length(word, t.Capacity))
		wire.GetBytes(data, words[1:])
		return data
	case model.TypeList, model.TypeArray:
		all := t.Items()
		items := make([]any, all.Len(words))
		for i, item := range all.All(words) {
			items[i] = decode(s, t.Elem, item)
		}
		return items
	case model.TypeStruct:
		return decodeFields(s, t.Fields, words)
	}
	return word
}

func flagNames(all []string, bits uint64) []string {
	names := []string{}
	for bit, name := range all {
		if bits>>bit&1 != 0 {
			names = append(names, name)
		}
	}
	return names
}
