package download

import (
	"math"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

const (
	firstRate, leastRate, mostRate = 3000, 500, 50e6 // bytes in a second
	// The one-way delay may rise this much while the client plays, and while it only waits.
	playingDelay, waitingDelay = 40 * time.Millisecond, 200 * time.Millisecond
	// round is how long the pacer watches before it acts.
	round   = 200 * time.Millisecond
	backOff = 0.75
	// The rate grows by a share in each round: the most at first, and the least after it has met a queue.
	leastGrowth, playingGrowth, waitingGrowth = 0.03, 0.25, 0.6
	// baseAge is how long the least delay counts, since paths change and clocks drift.
	baseAge      = 15 * time.Second
	jitterMargin = 4 // times the mean fall
	// longestQueue bounds what is on its way, beyond a round trip's worth.
	longestQueue = 400 * time.Millisecond
	leastWindow  = 3 << 10

	never = time.Duration(math.MaxInt64)
)

// pacer finds the rate at which a download leaves no queue for the game's traffic to wait in. Like LEDBAT
// (RFC 6817), it backs off when the one-way delay rises above the least that it has seen. The budget's own
// estimate will not do: it needs frames, and sees a queue only once that is a tick long.
type pacer struct {
	rate, growth float64
	capacity     float64 // the rate at the last backing off
	takenAt      time.Duration
	interval     time.Duration // between the last two turns
	roundTrip    time.Duration
	backedOff    time.Duration

	// Delays include the difference between the two clocks. base has the least of this period, and of the last.
	base      [2]time.Duration
	baseSince time.Duration
	// jitter is the mean fall in the delay from one turn's first part to the next one's. A queue that grows causes none.
	jitter, lastDelay, lastSentAt time.Duration

	// The running round.
	started      time.Duration
	shortest     time.Duration
	shortestTurn time.Duration // the delay of a turn's last part
	delivered    int
	limited      bool // by this rate, and not by the budget
}

func newPacer(now time.Duration) pacer {
	return pacer{rate: firstRate, growth: waitingGrowth, takenAt: now, base: [2]time.Duration{never, never}, baseSince: now, shortest: never, shortestTurn: never}
}

// take returns the bytes for a turn.
func (p *pacer) take(now, roundTrip time.Duration, playing bool) int {
	p.roundTrip = roundTrip
	passed := now - p.takenAt
	p.takenAt = now
	if playing && p.base[0] == never {
		p.rate = min(p.rate, 2*leastRate) // so that the first delays have no queue in them
	}
	if passed > time.Second+round { // there was nothing to send
		passed = round / 2
		p.startRound()
	}
	p.interval = passed
	if p.shortest != never && now-p.started >= round {
		p.adjust(playing)
		p.startRound()
	}
	return int(math.Ceil(p.rate * passed.Seconds()))
}

// noteUse says whether a turn used all that [pacer.take] gave.
func (p *pacer) noteUse(all bool) { p.limited = p.limited || all }

// window returns how many bytes may be on their way.
func (p *pacer) window() int {
	return max(int(p.rate*(p.roundTrip+2*p.interval+longestQueue).Seconds()), leastWindow)
}

// noteArrival takes a receipt for some bytes, the last of which were sent at a time. endsTurn says that no more were sent then.
func (p *pacer) noteArrival(sentAt time.Duration, r packet.Receipt, bytes int, endsTurn bool) {
	if sentAt-p.baseSince > baseAge {
		p.base = [2]time.Duration{never, p.base[0]}
		p.baseSince = sentAt
	}
	p.base[0] = min(p.base[0], r.At-sentAt)
	p.noteJitter(sentAt, r)
	p.delivered += bytes
	if sentAt < p.backedOff { // it tells of the rate before
		return
	}
	p.shortest = min(p.shortest, r.At-r.Within-sentAt)
	if endsTurn {
		p.shortestTurn = min(p.shortestTurn, r.At-r.Within-sentAt)
	}
}

func (p *pacer) noteJitter(sentAt time.Duration, r packet.Receipt) {
	if sentAt == p.lastSentAt {
		return
	}
	fall := max(p.lastDelay-(r.At-sentAt), 0)
	wasResent := fall > max(p.roundTrip/2, playingDelay)
	if p.lastSentAt != 0 && !wasResent {
		p.jitter += (fall - p.jitter) / 32
	}
	p.lastDelay = r.At - r.Within - sentAt
	p.lastSentAt = sentAt
}

func (p *pacer) startRound() {
	p.started = p.takenAt
	p.shortest = never
	p.shortestTurn = never
	p.delivered = 0
	p.limited = false
}

func (p *pacer) adjust(playing bool) {
	allowed, mostGrowth := waitingDelay, waitingGrowth
	if playing {
		allowed, mostGrowth = playingDelay, playingGrowth
	}
	base := min(p.base[0], p.base[1]) + min(jitterMargin*p.jitter, max(p.roundTrip/4, playingDelay/2))
	switch {
	case p.shortest > base+allowed:
		delivery := float64(p.delivered) / (p.takenAt - p.started).Seconds()
		p.capacity = min(p.rate, max(delivery, p.rate/2))
		p.rate = max(backOff*p.capacity, leastRate)
		p.growth = leastGrowth
		p.backedOff = p.takenAt
	case playing && p.shortestTurn > base+max(p.interval/3, allowed/4):
		// A turn's bytes keep the link busy for much of the turn, so more would soon make a queue.
	case p.limited:
		if p.rate > 1.15*p.capacity {
			p.growth *= 1.5
		}
		p.growth = min(p.growth, mostGrowth)
		p.rate = min(p.rate*(1+p.growth), mostRate)
	}
}
