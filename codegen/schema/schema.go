package schema

import (
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

type (
	// Pos is a place in a schema file. It has the fields File, Line and Col; the last two count from 1.
	Pos = yamldoc.Pos
	// Diagnostic is one problem. It has the fields Pos, Message and Warning, and
	// prints as "FILE:LINE:COL: message" with its source line.
	Diagnostic = yamldoc.Diagnostic
	// Diagnostics is an error, and a slice of [Diagnostic].
	Diagnostics = yamldoc.Diagnostics
)

// Schema is one package's schema, linked with all that it imports.
type Schema struct {
	Root     *Package
	Packages []*Package // imports before their importers, so Root is last
	// Components is the one order of construction and dispatch. It includes resources.
	Components []*Component
	Kinds      []*Kind
	// Resources holds the resources, as the members of the entity that carries them.
	Resources        []*Member
	ResourceDispatch []Dispatch
	// Warnings holds what [Options.Explore] let pass.
	Warnings Diagnostics
}

// Package is what one Go package's schema files declare.
type Package struct {
	Name    string
	Path    string // the Go import path; "" for the root
	Dir     string
	Pos     Pos // of the package key, or the start of the file
	Files   []string
	Imports []*Package

	Enums      []*Enum // flags too
	Structs    []*Struct
	Messages   []*Message
	Components []*Component // resources too
	Mandatory  []Use
	Kinds      []*Kind
	Input      []*Field
	Commands   []*Message
	Events     []*Message

	EnumAmendments      []EnumAmendment
	ComponentAmendments []ComponentAmendment
	FieldAmendments     []FieldAmendment
	KindAmendments      []KindAmendment
	EventAmendments     []EventAmendment

	roots    []*yamldoc.Node            // one for each file
	sections []map[string]*yamldoc.Node // one for each file
	paths    map[string]string          // how each file was first named, by its identity
	sees     map[*Package]bool          // direct and indirect imports
}

// Decl is what every named thing has.
type Decl struct {
	Name    string
	Doc     string
	Was     []string // its earlier names, for old saves and clients
	Pos     Pos
	Package *Package

	body  *yamldoc.Node
	wasAt []Pos // of each of Was
}

// Qualified returns "package.Name".
func (d *Decl) Qualified() string { return d.Package.Name + "." + d.Name }

func (d *Decl) decl() *Decl { return d }

// Message is a message, a command or an event.
type Message struct {
	Decl
	Fields   []*Field
	To       string // of an event: all, viewers, team, owner or subscribers
	Reliable bool   // of an event

	// These are of a command. Reply is nil if it has none.
	Reply     *Message
	Predicted bool
	Limit     model.Limit
}

// Component is a component or a resource.
type Component struct {
	Decl
	Resource bool
	// Attributes marks the component made from common_entity_attributes.
	Attributes bool
	Fields     []*Field // parameters, then state
	Requires   []Use
	Handlers   []Handler
	Thinkers   []Thinker
	// Replicate is the component's own key after amendments: all, team, owner, subscribers, none,
	// or "" if the schema does not say. DeclaredReplicate is as its own package wrote it.
	Replicate, DeclaredReplicate string
	// Transient says that saves leave it out, after amendments and before.
	Transient, DeclaredTransient bool
	// Derives lists the fields that its Derive method works out, always or while DerivesWhile names an entity.
	Derives      []*Field
	DerivesWhile *Field

	replicateAt Pos
	replicateBy *Package
	transientAt Pos
	derivesAt   Pos
	keys        map[string]*yamldoc.Node
	handlerAt   map[*Message]int // in Handlers
}

// Use names a component from a kind, a requires or the mandatory list, with
// the values set there.
type Use struct {
	Component *Component
	Pos       Pos
	Settings  []Setting
}

// Setting gives a field a value.
type Setting struct {
	Field *Field
	Value *Value
}

// Handler says that a component handles a message.
type Handler struct {
	Message *Message
	Pos     Pos
	Before  []*Component

	beforeAt []Pos
}

// Thinker is a timed callback. With neither Period nor Field it is manual.
type Thinker struct {
	Name   string
	Pos    Pos
	Period int64  // in milliseconds
	Field  *Field // the duration field that holds the period
}

// Kind is an entry of entities.
type Kind struct {
	Decl
	ID      uint32
	Extends *Kind
	Uses    []Use // as declared
	// KindOptions holds its own after all amendments, Declared those before.
	KindOptions
	Declared KindOptions

	// Members and Dispatch are the linked result.
	Members  []*Member
	Dispatch []Dispatch

	amendments []KindAmendment
	members    map[*Component]*Member
	settings   map[*Field]*Value // its own, amended and inherited
}

// KindOptions are a kind's keys that hold no components. What is absent is left to the kind that it extends.
type KindOptions struct {
	Interest model.Interest
	Save     model.Opt[bool]
}

// Reason says why a component is in a kind.
type Reason uint8

// The reasons, the most direct first.
const (
	Listed    Reason = iota // by Member.ListedBy: the kind, or one that it extends
	Amended                 // by an amendment of Member.ListedBy
	Mandatory               // by mandatory_components
	Required                // by Member.RequiredBy
)

// Member is one component of a resolved kind.
type Member struct {
	Component  *Component
	Reason     Reason
	Pos        Pos // of the line that brings it in
	ListedBy   *Kind
	RequiredBy *Component
	// Values has the winning value of each of the component's fields. An entry
	// is nil where nothing sets one, and see [Value.Open].
	Values []*Value
}

// Dispatch lists the components of a kind that get a message, in order.
type Dispatch struct {
	Message *Message
	To      []*Component
}

// EnumAmendment appends values to an imported enum or flags type.
type EnumAmendment struct {
	Enum   *Enum
	Values []*EnumValue
}

// ComponentAmendment replaces the replicate or the save of an imported component itself. It leaves the
// other to whichever package sets it, which the amending one may not import.
type ComponentAmendment struct {
	Component *Component
	Replicate model.Opt[string] // as [Component.Replicate]
	Save      model.Opt[bool]
}

// FieldAmendment changes an imported field. Only the options named in
// Options.At are changed.
type FieldAmendment struct {
	Field   *Field
	Options FieldOptions
}

// KindAmendment adds components and values to an imported kind, and replaces the options that it has.
type KindAmendment struct {
	Kind    *Kind
	Uses    []Use
	Options KindOptions
}

// EventAmendment changes a field of an imported event.
type EventAmendment struct {
	Event *Message
	FieldAmendment
}
