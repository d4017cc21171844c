package netsync

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/workers"
	"github.com/chitin-ecs/chitin/netsync/internal/encode"
	"github.com/chitin-ecs/chitin/netsync/internal/feed"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// Server steps a world and replicates it. It is an [ecs.Pacer], so an
// [ecs.Loop] runs it, and the world's handlers can find it with [ecs.Service].
type Server struct {
	config ServerConfig
	logs   logs
	clock  session.Clock
	*servedWorld
	next    *ecs.World // the world to change to
	running bool       // a Step or Idle
	// unfinished says that the last of those has not reached its end.
	unfinished bool
	times      TickTimes

	peers     []*Peer
	byKey     map[Key]*Peer
	byAccount map[string]*Peer
	// audience is those that may get an event: all that are not from a journal, and one that OnJoin has yet to admit.
	audience   []*interest.Viewer
	groups     interest.Groups
	peersMade  int64
	handshakes []*handshake
	schemas    otherSchemas
	arrivals   arrivals
	logins     logins

	commands serverCommands
	rules    recentRules
	feed     feed.Feed

	pool     workers.Pool
	sending  sending
	learners *encode.Learners

	step       Step
	effect     *Step      // while it emits one
	recipients Recipients // while an event is emitted to them
	addressed  []*interest.Viewer
	values     []int64
	words      []uint64
}

// arrivals is the connections that any goroutine may add to.
type arrivals struct {
	mutex   sync.Mutex
	waiting []Conn
	closed  *Disconnect // only the server's goroutine writes it
	count   int         // taken so far
}

// NewServer returns a server for a world. From now on, step the server in place of the world.
func NewServer(w *ecs.World, config ServerConfig) (*Server, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, byKey: map[Key]*Peer{}, byAccount: map[string]*Peer{}, groups: interest.Groups{}}
	s.logs.open(config.Log)
	first, err := s.newServedWorld(w)
	if err != nil {
		return nil, err
	}
	s.pool.OnPanic = s.logs.notePanic
	s.feed = feed.Feed{Protocol: func() *layout.Protocol { return s.protocol }, Unpublished: s.unpublished, Warn: s.logs.warnOnce}
	s.commands.handlers = make([]commandHandlers, len(first.protocol.Commands))
	s.commands.functions, err = byCommand(w, config.Commands)
	if err != nil {
		return nil, err
	}
	s.learners = encode.NewLearners(first.protocol.Contexts)
	s.prepareSending()
	s.enter(first, 1, 1)
	return s, nil
}

// World returns the world that the server steps.
func (s *Server) World() *ecs.World { return s.world }

// Rate returns that world's ticks in a second.
func (s *Server) Rate() int { return s.world.Rate() }

// Peers returns the clients in the order that they joined, with those that may yet reconnect.
func (s *Server) Peers() []*Peer { return slices.Clone(s.peers) }

// Accept takes a new connection, whose client joins during a later Step. Any goroutine may call it.
func (s *Server) Accept(conn Conn) {
	a := &s.arrivals
	a.mutex.Lock()
	defer a.mutex.Unlock()
	switch {
	case a.closed != nil:
		conn.Close(*a.closed)
	case len(a.waiting) >= maxHandshakes:
		conn.Close(tooManyHandshakes)
	default:
		a.waiting = append(a.waiting, conn)
	}
}

// ChangeWorld moves every client to another world of the same schema, such as
// the next map, at the start of the next Step. They stay connected, and keep their teams and groups.
func (s *Server) ChangeWorld(w *ecs.World) error {
	next, err := s.newServedWorld(w)
	if err != nil {
		return err
	}
	if next.fingerprint != s.fingerprint {
		return errors.New("netsync: the new world has another schema")
	}
	s.next = w
	s.store.Ending = true
	s.carryRules(next)
	return nil
}

// Elapse takes the real time that has passed, and the pace that clients are to follow. An [ecs.Loop]
// calls it. Without it, each Step or Idle counts as one tick's length, and an Idle as a pause.
func (s *Server) Elapse(elapsed time.Duration, speed float64, paused bool) {
	s.clock.Elapse(elapsed, session.Pace{Speed: speed, Paused: paused})
}

// Skip takes the real time that an [ecs.Loop] has dropped after a stall. It
// counts for the limits of commands, since clients went on sending, and for nothing else.
func (s *Server) Skip(skipped time.Duration) {
	before := s.clock.WithSkipped()
	s.clock.Skip(skipped)
	for _, p := range s.peers {
		if p.link != nil {
			p.limiter.NoteSilence(before-p.link.Silence(), s.clock.WithSkipped())
		}
	}
}

// Teleport marks an entity's move on this tick as a jump. Clients snap to the
// new place, and [Rewind] never finds it on the way there.
func (s *Server) Teleport(e ecs.Entity) { s.store.Teleport(e) }

// SetOwner makes an entity a client's own, or with nil nobody's. An owner sees the entity,
// unless it is the child of one that it does not see, and gets all of its replicated fields.
func (s *Server) SetOwner(e ecs.Entity, owner *Peer) {
	if owner == nil || owner.gone {
		s.index.SetOwner(e, nil)
	} else {
		s.index.SetOwner(e, &owner.viewer)
	}
}

// Owner returns an entity's owner, or nil.
func (s *Server) Owner(e ecs.Entity) *Peer {
	if viewer := s.index.Owner(e); viewer != nil {
		return viewer.Client.(*Peer)
	}
	return nil
}

// Close tells every client that the server is shutting down, and why. First it runs
// the commands that have arrived, unless it is called during a tick, and sends the
// reliable events that wait. OnLeave runs for each, and later connections are turned away.
func (s *Server) Close(reason string) {
	why := Disconnect{Shutdown, reason}.cleaned()
	s.arrivals.mutex.Lock()
	wasOpen := s.arrivals.closed == nil
	s.arrivals.closed = &why
	s.arrivals.mutex.Unlock()
	s.startHandshakes()
	for _, h := range s.handshakes {
		h.conn.Close(why)
	}
	s.handshakes = nil
	s.cancelLogins(why)
	if wasOpen && !s.running {
		s.receiveMessages()
	}
	for _, p := range s.Peers() {
		p.close(why)
	}
	s.removeDeparted()
	s.stopObserving()
	s.abandoned = true
}
