// Package throttle limits how often each of many parties may do something.
package throttle

import (
	"maps"
	"time"
)

// maxParties bounds the memory. While that many have used some of their allowance, others are refused.
const maxParties = 1 << 16

// Limit allows a count in a period, which may be used all at once.
type Limit struct {
	Count int
	Per   time.Duration
}

// Throttle is a token bucket for each party. The zero value is ready, for one goroutine at a time.
type Throttle[K comparable] struct {
	fullAt   map[K]time.Duration
	prunedAt time.Duration
}

// Allows reports whether a party has some uses left. now is on any clock that does not go back.
func (t *Throttle[K]) Allows(party K, uses int, limit Limit, now time.Duration) bool {
	if now-t.prunedAt >= time.Second {
		t.prunedAt = now
		maps.DeleteFunc(t.fullAt, func(_ K, at time.Duration) bool { return at <= now })
	}
	if _, known := t.fullAt[party]; !known && len(t.fullAt) >= maxParties {
		return false
	}
	return t.after(party, uses, limit, now) <= now+limit.Per
}

// Take is Allows, and spends the uses.
func (t *Throttle[K]) Take(party K, uses int, limit Limit, now time.Duration) bool {
	if !t.Allows(party, uses, limit, now) {
		return false
	}
	if t.fullAt == nil {
		t.fullAt = map[K]time.Duration{}
	}
	t.fullAt[party] = t.after(party, uses, limit, now)
	return true
}

func (t *Throttle[K]) after(party K, uses int, limit Limit, now time.Duration) time.Duration {
	return max(t.fullAt[party], now) + time.Duration(uses)*(limit.Per/time.Duration(limit.Count))
}
