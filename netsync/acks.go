package netsync

import (
	"cmp"
	"math/bits"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// frameID places a frame among a connection's datagrams, the server's frames and the world's ticks.
type frameID struct {
	number      int64 // of its first datagram
	frame, tick int64
}

// sentLog remembers which records went in which datagram, until they are acknowledged.
type sentLog struct {
	nextNumber int64
	sent       []sentFrame
	// acked is the newest acknowledged frame, or stands for the world message.
	acked  frameID
	spares [][]sentRecord // from earlier frames, so that a client needs only a few

	report      session.Report
	reportIsNew bool
}

type sentFrame struct {
	frameID
	at            time.Duration
	before, after int64 // the bytes sent on the link
	parts         int
	acked         uint64
	applied       uint64 // the parts whose records are noted as held
	records       []sentRecord
}

// sentRecord is a slot, above the number of the first part of its packet.
type sentRecord uint32

// restartLog forgets the frames of the last world.
func (l *sentLog) restartLog(frame, tick int64) {
	l.forget(len(l.sent))
	l.acked = frameID{l.nextNumber - 1, frame, tick}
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
func (l *link) startFrame(frame, tick int64, now time.Duration) *sentFrame {
	if len(l.sent) == maxUnacked {
		l.forget(maxUnacked / 2)
	}
	f := sentFrame{frameID: frameID{l.nextNumber, frame, tick}, at: now, before: l.budget.Sent()}
	if last := len(l.spares) - 1; last >= 0 {
		f.records = l.spares[last]
		l.spares = l.spares[:last]
	}
	l.sent = append(l.sent, f)
	return &l.sent[len(l.sent)-1]
}

// readAcks takes what a client says has arrived.
func (p *Peer) readAcks(r *bitio.Reader) *Disconnect {
	l := p.link
	var number int64
	for i := range r.Small(maxAcks) {
		if i == 0 {
			number = widen(r.Bits(16), 16, l.nextNumber)
		} else {
			number -= int64(r.Uint()) + 1
		}
		if parts := r.Uint(); !r.Failed() {
			if why := l.acknowledge(number, parts); why != nil {
				return why
			}
		}
	}

	delivered := min(widen(r.Bits(deliveredBits), deliveredBits, l.report.Delivered), l.budget.Sent())
	loss := float32(r.Bits(8)) / 255
	if p.server.protocol.HasReliableEvents && !p.acknowledgeEvents(r.Int()) {
		return misbehaved("it acknowledged an event that was never sent")
	}
	// A client that only sends, and reads nothing, counts as silent.
	if !r.Failed() && delivered > l.report.Delivered {
		l.report.Delivered = delivered
		l.heard = p.server.clock.Now()
		p.stats.Loss = loss
	}
	return nil
}

// acknowledgeEvents reports false if that many were never sent. Many events may fill
// a link's queue so that no frame gets through, so their round trips count like those of frames.
func (p *Peer) acknowledgeEvents(count int64) bool {
	l, channel := p.link, &p.channel
	if news := count - channel.Acknowledged(); news > 0 && news <= int64(channel.InFlight()) {
		if e := channel.At(count - 1); e.passed > l.report.Passed && channel.InFlightBytes() > MaxDatagramBytes {
			l.report = session.Report{SentAt: e.sentAt, Passed: e.passed, Delivered: l.report.Delivered}
			l.reportIsNew = true
		}
	}
	if !channel.Acknowledge(count) {
		return false
	}
	l.report.MessagesLate = channel.InFlight() > 0 && channel.At(channel.Acknowledged()).passed < l.report.Passed
	return true
}

// deliveredBits is how much of its count of bytes a client sends.
const deliveredBits = 28

// acknowledge notes that a client has stored some parts of a frame.
func (l *sentLog) acknowledge(number int64, parts uint64) *Disconnect {
	if number >= l.nextNumber {
		return misbehaved("it acknowledged a frame that was never sent")
	}
	i, found := slices.BinarySearchFunc(l.sent, number, func(f sentFrame, number int64) int { return cmp.Compare(f.number, number) })
	if !found {
		return nil // too old to matter
	}
	sent := &l.sent[i]
	if parts>>sent.parts != 0 {
		return misbehaved("it acknowledged a datagram that was never sent")
	}
	if parts&^sent.acked == 0 {
		return nil
	}
	sent.acked |= parts
	if number >= l.acked.number {
		l.acked = sent.frameID
		l.report.SentAt = sent.at
		l.report.Remaining = 1 - float64(bits.Len64(sent.acked))/float64(sent.parts)
		l.report.Passed = sent.after - int64(l.report.Remaining*float64(sent.after-sent.before))
		l.reportIsNew = true
	}
	return nil
}

// applyAcks notes what the client now holds. It is left until the client is served, which is
// in parallel and needs the same memory. events is how many reliable ones the client has.
func (l *link) applyAcks(events int64) {
	older := 0
	for i := 0; i < len(l.sent) && l.sent[i].number <= l.acked.number; i++ {
		sent := &l.sent[i]
		older = i
		news := sent.acked &^ sent.applied
		if news == 0 {
			continue
		}
		sent.applied = sent.acked
		for _, r := range sent.records {
			prefetch.Value(&l.views.slots[r/maxParts])
		}
		for _, r := range sent.records {
			if news>>(r%maxParts)&1 != 0 {
				l.views.noteAcked(int(r/maxParts), sent.frame, events)
			}
		}
	}
	// A client stores only its newest frame, so it has no more to say of those before.
	l.forget(older)
}
