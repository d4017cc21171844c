package encode

import (
	"math"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// maxFrameBytes of entities leave the rest of a frame's parts for a last, large one.
const maxFrameBytes = 40 * packet.MaxDatagramBytes

// Encoder builds frames for one client after another. Each goroutine needs its own.
type Encoder struct {
	// Warn logs, once, something that the game can mend.
	Warn func(what, about string)
	// Costs, unless it is nil, adds up bits by a lane's name or one of the constants.
	Costs map[string]int64

	bodies         bodyCache
	warm           bool  // the last client shared nearly all its records, so the next one's entities are likely in the cache
	hadLongBody    bool  // some record has not fitted a datagram, so it pays to look for such ones
	oldestBaseline int64 // that any of the frame's clients may yet need
	baselinesFrom  int64 // that frame

	// These are for the client that is being served.
	store     *capture.Store
	client    *Client
	stream    *stream
	selection interest.Selection
	unshared  []capture.VersionsID // of the due records that need encoding
	fetched   int                  // of those
	selected  bool                 // so selection is this client's
	header    packet.Header
	progress  packet.Progress
	now       int64 // the world's time in milliseconds
	due       []dueRecord
	large     []largeRecord
	// settlesLate says that something which the client predicts is large, and unsettled that the frame lacks a change to it.
	settlesLate, unsettled bool
	bodyBits               int // about, of those that are chosen

	events, payload, packet bitio.Writer
	datagrams               packet.Batch
	buffer                  []byte
	delta                   coding.Delta
	reshapedFrom            *layout.Shape // the baseline's, if that is not the delta's
	older, base, values     []int64
	seen, seenBefore        []int64 // for [layout.Shape.SeenValues]
	scratch                 capture.Scratch
	copier                  copier
}

// OldestBaseline returns the first frame whose versions the clients that it has served in a frame may yet need.
func (e *Encoder) OldestBaseline(frame int64) int64 {
	if e.baselinesFrom != frame {
		return frame
	}
	return e.oldestBaseline
}

func (e *Encoder) start(store *capture.Store, c *Client) {
	e.store = store
	e.client = c
	e.stream = c.stream
	e.selected = false
}

// finish lets go of the store and the client, so that an idle encoder keeps no past world alive.
func (e *Encoder) finish() {
	e.store = nil
	e.client = nil
	e.stream = nil
	e.selection = interest.Selection{}
}

// Send sends a client that is ready its share of the frame that the store has just captured.
func (e *Encoder) Send(store *capture.Store, c *Client, selection interest.Selection, input packet.InputState) {
	e.start(store, c)
	defer e.finish()
	s := e.stream
	e.selected = true
	e.selection = selection
	e.oldestBaseline = e.OldestBaseline(store.Frame)
	e.baselinesFrom = store.Frame
	s.update(&e.selection, &e.scratch)
	e.queueEvents()
	e.bindEvents()
	if e.skips() {
		e.skip()
		return
	}
	e.reviewAll()
	e.serveCommands()
	e.holdBack()
	heldChild := e.holdForOrder()

	room, send := s.link.Room(c.Budget)
	if !send {
		e.raisePriorities()
		return
	}
	e.header = packet.Header{
		OddTables: s.tablesNumber%2 == 1, InputState: input,
		Datagrams: s.nextNumber - s.acked.Number, Lag: store.Frame - s.acked.Frame, Ticks: max(store.Tick-s.acked.Tick, 0),
	}
	e.now = store.Timeline.Milliseconds(s.acked.Tick + e.header.Ticks)
	e.separateLarge()
	e.fill(room - 2*packet.PrefixBytes)
	e.header.Partial = e.header.Partial || heldChild
	e.sendPackets()
	s.endUnsent(store.Frame)
}

// fill shares a frame's bytes among entities, large records and both sorts of event, so that none starves.
func (e *Encoder) fill(room int) {
	link := e.stream.link
	channel := &e.client.session.Channel
	reliable := link.Debt() + min(channel.WaitingBytes(), link.Budget.MessageRoom(channel.InFlightBytes()))
	unreliable := (e.stream.events.Len() + 7) / 8
	shares := [...]int{reliable, unreliable, e.largeClaim(), math.MaxInt}
	session.Share(room, shares[:])
	forEvents := shares[0] + shares[1]
	forEntities := min(room-forEvents, maxFrameBytes)
	e.bodyBits = e.choose(8 * (forEntities - min(shares[2], forEntities/2)))
	if e.hadLongBody && e.bodyBits > packetRoom {
		e.separateEncoded()
	}
	used := e.bodyBits / 8
	if len(e.large) > 0 {
		used += e.chooseLarge(max(forEntities-used, min(shares[2], forEntities/2)))
	}

	// Events get what the entities leave, too.
	events := [...]int{reliable, unreliable}
	session.Share(max(forEvents, room-used), events[:])
	e.sendReliableEvents(events[0])
	e.takeUnreliableEvents(events[1])
}
