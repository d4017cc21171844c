package ecs

import "reflect"

// Generated code uses these as constants, so that it fails to compile against
// a runtime that is too old or too new for it.
const (
	GeneratedVersion       = 2
	OldestGeneratedVersion = 1
)

// Schema is what one Go package's YAML declares. chitin gen writes it, and
// [NewWorld] links it with its imports. Names that refer to a declaration are
// qualified, as in "game.Health".
type Schema struct {
	Package    string
	Imports    []*Schema
	Enums      []Enum
	Components []ComponentDecl // resources too, in the package's order
	Mandatory  []Use
	Kinds      []KindDecl

	Input    RecordDecl
	Commands []RecordDecl
	Events   []RecordDecl

	AmendComponents []ComponentAmendment
	AmendFields     []FieldAmendment
	AmendKinds      []KindAmendment

	// Sources lets live tuning read a schema on a machine that lacks its imports' files.
	Sources []Source
}

// Source is one of a package's schema files, without its comments and layout.
// Included files come before those that include them.
type Source struct{ Name, YAML string }

// Enum declares an enum or flags type, or appends values to an imported one.
type Enum struct {
	Name    string // qualified
	Flags   bool
	First   int // the number, or bit, of Values[0]; above 0 only in an amendment
	Values  []string
	Renamed []Rename
}

// Rename gives the earlier name of an enum's value.
type Rename struct{ Name, Was string }

// ComponentDecl is a [Component] of any type.
type ComponentDecl interface{ declare() *component }

// Component declares the component or resource T.
type Component[T any] struct {
	Name     string
	Was      string
	Resource bool
	// Replicate is as [ComponentInfo.Replicate].
	Replicate Opt[Audience]
	Fields    []Field
	// Pack and Unpack convert all fields to and from words, laid out as
	// [Type.Words] describes. They are nil if there are no fields.
	Pack, Unpack func(*T, []uint64)
	Defaults     Init
	Requires     []Use
	Handlers     []Handler
	Thinkers     []ThinkerDecl
	// OnCreate and OnRemove come from [Hook].
	OnCreate, OnRemove Callback
}

// Use brings a component into a kind, with values for its fields.
type Use struct {
	Component string
	Values    Init
	Open      []string // parameters that are set to null here
}

// KindDecl declares a kind.
type KindDecl struct {
	Kind       Kind
	Name       string
	Was        string
	Extends    Kind
	Components []Use
}

// ComponentAmendment replaces the replicate of an imported component itself.
type ComponentAmendment struct {
	Component string
	Replicate Opt[Audience]
}

// FieldAmendment changes a field of an imported component.
type FieldAmendment struct {
	Component string
	Field     string
	Default   Init
	Open      bool         // the default is removed
	Change    func(*Field) // edits the other options
}

// KindAmendment adds components and values to an imported kind.
type KindAmendment struct {
	Kind       Kind
	Components []Use
}

// RecordDecl is a [Record] of any type.
type RecordDecl interface{ declare() *RecordInfo }

// Record declares a command, an event or a package's input.
type Record[T any] struct {
	Name         string
	Was          string
	Fields       []Field
	Pack, Unpack func(*T, []uint64) // as in [Component]
	To           Audience           // of an event
	Reliable     bool               // of an event
}

// Callback is a component's method, with its types erased.
type Callback struct{ call hookFunc }

// Hook wraps a component's OnCreate or OnRemove method.
func Hook[C any, X ~struct{ Context }](method func(*C, X)) Callback {
	return Callback{erase[hookFunc](method)}
}

// Handler is a component's method for one message.
type Handler struct {
	message    typeKey
	goType     reflect.Type
	call       handlerFunc
	before     []string
	newMailbox func() pointer
}

// Handles wraps a handler method. It runs ahead of the components named.
func Handles[C any, X ~struct{ Context }, M any](method func(*C, X, *M), before ...string) Handler {
	return Handler{keyOf[M](), reflect.TypeFor[M](), erase[handlerFunc](method), before, func() pointer { return pointer(new(mailbox[M])) }}
}

// ThinkerDecl is a component's timed method.
type ThinkerDecl struct {
	name   string
	call   thinkFunc
	period periodFunc
}

// Thinks wraps a thinker method. period is nil for a manual thinker.
func Thinks[C any, X ~struct{ Context }](name string, method func(*C, X, Duration), period func(*C) Duration) ThinkerDecl {
	return ThinkerDecl{name, erase[thinkFunc](method), erase[periodFunc](period)}
}
