package webnet

import (
	"slices"
	"time"
)

// pinger times the stream, with one ping on its way at most. Browsers tell nothing of
// their queues or round trips, and a proxy hides those of a server.
type pinger struct {
	sentAt    time.Time
	isWaiting bool
	samples   []time.Duration // the latest, oldest first
	roundTrip time.Duration
}

// start reports whether to send a ping now.
func (p *pinger) start(now time.Time, period time.Duration) bool {
	if p.isWaiting || now.Sub(p.sentAt) < period {
		return false
	}
	p.sentAt = now
	p.isWaiting = true
	return true
}

// finish takes a pong, and reports false if none was due.
func (p *pinger) finish(now time.Time) bool {
	if !p.isWaiting {
		return false
	}
	p.isWaiting = false
	p.add(now.Sub(p.sentAt))
	return true
}

// add keeps a median, as a page answers late whenever it is busy.
func (p *pinger) add(sample time.Duration) {
	const kept, recent = 64, 7
	if len(p.samples) == kept {
		p.samples = slices.Delete(p.samples, 0, 1)
	}
	p.samples = append(p.samples, max(sample, time.Microsecond)) // a browser's clock is coarse
	sorted := slices.Sorted(slices.Values(p.samples[max(len(p.samples)-recent, 0):]))
	p.roundTrip = sorted[(len(sorted)-1)/2]
}

// isCongested reports whether what is written now would wait behind earlier bytes.
func (p *pinger) isCongested(now time.Time) bool {
	return p.isWaiting && now.Sub(p.sentAt) > slices.Min(p.samples)+maxQueueDelay
}
