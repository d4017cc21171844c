package netsync

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/encode"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// servedWorld is all that a server holds about one world.
type servedWorld struct {
	world       *ecs.World
	protocol    *layout.Protocol
	fingerprint uint64
	// firstValues are the kinds' values that the protocol's baselines have.
	firstValues []uint64

	store         *capture.Store
	index         *interest.Index
	past          drawnPast
	stopObserving func()
	clustersAsked bool
	abandoned     bool // by Close, so the store no longer hears of its changes

	stepsRunUntil int64           // the last tick whose steps of input have run
	tunings       []packet.Tuning // that wait
	tuned         packet.Tuning   // the last that applied, for those who join later
}

// newServedWorld checks a world, and changes nothing in it.
func (s *Server) newServedWorld(w *ecs.World) (*servedWorld, error) {
	protocol, err := newProtocol(w)
	if err != nil {
		return nil, err
	}
	served := &servedWorld{world: w, protocol: protocol, fingerprint: w.Raw().Model().Fingerprint(), firstValues: w.Raw().Values()}
	if err := packet.CheckValues(served.firstValues); err != nil {
		return nil, fmt.Errorf("netsync: %w", err)
	}
	position, err := s.config.Position.in(w)
	if err != nil {
		return nil, err
	}
	team, err := s.config.Team.in(w)
	if err != nil {
		return nil, err
	}
	served.store = capture.New(w, protocol, capture.Config{
		Position: position, Team: team,
		HasSteps: len(s.config.Steps) > 0, MaxRewind: s.config.MaxRewind, Warn: s.logs.warnOnce,
	})
	served.index = interest.NewIndex(w, served.store, s.interestConfig())
	return served, nil
}

func newProtocol(w *ecs.World) (*layout.Protocol, error) {
	p := layout.New(w)
	if words := len(p.Input.Lanes); words > packet.MaxInputWords {
		return nil, fmt.Errorf("netsync: the input has %d words, and the limit is %d", words, packet.MaxInputWords)
	}
	return p, nil
}

func (s *Server) interestConfig() interest.Config {
	config := interest.Config{Rules: map[ecs.Kind]interest.Rule{}, Radius: s.config.Radius, Position: s.config.Position.read.Entity, Warn: s.logs.warnOnce}
	for kind, rule := range s.config.Rules {
		config.Rules[kind] = rule.forViewers()
	}
	if visible := s.config.Visible; visible != nil {
		config.Visible = func(c interest.Client, e ecs.Entity, at mgl32.Vec3) bool { return visible(c.(*Peer), e, at) }
	}
	return config
}

// changeWorld leaves the present world, once its reliable events are on their way.
func (s *Server) changeWorld() {
	next, err := s.newServedWorld(s.next) // again, as the game may have tuned it since
	s.next = nil
	s.store.Ending = false
	if err != nil {
		s.logs.warnings.Error("the server stays in its world", "err", err)
		return
	}
	if s.config.OnChangeWorld != nil {
		s.config.OnChangeWorld(next.world)
	}
	if s.abandoned { // the hook has closed the server
		return
	}
	for _, p := range s.peers {
		p.flushEvents(p.roomBeforeNextWorld())
	}
	if s.feed.Active() {
		s.feed.Publish(s.unpublished())
	}
	s.stopObserving()
	s.index.EndSubscriptions()
	s.announceCarried(next.world)
	s.enter(next, s.store.Epoch+1, s.store.Frame+1)
}

// roomBeforeNextWorld returns the bytes of events that may go ahead of the next world without holding it up for long.
func (p *Peer) roomBeforeNextWorld() int {
	const seconds = 2
	if p.link == nil || p.isDownloading() {
		return 0
	}
	return int(min(seconds*p.link.Budget.LinkRate(), encode.Unlimited))
}

// enter makes a world the present one.
func (s *Server) enter(served *servedWorld, epoch int, frame int64) {
	s.servedWorld = served
	s.stepsRunUntil = s.world.Tick()
	s.store.Start(epoch, frame, s.index)
	s.stopObserving = s.world.Raw().Observe(ecs.Observer{
		Changed: served.noteChange, Reparented: s.index.Reparent, Emitted: s.noteEvent,
		Forgot: s.store.ForgetShapes, Warn: s.logs.undone, Holder: "a server",
	})
	ecs.Provide(s.world, s)
	ecs.Provide(s.world, &s.feed)
	ecs.Provide(s.world, session.Applier(s.applyRecorded))

	for _, p := range s.peers {
		p.viewer.LeaveWorld()
		p.formerView = nil
		if p.link != nil {
			p.steps.Restart()
			p.sendWorld()
		}
	}
	s.enterAll()
}

// enterAll runs OnEnter for each client.
func (s *Server) enterAll() {
	for _, p := range s.Peers() {
		if !p.gone { // a hook may have closed the server
			p.enter()
		}
	}
}

// noteChange hears of each entity that is created, reshaped or removed.
func (w *servedWorld) noteChange(e ecs.Entity) {
	w.index.AddressPending()
	w.store.NoteChange(e)
	w.index.NoteParents(e)
}

// noteEvent hears of each event as it is emitted.
func (s *Server) noteEvent(record *model.Record, subject ecs.Entity, words []uint64) {
	var author *interest.Viewer
	var step int64
	if s.effect != nil {
		author = &s.effect.Peer.viewer
		step = s.effect.effectStep()
	}
	if !s.clustersAsked { // walls hide the events of a world's first tick too
		s.askForClusters()
	}
	viewers := s.audienceOf(record, subject)
	event := s.store.AddEvent(record.ID, subject, words, step, len(viewers) > 0)
	s.store.Events[event].Directed = s.recipients != nil
	s.recipients = nil // as they are not those of what a hook emits in turn
	s.index.Address(event, viewers, author)
	if record.To == model.Teammates && s.config.Team.IsZero() {
		s.logs.warnOnce("an event is for a team, and ServerConfig has no Team, so only its subject's owner gets it", record.Name)
	}
}
