// Package snapshot is how saves, journals and demos take a world apart and put it
// together. Package ecs implements it, so handles, kinds and times are plain numbers here.
package snapshot

import "errors"

// ErrMidTick means that a world was saved or loaded at some other time than between ticks.
var ErrMidTick = errors.New("the world is in the middle of a system, handler, query or batch")

// ErrInUse means that something, such as a server, depends on the world's present contents.
var ErrInUse = errors.New("the world is in use")

// Keeper is a service that every world has.
type Keeper interface {
	// Snapshot copies the world. It is an error but between ticks.
	Snapshot() (*World, error)
	// CanRestore returns [ErrMidTick] or [ErrInUse] if Restore would.
	CanRestore() error
	// Restore replaces the world's entities, clock, random source and kinds' values.
	// It checks the snapshot first, and after an error the world is as it was.
	//
	// Hooks from ecs.OnRemove run for the entities that go, and what they change is
	// discarded. Hooks from ecs.OnAdd run once all the new ones are there. Of the
	// components' own methods, only OnCreate runs, and only for [Shape.Added].
	Restore(*World) error
	// Complete returns the shape of one of the world's kinds with these of the
	// schema's components and all that they require, or else that of its resources.
	Complete(kind uint32, components []int, resources bool) Shape
	// Plain describes the plain Go components that the world has met so far.
	Plain() []Plain
}

// World is all that a world's hash covers, the kinds' values and the entities' rules.
type World struct {
	Tick   int64
	Rate   int
	Random []byte
	Values []uint64 // as ecs.Raw gives them
	Shapes []Shape
	Rows   []Row    // each table's in their order
	Free   []uint64 // the next handle of each unused index; the last is used first, and one of generation 0 never
	Timers []Timer
	Rules  []Rule // in the order of their rows
	// Start lists thinkers that [Keeper.Restore] starts wherever they are not running.
	Start []ThinkerID
}

// Shape is a kind together with a set of components.
type Shape struct {
	Kind       uint32
	Resources  bool  // whether it is that of the entity that carries them
	Components []int // in rising order, so plain ones are last
	// Template has the words of each component in turn, as an entity starts with them.
	Template []uint64
	Open     []FieldID // parameters that have no value there
	// Added lists components that [Keeper.Restore] creates, where it only puts back the others.
	Added []int
}

// Row is one entity.
type Row struct {
	Entity uint64
	Shape  int      // in [World.Shapes]
	Words  []uint64 // laid out as the shape's Template
}

// FieldID is a component's id and the index of one of its fields.
type FieldID struct{ Component, Field int }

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
}

// Plain describes a plain Go component.
type Plain struct {
	ID     int
	Name   string // its package's path, a space, and the type's name
	Layout uint64 // a hash of its fields' names and types
	Words  int    // one for each number in it
}
