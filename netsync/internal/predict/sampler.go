package predict

import (
	"math"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// sampler turns the input of each frame into steps, and keeps those until the server has run them.
type sampler struct {
	buttons     []int // their lanes
	input       []uint64
	pressed     []int // the buttons that went down since the last update
	presses     []sample
	mostPresses int
	taken       []uint64 // the input of the last step
	view        int64

	ring        stepRing
	next, acked int64
	unsent      int
	phase       float64 // the part of the next step that has passed
	// missed is how many neutral steps to take at once, for time in which the server has gone on without input.
	missed  int
	lastDue int

	// slack is the mean of the steps that the server has queued, and dip how far that has lately fallen short.
	slack, dip float64
}

// sample is the input of a step that must not be skipped: a press, or the release between two.
type sample struct {
	input []uint64
	view  int64
}

// SetInput sets some of the input's words, from a lane on.
func (p *Predictor) SetInput(first int, words []uint64) {
	s := &p.sampler
	for _, lane := range s.buttons {
		if i := lane - first; i >= 0 && i < len(words) && words[i] != 0 && s.input[lane] == 0 && !slices.Contains(s.pressed, lane) {
			s.pressed = append(s.pressed, lane)
		}
	}
	copy(s.input[first:], words)
}

func (s *sampler) prepare(p *layout.Protocol) {
	s.input = make([]uint64, len(p.Input.Lanes))
	s.taken = make([]uint64, len(p.Input.Lanes))
	for i := range p.Input.Lanes {
		if p.Input.Lanes[i].Button {
			s.buttons = append(s.buttons, i)
		}
	}
}

func (s *sampler) restart(next int64) {
	s.skipTo(next)
	s.phase = 0
	s.missed = 0
	s.presses = nil
	s.slack = startingSlack
	s.dip = 1.5
}

// skipTo gives up the steps before one.
func (s *sampler) skipTo(next int64) {
	s.next = next
	s.acked = next - 1
	s.unsent = 0
	s.ring.reserve(s.acked, s.next)
}

// noteFrame latches this frame's input if it has a press, for a step of its own. In a pause no press counts.
func (s *sampler) noteFrame(view int64, pace session.Pace) {
	const waitingSteps = 4 // at normal speed. A slower world has more presses in each step
	s.view = view
	if pace.Paused {
		s.pressed = s.pressed[:0]
		s.presses = s.presses[:0]
	}
	if len(s.pressed) == 0 {
		return
	}
	before := s.taken
	if len(s.presses) > 0 {
		before = s.presses[len(s.presses)-1].input
	}
	if len(s.presses) == 0 {
		s.mostPresses = 0
	}
	s.mostPresses = max(s.mostPresses, int(waitingSteps/min(pace.Speed, 1))) // a backlog outlasts its slow motion
	if len(s.presses) < s.mostPresses {
		if slices.ContainsFunc(s.pressed, func(lane int) bool { return before[lane] != 0 }) {
			s.latch(0) // or the two would look like one
		}
		s.latch(1)
	}
	s.setPressed(1)
	s.pressed = s.pressed[:0]
}

func (s *sampler) latch(state uint64) {
	s.presses = append(s.presses, sample{slices.Clone(s.input), s.view})
	s.setPressed(state)
}

func (s *sampler) setPressed(state uint64) {
	for _, lane := range s.pressed {
		s.presses[len(s.presses)-1].input[lane] = state
	}
}

// BeginFrame is for the replica.
func (p *Predictor) BeginFrame(step int64, slack int, overrun bool, ticks int64) {
	s := &p.sampler
	pace := p.replica.Pace
	timeline := &p.replica.Timeline
	if !p.replica.Protocol.HasInput() {
		return
	}
	if step >= s.next {
		s.skipTo(step + 1)
		p.stale = true
		p.disturbed = true
	}
	if ticks <= 0 || pace.Paused {
		return
	}
	p.LateInputs += int64(max(-slack, 0))
	speed := max(pace.Speed, 1)
	if !overrun {
		s.noteSlack(float64(slack)/speed, timeline.Seconds(ticks)/pace.Speed)
		return
	}
	// The server has not waited, so the next step must be one that it has yet to reach when that arrives.
	lead := (p.Ping.Seconds()/stepTime.Seconds()+startingSlack)*speed + 1/timeline.StepTicks()
	s.missed = int(max(step+1+int64(math.Ceil(lead))-s.next, 0))
}

func (s *sampler) noteSlack(slack, seconds float64) {
	const averaged, remembered = 0.75, 14 // real seconds
	s.dip = max(s.dip*math.Exp(-seconds/remembered), min(s.slack-slack, 4))
	s.slack += (slack - s.slack) * (1 - math.Exp(-seconds/averaged))
}

// due returns how many steps to take. Steps come a little faster or slower than the
// world's time, to keep just enough of them queued on the server to cover jitter.
func (s *sampler) due(passed, roundTrip time.Duration, speed float64, tickRate int) int {
	const gain, most = 0.01, 0.05
	// In slow motion a step too many is a long delay, so it is mended at the same real pace.
	hurry := min(max(1/speed, 1), 10)
	adjusted := speed * (1 + hurry*min(max(gain*(1+1.5*s.dip-s.slack), -most), most))
	tick := time.Second / time.Duration(tickRate)
	s.phase += adjusted * min(passed, max(maxUpdate, tick+tick/4)).Seconds() / stepTime.Seconds()
	count := int(s.phase)
	s.phase -= float64(count)
	usual := min(count, s.lastDue) // which leaves out a stall, but not a client that is always slow
	s.lastDue = count
	if s.missed > 0 {
		count = s.missed + usual
	}

	ahead := min(int64(float64(maxPending+roundTrip/stepTime)*max(speed, 1))+2*int64(tick/stepTime), mostSteps)
	if room := int(max(ahead-(s.next-s.acked), 0)); count > room {
		count = room
		s.missed = min(s.missed, room)
		s.phase = 1
		s.presses = s.presses[:0]
	}
	return count
}

// takeStep makes the next step from the oldest press, or else the present input.
func (p *Predictor) takeStep() *step {
	s := &p.sampler
	record := p.replica.Protocol.Input
	view := s.view
	switch {
	case s.missed > 0:
		s.missed--
		record.Neutralise(s.taken)
	case len(s.presses) > 0:
		copy(s.taken, s.presses[0].input)
		view = s.presses[0].view
		s.presses = slices.Delete(s.presses, 0, 1)
	default:
		copy(s.taken, s.input)
	}
	s.ring.reserve(s.acked, s.next)
	next := s.ring.at(s.next)
	next.number = s.next
	next.view = view
	next.values = record.Limit(next.values, s.taken)
	record.Translate(next.values, p.replica.Reference)
	s.next++
	s.unsent++
	return next
}

// NextStep returns the number of the next step that it will take.
func (p *Predictor) NextStep() int64 { return p.sampler.next }

// Unsent returns the first step that was never sent, and the first to send again in case it was lost. Either may be the next.
func (p *Predictor) Unsent() (first, firstRepeated int64) {
	s := &p.sampler
	first = s.next - int64(s.unsent)
	return first, max(s.acked+1, first-int64(repeatedSteps*max(p.replica.Pace.Speed, 1)))
}

// NoteSent notes that all the steps have been sent.
func (p *Predictor) NoteSent() { p.sampler.unsent = 0 }

// StepAt lends the view time and input of a step that the server has yet to run.
func (p *Predictor) StepAt(number int64) (view int64, values []int64) {
	s := p.sampler.ring.at(number)
	return s.view, s.values
}

// time is the moment to draw, which lies between the last two steps.
func (s *sampler) time() float64 { return float64(s.next-2) + s.phase }
