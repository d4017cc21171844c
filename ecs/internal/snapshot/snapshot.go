// Package snapshot describes a world's contents as plain data, which ecs.Raw reads out
// and puts back, and package save stores. Handles, kinds and times are numbers here.
package snapshot

import (
	"errors"
	"iter"
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
)

// ErrMidTick means that a world was saved or loaded at some other time than between ticks.
var ErrMidTick = errors.New("the world is in the middle of a system, handler, query or batch")

// ErrInUse means that something, such as a server, depends on the world's present contents.
var ErrInUse = errors.New("the world is in use")

// World is all that a world's hash covers, the kinds' values and the entities' rules.
type World struct {
	Tick   int64
	Rate   int
	Random []byte
	Values []uint64 // as ecs.Raw gives them
	Shapes []Shape
	Rows   List[Row]    // each table's in their order
	Free   List[uint64] // the next handle of each unused index; the last is used first, and one of generation 0 never
	Timers List[Timer]
	Rules  List[Rule] // in the order of their rows
	// Start lists thinkers that a restore starts wherever they are not running.
	Start []ThinkerID
}

// List makes its items as they are read, from a world or a file, so that no one holds
// a second copy of a large world. Each pass over All gives the same Len items.
type List[T any] struct {
	Len int
	All iter.Seq[T]
}

// ListOf returns the list of a slice's items.
func ListOf[T any](items []T) List[T] { return List[T]{Len: len(items), All: slices.Values(items)} }

// Shape is a kind together with a set of components.
type Shape struct {
	Kind       uint32
	Resources  bool  // whether it is that of the entity that carries them
	Components []int // in rising order, so plain ones are last
	// Template has the words of each component in turn, as an entity starts with them.
	Template []uint64
	Open     []model.FieldRef // parameters that have no value there
	// Added lists components that a restore creates, where it only puts back the others.
	Added []int
}

// Row is one entity.
type Row struct {
	Entity uint64
	Shape  int // in [World.Shapes]
	// Words gives its values, laid out as the shape's Template. It may be called once, and
	// neither it nor its result may be kept past this row.
	Words func() []uint64
}

// ThinkerID is a component's id and the index of one of its thinkers.
type ThinkerID struct{ Component, Thinker int }

// Timer is a running thinker.
type Timer struct {
	Entity uint64
	ThinkerID
	Mode              uint8 // 1 runs once, 2 at the declared period, 3 at Period
	Period, From, Due int64
}

// Rule is an ecs.EntityRule without its filter.
type Rule struct {
	Entity   uint64
	Interest uint8
	Priority float32
	Filtered bool
	Rates    Rates
}

// Rates is the part of a [Rule] that most leave at zero.
type Rates struct {
	SendRate, FarSendRate uint16
	Far                   float32
}

// Plain describes a plain Go component.
type Plain struct {
	ID     int
	Name   string // its package's path, a space, and the type's name
	Layout uint64 // a hash of its fields' names and types
	Words  int    // one for each number in it
	// Handles and Times list the words of those types. A file does not hold them.
	Handles, Times []int
}

// Resize returns a buffer of count words, of any value. It reuses the old one if it can.
func Resize(buffer []uint64, count int) []uint64 {
	if count > cap(buffer) {
		return make([]uint64, count, max(count, 2*cap(buffer)))
	}
	return buffer[:count]
}

// ParentField is a field with `relation: parent`, and its place among a shape's words.
type ParentField struct {
	model.FieldRef
	Word int
}

// ParentFields lists a shape's parent fields.
func ParentFields(schema *model.Schema, shape Shape) (fields []ParentField) {
	start := 0
	for _, id := range shape.Components {
		if id >= len(schema.Components) {
			break
		}
		c := &schema.Components[id]
		for i := range c.Fields {
			if c.Fields[i].Relation == model.Parent {
				fields = append(fields, ParentField{model.FieldRef{Component: id, Field: i}, start + c.Fields[i].Start})
			}
		}
		start += c.Words
	}
	return fields
}
