package netsync

import (
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/feed"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// TickTimes divides up the real time that a server's tick took.
type TickTimes struct {
	Receive  time.Duration // sessions, commands and steps of input
	Simulate time.Duration
	Capture  time.Duration
	Send     time.Duration // selecting and encoding for every client
}

// TickTimes returns how long the parts of the last tick took.
func (s *Server) TickTimes() TickTimes { return s.times }

// Step runs one tick: it takes in what clients sent, steps the world, and sends to them.
func (s *Server) Step() {
	watch := stopwatch{time.Now()}
	s.startTurn(false)
	defer s.endTurn()

	s.learners.StartFitting()
	s.applyTunings()
	s.receive()
	s.runSteps()
	s.times.Receive = watch.lap()

	s.stepWorld()
	s.times.Simulate = watch.lap()
	if s.abandoned {
		s.afterStep()
		return
	}

	s.capture()
	s.times.Capture = watch.lap()

	s.send()
	s.sendContent()
	s.keepAlive()
	s.times.Send = watch.lap()
	s.afterStep()
}

// Idle keeps clients connected and runs their commands, without stepping the
// world. In a pause it also sends them events and changes. An [ecs.Loop] calls it.
func (s *Server) Idle() {
	s.startTurn(true)
	defer s.endTurn()
	s.receive()
	if s.clock.Pace().Paused && !s.abandoned {
		s.settleRelations()
	}
	if s.clock.Pace().Paused && !s.abandoned { // a removal hook may have closed the server
		s.capture()
		s.send()
	}
	s.sendContent()
	s.keepAlive()
	s.afterStep()
}

func (s *Server) afterStep() {
	if s.config.AfterStep != nil {
		s.config.AfterStep()
	}
	s.unfinished = false
}

// Panicked reports whether the last Step or Idle ended in a panic. The world may then be half changed, and should not be saved.
func (s *Server) Panicked() bool { return s.unfinished && !s.running }

// settleRelations stands in for the end of a tick, so that no frame of a pause has an orphan or a cycle.
func (s *Server) settleRelations() {
	if raw := s.world.Raw(); raw.HasParents() && raw.Unsettled() {
		announce(s.world, session.Action{Kind: session.Settled})
		_ = raw.SettleRelations() // Idle is called between ticks
	}
}

func (s *Server) startTurn(idle bool) {
	s.clock.Turn(time.Second/time.Duration(s.store.Timeline.Rate), idle)
	s.running = true
	s.unfinished = true
	s.rules.startTurn()
	s.logs.startTurn(s.clock.Now())
}

func (s *Server) endTurn() {
	s.running = false
	s.rules.endTurn()
}

func (s *Server) stepWorld() {
	announce(s.world, session.Action{Kind: session.Ticking})
	s.world.Step()
	announce(s.world, session.Action{Kind: session.Ticked})
}

func (s *Server) capture() {
	s.collectAnswers()
	s.index.AddressPending()
	s.askForClusters()
	s.store.KeepPast(len(s.peers), s.rewindSpeed())
	s.aimAll()
	s.store.Capture(&s.pool, s.index.RegionAround(s.sending.viewers))
	s.index.Update(&s.pool)
	if s.feed.Active() {
		s.feed.Publish(s.store.Describe())
	}
}

func (s *Server) askForClusters() {
	s.clustersAsked = true
	if clusters := s.config.Clusters; clusters != nil {
		s.index.SetClusters((*interest.Clusters)(clusters(s.world)))
	}
}

// rewindSpeed returns the speed for which the past is kept. A journal does not say how fast its world ran.
func (s *Server) rewindSpeed() float64 {
	if len(s.peers) > 0 && s.peers[0].recorded {
		return session.Fastest
	}
	return s.clock.Pace().Speed
}

// unpublished returns the last frame again if events have been emitted since, or else nil.
func (s *Server) unpublished() *feed.Frame {
	if len(s.store.Events) == 0 {
		return nil
	}
	return s.store.Describe()
}

func (s *Server) keepAlive() {
	for _, p := range s.peers {
		if p.link != nil {
			p.link.KeepAlive()
		}
	}
}

type stopwatch struct{ last time.Time }

func (w *stopwatch) lap() time.Duration {
	before := w.last
	w.last = time.Now()
	return w.last.Sub(before)
}
