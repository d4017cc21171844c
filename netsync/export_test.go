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
