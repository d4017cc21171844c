package netsync

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// SlotOf returns an entity's id on the wire, or -1.
func SlotOf(p *Peer, e ecs.Entity) int {
	if slot, ok := p.viewer.View.Slot(e); ok {
		return int(slot)
	}
	return -1
}

// Lacks reports whether a client has yet to be sent an entity's newest version.
func Lacks(p *Peer, e ecs.Entity) bool {
	return p.encoding.Unsent(int32(SlotOf(p, e)))
}

// NextStep returns the number of a client's next step.
func NextStep(c *Client) int64 { return c.predictor.NextStep() }

// RawCommand returns the message of a command with any fields.
func RawCommand(id int, fields func(*bitio.Writer)) []byte {
	w := packet.Start(new(bitio.Writer), packet.CommandMessage)
	w.Small(id)
	fields(w)
	return w.Append(nil)
}

// LastDatagram returns the number of the last that a client was sent.
func LastDatagram(p *Peer) int64 {
	_, next := p.encoding.Unacknowledged()
	return next - 1
}

// RawEvents returns the message of a number of reliable events of one type, each with no subject and one integer.
func RawEvents(frame int64, id, count int) []byte {
	w := packet.Start(new(bitio.Writer), packet.EventsMessage)
	w.Int(frame)
	for i := range count {
		w.Small(id)
		w.Small(0)
		w.Bool(false)
		w.Int(0)
		w.Bool(false)
		w.Bool(i+1 < count)
	}
	return w.Append(nil)
}

// CustomShapes returns how many sets of components, beside the kinds' own, a server and its client know.
func CustomShapes(s *Server, c *Client) (int, int) {
	return s.protocol.CustomShapes(), c.replica.Protocol.CustomShapes()
}

// Waiting returns how many frames and events a server keeps for a client.
func Waiting(p *Peer) int {
	frames, _ := p.encoding.Unacknowledged()
	return frames + len(p.viewer.Events) + len(p.server.store.Events) + p.session.InFlight() + p.session.Waiting()
}

// Owned returns the length of a client's list of its entities.
func Owned(p *Peer) int { return len(p.viewer.Owned()) }

// Watched returns how many entities a server keeps versions of.
func Watched(s *Server) int { return s.store.Watched() }

// GroupsHeld returns how many groups a server has memory for.
func GroupsHeld(s *Server) int { return len(s.groups) }

// These reach the records of a schema that has no Go types, by their ids and words.

func SendWords(c *Client, id int, words []uint64) error { return c.sendCommand(id, words, nil) }
func SetInputWords(c *Client, words []uint64)           { c.setInput(0, words) }
func InputWords(s *Step) []uint64                       { return s.input }

func EmitWords(s *Server, event *model.Record, words []uint64) { s.noteEvent(event, ecs.None, words) }

func OnCommandWords(s *Server, id int, handle func(words []uint64)) {
	handlers := &s.commands.handlers[id]
	handlers.plain = append(handlers.plain, func(_ *Peer, words []uint64) { handle(words) })
}

func OnEventWords(c *Client, id int, hook func(words []uint64)) {
	c.replica.Hooks.OnEvent[id] = append(c.replica.Hooks.OnEvent[id], func(_ ecs.Entity, words []uint64) { hook(words) })
}

// RecodeSchema returns a message with its schema, if it has one, compressed or else expanded.
func RecodeSchema(message []byte, compress bool) []byte {
	recode := func(schema string) string {
		if compress {
			return packet.Deflate([]byte(schema))
		}
		expanded, _ := packet.Inflate(schema, MaxMessageBytes)
		return string(expanded)
	}
	switch r, t := packet.Open(message); t {
	case packet.VersionMessage:
		version := packet.ReadServerVersion(&r)
		version.Schema = recode(version.Schema)
		return version.Append(nil)
	case packet.DescriptionMessage:
		w := packet.Start(new(bitio.Writer), t)
		w.Text(recode(r.Text()))
		return w.Append(nil)
	}
	return message
}
