package session

import (
	"maps"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// A limit goes by the times at which a client says that it sent its commands, so one that keeps to it is not
// refused because they arrive together. Those times must stay this near to the server's, which bounds what a lie gains.
const (
	mostBehind = 2 * time.Second
	mostAhead  = time.Second
	// longSilence is the least that lets a client's time be further behind, by its length.
	longSilence = time.Second
)

// Limiter holds one client to the limits of its commands. Its times are those of [Clock.WithSkipped].
type Limiter struct {
	buckets []bucket // by command, as far as any was sent

	last    time.Duration // when the last command counts as sent
	offset  time.Duration // from the client's time
	aligned bool

	silentFrom, silentUntil time.Duration
}

// bucket is a token bucket, as the time at which it is full again.
type bucket struct {
	fullAt  time.Duration
	refused int64
}

// NoteSilence takes a time in which nothing was read from the client, so that its commands may have piled up.
func (l *Limiter) NoteSilence(from, until time.Duration) {
	switch {
	case from < l.silentUntil: // the same one goes on
		l.silentUntil = until
	case until-from > longSilence:
		l.silentFrom = from
		l.silentUntil = until
	}
}

// Restart is for a new session, whose client has another clock.
func (l *Limiter) Restart() { l.aligned = false }

// Allow counts a command against its limit. It returns 0 if it may run, or else how many of its type have been refused.
func (l *Limiter) Allow(c *packet.Command, now time.Duration) (refused int64) {
	const mostGrace = 50 * time.Millisecond
	limit := c.Record.Record.Limit
	if limit.Count == 0 {
		return 0
	}
	if missing := c.Record.ID + 1 - len(l.buckets); missing > 0 {
		l.buckets = append(l.buckets, make([]bucket, missing)...)
	}
	b := &l.buckets[c.Record.ID]
	interval := time.Duration(limit.Per) * time.Millisecond / time.Duration(limit.Count)
	grace := min(interval/4, mostGrace) // a client knows the time only as of its last frame
	allowedFrom := b.fullAt - time.Duration(limit.Count-1)*interval - grace
	at := max(l.timeOf(c, now), l.last)
	if at < allowedFrom && allowedFrom <= now { // the client's clock is slow, as in a test that runs faster than life
		at = now
	}
	l.last = at
	if c.Timed {
		l.offset = at - c.SentAt
		l.aligned = true
	}
	if at < allowedFrom {
		b.refused++
		return b.refused
	}
	b.fullAt = max(b.fullAt, at) + interval
	return 0
}

// timeOf returns when a command was sent, as far as that can be believed.
func (l *Limiter) timeOf(c *packet.Command, now time.Duration) time.Duration {
	if !c.Timed {
		return now
	}
	heldSince := now
	if l.silentUntil > max(now-mostBehind, 0) {
		heldSince = l.silentFrom
	}
	if !l.aligned {
		return heldSince
	}
	return min(max(c.SentAt+l.offset, heldSince-mostBehind), now+mostAhead)
}

// IsFull reports whether a new limiter would allow no more than this one.
func (l *Limiter) IsFull(now time.Duration) bool {
	return !slices.ContainsFunc(l.buckets, func(b bucket) bool { return b.fullAt > now })
}

// Limiters keeps those of clients that have left until they are full, so that joining again gains nothing.
type Limiters struct {
	byKey map[[32]byte]Limiter
	kept  int // so far
}

// Keep takes the limiter of a client that leaves.
func (all *Limiters) Keep(key [32]byte, l Limiter, now time.Duration) {
	const most, sweepEvery = 1 << 14, 64
	if l.IsFull(now) {
		return
	}
	all.kept++
	if all.kept%sweepEvery == 0 {
		maps.DeleteFunc(all.byKey, func(_ [32]byte, old Limiter) bool { return old.IsFull(now) })
	}
	if all.byKey == nil {
		all.byKey = map[[32]byte]Limiter{}
	}
	if len(all.byKey) < most {
		all.byKey[key] = l
	}
}

// Take returns the limiter of a client that joins.
func (all *Limiters) Take(key [32]byte) Limiter {
	l := all.byKey[key]
	delete(all.byKey, key)
	l.Restart()
	return l
}
