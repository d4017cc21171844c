package netsync

import (
	"errors"
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// OnCommand adds a handler for a command, which runs before the next tick, after
// any that were added earlier, in every world of the server. Every field is within
// the schema's bounds, text is UTF-8, and an entity is one that the client sees, or
// else none. Whether the player may do it is for the handler to decide. It panics
// if C is not one of the schema's commands.
func OnCommand[C any](s *Server, handle func(from *Peer, command C)) {
	id := ecs.CodecOf[C](s.world, model.CommandRecord).ID
	s.commands[id] = append(s.commands[id], func(p *Peer, words []uint64) {
		handle(p, ecs.CodecOf[C](s.world, model.CommandRecord).Value(words))
	})
}

// Send sends a command, which arrives once and in order, across reconnections
// too; see [Client.OnUndelivered] for when it cannot. It fails if a field is outside
// the schema's bounds, too many wait or the connection has ended. One sent before
// the client has joined waits until then. It panics if C is not one of the schema's commands.
func Send[C any](c *Client, command C) error {
	codec := ecs.CodecOf[C](c.world, model.CommandRecord)
	return c.sendCommand(codec.ID, codec.Append(nil, command))
}

func (c *Client) sendCommand(id int, words []uint64) error {
	record := c.replica.Protocol.Commands[id]
	values, err := record.Quantise(nil, words)
	if err == nil {
		err = errors.Join(record.Clamp(values), record.CheckText(words))
	}
	if err != nil {
		return fmt.Errorf("netsync: %w", err)
	}
	if c.ended != nil {
		return *c.ended
	}
	record.Translate(values, c.replica.Reference)
	if !c.session.QueueCommand(c.commandMessage(record, values)) {
		return ErrBacklog
	}
	c.checkSession()
	return nil
}

func (c *Client) commandMessage(record *layout.Record, values []int64) []byte {
	w := packet.Start(&c.writer, packet.CommandMessage)
	w.Small(record.ID)
	record.Write(w, values, nil)
	return w.Append(nil)
}

// forgetCommandsEntities puts none in place of each entity in the commands that wait, as those were another session's.
func (c *Client) forgetCommandsEntities() {
	commands := c.replica.Protocol.Commands
	for number := range c.session.Channel.Queued() {
		message := c.session.Channel.At(number)
		r, _ := packet.Open(*message)
		record := commands[r.Small(len(commands))]
		values := record.Read(&r, nil, nil)
		record.Translate(values, func(ecs.Entity) int64 { return 0 })
		*message = c.commandMessage(record, values)
	}
}

func (p *Peer) readCommand(r *bitio.Reader) error {
	s := p.server
	id := r.Small(len(s.commands) - 1)
	if r.Failed() {
		return packet.Malformed(r, "command")
	}
	record := s.protocol.Commands[id]
	s.values = record.Read(r, s.values[:0], nil)
	if err := packet.Malformed(r, "command"); err != nil {
		return err
	}
	err := record.Clamp(s.values)
	s.words = record.Restore(s.words[:0], s.values, p.resolve)
	if err == nil {
		err = record.CheckText(s.words)
	}
	if err != nil {
		return packet.Violationf("it sent a bad command: %v", err)
	}
	p.session.Receive() // first, so that a handler that panics does not get it again
	p.runCommand(record, s.words)
	return nil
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

func (p *Peer) runCommand(record *layout.Record, words []uint64) {
	if len(p.server.commands[record.ID]) == 0 {
		p.server.logs.warnOnce("a command has no handler, so it is ignored", record.Name)
		return
	}
	p.apply(session.Action{Kind: session.Command, Number: int64(record.ID), Words: words})
}
