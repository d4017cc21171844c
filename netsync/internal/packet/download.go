package packet

import (
	"encoding/binary"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// The limits of downloads.
const (
	// BlockBytes is how much of a file is compressed as one. A download resumes at a block.
	BlockBytes = 32 << 10
	// MaxPartBytes is how much of a block one message holds, so that it fits a packet.
	MaxPartBytes     = 1100
	MaxManifestBytes = 4 << 20
	MaxFiles         = 1 << 14 // in a bundle
	MaxBundleBytes   = 1 << 30
	// MaxWanted is how many files a client may have asked for that it has not been sent.
	MaxWanted = 128
)

// BundleID names a bundle by its manifest. The zero value names none.
type BundleID struct {
	Hash [32]byte
	Size int
}

// Offer names the content of the present world, and of the next. It cancels all that the client has asked for.
type Offer [2]BundleID

// The places in an [Offer].
const (
	Present = iota
	Next
)

// Write starts the message.
func (o Offer) Write(w *bitio.Writer) *bitio.Writer {
	Start(w, OfferMessage)
	for _, id := range o {
		w.Small(id.Size)
		for i := 0; id.Size > 0 && i < len(id.Hash); i += 8 {
			w.Bits(binary.LittleEndian.Uint64(id.Hash[i:]), 64)
		}
	}
	return w
}

// ReadOffer reads the rest of that message.
func ReadOffer(r *bitio.Reader) (o Offer) {
	for place := range o {
		id := &o[place]
		id.Size = r.Small(MaxManifestBytes)
		for i := 0; id.Size > 0 && i < len(id.Hash); i += 8 {
			binary.LittleEndian.PutUint64(id.Hash[i:], r.Bits(64))
		}
	}
	return o
}

// Wanted is a file from one of its blocks on. File 0 of a bundle is its manifest.
type Wanted struct{ Place, File, Block int }

// Request asks for files, after those asked for already.
type Request struct {
	Offers int64 // that the client has had on this connection
	Files  []Wanted
}

// Write starts the message.
func (q Request) Write(w *bitio.Writer) *bitio.Writer {
	Start(w, RequestMessage).Int(q.Offers)
	w.Small(len(q.Files))
	for _, f := range q.Files {
		w.Small(f.Place)
		w.Small(f.File)
		w.Small(f.Block)
	}
	return w
}

// ReadRequest reads the rest of that message.
func ReadRequest(r *bitio.Reader) Request {
	q := Request{Offers: r.Int()}
	for range r.Small(MaxWanted) {
		q.Files = append(q.Files, Wanted{Place: r.Small(Next), File: r.Small(MaxFiles), Block: r.Small(MaxBundleBytes / BlockBytes)})
	}
	return q
}

// Part is the next bytes of a block.
type Part struct {
	Last  bool
	Bytes string
}

// Write starts the message.
func (p Part) Write(w *bitio.Writer) *bitio.Writer {
	Start(w, PartMessage).Bool(p.Last)
	w.Text(p.Bytes)
	return w
}

// ReadPart reads the rest of that message.
func ReadPart(r *bitio.Reader) Part {
	p := Part{Last: r.Bool(), Bytes: r.Text()}
	if len(p.Bytes) == 0 || len(p.Bytes) > MaxPartBytes {
		r.Fail()
	}
	return p
}

// Receipt counts the parts that have arrived on a connection.
type Receipt struct {
	Parts int64
	// The last came between At - Within and At, on the client's clock.
	At, Within time.Duration
}

// Write starts the message.
func (c Receipt) Write(w *bitio.Writer) *bitio.Writer {
	Start(w, ReceiptMessage).Int(c.Parts)
	w.Uint(uint64(c.At.Milliseconds()))
	w.Uint(uint64(c.Within.Milliseconds()))
	return w
}

// ReadReceipt reads the rest of that message.
func ReadReceipt(r *bitio.Reader) Receipt {
	const longest = 1 << 40 // milliseconds, so that no sum of durations overflows
	parts := r.Int()
	at := r.Uint()
	within := r.Uint()
	if at > longest || within > at {
		r.Fail()
	}
	return Receipt{parts, time.Duration(at) * time.Millisecond, time.Duration(within) * time.Millisecond}
}
