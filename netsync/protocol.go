package netsync

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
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
	lastMessage = tuningMessage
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

// A server's datagram starts with a frame's low 16 bits, then a byte with the
// part's number and these flags. They chain parts into one packet.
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
	lag     int // frames since the newest acknowledged one, or 0 if there is none
	// step is the last step that the server has run, and slack how many more it holds.
	step  int64
	slack int
}

const maxSlack = 32

func (h *header) write(w *bitio.Writer, hasInput bool) {
	for _, flag := range [...]bool{h.last, h.partial, h.settles, h.oddBook} {
		w.Bool(flag)
	}
	w.Small(h.lag)
	if hasInput {
		w.Bits(uint64(uint16(h.step)), 16)
		w.Small(int(bitio.Zigzag(int64(min(max(h.slack, -maxSlack), maxSlack)))))
	}
}

func readHeader(r *bitio.Reader, hasInput bool, nearStep int64) header {
	h := header{last: r.Bool(), partial: r.Bool(), settles: r.Bool(), oddBook: r.Bool(), lag: r.Small(sentFrames), step: nearStep}
	if hasInput {
		h.step, h.slack = widen(r.Bits(16), 16, nearStep), int(bitio.Unzigzag(uint64(r.Small(2*maxSlack))))
	}
	return h
}

// widen returns the number closest to near that ends in these bits.
func widen(low uint64, bits int, near int64) int64 {
	return near + (int64(low)-near)<<(64-bits)>>(64-bits)
}

// A reference is a slot and a frame in which the entity had that slot, which
// tells it from the slot's other holders. Zero is no entity.
func reference(slot int, frame int64) int64 { return frame<<slotBits + int64(slot) + 1 }

func splitReference(ref int64) (slot int, frame int64) { return int(ref&maxSlots) - 1, ref >> slotBits }

// What an owner is told to do with an entity.
const (
	watchedRole = iota
	avatarRole
	controlledRole
)

// timeline relates frames, which only ever count up, to a world's ticks.
type timeline struct {
	rate   int
	offset int64 // a frame less its tick
}

func (t timeline) milliseconds(frame int64) int64 { return (frame - t.offset) * 1000 / int64(t.rate) }
func (t timeline) seconds(frames int64) float64   { return float64(frames) / float64(t.rate) }

func newProtocol(w *ecs.World) (*layout.Protocol, error) {
	p := layout.New(w)
	if words := len(p.Input.Lanes); words > maxInputWords {
		return nil, fmt.Errorf("netsync: the input has %d words, and the limit is %d", words, maxInputWords)
	}
	return p, nil
}

func hasInput(p *layout.Protocol) bool { return len(p.Input.Lanes) > 0 }

func fingerprint(description string) uint64 {
	sum := sha256.Sum256([]byte(description))
	return binary.LittleEndian.Uint64(sum[:])
}
