package session

import "time"

const (
	// reordering is how long a datagram may be overtaken, at least, before it counts as lost.
	reordering = 500 * time.Millisecond
	// lossMemory is about how many datagrams the average covers.
	lossMemory = 64
	tracked    = 8192 // datagrams
)

// LossMeter counts which of a connection's numbered datagrams arrive, in any order.
type LossMeter struct {
	arrived [tracked / 64]uint64
	// Numbers below judged are counted. Those below marked were due by markedAt.
	judged, marked, end int64
	markedAt            time.Duration
	loss                float64
}

// Loss returns the recent share of datagrams that never arrived.
func (m *LossMeter) Loss() float64 { return m.loss }

// End returns one more than the highest number that has arrived.
func (m *LossMeter) End() int64 { return m.end }

// Note counts a datagram, and reports false for a copy or one that was given up.
func (m *LossMeter) Note(now time.Duration, number int64) bool {
	if now-m.markedAt >= reordering {
		m.judge(m.marked)
		m.marked = m.end
		m.markedAt = now
	}
	if number < m.judged {
		return false
	}
	m.judge(number + 1 - tracked)
	word, bit := m.place(number)
	isNew := *word&bit == 0
	*word |= bit
	m.end = max(m.end, number+1)
	return isNew
}

func (m *LossMeter) place(number int64) (word *uint64, bit uint64) {
	return &m.arrived[number%tracked/64], 1 << (number % 64)
}

func (m *LossMeter) judge(until int64) {
	if until <= m.judged {
		return
	}
	count := float64(until - m.judged)
	lost := 0.0
	for ; m.judged < until; m.judged++ {
		word, bit := m.place(m.judged)
		if *word&bit == 0 {
			lost++
		}
		*word &^= bit
	}
	m.loss += float64((lost/count - m.loss) * min(count/lossMemory, 0.25))
}
