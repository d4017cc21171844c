package replica

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// inbox is what a client knows of the frames that have arrived. Only the newest
// is ever added to: a datagram of an older one is dropped.
type inbox struct {
	number int64 // of the first datagram of the newest frame that has begun to arrive
	newest heldFrame
	// older goes back to the one that the server last counted from.
	older      []heldFrame
	unreported int // frames since the last acknowledgement
	reports    int // how many more datagrams are to carry one
	// counts is how many more of those are to carry the counts, and uncounted how many have not since the last.
	counts, uncounted int
	timed             int64 // the last frame whose arrival the display clock knows

	// whole is the last frame that left nothing out, and before is the newest frame's predecessor.
	whole, before int64
	// doubted is the last frame that lost something after one that did too. What
	// was in both is not sent again until the server hears of that.
	doubted int64
	// settled is the last frame that had all that this client predicts, and step the last step run by then.
	settled packet.FrameID
	step    int64

	lags     lagInbox
	commands commandProgress

	// The datagrams of the newest frame that are parts of a chain.
	waiting uint64
	chains  [packet.MaxParts][]byte
	joined  []byte

	delta  coding.Delta
	source coding.Source // the last record of this packet that is no copy
	base   []int64
}

type heldFrame struct {
	packet.FrameID
	stored  uint64 // a bit for each part
	parts   int    // 0 until the last has come
	partial bool
	// unsettled says that it lacks a change to something that the client predicts.
	unsettled bool
}

func (f heldFrame) complete() bool { return f.parts > 0 && bits.OnesCount64(f.stored) == f.parts }

// heldTables is code tables, and the frame in which they were sent, before which no packet used them.
type heldTables struct {
	*coding.Tables
	since int64
}

// ReadTables reads the rest of that message.
func (r *Replica) ReadTables(in *bitio.Reader) {
	since := packet.Widen(in.Bits(32), 32, r.inbox.newest.Frame)
	tables := r.tables[r.tablesNumber%2].ReadChanges(in)
	if !in.Failed() {
		r.tablesNumber++
		r.tables[r.tablesNumber%2] = heldTables{tables, since}
	}
}

// ReadDatagram takes one that has arrived by the client's real time now.
func (r *Replica) ReadDatagram(now time.Duration, data []byte) error {
	if len(data) <= packet.PrefixBytes || len(data) > packet.MaxDatagramBytes {
		return packet.Violationf("it sent a datagram of %d bytes", len(data))
	}
	in := &r.inbox
	number := packet.Widen(uint64(data[0])|uint64(data[1])<<8, 16, max(r.meter.End(), in.number))
	part := int(data[2] & packet.PartMask)
	inOrder := number+int64(part) == r.meter.End()
	if !r.meter.Note(now, number+int64(part)) {
		return nil
	}
	r.noteArrival(len(data), inOrder)
	switch {
	case number < in.number:
		return nil
	case number > in.number:
		in.number = number
		in.waiting = 0
	}

	if data[2]&(packet.MoreFlag|packet.ContinuesFlag) == 0 {
		return r.readPacket(data[packet.PrefixBytes:], part, part)
	}
	first, last, whole := in.chain(part, data)
	if !whole {
		return nil
	}
	return r.readPacket(in.joined, first, last)
}

// EndDatagrams follows the last datagram of an update, and returns the recent share that never arrived.
func (r *Replica) EndDatagrams() (loss float32) {
	if in := &r.inbox; in.newest.stored != 0 && in.newest.Frame > in.timed {
		in.timed = in.newest.Frame
		r.clock.noteArrival(in.timed)
	}
	return float32(r.meter.Loss())
}

// chain keeps a datagram, and joins its packet if all the parts of that are here.
func (in *inbox) chain(part int, data []byte) (first, last int, whole bool) {
	in.chains[part] = append(in.chains[part][:0], data...)
	in.waiting |= 1 << part
	for first = part; in.chains[first][2]&packet.ContinuesFlag != 0; first-- {
		if first == 0 || in.waiting>>(first-1)&1 == 0 {
			return 0, 0, false
		}
	}
	for last = part; in.chains[last][2]&packet.MoreFlag != 0; last++ {
		if in.waiting>>(last+1)&1 == 0 {
			return 0, 0, false
		}
	}
	in.joined = in.joined[:0]
	for _, piece := range in.chains[first : last+1] {
		in.joined = append(in.joined, piece[packet.PrefixBytes:]...)
	}
	return first, last, true
}

func (r *Replica) readPacket(data []byte, first, last int) error {
	in := &r.inbox
	reader := bitio.NewReader(data)
	h := packet.ReadHeader(&reader, r.Protocol.HasInput(), r.predictor.NextStep())
	tables := r.tables[0]
	if h.OddTables {
		tables = r.tables[1]
	}
	id, ok := in.identify(&h)
	switch {
	case reader.Failed() || !ok || tables.Tables == nil:
		return packet.Violation("it sent a malformed datagram")
	case id.Frame <= tables.since:
		return nil // it is in tables that have since been replaced
	case len(in.older) == packet.MaxUnacked:
		return packet.Stall("the server hears no acknowledgements")
	case id != in.newest.FrameID:
		ticks := id.Tick - in.newest.Tick
		r.noteGap(id)
		in.older = append(in.older, in.newest)
		in.unreported++
		r.BeginFrame(id)
		r.predictor.BeginFrame(StepReport{h.InputState, id.Tick, ticks})
	}
	r.readProgress(&reader, h.Last)
	r.readUnreliableEvents(&reader)
	if err := r.readRecords(&reader, tables.Tables, h.Lag); err != nil {
		return err
	}

	in.newest.stored |= 2<<last - 1<<first
	if h.Last {
		in.newest.parts = last + 1
		in.newest.partial = h.Partial
	}
	if in.newest.complete() && !in.newest.partial && id.Frame-h.Lag >= in.doubted {
		r.EndFrame()
		in.noteRepairs(id.Frame - h.Lag)
	}
	if h.Settles || in.newest.complete() && !in.newest.unsettled {
		in.settled = id
		in.step = h.Step
	}
	in.commands.endPacket(in)
	return nil
}

// identify returns the frame that a header stands for, by the one that it counts from.
func (in *inbox) identify(h *packet.Header) (packet.FrameID, bool) {
	from := in.newest.FrameID
	if number := in.number - h.Datagrams; number != from.Number {
		i, found := slices.BinarySearchFunc(in.older, number, func(f heldFrame, number int64) int { return cmp.Compare(f.Number, number) })
		if !found {
			return packet.FrameID{}, false
		}
		from = in.older[i].FrameID
		in.older = slices.Delete(in.older, 0, i)
	} else {
		in.older = in.older[:0]
	}
	id := packet.FrameID{Number: in.number, Frame: from.Frame + h.Lag, Tick: from.Tick + h.Ticks}
	if id.Number == in.newest.Number {
		return id, id == in.newest.FrameID
	}
	return id, id.Frame > in.newest.Frame && max(id.Frame, id.Tick) <= packet.MaxFrame
}

// noteGap works out what was lost, and what the server skipped, between the newest frame and the next.
func (r *Replica) noteGap(next packet.FrameID) {
	old := r.inbox.newest
	clock := &r.clock
	if old.stored == 0 {
		return
	}
	parts := max(old.parts, bits.Len64(old.stored))
	if old.parts == 0 {
		parts++ // its last, at least
	}
	lost := max(min(next.Number-old.Number-int64(parts), next.Frame-old.Frame-1), 0) // frames, at most
	clock.noteSpacing(math.Ceil(float64(next.Frame-old.Frame)/float64(1+lost)), next.Frame)
	r.noteMissedTurns(next, lost > 0)
	damaged := lost
	if !old.complete() {
		damaged++
	}
	if damaged > 1 || !old.complete() && clock.lostAt == old.Frame {
		r.inbox.doubted = next.Frame - 1
	}
	if damaged > 0 {
		clock.lostAt = next.Frame
	}
}
