package netsync

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/encode"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// serverCommands is what a server keeps for commands, across its worlds.
type serverCommands struct {
	// These are by command.
	handlers  []commandHandlers
	functions []CommandFunc

	open     []*call // that a handler has yet to answer
	limiters session.Limiters
}

type commandHandlers struct {
	reply  func(*call, []uint64)
	plain  []func(*Peer, []uint64)
	checks []func(*Peer, []uint64) error
}

// call is a command whose client may be owed an answer.
type call struct {
	peer     *Peer
	session  int // the peer's count of them
	number   int64
	command  *layout.Record
	origin   encode.Origin
	deadline time.Duration
	result   atomic.Pointer[result]
}

// result is what came of a command. Any goroutine may make one.
type result struct {
	outcome packet.Outcome
	text    string
	pack    func(*ecs.World) []uint64 // the reply
}

func resultOf[R any](reply R, err error) *result {
	if err != nil {
		return refusal(err)
	}
	return &result{pack: func(w *ecs.World) []uint64 { return ecs.CodecOf[R](w, model.ReplyRecord).Append(nil, reply) }}
}

func refusal(err error) *result {
	return &result{outcome: packet.Refused, text: printable(err.Error())}
}

func (p *Peer) newCall(command *layout.Record, number int64) *call {
	s := p.server
	return &call{peer: p, session: p.sessions, number: number, command: command, origin: s.origin(), deadline: s.clock.Now() + s.config.ReplyTimeout}
}

// finish sets the result, unless there is one.
func (c *call) finish(r *result) { c.result.CompareAndSwap(nil, r) }

// runCommand applies a command, which follows a step.
func (p *Peer) runCommand(record *layout.Record, words []uint64, step int64) {
	all := &p.server.commands
	if h := all.handlers[record.ID]; len(h.plain) > 0 || h.reply != nil || all.functions[record.ID].run != nil {
		p.apply(session.Action{Kind: session.Command, Number: int64(record.ID), Step: step, Words: words})
		return
	}
	p.server.logs.warnOnce("a command has no handler, so it is ignored", record.Name)
	if packet.FollowsState(record) {
		p.newCall(record, p.place.number).answer(&result{outcome: packet.Unhandled})
	}
}

// handleCommand runs a command's handlers.
func (p *Peer) handleCommand(action session.Action) {
	s := p.server
	record := s.protocol.Commands[action.Number]
	if packet.FollowsState(record) && !p.runAnswering(record, action) {
		return
	}
	for _, handle := range s.commands.handlers[record.ID].plain {
		handle(p, action.Words)
	}
}

// runAnswering runs the handler or the predicted function that answers a command, and reports false if it refuses.
func (p *Peer) runAnswering(record *layout.Record, action session.Action) bool {
	s := p.server
	c := p.newCall(record, p.place.number)
	returned := false
	defer func() {
		if !returned {
			c.finish(&result{outcome: packet.Failed})
			c.answer(c.result.Load())
		}
	}()
	reply := s.commands.handlers[record.ID].reply
	if function := s.commands.functions[record.ID]; function.run != nil {
		c.finish(p.runPredicted(function, action))
	} else if reply != nil {
		reply(c, action.Words)
	}
	returned = true

	r := c.result.Load()
	switch {
	case r != nil:
		c.answer(r)
	case reply != nil:
		s.commands.open = append(s.commands.open, c)
	case record.Reply == nil:
	case record.Reply.Words == 0:
		c.answer(&result{pack: func(*ecs.World) []uint64 { return nil }})
	default:
		s.logs.warnOnce("a command has a reply, and no handler of OnCall or PredictCall gives it", record.Name)
		c.answer(&result{outcome: packet.Unhandled})
	}
	return r == nil || r.outcome == packet.Replied
}

func (p *Peer) runPredicted(function CommandFunc, action session.Action) *result {
	s := p.server
	place := p.place
	step := &Step{
		World: s.world, Entity: p.Avatar(), Number: action.Step, Peer: p, View: p.moment(s.store.View()),
		protocol: s.protocol, input: make([]uint64, len(s.protocol.Input.Lanes)), command: &place,
	}
	p.roundPredicted()
	r := function.run(step, action.Words)
	p.roundPredicted()
	return r
}

// collectAnswers queues those that handlers have given since they returned.
func (s *Server) collectAnswers() {
	if len(s.commands.open) == 0 {
		return
	}
	s.commands.open = slices.DeleteFunc(s.commands.open, func(c *call) bool {
		if s.clock.Now() > c.deadline && c.result.CompareAndSwap(nil, &result{outcome: packet.Failed}) && c.isAwaited() {
			s.logs.warnOnce("a handler did not answer within ServerConfig.ReplyTimeout", c.command.Name)
		}
		r := c.result.Load()
		if r != nil {
			c.answer(r)
		}
		return r != nil || !c.isAwaited()
	})
}

// isAwaited reports whether the session that sent the command goes on.
func (c *call) isAwaited() bool {
	p := c.peer
	return !p.recorded && !p.gone && p.sessions == c.session && (p.link != nil || p.ended.Cause == Lost)
}

func (c *call) answer(r *result) {
	p := c.peer
	s := p.server
	if !c.isAwaited() {
		return
	}
	answer := packet.Answer{Number: c.number, Command: s.protocol.Commands[c.command.ID], Outcome: r.outcome, Text: r.text}
	if r.outcome == packet.Replied {
		var err error
		answer.Values, err = s.protocol.Replies[c.command.ID].Quantise(nil, r.pack(s.world))
		if err != nil {
			s.logs.warnOnce("a reply has a value past its bounds or capacity, and is sent limited or cut", c.command.Name)
		}
	}
	p.session.Traffic.CountAnswer(r.outcome)
	if !p.encoding.QueueAnswer(s.store, answer, c.origin) {
		why := Disconnect{Misbehaved, "more answers wait for it than a session holds"}
		p.disconnect(why)
		p.ended = why
	}
}
