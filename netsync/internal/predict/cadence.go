package predict

import (
	"math"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// These count steps.
const (
	longestWait = 5  // for which a step is withheld, however long a tick is
	probeEvery  = 55 // while the slack is about right. It is 11 ticks at 10 Hz, so a server that skips some still answers
	// wary is how long every step is sent at once, after some were late.
	wary = 25
)

// cadence decides when steps are sent. A server reads only at its ticks, and needs a known step by each: the
// tick's closing step. So a datagram leaves with that, and copies with the next few. The rest wait for the next
// closing step, but for a probe now and then, which leaves at about the last moment to show when that is.
type cadence struct {
	// aligned says that the server has run steps as they came. Then a step's number plus offset is the world's count of steps.
	aligned bool
	offset  int64
	copies  int // that the server asks for
	// eagerUntil is the step before which none is withheld.
	eagerUntil int64
	withheld   int64 // the last step that was

	closing int64 // the newest that was taken
	sends   int   // with new steps, since then
	probe   int64 // the step to send as one, or 0
	probed  int64 // the last that was
	// lastCopy is the mean of the steps from a closing one to its last copy, which slow frames make more.
	lastCopy float64

	// firsts holds the first new step of each of the last sends, with the oldest first.
	firsts [repeats]int64
}

// withholds reports whether steps may wait.
func (p *Predictor) withholds() bool {
	c := &p.sampler.cadence
	switch {
	case !c.aligned, p.sampler.next < c.eagerUntil, c.copies >= session.MostCopies:
		return false
	case p.replica.Pace != session.Normal: // the server reads between ticks, or nearly every frame closes one
		return false
	case p.Ping > time.Second: // a probe's answer comes too late to steer by
		return false
	}
	return (float64(c.copies)+0.5)*p.replica.Timeline.StepTicks() < 1
}

// isSparse reports whether steps have lately been withheld, as they are not while frames are few.
func (s *sampler) isSparse() bool {
	return s.cadence.withheld != 0 && s.next-s.cadence.withheld < probeEvery
}

// LinkIsClean reports whether the server has lately had all that was sent, and in time.
func (p *Predictor) LinkIsClean() bool {
	return p.sampler.isSparse() && p.sampler.cadence.copies == session.LeastCopies
}

// SendDue reports whether a datagram must leave now. ackIsNew says that it would acknowledge something new.
func (p *Predictor) SendDue(ackIsNew bool) bool {
	s := &p.sampler
	c := &s.cadence
	if !p.withholds() {
		c.withheld = 0
		return ackIsNew || s.unsent > 0
	}
	newest := s.next - 1
	if closing := p.replica.Timeline.LastClosing(newest+c.offset) - c.offset; closing != c.closing {
		s.startTick(closing)
	}
	switch {
	case c.sends < c.copies:
		return s.unsent > 0
	case s.unsent >= longestWait, c.probe != 0 && newest >= c.probe:
		return true
	case ackIsNew && p.precedesTick():
		return true
	}
	for number := s.next - int64(s.unsent); number < s.next; number++ {
		s.ring.at(number).withheld = true
		c.withheld = number
	}
	return false
}

// startTick follows a closing step.
func (s *sampler) startTick(closing int64) {
	const tolerance = 0.75 // steps of slack
	c := &s.cadence
	c.closing = closing
	c.sends = 0
	c.probe = 0
	if closing-c.probed >= probeEvery || math.Abs(s.slack-s.wantedSlack()) > tolerance {
		c.probe = closing + max(int64(s.slack)+1, int64(c.copies))
	}
}

// precedesTick reports whether a datagram that left now would make a tick that the next closing step will miss.
func (p *Predictor) precedesTick() bool {
	s := &p.sampler
	sinceClosing := float64(s.next-1-s.cadence.closing) + s.phase
	return sinceClosing < math.Mod(s.slack+0.5, 1/p.replica.Timeline.StepTicks())
}

// Unsent returns the first step that was never sent, and the first to send. Either may be the next. That goes back as far as
// was new in the last few datagrams, or to what the server holds. based says that it holds the step just before.
func (p *Predictor) Unsent() (first, firstRepeated int64, based bool) {
	s := &p.sampler
	first = s.next - int64(s.unsent)
	oldest := min(s.cadence.firsts[0], first-int64(repeats*max(p.replica.Pace.Speed, 1)))
	firstRepeated = max(oldest, s.acked+1, s.held+1)
	return first, firstRepeated, firstRepeated == s.held+1 && s.ring.at(s.held).holds(s.held)
}

// NoteSent notes that all the steps have been sent. together says that one datagram held the whole run.
func (p *Predictor) NoteSent(together bool) {
	s := &p.sampler
	c := &s.cadence
	if !together {
		c.eagerUntil = s.next + wary // or the copies would leave some steps out
	}
	if s.unsent == 0 {
		return
	}
	newest := s.ring.at(s.next - 1)
	newest.withheld = false
	if c.probe != 0 && newest.number >= c.probe {
		newest.probe = true
		c.probed = c.closing
		c.probe = 0
	}
	copy(c.firsts[:], c.firsts[1:])
	c.firsts[repeats-1] = s.next - int64(s.unsent)
	c.sends++
	if c.sends == c.copies {
		c.lastCopy += float64((float64(newest.number-c.closing) - c.lastCopy) / 4)
	}
	s.unsent = 0
}

// StepAt lends the view time and input of a step that [Predictor.Unsent] named, or that it is based on.
func (p *Predictor) StepAt(number int64) (view int64, values []int64) {
	s := p.sampler.ring.at(number)
	return s.view, s.values
}
