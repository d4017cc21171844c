package ecs

// Audience says which clients get a field or an event.
type Audience uint8

// The audiences. A field's is Nobody, Everyone, Teammates or Owner.
const (
	Nobody    Audience = iota
	Everyone           // for a field, every client that sees the entity
	Teammates          // clients of the entity's team, and its owner
	Owner              // the client that owns the entity
	Viewers            // clients that see an event's subject
)

// Field describes a field of a component, struct or record.
type Field struct {
	Name        string // as in the YAML
	Was         string
	Type        Type
	Parameter   bool
	Replicate   Audience
	Interpolate bool
	Predicted   bool
	Rate        string // as in "game.Body.velocity"
	// Default holds the words that a struct's field starts with, less any zeros at the end.
	Default []uint64
}

// Base is a type without its details.
type Base uint8

// The base types.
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
)

// Type describes a field's values.
type Type struct {
	Base     Base
	Optional bool
	// Min, Max and Step hold for each axis. On a list, they replace its items'
	// own. Durations and times count in milliseconds.
	Min, Max Opt[float64]
	Step     float64
	Name     string  // of an enum, flags type or struct, qualified
	With     string  // the component that a kind must have, qualified
	Capacity int     // of a string or list
	Elem     *Type   // of a list
	Fields   []Field // of a struct
}

// Words returns how many words a value packs into.
//
// A scalar is one word: 0 or 1, an integer extended to 64 bits, or a float32's
// bits. A vector has a word for each axis, and a quat x, y, z and w. A string
// is its length and then its bytes, eight to a word, the first lowest. A list
// is its length and then its items. A struct is its fields. An optional value
// is 0 or 1 and then the value. Words that hold nothing are zero. A length is
// the true one, even where it exceeds the capacity.
func (t *Type) Words() int {
	words := 1
	switch t.Base {
	case TypeVec2:
		words = 2
	case TypeVec3:
		words = 3
	case TypeQuat:
		words = 4
	case TypeString:
		words += (t.Capacity + 7) / 8
	case TypeList:
		words += t.Capacity * t.Elem.Words()
	case TypeStruct:
		starts := wordStarts(t.Fields)
		words = starts[len(t.Fields)]
	}
	if t.Optional {
		words++
	}
	return words
}

// wordStarts returns each field's first word, and then the total.
func wordStarts(fields []Field) []int {
	starts := make([]int, len(fields)+1)
	for i := range fields {
		starts[i+1] = starts[i] + fields[i].Type.Words()
	}
	return starts
}
