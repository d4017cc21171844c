package netsync

import (
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// runSteps runs each client's steps for the coming tick. One that has lost its link goes on with neutral input.
func (s *Server) runSteps() {
	s.stepsRunUntil = s.world.Tick() + 1
	if !s.protocol.HasInput() {
		return
	}
	timeline := &s.store.Timeline
	usual := int(timeline.Steps(s.stepsRunUntil) - timeline.Steps(s.stepsRunUntil-1))
	for i := 0; i < len(s.peers); i++ { // a step may close the server
		p := s.peers[i]
		prefetchForSteps(s.peers[i+1:])
		if p.recorded {
			continue
		}
		run, short := p.steps.Due(usual, s.clock.Pace().Speed, p.session.Traffic.Ping)
		if p.link != nil {
			p.lateInputs += int64(short)
		}
		if run > 0 && len(p.viewer.Predicted()) > 0 {
			p.apply(session.Action{Kind: session.Rounded})
		}
		for ; run > 0 && (p.link != nil || p.mayReturn()); run-- {
			p.runDueCommands()
			p.runNextStep()
		}
		p.runDueCommands()
	}
}

// prefetchForSteps sends for the memory of the clients that come next.
func prefetchForSteps(next []*Peer) {
	if len(next) < 2 {
		return
	}
	prefetch.Value(next[1])
	next[0].steps.Prefetch()
	prefetch.Slice(next[0].lastInput)
	prefetch.Slice(next[0].viewer.Predicted())
}

// inputState is what a frame tells a connected client of its steps.
func (p *Peer) inputState() packet.InputState {
	return packet.InputState{Step: p.steps.Next() - 1, Slack: p.steps.Slack(), Overrun: p.steps.Overrun(), Copies: p.link.Uplink.Copies()}
}

func (p *Peer) runNextStep() {
	s := p.server
	record := p.server.protocol.Input
	step := p.steps.Take() // first, so that a step that panics does not run again
	if step.Values != nil && p.link != nil {
		p.lastInput = record.Restore(p.lastInput[:0], step.Values, p.viewer.View.Resolve)
		p.runStep(step.Number, s.store.LimitView(step.View, s.clock.Pace().Speed), append(s.step.input[:0], p.lastInput...))
		return
	}
	if step.Lost && p.link != nil {
		p.lateInputs++
	}
	if p.lastInput == nil {
		p.lastInput = make([]uint64, len(record.Lanes))
	}
	record.Neutralise(p.lastInput)
	p.runStep(step.Number, s.store.View(), s.bounded(s.step.input[:0], record, p.lastInput))
}

// runStep runs a step, if there is anything to run it on. It keeps the input's memory for the next.
func (p *Peer) runStep(number, view int64, input []uint64) {
	s := p.server
	s.step.input = input
	if _, exists := s.world.Raw().Shape(p.viewer.Avatar); exists && len(s.config.Steps) > 0 {
		p.apply(session.Action{Kind: session.Step, Number: number, Age: s.store.View() - view, Words: input})
	}
}

// roundPredicted makes the server's state exactly what the client will be sent.
func (p *Peer) roundPredicted() {
	s := p.server
	for _, e := range p.viewer.Predicted() {
		if shape := s.store.Shape(e.Index()); shape != nil {
			s.protocol.RoundPredicted(shape, e)
		}
	}
}
