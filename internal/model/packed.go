package model

// An array whose items hold only numbers is packed: its words, each with its lowest byte first, hold the items
// as a Go array does. A number takes 1, 2, 4 or 8 bytes at a multiple of that, so it is never in two words.

// WordBytes is the size of a word.
const WordBytes = 8

// Packed reports whether the type is an array whose items share words.
func (t *Type) Packed() bool {
	if t.Base != TypeArray {
		return false
	}
	size, _ := t.Elem.Size()
	return size > 0
}

// Size returns the bytes that a value takes in a packed array, and what its place must be
// a multiple of. Both are 0 if it cannot be in one, as it holds an entity or a length.
func (t *Type) Size() (size, align int) {
	switch t.Base {
	case TypeEntity, TypeString, TypeBytes, TypeList:
		return 0, 0
	case TypeArray:
		size, align = t.Elem.Size()
		return size * t.Capacity, align
	case TypeStruct:
		for i := range t.Fields {
			fieldSize, fieldAlign := t.Fields[i].Type.Size()
			if fieldSize == 0 {
				return 0, 0
			}
			size = RoundUp(size, fieldAlign) + fieldSize
			align = max(align, fieldAlign)
		}
		return RoundUp(size, max(align, 1)), align
	}
	return t.Base.Size() * t.Base.axes(), t.Base.Size()
}

// RoundUp returns the first multiple of unit from n on.
func RoundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// Size returns the bytes of a number, or of each axis, in a generated type.
func (b Base) Size() int {
	switch b {
	case TypeBool, TypeButton, TypeInt8, TypeUint8:
		return 1
	case TypeInt16, TypeUint16, TypeEnum:
		return 2
	case TypeInt64, TypeUint64, TypeDuration, TypeTime, TypeEntity, TypeFlags:
		return 8
	}
	return 4
}

func (b Base) axes() int {
	if b >= TypeVec2 && b <= TypeQuat {
		return 2 + int(b-TypeVec2)
	}
	return 1
}

// Number is a place in each item of a packed array.
type Number struct {
	Offset, Size int // in bytes
	Signed       bool
}

// Load returns the word of the number in the item that starts at a byte of words.
func (n Number) Load(words []uint64, item int) uint64 {
	at := uint(item + n.Offset)
	return n.In(words[at/WordBytes], at)
}

// In is Load for the word that holds the number, which is at a byte of the array.
func (n Number) In(word uint64, at uint) uint64 {
	unused := uint(64-8*n.Size) % 64
	word = word >> (at % WordBytes * 8) << unused
	if n.Signed {
		return uint64(int64(word) >> unused)
	}
	return word >> unused
}

// Store reverses Load. It drops the bits that the number has no room for.
func (n Number) Store(words []uint64, item int, word uint64) {
	at := uint(item + n.Offset)
	shift := at % WordBytes * 8
	mask := ^uint64(0) >> (uint(64-8*n.Size) % 64) << shift
	words[at/WordBytes] = words[at/WordBytes]&^mask | word<<shift&mask
}

// Packing describes the numbers of a packed array. An array of arrays counts as one long array.
type Packing struct {
	Length, ItemSize int
	Numbers          []TypedNumber // of an item, in rising order
}

// TypedNumber is a number with its type, which for an axis is the vector's.
type TypedNumber struct {
	Number
	Type *Type
}

// Packing is for a packed array, or for what follows the length of bytes.
func (t *Type) Packing() Packing {
	p := Packing{Length: t.Capacity}
	item := t.Item()
	for item.Base == TypeArray {
		p.Length *= item.Capacity
		item = item.Item()
	}
	p.ItemSize, _ = item.Size()
	p.Numbers = appendNumbers(nil, &item, 0)
	return p
}

// appendNumbers appends the numbers of a value at a byte of an item.
func appendNumbers(numbers []TypedNumber, t *Type, offset int) []TypedNumber {
	switch t.Base {
	case TypeArray:
		item := t.Item()
		size, _ := item.Size()
		for i := range t.Capacity {
			numbers = appendNumbers(numbers, &item, offset+i*size)
		}
	case TypeStruct:
		for i, at := range t.Offsets() {
			numbers = appendNumbers(numbers, &t.Fields[i].Type, offset+at)
		}
	default:
		size := t.Base.Size()
		for axis := range t.Base.axes() {
			numbers = append(numbers, TypedNumber{Number{offset + axis*size, size, isSigned(t.Base)}, t})
		}
	}
	return numbers
}

// Offsets returns the byte at which each of a struct's fields starts, in a packed array.
func (t *Type) Offsets() (offsets []int) {
	end := 0
	for i := range t.Fields {
		size, align := t.Fields[i].Type.Size()
		offsets = append(offsets, RoundUp(end, align))
		end = offsets[i] + size
	}
	return offsets
}
