package ecs

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/chitin-ecs/chitin/internal/model"
)

// Describe returns an entity's kind, handle and components, for people to read.
func (w *World) Describe(e Entity) string {
	if _, exists := w.Raw().Shape(e); !exists {
		return fmt.Sprintf("no entity %v", e)
	}
	text := fmt.Sprint(cmp.Or(w.KindName(w.KindOf(e)), "entity"), " ", e)
	for id := range w.components {
		c, value := w.Raw().find(e, id)
		switch {
		case value == nil:
		case c.untyped:
			text += " " + c.name + w.describeFields(c.fields, c.wordsOf(nil, value))
		default:
			text += fmt.Sprintf(" %s%+v", c.name, reflect.NewAt(c.goType, value).Elem())
		}
	}
	return text
}

func (w *World) describeFields(fields []model.Field, words []uint64) string {
	var parts []string
	for i := range fields {
		f := &fields[i]
		parts = append(parts, f.Name+":"+w.describeValue(&f.Type, f.Cut(words)))
	}
	return "{" + strings.Join(parts, " ") + "}"
}

func (w *World) describeValue(t *model.Type, words []uint64) string {
	var items []string
	switch t.Base {
	case model.TypeStruct:
		return w.describeFields(t.Fields, words)
	case model.TypeString, model.TypeBytes:
		text := make([]byte, words[0])
		copyText(text, words)
		if t.Base == model.TypeBytes {
			return hex.EncodeToString(text)
		}
		return string(text)
	case model.TypeList, model.TypeArray:
		for _, item := range t.Items().All(words) {
			items = append(items, w.describeValue(t.Elem, item))
		}
	case model.TypeVec2, model.TypeVec3, model.TypeQuat:
		for _, axis := range words {
			items = append(items, w.describeScalar(&model.Type{Base: model.TypeFloat}, axis))
		}
	case model.TypeFlags:
		for bit, name := range w.model.Enum(t.Name).Values {
			if words[0]>>bit&1 != 0 {
				items = append(items, name)
			}
		}
	default:
		return w.describeScalar(t, words[0])
	}
	return fmt.Sprint(items)
}

func (w *World) describeScalar(t *model.Type, word uint64) string {
	switch t.Base {
	case model.TypeBool:
		return fmt.Sprint(word != 0)
	case model.TypeInt8, model.TypeInt16, model.TypeInt32, model.TypeInt64:
		return fmt.Sprint(int64(word))
	case model.TypeFloat, model.TypeAngle:
		return fmt.Sprint(math.Float32frombits(uint32(word)))
	case model.TypeDuration, model.TypeTime:
		return Duration(word).String()
	case model.TypeEntity:
		return Entity(word).String()
	case model.TypeKind:
		return cmp.Or(w.KindName(Kind(word)), fmt.Sprint(word))
	case model.TypeEnum:
		if names := w.model.Enum(t.Name).Values; word < uint64(len(names)) {
			return names[word]
		}
	}
	return fmt.Sprint(word)
}
