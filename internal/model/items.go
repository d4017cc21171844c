package model

import (
	"iter"
	"slices"
)

// Items reads and writes the items of a list, an array or bytes, each as the words of its own type.
type Items struct {
	Type  Type // with the options that the field replaces
	Words int  // of an item

	capacity int
	first    int // word, which is 1 after a length
	size     int // of an item in bytes, if they are packed
	parts    []itemPart
}

// itemPart is a number's place in a packed item, and among the item's own words.
type itemPart struct{ packed, own Number }

// HasItems reports whether the type is a list, an array or bytes.
func (t *Type) HasItems() bool {
	return t.Base == TypeList || t.Base == TypeArray || t.Base == TypeBytes
}

// Items is for a type that [Type.HasItems].
func (t *Type) Items() *Items {
	s := &Items{Type: t.Item(), capacity: t.Capacity}
	s.Words = s.Type.Words()
	if t.Base != TypeArray {
		s.first = 1
	}
	if t.Packed() || t.Base == TypeBytes {
		s.size, _ = s.Type.Size()
		s.parts = appendParts(nil, &s.Type, 0, 0)
	}
	return s
}

// appendParts appends those of a value at a byte of the packed item, and a word of the item's own.
func appendParts(parts []itemPart, t *Type, offset, word int) []itemPart {
	switch t.Base {
	case TypeArray: // which is packed in both
		size, align := t.Size()
		for at := 0; at < size; at += align {
			parts = append(parts, itemPart{Number{Offset: offset + at, Size: align}, Number{Offset: word*WordBytes + at, Size: align}})
		}
	case TypeStruct:
		for i, at := range t.Offsets() {
			parts = appendParts(parts, &t.Fields[i].Type, offset+at, word+t.Fields[i].Start)
		}
	default:
		for i := range t.Base.axes() {
			axis := i
			if t.Base == TypeQuat {
				axis = (i + 3) % 4 // mgl32.Quat has w first
			}
			packed := Number{Offset: offset + i*t.Base.Size(), Size: t.Base.Size(), Signed: isSigned(t.Base)}
			parts = append(parts, itemPart{packed, Number{Offset: (word + axis) * WordBytes, Size: WordBytes}})
		}
	}
	return parts
}

// Len returns how many items a value's words hold.
func (s *Items) Len(words []uint64) int {
	if s.first == 0 {
		return s.capacity
	}
	return int(min(words[0], uint64(s.capacity)))
}

// cut returns the words of an item that is not packed.
func (s *Items) cut(words []uint64, i int) []uint64 { return words[s.first+i*s.Words:][:s.Words] }

// Get fills item with the words of item i.
func (s *Items) Get(words []uint64, i int, item []uint64) {
	if s.size == 0 {
		copy(item, s.cut(words, i))
		return
	}
	clear(item[:s.Words])
	for _, p := range s.parts {
		p.own.Store(item, 0, p.packed.Load(words[s.first:], i*s.size))
	}
}

// Set reverses Get.
func (s *Items) Set(words []uint64, i int, item []uint64) {
	if s.size == 0 {
		copy(s.cut(words, i), item)
		return
	}
	for _, p := range s.parts {
		p.packed.Store(words[s.first:], i*s.size, p.own.Load(item, 0))
	}
}

// All yields each item's index and words, which hold until the next.
func (s *Items) All(words []uint64) iter.Seq2[int, []uint64] {
	return func(yield func(int, []uint64) bool) {
		item := make([]uint64, s.Words)
		for i := range s.Len(words) {
			s.Get(words, i, item)
			if !yield(i, item) {
				return
			}
		}
	}
}

// areZeroFrom reports whether all the items from an index on are zero.
func (s *Items) areZeroFrom(words []uint64, first int) bool {
	for i, item := range s.All(words) {
		if i >= first && slices.Max(item) != 0 {
			return false
		}
	}
	return true
}
