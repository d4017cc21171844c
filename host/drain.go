package host

import (
	"time"

	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
)

const (
	errDraining netsync.Refusal = "the server is about to shut down, and takes no new players"

	// lastMovesTime is the end of a drain, in which players are moved out of a match that has not ended.
	lastMovesTime = 5 * time.Second
)

// Drain takes no new players, and has [Server.Run] return once nobody is left or the time is up. A match plays on to its end,
// or until the time is nearly up. Then its players move to other servers of the fleet, as those of a world with no end do at once.
// Those of a stored world, and any who cannot be moved, come back when a server runs it again. A later call can only shorten the time.
func (s *Server) Drain(limit time.Duration) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	until := time.Now().Add(limit)
	if s.drainUntil.IsZero() || until.Before(s.drainUntil) {
		s.drainUntil = until
		s.log.Info("draining", "limit", limit.String())
	}
}

func (s *Server) draining() bool {
	_, draining := s.drainTimeLeft()
	return draining
}

func (s *Server) drainTimeLeft() (left time.Duration, draining bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return time.Until(s.drainUntil), !s.drainUntil.IsZero()
}

var afterDrain = farewell{reason: "it should be back soon", comeBack: true}

// checkDrained is the server's part.
func (s *Server) checkDrained() {
	if left, draining := s.drainTimeLeft(); draining && (left <= 0 || len(s.Rooms()) == 0) {
		s.end(afterDrain)
	}
}

// advanceDrain is a room's part. It ends the room once nobody is left who could be moved.
func (r *Room) advanceDrain() {
	s := r.server
	left, draining := s.drainTimeLeft()
	if !draining {
		return
	}
	if !r.toldOfDrain {
		r.toldOfDrain = true
		r.TellAll("server: shutting down within " + max(left, 0).Round(time.Second).String())
	}
	if len(r.visitors) > 0 && s.game.Over != nil && !r.hasRested() && left > lastMovesTime {
		return
	}
	waits := len(r.visitors) == 0 && r.hasTickets()
	for _, p := range r.net.Peers() {
		v := r.visitors[p]
		if !v.drained && s.fleet.Load() != nil && !r.storesWorld() {
			v.drained = true
			r.Move(join.Place{Map: r.rotation.fixed}, nil, p)
		}
		waits = waits || r.IsMoving(p)
	}
	if !waits {
		r.end(afterDrain)
	}
}
