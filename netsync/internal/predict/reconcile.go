package predict

import "github.com/chitin-ecs/chitin/netsync/internal/layout"

// Reconcile compares the server's state, if there is a new one, with what was
// predicted for the same step. If they differ, it runs the later steps again.
func (p *Predictor) Reconcile() {
	s := &p.sampler
	settled, step := p.replica.Settled()
	if !p.stale && p.settled == settled.Frame {
		return
	}
	step = min(step, s.next-1)
	if step > s.acked {
		s.acked = step
		p.expected = s.ring.at(step).outcome
	}
	actual := p.readServerState()
	wrong := p.settleCommands(s.acked)
	wrong = wrong || actual != p.expected
	if wrong && !p.disturbed {
		p.Corrections++
	}
	replay := wrong || p.disturbed || p.rebased
	p.settled = settled.Frame
	p.expected = actual
	p.stale = false
	p.disturbed = false
	p.rebased = false

	for _, e := range p.entities {
		switch {
		case e.confirmed == nil:
			e.spawned = !replay && p.awaited(e)
		case replay || !e.stepped:
			e.reset(e.confirmed.Shape, e.confirmed.Words, s.acked)
		case settled.Tick >= p.tunedAt:
			e.keepPredicted(e.confirmed.Words)
		}
	}
	if replay {
		p.replay()
	}
	p.dropSpawns(func(e *predictedEntity) bool { return !e.spawned })
	for _, e := range p.entities {
		p.words = e.at(s.time(), p.words)
		e.absorb(p.words)
	}
}

// replay runs again, in their order, the steps and commands that the server's state does not include.
func (p *Predictor) replay() {
	s := &p.sampler
	for _, o := range p.overlays {
		o.words = o.base
	}
	p.restore()
	next := p.replayCommands(0, s.acked)
	for number := s.acked + 1; number < s.next; number++ {
		p.runStep(s.ring.at(number), true)
		next = p.replayCommands(next, number)
	}
}

// readServerState notes how each entity is drawn and what the server has it do, and returns the server's outcome.
func (p *Predictor) readServerState() (actual uint64) {
	for _, e := range p.entities {
		e.drawn = e.drawn[:0]
		if e.shape != nil {
			e.drawn = e.at(p.sampler.time(), e.drawn)
		}
		server := e.confirmed
		if server == nil {
			continue
		}
		stepped := server.Controlled() && p.replica.HasSteps()
		if stepped {
			actual += outcome(server.Handle, server.Shape, server.Words)
			p.disturbed = p.disturbed || server.Shape != e.shape || layout.Teleported(server.Words, e.words)
		}
		p.disturbed = p.disturbed || stepped != e.stepped
		e.handle = server.Handle
		e.stepped = stepped
	}
	return actual
}
