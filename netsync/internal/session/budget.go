package session

import (
	"cmp"
	"math"
	"time"
)

// PacketOverhead is about the bytes that IP, UDP and QUIC add to a datagram or a message.
const PacketOverhead = 56

const (
	// leastCeiling leaves room beside the headers, whatever the game has set.
	leastCeiling = 160
	// longestSilence is how long frames may be skipped. One then goes out, however small.
	longestSilence = 100 * time.Millisecond
	// shortestGap keeps a fast world to 250 frames in a second for each client.
	shortestGap = 4 * time.Millisecond
	// worthSending is the least room for which a narrow link takes a frame's overhead.
	worthSending = 4 * PacketOverhead
	// firstWindow is the bytes that may be on their way before the link is known.
	firstWindow = 16 << 10
	// mostOverdrawn bounds a debt, so that state is never held back for long.
	mostOverdrawn = 64 << 10
)

// Budget says how much a server may send on one connection: no more than the
// game's ceiling, and no more than the link delivers without a queue.
type Budget struct {
	link linkEstimate
	// allowance is what is left under the ceiling, and credit under the link's rate.
	// The link's figures count [PacketOverhead], and the ceiling does not.
	allowance, credit float64
	filledAt, frameAt time.Duration
	sent              int64
}

// newBudget returns the budget of a connection that starts now.
func newBudget(now time.Duration) Budget { return Budget{filledAt: now, frameAt: now} }

// Sent returns the bytes sent so far, with their overhead.
func (b *Budget) Sent() int64 { return b.sent }

// MessageRoom returns how many bytes of messages may follow those on their way. A transport
// may queue them behind its datagrams, whose round trips would then show nothing.
func (b *Budget) MessageRoom(inFlight int) int {
	return max(int(b.link.window(firstWindow))-inFlight, 0)
}

// LinkRate returns the bytes in a second that the link takes, which is infinite until it has shown a limit.
func (b *Budget) LinkRate() float64 { return cmp.Or(b.link.limit, math.Inf(1)) }

// count notes a datagram or a message that was sent. [Budget.Spend] pays for it.
func (b *Budget) count(bytes int) {
	b.sent += int64(bytes + PacketOverhead)
	b.credit -= PacketOverhead
}

// Spend takes bytes from what [Budget.Room] gave. It may overdraw.
func (b *Budget) Spend(bytes int) {
	b.allowance = max(b.allowance-float64(bytes), -mostOverdrawn)
	b.credit = max(b.credit-float64(bytes), -mostOverdrawn)
}

// room returns the bytes for a frame that is captured now, or false if the
// client should skip it. fast says that the world runs above normal speed.
func (b *Budget) room(now time.Duration, ceiling int, fast bool) (bytes int, send bool) {
	passed := (now - b.filledAt).Seconds()
	b.filledAt = now
	perSecond := float64(max(ceiling, leastCeiling))
	burst := 2 * perSecond * max(passed, longestSilence.Seconds()/2)
	b.allowance = min(b.allowance+float64(perSecond*passed), burst)

	rate := b.link.rate(perSecond)
	linkRoom := b.link.window(max(firstWindow, burst)) - float64(b.sent-b.link.passed)
	if math.IsInf(rate, 1) {
		b.credit = 0
	} else {
		b.credit = min(b.credit+float64(rate*passed), rate*max(passed, longestSilence.Seconds()))
		linkRoom = min(linkRoom, b.credit)
	}

	silence := now - b.frameAt
	short := b.allowance < 0 || linkRoom < worthSending
	if short && silence < longestSilence-time.Millisecond || fast && silence < shortestGap {
		return 0, false
	}
	b.frameAt = now
	return int(max(min(b.allowance, linkRoom-PacketOverhead, math.MaxInt32), 0)), true
}

// spare returns what the last frame has left. A quarter of the window stays free, so that late acknowledgements do not hold back the next.
func (b *Budget) spare(ceiling int) int {
	bytes := min(b.allowance, float64(0.75*b.link.window(max(firstWindow, float64(ceiling)/2)))-float64(b.sent-b.link.passed))
	if b.link.limit != 0 {
		bytes = min(bytes, b.credit)
	}
	return int(max(min(bytes, math.MaxInt32), 0))
}

// roomWithoutFrames keeps to the ceiling alone, since only frames measure the link.
func (b *Budget) roomWithoutFrames(now time.Duration, ceiling int) int {
	b.room(now, ceiling, false)
	b.credit = 0
	return int(max(min(b.allowance, math.MaxInt32), 0))
}

// NotePassed notes that all has left the link up to a count of [Budget.Sent].
func (b *Budget) NotePassed(sent int64) { b.link.passed = max(b.link.passed, sent) }

// Report is what a client's acknowledgement tells of its link.
type Report struct {
	// SentAt is when the newest datagram that it names was sent, and Passed what [Budget.Sent] was just after.
	SentAt time.Duration
	Passed int64
	// Remaining is the share of that datagram's frame that comes after it.
	Remaining float64
	// Delivered is how many of the bytes that were counted have arrived.
	Delivered int64
	// MessagesLate says that some sent before that datagram have yet to arrive, which is no loss.
	MessagesLate bool
}

// Acknowledge takes the newest report of a turn. turn is the time between the server's reads.
func (b *Budget) Acknowledge(now, turn time.Duration, r Report) {
	b.link.note(now, turn, r, b.sent-r.Passed)
}

// Share divides a frame's room among claims, in place. Each gets all that it
// asks for or at least an equal share, so none starves.
func Share(room int, claims []int) {
	level := 0 // the most that any gets
	for range claims {
		left := room
		wanting := 0
		for _, claim := range claims {
			if claim <= level {
				left -= claim
			} else {
				wanting++
			}
		}
		if wanting == 0 {
			return
		}
		level = max(left/wanting, 0)
	}
	for i := range claims {
		claims[i] = min(claims[i], level)
	}
}
