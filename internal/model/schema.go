// Package model describes a linked schema at run time. The world, the wire
// layout, files and the inspector all work from it, whether it came from
// generated code or straight from YAML.
//
// A [Schema] and all that it points to never change once built. Names that refer
// to a declaration are qualified, as in "game.Health".
package model

import "strings"

// Schema is a package's schema together with all that it imports, amendments applied.
type Schema struct {
	// Components includes resources. A component's index is its id, and its place
	// in the order of construction and dispatch.
	Components []Component
	Kinds      []Kind // imported ones first, and then as declared
	Enums      []Enum // flags types too

	Input    []Record // one for each package that has any
	Commands []Record
	Events   []Record

	// Only a schema that was read from YAML lists these, as they are in no world
	// or file. Fields describe the structs that they hold in full.
	Structs, Messages []Record
}

// Component is a component or a resource.
type Component struct {
	ID       int
	Name     string
	Was      []string // its earlier names, unqualified, as in every Was
	Resource bool
	// Mandatory marks one that every entity has.
	Mandatory bool
	// Replicate says which clients learn that it was added or removed, beside the
	// audiences of its fields. It is absent if the schema does not say, and
	// [Nobody] if the component is server-only on purpose.
	Replicate Opt[Audience]
	Transient bool // saves leave it out
	Derives   Derives
	Fields    []Field
	Words     int
	Defaults  []uint64 // of all its fields; an open parameter is zero
	// Requires lists, in rising order, all others that must come with it: those
	// that it requires, directly or not, and the mandatory ones.
	Requires []int
	// Uses holds what its own requires key says.
	Uses     []Use
	Handlers []Handler
	Thinkers []Thinker
}

// Derives names the fields of other components that a component's Derive method works out, on each side.
type Derives struct {
	Fields []string // as in "game.Body.position"
	// While is the component's entity field that must name something for that to hold, or "" if it always does.
	While string
}

// Use names a component, with values for some of its fields.
type Use struct {
	Component int
	Settings  []Setting // in the order of the fields
}

// Setting gives a field a value, or leaves a parameter open.
type Setting struct {
	Field int
	Words []uint64
	Open  bool
}

// Handler says that a component handles a message, ahead of the components named.
type Handler struct {
	Message string
	Before  []string
}

// Thinker is a component's timed method.
type Thinker struct {
	Name   string
	Period int64  // in milliseconds
	Field  string // or else the duration field that holds the period
}

// Manual reports whether the thinker has no period.
func (t Thinker) Manual() bool { return t.Period == 0 && t.Field == "" }

// Kind is an entry of a schema's entities.
type Kind struct {
	ID         uint32 // a hash of its name, as ecs.Kind
	Name       string
	Was        []string
	Extends    uint32     // the id of another, or 0
	Components []int      // in rising order
	Values     [][]uint64 // the words that each of Components starts with
	Open       []FieldRef // the parameters that a spawn must give, in rising order
	// Interest is its own, or 0 if it leaves that to the kind that it extends.
	Interest  Interest
	Transient bool // saves leave its entities out, by its own word or that of a kind that it extends
}

// Interest is the clients that get an entity, beside its owner.
type Interest uint8

// The interests, which combine with |. Files hold their numbers.
const (
	InterestNearby Interest = 1 << iota
	InterestTeammates
	InterestAlways
	InterestOwner // and no other
	InterestSubscribers
	allInterests = 1<<iota - 1
)

// FieldRef names a field by its component's id and its index there.
type FieldRef struct{ Component, Field int }

// Enum is an enum or flags type.
type Enum struct {
	Name    string
	Flags   bool
	Values  []string // by number, or by bit
	Renamed []Rename
}

// Unknown is the number of an enum's value that could not be mapped. No schema has enough values to name it.
const Unknown = 1<<16 - 1

// Rename gives the earlier names of an enum's value.
type Rename struct {
	Name string
	Was  []string
}

// Role says what a record is for.
type Role uint8

// The roles.
const (
	InputRecord Role = iota
	CommandRecord
	EventRecord
	StructRecord
	MessageRecord
	roles // how many have a list in a schema

	// ReplyRecord is the role of a command's Reply.
	ReplyRecord = roles
)

// Record is a named group of fields that is not a component.
type Record struct {
	Role     Role
	ID       int // its index among the records of that role
	Name     string
	Was      []string
	Fields   []Field
	Words    int
	To       Audience // of an event
	Reliable bool     // of an event

	// These are of a command. Its Reply, which may be nil, has its ID.
	Reply     *Record
	Predicted bool
	Limit     Limit
}

// Limit lets a client send a command Count times in Per milliseconds. The zero Limit is none.
type Limit struct {
	Count int
	Per   int64
}

// Records returns the records of a role.
func (s *Schema) Records(role Role) []Record { return *s.records(role) }

func (s *Schema) records(role Role) *[]Record {
	return [...]*[]Record{&s.Input, &s.Commands, &s.Events, &s.Structs, &s.Messages}[role]
}

// Component returns the component or resource of a name, or nil.
func (s *Schema) Component(name string) *Component {
	for i := range s.Components {
		if s.Components[i].Name == name {
			return &s.Components[i]
		}
	}
	return nil
}

// Kind returns the kind of an id, or nil.
func (s *Schema) Kind(id uint32) *Kind {
	for i := range s.Kinds {
		if s.Kinds[i].ID == id {
			return &s.Kinds[i]
		}
	}
	return nil
}

// Enum returns the enum or flags type of a name, or nil.
func (s *Schema) Enum(name string) *Enum {
	for i := range s.Enums {
		if s.Enums[i].Name == name {
			return &s.Enums[i]
		}
	}
	return nil
}

// ShortName returns a name without its package.
func ShortName(qualified string) string { return qualified[strings.IndexByte(qualified, '.')+1:] }
