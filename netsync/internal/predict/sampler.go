package predict

import (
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
	first, next int64 // in this world
	// acked is the last step that the server has run, and held the newest that it is known to have.
	acked, held int64
	unsent      int
	cadence     cadence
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
	s.first = next
	s.held = -1
	s.cadence = cadence{}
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

// due returns how many steps to take. Steps come a little faster or slower than the
// world's time, to keep just enough of them queued on the server to cover jitter.
func (s *sampler) due(passed, roundTrip time.Duration, speed float64, tickRate int) int {
	const gain, most = 0.01, 0.05
	// In slow motion a step too many is a long delay, so it is mended at the same real pace.
	hurry := min(max(1/speed, 1), 10)
	adjusted := speed * (1 + float64(hurry*min(max(gain*(s.wantedSlack()-s.slack), -most), most)))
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
	*next = step{number: s.next, view: view, values: record.Limit(next.values, s.taken)}
	record.Translate(next.values, p.replica.Reference)
	s.next++
	s.unsent++
	return next
}

// NextStep returns the number of the next step that it will take.
func (p *Predictor) NextStep() int64 { return p.sampler.next }

// time is the moment to draw, which lies between the last two steps.
func (s *sampler) time() float64 { return float64(s.next-2) + s.phase }
