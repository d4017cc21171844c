package predict

import (
	"math"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/netsync/internal/replica"
)

// BeginFrame is for the replica.
func (p *Predictor) BeginFrame(input replica.StepReport) {
	s := &p.sampler
	pace := p.replica.Pace
	timeline := &p.replica.Timeline
	if !p.replica.Protocol.HasInput() {
		return
	}
	if input.Step >= s.next {
		s.skipTo(input.Step + 1)
		p.stale = true
		p.disturbed = true
	}
	if input.Ticks <= 0 || pace.Paused {
		return
	}
	p.LateInputs += int64(max(-input.Slack, 0))
	s.align(input, timeline.Steps(input.Tick))
	speed := max(pace.Speed, 1)
	if !input.Overrun {
		s.noteSlack(input.Slack, speed, timeline.Seconds(input.Ticks)/pace.Speed)
		return
	}
	// The server has not waited, so the next step must be one that it has yet to reach when that arrives.
	lead := float64((p.Ping.Seconds()/stepTime.Seconds()+startingSlack)*speed) + 1/timeline.StepTicks()
	s.missed = int(max(input.Step+1+int64(math.Ceil(lead))-s.next, 0))
}

// align takes what the server had run and held when its world had had so many steps.
func (s *sampler) align(input replica.StepReport, worldSteps int64) {
	c := &s.cadence
	c.aligned = input.Step >= s.first && !input.Overrun
	c.offset = worldSteps - input.Step
	c.copies = input.Copies
	if input.Slack < 0 {
		c.eagerUntil = s.next + wary
	}
	if c.aligned {
		s.held = min(input.Step+int64(max(input.Slack, 0)), s.next-1-int64(s.unsent))
	}
}

// noteSlack takes the steps that a tick left queued, some real seconds after the last.
func (s *sampler) noteSlack(reported int, speed, seconds float64) {
	const (
		averaged, remembered = 0.75, 14 // real seconds
		probeWeight          = 0.3
	)
	// Had none been withheld, the slack would have been between these.
	withheld, probed := s.withheldAfterHeld()
	least := float64(reported) / speed
	most := float64(reported+withheld) / speed

	expected := s.slack
	if s.isSparse() {
		// A copy that is missing may have been lost, so it does not show that all the slack was needed.
		expected = min(expected, s.cadence.lastCopy+0.1)
	}
	s.dip = max(s.dip*detmath.Exp(-seconds/remembered), min(expected-most, 4))

	weight := 1 - detmath.Exp(-seconds/averaged)
	if probed {
		weight = max(weight, probeWeight)
		// The truth is seldom at the very edge, and the next probe must be able to move past it.
		width := min(most-least, 1)
		least += float64(width / 2)
		most -= float64(width / 8)
	}
	s.slack += float64(weight * (min(max(s.slack, least), most) - s.slack))
}

// withheldAfterHeld counts the steps that waited after the newest that the server holds, and reports whether a probe is at either end.
func (s *sampler) withheldAfterHeld() (count int, probed bool) {
	if !s.cadence.aligned {
		return 0, false
	}
	probed = s.ring.at(s.held).probe
	for number := s.held + 1; number < s.next; number++ {
		step := s.ring.at(number)
		if !step.withheld {
			return count, probed || step.probe
		}
		count++
	}
	return count, probed
}

// wantedSlack is enough to cover the worst recent dip, and for the first copies to be in time.
func (s *sampler) wantedSlack() float64 {
	wanted := 1 + float64(1.5*s.dip)
	if s.isSparse() {
		return max(wanted, min(float64(s.cadence.copies)-0.5, 3))
	}
	return wanted
}
