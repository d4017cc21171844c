// Package feed passes on the frames that a server captures, or a client receives, as the
// versions that each keeps for its own use. A demo is a recording of a feed.
package feed

import (
	"iter"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Frame is all that a server holds for its clients, or that a client has been sent, and is only lent.
// The frames of a pause repeat a tick. An entity's name is never used again within an epoch.
type Frame struct {
	Protocol *layout.Protocol
	// Epoch changes with each new world.
	Epoch int
	Rate  int
	Tick  int64
	// Values is as [ecs.Raw.Values].
	Values   []uint64
	Entities iter.Seq[Entity]
	// Resolve returns the name of the entity that a version refers to.
	Resolve func(ref int64) ecs.Entity
	// Hidden lists what has left the view in this frame. Whatever else has gone died.
	Hidden []ecs.Entity
	Events []Event
}

// Entity is one entity's newest version, which holds until the next is yielded.
type Entity struct {
	Name    ecs.Entity
	Version history.Version
	Arrays  []uint64     // the words of its shape's
	Level   layout.Level // of the lanes that are known
	Avatar  bool
	Lag     int // with which a client draws it, if it has a low send rate
}

// Event is one of the schema's events, with names for entities. Its words may be kept.
type Event struct {
	Record  *layout.Record
	Subject ecs.Entity
	Words   []uint64
}

// Feed is a service that a server or a client gives its world.
type Feed struct {
	// Protocol returns the source's present one.
	Protocol func() *layout.Protocol
	// Unpublished returns what the source has that no frame has yet carried, or nil.
	Unpublished func() *Frame
	// Warn logs what a subscriber has to leave out.
	Warn func(what, about string)

	subscribers []*func(*Frame)
}

// Subscribe adds a function that gets each frame. stop gives it what is unpublished, and then no more.
func (f *Feed) Subscribe(hear func(*Frame)) (stop func()) {
	f.subscribers = append(f.subscribers, &hear)
	return func() {
		f.subscribers = slices.DeleteFunc(slices.Clone(f.subscribers), func(other *func(*Frame)) bool { return other == &hear })
		if frame := f.Unpublished(); frame != nil {
			hear(frame)
		}
	}
}

// Active reports whether there is any subscriber.
func (f *Feed) Active() bool { return len(f.subscribers) > 0 }

// Publish gives each subscriber a frame, unless it is nil.
func (f *Feed) Publish(frame *Frame) {
	if frame == nil {
		return
	}
	for _, hear := range f.subscribers {
		(*hear)(frame)
	}
}
