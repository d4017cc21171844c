package netsync

import (
	"errors"
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/acts"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// OnCommand sets the server's handler for a command, which runs before the next
// tick. Every field is within the schema's bounds, text is UTF-8, and an entity
// is one that the client sees, or else none. Whether the player may do it is for
// the handler to decide. It panics if C is not one of the schema's commands.
func OnCommand[C any](s *Server, handle func(from *Peer, command C)) {
	s.commands[ecs.CodecOf[C](s.world, ecs.CommandRecord).ID] = func(p *Peer, words []uint64) {
		handle(p, ecs.CodecOf[C](s.world, ecs.CommandRecord).Value(words))
	}
}

// Send sends a command reliably and in order. It fails if a field is outside the
// schema's bounds or the connection has ended. One sent before the client has
// joined waits until then. It panics if C is not one of the schema's commands.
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
	w := startMessage(&c.writer, commandMessage)
	w.Small(id)
	record.Write(w, values, nil)
	return c.sendMessage(w)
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
	s.words = record.Restore(s.words[:0], s.values, p.link.views.resolve)
	if err == nil {
		err = record.CheckText(s.words)
	}
	if err != nil {
		return misbehaved("it sent a bad command: %v", err)
	}
	p.obey(id, s.words)
	return nil
}

func (p *Peer) obey(id int, words []uint64) {
	if handle := p.server.commands[id]; handle != nil {
		p.tell(acts.Act{Kind: acts.Command, Number: int64(id), Words: words})
		handle(p, words)
	}
}
