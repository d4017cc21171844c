package netsync

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/tap"
)

// ClientConfig sets up a [Client]. The zero value works.
type ClientConfig struct {
	// Greeting is any text for the server's OnJoin, such as a name or a password, up to 1,024 bytes.
	Greeting string
	// Steps are the server's [ServerConfig.Steps], or those of them to predict. With none, nothing is predicted.
	Steps []StepFunc
	// Immediate shows each state as it arrives, without interpolation or its delay, as tools and tests may want.
	Immediate bool
	// Timeout is how long the server may be silent. The default is 10 seconds.
	Timeout time.Duration
}

// Client keeps a mirror of what a server shows it. It has no goroutine of its
// own: the game's loop calls [Client.Update].
type Client struct {
	config      ClientConfig
	world       *ecs.World
	protocol    *layout.Protocol
	description string
	stats       Stats
	hooks       hooks
	listeners   listeners
	worlds      int

	last     time.Time
	elapsed  time.Duration // the sum of every Update's
	updating bool

	// These start again with each connection.
	conn        Conn
	ended       *Disconnect
	joined      bool
	heard, sent time.Duration
	unsent      packets // commands from before joining
	books       [2]heldBook
	bookNumber  int

	// These start again in each world.
	timeline  timeline
	inbox     inbox
	mirror    mirror
	clock     displayClock
	sampler   sampler
	predictor predictor
	tunings   []tuning

	writer bitio.Writer
	bytes  []byte
	batch  [1][]byte
	values []int64
	words  []uint64
}

// heldBook is code tables, and the frame in which they were sent, before which no packet used them.
type heldBook struct {
	*coding.Book
	since int64
}

// NewClient returns a client that starts to join the server at the other end of conn.
func NewClient(schema *ecs.Schema, conn Conn, config ClientConfig) (*Client, error) {
	if len(config.Greeting) > maxGreeting {
		return nil, fmt.Errorf("netsync: the greeting has %d bytes, and the limit is %d", len(config.Greeting), maxGreeting)
	}
	if config.Timeout < 0 {
		return nil, errors.New("netsync: the time-out cannot be negative")
	}
	config.Timeout = cmp.Or(config.Timeout, defaultTimeout)
	c := &Client{config: config, world: ecs.NewWorld(schema, ecs.Mirror())}
	var err error
	if c.protocol, err = newProtocol(c.world); err != nil {
		return nil, err
	}
	c.description, c.timeline = c.protocol.Describe(), timeline{rate: c.world.Rate()}
	c.hooks.prepare(c.protocol)
	c.sampler.prepare(c.protocol)
	ecs.Provide(c.world, tap.Opener(c.tap))
	c.Reconnect(conn)
	return c, nil
}

// World returns the mirror, which is the same world for the life of the client.
// It holds the values to draw. A game may add plain components and entities of its own.
func (c *Client) World() *ecs.World { return c.world }

// Avatar returns the entity that this client plays, or [ecs.None].
func (c *Client) Avatar() ecs.Entity {
	if c.mirror.avatar == nil {
		return ecs.None
	}
	return c.mirror.avatar.entity
}

// Joined reports whether the server has admitted this client, and the connection still stands.
func (c *Client) Joined() bool { return c.joined && c.ended == nil }

// Err returns the [Disconnect] that ended the connection, or nil.
func (c *Client) Err() error {
	if c.ended == nil {
		return nil
	}
	return *c.ended
}

// Stats returns the figures of all the client's connections.
func (c *Client) Stats() Stats { return c.stats }

// Now returns the server's time that the mirror shows, which moves smoothly between ticks.
func (c *Client) Now() ecs.Time {
	return ecs.Time(max(c.clock.frame-float64(c.timeline.offset), 0) * 1000 / float64(c.timeline.rate))
}

// Delay returns how far that time is behind the newest state that has arrived.
func (c *Client) Delay() time.Duration {
	return time.Duration(max(float64(c.inbox.newest.frame)-c.clock.frame, 0) / float64(c.timeline.rate) * float64(time.Second))
}

// Close leaves the server for good. The mirror keeps what it shows.
func (c *Client) Close() { c.disconnect(Disconnect{Cause: Left}) }

// Reconnect joins again over a new connection. With the same key, and within the
// server's [ServerConfig.Linger], the client has its place and avatar back.
// Every entity then leaves the mirror and enters afresh.
func (c *Client) Reconnect(conn Conn) {
	c.disconnect(Disconnect{Lost, "it is reconnecting"})
	c.conn, c.ended, c.joined, c.bookNumber = conn, nil, false, 0
	c.heard, c.last = c.elapsed, time.Time{}
	c.books = [2]heldBook{{Book: coding.NewBook(c.protocol.Contexts)}}
	c.unsent.reset()

	w := startMessage(&c.writer, helloMessage)
	w.Uint(protocolVersion)
	w.Bits(fingerprint(c.description), 64)
	w.Text(c.config.Greeting)
	c.reply(w)
}

func (c *Client) disconnect(why Disconnect) {
	if c.conn != nil && c.ended == nil {
		why = why.cleaned()
		c.ended = &why
		c.conn.Close(why)
	}
}

// Update takes in what has arrived, moves the mirror on to now, runs and sends
// the input that is due, and then runs the hooks. It never blocks. Call it once
// in each frame that the game draws, and at least as often as the server ticks.
func (c *Client) Update(now time.Time) {
	if c.updating {
		panic("netsync: a hook called Client.Update")
	}
	c.updating = true
	defer func() { c.updating = false }()

	var passed time.Duration
	if !c.last.IsZero() {
		passed = min(max(now.Sub(c.last), 0), time.Hour)
	}
	c.last, c.elapsed = now, c.elapsed+passed

	// The player acted on what the last Update showed.
	c.sampler.noteFrame(int64(c.clock.frame * viewsPerFrame))
	if c.ended == nil {
		c.receive()
	}
	c.clock.advance(c.elapsed, passed, c.inbox.newest.frame, c.config.Immediate)
	c.present()
	c.predict(passed)
	if c.Joined() {
		c.sendDatagram()
	}
	c.finishUpdate()
}

func (c *Client) receive() {
	closed := c.conn.Closed() // first, so that what came before it is read
	for range readsAtOnce {
		data, ok := c.conn.ReceiveMessage()
		if !ok {
			break
		}
		c.stats.Received, c.heard = c.stats.Received+int64(len(data)), c.elapsed
		if why := c.readMessage(data); why != nil {
			c.disconnect(*why)
		}
		if c.ended != nil {
			return
		}
	}
	newest := c.inbox.newest.frame
	for range readsAtOnce {
		data, ok := c.conn.ReceiveDatagram()
		if !ok {
			break
		}
		if c.stats.Received += int64(len(data)); !c.joined {
			continue
		}
		c.heard = c.elapsed
		if why := c.readDatagram(data); why != nil {
			c.disconnect(*why)
			return
		}
	}
	if c.inbox.newest.frame > newest {
		c.clock.noteArrival(c.elapsed, c.inbox.newest.frame)
	}

	c.stats.Ping = c.conn.RoundTrip()
	if closed != nil {
		c.disconnect(*closed)
	} else if c.elapsed-c.heard > c.config.Timeout {
		c.disconnect(Disconnect{Lost, "the server timed out"})
	}
}

// sendMessage sends a command, or keeps it until the client has joined.
func (c *Client) sendMessage(w *bitio.Writer) error {
	if c.ended != nil {
		return *c.ended
	}
	c.bytes = w.Append(c.bytes[:0])
	if c.joined {
		return c.sendBytes(c.bytes)
	}
	if len(c.unsent.data)+len(c.bytes) > MaxMessageBytes {
		return ErrBacklog
	}
	c.unsent.add(c.bytes)
	return nil
}

func (c *Client) sendBytes(message []byte) error {
	err := c.conn.SendMessage(message)
	if err == nil {
		c.stats.Sent += int64(len(message))
	}
	return err
}

// reply sends a message that the protocol cannot do without.
func (c *Client) reply(w *bitio.Writer) {
	if c.bytes = w.Append(c.bytes[:0]); c.sendBytes(c.bytes) != nil {
		c.disconnect(*cmp.Or(c.conn.Closed(), &Disconnect{Lost, "the server stopped reading"}))
	}
}
