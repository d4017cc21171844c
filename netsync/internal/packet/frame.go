package packet

import (
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// FrameID places a frame among a connection's datagrams, the server's frames and the world's ticks.
type FrameID struct {
	Number      int64 // of its first datagram
	Frame, Tick int64
}

// Form says what an entity's record holds.
type Form int64

// The forms.
const (
	DeltaForm    Form = iota // against the newest version that is not after the acknowledged frame
	AgedForm                 // against the version of a stated age
	ReshapedForm             // the same, with a new shape
	LeftForm
	DiedForm
	RestartForm // no entity: slots count from zero again, or its gap is one more than the next entity's lag
	CopiedForm  // a new entity, against the last record that is no copy
	FreshForm   // against defaults; it is followed by a form for each further rank
	Forms       = FreshForm + layout.Ranks
)

// FreshFormOf returns the form of a new entity's record at a level. [WriteSubscribes] says the rest.
func FreshFormOf(level layout.Level) Form { return FreshForm + Form(level.Rank()) }

// WriteSubscribes writes what a level's rank leaves out, which for most schemas is nothing.
func WriteSubscribes(w *bitio.Writer, p *layout.Protocol, level layout.Level) {
	if p.HasSubscribers && level != layout.Owner {
		w.Bool(level.Subscribes())
	}
}

// ReadLevel reads what [WriteSubscribes] wrote, and returns the level of a rank.
func ReadLevel(r *bitio.Reader, p *layout.Protocol, rank int) layout.Level {
	return layout.LevelAt(rank, p.HasSubscribers && rank != layout.Owner.Rank() && r.Bool())
}

// LongGap is the number of skipped slots from which the rest is a number of its own.
const LongGap = 12

// A server numbers a connection's datagrams. Each starts with the low 16 bits of the number
// of its frame's first, then a byte with its place in the frame and these flags. They chain parts into one packet.
const (
	PrefixBytes   = 3
	PartMask      = MaxParts - 1
	MoreFlag      = MaxParts
	ContinuesFlag = 2 * MaxParts
)

// Header starts each packet.
type Header struct {
	Last      bool // of the frame
	Partial   bool // something that changed was held back
	Settles   bool // it has all that the client predicts
	OddTables bool
	// These count the datagrams, frames and ticks since the newest acknowledged frame, or the world message.
	Datagrams, Lag, Ticks int64
	InputState
}

// InputState tells a client how its steps stand on the server.
type InputState struct {
	// Step is the last step that the server has run, and Slack how many more it holds.
	Step  int64
	Slack int
	// Overrun says that it ran that step with neutral input, since the client's had not come.
	Overrun bool
	// Copies is how many datagrams should bring each tick's steps, given the loss that the server sees.
	Copies int
}

// Write writes the header. A schema with no input leaves out the [InputState].
func (h *Header) Write(w *bitio.Writer, hasInput bool) {
	for _, flag := range [...]bool{h.Last, h.Partial, h.Settles, h.OddTables} {
		w.Bool(flag)
	}
	w.Uint(uint64(h.Datagrams - 1))
	w.Int(h.Lag - h.Datagrams)
	w.Int(h.Ticks - h.Lag)
	if !hasInput {
		return
	}
	w.Bool(h.Overrun)
	if h.Overrun { // the client may be any way behind
		w.Int(h.Step)
	} else {
		w.Bits(uint64(h.Step)%(1<<stepBits), stepBits)
	}
	w.Small(int(bitio.Zigzag(int64(min(max(h.Slack, -maxSlack), maxSlack)))))
	w.Small(max(h.Copies-LeastCopies, 0))
}

// ReadHeader reads a header whose step is near the one given.
func ReadHeader(r *bitio.Reader, hasInput bool, nearStep int64) Header {
	h := Header{Last: r.Bool(), Partial: r.Bool(), Settles: r.Bool(), OddTables: r.Bool()}
	h.Datagrams = int64(r.Uint()) + 1
	h.Lag = h.Datagrams + r.Int()
	h.Ticks = h.Lag + r.Int()
	h.Step = nearStep
	if hasInput {
		h.Overrun = r.Bool()
		if h.Overrun {
			h.Step = r.Int()
		} else {
			h.Step = Widen(r.Bits(stepBits), stepBits, nearStep)
		}
		h.Slack = int(bitio.Unzigzag(uint64(r.Small(2 * maxSlack))))
		h.Copies = LeastCopies + r.Small(MostCopies-LeastCopies)
	}
	if min(h.Datagrams, h.Lag) < 1 || h.Ticks < 0 || max(h.Datagrams, h.Lag, h.Ticks, h.Step) > MaxFrame {
		r.Fail()
	}
	return h
}

// Widen returns the number closest to near that ends in these bits.
func Widen(low uint64, bits int, near int64) int64 {
	return near + (int64(low)-near)<<(64-bits)>>(64-bits)
}

// Reference names an entity by its slot and a frame in which it had that slot,
// which tells it from the slot's other holders. Zero is no entity.
func Reference(slot int, frame int64) int64 { return frame<<slotBits + int64(slot) + 1 }

// SplitReference undoes [Reference]. The slot of no entity is -1.
func SplitReference(ref int64) (slot int, frame int64) { return int(ref&MaxSlots) - 1, ref >> slotBits }

// The roles, which tell an owner what to do with an entity.
const (
	WatchedRole = iota
	AvatarRole
	ControlledRole
)
