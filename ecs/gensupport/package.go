// Package gensupport is what the code that chitin gen writes is made of. A game
// never imports it by hand. It may change in any release, after which go generate
// brings the generated code up to date.
//
// A [Package] holds what one Go package's YAML declares. A world links it with
// its imports when it is made, so editing a package's values needs no new code in
// those that import it. Names that refer to a declaration are qualified, as in "game.Health".
package gensupport

import (
	"reflect"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/internal/binding"
	"github.com/chitin-ecs/chitin/internal/model"
)

// Generated code uses these as constants, so that it fails to compile against
// a runtime that is too old or too new for it.
const (
	Version       = 3
	OldestVersion = 3
)

// Package is what one Go package's YAML declares.
type Package struct {
	Name       string
	Path       string
	Imports    []*ecs.Schema
	Enums      []Enum
	Components []AnyComponent // resources too, in the package's order
	Mandatory  []Use
	Kinds      []Kind

	Input    AnyRecord
	Commands []AnyRecord
	Events   []AnyRecord

	AmendComponents []ComponentAmendment
	AmendFields     []FieldAmendment
	AmendKinds      []KindAmendment
	AmendEvents     []EventAmendment

	Sources []Source
}

// Schema returns the package in the form that [ecs.NewWorld] takes.
func (p Package) Schema() *ecs.Schema {
	return &ecs.Schema{Package: p.Name, Path: p.Path, Imports: p.Imports, Sources: p.Sources, Linker: &p}
}

// PathOf returns the import path of the package that wrote T, a struct with one unexported
// field. So a generated file need not change when its module is renamed.
func PathOf[T any]() string { return reflect.TypeFor[T]().Field(0).PkgPath }

// Source is one of a package's schema files.
type Source = binding.Source

// Enum declares an enum or flags type, or appends values to an imported one.
type Enum struct {
	Name    string // qualified
	Flags   bool
	First   int // the number, or bit, of Values[0]; above 0 only in an amendment
	Values  []string
	Renamed []Rename
}

// AnyComponent is a [Component] of any type.
type AnyComponent interface{ link(*linker, *Package) }

// Component declares the component or resource T.
type Component[T any] struct {
	Name      string
	Was       []string
	Resource  bool
	Replicate Opt[ecs.Audience]
	Transient bool
	Fields    []Field
	// Pack and Unpack convert all fields to and from words. They are nil if there are no fields.
	Pack, Unpack       func(*T, []uint64)
	Defaults           ecs.Init
	Requires           []Use
	Handlers           []Handler
	Thinkers           []Thinker
	OnCreate, OnRemove Callback

	Derives      []string
	DerivesWhile string
	Derive       func(*T, *ecs.Derivation)
}

// Use brings a component into a kind, with values for its fields.
type Use struct {
	Component string
	Values    ecs.Init
	Open      []string // parameters that are set to null here
}

// Kind declares a kind.
type Kind struct {
	Kind       ecs.Kind
	Name       string
	Was        []string
	Extends    ecs.Kind
	Interest   model.Interest
	Save       Opt[bool]
	Components []Use
}

// ComponentAmendment replaces the replicate or the save of an imported component itself.
type ComponentAmendment struct {
	Component     string
	SetsReplicate bool
	Replicate     Opt[ecs.Audience]
	Save          Opt[bool]
}

// FieldAmendment changes a field of an imported component.
type FieldAmendment struct {
	Component string
	Field     string
	Default   ecs.Init
	Open      bool         // the default is removed
	Change    func(*Field) // edits the other options
}

// KindAmendment adds components and values to an imported kind, and replaces the options that it has.
type KindAmendment struct {
	Kind       ecs.Kind
	Interest   model.Interest
	Save       Opt[bool]
	Components []Use
}

// EventAmendment changes a field of an imported event.
type EventAmendment struct {
	Event  string
	Field  string
	Change func(*Field)
}

// AnyRecord is a [Record] of any type.
type AnyRecord interface {
	declare(*linker, *Package, model.Role) model.Record
}

// Record declares a command, a reply, an event or a package's input.
type Record[T any] struct {
	Name         string
	Was          []string
	Fields       []Field
	Pack, Unpack func(*T, []uint64) // as in [Component]
	To           ecs.Audience       // of an event
	Reliable     bool               // of an event

	// These are of a command.
	Reply     AnyRecord
	Predicted bool
	Limit     Limit
}

// Callback is a component's OnCreate or OnRemove method.
type Callback struct{ method binding.Func }

// Hook wraps a component's OnCreate or OnRemove method.
func Hook[C any, X ~struct{ ecs.Context }](method func(*C, X)) Callback {
	return Callback{binding.Erase(method)}
}

// Handler is a component's method for one message.
type Handler struct {
	model   model.Handler
	binding binding.Handler
}

// Handles wraps a handler method. It runs ahead of the components named.
func Handles[C any, X ~struct{ ecs.Context }, M any](message string, method func(*C, X, *M), before ...string) Handler {
	return Handler{
		model.Handler{Message: message, Before: before},
		binding.Handler{Message: reflect.TypeFor[M](), Method: binding.Erase(method), Mailbox: reflect.TypeFor[binding.Mailbox[M]]()},
	}
}

// Thinker is a component's timed method.
type Thinker struct {
	model  model.Thinker
	method binding.Func
}

// Thinks wraps a thinker method. It has a period, or names the field that holds one, or else is manual.
func Thinks[C any, X ~struct{ ecs.Context }](name string, method func(*C, X, ecs.Duration), period ecs.Duration, field string) Thinker {
	return Thinker{model.Thinker{Name: name, Period: int64(period), Field: field}, binding.Erase(method)}
}
