package ecs

import (
	"fmt"
	"time"
)

// Entity is a handle. It never comes to name another entity, and is harmless
// once its own is gone.
type Entity uint64

// None is no entity.
const None Entity = 0

func handle(index, generation uint32) Entity { return Entity(generation)<<32 | Entity(index) }

// Index is a small number that no other living entity has, for side tables.
func (e Entity) Index() int { return int(uint32(e)) }

func (e Entity) generation() uint32 { return uint32(e >> 32) }

// successor returns the next handle of the same index.
func (e Entity) successor() Entity { return e + 1<<32 }

func (e Entity) String() string {
	if e == None {
		return "none"
	}
	return fmt.Sprintf("#%d.%d", e.Index(), e.generation())
}

// Kind names an entry of a schema's entities. It is a hash of the qualified
// name, so it is the same in every world and every build.
type Kind uint32

// NoKind is the kind of an entity that is only a set of components.
const NoKind Kind = 0

// Duration is a length of simulated time, in milliseconds.
type Duration int64

// Common durations.
const (
	Millisecond Duration = 1
	Second               = 1000 * Millisecond
	Minute               = 60 * Second
	Hour                 = 60 * Minute
)

// Seconds returns d in seconds.
func (d Duration) Seconds() float32 { return float32(d) / 1000 }

func (d Duration) String() string { return (time.Duration(d) * time.Millisecond).String() }

// Time is a moment, in milliseconds since the world began.
type Time int64

// Add returns the moment d after t.
func (t Time) Add(d Duration) Time { return t + Time(d) }

// Sub returns how long after earlier t is.
func (t Time) Sub(earlier Time) Duration { return Duration(t - earlier) }

func (t Time) String() string { return Duration(t).String() }

// Opt is a value that may be absent, as the zero Opt is.
type Opt[T any] struct {
	Value T
	OK    bool
}

// Some returns a present value.
func Some[T any](value T) Opt[T] { return Opt[T]{value, true} }

// Or returns the value if it is present, else fallback.
func (o Opt[T]) Or(fallback T) T {
	if o.OK {
		return o.Value
	}
	return fallback
}
