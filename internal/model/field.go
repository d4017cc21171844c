package model

import (
	"cmp"
	"slices"
)

// Audience says which clients get a field or an event.
type Audience uint8

// The audiences. Viewers is only for events. Files hold their numbers.
const (
	Nobody      Audience = iota
	Everyone             // for a field, every client that sees the entity
	Teammates            // clients of the entity's team, and its owner
	Owner                // the client that owns the entity
	Viewers              // clients that see an event's subject
	Subscribers          // clients that subscribe to the entity, and its owner
)

// Relation says what an entity field means for the entity that it names.
type Relation uint8

// The relations. Files hold their numbers.
const (
	Unrelated Relation = iota
	Parent             // the field's entity dies with its target, and is seen with it
	Link               // the target can look up what names it
)

// Field describes a field of a component, struct or record.
type Field struct {
	Name        string   // as in the YAML
	Was         []string // one that was in another component is written as "Purse.coins" or "game.Purse.coins"
	Type        Type
	Parameter   bool
	Replicate   Audience
	Interpolate bool
	Predicted   bool
	Rate        string // as in "game.Body.velocity"
	Relation    Relation
	Transient   bool // saves leave it out
	// Default holds the words that a struct's field starts with, less any zeros at the end.
	Default []uint64
	// Open marks a component's parameter that has no default.
	Open bool
	// Start and Words place it among the words of what it is a field of. [LayOut] sets them.
	Start, Words int
}

// Cut returns the field's part of the words of what it is a field of.
func (f *Field) Cut(words []uint64) []uint64 { return words[f.Start:][:f.Words] }

// FieldIndex returns the index of the field of a name, or -1.
func FieldIndex(fields []Field, name string) int {
	return slices.IndexFunc(fields, func(f Field) bool { return f.Name == name })
}

// Opt is a value that may be absent, as the zero Opt is.
type Opt[T any] struct {
	Value T
	OK    bool
}

// Some returns a present value.
func Some[T any](value T) Opt[T] { return Opt[T]{value, true} }

// Or returns the value if it is present, else fallback.
func (o Opt[T]) Or(fallback T) T {
	if o.OK {
		return o.Value
	}
	return fallback
}

// Base is a type without its details.
type Base uint8

// The base types. Files hold their numbers, so a new one goes last.
const (
	TypeBool Base = iota + 1
	TypeButton
	TypeInt8
	TypeInt16
	TypeInt32
	TypeInt64
	TypeUint8
	TypeUint16
	TypeUint32
	TypeUint64
	TypeFloat
	TypeAngle
	TypeVec2
	TypeVec3
	TypeQuat
	TypeDuration
	TypeTime
	TypeEntity
	TypeKind
	TypeEnum
	TypeFlags
	TypeString
	TypeList
	TypeStruct
	TypeArray
	TypeBytes
)

// Type describes a field's values.
type Type struct {
	Base     Base
	Optional bool
	// Min, Max and Step hold for each axis. On a list or array, they replace its items'
	// own. Durations and times count in milliseconds.
	Min, Max Opt[float64]
	Step     float64
	Name     string  // of an enum, flags type or struct, qualified
	With     string  // the component that a kind must have, qualified
	Capacity int     // of a string, bytes or a list, or an array's length
	Elem     *Type   // of a list or array
	Fields   []Field // of a struct
}

// Item returns the type of the items of a list, an array or bytes, with the options that this one replaces.
func (t *Type) Item() Type {
	if t.Base == TypeBytes {
		return Type{Base: TypeUint8}
	}
	item := *t.Elem
	item.Min = cmp.Or(t.Min, item.Min)
	item.Max = cmp.Or(t.Max, item.Max)
	item.Step = cmp.Or(t.Step, item.Step)
	item.With = cmp.Or(t.With, item.With)
	return item
}

// Words returns how many words a value packs into. Its fields must be laid out.
//
// A scalar is one word: 0 or 1, an integer extended to 64 bits, or a float32's
// bits. A vector has a word for each axis, and a quat x, y, z and w. A string or
// bytes is its length and then its bytes, eight to a word, the first lowest. A list
// is its length and then its items. An array is its items, which share
// words if it is [Type.Packed]. A struct is its fields. An optional value
// is 0 or 1 and then the value. Words that hold nothing are zero. A length is
// the true one, even where it exceeds the capacity.
func (t *Type) Words() int {
	words := t.Base.axes()
	switch t.Base {
	case TypeString, TypeBytes:
		words += (t.Capacity + 7) / 8
	case TypeArray:
		size, _ := t.Size()
		words = (size + 7) / 8
		if size == 0 {
			words = t.Capacity * t.Elem.Words()
		}
	case TypeList:
		words += t.Capacity * t.Elem.Words()
	case TypeStruct:
		words = 0
		for i := range t.Fields {
			words += t.Fields[i].Words
		}
	}
	if t.Optional {
		words++
	}
	return words
}

// LayOut returns a deep copy of fields with Start and Words set, and their words in all.
func LayOut(fields []Field) (placed []Field, words int) {
	for _, f := range fields {
		f.Type = f.Type.layOut()
		f.Start = words
		f.Words = f.Type.Words()
		words += f.Words
		placed = append(placed, f)
	}
	return placed, words
}

func (t Type) layOut() Type {
	t.Fields, _ = LayOut(t.Fields)
	if t.Elem != nil {
		t.Elem = new(t.Elem.layOut())
	}
	return t
}
