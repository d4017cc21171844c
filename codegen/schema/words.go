package schema

import "github.com/chitin-ecs/chitin/internal/model"

const (
	// maxCapacity bounds the bytes of a string or bytes, and a list's elements.
	maxCapacity = 1 << 15
	// maxLength bounds an array's elements.
	maxLength = MaxPackedWords * model.WordBytes
)

// extent is the size of a value. A count that is past every limit may be less than the true one.
type extent struct {
	words int
	// loose is the words that are not packed, and for each packed array the numbers of one item.
	loose int
	// These are for the value as an item of a packed array, and 0 if it cannot be one.
	size, align, numbers int
}

func (e extent) fits() bool { return e.loose <= MaxWords && e.words <= MaxPackedWords }

// times multiplies without overflow.
func times(count, each int) int { return int(min(int64(count)*int64(each), 2*maxLength)) }

// Words returns how many words a value flattens to. It is exact for a type within the limits.
func (t *Type) Words() int { return t.extent().words }

// Packed reports whether the type is an array whose items share words.
func (t *Type) Packed() bool { return t.Base == Array && t.Size() > 0 }

// Size returns the bytes that a value takes in a packed array, or 0 if it cannot be in one.
func (t *Type) Size() int { return t.extent().size }

// Offset returns the byte at which a struct's field starts, in a packed array.
func (f *Field) Offset() int { return f.offset }

// extent follows [model.Type.Words] and [model.Type.Size].
func (t *Type) extent() (e extent) {
	switch t.Base {
	case String:
		e.words = 1 + (t.Capacity+7)/8
		e.loose = e.words
	case Bytes:
		e = extent{words: 1 + (t.Capacity+7)/8, loose: 2}
	case List:
		item := t.Elem.extent()
		e = extent{words: 1 + times(t.Capacity, item.words), loose: 1 + times(t.Capacity, item.loose)}
	case Array:
		e = t.arrayExtent()
	case StructType:
		e = t.Struct.extent
	case Entity, Invalid:
		e = extent{words: 1, loose: 1}
	default:
		axes := t.Base.Axes()
		size := modelBases[t.Base].Size()
		e = extent{words: axes, loose: axes, size: axes * size, align: size, numbers: axes}
	}
	if t.Optional {
		e.words++
		e.loose++
	}
	return e
}

func (t *Type) arrayExtent() extent {
	item := t.Elem.extent()
	if item.size == 0 {
		return extent{words: times(t.Capacity, item.words), loose: times(t.Capacity, item.loose)}
	}
	e := extent{loose: item.numbers, size: times(t.Capacity, item.size), align: item.align, numbers: times(t.Capacity, item.numbers)}
	e.words = (e.size + 7) / 8
	if t.Elem.Base == Array {
		e.loose = item.loose
	}
	return e
}

// add counts the words of something that follows.
func (e *extent) add(next extent) {
	e.words = times(1, e.words+next.words)
	e.loose = times(1, e.loose+next.loose)
}

func extentOf(fields []*Field) (e extent) {
	for _, field := range fields {
		e.add(field.Type.extent())
	}
	return e
}

// layOut sets a struct's extent, and its fields' offsets.
func (s *Struct) layOut() {
	s.extent = extentOf(s.Fields)
	var size, align, numbers int
	for _, field := range s.Fields {
		e := field.Type.extent()
		if e.size == 0 {
			return
		}
		field.offset = model.RoundUp(size, e.align)
		size = times(1, field.offset+e.size)
		align = max(align, e.align)
		numbers = times(1, numbers+e.numbers)
	}
	s.extent.size = model.RoundUp(size, max(align, 1))
	s.extent.align = align
	s.extent.numbers = numbers
}

// messageExtent counts a message's own lists as one item, and its own strings and
// bytes as one word, as Go holds those by reference.
func messageExtent(m *Message) (e extent) {
	for _, field := range m.Fields {
		switch field.Type.Base {
		case List:
			e.add(field.Type.Elem.extent())
		case String, Bytes:
			e.add(extent{words: 1, loose: 1})
		default:
			e.add(field.Type.extent())
		}
	}
	return e
}

// checkExtent reports a declaration that is too large, and returns false if it is.
func (l *loader) checkExtent(d *Decl, what string, e extent) bool {
	switch {
	case e.loose > MaxWords:
		l.tooLarge(d, what)
	case e.words > MaxPackedWords:
		l.Errorf(d.Pos, "with its arrays and bytes, the %s %s is larger than the limit of %d KiB; lower a length, or use smaller items", what, d.Name, maxLength>>10)
	}
	return e.fits()
}

func (l *loader) tooLarge(d *Decl, what string) {
	l.Errorf(d.Pos, "the %s %s is larger than the limit of %d words; lower a capacity", what, d.Name, MaxWords)
}
