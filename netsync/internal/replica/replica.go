// Package replica decodes what a server sends, keeps the versions, and shows them in a mirror world
// with interpolation. It knows nothing of input: a [Predictor] takes over what is shown ahead.
package replica

import (
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/feed"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// What a client holds for a server before it calls that server bad.
const (
	maxCustomShapes  = 1 << 14 // in use at once
	maxHeldWords     = 64 << 20
	maxWaitingEvents = 2 * session.MostItems
)

// Config sets up a [Replica].
type Config struct {
	// Immediate shows each state as it arrives.
	Immediate bool
	// Predicts says that the predictor takes over the entities that the server gives a role or a key.
	Predicts bool
	// NoSteps says that it predicts only commands, so it takes over only what they spawn.
	NoSteps bool
}

// StepReport is how a client's steps stood on the server at a frame.
type StepReport struct {
	packet.InputState
	// Tick is the frame's, and Ticks how many ran since the last frame.
	Tick, Ticks int64
}

// Predictor runs ahead of a replica.
type Predictor interface {
	// NextStep returns a number near those of the steps that the server names.
	NextStep() int64
	// BeginFrame passes on what a new frame says of steps.
	BeginFrame(report StepReport)
	// Confirm takes the server's copy of a step's effect, and returns the event to hold in its place.
	Confirm(e Event, step int64) Event

	// TakeOver starts to show an entity ahead. It may give it the handle of what stood in for it.
	TakeOver(e *Entity, key int64)
	// Release stops that.
	Release(e *Entity)
	// MarkStale says that the server's state of such an entity has changed.
	MarkStale()
	// Lead returns about how far it is ahead.
	Lead() time.Duration

	// Undo takes back what it has wrongly done to the server's entities.
	Undo()
	// Tune must call apply, which switches to the values of a tick.
	Tune(tick int64, apply func())
	// LeaveWorld forgets all that it shows.
	LeaveWorld()
	// Shapes yields the shapes that it holds, and reports whether yield wants more.
	Shapes(yield func(int) bool) bool
}

// Replica is a client's copy of a server's world. Others may read its exported fields.
type Replica struct {
	World    *ecs.World
	Protocol *layout.Protocol
	Timeline session.Timeline
	Pace     session.Pace
	Hooks    Hooks
	Feed     feed.Feed

	config      Config
	predictor   Predictor
	adapter     *layout.Adapter                         // nil unless the server has another schema
	channel     *session.Channel[session.QueuedCommand] // which counts reliable events
	emptyTables *coding.Tables
	epoch       int
	events      eventQueues
	unpublished unpublished
	derived     derivedDisplay
	passed      time.Duration // since the update before

	// These start again with each connection.
	entered      bool
	meter        session.LossMeter
	delivered    int64 // bytes, as the server's budget counts them
	tables       [2]heldTables
	tablesNumber int
	sendRate     int
	misfit       error // a value has arrived that the mirror cannot hold

	// These start again in each world.
	shapesKept int   // by the last sweep
	depth      int64 // frames for which the server may use a baseline
	inbox      inbox
	entities   entities
	clock      displayClock
	tunings    []packet.Tuning

	values                     []int64
	words, formerWords, arrays []uint64
}

// New returns the replica of a mirror world. [Replica.SetPredictor] and [Replica.Connect] must follow.
func New(w *ecs.World, protocol *layout.Protocol, channel *session.Channel[session.QueuedCommand], config Config) *Replica {
	r := &Replica{
		World: w, Protocol: protocol, Timeline: session.NewTimeline(w.Rate(), 0, 0),
		config: config, channel: channel, emptyTables: coding.NewTables(protocol.Contexts),
	}
	r.Hooks.prepare(protocol)
	r.Feed.Protocol = func() *layout.Protocol { return r.Protocol }
	r.Feed.Unpublished = r.describe
	return r
}

// HasSteps reports whether the predictor runs steps.
func (r *Replica) HasSteps() bool { return !r.config.NoSteps }

// Predicts reports whether it runs steps or commands.
func (r *Replica) Predicts() bool { return r.config.Predicts }

// SetPredicts says which it runs, from the next world on. It must come between two.
func (r *Replica) SetPredicts(steps, commands bool) {
	r.config.Predicts = steps || commands
	r.config.NoSteps = !steps
}

// SetAdapter takes that for the schema of a new connection's server, or nil. [Replica.EnterWorld] must follow.
func (r *Replica) SetAdapter(adapter *layout.Adapter) {
	r.adapter = adapter
	r.emptyTables = nil
}

// SetPredictor sets the one that the replica calls.
func (r *Replica) SetPredictor(p Predictor) { r.predictor = p }

// Connect starts on a new connection. What is shown stays until [Replica.LeaveWorld].
func (r *Replica) Connect() {
	r.entered = false
	r.tables = [2]heldTables{{Tables: r.emptyTables}}
	r.tablesNumber = 0
	r.meter = session.LossMeter{}
	r.delivered = 0
	r.sendRate = 0
	r.misfit = nil
	r.SetPace(session.Normal)
}

// Entered reports whether this connection has brought a world.
func (r *Replica) Entered() bool { return r.entered }

// SetPace takes the pace of the server's loop.
func (r *Replica) SetPace(pace session.Pace) {
	r.Pace = pace
	r.clock.setRate(r.frameRate())
	r.noteInterval()
}

func (r *Replica) frameRate() float64 { return r.Pace.FrameRate(r.Timeline.Rate) }

// EnterWorld starts afresh, after [Replica.LeaveWorld].
func (r *Replica) EnterWorld(start *packet.World) {
	if r.adapter != nil {
		r.Protocol = r.adapter.Protocol(start.Values)
	} else {
		_ = r.World.Raw().SetValues(start.Values) // there are as many as it needs
		r.Protocol = layout.New(r.World)
	}
	if r.emptyTables == nil {
		r.emptyTables = coding.NewTables(r.Protocol.Contexts)
		r.tables = [2]heldTables{{Tables: r.emptyTables}}
	}
	r.Timeline = session.NewTimeline(start.Rate, start.Frame, start.Tick)
	r.shapesKept = 0
	r.depth = int64(start.Depth)
	r.inbox = inbox{number: start.Number, newest: heldFrame{FrameID: start.FrameID}}
	r.inbox.newest.Number--
	r.clock = displayClock{frame: float64(start.Frame)}
	r.SetPace(r.Pace)
	r.tunings = nil
	r.entered = true
	r.Hooks.newWorld = true
	r.epoch++
}

// LeaveWorld empties the mirror, after showing the events that were still waiting. It runs hooks.
func (r *Replica) LeaveWorld() {
	r.publish()
	if r.events.waiting() > 0 {
		r.Show(true)
		r.Derive(0)
		r.RunHooks()
	}
	left := len(r.Hooks.left)
	for e := range r.entities.each {
		r.depart(e)
	}
	keepParents(slices.Collect(r.entities.each))
	sortChildrenFirst(r.Hooks.left[left:])
	r.underive()
	r.entities.active = nil
	r.entities.referrers = nil
	r.predictor.LeaveWorld()
	r.RunHooks()
	r.entities = entities{}
}

// Pass takes the real time since the last update, before anything is received.
func (r *Replica) Pass(passed time.Duration) {
	r.passed = passed
	r.clock.pass(passed)
}

// Advance moves the display clock on, once all that has arrived is read.
func (r *Replica) Advance() { r.clock.advance(r.inbox.newest.Frame, r.config.Immediate) }

// ShownTick returns the world's tick that the mirror shows, with a fraction.
func (r *Replica) ShownTick() float64 {
	tick := max(r.Timeline.Tick(r.clock.frame), 0)
	if r.Pace.Paused {
		return min(tick, float64(r.inbox.newest.Tick))
	}
	return tick
}

// Delay returns how far that is behind the newest frame, in real time.
func (r *Replica) Delay() time.Duration {
	return time.Duration(max(float64(r.inbox.newest.Frame)-r.clock.frame, 0) / r.frameRate() * float64(time.Second))
}

// Settled returns the last frame that had all that the client predicts, and the last step that the server had run by then.
func (r *Replica) Settled() (frame packet.FrameID, step int64) { return r.inbox.settled, r.inbox.step }

// Shows reports whether all the changes up to a frame are shown. The budget may hold one back, but not for a second.
func (r *Replica) Shows(frame int64) bool {
	informed := r.inbox.whole >= frame || float64(r.inbox.newest.Frame-frame) > r.frameRate()
	return informed && r.clock.frame >= float64(frame)
}

// CheckLoad returns an error if the replica has been given more than a client holds, or a value that does not fit.
func (r *Replica) CheckLoad() error {
	if r.misfit != nil {
		return r.misfit
	}
	if r.Protocol.NeedsSweep() {
		r.Protocol.Sweep(r.shapesInUse)
		r.shapesKept = r.Protocol.CustomShapes()
	}
	if r.entities.heldWords > maxHeldWords || r.events.waiting() > maxWaitingEvents || r.shapesKept > maxCustomShapes {
		return packet.Violation("it sent more than a client holds")
	}
	return nil
}

// shapesInUse yields the shape of all that the client holds or shows.
func (r *Replica) shapesInUse(yield func(int) bool) {
	each := func(s *layout.Shape) bool { return s == nil || yield(s.ID) }
	for e := range r.entities.each {
		if !each(e.placed) || !each(e.Shape) || !e.history.Shapes(yield) {
			return
		}
	}
	for _, state := range r.events.states {
		if !each(state.shape) {
			return
		}
	}
	for _, spare := range r.entities.spares {
		if !each(spare.shape) {
			return
		}
	}
	r.predictor.Shapes(yield)
}
