package host

import (
	"cmp"
	"fmt"
	"iter"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/content"
)

// Name is Outpost's, for folders and lists of servers.
const Name = "outpost"

// Options are what an operator can give Outpost, beyond what any game has.
type Options struct {
	// Trees is a file of behaviour trees for the bots, in place of the built-in ones.
	Trees string
	// Art is a folder like that of package assets, whose looks and sounds clients are sent.
	Art string
}

// served is what a server's rooms share.
type served struct {
	common  setup // to every round
	art     sharedFiles
	builtin func() (*arena, error)
	log     *slog.Logger
	bots    atomic.Int64
}

// NewGame returns Outpost, for one server.
func NewGame(options Options) (host.Game, error) {
	g := &served{}
	g.builtin = sync.OnceValues(func() (*arena, error) { return g.loadArena(maps.Builtin) })
	if err := g.common.readTrees(options.Trees); err != nil {
		return host.Game{}, err
	}
	if options.Art != "" {
		if err := g.art.addArt(os.DirFS(options.Art)); err != nil {
			return host.Game{}, fmt.Errorf("the art in %s cannot be sent to clients: %w", options.Art, err)
		}
	}
	return host.Game{
		Name: Name, Schema: game.Schema, Maps: []string{maps.Builtin}, MaxClients: maxClients,
		NewWorld: g.newWorld, Content: g.content, CheckMap: checkMap, Console: g.addVariables,
		OnOpen: handleCommands, OnMatch: startRound, BeforeTick: g.beforeTick,
		PlayerName: playerName, Scoreboard: scoreboard, Tell: tell, Inspector: inspectorConfig,
		Over: func(w *ecs.World) bool { return ecs.Resource[game.Match](w).Over },
		ServerConfig: func(_ *host.Room, w *ecs.World) netsync.ServerConfig {
			return game.ServerConfig(w, netsync.ServerConfig{})
		},
	}, nil
}

func (g *served) addVariables(server *host.Server, c *console.Console) {
	g.log = server.Log()
	bots := c.Int("bots", 8, 0, MaxBots, console.Saved, "players in both teams together; bots take the empty places")
	g.bots.Store(int64(bots.Get()))
	bots.OnChange(func(count int) { g.bots.Store(int64(count)) })
}

func checkMap(spec string) error {
	_, err := maps.Load(spec)
	return err
}

func (g *served) content(spec string) (*content.Bundle, error) {
	m, err := maps.Load(spec)
	if err != nil {
		return nil, err
	}
	return g.bundle(m)
}

func (g *served) loadArena(spec string) (*arena, error) {
	a, err := loadArena(spec)
	if err == nil {
		a.bundle, err = g.bundle(a.Map)
	}
	return a, err
}

func (g *served) newWorld(m *host.Match) (*ecs.World, error) {
	open := g.newRound
	if m.SavedNote != nil {
		open = g.loadRound
	}
	r, err := open(m)
	if err != nil {
		return nil, err
	}
	m.Title = r.MapName
	m.Note = func() []byte { return r.encode() }
	ecs.Provide(r.world, r)
	return r.world, r.nameContent()
}

// newRound reads a map's file again each time, so that its edits show.
func (g *served) newRound(m *host.Match) (*round, error) {
	load := g.builtin
	if m.Map != maps.Builtin {
		load = func() (*arena, error) { return g.loadArena(m.Map) }
	}
	a, err := load()
	if err != nil {
		return nil, err
	}
	s := g.common
	s.Seed = m.Seed
	s.Bots = int(g.bots.Load())
	s.Served = true
	return newRound(a, s, m.Options)
}

func (g *served) loadRound(m *host.Match) (*round, error) {
	r, err := roundFor(m.SavedNote, Source{}, m.Options)
	if err != nil {
		return nil, err
	}
	if g.common.Trees != nil { // so that a mistake in them shows now
		_, err = newRound(r.arena, g.common, nil)
	}
	if err := cmp.Or(err, m.Load(r.world)); err != nil {
		return nil, err
	}
	r.match().MapHash.Set(r.arena.Hash[:]) // a save of the first release has none
	r.Bots = int(g.bots.Load())
	r.Served = true
	r.reclaimBy = r.world.Now() + ecs.Time(timeToReclaim)
	r.arena.bundle, err = g.bundle(r.arena.Map)
	return r, err
}

func roundOf(w *ecs.World) *round {
	r, _ := ecs.Service[*round](w) // newWorld has provided it
	return r
}

func startRound(room *host.Room) {
	r := roundOf(room.World())
	r.addEntry = room.AddEntry
	r.logLayout(room.Log())
	logChat(room)
}

func (g *served) beforeTick(room *host.Room) {
	r := roundOf(room.World())
	if bots := int(g.bots.Load()); bots != r.Bots {
		_ = r.make(change{Bots: &bots}) // the variable has the same bounds
	}
	if r.reclaimBy != 0 && r.world.Now() >= r.reclaimBy {
		r.reclaimBy = 0
		_ = r.make(change{DropAbsent: true}) // that change cannot fail
	}
}

func inspectorConfig(*host.Room) inspect.Config {
	return inspect.Config{Ground: func(w *ecs.World) iter.Seq[[3]mgl32.Vec3] { return roundOf(w).arena.Level.Ground() }}
}
