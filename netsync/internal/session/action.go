package session

import "time"

// ActionKind says what an [Action] is. Journals store these numbers, so they never change.
type ActionKind uint8

// The kinds, with the fields that each uses. Those up to Step have a Key, and so have Grouped and Rekeyed.
const (
	Carried      ActionKind = iota + 1 // a client from the last world: Text is its greeting, and Number its team
	Joined                             // Text is the greeting
	Reconnected                        // Text is its greeting from then on
	Disconnected                       // the client may yet come back
	Pinged                             // Number is the round trip, as a [time.Duration]
	Left                               // Number is the cause, and Text the reason
	Command                            // Number is its id, Words its value, and Step the last before it
	Rounded                            // what the client predicts is rounded, before its steps
	Step                               // Number is the step's, Words the input, and Age how old its view is
	Entered                            // the carried clients enter the world
	Tuned                              // Words are the kinds' values
	Ticking                            // the world is about to step
	Ticked                             // and has done so: Number is its hash, which the journal adds
	Entry                              // Text is the game's own
	Ended                              // the journal is closed: Number is the world's hash
	Settled                            // the world settles its relations between ticks
	Grouped                            // a client from the last world is in the group that Text names
	LoggedIn                           // only in a journal, for the Account of the action after it
	Rekeyed                            // a login with another key takes over the session: Text is the bytes of that key
	Stated                             // only in a journal, for the State of the action after it
)

// HasKey reports whether actions of a kind are about one client.
func (k ActionKind) HasKey() bool { return k >= Carried && k <= Step || k == Grouped || k == Rekeyed }

// Action is something from outside that can change a world. A server applies what its clients do
// as actions, and the same actions in the same order give the same world.
type Action struct {
	Kind   ActionKind
	Key    [32]byte
	Number int64
	Age    int64 // in the server's fractions of a tick
	Step   int64
	Text   string
	Words  []uint64
	// Account is that of a Carried or Joined client, or nil if it has none.
	Account *Account
	// State is what the game has recorded for such a client's OnEnter, if anything.
	State string
}

// Account is what a game's hooks know of a client's login.
type Account struct {
	ID         string
	Attributes map[string]string
}

// NewKey returns the key of a [Rekeyed].
func (a Action) NewKey() (key [32]byte) {
	copy(key[:], a.Text)
	return key
}

// Ping returns the round trip of a [Pinged].
func (a Action) Ping() time.Duration { return time.Duration(a.Number) }

// Observer, as a world's service, hears of each action before it takes effect,
// but of Joined only once the game has agreed. The words are only lent.
type Observer func(Action)

// Applier is a service that a server gives its world, to apply an action that no connection
// brought. The words must be as many as the schema says, but may hold anything.
type Applier func(Action) error
