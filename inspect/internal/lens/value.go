package lens

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

const none = "none"

// part is an axis of a vector, a field of a struct or an item of a list.
type part struct {
	name  string
	typ   *model.Type
	start int
}

func (p part) of(words []uint64) []uint64 { return words[p.start:][:p.typ.Words()] }

// partsOf takes a list with no words to be empty.
func partsOf(t *model.Type, words []uint64) (parts []part) {
	switch t.Base {
	case model.TypeVec2, model.TypeVec3, model.TypeQuat:
		axis := &model.Type{Base: model.TypeFloat, Min: t.Min, Max: t.Max, Step: t.Step}
		for i := range t.Words() {
			parts = append(parts, part{"xyzw"[i : i+1], axis, i})
		}
	case model.TypeStruct:
		for i := range t.Fields {
			f := &t.Fields[i]
			parts = append(parts, part{f.Name, &f.Type, f.Start})
		}
	case model.TypeList:
		item := t.Item()
		for i := 0; words != nil && i < wire.Length(words[0], t.Capacity); i++ {
			parts = append(parts, part{strconv.Itoa(i), &item, 1 + i*item.Words()})
		}
	}
	return parts
}

func isFloat(t *model.Type) bool    { return t.Base == model.TypeFloat || t.Base == model.TypeAngle }
func isInteger(t *model.Type) bool  { return t.Base >= model.TypeInt8 && t.Base <= model.TypeUint64 }
func isUnsigned(t *model.Type) bool { return t.Base >= model.TypeUint8 && t.Base <= model.TypeUint64 }
func isTime(t *model.Type) bool     { return t.Base == model.TypeDuration || t.Base == model.TypeTime }
func isNumber(t *model.Type) bool   { return isFloat(t) || isInteger(t) || isTime(t) }
func isVector(t *model.Type) bool   { return t.Base >= model.TypeVec2 && t.Base <= model.TypeQuat }
func hasParts(t *model.Type) bool {
	return isVector(t) || t.Base == model.TypeList || t.Base == model.TypeStruct
}

func numberOf(t *model.Type, word uint64) float64 {
	switch {
	case isFloat(t):
		return float64(wire.Float(word))
	case isUnsigned(t):
		return float64(word)
	}
	return float64(int64(word))
}

// format writes a value as YAML, but for a string or handle that stands alone, which has no quotes.
func (l *Lens) format(t *model.Type, words []uint64) string {
	switch word := words[0]; {
	case t.Base == model.TypeArray:
		return l.formatArray(t, words)
	case t.Base == model.TypeBytes:
		return formatBytes(t, words)
	case hasParts(t):
		return l.formatParts(t, words)
	case isFloat(t):
		return formatFloat(numberOf(t, word))
	case isUnsigned(t):
		return strconv.FormatUint(word, 10)
	case isInteger(t):
		return strconv.FormatInt(int64(word), 10)
	case isTime(t):
		return formatTime(int64(word))
	case t.Base == model.TypeString:
		return wire.Text(words)
	case t.Base == model.TypeEntity:
		return ecs.Entity(word).String()
	case t.Base == model.TypeKind:
		return l.kindName(ecs.Kind(word))
	case t.Base == model.TypeEnum:
		if names := l.schema.Enum(t.Name).Values; word < uint64(len(names)) {
			return names[word]
		}
		return strconv.FormatUint(word, 10)
	case t.Base == model.TypeFlags:
		var set []string
		for bit, name := range l.schema.Enum(t.Name).Values {
			if word>>bit&1 != 0 {
				set = append(set, name)
			}
		}
		return "[" + strings.Join(set, ", ") + "]"
	}
	return strconv.FormatBool(words[0] != 0)
}

// formatPart is format for a value within another.
func (l *Lens) formatPart(t *model.Type, words []uint64) string {
	text := l.format(t, words)
	if t.Base == model.TypeString || t.Base == model.TypeBytes || strings.HasPrefix(text, "#") {
		return strconv.Quote(text)
	}
	return text
}

func (l *Lens) formatParts(t *model.Type, words []uint64) string {
	var texts []string
	for _, p := range partsOf(t, words) {
		text := l.formatPart(p.typ, p.of(words))
		if t.Base == model.TypeStruct {
			text = p.name + ": " + text
		}
		texts = append(texts, text)
	}
	if t.Base == model.TypeStruct {
		return "{" + strings.Join(texts, ", ") + "}"
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

// formatFloat gives the fewest digits that mean the same float32.
func formatFloat(x float64) string {
	if size := math.Abs(x); size == 0 || size >= 1e-4 && size < 1e15 {
		return strconv.FormatFloat(x, 'f', -1, 32)
	}
	return strconv.FormatFloat(x, 'g', -1, 32)
}

func formatTime(milliseconds int64) string {
	if d := time.Duration(milliseconds) * time.Millisecond; d.Milliseconds() == milliseconds {
		return d.String()
	}
	return fmt.Sprint(milliseconds, "ms")
}

func formatBound(t *model.Type, bound float64) string {
	if isTime(t) {
		return formatTime(int64(bound))
	}
	return strconv.FormatFloat(bound, 'f', -1, 64)
}

// describe returns a type as the schema would give it.
func describe(t *model.Type) string {
	text := model.ShortName(t.Name)
	switch t.Base {
	case model.TypeList:
		text = fmt.Sprintf("list of up to %d %s", t.Capacity, describe(t.Elem))
	case model.TypeArray:
		text = fmt.Sprintf("array of %d %s", t.Capacity, describe(t.Elem))
	case model.TypeBytes:
		text = fmt.Sprintf("up to %d bytes", t.Capacity)
	case model.TypeString:
		text = fmt.Sprintf("string of up to %d bytes", t.Capacity)
	case model.TypeEnum, model.TypeFlags, model.TypeStruct:
	default:
		text = t.Base.Name()
	}
	if t.With != "" {
		text += " with " + model.ShortName(t.With)
	}
	if t.Min.OK {
		text += ", min " + formatBound(t, t.Min.Value)
	}
	if t.Max.OK {
		text += ", max " + formatBound(t, t.Max.Value)
	}
	if t.Step != 0 {
		text += ", step " + formatBound(t, t.Step)
	}
	return text
}

// ParseEntity reads a handle as [ecs.Entity.String] writes it, with or without the #.
func ParseEntity(text string) (ecs.Entity, bool) {
	left, right, _ := strings.Cut(strings.TrimPrefix(text, "#"), ".")
	index, indexErr := strconv.ParseUint(left, 10, 32)
	generation, generationErr := strconv.ParseUint(right, 10, 32)
	if indexErr != nil || generationErr != nil {
		return ecs.None, text == none
	}
	return ecs.Entity(generation<<32 | index), true
}
