package host

import (
	"io"
	"log/slog"
	"slices"
	"strconv"
	"sync"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/netsync"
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
	// Bots is how many players the two teams hold together, with bots in the places that people leave.
	Bots int
	// Load, if it names a file, is a save to go on from before the rotation.
	Load Source

	// These are as in [Options].
	Trees, Art string

	// These are as in [host.Config].
	Maps, Commands                             []string
	Seed                                       uint64
	Listen, Dir, Tune, Inspect, Journals, Demo string
	Log                                        *slog.Logger
	Out                                        io.Writer
}

// Server is Outpost's server inside another program. Its own methods are about its first room.
type Server struct {
	*host.Server

	mutex       sync.Mutex
	room        *host.Room
	now, before *maps.Map
}

// BotsCommand returns the start of a command line that sets their number for one run.
func BotsCommand(count int) ([]string, error) {
	return []string{"+set", "bots", strconv.Itoa(count)}, checkBots(count)
}

// New returns a server with its first match ready. It listens at once, and clients join once it runs. Close it afterwards.
func New(config Config) (*Server, error) {
	game, err := NewGame(Options{Trees: config.Trees, Art: config.Art})
	if err != nil {
		return nil, err
	}
	if config.Bots != AsConfigured {
		bots, err := BotsCommand(config.Bots)
		if err != nil {
			return nil, err
		}
		config.Commands = slices.Concat(bots, config.Commands)
	}
	s := &Server{}
	game.OnMatch = func(room *host.Room) {
		startRound(room)
		s.noteMatch(room)
	}
	s.Server, err = host.New(game, host.Config{
		Maps: config.Maps, Commands: config.Commands, Seed: config.Seed, Load: config.Load.File, AcceptLosses: config.Load.AcceptLosses,
		Listen: config.Listen, Dir: config.Dir, Tune: config.Tune, Inspect: config.Inspect, Journals: config.Journals, Demo: config.Demo,
		Log: config.Log, Out: config.Out,
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Server) noteMatch(room *host.Room) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.room == nil || s.room.Name() == room.Name() {
		s.room = room
		s.before = s.now
		s.now = roundOf(room.World()).arena.Map
	}
}

func (s *Server) firstRoom() *host.Room {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.room
}

// Loop returns the loop that steps the server, for a program that runs it itself.
func (s *Server) Loop() *ecs.Loop { return s.firstRoom().Loop() }

// Net returns the network server, which stays the same from map to map.
func (s *Server) Net() *netsync.Server { return s.firstRoom().Net() }

// World returns the world of the present match.
func (s *Server) World() *ecs.World { return s.firstRoom().World() }

// Map returns the map of the present match.
func (s *Server) Map() *maps.Map { return roundOf(s.World()).arena.Map }

// FindMap returns the present map or the one before it, by the match's MapHash. Any goroutine may call it.
func (s *Server) FindMap(hash [32]byte) (*maps.Map, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, m := range []*maps.Map{s.now, s.before} {
		if m != nil && m.Hash == hash {
			return m, true
		}
	}
	return nil, false
}
