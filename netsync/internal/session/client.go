package session

import (
	"math"
	"math/rand/v2"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// A client sends commands up to this count and size ahead of their acknowledgement, so that nothing else of its waits long.
const (
	CommandWindow      = 128
	commandWindowBytes = 8 << 10
)

// Client is a client's end of a session.
type Client struct {
	Channel Channel[QueuedCommand]
	Calls   Calls
	Traffic Traffic
	// These go in each hello.
	Token   string
	Version int
	// OnUndelivered hears when the session gives up some commands, or may have missed events.
	OnUndelivered func(commands int)

	// id names the session, or is 0 if there is none. nextID is for one that a server starts in its place.
	id, nextID uint64
	held       int // the last commands, which are not to be sent yet

	// These start again with each connection.
	conn    Transport
	open    bool // for commands
	failure error
	goodbye *Goodbye

	writer bitio.Writer
	buffer []byte
}

// Connect says hello on a new connection.
func (c *Client) Connect(conn Transport, fingerprint uint64, greeting string) {
	c.conn = conn
	c.open = false
	c.failure = nil
	c.goodbye = nil
	c.Calls.told = 0
	if c.nextID == 0 {
		c.nextID = rand.Uint64() | 1
	}
	w := c.Start(packet.HelloMessage)
	w.Uint(packet.Version)
	w.Bits(fingerprint, 64)
	w.Text(greeting)
	w.Bits(c.id, 64)
	w.Bits(c.nextID, 64)
	w.Int(c.Channel.Received())
	w.Text(c.Token)
	w.Int(int64(c.Version))
	c.Send(w)
}

// Start starts a message for [Client.Send].
func (c *Client) Start(t packet.MessageType) *bitio.Writer { return packet.Start(&c.writer, t) }

// Send sends a message that is not a command.
func (c *Client) Send(w *bitio.Writer) {
	c.buffer = w.Append(c.buffer[:0])
	c.send(c.buffer)
}

func (c *Client) send(message []byte) {
	if c.conn.SendMessage(message) == nil {
		c.Traffic.Sent += int64(len(message))
	} else if !c.conn.IsClosed() { // one that has ends once the rest of its messages are read
		c.failure = packet.Stall("the server stopped reading")
		c.open = false
	}
}

// Failure returns why the connection must end, or nil.
func (c *Client) Failure() error { return c.failure }

// ReadWelcome goes on with the session, or starts the one that the server has made in its place and reports that.
func (c *Client) ReadWelcome(r *bitio.Reader) (restarted bool) {
	resumed := r.Bool()
	received := r.Int()
	if r.Failed() || resumed && !c.Channel.canResume(received) {
		r.Fail()
		return false
	}
	if resumed {
		c.Channel.resume(received)
		return false
	}
	c.Calls.end(c.Channel.unsent, "the server had forgotten the client")
	lost := c.Channel.restart()
	if c.id != 0 {
		c.giveUp(lost)
	}
	c.id = c.nextID
	c.nextID = 0
	return true
}

// ReadPace reads the rest of a pace message, and fails the reader unless a loop could have that pace.
func ReadPace(r *bitio.Reader) Pace {
	pace := Pace{Speed: math.Float64frombits(r.Bits(64)), Paused: r.Bool()}
	if !(pace.Speed >= Slowest && pace.Speed <= Fastest) {
		r.Fail()
	}
	return pace
}

// Open lets commands flow, once the client has joined.
func (c *Client) Open() {
	c.open = c.failure == nil
	c.sendCommands()
}

// QueueCommand reports false if too many wait. With hold, it and all later ones wait for [Client.ReleaseCommands].
func (c *Client) QueueCommand(command QueuedCommand, hold bool) bool {
	queued := c.Channel.Queue(command, len(command.Message))
	if queued && (hold || c.held > 0) {
		c.held++
	}
	c.sendCommands()
	return queued
}

// RewriteCommands replaces each command of a session that has sent none. rewrite returns the message, and an answer
// that names its command. With no message, the server cannot take it, and the game gets that answer with its text.
func (c *Client) RewriteCommands(rewrite func(given GivenCommand, awaited bool) ([]byte, packet.Answer)) {
	old, waiting := c.Channel, c.Calls.waiting
	c.Channel = Channel[QueuedCommand]{received: old.received}
	c.Calls.waiting = nil
	for number := old.first; number < old.Queued(); number++ {
		var done func(*packet.Answer)
		if call := waiting[number]; call != nil {
			done = call.done
		}
		given := old.At(number).Given
		message, answer := rewrite(given, done != nil)
		answer.Number = c.Channel.Queued()
		if message != nil && !c.Channel.Queue(QueuedCommand{message, given}, len(message)) {
			message = nil
			answer.Text = "too many commands wait"
		}
		if message == nil {
			answer.Outcome = packet.Incompatible
			c.Calls.final = append(c.Calls.final, Delivery{Answer: answer, Done: done})
		} else if done != nil {
			c.Calls.Add(answer, done)
		}
	}
}

// ReleaseCommands lets those that were held be sent.
func (c *Client) ReleaseCommands() {
	if c.held > 0 {
		c.held = 0
		c.sendCommands()
	}
}

// sendCommands sends as many as may be on their way.
func (c *Client) sendCommands() {
	for c.open && c.Channel.Waiting() > c.held && c.Channel.InFlight() < CommandWindow && c.Channel.InFlightBytes() < commandWindowBytes {
		c.send(c.Channel.Send().Message)
	}
}

// ReadCommandsRun reads the rest of that message.
func (c *Client) ReadCommandsRun(r *bitio.Reader) { c.confirm(r, r.Int()) }

// ReadGoodbye reads the rest of that message.
func (c *Client) ReadGoodbye(r *bitio.Reader) {
	c.goodbye = ReadGoodbye(r)
	c.confirm(r, c.goodbye.Received)
}

func (c *Client) confirm(r *bitio.Reader, commands int64) {
	if r.Failed() || !c.Channel.Acknowledge(commands) {
		r.Fail()
	} else if c.goodbye == nil {
		c.sendCommands()
	}
}

// SayGoodbye sends all the commands that wait, after their count, by which the server can tell if any is missing.
func (c *Client) SayGoodbye() {
	c.Send(Goodbye{c.Channel.Queued(), c.Channel.Received()}.write(&c.writer))
	for c.open && c.Channel.Waiting() > 0 {
		c.send(c.Channel.Send().Message)
	}
	if c.open && !c.conn.IsClosed() {
		c.Channel.Abandon()
	}
}

// Suspend notes that the connection has ended. The session may go on over another.
func (c *Client) Suspend() { c.open = false }

// Exists reports whether a server has welcomed the client to a session that has not ended.
func (c *Client) Exists() bool { return c.id != 0 }

// End ends the session, and gives up the commands that wait. Unless the client chose to leave, it also tells of events that may not have arrived.
func (c *Client) End(byChoice bool, why string) {
	c.Calls.end(c.Channel.Queued(), why)
	c.held = 0
	eventsMissing := !byChoice && c.Exists() && (c.goodbye == nil || c.goodbye.Missing(c.Channel.Received()) > 0)
	if lost := c.Channel.Abandon(); lost > 0 || eventsMissing {
		c.giveUp(lost)
	}
	c.id = 0
}

func (c *Client) giveUp(commands int) {
	c.Traffic.Undelivered += int64(commands)
	c.OnUndelivered(commands)
}
