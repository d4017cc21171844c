package netsync

import (
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// messageType starts each reliable message. docs/wire.md has their contents.
type messageType int

const (
	helloMessage messageType = iota
	describeMessage
	descriptionMessage
	worldMessage
	readyMessage
	bookMessage
	bookHeldMessage
	eventsMessage
	commandMessage
	aliveMessage
	tuningMessage
	welcomeMessage
	paceMessage
	commandsRunMessage
	goodbyeMessage
	lastMessage = goodbyeMessage
)

func startMessage(w *bitio.Writer, t messageType) *bitio.Writer {
	w.Reset()
	w.Small(int(t))
	return w
}

func openMessage(data []byte) (bitio.Reader, messageType) {
	r := bitio.NewReader(data)
	t := messageType(r.Small(int(lastMessage)))
	return r, t
}

// form says what an entity's record holds.
type form int64

const (
	deltaForm    form = iota // against the newest version that is not after the acknowledged frame
	agedForm                 // against the version of a stated age
	reshapedForm             // the same, with a new shape
	leftForm
	diedForm
	restartForm // no entity: slots count from zero again
	freshForm   // against defaults; it is followed by a form for each further level
	forms       = freshForm + form(layout.Levels)
)

// longGap is the number of skipped slots from which the rest is a number of its own.
const longGap = 12

// A server numbers a connection's datagrams. Each starts with the low 16 bits of the number
// of its frame's first, then a byte with its place in the frame and these flags. They chain parts into one packet.
const (
	prefixSize    = 3
	partMask      = maxParts - 1
	moreFlag      = maxParts
	continuesFlag = 2 * maxParts
)

// header starts each packet.
type header struct {
	last    bool // of the frame
	partial bool // something that changed was held back
	settles bool // it has all that the client predicts
	oddBook bool
	// These count the datagrams, frames and ticks since the newest acknowledged frame, or the world message.
	datagrams, lag, ticks int64
	// step is the last step that the server has run, and slack how many more it holds.
	step  int64
	slack int
	// overrun says that it ran that step with neutral input, since the client's had not come.
	overrun bool
}

func (h *header) write(w *bitio.Writer, hasInput bool) {
	for _, flag := range [...]bool{h.last, h.partial, h.settles, h.oddBook} {
		w.Bool(flag)
	}
	w.Uint(uint64(h.datagrams - 1))
	w.Int(h.lag - h.datagrams)
	w.Int(h.ticks - h.lag)
	if !hasInput {
		return
	}
	w.Bool(h.overrun)
	if h.overrun { // the client may be any way behind
		w.Int(h.step)
	} else {
		w.Bits(uint64(uint16(h.step)), 16)
	}
	w.Small(int(bitio.Zigzag(int64(min(max(h.slack, -mostSteps), mostSteps)))))
}

func readHeader(r *bitio.Reader, hasInput bool, nearStep int64) header {
	h := header{last: r.Bool(), partial: r.Bool(), settles: r.Bool(), oddBook: r.Bool(), step: nearStep}
	h.datagrams = int64(r.Uint()) + 1
	h.lag = h.datagrams + r.Int()
	h.ticks = h.lag + r.Int()
	if hasInput {
		h.overrun = r.Bool()
		if h.overrun {
			h.step = r.Int()
		} else {
			h.step = widen(r.Bits(16), 16, nearStep)
		}
		h.slack = int(bitio.Unzigzag(uint64(r.Small(2 * mostSteps))))
	}
	if min(h.datagrams, h.lag) < 1 || h.ticks < 0 || max(h.datagrams, h.lag, h.ticks, h.step) > maxFrame {
		r.Fail()
	}
	return h
}

// goodbye is the last message of an orderly close, but for the items that it counts.
type goodbye struct {
	queued   int64 // all that its sender has put in the reliable channel
	received int64
}

func (g goodbye) write(w *bitio.Writer) *bitio.Writer {
	startMessage(w, goodbyeMessage)
	w.Int(g.queued)
	w.Int(g.received)
	return w
}

func readGoodbye(r *bitio.Reader) *goodbye {
	g := &goodbye{queued: r.Int(), received: r.Int()}
	if min(g.queued, g.received) < 0 {
		r.Fail()
	}
	return g
}

// missing returns how many items never came, which is no more than a channel holds.
func (g *goodbye) missing(received int64) int {
	return int(min(max(g.queued-received, 0), session.MostItems))
}

// widen returns the number closest to near that ends in these bits.
func widen(low uint64, bits int, near int64) int64 {
	return near + (int64(low)-near)<<(64-bits)>>(64-bits)
}

// A reference is a slot and a frame in which the entity had that slot, which
// tells it from the slot's other holders. Zero is no entity.
func reference(slot int, frame int64) int64 { return frame<<slotBits + int64(slot) + 1 }

func splitReference(ref int64) (slot int, frame int64) { return int(ref&maxSlots) - 1, ref >> slotBits }

// sameHandle translates the entities of a record that has not left its world.
func sameHandle(value int64) ecs.Entity { return ecs.Entity(value) }

// What an owner is told to do with an entity.
const (
	watchedRole = iota
	avatarRole
	controlledRole
)

// age makes a delta one against a baseline of that many frames ago.
func age(d *coding.Delta, t *session.Timeline, frames, lag int64) {
	d.Fresh = false
	d.Age = t.Seconds(frames)
	d.Lag = t.Seconds(min(frames, lag))
}

func newProtocol(w *ecs.World) (*layout.Protocol, error) {
	p := layout.New(w)
	if words := len(p.Input.Lanes); words > maxInputWords {
		return nil, fmt.Errorf("netsync: the input has %d words, and the limit is %d", words, maxInputWords)
	}
	return p, nil
}

func hasInput(p *layout.Protocol) bool { return len(p.Input.Lanes) > 0 }
