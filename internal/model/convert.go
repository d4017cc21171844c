package model

import (
	"fmt"
	"math"
	"slices"
	"unicode/utf8"
)

// convertFunc takes one value's words to another type's, whatever they hold. It
// leaves to as it is where it has nothing to put there.
type convertFunc func(from, to []uint64, lose Lose)

func copying(from, to []uint64, _ Lose) { copy(to, from) }

// converters makes the convertFuncs of a mapping.
type converters struct {
	*Mapping
	foresee Lose // hears of each loss that they could have, unless it is nil
}

func (c converters) mayLose(what, why string, cause Cause) {
	if c.foresee != nil {
		c.foresee(what, why, cause)
	}
}

func (c converters) fields(owner string, old, now []Field) (fields Converter) {
	for i, at := range pair(old, now) {
		fields = append(fields, c.fieldPair(owner, FieldPair{Old: &old[i], New: item(now, at), Index: at}))
	}
	return fields
}

// fieldPair gives f its converter.
func (c converters) fieldPair(owner string, f FieldPair) FieldPair {
	f.mapping = c.Mapping
	f.path = owner + "." + f.Old.Name
	f.convert = c.field(&f)
	return f
}

const whyFieldIsGone = "the field is gone"

func (c converters) field(f *FieldPair) convertFunc {
	switch {
	case f.New != nil:
		return c.value(f.path, &f.Old.Type, &f.New.Type)
	case f.Moved:
		return copying
	}
	path := f.path
	c.mayLose(path, whyFieldIsGone, CauseRemoved)
	return func(_, _ []uint64, lose Lose) { lose(path, whyFieldIsGone, CauseRemoved) }
}

// convertible reports whether one base can become another, whatever is within them.
func convertible(old, now Base) bool {
	both := func(bases ...Base) bool { return slices.Contains(bases, old) && slices.Contains(bases, now) }
	return old == now || isNumber(old) && isNumber(now) || old == TypeEnum && now == TypeFlags ||
		both(TypeList, TypeArray, TypeBytes) || both(TypeString, TypeBytes) || both(TypeVec2, TypeVec3)
}

func (c converters) value(path string, old, now *Type) convertFunc {
	switch {
	case !convertible(old.Base, now.Base):
		return c.retyped(path, old.Base, now.Base, now)
	case old.HasItems() && now.HasItems() && !convertible(old.Item().Base, now.Item().Base):
		return c.retyped(path, old.Item().Base, now.Item().Base, now)
	case old.Optional || now.Optional:
		return c.optional(path, old, now)
	case old.Base == TypeStruct:
		return c.fields(path, old.Fields, now.Fields).Convert
	case old.Packed() && c.keepsWords(old, now):
		return copying
	case old.Base == TypeString && now.Base == TypeBytes:
		return c.items(path, &Type{Base: TypeBytes, Capacity: old.Capacity}, now)
	case now.Base == TypeString:
		return c.text(path, old.Capacity, now.Capacity)
	case old.HasItems():
		return c.items(path, old, now)
	case old.Base == TypeKind:
		return c.kind(path)
	case old.Base == TypeEnum || old.Base == TypeFlags:
		return c.enum(path, old, now)
	case old.Base == now.Base:
		return copying
	case isNumber(old.Base):
		return c.number(path, old.Base, now.Base)
	}
	return c.vector(path, old.Base)
}

// retyped is for a value of the type now, of which nothing can be kept.
func (c converters) retyped(path string, from, to Base, now *Type) convertFunc {
	why := "the type " + from.Name() + " cannot become " + to.Name()
	c.mayLose(path, why, CauseRetyped)
	return func(_, to []uint64, lose Lose) {
		lose(path, why, CauseRetyped)
		now.Forget(to)
	}
}

// Forget takes from a value all that names something, so that a default does not pass for what was lost.
func (t *Type) Forget(words []uint64) {
	switch {
	case t.Optional || t.Base == TypeKind || t.Base == TypeFlags || t.Base == TypeList:
		clear(words)
	case t.Base == TypeEnum:
		words[0] = Unknown
	case t.Base == TypeArray:
		items := t.Items()
		for i, item := range items.All(words) {
			items.Type.Forget(item)
			items.Set(words, i, item)
		}
	}
	if !t.Optional {
		for i := range t.Fields {
			t.Fields[i].Type.Forget(t.Fields[i].Cut(words))
		}
	}
}

func (c converters) number(path string, old, now Base) convertFunc {
	why := "the value does not fit the type " + now.Name() + ", and becomes the nearest that does"
	if !holdsAll(old, now) {
		c.mayLose(path, why, CauseUnfit)
	}
	return func(from, to []uint64, lose Lose) {
		word, exact := convertNumber(from[0], old, now)
		to[0] = word
		if !exact {
			lose(path, why, CauseUnfit)
		}
	}
}

// vector is between a vec2 and a vec3.
func (c converters) vector(path string, old Base) convertFunc {
	const why = "a vec2 has no z"
	if old == TypeVec3 {
		c.mayLose(path, why, CauseUnfit)
	}
	return func(from, to []uint64, lose Lose) {
		clear(to)
		copy(to, from)
		if len(from) > len(to) && realOf(from[2]) != 0 {
			lose(path, why, CauseUnfit)
		}
	}
}

// present returns a type without the word that says whether an optional value is there.
func present(t *Type) (inner *Type, skip int) {
	if !t.Optional {
		return t, 0
	}
	inner = new(*t)
	inner.Optional = false
	return inner, 1
}

func (c converters) optional(path string, old, now *Type) convertFunc {
	oldValue, oldSkip := present(old)
	newValue, newSkip := present(now)
	convert := c.value(path, oldValue, newValue)
	initial := newValue.Initial()
	return func(from, to []uint64, lose Lose) {
		if now.Optional {
			clear(to)
		}
		if old.Optional && from[0] == 0 {
			return
		}
		if now.Optional {
			to[0] = 1
			copy(to[1:], initial)
		}
		convert(from[oldSkip:], to[newSkip:], lose)
	}
}

// Initial returns the [Type.Initial] of each of the record's fields, with the optional ones absent.
func (r *Record) Initial() []uint64 {
	words := make([]uint64, r.Words)
	for i := range r.Fields {
		if f := &r.Fields[i]; !f.Type.Optional {
			copy(f.Cut(words), f.Type.Initial())
		}
	}
	return words
}

// Initial returns a value that has its structs' defaults and no rotation, and is otherwise zero. The type must not be optional.
func (t *Type) Initial() []uint64 {
	words := make([]uint64, t.Words())
	if t.Base == TypeQuat {
		words[3] = uint64(math.Float32bits(1))
	}
	if t.Base == TypeArray && (innermost(t).Base == TypeStruct || innermost(t).Base == TypeQuat) {
		items := t.Items()
		item := items.Type.Initial()
		for i := range t.Capacity {
			items.Set(words, i, item)
		}
	}
	for i := range t.Fields {
		copy(t.Fields[i].Cut(words), t.Fields[i].Default)
	}
	return words
}

// items is for lists, arrays and bytes. An array's items start as they are in to, and the others' as new ones.
func (c converters) items(path string, old, now *Type) convertFunc {
	olds, news := old.Items(), now.Items()
	convert := c.value(path, &olds.Type, &news.Type)
	initial := news.Type.Initial()
	why := fmt.Sprintf("the list is cut to its new capacity of %d", now.Capacity)
	switch now.Base {
	case TypeArray:
		why = fmt.Sprintf("the array is cut to its new length of %d", now.Capacity)
	case TypeBytes:
		why = fmt.Sprintf("the bytes are cut to their new capacity of %d", now.Capacity)
	}
	if now.Capacity < old.Capacity {
		c.mayLose(path, why, CauseUnfit)
	}
	return func(from, to []uint64, lose Lose) {
		length := min(olds.Len(from), now.Capacity)
		if length < olds.Len(from) && (old.Base != TypeArray || !olds.areZeroFrom(from, length)) {
			lose(path, why, CauseUnfit)
		}
		if now.Base != TypeArray {
			clear(to)
			to[0] = uint64(length)
		}
		if olds.size == 0 && news.size == 0 { // so each item has words of its own
			for i := range length {
				item := news.cut(to, i)
				if now.Base != TypeArray {
					copy(item, initial)
				}
				convert(olds.cut(from, i), item, lose)
			}
			return
		}
		oldItem, item := make([]uint64, olds.Words), make([]uint64, news.Words)
		for i := range length {
			if now.Base == TypeArray {
				news.Get(to, i, item)
			} else {
				copy(item, initial)
			}
			olds.Get(from, i, oldItem)
			convert(oldItem, item, lose)
			news.Set(to, i, item)
		}
	}
}

// keepsWords reports whether every value of the old type has the same words in the new.
func (m *Mapping) keepsWords(old, now *Type) bool {
	switch {
	case old.Base != now.Base || old.Capacity != now.Capacity || old.Base == TypeKind:
		return false
	case old.Base == TypeArray:
		return m.keepsWords(old.Elem, now.Elem)
	case old.Base == TypeStruct:
		return slices.EqualFunc(old.Fields, now.Fields, func(a, b Field) bool { return a.Name == b.Name && m.keepsWords(&a.Type, &b.Type) })
	case old.Base == TypeEnum || old.Base == TypeFlags:
		return slices.Equal(m.Old.Enum(old.Name).Values, m.New.Enum(now.Name).Values)
	}
	return true
}

func (c converters) text(path string, oldCapacity, capacity int) convertFunc {
	why := fmt.Sprintf("the text is cut to its new capacity of %d", capacity)
	if capacity < oldCapacity {
		c.mayLose(path, why, CauseUnfit)
	}
	return func(from, to []uint64, lose Lose) {
		length := int(min(from[0], uint64(oldCapacity)))
		if length > capacity {
			lose(path, why, CauseUnfit)
			length = capacity
			for length > 0 && !utf8.RuneStart(byte(from[1+length/8]>>(length%8*8))) {
				length--
			}
		}
		clear(to)
		to[0] = uint64(length)
		copy(to[1:], from[1:][:(length+7)/8])
		if rest := length % 8; rest > 0 {
			to[1+length/8] &= 1<<(rest*8) - 1
		}
	}
}
