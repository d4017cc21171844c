package netsync

import (
	"math/rand/v2"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// commandChannel is a client's end of the reliable channel. Its items are whole messages.
type commandChannel struct {
	session.Channel[[]byte]
	// id names the session, or is 0 if there is none. nextID is for one that a server starts in its place.
	id, nextID uint64
}

func (c *commandChannel) writeHello(w *bitio.Writer) {
	if c.nextID == 0 {
		c.nextID = rand.Uint64() | 1
	}
	w.Bits(c.id, 64)
	w.Bits(c.nextID, 64)
	w.Int(c.Received())
}

// readWelcome goes on with the session, or starts the one that the server has made in its place.
func (c *Client) readWelcome(r *bitio.Reader) {
	channel := &c.commands
	resumed, received := r.Bool(), r.Int()
	if r.Failed() || resumed && !channel.CanResume(received) {
		r.Fail()
		return
	}
	if resumed {
		channel.Resume(received)
		return
	}
	lost := channel.Restart()
	if channel.id != 0 {
		c.giveUp(lost)
	}
	channel.id, channel.nextID = channel.nextID, 0
	c.effects = playedEffects{}
	for number := range channel.Queued() { // their entities were another session's
		*channel.At(number) = c.withoutEntities(*channel.At(number))
	}
}

// endSession gives up the commands that wait. eventsMissing says that reliable events may not have arrived.
func (c *Client) endSession(eventsMissing bool) {
	if lost := c.commands.Abandon(); lost > 0 || eventsMissing && c.commands.id != 0 {
		c.giveUp(lost)
	}
	c.commands.id = 0
}

func (c *Client) giveUp(commands int) {
	c.stats.Undelivered += int64(commands)
	c.hooks.undelivered = append(c.hooks.undelivered, commands)
}

func (c *Client) queueCommand(message []byte) error {
	if c.ended != nil {
		return *c.ended
	}
	if !c.commands.Queue(message, len(message)) {
		return ErrBacklog
	}
	c.sendCommands()
	return nil
}

// sendCommands sends as many as may be on their way.
func (c *Client) sendCommands() {
	for c.Joined() && c.commands.Waiting() > 0 && c.commands.InFlight() < commandWindow && c.commands.InFlightBytes() < commandWindowBytes {
		c.sendBytes(*c.commands.Send())
	}
}

func (c *Client) confirmCommands(r *bitio.Reader, count int64) {
	if r.Failed() || !c.commands.Acknowledge(count) {
		r.Fail()
	} else if c.goodbye == nil {
		c.sendCommands()
	}
}

// flushCommands sends all the rest, after their count, by which the server can tell if any is missing.
func (c *Client) flushCommands() {
	c.reply(goodbye{c.commands.Queued(), c.commands.Received()}.write(&c.writer))
	for c.Joined() && c.commands.Waiting() > 0 {
		c.sendBytes(*c.commands.Send())
	}
	if c.Joined() && c.conn.Closed() == nil {
		c.commands.Abandon()
	}
}
