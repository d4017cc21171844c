package predict

import (
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/replica"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// RunFunc applies one step of input to an avatar. The input is only lent.
type RunFunc func(avatar ecs.Entity, number int64, replay bool, input []uint64)

// Predictor makes a client's steps, and runs them ahead of its replica. It is that replica's [replica.Predictor].
type Predictor struct {
	// Ping is the round trip, which its owner keeps up to date.
	Ping time.Duration
	// These count wrong predictions, and the steps that came too late for the server.
	Corrections, LateInputs int64

	replica    *replica.Replica
	run        RunFunc
	runCommand CommandFunc
	sampler    sampler
	effects    playedEffects
	edited     [][]int // by command, the components that it has edited
	prediction

	values       []int64
	input, words []uint64
	copied       mirrorCopy
}

// prediction starts again in each world.
type prediction struct {
	entities []*predictedEntity
	settled  int64  // the frame last compared with
	tunedAt  int64  // the tick of the last new values
	expected uint64 // the outcome of the last step that the server has run
	// stale says that the server's state has changed, and disturbed that it did so in a way that no step could foresee.
	stale, disturbed bool
	changes          []stepChange

	commands    []*command
	commandsRun int64 // by the frame last compared with
	overlays    []*overlay
	rebased     bool // an overlay's base has changed

	// These are for the running step or command.
	running    *command
	stepping   bool
	stepNumber int64
	teleported bool
}

// New returns a predictor, and makes it the replica's.
func New(r *replica.Replica, run RunFunc) *Predictor {
	p := &Predictor{replica: r, run: run}
	p.TakeProtocol()
	r.SetPredictor(p)
	return p
}

// TakeProtocol starts afresh, with no input, for a replica whose server has another schema.
func (p *Predictor) TakeProtocol() {
	p.edited = make([][]int, len(p.replica.Protocol.Commands))
	p.effects = playedEffects{}
	p.sampler = sampler{}
	p.sampler.prepare(p.replica.Protocol)
}

// EnterWorld numbers the next step.
func (p *Predictor) EnterWorld(step int64) { p.sampler.restart(step) }

// LeaveWorld is for the replica.
func (p *Predictor) LeaveWorld() {
	p.dropSpawns(func(*predictedEntity) bool { return true })
	p.prediction = prediction{}
}

// MarkStale is for the replica.
func (p *Predictor) MarkStale() { p.stale = true }

// Lead returns about how far what the client predicts is ahead of the rest.
func (p *Predictor) Lead() time.Duration {
	r := p.replica
	steps := (startingSlack*stepTime + time.Second/time.Duration(r.Timeline.Rate)).Seconds() / r.Pace.Speed
	return p.Ping + r.Delay() + time.Duration(steps*float64(time.Second))
}

// Tune is for the replica. What the new values do to a predicted entity becomes a part of its state.
func (p *Predictor) Tune(tick int64, apply func()) {
	p.restore()
	apply()
	for _, e := range p.entities {
		if e.stepped {
			p.replica.Protocol.Gather(e.shape, e.handle, e.words)
		}
	}
	p.tunedAt = tick // until then the server's state is from before the switch
}

// Sample takes the input of a frame that the game drew, in which the player acted on what the replica last showed.
func (p *Predictor) Sample() {
	p.sampler.noteFrame(int64(p.replica.ShownTick()*session.ViewsPerTick), p.replica.Pace)
}

// Due returns how many times to call [Predictor.Step], after some real time.
func (p *Predictor) Due(passed time.Duration) int {
	r := p.replica
	if !r.Protocol.HasInput() || r.Pace.Paused {
		return 0
	}
	count := p.sampler.due(passed, p.Ping, r.Pace.Speed, r.Timeline.Rate)
	if count > 0 {
		p.restore()
	}
	return count
}

// Step takes the next step, and runs it.
func (p *Predictor) Step() { p.runStep(p.takeStep(), false) }

// TickBefore returns the last tick that the server is expected to have run when it runs a step.
func (p *Predictor) TickBefore(step int64) int64 {
	settled, _ := p.replica.Settled()
	cadence := &p.sampler.cadence
	if !cadence.aligned {
		return settled.Tick
	}
	return max(p.replica.Timeline.TickBefore(step+cadence.offset), settled.Tick)
}

// Teleport marks the avatar's move in the running step as a jump.
func (p *Predictor) Teleport() { p.teleported = true }

// Show puts in the world the values to draw, after some real time.
func (p *Predictor) Show(passed time.Duration) {
	for _, e := range p.entities {
		p.words = e.at(p.sampler.time(), p.words)
		e.smoothing.Apply(e.shape, p.words, passed)
		p.replica.Protocol.Scatter(e.shape, e.handle, p.words)
	}
	p.showOverlays()
	p.mendParents()
}

// restore puts exact states in the world, in place of those to draw.
func (p *Predictor) restore() {
	for _, e := range p.entities {
		if e.stepped {
			p.replica.Protocol.Scatter(e.shape, e.handle, e.words)
		}
	}
	p.showOverlays()
}

func (p *Predictor) runStep(s *step, replay bool) {
	r := p.replica
	p.teleported = false
	if avatar := r.Avatar(); avatar != nil && avatar.Predicted() && r.World.Alive(avatar.Handle) {
		p.runFor(avatar.Handle, s, replay)
	}
	s.outcome = 0
	p.entities = slices.DeleteFunc(p.entities, func(e *predictedEntity) bool {
		switch {
		case e.stepped:
			p.takeResult(e, s.number)
			s.outcome += outcome(e.handle, e.shape, e.words)
		case e.shape == nil:
			return !p.takeSpawn(e, s.number)
		}
		return false
	})
}

func (p *Predictor) runFor(avatar ecs.Entity, s *step, replay bool) {
	p.stepping = true
	defer func() { p.stepping = false }()
	p.stepNumber = s.number
	p.input = p.replica.Protocol.Input.Restore(p.input[:0], s.values, p.replica.Resolve)
	p.run(avatar, s.number, replay, p.input)
}

// takeResult reads from the world what a step has made of an entity, rounded as the server does.
func (p *Predictor) takeResult(e *predictedEntity, step int64) {
	protocol := p.replica.Protocol
	protocol.RoundPredicted(e.shape, e.handle)
	copy(e.before, e.words)
	protocol.Gather(e.shape, e.handle, e.words)
	e.step = step
	p.noteJumps(e)
}

// noteJumps keeps an entity from being drawn on its way across a teleport, or a change of what it is derived from.
func (p *Predictor) noteJumps(e *predictedEntity) {
	for _, d := range e.shape.Derivations {
		if e.before[d.While] != e.words[d.While] {
			layout.CopyLanes(e.before, e.words, d.Own)
			e.smoothing.Forget(d.Own)
		}
	}
	if p.teleported && e.confirmed == p.replica.Avatar() {
		copy(e.before, e.words)
		e.snap()
	}
}

// takeSpawn reads the first state of what a step has spawned, and reports whether it still exists.
func (p *Predictor) takeSpawn(e *predictedEntity, step int64) bool {
	shape := p.replica.Protocol.ShapeOfEntity(e.handle)
	if shape == nil {
		return false
	}
	clear(layout.Resize(&p.words, shape.Width()))
	p.replica.Protocol.Gather(shape, e.handle, p.words)
	e.reset(shape, p.words, step)
	p.replica.Hooks.QueueEnter(e.handle)
	return true
}
