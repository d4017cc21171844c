package netsync

import (
	"errors"
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/acts"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// OnCommand adds a handler for a command, which runs before the next tick, after
// any that were added earlier, in every world of the server. Every field is within
// the schema's bounds, text is UTF-8, and an entity is one that the client sees, or
// else none. Whether the player may do it is for the handler to decide. It panics
// if C is not one of the schema's commands.
func OnCommand[C any](s *Server, handle func(from *Peer, command C)) {
	id := ecs.CodecOf[C](s.world, ecs.CommandRecord).ID
	s.commands[id] = append(s.commands[id], func(p *Peer, words []uint64) {
		handle(p, ecs.CodecOf[C](s.world, ecs.CommandRecord).Value(words))
	})
}

// Send sends a command, which arrives once and in order, across reconnections
// too; see [Client.OnUndelivered] for when it cannot. It fails if a field is outside
// the schema's bounds, too many wait or the connection has ended. One sent before
// the client has joined waits until then. It panics if C is not one of the schema's commands.
func Send[C any](c *Client, command C) error {
	codec := ecs.CodecOf[C](c.world, ecs.CommandRecord)
	return c.sendCommand(codec.ID, codec.Append(nil, command))
}

func (c *Client) sendCommand(id int, words []uint64) error {
	record := c.protocol.Commands[id]
	values, err := record.Quantise(nil, words)
	if err == nil {
		err = errors.Join(record.Clamp(values), record.CheckText(words))
	}
	if err != nil {
		return fmt.Errorf("netsync: %w", err)
	}
	record.Translate(values, c.referTo)
	return c.queueCommand(c.commandBytes(record, values))
}

func (c *Client) commandBytes(record *layout.Record, values []int64) []byte {
	w := startMessage(&c.writer, commandMessage)
	w.Small(record.ID)
	record.Write(w, values, nil)
	return w.Append(nil)
}

// withoutEntities returns a command's message with none in place of each entity.
func (c *Client) withoutEntities(message []byte) []byte {
	r, _ := openMessage(message)
	record := c.protocol.Commands[r.Small(len(c.protocol.Commands))]
	values := record.Read(&r, nil, nil)
	record.Translate(values, func(ecs.Entity) int64 { return 0 })
	return c.commandBytes(record, values)
}

func (p *Peer) runCommand(r *bitio.Reader) *Disconnect {
	s := p.server
	id := r.Small(len(s.commands) - 1)
	if r.Failed() {
		return malformed(r, "command")
	}
	record := s.protocol.Commands[id]
	s.values = record.Read(r, s.values[:0], nil)
	if why := malformed(r, "command"); why != nil {
		return why
	}
	err := record.Clamp(s.values)
	s.words = record.Restore(s.words[:0], s.values, p.resolve)
	if err == nil {
		err = record.CheckText(s.words)
	}
	if err != nil {
		return misbehaved("it sent a bad command: %v", err)
	}
	p.channel.Receive() // first, so that a handler that panics does not get it again
	p.obey(id, s.words)
	return nil
}

// resolve returns the entity that a client's reference names, if the client may still see it.
func (p *Peer) resolve(ref int64) ecs.Entity {
	if _, frame := splitReference(ref); p.former == nil || frame > p.link.startedAt {
		return p.link.views.resolve(ref)
	}
	e := p.former.resolve(ref)
	if i, ok := p.server.find(e); ok && p.server.presences[i].live && p.unhidden(&p.server.presences[i]) {
		return e
	}
	return ecs.None
}

func (p *Peer) obey(id int, words []uint64) {
	s := p.server
	if len(s.commands[id]) == 0 {
		s.logs.warnOnce("a command has no handler, so it is ignored", s.protocol.Commands[id].Name)
		return
	}
	p.tell(acts.Act{Kind: acts.Command, Number: int64(id), Words: words})
	for _, handle := range s.commands[id] {
		handle(p, words)
	}
}
