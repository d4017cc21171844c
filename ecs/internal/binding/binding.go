// Package binding ties the names in a model to Go types and methods. Generated
// code fills it in through package gensupport, and a world reads it.
package binding

import (
	"reflect"

	"github.com/chitin-ecs/chitin/internal/model"
)

// Schema is a model, and the Go types of as much of it as has any, by qualified name.
type Schema struct {
	Model      *model.Schema
	Components map[string]*Component
	Records    map[string]*Type
}

// Type is a Go struct, with the functions that convert its fields to and from words.
type Type struct {
	Go           reflect.Type
	Pack, Unpack Func // of the form func(*T, []uint64), or nil if it has no fields
}

// Component is a component's Go type and methods.
type Component struct {
	Type
	Handlers           []Handler // in the order of the model's
	Thinkers           []Func    // likewise
	OnCreate, OnRemove Func
	Derive             Func
}

// Handler is a component's method for one message.
type Handler struct {
	Message reflect.Type
	Method  Func
	Mailbox reflect.Type // the message's [Mailbox]
}

// ShallowSends is how deep sends nest without allocating or looking for a cycle.
const ShallowSends = 32

// Mailbox holds a world's messages of one type. Handlers get a copy here, so
// that the sender's need not escape to the heap.
type Mailbox[M any] struct {
	Stack     [ShallowSends]M // by the depth of the send
	Waiting   []M             // for entities that are not yet created
	Delivered int             // how many of Waiting have been
}

// Source is one of a package's schema files, without its comments and layout.
type Source struct{ Name, YAML string }
