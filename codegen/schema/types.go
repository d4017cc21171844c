package schema

import (
	"fmt"

	"github.com/chitin-ecs/chitin/internal/model"
)

// Base is what a [Type] is made of.
type Base uint8

// The bases. Invalid stands for a type that was reported as wrong or unknown.
const (
	Invalid Base = iota
	Bool
	Button
	Int8
	Int16
	Int32
	Int64
	Uint8
	Uint16
	Uint32
	Uint64
	Float
	Angle
	Vec2
	Vec3
	Quat
	Duration
	Time
	Entity
	KindRef
	String
	List
	Array
	Bytes
	EnumType
	FlagsType
	StructType
)

// builtinNames spells the bases up to Bytes.
var builtinNames = []string{
	Bool: "bool", Button: "button", Int8: "int8", Int16: "int16", Int32: "int32", Int64: "int64",
	Uint8: "uint8", Uint16: "uint16", Uint32: "uint32", Uint64: "uint64", Float: "float", Angle: "angle",
	Vec2: "vec2", Vec3: "vec3", Quat: "quat", Duration: "duration", Time: "time", Entity: "entity",
	KindRef: "kind", String: "string", List: "list", Array: "array", Bytes: "bytes",
}

// isSigned reports whether b is a signed integer.
func (b Base) isSigned() bool { return b >= Int8 && b <= Int64 }

// isUnsigned reports whether b is an unsigned integer.
func (b Base) isUnsigned() bool { return b >= Uint8 && b <= Uint64 }

// isReal reports whether b is made of floats.
func (b Base) isReal() bool { return b >= Float && b <= Quat }

// isNumeric reports whether b takes min, max and step.
func (b Base) isNumeric() bool { return b >= Int8 && b <= Time }

// Bits returns the width of an integer.
func (b Base) Bits() int { return 8 << ((b - Int8) % 4) }

// Axes returns how many numbers make a numeric value.
func (b Base) Axes() int {
	if b >= Vec2 && b <= Quat {
		return 2 + int(b-Vec2)
	}
	return 1
}

// Type is a field's type, with every foreign spelling replaced.
type Type struct {
	Base     Base
	Enum     *Enum      // of an EnumType or FlagsType
	Struct   *Struct    // of a StructType
	Elem     *Type      // of a List or Array
	Capacity int        // of a String, Bytes or List, or an Array's length; 0 is unbounded, in a message
	With     *Component // of a KindRef: what the kind must have, or nil
	Optional bool

	spelling string // of an Invalid type
	// bounds holds the min, max and step written with a spelling or a list's element.
	bounds map[string]*Value
}

// String returns the type for a reader, such as "list of up to 4 Slot".
func (t *Type) String() string {
	var text string
	switch {
	case t.Base == Invalid:
		text = t.spelling
	case t.Enum != nil:
		text = t.Enum.Name
	case t.Struct != nil:
		text = t.Struct.Name
	case t.Base == List && t.Capacity > 0:
		text = fmt.Sprintf("list of up to %d %s", t.Capacity, t.Elem)
	case t.Base == List:
		text = fmt.Sprintf("list of %s", t.Elem)
	case t.Base == Array:
		text = fmt.Sprintf("array of %d %s", t.Capacity, t.Elem)
	case t.Base == Bytes && t.Capacity > 0:
		text = fmt.Sprintf("up to %d bytes", t.Capacity)
	case t.Base == String && t.Capacity > 0:
		text = fmt.Sprintf("string of up to %d bytes", t.Capacity)
	case t.With != nil:
		text = "kind with " + t.With.Name
	case t.Base == Int32:
		text = "int"
	default:
		text = builtinNames[t.Base]
	}
	if t.Optional {
		return "optional " + text
	}
	return text
}

// Leaf returns the type of the innermost elements of a list or array, or else t.
func (t *Type) Leaf() *Type {
	for t.Elem != nil {
		t = t.Elem
	}
	return t
}

// Enum is an enum or a flags type.
type Enum struct {
	Decl
	Flags  bool
	Values []*EnumValue // with those that amendments append

	byName map[string]*EnumValue
}

// EnumValue is one named value. Its Package is the one that added it.
type EnumValue struct {
	Decl
	Enum  *Enum
	Index int // an enum's value, or a flag's bit
}

// Struct is a named group of fields.
type Struct struct {
	Decl
	Fields []*Field

	progress progress
	extent   extent
	depth    int
}

// Field is a field of a component, a struct, a message or the input.
type Field struct {
	Decl
	Type      *Type
	Owner     *Component // nil unless it is a component's
	Index     int        // among its siblings
	Parameter bool
	// FieldOptions holds the options after all amendments, Declared those before.
	FieldOptions
	Declared FieldOptions

	keys   map[string]*node
	offset int
}

// FieldOptions are the options of a field that amend can change.
type FieldOptions struct {
	Default        *Value
	Min, Max, Step *Value // each one number, for every axis and list element
	Replicate      string // all, team, owner, subscribers, or "" for none
	Interpolate    bool
	Predicted      bool
	Rate           *Field
	Relation       model.Relation
	Transient      bool // saves leave it out
	// At has the place of each option that was written, by its key.
	At map[string]Pos
}

// Value is a value from a schema file, checked against its type.
type Value struct {
	Pos  Pos
	Text string // as written, on one line
	// Open marks an explicit null, which leaves a parameter to be given at spawn.
	Open bool

	Bool  bool
	Int   int64        // a signed integer, or milliseconds
	Uint  uint64       // an unsigned integer
	Float float64      // a float or an angle
	Kind  *Kind        // nil is none
	Names []*EnumValue // one of an enum, any number of flags
	Bytes []byte
	// Items holds a vector's axes, a list's elements, an array's first ones, or a struct's
	// fields, where nil means the field's own default. A string's content is Text.
	Items []*Value
	Rest  *Value // of each of an array's other elements, or nil for their zero

	invalid bool // it was reported, so it is not checked further
}
