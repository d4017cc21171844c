package netsync

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// SlotOf returns an entity's id on the wire, or -1.
func SlotOf(p *Peer, e ecs.Entity) int {
	if slot, ok := p.link.views.slotOf[e]; ok {
		return int(slot)
	}
	return -1
}

// Lacks reports whether a client has yet to be sent an entity's newest version.
func Lacks(p *Peer, e ecs.Entity) bool {
	v := &p.link.views.slots[SlotOf(p, e)]
	return v.lastSent < v.changed
}

// NextStep returns the number of a client's next step.
func NextStep(c *Client) int64 { return c.sampler.next }

// RawCommand returns the message of a command with any fields.
func RawCommand(id int, fields func(*bitio.Writer)) []byte {
	w := startMessage(new(bitio.Writer), commandMessage)
	w.Small(id)
	fields(w)
	return w.Append(nil)
}

// LastDatagram returns the number of the last that a client was sent.
func LastDatagram(p *Peer) int64 { return p.link.nextNumber - 1 }

// RawEvents returns the message of a number of reliable events of one type, each with no subject and one integer.
func RawEvents(frame int64, id, count int) []byte {
	w := startMessage(new(bitio.Writer), eventsMessage)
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
	return s.protocol.CustomShapes(), c.protocol.CustomShapes()
}

// Waiting returns how many frames and events a server keeps for a client.
func Waiting(p *Peer) int {
	return len(p.link.sent) + len(p.events) + len(p.server.events.list) + p.channel.InFlight() + p.channel.Waiting()
}

// Owned returns the length of a client's list of its entities.
func Owned(p *Peer) int { return len(p.owned) }
