package netsync

import (
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// sampler turns the input of each frame into steps, and keeps those until the server has run them.
type sampler struct {
	buttons []int // their lanes
	input   []uint64
	pressed []int // the buttons that went down since the last Update
	presses []sample
	view    int64

	steps       [maxPending]pendingStep
	next, acked int64
	unsent      int
	phase       float64 // the part of the next step that has passed

	// slack is the mean of the steps that the server has in hand, and dip how far that has lately fallen short.
	slack, dip float64
}

// sample is a frame in which a button went down.
type sample struct {
	input []uint64
	view  int64
}

type pendingStep struct {
	inputStep
	outcome uint64 // a hash of what was predicted after it
}

func (c *Client) inputWorld() *ecs.World { return c.world }
func (c *Client) scratch() *[]uint64     { return &c.words }

func (c *Client) setInput(record int, words []uint64) {
	s, first := &c.sampler, c.protocol.Inputs[record].First
	for _, lane := range s.buttons {
		if i := lane - first; i >= 0 && i < len(words) && words[i] != 0 && s.input[lane] == 0 && !slices.Contains(s.pressed, lane) {
			s.pressed = append(s.pressed, lane)
		}
	}
	copy(s.input[first:], words)
}

func (s *sampler) prepare(p *layout.Protocol) {
	s.input = make([]uint64, len(p.Input.Lanes))
	for i := range p.Input.Lanes {
		if p.Input.Lanes[i].Button {
			s.buttons = append(s.buttons, i)
		}
	}
}

func (s *sampler) restart(next int64) {
	s.next, s.acked, s.unsent, s.phase, s.presses = next, next-1, 0, 0, nil
	s.slack, s.dip = startingSlack, 1.5
}

func (s *sampler) at(number int64) *pendingStep { return &s.steps[uint64(number)%maxPending] }

// noteFrame latches this frame's input if it has a press, for a step of its own.
func (s *sampler) noteFrame(view int64) {
	const mostPresses = 4
	if s.view = view; len(s.pressed) == 0 {
		return
	}
	if len(s.presses) < mostPresses {
		s.presses = append(s.presses, sample{slices.Clone(s.input), view})
	}
	for _, lane := range s.pressed {
		s.presses[len(s.presses)-1].input[lane] = 1
	}
	s.pressed = s.pressed[:0]
}

func (s *sampler) noteSlack(slack int) {
	const averaged, forgetting = 8, 0.993 // for each frame
	s.dip = max(s.dip*forgetting, min(s.slack-float64(slack), 4))
	s.slack += (float64(slack) - s.slack) / averaged
}

// due returns how many steps to take. Steps come a little faster or slower than
// real time, to keep just enough of them in the server's hand to cover jitter.
func (s *sampler) due(passed time.Duration) int {
	const gain, most = 0.01, 0.05
	speed := 1 + min(max(gain*(1+1.5*s.dip-s.slack), -most), most)
	s.phase += speed * min(passed, maxUpdate).Seconds() * 1000 / float64(StepDuration)
	count := int(s.phase)
	s.phase -= float64(count)
	if room := int(maxPending - (s.next - s.acked)); count > room {
		count, s.phase, s.presses = room, 1, s.presses[:0]
	}
	return count
}

// takeStep makes the next step from the oldest press, or else the present input.
func (c *Client) takeStep() *pendingStep {
	s, record := &c.sampler, c.protocol.Input
	from := sample{s.input, s.view}
	if len(s.presses) > 0 {
		from = s.presses[0]
		s.presses = slices.Delete(s.presses, 0, 1)
	}
	step := s.at(s.next)
	step.number, step.view = s.next, from.view
	step.values, _ = record.Quantise(step.values[:0], from.input) // input out of range is limited
	_ = record.Clamp(step.values)
	record.Translate(step.values, c.referTo)
	s.next, s.unsent = s.next+1, s.unsent+1
	return step
}

func (s *sampler) toSend() int {
	return min(int(s.next-1-s.acked), s.unsent+repeatedSteps, maxStepsSent)
}

// write writes the newest steps.
func (s *sampler) write(w *bitio.Writer, record *layout.Record, count int) {
	w.Small(count)
	for number := s.next - int64(count); number < s.next; number++ {
		step, before := s.at(number), s.at(number-1)
		if number == s.next-int64(count) {
			w.Bits(uint64(uint16(number)), 16)
			w.Bits(uint64(uint32(step.view)), 32)
			record.Write(w, step.values, nil)
		} else {
			w.Int(step.view - before.view)
			record.Write(w, step.values, before.values)
		}
	}
}
