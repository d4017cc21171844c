// Package encode turns what each client may see into datagrams and reliable events. It keeps each
// client's baselines, priorities and code tables. It reads versions from a store, and never the world.
package encode

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// Client is what is kept for one client across its connections.
type Client struct {
	// Budget is the most bytes in a second.
	Budget int

	viewer  *interest.Viewer
	session *session.Session[Event]
	stream  *stream // nil while it is not connected

	// bound is how many events have their references for the present connection and world.
	bound         int64
	overflowed    bool
	droppedEvents int64
	learner       *coding.Learner // nil on a crowded server
	answers       session.Channel[answer]
}

// stream is what is kept for one connection.
type stream struct {
	link *session.Link

	emptyTables     *coding.Tables
	tables, offered *coding.Tables
	tablesNumber    int
	learning        learning

	sentLog

	// These start again in each world.
	ready bool
	slots
	skipping skipping
	// events holds the unreliable ones for the next frame that is sent, and eventEnds where each ends.
	events    bitio.Writer
	eventEnds []int
	awaited   awaited
	predicted predictedCommands
}

// NewClient returns a client with no connection.
func NewClient(viewer *interest.Viewer, events *session.Session[Event], budget int) *Client {
	return &Client{Budget: budget, viewer: viewer, session: events}
}

// Connect starts on a new link, with tables that have no codes. [Client.StartWorld] must follow.
func (c *Client) Connect(link *session.Link, empty *coding.Tables) {
	c.stream = &stream{link: link, emptyTables: empty, tables: empty}
}

// Disconnect forgets the link, and returns the view that it had.
func (c *Client) Disconnect() *interest.View {
	view := c.viewer.View
	c.stream.unwatchAll()
	c.stream = nil
	c.viewer.View = nil
	return view
}

// StartWorld forgets all that the client held, as of a store's last frame, and returns the number of its next datagram.
// It gets no frames until [Client.Ready].
func (c *Client) StartWorld(store *capture.Store) int64 {
	s := c.stream
	s.unwatchAll()
	c.viewer.View = interest.NewView()
	c.bound = c.session.Queued() - int64(c.session.Waiting())
	s.ready = false
	s.slots = slots{view: c.viewer.View, store: store}
	s.skipping = skipping{}
	s.awaited = awaited{}
	s.predicted = predictedCommands{}
	c.answers.Rewind()
	s.restart(store.Frame, store.Tick)
	s.clearEvents()
	return s.nextNumber
}

// Ready notes that the client has started in the world, and reports whether that is news.
func (c *Client) Ready() bool {
	news := !c.stream.ready
	c.stream.ready = true
	return news
}

// IsReady reports whether the client gets frames.
func (c *Client) IsReady() bool { return c.stream != nil && c.stream.ready }

// Overflowed reports whether its channel could not take an event, which ends the session.
func (c *Client) Overflowed() bool { return c.overflowed }

// DroppedEvents returns how many unreliable events did not fit its budget.
func (c *Client) DroppedEvents() int64 { return c.droppedEvents }

// Reference returns how the client names an entity that it holds, or 0.
func (c *Client) Reference(e ecs.Entity) int64 {
	if c.stream == nil {
		return 0
	}
	slot, ok := c.viewer.View.Slot(e)
	if !ok {
		return 0
	}
	return packet.Reference(int(slot), c.stream.states[slot].since)
}

// Unsent reports whether the client has yet to be sent the newest version of what is in a slot.
func (c *Client) Unsent(slot int32) bool {
	return c.stream.states[slot].lastSent < c.stream.states[slot].changed
}

// Unacknowledged returns how many frames are remembered for the client, and the number of its next datagram.
func (c *Client) Unacknowledged() (frames int, nextNumber int64) {
	return len(c.stream.sent), c.stream.nextNumber
}

// Release frees what a client that has left for good no longer needs.
func (c *Client) Release() {
	c.learner = nil
	c.ForgetAnswers()
	c.viewer.Events = nil
}
