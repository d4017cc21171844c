package session

import (
	"cmp"
	"math"
	"time"
)

const (
	leastRate = 2000 // bytes in a second
	// queueDelay is the rise in the round trip that shows a queue. The server's turn is the least that it can tell.
	queueDelay = 100 * time.Millisecond
	// longestQueue bounds what is on its way, beyond a round trip's worth.
	longestQueue = 250 * time.Millisecond
	// round is how long the estimate watches before it acts, unless the round trip is longer.
	round   = 200 * time.Millisecond
	backOff = 0.8
	// With less than lightLoad bytes on their way, a round trip that stays long for longerPath is the path's own.
	lightLoad  = 4 << 10
	longerPath = 5 * time.Second
	// The rate grows by this share in a round, and ever faster once it is well past the last limit.
	leastGrowth, mostGrowth = 0.03, 0.5
	// A short queue shows as loss: this much more than usual, over this many bytes and this long.
	excessLoss = 0.15
	lossSample = 24 << 10
	lossTime   = time.Second
	lossFrames = 10 // of a send rate, since the part of one that is still on its way looks lost
)

// linkEstimate finds the rate that a link delivers. It backs off when round trips
// grow or loss jumps, and otherwise creeps up. Steady loss does not slow it.
type linkEstimate struct {
	limit    float64 // 0 while none is known
	capacity float64 // what was delivered at the last backing off
	growth   float64
	// isFirstLimit says that there was none before the last backing off.
	isFirstLimit bool
	// interval is the time that a send rate leaves between frames, whose bytes all go at once.
	interval time.Duration

	path      pathDelay
	passed    int64
	marks     []mark // of the last second or so
	backedOff time.Duration

	// The running round.
	started  time.Duration
	shortest time.Duration
	samples  int
	// strikes counts the rounds in a row that showed a queue, and queued is the last one's round trip.
	strikes  int
	queued   time.Duration
	raisedAt time.Duration // since when a light load has had a long round trip, or 0

	lossFrom              Report
	usualLoss, blamedLoss float64
}

// pathDelay is a link's round trip with no queue.
type pathDelay struct {
	base time.Duration
	// least is the shortest of all, and recent the shortest since a time.
	least, recent, since time.Duration
}

func (p *pathDelay) set(now, roundTrip time.Duration) {
	*p = pathDelay{base: roundTrip, least: roundTrip, recent: roundTrip, since: now}
}

// note lets the base rise again by up to a turn, as one lucky datagram can make it that much too short.
func (p *pathDelay) note(now, turn, roundTrip time.Duration) {
	p.least = min(p.least, roundTrip)
	p.recent = min(p.recent, roundTrip)
	p.base = min(p.base, roundTrip)
	if now-p.since >= longerPath {
		p.base = min(p.recent, p.least+turn)
		p.recent = roundTrip
		p.since = now
	}
}

type mark struct {
	at        time.Duration
	delivered int64
}

// rate returns the bytes in a second to keep to, which is infinite once it is far above the ceiling.
func (l *linkEstimate) rate(ceiling float64) float64 {
	if l.limit > 4*max(ceiling, l.capacity) {
		l.limit = 0
	}
	if l.limit == 0 {
		return math.Inf(1)
	}
	return l.limit
}

// window returns how many bytes may be on their way.
func (l *linkEstimate) window(least float64) float64 {
	span := (l.path.least + longestQueue + l.interval).Seconds()
	room := max(least, 2*l.deliveryRate()*span)
	if l.limit == 0 {
		return room
	}
	return min(room, l.limit*span)
}

func (l *linkEstimate) deliveryRate() float64 {
	if len(l.marks) < 2 {
		return 0
	}
	first, last := l.marks[0], l.marks[len(l.marks)-1]
	return float64(last.delivered-first.delivered) / (last.at - first.at).Seconds()
}

func (l *linkEstimate) mark(now time.Duration, delivered int64) {
	const spacing, kept = 90 * time.Millisecond, 8
	if last := len(l.marks) - 1; last >= 0 && now-l.marks[last].at < spacing {
		return
	}
	if len(l.marks) == kept {
		l.marks = append(l.marks[:0], l.marks[1:]...)
	}
	l.marks = append(l.marks, mark{now, delivered})
}

func (l *linkEstimate) note(now, turn time.Duration, r Report, inFlight int64) {
	roundTrip := now - r.SentAt
	if l.marks == nil {
		l.path.set(now, roundTrip)
		l.lossFrom = r
	}
	l.path.note(now, turn, roundTrip)
	// The server reads only once in a turn. How much of the frame is still to come tells the time more finely.
	roundTrip += time.Duration(r.Remaining * float64(turn))
	l.passed = max(l.passed, r.Passed)
	l.mark(now, r.Delivered)
	if r.SentAt < l.backedOff { // it tells of the rate before
		l.lossFrom = r
		l.reviseFirstLimit()
		return
	}

	if l.samples == 0 {
		l.started = now
		l.shortest = roundTrip
	}
	l.shortest = min(l.shortest, roundTrip)
	l.samples++
	threshold := l.path.base + max(queueDelay, turn) + 10*time.Millisecond
	queue := l.shortest > threshold
	switch waited := now - l.started; {
	case l.samples < 2 || waited < queueDelay:
	case l.lossJumped(r):
		l.backOff(now)
	case queue && l.limit == 0 && inFlight < lightLoad:
		l.watchQueue(now)
	case queue:
		l.noteQueue(now)
	case waited >= max(round, l.path.base):
		l.grow(roundTrip > threshold)
	}
}

// watchQueue is for a light load, which is to blame only if the round trip goes on growing.
func (l *linkEstimate) watchQueue(now time.Duration) {
	l.samples = 0
	switch {
	case l.raisedAt == 0:
		l.raisedAt = now
		l.queued = l.shortest
	case l.shortest > l.queued+queueDelay/2:
		l.noteQueue(now)
	case now-l.raisedAt > longerPath:
		l.path.set(now, l.shortest)
	}
}

func (l *linkEstimate) noteQueue(now time.Duration) {
	draining := l.strikes > 0 && l.shortest < l.queued
	l.queued = l.shortest
	switch {
	case draining:
		l.samples = 0
	case l.strikes == 2: // backing off does not shorten it, so the path itself is longer
		l.path.set(now, l.shortest)
		l.capacity = min(l.capacity, l.limit/backOff) // it marks no limit of the link's, so growth may hurry sooner
		l.strikes = 0
		l.samples = 0
	default:
		l.strikes++
		l.backOff(now)
	}
}

// lossJumped reports whether the link has begun to lose much more than it did.
func (l *linkEstimate) lossJumped(r Report) bool {
	sent := r.Passed - l.lossFrom.Passed
	if sent < lossSample || r.SentAt-l.lossFrom.SentAt < max(lossTime, lossFrames*l.interval) || r.MessagesLate {
		return false
	}
	loss := min(max(1-float64(r.Delivered-l.lossFrom.Delivered)/float64(sent), 0), 1)
	l.lossFrom = r
	blamed := l.blamedLoss
	l.blamedLoss = 0
	switch {
	case loss < l.usualLoss+excessLoss && blamed != 0: // the link had room to spare, so it always loses that
		l.usualLoss = max(l.usualLoss, min(loss, 0.75))
	case loss < l.usualLoss+excessLoss:
		l.usualLoss += float64((min(loss, l.usualLoss+excessLoss/8) - l.usualLoss) / 4)
	case blamed != 0 && loss > blamed-excessLoss/2: // backing off did not help, so the link always loses that
		l.usualLoss = min(loss, blamed, 0.75)
	case loss < 2*l.usualLoss+excessLoss/3: // where much is lost, a sample strays this far by chance
		l.usualLoss = min(l.usualLoss+float64((loss-l.usualLoss)/4), 0.75)
	default:
		l.blamedLoss = loss
		return true
	}
	return false
}

// reviseFirstLimit measures again while the first queue drains. The first measure may have spanned time in which the link was idle.
func (l *linkEstimate) reviseFirstLimit() {
	if l.isFirstLimit && len(l.marks) > 1 && l.marks[0].at >= l.started {
		l.capacity = max(l.capacity, l.deliveryRate())
		l.limit = backOff * l.capacity
	}
}

func (l *linkEstimate) backOff(now time.Duration) {
	l.isFirstLimit = l.limit == 0
	l.capacity = max(l.deliveryRate()/(1-l.usualLoss), leastRate)
	// Backing off again drains the queue faster. The link takes no less for that, so growth must not hurry any sooner.
	l.limit = max(backOff*min(l.capacity, cmp.Or(l.limit, l.capacity)), leastRate)
	l.growth = leastGrowth
	l.backedOff = now
	l.samples = 0
}

// grow ends a round that showed no lasting queue.
func (l *linkEstimate) grow(queueStarting bool) {
	l.strikes = 0
	l.raisedAt = 0
	l.samples = 0
	if queueStarting {
		return
	}
	if l.limit > 1.15*l.capacity {
		l.growth = min(1.5*l.growth, mostGrowth)
	}
	l.limit *= 1 + l.growth
}
