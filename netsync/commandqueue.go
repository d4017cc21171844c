package netsync

import (
	"fmt"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/encode"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// waitingCommand has been read, and waits for its step or for an earlier command's. It does not count as received yet.
type waitingCommand struct {
	packet.Command
	// until is the world's time after which it waits no longer.
	until ecs.Time
}

func (p *Peer) readCommand(r *bitio.Reader, t packet.MessageType) error {
	s := p.server
	command := packet.ReadCommand(r, t, s.protocol.Commands, s.values)
	if err := packet.Malformed(r, "command"); err != nil {
		return err
	}
	s.values = command.Values
	record := command.Record
	err := record.Clamp(command.Values)
	if err == nil {
		s.words = record.Restore(s.words[:0], command.Values, func(int64) ecs.Entity { return ecs.None })
		err = record.CheckText(s.words)
	}
	if err != nil {
		return packet.Violationf("it sent a bad command: %v", err)
	}
	if len(p.waiting) == 0 && p.isDue(&command) {
		p.takeCommand(&command)
		return nil
	}
	command.Values = slices.Clone(command.Values)
	p.waiting = append(p.waiting, waitingCommand{command, s.world.Now().Add(s.longestCommandWait())})
	p.runDueCommands()
	return nil
}

// longestCommandWait covers the steps that an honest client has queued.
func (s *Server) longestCommandWait() ecs.Duration {
	tick := ecs.Second / ecs.Duration(s.store.Timeline.Rate)
	return tick + ecs.Duration(float64(commandWait)*max(s.clock.Pace().Speed, 1))
}

// isDue reports whether the step that a command follows has run, or never will. Steps never wait for a command.
func (p *Peer) isDue(c *packet.Command) bool {
	s := p.server
	return (c.After < p.steps.Next() || !s.protocol.HasInput() || s.clock.Pace().Paused) && !p.encoding.AnswersAreBehind()
}

func (p *Peer) runDueCommands() {
	for len(p.waiting) > 0 {
		if c := &p.waiting[0]; !p.isDue(&c.Command) && len(p.waiting) <= session.CommandWindow {
			if c.until >= p.server.world.Now() || p.encoding.AnswersAreBehind() {
				return
			}
		}
		p.runNextCommand()
	}
}

// runAllCommands is for a session that is ending.
func (p *Peer) runAllCommands() {
	for len(p.waiting) > 0 {
		p.runNextCommand()
	}
}

func (p *Peer) runNextCommand() {
	next := p.waiting[0]
	p.waiting = slices.Delete(p.waiting, 0, 1)
	p.takeCommand(&next.Command)
}

// takeCommand counts a command, and runs it if its limit allows.
func (p *Peer) takeCommand(command *packet.Command) {
	s := p.server
	place := commandPlace{number: p.session.Received(), after: command.After}
	p.session.Receive() // first, so that a handler that panics does not get it again
	if refused := p.limiter.Allow(command, s.clock.WithSkipped()); refused > 0 {
		p.link.ForgiveMost()
		p.newCall(command.Record, place.number).answer(&result{outcome: packet.Limited})
		if isPowerOfTen(refused) {
			limit := command.Record.Record.Limit
			s.logs.warn("a client is past a command's limit", p.logged(),
				fmt.Sprintf("%s may be sent %d times in %v; %d did not run", command.Record.Name, limit.Count, time.Duration(limit.Per)*time.Millisecond, refused))
		}
		return
	}
	for _, ref := range command.Touched {
		p.encoding.NoteTouched(p.resolve(ref), s.origin())
	}
	s.words = command.Record.Restore(s.words[:0], command.Values, p.resolve)
	if command.Record.Predicted {
		for _, lane := range command.Record.Refs {
			p.encoding.NoteTouched(ecs.Entity(s.words[lane]), s.origin())
		}
	}
	for _, check := range s.commands.handlers[command.Record.ID].checks {
		if err := check(p, s.words); err != nil {
			p.refuseCommand(command.Record, place.number, err)
			return
		}
	}
	p.place = place
	p.runCommand(command.Record, s.words, p.steps.Next()-1)
}

// refuseCommand answers only a command that can have an answer.
func (p *Peer) refuseCommand(record *layout.Record, number int64, why error) {
	if record.Predicted || record.Reply != nil {
		p.newCall(record, number).answer(refusal(why))
	}
}

func isPowerOfTen(n int64) bool {
	for n%10 == 0 {
		n /= 10
	}
	return n == 1
}

// origin is that of a command that runs now.
func (s *Server) origin() encode.Origin {
	return encode.Origin{Epoch: s.store.Epoch, Frame: s.store.Frame + 1}
}

// resolve returns the entity that a client's reference names, if the client may still see it.
func (p *Peer) resolve(ref int64) ecs.Entity {
	if _, frame := packet.SplitReference(ref); p.formerView == nil || frame > p.startedAt {
		return p.viewer.View.Resolve(ref)
	}
	if e := p.formerView.Resolve(ref); p.server.index.Allows(&p.viewer, e) {
		return e
	}
	return ecs.None
}
