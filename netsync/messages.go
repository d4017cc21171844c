package netsync

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// readMessage takes one of the server's reliable messages.
func (c *Client) readMessage(data []byte) *Disconnect {
	r, t := openMessage(data)
	switch {
	case t == describeMessage && !c.joined:
		w := startMessage(&c.writer, descriptionMessage)
		w.Text(c.description[:min(len(c.description), MaxMessageBytes-16)])
		c.reply(w)
	case t == worldMessage:
		c.readWorld(&r)
	case !c.joined:
		r.Fail()
	case t == bookMessage:
		since := widen(r.Bits(32), 32, c.inbox.newest.frame)
		book := c.books[c.bookNumber%2].ReadChanges(&r)
		if !r.Failed() {
			c.bookNumber++
			c.books[c.bookNumber%2] = heldBook{book, since}
			c.reply(startMessage(&c.writer, bookHeldMessage))
		}
	case t == eventsMessage:
		c.readEvents(&r, r.Int())
		if why := c.mirror.overloaded(c.protocol); why != nil {
			return why
		}
	case t == tuningMessage:
		c.readTuning(&r)
	case t == aliveMessage:
		c.inbox.paused = true
	default:
		r.Fail()
	}
	return malformed(&r, "message")
}

// readWorld starts afresh, on joining, on reconnecting and on a change of world.
func (c *Client) readWorld(r *bitio.Reader) {
	rate := r.Small(ecs.MaxRate)
	epoch, offset, frame, step := r.Int(), r.Int(), r.Int(), r.Int()
	values := c.readValues(r)
	if rate == 0 || min(frame, step, frame-offset) < 0 || max(frame, step, frame-offset) > maxFrame || r.Left() > 0 {
		r.Fail()
	}
	if r.Failed() {
		return
	}

	c.tellListeners()
	c.dropHeard()
	conn := c.conn
	if c.leaveWorld(); c.conn != conn || c.ended != nil {
		return // a hook closed or replaced the connection
	}
	c.enterWorld(timeline{rate, offset}, frame, values)
	c.sampler.restart(step)

	w := startMessage(&c.writer, readyMessage)
	w.Int(epoch)
	c.reply(w)
	for i := range c.unsent.ends {
		_ = c.sendBytes(c.unsent.at(i)) // they are well within MaxQueuedBytes, and a closed connection is noticed later
	}
	c.unsent.reset()
}

// enterWorld starts a world whose frames come after this one. There must be as many values as the schema has.
func (c *Client) enterWorld(t timeline, frame int64, values []uint64) {
	_ = c.world.Raw().SetValues(values)
	c.protocol, c.timeline = layout.New(c.world), t
	c.inbox = inbox{start: frame, newest: heldFrame{frame: frame}}
	c.clock = displayClock{rate: float64(t.rate), frame: float64(frame)}
	c.joined, c.hooks.newWorld, c.worlds, c.tunings = true, true, c.worlds+1, nil
}
