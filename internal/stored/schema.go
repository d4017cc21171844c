// Package stored is what the files that users keep have in common: a frame
// with a magic number, a version and checksums, the descriptors of the schema
// that a file was written with, and the mapping by name of its words to those of
// today's schema. docs/saves.md gives the format and the rules.
//
// A writer stores Describe(w).Encode(). A reader calls [Decode], and then [Map]
// with Describe of its own world.
package stored

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/snapshot"
)

// KeeperOf returns what takes a world's snapshots.
func KeeperOf(w *ecs.World) snapshot.Keeper {
	keeper, _ := ecs.Service[snapshot.Keeper](w)
	return keeper
}

// Schema describes how a world lays out its words. Each list is in the order of the world's ids.
type Schema struct {
	Components []Group `json:"components,omitempty"` // resources too
	Kinds      []Kind  `json:"kinds,omitempty"`
	Enums      []Enum  `json:"enums,omitempty"`
	Input      []Group `json:"input,omitempty"`
	Commands   []Group `json:"commands,omitempty"`
	Events     []Group `json:"events,omitempty"`
}

// Group is a component, a resource or a record.
type Group struct {
	Name     string    `json:"name"` // qualified
	Resource bool      `json:"resource,omitempty"`
	Fields   []Field   `json:"fields,omitempty"`
	Thinkers []Thinker `json:"thinkers,omitempty"`
	Words    int       `json:"-"`

	was string
}

// Initial returns words that have the fields' defaults, as far as the descriptors know them.
func (g *Group) Initial() []uint64 { return initialWords(&Type{Fields: g.Fields, words: g.Words}) }

// Thinker describes a component's timed method.
type Thinker struct {
	Name   string `json:"name"`
	Manual bool   `json:"manual,omitempty"`
}

// Field is a field of a group or a struct.
type Field struct {
	Name      string `json:"name"`
	Parameter bool   `json:"parameter,omitempty"`
	Type

	was     string
	start   int
	initial []uint64 // as [ecs.Field.Default]
}

// Cut returns the field's part of the words of its group.
func (f *Field) Cut(words []uint64) []uint64 { return words[f.start:][:f.words] }

// Type is as much of an [ecs.Type] as gives its words their meaning.
type Type struct {
	Base     string  `json:"type"`
	Optional bool    `json:"optional,omitempty"`
	Enum     string  `json:"enum,omitempty"`
	Capacity int     `json:"capacity,omitempty"`
	Elem     *Type   `json:"of,omitempty"`
	Fields   []Field `json:"fields,omitempty"`

	base  ecs.Base
	words int
}

// Kind describes a kind.
type Kind struct {
	Name       string   `json:"name"` // qualified
	Kind       ecs.Kind `json:"id"`
	Components []int    `json:"components,omitempty"` // in rising order

	was string
}

// Enum describes an enum or flags type.
type Enum struct {
	Name   string   `json:"name"`
	Values []string `json:"values,omitempty"`

	renamed []ecs.Rename
}

// baseNames spells the bases in files, where their numbers would not last.
var baseNames = []string{
	ecs.TypeBool: "bool", ecs.TypeButton: "button",
	ecs.TypeInt8: "int8", ecs.TypeInt16: "int16", ecs.TypeInt32: "int32", ecs.TypeInt64: "int64",
	ecs.TypeUint8: "uint8", ecs.TypeUint16: "uint16", ecs.TypeUint32: "uint32", ecs.TypeUint64: "uint64",
	ecs.TypeFloat: "float", ecs.TypeAngle: "angle", ecs.TypeVec2: "vec2", ecs.TypeVec3: "vec3", ecs.TypeQuat: "quat",
	ecs.TypeDuration: "duration", ecs.TypeTime: "time", ecs.TypeEntity: "entity", ecs.TypeKind: "kind",
	ecs.TypeEnum: "enum", ecs.TypeFlags: "flags", ecs.TypeString: "string", ecs.TypeList: "list", ecs.TypeStruct: "struct",
}

// Describe returns the descriptors of a world's schema.
func Describe(w *ecs.World) *Schema {
	raw, s := w.Raw(), &Schema{}
	for _, c := range raw.Components() {
		group := Group{Name: c.Name, Resource: c.Resource, Fields: describeFields(c.Fields), Words: c.Words, was: c.Was}
		for _, thinker := range c.Thinkers {
			group.Thinkers = append(group.Thinkers, Thinker(thinker))
		}
		s.Components = append(s.Components, group)
	}
	for _, k := range raw.Kinds() {
		s.Kinds = append(s.Kinds, Kind{k.Name, k.Kind, k.Components, k.Was})
	}
	for _, enum := range raw.Enums() {
		s.Enums = append(s.Enums, Enum{enum.Name, enum.Values, enum.Renamed})
	}
	for role, groups := range s.records() {
		for _, r := range raw.Records(ecs.RecordRole(role)) {
			*groups = append(*groups, Group{Name: r.Name, Fields: describeFields(r.Fields), Words: r.Words, was: r.Was})
		}
	}
	return s
}

func (s *Schema) records() [3]*[]Group {
	return [...]*[]Group{ecs.InputRecord: &s.Input, ecs.CommandRecord: &s.Commands, ecs.EventRecord: &s.Events}
}

func describeFields(fields []ecs.Field) (described []Field) {
	start := 0
	for _, f := range fields {
		t := describeType(&f.Type)
		described = append(described, Field{f.Name, f.Parameter, *t, f.Was, start, f.Default})
		start += t.words
	}
	return described
}

func describeType(t *ecs.Type) *Type {
	described := &Type{
		Base: baseNames[t.Base], Optional: t.Optional, Capacity: t.Capacity, Fields: describeFields(t.Fields),
		base: t.Base, words: t.Words(),
	}
	if t.Base == ecs.TypeEnum || t.Base == ecs.TypeFlags {
		described.Enum = t.Name
	}
	if t.Elem != nil {
		described.Elem = describeType(t.Elem)
	}
	return described
}
