package host

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"log/slog"
	"net"
	"path/filepath"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/demo"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

const (
	// DefaultPort is the UDP port of a server whose address names none.
	DefaultPort = "27960"
	// InspectAddress is any free port on loopback, for [Config.Inspect].
	InspectAddress = "127.0.0.1:0"
	// AsConfigured, as [Config.Bots], leaves their number to the config files.
	AsConfigured = -1
)

// Config sets up a [Server]. The zero value plays the built-in map, and opens no socket and no file.
type Config struct {
	// Maps is the rotation, as specs for [maps.Load]. If it is empty, the config files decide.
	Maps []string
	// Seed is that of the first match. Each later one has the next number.
	Seed uint64
	// Bots is how many players the two teams hold together, with bots in the places that people leave.
	Bots int
	// Trees is a file of behaviour trees for the bots, in place of the built-in ones.
	Trees string
	// Art is a folder like that of package assets, whose looks and sounds clients are sent.
	Art string
	// Load, if it names a file, is a save to go on from before the rotation.
	Load Source
	// Commands is a command line for the console, as in "+set", "intermission", "5s".
	Commands []string

	// Listen is a UDP address to serve QUIC on.
	Listen string
	// Dir keeps the server's key, config, saves and lists of keys. Give it a folder of its own.
	Dir string
	// Tune is a folder with the game's YAML files, whose values the server follows.
	Tune string
	// Inspect is an address for the inspector, whose URL goes to the log.
	Inspect string
	// Journals is a folder that gets a journal of each match.
	Journals string
	// Demo is a file that gets a demo of the whole server. An earlier one moves aside.
	Demo string

	Log *slog.Logger // may be nil
	Out io.Writer    // what the console prints; may be nil
}

// Server plays one match after another. The goroutine that runs its loop owns
// it, and others may call only the methods that say so.
type Server struct {
	config   Config
	log      *slog.Logger
	console  *console.Console
	settings settings
	people   people
	rotation rotation
	tuner    *inspect.Tuner
	art      sharedFiles

	round    *round
	net      *netsync.Server
	loop     *ecs.Loop
	listener *quicnet.Listener
	key      netsync.Key
	demo     *demo.Recorder
	opened   closers

	reclaimBy ecs.Time // 0 unless the round is from a save
	quit      *string  // the reason, once there is one
	stopped   context.Context
	stop      func()
	saveError string // the last that was logged

	local  sync.Map // the keys given to Connect
	played struct {
		sync.Mutex
		now, before *maps.Map
	}
}

// New returns a server with its first match ready. It listens at once, and
// clients join once its loop runs. Close it afterwards.
func New(config Config) (*Server, error) {
	s := &Server{config: config, log: orSilent(config.Log)}
	s.stopped, s.stop = context.WithCancel(context.Background())
	for _, open := range []func() error{s.openPeople, s.openConsole, s.readArt, s.openMatch, s.openInspector, s.openSocket, s.openRecordings} {
		if err := open(); err != nil {
			return nil, errors.Join(err, s.Close("it could not start"))
		}
	}
	return s, nil
}

func (s *Server) openMatch() (err error) {
	if s.config.Tune != "" {
		if s.tuner, err = inspect.NewTuner(game.Schema, s.config.Tune, s.log); err != nil {
			return err
		}
		s.opened.add(s.tuner.Close)
	}
	spec, err := s.firstMap()
	if err != nil {
		return err
	}
	if err := s.rotation.common.readTrees(s.config.Trees); err != nil {
		return err
	}
	r, err := firstRound(s.config.Load, spec, s.nextSetup(), s.tuner, s.log)
	if err != nil {
		return err
	}
	if s.config.Load.File != "" && s.config.Trees != "" { // so that a mistake in them shows now
		if _, err := newRound(r.arena, s.nextSetup(), nil); err != nil {
			return err
		}
	}
	r.arena.bundle, err = s.bundle(r.arena.Map)
	if err == nil {
		err = r.nameContent()
	}
	if err != nil {
		return err
	}
	r.Bots, r.Served = s.settings.bots.Get(), true
	s.net, err = r.serve(netsync.ServerConfig{
		MaxClients: maxClients + adminPlaces, Log: s.log, OnJoin: s.admit, OnLeave: s.forget,
	})
	if err != nil {
		return err
	}
	netsync.OnCommand(s.net, s.administer)
	s.loop = ecs.NewLoop(ticker{s})
	if s.begin(r); s.config.Load.File != "" {
		s.reclaimBy = r.world.Now() + ecs.Time(timeToReclaim)
	}
	return nil
}

func (s *Server) openInspector() error {
	if s.config.Inspect == "" {
		return nil
	}
	inspector, err := inspect.New(s.loop, s.round.world, inspect.Config{
		Tuner:  s.tuner,
		Ground: func(*ecs.World) iter.Seq[[3]mgl32.Vec3] { return s.Map().Level.Ground() },
		OnEdit: func(edit inspect.Edit) { s.round.note(change{Edit: &edit}) },
	})
	if err != nil {
		return err
	}
	s.opened.add(inspector.Close)
	url, err := inspector.Listen(s.config.Inspect)
	if err == nil {
		s.log.Info("inspector: " + url)
	}
	return err
}

func (s *Server) openSocket() (err error) {
	if s.config.Listen == "" {
		return nil
	}
	identity := quicnet.NewIdentity()
	if s.config.Dir != "" {
		if identity, err = quicnet.LoadIdentity(filepath.Join(s.config.Dir, "server.key")); err != nil {
			return err
		}
	}
	if s.listener, err = quicnet.Listen(WithPort(s.config.Listen), quicnet.ListenConfig{Identity: identity, Accept: s.accept}); err != nil {
		return err
	}
	s.key = identity.Key()
	s.opened.add(s.listener.Close)
	s.log.Info("listening", "address", s.listener.Addr().String(), "key", s.key.String())
	return nil
}

// WithPort adds [DefaultPort] to an address that has no port.
func WithPort(address string) string {
	if _, _, err := net.SplitHostPort(address); err == nil {
		return address
	}
	if len(address) > 2 && address[0] == '[' && address[len(address)-1] == ']' {
		address = address[1 : len(address)-1]
	}
	return net.JoinHostPort(address, DefaultPort)
}

// accept keeps the network from the rights of a local key, which need not be a sound one.
func (s *Server) accept(conn netsync.Conn) {
	if s.isLocal(conn.Key()) {
		conn.Close(netsync.Disconnect{Cause: netsync.Refused, Text: "that key is the host's own"})
	} else {
		s.net.Accept(conn)
	}
}

// openRecordings comes last, so that a server that cannot start leaves no files.
func (s *Server) openRecordings() (err error) {
	if err = s.startJournal(s.round); err != nil || s.config.Demo == "" {
		return err
	}
	s.demo, err = demo.Create(s.config.Demo, s.net, nil)
	return err
}

// Connect returns a connection for a client in this process, whose key is an
// administrator's for this run. Any goroutine may call it.
func (s *Server) Connect(key netsync.Key) netsync.Conn {
	s.local.Store(key, true)
	serverEnd, clientEnd := netsync.Pipe(key)
	s.net.Accept(serverEnd)
	return clientEnd
}

func (s *Server) isLocal(key netsync.Key) bool {
	_, local := s.local.Load(key)
	return local
}

// Address returns where the server listens and the key that it shows, or nil if it has no socket.
func (s *Server) Address() (net.Addr, netsync.Key) {
	if s.listener == nil {
		return nil, s.key
	}
	return s.listener.Addr(), s.key
}

// Loop returns the loop that steps the server, for a program that runs it itself.
func (s *Server) Loop() *ecs.Loop { return s.loop }

// Net returns the network server, which stays the same from map to map.
func (s *Server) Net() *netsync.Server { return s.net }

// World returns the world of the present match.
func (s *Server) World() *ecs.World { return s.round.world }

// Map returns the map of the present match.
func (s *Server) Map() *maps.Map { return s.round.arena.Map }

// FindMap returns the present map or the one before it, by [game.Match]'s Map. Any goroutine may call it.
func (s *Server) FindMap(name string) (*maps.Map, bool) {
	return s.findPlayed(func(m *maps.Map) bool { return m.Name == name })
}

// FindMapByHash is FindMap by the match's MapHash, which tells two maps of one name apart.
func (s *Server) FindMapByHash(hash [32]byte) (*maps.Map, bool) {
	return s.findPlayed(func(m *maps.Map) bool { return m.Hash == hash })
}

func (s *Server) findPlayed(fits func(*maps.Map) bool) (*maps.Map, bool) {
	s.played.Lock()
	defer s.played.Unlock()
	for _, m := range []*maps.Map{s.played.now, s.played.before} {
		if m != nil && fits(m) {
			return m, true
		}
	}
	return nil, false
}

// Queue has the console run a line before the next tick. Any goroutine may call it.
func (s *Server) Queue(line string) error { return s.console.Queue(line) }

// Complete is [console.Console.Complete].
func (s *Server) Complete(line string) (typed string, candidates []string) {
	return s.console.Complete(line)
}

// Run steps the server on the real clock, until ctx ends or the command quit runs.
func (s *Server) Run(ctx context.Context) {
	defer context.AfterFunc(ctx, s.stop)()
	s.loop.Run(s.stopped)
}

// Close tells the clients why the server ends, finishes its files and closes its sockets.
func (s *Server) Close(reason string) (err error) {
	s.stop()
	if s.round != nil {
		err = s.round.endJournal()
	}
	if s.demo != nil {
		err = errors.Join(err, s.demo.Close())
		s.demo = nil
	}
	if s.net != nil {
		s.net.Close(*cmp.Or(s.quit, &reason))
	}
	return errors.Join(err, s.opened.close())
}
