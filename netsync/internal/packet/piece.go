package packet

import "github.com/chitin-ecs/chitin/netsync/internal/bitio"

// A record that is too large for a datagram is cut into pieces, which go in as many frames as they need.

// The gaps that give a head of the [CopiedForm] another meaning. Neither skips a slot.
const (
	// PiecesGap starts some pieces.
	PiecesGap = 1
	// UnsettledGap says that the frame lacks a change to something that the client predicts.
	UnsettledGap = 2
)

const (
	// PieceBytes is the size of each piece but a record's last.
	PieceBytes = 64
	// MaxRecordBytes is more than the largest record takes.
	MaxRecordBytes = 4 << 20
)

// Pieces comes before the bytes of some pieces that follow each other.
type Pieces struct {
	Slot         int
	Age          int64 // the frames since the record's version
	Bytes        int   // of the whole record
	First, Count int
}

// CountPieces returns how many a record of a size has.
func CountPieces(bytes int) int { return (bytes + PieceBytes - 1) / PieceBytes }

// Span returns the part of the record's bytes that they hold.
func (p *Pieces) Span() (start, end int) {
	return p.First * PieceBytes, min((p.First+p.Count)*PieceBytes, p.Bytes)
}

// Write writes it.
func (p *Pieces) Write(w *bitio.Writer) {
	w.Small(p.Slot)
	w.Uint(uint64(p.Age))
	w.Uint(uint64(p.Bytes))
	w.Uint(uint64(p.First))
	w.Small(p.Count - 1)
}

// ReadPieces reverses [Pieces.Write] in a frame.
func ReadPieces(r *bitio.Reader, frame int64) Pieces {
	slot := r.Small(MaxSlots - 1)
	age, bytes, first := r.Uint(), r.Uint(), r.Uint()
	if age >= uint64(frame) || bytes > MaxRecordBytes || first >= uint64(CountPieces(int(bytes))) {
		r.Fail()
		return Pieces{}
	}
	count := r.Small(CountPieces(int(bytes))-int(first)-1) + 1
	return Pieces{slot, int64(age), int(bytes), int(first), count}
}

// RecordHead starts the bytes of such a record. It has what a packet's header and a record's head would have said.
type RecordHead struct {
	Form      Form
	Lag, Tick int64
}

// Write writes it.
func (h *RecordHead) Write(w *bitio.Writer) {
	w.Small(int(h.Form))
	w.Uint(uint64(h.Lag))
	w.Uint(uint64(h.Tick))
}

// ReadRecordHead fails unless the form is that of a version which stands alone.
func ReadRecordHead(r *bitio.Reader) RecordHead {
	form := Form(r.Small(int(Forms) - 1))
	lag, tick := r.Uint(), r.Uint()
	if form > ReshapedForm && form < FreshForm || max(lag, tick) > MaxFrame {
		r.Fail()
	}
	return RecordHead{form, int64(lag), int64(tick)}
}
