package replica

import (
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

const (
	// repeatedReports is how many datagrams carry each acknowledgement, if the client sends that many anyway.
	repeatedReports = 3
	repeatedAcks    = 3 // older frames in each
	// While frames arrive whole and in order, the server can work out the counts. They go in
	// repeatedCounts acknowledgements after anything else, and otherwise in one of countsEvery.
	repeatedCounts, countsEvery = 4, 16
)

// NoteDelivered counts a message that has arrived, which calls for an acknowledgement.
func (r *Replica) NoteDelivered(bytes int) { r.noteArrival(bytes, false) }

// noteArrival counts a datagram or a message. expected says that it is the datagram after the last.
func (r *Replica) noteArrival(bytes int, expected bool) {
	r.delivered += int64(bytes + session.PacketOverhead)
	r.inbox.reports = repeatedReports
	if !expected {
		r.inbox.counts = repeatedCounts
	}
}

// AckIsNew reports whether something has arrived since the last acknowledgement was sent.
func (r *Replica) AckIsNew() bool { return r.inbox.reports == repeatedReports }

// RepeatAck has the next datagram carry an acknowledgement.
func (r *Replica) RepeatAck() {
	r.inbox.reports = max(r.inbox.reports, 1)
	r.inbox.counts = max(r.inbox.counts, 1)
}

// ForgoRepeats has no more datagrams carry an acknowledgement until something arrives. That one will name the same frames too.
func (r *Replica) ForgoRepeats() { r.inbox.reports = 0 }

// NoteAckSent follows a datagram that [Replica.WriteAck] started, and reports whether it had an acknowledgement.
func (r *Replica) NoteAckSent() bool {
	in := &r.inbox
	if in.reports == 0 {
		return false
	}
	in.reports--
	in.unreported = 0
	if in.countsAreDue() {
		in.uncounted = 0
	} else {
		in.uncounted++
	}
	in.counts = max(in.counts-1, 0)
	return true
}

func (in *inbox) countsAreDue() bool {
	return in.counts > 0 || in.uncounted >= countsEvery-1 || !in.newest.complete() || in.number != in.newest.Number
}

// WriteAck starts a datagram with an acknowledgement, or with the news that it has none.
func (r *Replica) WriteAck(w *bitio.Writer) {
	in := &r.inbox
	w.Bool(in.reports > 0)
	if in.reports == 0 {
		return
	}
	frames := make([]heldFrame, 0, packet.MaxAcks)
	if in.newest.stored != 0 {
		frames = append(frames, in.newest)
	}
	older := in.older
	if len(older) > 0 && older[0].parts == 1 {
		older = older[1:] // the server counts from it, so it knows
	}
	for _, f := range slices.Backward(older) {
		if f.stored == 0 || len(frames) >= min(max(in.unreported, 1)+repeatedAcks, packet.MaxAcks) {
			break
		}
		frames = append(frames, f)
	}
	w.Small(len(frames))
	for i, f := range frames {
		if i == 0 {
			w.Bits(uint64(uint16(f.Number)), 16)
		} else {
			w.Uint(uint64(frames[i-1].Number - f.Number - 1))
		}
		w.Uint(f.stored - 1)
	}
	w.Bool(in.countsAreDue())
	if !in.countsAreDue() {
		return
	}
	w.Bits(uint64(r.delivered)%(1<<packet.DeliveredBits), packet.DeliveredBits)
	w.Bits(uint64(math.Round(255*r.meter.Loss())), 8)
	if r.Protocol.HasReliableEvents {
		w.Int(r.channel.Received())
	}
}
