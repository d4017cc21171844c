package netsync

import (
	"math"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/acts"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

const stepTime = time.Duration(StepDuration) * time.Millisecond

// inputQueue holds a client's steps until the server runs them. It runs a tick's worth on each
// tick, however they arrive, so that others see steady motion. Its figures count steps.
type inputQueue struct {
	ring         stepRing
	next, newest int64
	last         []uint64 // the words of the last input that ran
	credit       int      // the most that may be run
	owed         int      // that were due lately, and were waited for
	waited       int      // for the first
	started      bool
	slack        int
	// tolerance is the backlog that a change of pace explains, since the client hears of it late.
	tolerance float64
	excused   int // how many more may be missing for that reason
}

// restart numbers the next step beyond any that may still be on its way.
func (q *inputQueue) restart() {
	next := max(q.newest, q.next) + 2*mostSteps
	*q = inputQueue{ring: q.ring, last: q.last, next: next, newest: next - 1, slack: startingSlack}
	q.ring.reserve(next, next)
}

// resume is restart for a new connection. A player who was in play gets no more time to start in, or it could hover.
func (q *inputQueue) resume() {
	started, waited, owed := q.started, q.waited, q.owed
	q.restart()
	q.started, q.waited, q.owed = started, waited, owed
}

// overrun reports whether the last step that ran was later than any that has arrived.
func (q *inputQueue) overrun() bool { return q.newest < q.next-1 }

func (q *inputQueue) notePaceChange(roundTrip time.Duration, speed float64) {
	q.tolerance = float64(roundTrip/stepTime) + catchUp
	q.excused = int(q.tolerance * max(speed, 1))
}

// due returns how many steps to run on a tick that usually has so many, and how many of those have not arrived.
func (q *inputQueue) due(usual int, speed float64, roundTrip time.Duration) (run, short int) {
	scaled := func(steps int) int { return int(math.Ceil(float64(steps) * max(speed, 1))) }
	slack, patience := scaled(startingSlack), scaled(catchUp)
	queued := int(max(q.newest+1-q.next, 0))
	q.credit = min(q.credit+usual, usual+patience)
	if !q.started {
		q.waited += usual
		switch {
		case queued > slack:
			usual = min(usual, queued-slack)
		case q.waited <= 2*usual+scaled(int((time.Second+2*roundTrip)/stepTime)):
			return 0, 0
		}
		q.started = true
	}

	run = min(usual, queued)
	if queued-usual > scaled(maxBacklog)+int(q.tolerance) {
		run = min(q.credit, queued-slack)
		q.next = q.newest + 1 - int64(run+slack)
		usual = run
		queued = run + slack
	}
	q.tolerance = max(q.tolerance-float64(usual)/25, 0) // slower than the client mends it

	// The world does not wait long for a player: past its patience, time goes on with neutral input.
	short = usual - run
	if short == 0 {
		q.owed = max(q.owed-min(usual, 1), 0)
	}
	q.owed += max(short-q.excused, 0)
	q.excused = max(q.excused-usual, 0)
	if q.owed > patience {
		run += min(q.owed-patience, short)
		q.owed = patience
	}
	q.credit -= run
	q.slack = queued - usual
	return run, short
}

// readDatagram takes a client's acknowledgements and steps.
func (p *Peer) readDatagram(data []byte, scratch *[]int64) *Disconnect {
	r := bitio.NewReader(data)
	if r.Bool() {
		if why := p.readAcks(&r); why != nil {
			return why
		}
	}
	if hasInput(p.server.protocol) {
		p.stats.Corrections = max(p.stats.Corrections, int64(r.Uint()))
		p.readSteps(&r, scratch)
	}
	return malformed(&r, "datagram")
}

func (p *Peer) readSteps(r *bitio.Reader, scratch *[]int64) {
	s, q, record := p.server, &p.input, p.server.protocol.Input
	count := r.Small(maxStepsSent)
	if count == 0 {
		return
	}
	number, view := widen(r.Bits(16), 16, q.next), widen(r.Bits(32), 32, s.tick*viewsPerTick)
	values := (*scratch)[:0]
	var before []int64
	for i := range count {
		if i > 0 {
			number++
			view += r.Int()
		}
		values = record.Read(r, values, before)
		before = values[len(values)-len(record.Lanes):]
		if r.Failed() || number < q.next {
			continue
		}
		q.next = max(q.next, number+1-mostSteps)
		q.ring.reserve(q.next-1, number)
		step := q.ring.at(number)
		if step.number == number {
			continue
		}
		*step = inputStep{number: number, view: view, values: append(step.values[:0], before...)}
		_ = record.Clamp(step.values) // input out of range is limited, not refused
		if s.clock.Pace().Paused {
			p.dropPresses(step)
		}
		q.newest = max(q.newest, number)
	}
	*scratch = values
}

// dropPresses keeps a button from going down in a step that the client took before it heard of a pause.
func (p *Peer) dropPresses(step *inputStep) {
	lanes, before := p.server.protocol.Input.Lanes, p.input.ring.at(step.number-1)
	for i := range lanes {
		if lanes[i].Button && (before.number != step.number-1 || before.values[i] == 0) {
			step.values[i] = 0
		}
	}
}

// runInput runs each client's steps for the coming tick. One that has lost its link goes on with neutral input.
func (s *Server) runInput() {
	s.stepsRunUntil = s.world.Tick() + 1
	if !hasInput(s.protocol) {
		return
	}
	usual := int(s.timeline.Steps(s.stepsRunUntil) - s.timeline.Steps(s.stepsRunUntil-1))
	for i := 0; i < len(s.peers); i++ {
		p := s.peers[i]
		if p.replayed {
			continue
		}
		run, short := p.input.due(usual, s.clock.Pace().Speed, p.stats.Ping)
		if p.link != nil {
			p.stats.LateInputs += int64(short)
		}
		if run > 0 && len(p.predicted) > 0 {
			p.tell(acts.Act{Kind: acts.Rounded})
			p.roundPredicted()
		}
		for ; run > 0 && (p.link != nil || p.mayReturn()); run-- {
			p.runNextStep()
		}
	}
}

func (p *Peer) runNextStep() {
	s, q, record := p.server, &p.input, p.server.protocol.Input
	number := q.next
	q.next++ // first, so that a step that panics does not run again
	if step := q.ring.at(number); step.number == number && p.link != nil {
		q.last = record.Restore(q.last[:0], step.values, p.link.views.resolve)
		p.takeStep(number, s.limitView(step.view, s.clock.Pace().Speed), append(s.step.input[:0], q.last...))
		return
	}
	if number < q.newest && p.link != nil {
		p.stats.LateInputs++
	}
	if q.last == nil {
		q.last = make([]uint64, len(record.Lanes))
	}
	record.Neutralise(q.last)
	p.takeStep(number, s.tick*viewsPerTick, s.bounded(s.step.input[:0], record, q.last))
}

func (p *Peer) takeStep(number, view int64, input []uint64) {
	s := p.server
	s.step.input = input
	if _, exists := s.world.Raw().Shape(p.avatar); !exists || len(s.config.Steps) == 0 {
		return
	}
	p.tell(acts.Act{Kind: acts.Step, Number: number, Age: s.tick*viewsPerTick - view, Words: input})
	s.step = Step{World: s.world, Entity: p.avatar, Number: number, Peer: p, View: s.moment(view), protocol: s.protocol, input: input}
	s.step.run(s.config.Steps)
	p.roundPredicted()
}

// roundPredicted makes the server's state exactly what the client will be sent.
func (p *Peer) roundPredicted() {
	s := p.server
	for _, e := range p.predicted {
		if shape := s.records[e.Index()].shape; shape != nil {
			s.protocol.RoundPredicted(shape, e)
		}
	}
}
