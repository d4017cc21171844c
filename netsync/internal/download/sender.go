package download

import (
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

const (
	// leastPart is the fewest bytes that are worth a message's overhead.
	leastPart = 4 * session.PacketOverhead
	// partHead is the most bytes that a message adds to its part.
	partHead = 5
	// leastShare is how many bytes of the game's earn a download one, however full the link is.
	leastShare = 7
	// mostInFlight leaves the rest of a connection's queue to the game. It counts overhead.
	mostInFlight = 1 << 20
)

// Sender is a server's end of the downloads on one connection.
type Sender struct {
	link      *session.Link
	named     Named
	offers    int64
	fetchedIn int64 // the epoch

	wanted [][]string // the blocks that are left of each file
	sent   int        // bytes of the first block

	inFlight  []sentPart
	confirmed int64 // parts
	bytes     int   // in flight, with their overhead
	paid      int   // bytes that the budget has given, and that wait to make a part
	linkSent  int64 // the budget's count after the last turn
	pace      pacer

	writer bitio.Writer
	buffer []byte
}

type sentPart struct {
	at     time.Duration
	bytes  int
	passed int64 // the bytes sent on the link, up to its end
}

// NewSender returns one that has offered nothing.
func NewSender(link *session.Link) *Sender {
	return &Sender{link: link, pace: newPacer(link.RealTime())}
}

// Offer tells the client of a change to what is named. From then on it is given nothing else.
func (s *Sender) Offer(named Named) {
	changed := named != s.named && named.offer() != s.named.offer()
	s.named = named
	if changed {
		s.offers++
		s.wanted = nil
		s.sent = 0
		s.buffer = named.offer().Write(&s.writer).Append(s.buffer[:0])
		s.link.Send(s.buffer)
	}
}

// ReadRequest reads the rest of that message.
func (s *Sender) ReadRequest(r *bitio.Reader) error {
	request := packet.ReadRequest(r)
	if r.Failed() || request.Offers < s.offers { // a newer offer is on its way
		return nil
	}
	if len(s.wanted)+len(request.Files) > packet.MaxWanted {
		return packet.Violation("it asked for too many files at once")
	}
	for _, f := range request.Files {
		bundle := s.named[f.Place]
		if request.Offers > s.offers || bundle == nil || f.File >= len(bundle.Files) || f.Block >= len(bundle.Files[f.File]) {
			return packet.Violation("it asked for a file that was not named")
		}
		s.wanted = append(s.wanted, bundle.Files[f.File][f.Block:])
	}
	return nil
}

// ReadReceipt reads the rest of that message.
func (s *Sender) ReadReceipt(r *bitio.Reader) error {
	receipt := packet.ReadReceipt(r)
	count := receipt.Parts - s.confirmed
	if r.Failed() || count <= 0 || count > int64(len(s.inFlight)) {
		return packet.Violation("it sent a wrong receipt for a download")
	}
	bytes := 0
	for _, part := range s.inFlight[:count] {
		bytes += part.bytes
	}
	last := s.inFlight[count-1]
	s.inFlight = s.inFlight[count:]
	s.confirmed = receipt.Parts
	s.bytes -= bytes
	s.pace.noteArrival(last.at, receipt, bytes, len(s.inFlight) == 0 || s.inFlight[0].at > last.at)
	s.link.Budget.NotePassed(last.passed)
	s.link.Hear()
	s.link.ForgiveMost()
	return nil
}

// NoteFetched notes that the client has what a world needs, and reports whether that is news.
func (s *Sender) NoteFetched(epoch int64) bool {
	news := s.fetchedIn != epoch
	s.fetchedIn = epoch
	return news
}

// Send follows the game's traffic of a turn, and takes what that has left of a ceiling in bytes a second.
// playing says that the client gets frames, which must not wait behind the download.
func (s *Sender) Send(ceiling int, playing bool) {
	link := s.link
	if len(s.wanted) == 0 {
		s.linkSent = link.Budget.Sent()
		s.paid = 0
		return
	}
	spare, isTurn := link.Spare(ceiling, playing)
	if !isTurn {
		return
	}
	paced := s.pace.take(link.RealTime(), link.RoundTrip(), playing)
	window := min(s.pace.window(), mostInFlight) - s.bytes - s.paid
	earned := int(link.Budget.Sent()-s.linkSent) / leastShare
	grant := max(min(max(min(spare, paced), earned), window), 0)
	s.pace.noteUse(paced, grant)
	link.Budget.Spend(grant)
	s.paid += grant
	for len(s.wanted) > 0 && s.sendPart() {
	}
	s.linkSent = link.Budget.Sent()
}

// sendPart reports whether enough was paid for one.
func (s *Sender) sendPart() bool {
	rest := s.wanted[0][0][s.sent:]
	size := min(len(rest), s.paid-partHead, packet.MaxPartBytes)
	if size < min(len(rest), leastPart) {
		return false
	}
	part := packet.Part{Last: size == len(rest), Bytes: rest[:size]}
	s.buffer = part.Write(&s.writer).Append(s.buffer[:0])
	s.link.SendPaid(s.buffer)
	s.paid -= len(s.buffer)
	bytes := len(s.buffer) + session.PacketOverhead
	s.bytes += bytes
	s.inFlight = append(s.inFlight, sentPart{s.link.RealTime(), bytes, s.link.Budget.Sent()})

	s.sent += size
	if part.Last {
		s.sent = 0
		s.wanted[0] = s.wanted[0][1:]
	}
	if len(s.wanted[0]) == 0 {
		s.wanted = s.wanted[1:]
	}
	return true
}
