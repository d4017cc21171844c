package model

import (
	"fmt"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// convertFunc takes one value's words to another type's, whatever they hold. It
// leaves to as it is where it has nothing to put there.
type convertFunc func(from, to []uint64, lose Lose)

func losing(path, why string) convertFunc { return func(_, _ []uint64, lose Lose) { lose(path, why) } }

func copying(from, to []uint64, _ Lose) { copy(to, from) }

func (m *Mapping) converter(path string, old, now *Type) convertFunc {
	both := func(bases ...Base) bool {
		return slices.Contains(bases, old.Base) && slices.Contains(bases, now.Base)
	}
	switch {
	case old.Optional || now.Optional:
		return m.optionalConverter(path, old, now)
	case both(TypeStruct):
		return m.pairFields(path, old.Fields, now.Fields).Convert
	case old.Packed() && m.keepsWords(old, now):
		return copying
	case both(TypeList, TypeArray, TypeBytes):
		return m.itemsConverter(path, old, now)
	case old.Base == TypeString && now.Base == TypeBytes:
		return m.itemsConverter(path, &Type{Base: TypeBytes, Capacity: old.Capacity}, now)
	case both(TypeString, TypeBytes):
		return textConverter(path, old.Capacity, now.Capacity)
	case both(TypeKind):
		return m.kindConverter(path)
	case both(TypeEnum, TypeFlags):
		return m.enumPair(old.Name, now.Name).converter(path, old.Base, now.Base)
	case old.Base == now.Base:
		return copying
	case both(TypeVec2, TypeVec3):
		return func(from, to []uint64, lose Lose) {
			clear(to)
			copy(to, from)
			if len(from) > len(to) && realOf(from[2]) != 0 {
				lose(path, "a vec2 has no z")
			}
		}
	case isNumber(old.Base) && isNumber(now.Base):
		why := "the value does not fit the type " + now.Base.Name() + ", and becomes the nearest that does"
		return func(from, to []uint64, lose Lose) {
			word, exact := convertNumber(from[0], old.Base, now.Base)
			to[0] = word
			if !exact {
				lose(path, why)
			}
		}
	}
	return losing(path, "the type "+old.Base.Name()+" cannot become "+now.Base.Name())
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

func (m *Mapping) optionalConverter(path string, old, now *Type) convertFunc {
	oldValue, oldSkip := present(old)
	newValue, newSkip := present(now)
	convert := m.converter(path, oldValue, newValue)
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

// Initial returns words that have the defaults of the record's fields, and are otherwise zero.
func (r *Record) Initial() []uint64 { return (&Type{Base: TypeStruct, Fields: r.Fields}).Initial() }

// Initial returns a value that has its structs' defaults, and is otherwise zero.
func (t *Type) Initial() []uint64 {
	words := make([]uint64, t.Words())
	if t.Base == TypeArray && innermost(t).Base == TypeStruct {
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

// itemsConverter is for lists, arrays and bytes. An array's items start as they are in to, and the others' as new ones.
func (m *Mapping) itemsConverter(path string, old, now *Type) convertFunc {
	olds, news := old.Items(), now.Items()
	convert := m.converter(path, &olds.Type, &news.Type)
	initial := news.Type.Initial()
	why := fmt.Sprintf("the list is cut to its new capacity of %d", now.Capacity)
	switch now.Base {
	case TypeArray:
		why = fmt.Sprintf("the array is cut to its new length of %d", now.Capacity)
	case TypeBytes:
		why = fmt.Sprintf("the bytes are cut to their new capacity of %d", now.Capacity)
	}
	return func(from, to []uint64, lose Lose) {
		length := min(olds.Len(from), now.Capacity)
		if length < olds.Len(from) && (old.Base != TypeArray || !olds.areZeroFrom(from, length)) {
			lose(path, why)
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

func textConverter(path string, oldCapacity, capacity int) convertFunc {
	why := fmt.Sprintf("the text is cut to its new capacity of %d", capacity)
	return func(from, to []uint64, lose Lose) {
		length := int(min(from[0], uint64(oldCapacity)))
		if length > capacity {
			lose(path, why)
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

func (m *Mapping) kindConverter(path string) convertFunc {
	return func(from, to []uint64, lose Lose) {
		switch kind := m.kinds[uint32(from[0])]; {
		case kind.now != nil:
			to[0] = uint64(kind.now.ID)
		case kind.old != nil:
			lose(path, kind.why)
			to[0] = 0
		default:
			to[0] = from[0]
		}
	}
}

// enumPair maps values by name, whatever the two types are called.
type enumPair struct {
	why     []string // each old one is lost, if it is
	indexes []int    // the new one of each, or Gone
	count   int      // of the new values
}

func (m *Mapping) enumPair(oldName, newName string) *enumPair {
	key := [2]string{oldName, newName}
	if pair := m.enums[key]; pair != nil {
		return pair
	}
	old, now := m.Old.Enum(oldName), m.New.Enum(newName)
	byName := make(map[string]int, len(now.Values))
	for i, name := range now.Values {
		byName[name] = i
	}
	for _, renamed := range now.Renamed {
		byName[renamed.Was] = byName[renamed.Name]
	}
	pair := &enumPair{why: make([]string, len(old.Values)), count: len(now.Values)}
	for i, name := range old.Values {
		index, ok := byName[name]
		if !ok {
			index = Gone
			pair.why[i] = "the value " + name + " is gone"
		}
		pair.indexes = append(pair.indexes, index)
	}
	m.enums[key] = pair
	return pair
}

// index maps a value or a bit. One that has no name, as Go code can make, stays while it has none.
func (p *enumPair) index(path string, old uint64, lose Lose) (uint64, bool) {
	switch {
	case old < uint64(len(p.indexes)) && p.indexes[old] != Gone:
		return uint64(p.indexes[old]), true
	case old < uint64(len(p.indexes)):
		lose(path, p.why[old])
	case old >= uint64(p.count):
		return old, true
	default:
		lose(path, "a value that had no name is gone")
	}
	return 0, false
}

func (p *enumPair) converter(path string, old, now Base) convertFunc {
	switch {
	case old == TypeFlags && now == TypeEnum:
		return losing(path, "the type flags cannot become enum")
	case old == TypeFlags:
		return func(from, to []uint64, lose Lose) {
			to[0] = 0
			for rest := from[0]; rest != 0; rest &= rest - 1 {
				if bit, ok := p.index(path, uint64(bits.TrailingZeros64(rest)), lose); ok {
					to[0] |= 1 << bit
				}
			}
		}
	}
	return func(from, to []uint64, lose Lose) {
		if index, ok := p.index(path, from[0], lose); ok && now == TypeFlags {
			to[0] = 1 << index
		} else if ok {
			to[0] = index
		}
	}
}
