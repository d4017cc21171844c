package host

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"regexp"
	"slices"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/content"
)

// Game is what a server runs. It needs Name, Schema and NewWorld.
//
// Rooms run at the same time, so whatever their worlds share must be safe for that.
// A function that is given a [Room], a peer or a running world is called on that room's goroutine.
type Game struct {
	// Name is letters, digits, - and _. It names the server's folder and its variables in the environment.
	Name string
	// Version is for people. The default is the program's, as Go has recorded it.
	Version string
	// Port is the UDP port of an address that names none. The default is [join.DefaultPort].
	Port   int
	Schema *ecs.Schema

	// NewWorld makes the world of a match, with its Options. It has a goroutine of its own, so it may be slow.
	NewWorld func(*Match) (*ecs.World, error)
	// ServerConfig returns the game's part of each room's, given its first world. MaxClients and Budget are the console's to set.
	ServerConfig func(*Room, *ecs.World) netsync.ServerConfig
	// OnOpen runs once for each room, before anyone joins. It is the place for handlers of commands.
	OnOpen func(*Room)
	// OnMatch runs as each match starts, before players enter its world.
	OnMatch func(*Room)
	// BeforeTick runs before each tick, but for the one on which players enter a new match.
	BeforeTick func(*Room)
	// Over reports whether a match has ended. Without it, the game is one whose worlds go on.
	Over func(*ecs.World) bool

	// Rooms are open from the start, and open again after a failure. The default is one, named main.
	Rooms []RoomConfig
	// Maps is the default rotation, and what a server falls back on.
	Maps []string
	// CheckMap says what is wrong with a map that someone has named. Without it, only those of Maps and Rooms exist.
	CheckMap func(name string) error
	// Content returns the files of a map, for clients to fetch before its turn. It has a goroutine of its own.
	Content func(name string) (*content.Bundle, error)
	// Store, if set, keeps characters in a database, and the worlds of Rooms too unless it says otherwise.
	Store *store.Config
	// MaxClients is the most that the console's maxclients can be. The default is 1,024.
	MaxClients int

	// Console adds the game's variables and commands, and may set other defaults.
	Console func(*Server, *console.Console)
	// PlayerName returns a player's name, which anyone can see. The default is the client's greeting.
	PlayerName func(*netsync.Peer) string
	// Scoreboard adds to a room's status.
	Scoreboard func(*Room) Scoreboard
	// Tell shows a player a line by the game's own event, in place of [join.Config.OnText].
	Tell func(to *netsync.Peer, text string)
	// Inspector configures the inspector. The host sets its Tuner and OnEdit.
	Inspector func(*Room) inspect.Config
}

// RoomConfig is a room that a server keeps open.
type RoomConfig struct {
	// Name is letters, digits, - and _. A stored world is under it, so only one server of a fleet runs that at a time.
	Name string
	// Map, if set, is played in place of the rotation.
	Map string
	// Private lets players in only by [Room.Move], or back in after it has restarted.
	Private bool
}

// Scoreboard is a game's part of a room's status.
type Scoreboard struct {
	// State is a few words on the match, and Heading stands over the rows' Columns.
	State, Heading string
	// Rows replace the plain list of people.
	Rows []Row
}

// Row is a player on a [Scoreboard].
type Row struct {
	Name    string
	Bot     bool
	Peer    *netsync.Peer // nil for a bot, or for someone who is absent
	Columns string
}

// Config is an operator's part of a [Server]. The zero value opens no socket and no file.
type Config struct {
	// Listen is a UDP address to serve on, and Advertise the one that others are told, if that differs.
	Listen, Advertise string
	// Dir keeps the server's key, config, saves and lists. Give it a folder of its own.
	Dir string
	// Database is for [store.Open]. The default is chitin.db in Dir.
	Database string
	// Metrics is a TCP address for /metrics and /healthz.
	Metrics string
	// Web lets browsers play.
	Web WebConfig

	// Rooms, if set, replace the game's.
	Rooms []RoomConfig
	// Maps, if set, is the rotation for this run.
	Maps []string
	// Seed is that of the first match. Each later one in its room has the next number.
	Seed uint64
	// Load is a save for the first room to go on from. AcceptLosses loads it, or what is stored, without what today's schema has no place for.
	Load         string
	AcceptLosses bool
	// Commands is a command line for the console, as in "+set", "intermission", "5s".
	Commands []string

	// Tune is a folder with the game's YAML files, whose values the server follows.
	Tune string
	// Inspect is an address for the first room's inspector, whose URL goes to the log.
	Inspect string
	// Journals is a folder that gets a journal of each match.
	Journals string
	// Demo is a file that gets a demo of the first room, and beside which each other room gets one. An earlier file moves aside.
	Demo string

	Log *slog.Logger // may be nil
	Out io.Writer    // what the console prints; may be nil
}

var plainName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`)

func checkName(what, name string) error {
	if !plainName.MatchString(name) {
		return fmt.Errorf("%.80q cannot name a %s: use up to %d letters, digits, - and _", name, what, maxNameBytes)
	}
	return nil
}

func (g Game) withDefaults(config Config) (Game, error) {
	if g.Schema == nil || g.NewWorld == nil {
		return g, errors.New("host: a game needs a Schema and NewWorld")
	}
	if err := checkName("game", g.Name); err != nil {
		return g, err
	}
	g.Version = g.FullVersion()
	g.Port = cmp.Or(g.Port, join.DefaultPort)
	g.MaxClients = cmp.Or(max(g.MaxClients, 0), defaultMaxClients)
	if g.PlayerName == nil {
		g.PlayerName = (*netsync.Peer).Greeting
	}
	if len(config.Rooms) == 0 {
		config.Rooms = g.Rooms
	}
	if len(config.Rooms) == 0 {
		config.Rooms = []RoomConfig{{Name: "main"}}
	}
	for i, room := range config.Rooms {
		if err := checkName("room", room.Name); err != nil {
			return g, err
		}
		if slices.ContainsFunc(config.Rooms[:i], func(other RoomConfig) bool { return other.Name == room.Name }) {
			return g, fmt.Errorf("two rooms are named %s", room.Name)
		}
		if room.Map != "" {
			if err := g.checkMap(room.Map); err != nil {
				return g, err
			}
		}
	}
	g.Rooms = config.Rooms
	return g, nil
}

func (g Game) checkMap(name string) (err error) {
	if g.CheckMap != nil {
		return protect(func() error { return g.CheckMap(name) })
	}
	if slices.Contains(g.Maps, name) || slices.ContainsFunc(g.Rooms, func(r RoomConfig) bool { return r.Map == name }) {
		return nil
	}
	return fmt.Errorf("there is no map %.80q; the game has %q", name, g.Maps)
}

func (g Game) storesWorlds() bool { return g.Store != nil && !g.Store.CharactersOnly }
