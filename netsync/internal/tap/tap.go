// Package tap is what package demo needs of a server or client, and games do not.
package tap

import (
	"iter"

	"github.com/chitin-ecs/chitin/ecs"
)

// Tap reaches into a server or a client.
type Tap struct {
	// Listen adds a function that gets each tick, until stop is called. All that it is given is only lent.
	Listen func(hear func(*Tick)) (stop func())
	// Reveal makes a server send every client all fields and events, and Emit gives it one. A client has neither.
	Reveal func()
	Emit   func(Event)
}

// Tick is all that a server holds for its clients, or that a client has been
// sent. Entities are named by numbers that are never used again within an epoch.
type Tick struct {
	// World has the schema, the rate and the kinds' values.
	World *ecs.World
	// Epoch changes with each new world.
	Epoch    int
	Number   int64
	Entities iter.Seq[*Entity]
	// Hidden lists what has left the view on this tick. Whatever else has gone died.
	Hidden []ecs.Entity
	Events []Event
}

// Entity is one entity's state.
type Entity struct {
	Name       ecs.Entity
	Kind       ecs.Kind
	Resources  bool
	Avatar     bool
	Teleports  int64
	Components []int
	// Words holds each component's in turn. Fields that are not replicated are zero.
	Words []uint64
}

// Event is one of the schema's events.
type Event struct {
	ID      int
	Subject ecs.Entity
	Words   []uint64
}
