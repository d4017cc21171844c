package netsync

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/download"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/predict"
	"github.com/chitin-ecs/chitin/netsync/internal/replica"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// ClientConfig sets up a [Client]. The zero value works.
type ClientConfig struct {
	// Greeting is any text for the server's OnJoin, such as a name, up to 1,024 bytes.
	Greeting string
	// Token is for the server's [ServerConfig.Login], up to 16 KiB. No log or recording gets it. See [Client.SetToken].
	Token string
	// Steps are the server's [ServerConfig.Steps], or those of them to predict. With none, no step is predicted.
	Steps []StepFunc
	// Commands are the server's [ServerConfig.Commands], or those of them to predict.
	Commands []CommandFunc
	// Version is the game's own number for this release, for [ServerConfig.LeastVersion].
	Version int
	// StepsVersion names what Steps and Commands do. On a server with another one, they do not run.
	StepsVersion int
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
	fingerprint uint64

	session    session.Client
	replica    *replica.Replica
	predictor  *predict.Predictor
	commands   clientCommands
	download   download.Receiver
	adopted    string   // the encoded schema of the server that the mirror is for, unless that is its own
	hasEntered bool     // a world in this session, on any of its connections
	input      []uint64 // in the client's own words
	inputGiven []bool   // by package

	last     time.Time
	elapsed  time.Duration // the sum of every Update's
	updating bool

	// These start again with each connection.
	conn         Conn
	ended        *Disconnect
	heard        time.Duration
	uplink       uplink
	nextWorld    *packet.World // one that has been read, while hooks run for the last
	lacksContent bool          // for the world that it was sent, so it has asked for no frames
	server       serverVersion
	misfit       error // of the input, until the next Update

	step   Step
	writer bitio.Writer
	steps  packet.StepWriter
	bytes  []byte
	batch  packet.Batch
	words  []uint64
}

// NewClient returns a client that starts to join the server at the other end of conn.
func NewClient(schema *ecs.Schema, conn Conn, config ClientConfig) (*Client, error) {
	if len(config.Greeting) > packet.MaxGreetingBytes {
		return nil, fmt.Errorf("netsync: the greeting has %d bytes, and the limit is %d", len(config.Greeting), packet.MaxGreetingBytes)
	}
	if config.Timeout < 0 {
		return nil, errors.New("netsync: the time-out cannot be negative")
	}
	config.Timeout = cmp.Or(config.Timeout, defaultTimeout)
	w := ecs.NewWorld(schema, ecs.Mirror())
	protocol, err := newProtocol(w)
	if err != nil {
		return nil, err
	}
	c := &Client{config: config, world: w, fingerprint: w.Raw().Model().Fingerprint()}
	if err := c.SetToken(config.Token); err != nil {
		return nil, err
	}
	c.session.Version = config.Version
	c.input = make([]uint64, len(protocol.Input.Lanes))
	c.inputGiven = make([]bool, len(protocol.Inputs))
	c.commands.warned = map[string]bool{}
	c.commands.functions, err = byCommand(w, config.Commands)
	if err != nil {
		return nil, err
	}
	c.replica = replica.New(w, protocol, &c.session.Channel, replica.Config{
		Immediate: config.Immediate, Predicts: len(config.Steps)+len(config.Commands) > 0, NoSteps: len(config.Steps) == 0,
	})
	c.replica.Feed.Warn = func(what, about string) { slog.Warn(what, "about", about) }
	c.predictor = predict.New(c.replica, c.runStep)
	c.predictor.SetCommandFunc(c.runCommand)
	c.session.OnUndelivered = c.replica.Hooks.QueueUndelivered
	w.Raw().Observe(ecs.Observer{Changed: c.predictor.NoteChange, Holder: "a client"})
	ecs.Provide(w, c.replica)
	ecs.Provide(w, &c.download)
	ecs.Provide(w, &c.replica.Feed)
	c.Reconnect(conn)
	return c, nil
}

// World returns the mirror, which is the same world for the life of the client.
// It holds the values to draw. A game may add plain components and entities of its own.
func (c *Client) World() *ecs.World { return c.world }

// Avatar returns the entity that this client plays, or [ecs.None].
func (c *Client) Avatar() ecs.Entity {
	if avatar := c.replica.Avatar(); avatar != nil {
		return avatar.Handle
	}
	return ecs.None
}

// Joined reports whether the server has admitted this client, and the connection still stands.
// It is false while the client downloads the content of the server's world.
func (c *Client) Joined() bool { return c.isConnected() && !c.lacksContent }

func (c *Client) isConnected() bool { return c.replica.Entered() && c.ended == nil }

// Err returns the [Disconnect] that ended the connection, or nil. The
// Update that sets it first runs the hooks of all the events that had arrived.
func (c *Client) Err() error {
	if c.ended == nil {
		return nil
	}
	return *c.ended
}

// Stats returns the figures of all the client's connections.
func (c *Client) Stats() Stats {
	stats := statsOf(c.session.Traffic)
	stats.Corrections = c.predictor.Corrections
	stats.LateInputs = c.predictor.LateInputs
	return stats
}

// Now returns the server's time that the mirror shows, which moves smoothly between ticks.
func (c *Client) Now() ecs.Time {
	return ecs.Time(c.replica.ShownTick() * 1000 / float64(c.replica.Timeline.Rate))
}

// Delay returns how far that time is behind the newest state that has arrived, in real time.
func (c *Client) Delay() time.Duration { return c.replica.Delay() }

// Speed returns the speed of the server's loop: how many of the world's seconds pass in a real one.
func (c *Client) Speed() float64 { return c.replica.Pace.Speed }

// Paused reports whether the server's loop is paused. Input does nothing then.
func (c *Client) Paused() bool { return c.replica.Pace.Paused }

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
	c.replica.RunHooks() // any that a panic left

	passed := c.pass(now)
	c.predictor.Sample()
	c.replica.Pass(passed)
	c.download.Pass(c.elapsed)
	if c.ended == nil {
		c.receive()
	}
	c.fetchContent()
	if c.misfit != nil && c.Joined() {
		c.disconnect(disconnectFor(c.misfit))
	}
	c.replica.Advance()
	c.replica.Show(c.ended != nil)
	c.predict(passed)
	c.replica.Derive(passed)
	if c.isConnected() {
		c.sendDatagrams()
	}
	c.replica.RunHooks()
	c.deliverAnswers()
}

// pass returns the real time since the last Update.
func (c *Client) pass(now time.Time) (passed time.Duration) {
	if !c.last.IsZero() {
		passed = min(max(now.Sub(c.last), 0), time.Hour)
	}
	c.last = now
	c.commands.noteTime(now)
	c.elapsed += passed
	return passed
}

// predict takes the steps that are due, and shows their results.
func (c *Client) predict(passed time.Duration) {
	c.predictor.Reconcile()
	c.predictCommands()
	if c.Joined() {
		for range c.predictor.Due(passed) {
			c.replica.ApplyTunings(func(t packet.Tuning) bool { return t.Step <= c.predictor.NextStep() && c.replica.HasSteps() })
			c.predictor.Step()
		}
	}
	c.predictor.Show(passed)
}

func (c *Client) runStep(avatar ecs.Entity, number int64, replay bool, input []uint64) {
	c.step = Step{
		World: c.world, Entity: avatar, Number: number, Predicting: true, Replay: replay, View: Moment{world: c.world},
		protocol: c.replica.Protocol.Own(), client: c, input: c.replica.Protocol.InputToOwn(input),
	}
	c.step.run(c.config.Steps)
}

func (c *Client) inputWorld() *ecs.World { return c.world }
func (c *Client) scratch() *[]uint64     { return &c.words }

func (c *Client) setInput(record int, words []uint64) {
	copy(c.input[c.replica.Protocol.Own().Inputs[record].First:], words)
	c.inputGiven[record] = true
	c.passInput()
}
