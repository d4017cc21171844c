// Package tap is what package demo needs of a server or client, and games do not.
package tap

import (
	"iter"

	"github.com/chitin-ecs/chitin/ecs"
)

// MaxSlots is how many entities a [Projector] holds.
const MaxSlots = 1<<18 - 1

// Tap reaches into a server or a client.
type Tap struct {
	// World has the schema.
	World *ecs.World
	// Steps lists the floats that are sent as a count of steps.
	Steps []Step
	// Listen adds a function that gets each tick, until stop is called. All that it is given is only lent.
	Listen func(hear func(*Tick)) (stop func())
	// Projector is nil for a server.
	Projector Projector
}

// Opener is a service that a server or client gives its world.
type Opener func() Tap

// Open returns the tap of the server or client that runs a world, if one does.
func Open(w *ecs.World) (Tap, bool) {
	if open, ok := ecs.Service[Opener](w); ok {
		return open(), true
	}
	return Tap{}, false
}

// Step is the step of one word of a component.
type Step struct {
	Component, Word int
	Size            float64
}

// Tick is all that a server holds for its clients, or that a client has been
// sent. Entities are named by numbers that are never used again within an epoch.
type Tick struct {
	// Epoch changes with each new world.
	Epoch  int
	Rate   int
	Number int64
	// Values is as [ecs.Raw.Values].
	Values   []uint64
	Entities iter.Seq[*Entity]
	// Hidden lists what has left the view on this tick. Whatever else has gone died.
	Hidden []ecs.Entity
	Events []Event
}

// Shape is a kind with a set of components, which are in ascending order.
type Shape struct {
	Kind       ecs.Kind
	Resources  bool
	Components []int
}

// Entity is one entity's state.
type Entity struct {
	Shape
	Name      ecs.Entity
	Avatar    bool
	Teleports int64
	// Words holds each component's in turn. Fields that are not replicated have their kind's values.
	Words []uint64
	// Refs lists the words that name entities.
	Refs []int
}

// Event is one of the schema's events.
type Event struct {
	ID      int
	Subject ecs.Entity
	Words   []uint64
	Refs    []int
}

// Projector makes a client show what it is given, in place of what a server
// sends. Here an entity's name is its slot plus one, no word is a count of
// steps, and Refs is not needed.
type Projector interface {
	// Restart empties the client, for a world whose first tick comes next.
	Restart(rate int, tick int64, values []uint64)
	// Begin starts a later tick, which Tune, Put, Remove and Emit add to.
	Begin(tick int64)
	Tune(values []uint64)
	Put(e *Entity)
	Remove(name ecs.Entity, died bool)
	Emit(e Event)
	// Full reports whether it has been given more than a client holds.
	Full() bool
	// Show is the client's Update, at a time up to the last tick begun.
	Show(tick float64)
}
