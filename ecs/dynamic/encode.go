package dynamic

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// encodeField sets one field's part of words, and returns its index. An error starts with the field's name.
func encodeField(w *ecs.World, fields []model.Field, name string, value any, words []uint64) (int, error) {
	i := model.FieldIndex(fields, name)
	if i < 0 {
		return 0, fmt.Errorf("%s: there is no such field", name)
	}
	f := &fields[i]
	clear(f.Cut(words))
	if err := encode(w, &f.Type, value, f.Cut(words)); err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	return i, nil
}

// encode fills words that are zero.
func encode(w *ecs.World, t *model.Type, value any, words []uint64) (err error) {
	switch t.Base {
	case model.TypeBool:
		return encodeWord(value, words, wire.FromBool)
	case model.TypeFloat, model.TypeAngle:
		words[0], err = floatWord(value)
	case model.TypeVec2:
		return encodeWords(value, words, wire.PutVec2)
	case model.TypeVec3:
		return encodeWords(value, words, wire.PutVec3)
	case model.TypeQuat:
		return encodeWords(value, words, wire.PutQuat)
	case model.TypeDuration:
		return encodeWord(value, words, toWord[ecs.Duration])
	case model.TypeTime:
		return encodeWord(value, words, toWord[ecs.Time])
	case model.TypeEntity:
		return encodeWord(value, words, toWord[ecs.Entity])
	case model.TypeKind:
		return encodeKind(w, value, words)
	case model.TypeEnum, model.TypeFlags:
		words[0], err = enumWord(w.Raw().Model().Enum(t.Name), value)
	case model.TypeString:
		if text, ok := value.(string); ok && len(text) > t.Capacity {
			return fmt.Errorf("%d bytes exceed its capacity of %d", len(text), t.Capacity)
		}
		return encodeWords(value, words, wire.PutText[string])
	case model.TypeBytes:
		if data, ok := value.([]byte); ok && len(data) > t.Capacity {
			return fmt.Errorf("%d bytes exceed its capacity of %d", len(data), t.Capacity)
		}
		return encodeWords(value, words, wire.PutData)
	case model.TypeList, model.TypeArray:
		return encodeItems(w, t, value, words)
	case model.TypeStruct:
		return encodeStruct(w, t.Fields, value, words)
	default:
		words[0], err = integerWord(t.Base, value)
	}
	return err
}

func expected(what string, value any) error { return fmt.Errorf("expected %s, found %T", what, value) }

func toWord[T ~int64 | ~uint64 | ~uint32](value T) uint64 { return uint64(value) }

func encodeWord[T any](value any, words []uint64, convert func(T) uint64) error {
	return encodeWords(value, words, func(words []uint64, typed T) { words[0] = convert(typed) })
}

func encodeWords[T any](value any, words []uint64, put func([]uint64, T)) error {
	typed, ok := value.(T)
	if !ok {
		return expected(reflect.TypeFor[T]().String(), value)
	}
	put(words, typed)
	return nil
}

func floatWord(value any) (uint64, error) {
	v := reflect.ValueOf(value)
	if !v.CanFloat() && !v.CanInt() && !v.CanUint() {
		return 0, expected("a number", value)
	}
	return wire.FromFloat(float32(v.Convert(reflect.TypeFor[float64]()).Float())), nil
}

func integerWord(base model.Base, value any) (uint64, error) {
	least, most := integerRange(base)
	v := reflect.ValueOf(value)
	switch {
	case v.CanInt() && v.Int() >= least && (v.Int() < 0 || uint64(v.Int()) <= most):
		return uint64(v.Int()), nil
	case v.CanUint() && v.Uint() <= most:
		return v.Uint(), nil
	case v.CanInt() || v.CanUint():
		return 0, fmt.Errorf("%d is not between %d and %d", value, least, most)
	}
	return 0, expected("an integer", value)
}

func integerRange(base model.Base) (least int64, most uint64) {
	switch base {
	case model.TypeInt8:
		return math.MinInt8, math.MaxInt8
	case model.TypeInt16:
		return math.MinInt16, math.MaxInt16
	case model.TypeInt32:
		return math.MinInt32, math.MaxInt32
	case model.TypeInt64:
		return math.MinInt64, math.MaxInt64
	case model.TypeUint8:
		return 0, math.MaxUint8
	case model.TypeUint16:
		return 0, math.MaxUint16
	case model.TypeUint32:
		return 0, math.MaxUint32
	}
	return 0, math.MaxUint64
}

func encodeKind(w *ecs.World, value any, words []uint64) error {
	if name, ok := value.(string); ok {
		kind, found := w.KindNamed(name)
		if !found {
			return fmt.Errorf("the schema has no kind %s", name)
		}
		value = kind
	}
	return encodeWord(value, words, toWord[ecs.Kind])
}

func enumWord(enum *model.Enum, value any) (uint64, error) {
	if name, ok := value.(string); ok && !enum.Flags {
		return enumIndex(enum, name)
	}
	if names, ok := value.([]string); ok && enum.Flags {
		return flagsWord(enum, names)
	}
	v := reflect.ValueOf(value)
	isNumber := v.CanInt() || v.CanUint()
	switch {
	case enum.Flags && isNumber:
		return integerWord(model.TypeUint64, value)
	case enum.Flags:
		return 0, expected("a []string of names", value)
	case isNumber:
		return integerWord(model.TypeUint16, value)
	}
	return 0, expected("a name", value)
}

func enumIndex(enum *model.Enum, name string) (uint64, error) {
	i := slices.Index(enum.Values, name)
	if i < 0 {
		return 0, fmt.Errorf("%s has no value %s", enum.Name, name)
	}
	return uint64(i), nil
}

func flagsWord(enum *model.Enum, names []string) (word uint64, err error) {
	for _, name := range names {
		bit, err := enumIndex(enum, name)
		if err != nil {
			return 0, err
		}
		word |= 1 << bit
	}
	return word, nil
}

func encodeItems(w *ecs.World, t *model.Type, value any, words []uint64) error {
	items := reflect.ValueOf(value)
	if items.Kind() != reflect.Slice && items.Kind() != reflect.Array {
		return expected("a slice", value)
	}
	switch {
	case items.Len() > t.Capacity && t.Base == model.TypeArray:
		return fmt.Errorf("%d items exceed its length of %d", items.Len(), t.Capacity)
	case items.Len() > t.Capacity:
		return fmt.Errorf("%d items exceed its capacity of %d", items.Len(), t.Capacity)
	case t.Base == model.TypeArray:
		copy(words, t.Initial())
	default:
		words[0] = uint64(items.Len())
	}
	all := t.Items()
	item := make([]uint64, all.Words)
	for i := range items.Len() {
		clear(item)
		if err := encode(w, t.Elem, items.Index(i).Interface(), item); err != nil {
			return fmt.Errorf("item %d: %w", i, err)
		}
		all.Set(words, i, item)
	}
	return nil
}

func encodeStruct(w *ecs.World, fields []model.Field, value any, words []uint64) error {
	values, ok := value.(Values)
	if !ok {
		return expected("dynamic.Values", value)
	}
	for i := range fields {
		copy(fields[i].Cut(words), fields[i].Default)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if _, err := encodeField(w, fields, name, values[name], words); err != nil {
			return err
		}
	}
	return nil
}
