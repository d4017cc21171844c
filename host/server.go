package host

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/host/internal/metrics"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// ErrRestart is the result of [Server.Run] after the command restart. Close the server, and make another.
var ErrRestart = errors.New("host: a restart was asked for")

// Server runs a game's rooms. Any goroutine may call its methods, unless they say otherwise.
//
// Until [Server.Run] is called nothing runs by itself, and each turn of a room's loop
// also does the server's own work. So a test can drive it on virtual time, from one goroutine.
type Server struct {
	game    Game
	config  Config
	log     *slog.Logger
	started time.Time
	metrics *metrics.Metrics
	tuner   *inspect.Tuner // or nil
	db      *store.Store   // or nil

	identity quicnet.Identity
	udp, tcp net.Addr // where it listens for games and for browsers; either may be nil
	address  string   // that others are told
	webURL   string   // the same for browsers
	id       string

	// consoleMutex guards the console and what only its commands use.
	consoleMutex sync.Mutex
	console      *console.Console
	variables    variables
	consoleState
	settings atomic.Pointer[settings]
	lists    lists
	router   router
	health   health
	fleet    atomic.Pointer[Fleet]
	local    sync.Map // the keys given to Connect

	isReady, running atomic.Bool
	open             context.Context // ends as Close begins
	shut             func()
	asked            chan struct{} // closed once the server is to end
	workers          sync.WaitGroup
	closers          []func() error // run last first
	close            func() error

	// mutex guards the rest, and the fields of rooms that say so.
	mutex      sync.Mutex
	rooms      []*Room // the game's first, in its order
	finishing  []*Room // that have left those, and are being stored
	opening    map[string]chan struct{}
	roomsMade  uint64
	tickets    tickets
	drainUntil time.Time // zero unless it drains
	farewell   *farewell
}

// farewell is what clients are told as a server or a room ends.
type farewell struct {
	reason string
	// comeBack has them try the same place again.
	comeBack, restart bool
}

// New returns a server with its rooms open. It listens at once, and clients join once it runs. Close it afterwards.
func New(game Game, config Config) (*Server, error) {
	game, err := game.withDefaults(config)
	if err != nil {
		return nil, err
	}
	s := &Server{
		game: game, config: config, log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)), started: time.Now(),
		asked: make(chan struct{}), opening: map[string]chan struct{}{}, tickets: newTickets(),
	}
	s.open, s.shut = context.WithCancel(context.Background())
	s.close = sync.OnceValue(s.closeAll)
	s.metrics = metrics.New(game.Name, game.Version, s.gauges)
	s.router.wake = make(chan struct{}, 1)
	// Rooms come last, so that a server that cannot start leaves no recordings.
	for _, open := range []func() error{s.openLists, s.openConsole, s.openTuner, s.openIdentity, s.openSockets, s.chooseID, s.openMetrics, s.openDatabase, s.openRooms} {
		if err := open(); err != nil {
			return nil, errors.Join(err, s.Close("it could not start"))
		}
	}
	s.isReady.Store(true)
	if s.udp != nil {
		s.log.Info("listening", "address", s.udp.String(), "key", s.identity.Key().String())
	}
	s.logWeb()
	return s, nil
}

func (s *Server) path(names ...string) string { return join.Folder(s.config.Dir).Path(names...) }

func (s *Server) openTuner() (err error) {
	if s.config.Tune == "" {
		return nil
	}
	s.tuner, err = inspect.NewTuner(s.game.Schema, s.config.Tune, s.log)
	if err == nil {
		s.closers = append(s.closers, s.tuner.Close)
	}
	return err
}

func (s *Server) openIdentity() (err error) {
	s.identity = quicnet.NewIdentity()
	if s.config.Dir != "" {
		s.identity, err = quicnet.LoadIdentity(s.path("server.key"))
	}
	return err
}

// chooseID tells apart servers that share a key, as when their folders are copies.
func (s *Server) chooseID() error {
	sum := sha256.Sum256([]byte(s.identity.Key().String() + s.address))
	s.id = hex.EncodeToString(sum[:8])
	return nil
}

func (s *Server) openDatabase() (err error) {
	location := cmp.Or(s.config.Database, s.path("chitin.db"))
	switch {
	case s.game.Store == nil && s.config.Database != "":
		s.log.Warn("the game stores nothing, so the database is not used")
		return nil
	case s.game.Store == nil:
		return nil
	case location == "":
		return errors.New("the game stores its characters, so the server needs a folder or a database")
	case s.config.Database == "":
		if err := os.MkdirAll(s.config.Dir, 0o700); err != nil {
			return err
		}
	}
	ctx, stop := context.WithTimeout(s.open, closingTime)
	defer stop()
	s.db, err = store.Open(ctx, location)
	if err == nil {
		s.closers = append(s.closers, s.db.Close)
	}
	return err
}

// Connect returns a connection for a client in this process, whose key is an administrator's for this run.
func (s *Server) Connect(key netsync.Key) netsync.Conn {
	s.local.Store(key, true)
	serverEnd, clientEnd := netsync.Pipe(key)
	s.Accept(serverEnd)
	return clientEnd
}

func (s *Server) isLocal(key netsync.Key) bool {
	_, local := s.local.Load(key)
	return local
}

// acceptRemote keeps the network from the rights of a local key, which need not be a sound one.
func (s *Server) acceptRemote(conn netsync.Conn) {
	if s.isLocal(conn.Key()) {
		conn.Close(netsync.Disconnect{Cause: netsync.Refused, Text: "that key is the host's own"})
	} else {
		s.Accept(conn)
	}
}

// Address returns where the server listens and the key that it shows. The address is nil if it has no socket.
func (s *Server) Address() (net.Addr, netsync.Key) { return s.udp, s.identity.Key() }

// Log returns the server's, which is never nil.
func (s *Server) Log() *slog.Logger { return s.log }

// Rooms returns those that are open: the game's, in its order, and then those that were opened on demand.
func (s *Server) Rooms() []*Room {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.rooms)
}

// Run steps the rooms on the real clock, each on a goroutine of its own. It returns when ctx ends, when
// the command quit or restart runs, or when the server has drained. Call it once, and then [Server.Close].
func (s *Server) Run(ctx context.Context) error {
	s.mutex.Lock()
	s.running.Store(true)
	s.health.noteTurn()
	for _, r := range s.rooms {
		r.start()
	}
	s.mutex.Unlock()
	s.workers.Go(s.routeUntilClosed)
	s.workers.Go(s.runConsoleUntilClosed)
	select {
	case <-ctx.Done():
	case <-s.asked:
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch {
	case s.farewell == nil || !s.farewell.restart:
		return nil
	case slices.ContainsFunc(s.rooms, (*Room).isStuck):
		return errors.New("a room is stuck, so only a new process can restart the server")
	}
	return ErrRestart
}

// updateByHand is the server's own work, for a room that something other than Run steps.
func (s *Server) updateByHand() {
	if s.running.Load() || s.open.Err() != nil {
		return
	}
	s.route()
	s.updateConsole()
	select {
	case <-s.asked:
		s.endRooms()
	default:
	}
}

// end has Run return. The first farewell stands.
func (s *Server) end(f farewell) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.farewell == nil {
		s.farewell = &f
		close(s.asked)
	}
}

// Close tells the clients why the server ends, stores all, finishes its files and closes its sockets.
// If a command or draining has ended it, clients get the reason for that.
func (s *Server) Close(reason string) error {
	s.end(farewell{reason: reason})
	return s.close()
}

func (s *Server) closeAll() (err error) {
	s.shut()
	isStuck := false
	limit, stop := context.WithTimeout(context.Background(), closingTime+stallTime)
	defer stop()
	for _, r := range s.endRooms() {
		if !s.running.Load() {
			r.finish()
		}
		if r.awaitEnd(limit) {
			err = errors.Join(err, r.closeErr)
		} else {
			isStuck = true
			err = errors.Join(err, fmt.Errorf("the room %s is stuck, and has not been stored", r.name))
		}
	}
	if !isStuck {
		s.workers.Wait()
	}
	s.refuseWaiting()
	for _, closer := range slices.Backward(s.closers) {
		err = errors.Join(err, closer())
	}
	return err
}

func (s *Server) endRooms() []*Room {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, r := range s.rooms {
		r.end(*s.farewell)
	}
	return slices.Concat(s.finishing, s.rooms)
}

// now is a clock that does not go back.
func (s *Server) now() time.Duration { return time.Since(s.started) }
