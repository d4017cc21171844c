package download

import (
	"math"
	"time"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

const (
	firstRate, leastRate, mostRate = 3000, 500, 50e6 // bytes in a second
	// The one-way delay may rise this much while the client plays, and while it only waits.
	playingDelay, waitingDelay = 40 * time.Millisecond, 200 * time.Millisecond
	// round is the longest that the pacer watches before it acts. It must outlast the wait for a part that is sent again.
	round   = 200 * time.Millisecond
	backOff = 0.75
	// The rate grows by a share in that time: the most at first, and the least after it has met a queue.
	leastGrowth, playingGrowth, waitingGrowth = 0.02, 0.12, 0.6
	// baseAge is how long the least delay counts, since paths change and clocks drift.
	baseAge      = 15 * time.Second
	jitterMargin = 8 // times the mean fall is about the spread of the delays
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
	queue        time.Duration // that the last round showed, or 0

	// Delays include the difference between the two clocks. base has the least of this period, and of the last.
	base      [2]time.Duration
	baseSince time.Duration
	// jitter is the mean fall in the delay from one turn's first part to the next one's. A queue that grows causes none.
	jitter, lastDelay, lastSentAt time.Duration

	// The running round.
	started       time.Duration
	shortest      time.Duration
	shortestTurn  time.Duration // the delay of a turn's last part
	delivered     int
	allowed, used int // bytes. Less is used where the budget is the limit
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
	if p.shortest != never && now-p.started >= min(max(2*passed, 3*roundTrip/2, round/4), round) {
		p.adjust(playing)
		p.startRound()
	}
	return int(math.Ceil(p.rate * passed.Seconds()))
}

// noteUse says how much a turn used of what [pacer.take] allowed.
func (p *pacer) noteUse(allowed, used int) {
	p.allowed += allowed
	p.used += used
}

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
	p.allowed = 0
	p.used = 0
}

func (p *pacer) adjust(playing bool) {
	tolerated, mostGrowth := waitingDelay, waitingGrowth
	if playing {
		tolerated, mostGrowth = playingDelay, playingGrowth
	}
	base := min(p.base[0], p.base[1]) + min(jitterMargin*p.jitter, max(p.roundTrip/4, playingDelay/2))
	before := p.queue
	p.queue = 0
	if p.shortest > base+tolerated {
		p.queue = p.shortest - base
	}
	switch {
	case p.queue > 0 && p.queue < 3*before/4: // it is draining
	case p.queue > 0:
		delivery := float64(p.delivered) / (p.takenAt - p.started).Seconds()
		p.capacity = min(p.rate, max(delivery, p.rate/2))
		p.rate = max(backOff*p.capacity, leastRate)
		p.growth = leastGrowth
		p.backedOff = p.takenAt
	case playing && p.shortestTurn > base+max(p.interval/3, tolerated/4):
		// A turn's bytes keep the link busy for much of the turn, so more would soon make a queue.
	case 10*p.used >= 9*p.allowed:
		rounds := min(float64(p.takenAt-p.started)/float64(round), 1)
		if p.rate > 1.15*p.capacity {
			p.growth *= detmath.Pow(1.5, rounds)
		}
		p.growth = min(p.growth, mostGrowth)
		p.rate = min(p.rate*(1+float64(rounds*p.growth)), mostRate)
	}
}
