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
	"github.com/chitin-ecs/chitin/netsync/internal/session"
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
	config    ClientConfig
	world     *ecs.World
	protocol  *layout.Protocol
	stats     Stats
	hooks     hooks
	listeners listeners
	worlds    int

	last     time.Time
	passed   time.Duration // since the Update before
	elapsed  time.Duration // the sum of every Update's
	updating bool

	// These last for a session, across its connections.
	commands commandChannel
	events   clientEvents
	effects  playedEffects

	// These start again with each connection.
	conn        Conn
	ended       *Disconnect
	joined      bool
	heard, sent time.Duration
	goodbye     *goodbye
	nextWorld   *worldStart // one that has been read, while hooks run for the last
	pace        session.Pace
	meter       session.LossMeter
	delivered   int64 // bytes, as the server's budget counts them
	noCodes     *coding.Book
	books       [2]heldBook
	bookNumber  int

	// These start again in each world.
	timeline   session.Timeline
	shapesKept int   // by the last sweep
	depth      int64 // frames for which the server may use a baseline
	inbox      inbox
	mirror     mirror
	clock      displayClock
	sampler    sampler
	predictor  predictor
	tunings    []tuning

	writer bitio.Writer
	bytes  []byte
	batch  packets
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
	c.timeline = session.NewTimeline(c.world.Rate(), 0, 0)
	c.noCodes = coding.NewBook(c.protocol.Contexts)
	c.world.Raw().Observe(ecs.Observer{Changed: c.noteStepChange, Holder: "a client"})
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

// Err returns the [Disconnect] that ended the connection, or nil. The
// Update that sets it first runs the hooks of all the events that had arrived.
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
	return ecs.Time(c.shownTick() * 1000 / float64(c.timeline.Rate))
}

func (c *Client) shownTick() float64 {
	tick := max(c.timeline.Tick(c.clock.frame), 0)
	if c.pace.Paused {
		return min(tick, float64(c.inbox.newest.tick))
	}
	return tick
}

// Speed returns the speed of the server's loop: how many of the world's seconds pass in a real one.
func (c *Client) Speed() float64 { return c.pace.Speed }

// Paused reports whether the server's loop is paused. Input does nothing then.
func (c *Client) Paused() bool { return c.pace.Paused }

func (c *Client) frameRate() float64 { return c.pace.FrameRate(c.timeline.Rate) }

// Delay returns how far that time is behind the newest state that has arrived, in real time.
func (c *Client) Delay() time.Duration {
	return time.Duration(max(float64(c.inbox.newest.frame)-c.clock.frame, 0) / c.frameRate() * float64(time.Second))
}

// Close leaves the server for good, after the commands that wait. The mirror keeps what it shows.
func (c *Client) Close() {
	if c.Joined() {
		c.flushCommands()
	}
	c.disconnect(Disconnect{Cause: Left})
	c.endSession(false)
}

// Reconnect joins again over a new connection. With the same key, and within the
// server's [ServerConfig.Linger], the client has its place and avatar back, and no
// command or reliable event is lost. Every entity leaves the mirror and enters afresh.
func (c *Client) Reconnect(conn Conn) {
	c.disconnect(Disconnect{Lost, "it is reconnecting"})
	c.conn = conn
	c.ended, c.goodbye, c.nextWorld = nil, nil, nil
	c.joined = false
	c.heard = c.elapsed
	c.last = time.Time{}
	c.books = [2]heldBook{{Book: c.noCodes}}
	c.bookNumber = 0
	c.meter = session.LossMeter{}
	c.delivered = 0
	c.setPace(session.Normal)

	w := startMessage(&c.writer, helloMessage)
	w.Uint(protocolVersion)
	w.Bits(c.World().Raw().Model().Fingerprint(), 64)
	w.Text(c.config.Greeting)
	c.commands.writeHello(w)
	c.reply(w)
}

func (c *Client) disconnect(why Disconnect) {
	if c.conn == nil || c.ended != nil {
		return
	}
	why = why.cleaned()
	c.ended = &why
	c.conn.Close(why)
	// Until the server has answered, the session may still be there for another connection.
	if why.Cause != Lost && (c.joined || c.commands.id == 0) {
		c.endSession(why.Cause != Left && (c.goodbye == nil || c.goodbye.missing(c.commands.Received()) > 0))
	}
}

// Update takes in what has arrived, moves the mirror on to now, runs and sends
// the input that is due, and then runs the hooks. It never blocks. Call it once
// in each frame that the game draws, and at least as often as the server ticks.
//
// If a hook panics, the next Update goes on with the hook after it.
func (c *Client) Update(now time.Time) {
	if c.updating {
		panic("netsync: a hook called Client.Update")
	}
	c.updating = true
	defer func() { c.updating = false }()
	c.runHooks() // any that a panic left

	c.passed = 0
	if !c.last.IsZero() {
		c.passed = min(max(now.Sub(c.last), 0), time.Hour)
	}
	c.last = now
	c.elapsed += c.passed

	// The player acted on what the last Update showed.
	c.sampler.noteFrame(int64(c.shownTick()*viewsPerTick), c.pace)
	c.clock.pass(c.passed)
	if c.ended == nil {
		c.receive()
	}
	c.clock.advance(c.inbox.newest.frame, c.config.Immediate)
	if c.ended != nil {
		c.clock.frame = max(c.clock.frame, float64(c.inbox.newest.frame))
	}
	c.present(c.ended != nil)
	c.predict()
	if c.Joined() {
		c.sendDatagrams()
	}
	c.finishUpdate()
}

func (c *Client) receive() {
	conn := c.conn
	closed := conn.Closed() // first, so that what came before it is read
	drained := c.receiveMessages()
	if c.ended != nil || c.conn != conn {
		return
	}
	c.stats.Ping = conn.RoundTrip()
	c.receiveDatagrams()
	switch {
	case closed != nil && drained:
		c.disconnect(*closed)
	case c.elapsed-c.heard > c.config.Timeout:
		c.disconnect(Disconnect{Lost, "the server timed out"})
	}
}

// receiveMessages reports whether it has read all that there are.
func (c *Client) receiveMessages() bool {
	for range readsAtOnce {
		if c.nextWorld != nil {
			c.changeWorld()
		}
		if c.ended != nil {
			return false
		}
		data, ok := c.conn.ReceiveMessage()
		if !ok {
			return true
		}
		c.stats.Received += int64(len(data))
		c.noteDelivered(len(data))
		c.heard = c.elapsed
		if why := c.readMessage(data); why != nil {
			c.nextWorld = nil
			c.disconnect(*why)
		}
	}
	return false
}

func (c *Client) receiveDatagrams() {
	newest := c.inbox.newest.frame
	for range readsAtOnce {
		data, ok := c.conn.ReceiveDatagram()
		if !ok {
			break
		}
		c.stats.Received += int64(len(data))
		if !c.joined {
			continue
		}
		c.heard = c.elapsed
		if why := c.readDatagram(data); why != nil {
			c.disconnect(*why)
			return
		}
	}
	c.stats.Loss = float32(c.meter.Loss())
	if c.inbox.newest.frame > newest {
		c.clock.noteArrival(c.inbox.newest.frame)
	}
}

func (c *Client) noteDelivered(bytes int) {
	c.delivered += int64(bytes + session.PacketOverhead)
	c.inbox.reports = repeatedReports
}

func (c *Client) setPace(pace session.Pace) {
	c.pace = pace
	c.clock.setRate(c.frameRate())
}

// sendBytes sends a message, and ends the connection if it cannot.
func (c *Client) sendBytes(message []byte) {
	if c.conn.SendMessage(message) == nil {
		c.stats.Sent += int64(len(message))
	} else if c.conn.Closed() == nil { // otherwise receive ends it, once it has read the rest
		c.disconnect(Disconnect{Lost, "the server stopped reading"})
	}
}

func (c *Client) reply(w *bitio.Writer) {
	c.bytes = w.Append(c.bytes[:0])
	c.sendBytes(c.bytes)
}
