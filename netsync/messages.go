package netsync

import (
	"math"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// readMessage takes one of the server's reliable messages.
func (c *Client) readMessage(data []byte) *Disconnect {
	r, t := openMessage(data)
	switch {
	case t == describeMessage && !c.joined:
		schema := c.World().Raw().Model().Protocol().Encode()
		w := startMessage(&c.writer, descriptionMessage)
		w.Text(string(schema[:min(len(schema), MaxMessageBytes-16)]))
		c.reply(w)
	case t == welcomeMessage && !c.joined:
		c.readWelcome(&r)
	case t == paceMessage:
		c.readPace(&r)
	case t == worldMessage:
		c.nextWorld = c.readWorld(&r)
	case !c.joined:
		r.Fail()
	case t == bookMessage:
		c.readBook(&r)
	case t == eventsMessage:
		c.readReliableEvents(&r)
		if why := c.overloaded(); why != nil {
			return why
		}
	case t == commandsRunMessage:
		c.confirmCommands(&r, r.Int())
	case t == goodbyeMessage:
		c.goodbye = readGoodbye(&r)
		c.confirmCommands(&r, c.goodbye.received)
	case t == tuningMessage:
		c.readTuning(&r)
	case t != aliveMessage:
		r.Fail()
	}
	return malformed(&r, "message")
}

func (c *Client) readPace(r *bitio.Reader) {
	pace := session.Pace{Speed: math.Float64frombits(r.Bits(64)), Paused: r.Bool()}
	if !(pace.Speed >= slowest && pace.Speed <= fastest) {
		r.Fail()
		return
	}
	c.setPace(pace)
}

func (c *Client) readBook(r *bitio.Reader) {
	since := widen(r.Bits(32), 32, c.inbox.newest.frame)
	book := c.books[c.bookNumber%2].ReadChanges(r)
	if !r.Failed() {
		c.bookNumber++
		c.books[c.bookNumber%2] = heldBook{book, since}
		c.reply(startMessage(&c.writer, bookHeldMessage))
	}
}

// worldStart is a world message. The world's datagrams, frames and steps count on from its numbers.
type worldStart struct {
	frameID
	rate, depth int
	epoch, step int64
	values      []uint64 // as many as the schema has
}

func (c *Client) readWorld(r *bitio.Reader) *worldStart {
	w := &worldStart{rate: r.Small(ecs.MaxRate), depth: r.Small(history.Most), epoch: r.Int()}
	w.frameID = frameID{number: r.Int(), frame: r.Int(), tick: r.Int()}
	w.step = r.Int()
	w.values = c.readValues(r)
	if w.rate == 0 || min(w.number, w.frame, w.tick, w.step) < 0 || max(w.number, w.frame, w.tick, w.step) > maxFrame {
		r.Fail()
	}
	return w
}

// changeWorld starts afresh, on joining, on reconnecting and on a change of world.
func (c *Client) changeWorld() {
	start := c.nextWorld
	if len(c.listeners.all) > 0 {
		c.tellLastTick(c.listeners.tell)
	}
	c.dropHeard()
	c.leaveWorld()
	if c.nextWorld != start || c.ended != nil {
		return // a hook closed or replaced the connection
	}
	c.nextWorld = nil
	c.enterWorld(start)
	c.sampler.restart(start.step)

	w := startMessage(&c.writer, readyMessage)
	w.Int(start.epoch)
	c.reply(w)
	c.sendCommands()
}

func (c *Client) enterWorld(start *worldStart) {
	_ = c.world.Raw().SetValues(start.values) // there are as many as it needs
	c.protocol = layout.New(c.world)
	c.timeline = session.NewTimeline(start.rate, start.frame, start.tick)
	c.shapesKept = 0
	c.depth = int64(start.depth)
	c.inbox = inbox{number: start.number, newest: heldFrame{frameID: frameID{start.number - 1, start.frame, start.tick}}}
	c.clock = displayClock{frame: float64(start.frame), spacing: 1}
	c.clock.setRate(c.frameRate())
	c.joined = true
	c.hooks.newWorld = true
	c.worlds++
	c.listeners.told = 0
	c.tunings = nil
}
