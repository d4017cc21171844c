package session

import (
	"math"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// share returns the part of all frames that a send rate takes, as a fraction of at most one. Slow motion keeps the
// rate in real time. A fast world keeps it in its own, so that frames are never more than one of its seconds apart.
func (p Pace) share(tickRate, sendRate int) (sent, of int64) {
	const resolution = 100 // for the slowest speed
	of = int64(math.Round(resolution * min(p.FrameRate(tickRate), float64(tickRate))))
	if sendRate == 0 {
		return of, of
	}
	return min(resolution*int64(sendRate), of), of
}

// SendInterval returns the most frames from one that is sent to the next, at a send rate. 0 sends them all.
func (p Pace) SendInterval(tickRate, sendRate int) int64 {
	sent, of := p.share(tickRate, sendRate)
	return (of + sent - 1) / sent
}

// schedule chooses the frames that a link is sent.
type schedule struct {
	rate  int     // as the client was told
	phase float64 // from 0 to 1
	owed  bool    // a turn has come, and the budget has yet to allow it
}

// TellSendRate sets the frames in a second, or with 0 all, and tells the client if that is news.
// number counts the server's connections: those that follow each other take their turns on different ticks.
func (l *Link) TellSendRate(rate, number int) {
	if rate == l.schedule.rate {
		return
	}
	_, phase := math.Modf(float64(float64(number) * math.Phi))
	l.schedule = schedule{rate: rate, phase: phase}
	l.Budget.link.interval = 0
	if rate > 0 {
		l.Budget.link.interval = time.Second / time.Duration(rate)
	}
	packet.Start(&l.writer, packet.SendRateMessage).Small(rate)
	l.sendWritten()
}

// HasSendRate reports whether one is set.
func (l *Link) HasSendRate() bool { return l.schedule.rate != 0 }

// IsDue reports whether the send rate allows a frame. Once it does, it allows each until one is sent.
func (l *Link) IsDue(frame int64, tickRate int) bool {
	s := &l.schedule
	if s.rate == 0 {
		return true
	}
	sent, of := l.pace.share(tickRate, s.rate)
	s.owed = s.owed || (frame%of*sent+int64(s.phase*float64(of)))%of < sent
	return s.owed
}
