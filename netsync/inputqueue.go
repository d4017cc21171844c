package netsync

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/acts"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// inputStep is one sample of a client's input.
type inputStep struct {
	number int64
	view   int64 // in frames, times viewsPerFrame
	values []int64
}

// inputQueue holds a client's steps until the server runs them. It runs a
// tick's worth on each tick, however they arrive, so that others see steady motion.
type inputQueue struct {
	steps        [queuedSteps]inputStep
	next, newest int64
	// pace is the time toward the next step, and credit the most that may be run.
	pace, credit ecs.Duration
	waited       ecs.Duration // since the first step came
	started      bool
	slack        int
}

// restart numbers the next step beyond any that may still be on its way.
func (q *inputQueue) restart() {
	next := q.newest + 2*maxPending
	*q = inputQueue{steps: q.steps, next: next, newest: next - 1, slack: startingSlack}
}

func (q *inputQueue) at(number int64) *inputStep { return &q.steps[uint64(number)%queuedSteps] }

// due returns how many steps to run on a tick, and how many that leaves it short.
func (q *inputQueue) due(tick ecs.Duration) (run, short int) {
	q.credit, q.pace = min(q.credit+tick, tick+catchUp), q.pace+tick
	usual, queued := int(q.pace/StepDuration), int(q.newest+1-q.next)
	q.pace %= StepDuration
	if !q.started {
		if queued == 0 {
			return 0, 0
		}
		if q.waited += tick; queued < usual+startingSlack && q.waited <= tick+startingSlack*StepDuration {
			return 0, 0
		}
		q.started = true
	}

	run = min(usual, queued)
	if queued-usual > maxBacklog {
		run = min(int(q.credit/StepDuration), queued-startingSlack)
		q.next, queued, usual = q.newest+1-int64(run+startingSlack), run+startingSlack, run
	}
	q.credit -= ecs.Duration(run) * StepDuration
	q.slack = queued - usual
	return run, usual - run
}

// readDatagram takes a client's acknowledgements and steps.
func (p *Peer) readDatagram(data []byte, scratch *[]int64) *Disconnect {
	r := bitio.NewReader(data)
	var frame int64
	for i := range r.Small(ackedFrames) {
		if i == 0 {
			frame = widen(r.Bits(16), 16, p.server.frame)
		} else {
			frame -= int64(r.Small(sentFrames)) + 1
		}
		if parts := r.Uint(); !r.Failed() {
			if why := p.acknowledge(frame, parts); why != nil {
				return why
			}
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
	number, view := widen(r.Bits(16), 16, q.next), widen(r.Bits(32), 32, s.frame*viewsPerFrame)
	values := (*scratch)[:0]
	var before []int64
	for i := range count {
		if i > 0 {
			number, view = number+1, view+r.Int()
		}
		values = record.Read(r, values, before)
		before = values[len(values)-len(record.Lanes):]
		step := q.at(number)
		if r.Failed() || number < q.next || step.number == number {
			continue
		}
		*step = inputStep{number, view, append(step.values[:0], before...)}
		_ = record.Clamp(step.values) // input out of range is limited, not refused
		q.newest, q.next = max(q.newest, number), max(q.next, number+1-queuedSteps)
	}
	*scratch = values
}

// runInput runs each client's steps for the coming tick.
func (s *Server) runInput() {
	if !hasInput(s.protocol) {
		return
	}
	frame := s.world.Tick() + s.timeline.offset
	tick := ecs.Duration(s.timeline.milliseconds(frame+1) - s.timeline.milliseconds(frame))
	for i := 0; i < len(s.peers); i++ {
		p := s.peers[i]
		if p.link == nil || !p.link.ready {
			continue
		}
		run, short := p.input.due(tick)
		p.stats.LateInputs += int64(short)
		if run > 0 && len(p.owned) > 0 {
			p.tell(acts.Act{Kind: acts.Rounded})
			p.roundPredicted()
		}
		for ; run > 0 && p.link != nil; run-- {
			if step := p.input.at(p.input.next); step.number == p.input.next {
				p.runStep(step)
			} else {
				p.stats.LateInputs++
			}
			p.input.next++
		}
	}
}

func (p *Peer) runStep(input *inputStep) {
	s := p.server
	p.takeStep(input.number, input.view, s.protocol.Input.Restore(s.step.input[:0], input.values, p.link.views.resolve))
}

func (p *Peer) takeStep(number, view int64, input []uint64) {
	s := p.server
	s.step.input = input
	if _, exists := s.world.Raw().Shape(p.avatar); !exists || len(s.config.Steps) == 0 {
		return
	}
	p.tell(acts.Act{Kind: acts.Step, Number: number, Age: s.frame*viewsPerFrame - view, Words: input})
	s.step = Step{World: s.world, Entity: p.avatar, Number: number, Peer: p, View: s.moment(view), protocol: s.protocol, input: input}
	s.step.run(s.config.Steps)
	p.roundPredicted()
}

// roundPredicted makes the server's state exactly what the client will be sent.
func (p *Peer) roundPredicted() {
	s := p.server
	for _, e := range p.owned {
		if i, ok := s.find(e); ok && s.presences[i].owner == p && s.records[i].role != watchedRole && s.records[i].shape != nil {
			s.protocol.RoundPredicted(s.records[i].shape, e)
		}
	}
}
