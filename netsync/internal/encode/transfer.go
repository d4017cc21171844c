package encode

import (
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// transfer is a record that goes in pieces, each sent again only if it is lost. Its slot gets no
// other record until the client has it all, and it is then the baseline. So it ends however fast its entity changes.
type transfer struct {
	slot         int32
	frame, since int64 // of its version, and its slot's
	urgent       bool
	cost         string // its name in [Encoder.Costs]
	bytes        []byte // nil once it has ended
	sentIn       []int64
	missing      int // pieces that are not acknowledged
}

// acknowledged stands for the frame of a piece that has arrived.
const acknowledged = -1

// sentPieces is some that went in one part of a frame.
type sentPieces struct {
	transfer           *transfer
	first, count, part int
}

// isDue reports whether a piece is unsent or lost. A client has no more to say of the frames before its newest.
func (t *transfer) isDue(piece int, newestAcked int64) bool {
	return t.sentIn[piece] == 0 || t.sentIn[piece] != acknowledged && t.sentIn[piece] < newestAcked
}

func (t *transfer) dueBytes(newestAcked int64) (bytes int) {
	for piece := range t.sentIn {
		if t.isDue(piece, newestAcked) {
			bytes += packet.PieceBytes
		}
	}
	return bytes
}

// isCurrent reports whether its slot is still that of the same stay in view, at the same level.
func (t *transfer) isCurrent(state *slotState) bool {
	return t.bytes != nil && state.status == visible && state.since == t.since && state.large
}

// startTransfer encodes a slot's record in the fixed codes, since the tables may change before it has arrived.
func (e *Encoder) startTransfer(slot int32) *transfer {
	var w bitio.Writer
	form, values := e.prepare(slot)
	(&packet.RecordHead{Form: form, Lag: e.header.Lag, Tick: e.stream.acked.Tick + e.header.Ticks}).Write(&w)
	e.writeVersion(&w, e.stream.emptyTables, slot, form, values)
	t := &transfer{slot: slot, frame: e.store.Frame, since: e.stream.states[slot].since, cost: e.largestField(), bytes: w.Append(nil)}
	t.missing = packet.CountPieces(len(t.bytes))
	t.sentIn = make([]int64, t.missing)
	return t
}

// endTransfer gives up a slot's, if it has one. It counts as a record that was lost.
func (s *slots) endTransfer(slot int32) {
	if t := s.transfers[slot]; t != nil {
		t.bytes = nil
		delete(s.transfers, slot)
		s.states[slot].large = false
	}
}

// ackPieces notes those in some parts of a frame.
func (s *slots) ackPieces(sent *sentFrame, parts uint64) {
	for _, pieces := range sent.pieces {
		t := pieces.transfer
		if parts>>pieces.part&1 == 0 || t.bytes == nil || !t.isCurrent(&s.states[t.slot]) {
			continue
		}
		for piece := pieces.first; piece < pieces.first+pieces.count; piece++ {
			if t.sentIn[piece] != acknowledged {
				t.sentIn[piece] = acknowledged
				t.missing--
			}
		}
		if t.missing == 0 {
			s.states[t.slot].acked = t.frame
			s.states[t.slot].firstUnacked = t.frame + 1
			s.endTransfer(t.slot)
		}
	}
}

// writeTransfer writes due pieces up to a number of bytes, in as many packets as they need. It reports whether it wrote all.
func (e *Encoder) writeTransfer(t *transfer, room int, sent *sentFrame) (all bool) {
	const pieceBits = 8 * packet.PieceBytes
	newestAcked := e.stream.acked.Frame
	for next := 0; next < len(t.sentIn); {
		if !t.isDue(next, newestAcked) {
			next++
			continue
		}
		if room <= 0 || e.datagrams.Len()+e.payload.Len()/partBits+4 > packet.MaxParts {
			return false
		}
		if e.payload.Len()+headRoom+pieceBits > packetRoom {
			e.endPacket(true, false)
			e.payload.Bool(false)
		}
		most := min((packetRoom-headRoom-e.payload.Len())/pieceBits, packet.CountPieces(room))
		pieces := packet.Pieces{Slot: int(t.slot), Age: e.store.Frame - t.frame, Bytes: len(t.bytes), First: next}
		for ; next < len(t.sentIn) && pieces.Count < most && t.isDue(next, newestAcked); next++ {
			t.sentIn[next] = e.store.Frame
			pieces.Count++
		}
		e.writePieces(t, &pieces)
		sent.pieces = append(sent.pieces, sentPieces{t, pieces.First, pieces.Count, e.datagrams.Len()})
		room -= pieces.Count * packet.PieceBytes
	}
	return true
}

func (e *Encoder) writePieces(t *transfer, pieces *packet.Pieces) {
	e.writeHead(packet.CopiedForm, packet.PiecesGap)
	pieces.Write(&e.payload)
	start, end := pieces.Span()
	for _, b := range t.bytes[start:end] {
		e.payload.Bits(uint64(b), 8)
	}
	e.count(t.cost, 8*(end-start))
}
