package encode

import (
	"cmp"
	"math/bits"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// sentLog remembers which records went in which datagram, until they are acknowledged.
type sentLog struct {
	nextNumber int64
	sent       []sentFrame
	// acked is the newest acknowledged frame, or stands for the world message.
	acked  packet.FrameID
	spares [][]sentRecord // from earlier frames, so that a client needs only a few

	report      session.Report
	reportIsNew bool
	counted     int64 // the most bytes that the client has said have arrived
}

type sentFrame struct {
	packet.FrameID
	at            time.Duration
	before, after int64 // the bytes sent on the link
	parts         int
	acked         uint64
	applied       uint64 // the parts whose records are noted as held
	records       []sentRecord
	pieces        []sentPieces
}

// sentRecord is a slot, above the number of the first part of its packet.
type sentRecord uint32

// restart forgets the frames of the last world.
func (l *sentLog) restart(frame, tick int64) {
	l.forget(len(l.sent))
	l.acked = packet.FrameID{Number: l.nextNumber - 1, Frame: frame, Tick: tick}
}

func (l *sentLog) forget(count int) {
	const mostSpares = 4
	for _, f := range l.sent[:count] {
		if f.records != nil && len(l.spares) < mostSpares {
			l.spares = append(l.spares, f.records[:0])
		}
	}
	l.sent = slices.Delete(l.sent, 0, count)
}

// startFrame returns the entry of the next frame, which holds until the log next changes.
func (s *stream) startFrame(frame, tick int64) *sentFrame {
	if len(s.sent) == packet.MaxUnacked {
		s.forget(packet.MaxUnacked / 2)
	}
	f := sentFrame{FrameID: packet.FrameID{Number: s.nextNumber, Frame: frame, Tick: tick}, at: s.link.Now(), before: s.link.Budget.Sent()}
	if last := len(s.spares) - 1; last >= 0 {
		f.records = s.spares[last]
		s.spares = s.spares[:last]
	}
	s.sent = append(s.sent, f)
	return &s.sent[len(s.sent)-1]
}

// ReadAcks takes what the client says has arrived. hasEvents says whether the schema has reliable events.
func (c *Client) ReadAcks(r *bitio.Reader, hasEvents bool) error {
	s := c.stream
	passed := s.report.Passed
	overtaken, err := s.readFrameAcks(r)
	if err != nil {
		return err
	}
	if r.Bool() {
		return c.readCounts(r, hasEvents, overtaken)
	}
	// The client leaves the counts out only while all that was sent arrives.
	if !r.Failed() && s.report.Passed > passed {
		s.report.Delivered += s.report.Passed - passed
		s.link.Hear()
		c.acknowledgeEvents(c.session.Acknowledged())
	}
	return nil
}

// readFrameAcks reports whether an earlier acknowledgement named a newer frame.
func (l *sentLog) readFrameAcks(r *bitio.Reader) (overtaken bool, err error) {
	var number int64
	for i := range r.Small(packet.MaxAcks) {
		if i == 0 {
			number = packet.Widen(r.Bits(16), 16, l.nextNumber)
			overtaken = number < l.acked.Number
		} else {
			number -= int64(r.Uint()) + 1
		}
		parts := r.Uint() + 1
		if r.Failed() {
			break
		}
		if err := l.acknowledge(number, parts); err != nil {
			return false, err
		}
	}
	return overtaken, nil
}

// readCounts reads how many bytes and reliable events have arrived, and the loss.
func (c *Client) readCounts(r *bitio.Reader, hasEvents, overtaken bool) error {
	s := c.stream
	delivered := min(packet.Widen(r.Bits(packet.DeliveredBits), packet.DeliveredBits, s.report.Delivered), s.link.Budget.Sent())
	loss := float32(r.Bits(8)) / 255
	if hasEvents && !c.acknowledgeEvents(r.Int()) {
		return packet.Violation("it acknowledged an event that was never sent")
	}
	// A client that only sends, and reads nothing, counts as silent.
	if r.Failed() || delivered <= s.counted {
		return nil
	}
	s.counted = delivered
	if !overtaken || delivered > s.report.Delivered {
		s.report.Delivered = delivered
	}
	s.link.Hear()
	s.link.NoteLoss(loss)
	return nil
}

// EndAcks gives the budget the newest of a turn's acknowledgements. turn is the time between the server's reads.
func (c *Client) EndAcks(turn time.Duration) {
	if s := c.stream; s.reportIsNew {
		s.reportIsNew = false
		s.link.Budget.Acknowledge(s.link.Now(), turn, s.report)
	}
}

// acknowledgeEvents reports false if that many were never sent. Many events may fill
// a link's queue so that no frame gets through, so their round trips count like those of frames.
func (c *Client) acknowledgeEvents(count int64) bool {
	s := c.stream
	channel := &c.session.Channel
	if more := count - channel.Acknowledged(); more > 0 && more <= int64(channel.InFlight()) {
		if e := channel.At(count - 1); e.passed > s.report.Passed && channel.InFlightBytes() > packet.MaxDatagramBytes {
			s.report = session.Report{SentAt: e.sentAt, Passed: e.passed, Delivered: s.report.Delivered}
			s.reportIsNew = true
		}
	}
	if !channel.Acknowledge(count) {
		return false
	}
	s.report.MessagesLate = channel.InFlight() > 0 && channel.At(channel.Acknowledged()).passed < s.report.Passed
	return true
}

// acknowledge notes that a client has stored some parts of a frame.
func (l *sentLog) acknowledge(number int64, parts uint64) error {
	if number >= l.nextNumber {
		return packet.Violation("it acknowledged a frame that was never sent")
	}
	i, found := slices.BinarySearchFunc(l.sent, number, func(f sentFrame, number int64) int { return cmp.Compare(f.Number, number) })
	if !found {
		return nil // too old to matter
	}
	sent := &l.sent[i]
	if parts>>sent.parts != 0 {
		return packet.Violation("it acknowledged a datagram that was never sent")
	}
	if parts&^sent.acked == 0 {
		return nil
	}
	sent.acked |= parts
	if number >= l.acked.Number {
		l.acked = sent.FrameID
		l.report.SentAt = sent.at
		l.report.Remaining = 1 - float64(bits.Len64(sent.acked))/float64(sent.parts)
		l.report.Passed = sent.after - int64(l.report.Remaining*float64(sent.after-sent.before))
		l.reportIsNew = true
	}
	return nil
}

// ApplyAcks notes what the client now holds, which frees slots, so it comes before selection. It is apart
// from ReadAcks because it needs the same memory as encoding does.
func (c *Client) ApplyAcks() {
	s := c.stream
	older := 0
	for i := 0; i < len(s.sent) && s.sent[i].Number <= s.acked.Number; i++ {
		sent := &s.sent[i]
		older = i
		parts := sent.acked &^ sent.applied
		if parts == 0 {
			continue
		}
		sent.applied = sent.acked
		s.applyAck(sent, parts, c.session.Acknowledged())
		s.ackPieces(sent, parts)
	}
	// A client stores only its newest frame, so it has no more to say of those before.
	s.forget(older)
}

// applyAck notes the records in some parts of a frame. events is how many reliable ones the client has.
func (s *stream) applyAck(sent *sentFrame, parts uint64, events int64) {
	states, frame := s.states, sent.Frame
	if 2*len(sent.records) < len(states) { // or the processor fetches them by itself
		for _, r := range sent.records {
			prefetch.Value(&states[r/packet.MaxParts])
		}
	}
	for _, r := range sent.records {
		slot := int(r / packet.MaxParts)
		switch state := &states[slot]; {
		case parts>>(r%packet.MaxParts)&1 == 0, state.status == free, frame < state.since, frame <= state.acked:
		case state.status == visible || s.named(slot) > events:
			state.acked = frame
			state.firstUnacked = frame + 1
		default:
			s.release(slot)
		}
	}
}
