// Package acts joins a server to its journal. An act is something from outside
// that can change a world, and the same acts in the same order give the same world.
package acts

import "time"

// Kind says what an [Act] is. Journals store these numbers, so they never change.
type Kind uint8

// The kinds, with the fields that each uses. Those up to Step have a Key.
const (
	Carried      Kind = iota + 1 // a client from the last world: Text is its greeting, and Number its team
	Joined                       // Text is the greeting
	Reconnected                  // Text is its greeting from then on
	Disconnected                 // the client may yet come back
	Pinged                       // Number is the round trip, as a [time.Duration]
	Left                         // Number is the cause, and Text the reason
	Command                      // Number is its id, and Words its value
	Rounded                      // what the client predicts is rounded, before its steps
	Step                         // Number is the step's, Words the input, and Age how old its view is
	Entered                      // the carried clients enter the world
	Tuned                        // Words are the kinds' values
	Ticking                      // the world is about to step
	Ticked                       // and has done so: Number is its hash, which the journal adds
	Entry                        // Text is the game's own
	Ended                        // the journal is closed: Number is the world's hash
)

// HasKey reports whether acts of a kind are about one client.
func (k Kind) HasKey() bool { return k >= Carried && k <= Step }

// Act is one such thing.
type Act struct {
	Kind   Kind
	Key    [32]byte
	Number int64
	Age    int64 // in the server's fractions of a tick
	Text   string
	Words  []uint64
}

// Ping returns the round trip of a [Pinged].
func (a Act) Ping() time.Duration { return time.Duration(a.Number) }

// Witness, as a world's service, hears of each of a server's acts before it takes
// effect, but of Joined only once the game has agreed. The words are only lent.
type Witness func(Act)

// Performer is a service that a server gives its world, to repeat an act about
// its clients. The words must be as many as the schema says, but may hold anything.
type Performer func(Act) error
