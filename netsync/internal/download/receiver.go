package download

import (
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

const (
	// receiptGap is the least time between receipts.
	receiptGap = 15 * time.Millisecond
	// Receipts wait while this many bytes wait for the fetcher, which stops a sound server well before the limit.
	busyBacklog, mostBacklog = 2 * mostInFlight, 8 * mostInFlight
	// blockCost is what a block counts beside its bytes, so that short ones are bounded too.
	blockCost = session.PacketOverhead
)

// Fetcher decides what a client asks for, and keeps what comes. No method blocks.
type Fetcher interface {
	// Offer replaces the last, and cancels all that was asked for.
	Offer(o packet.Offer)
	// Take takes the next block of what was asked for.
	Take(block []byte)
	// Poll starts on what it has been given, and returns what else to ask for, or why the connection must end.
	Poll() ([]packet.Wanted, error)
	// Backlog returns how many offers and blocks have yet to be dealt with, and their bytes.
	Backlog() (blocks, bytes int)
	// Holds reports whether it has all of a bundle.
	Holds(id packet.BundleID) bool
	// Enter makes a bundle the one that the game reads, or reports false and leaves the game with none.
	Enter(id packet.BundleID) bool
}

// Receiver is a client's end of downloads, and a service of its world.
type Receiver struct {
	// Fetcher is nil for a client that needs no content. It is set before the first message is read.
	Fetcher Fetcher
	// Skips says that the game means to have no Fetcher.
	Skips bool
	// Started says that the client has begun to read.
	Started bool

	connection
}

type connection struct {
	offer  packet.Offer
	offers int64
	// needed is the bundle of the world that the client was last sent.
	needed packet.BundleID
	// waitsIn is that world's epoch while the client lacks the bundle, and otherwise 0.
	waitsIn int64
	block   []byte

	receipt            packet.Receipt
	confirmed          int64
	now, before, spoke time.Duration
}

// Connect starts on a new connection.
func (r *Receiver) Connect() {
	r.connection = connection{now: r.now}
	if r.Fetcher != nil {
		r.Fetcher.Offer(packet.Offer{})
	}
}

// Pass takes the client's clock, before anything is read.
func (r *Receiver) Pass(now time.Duration) {
	r.Started = true
	r.before = r.now
	r.now = now
}

// ReadOffer reads the rest of that message.
func (r *Receiver) ReadOffer(from *bitio.Reader) {
	r.offer = packet.ReadOffer(from)
	r.offers++
	r.block = nil
	if r.Fetcher != nil && !from.Failed() {
		r.Fetcher.Offer(r.offer)
	}
}

// ReadPart reads the rest of that message.
func (r *Receiver) ReadPart(from *bitio.Reader) error {
	part := packet.ReadPart(from)
	if from.Failed() || r.Fetcher == nil {
		return packet.Violation("it sent a malformed part of a file")
	}
	r.receipt = packet.Receipt{Parts: r.receipt.Parts + 1, At: r.now, Within: r.now - r.before}
	r.block = append(r.block, part.Bytes...)
	if part.Last || len(r.block) > packet.BlockBytes+1 { // the fetcher refuses one that is too long
		r.Fetcher.Take(r.block)
		r.block = nil
	}
	return nil
}

func (r *Receiver) backlog() int {
	blocks, bytes := r.Fetcher.Backlog()
	return bytes + blocks*blockCost
}

// Enter takes a world that has come, and reports whether the client has what was last offered for the present one.
// If not, it tells the server once it does, and is sent the world again.
func (r *Receiver) Enter(epoch int64) bool {
	r.needed = r.offer[packet.Present]
	r.waitsIn = 0
	if r.Fetcher == nil || r.Fetcher.Enter(r.needed) {
		return true
	}
	r.waitsIn = epoch
	return false
}

// Ignores reports whether the present world needs a bundle that the game has made no provision for.
func (r *Receiver) Ignores() bool { return r.Fetcher == nil && !r.Skips && r.needed.Size > 0 }

// Send sends the requests and the receipt that are due, or returns why the connection must end.
func (r *Receiver) Send(to *session.Client, w *bitio.Writer) error {
	if r.Fetcher == nil {
		return nil
	}
	backlog := r.backlog()
	if backlog > mostBacklog {
		return packet.Violation("it sent files faster than they were confirmed")
	}
	wanted, err := r.Fetcher.Poll()
	if err != nil {
		return err
	}
	if len(wanted) > 0 {
		to.Send(packet.Request{Offers: r.offers, Files: wanted}.Write(w))
	}
	if r.waitsIn != 0 && r.Fetcher.Holds(r.needed) {
		packet.Start(w, packet.FetchedMessage).Int(r.waitsIn)
		r.waitsIn = 0
		to.Send(w)
	}
	if r.receipt.Parts > r.confirmed && r.now-r.spoke >= receiptGap && backlog < busyBacklog {
		r.confirmed = r.receipt.Parts
		r.spoke = r.now
		to.Send(r.receipt.Write(w))
	}
	return nil
}

// Flush is for a connection that has ended. It has the fetcher keep the last blocks, and ignores what that asks.
func (r *Receiver) Flush() {
	if r.Fetcher != nil {
		_, _ = r.Fetcher.Poll()
	}
}
