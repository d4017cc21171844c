package host

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/examples/outpost/bots"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/netsync"
)

// round is one game on one map, whoever steps it.
type round struct {
	setup
	arena     *arena
	world     *ecs.World
	crew      *bots.Crew
	addEntry  func([]byte) // to its journal, or nil
	reclaimBy ecs.Time     // 0 unless a server has loaded it, and waits for its people
}

func newRound(a *arena, s setup, options []ecs.Option) (*round, error) {
	w, err := game.NewWorld(a.Map, append([]ecs.Option{ecs.Seed(s.Seed)}, options...)...)
	if err != nil {
		return nil, fmt.Errorf("map %q: %w", a.spec, err)
	}
	s.Map, s.MapName = a.absoluteSpec(), a.Name
	s.MapHash = a.hash()
	r := &round{setup: s, arena: a, world: w}
	if r.crew, err = bots.Add(w, a.atlas); err != nil {
		return nil, err
	}
	if s.Trees != nil {
		if err := r.crew.Teach(cmp.Or(s.treesFile, "its trees"), s.Trees); err != nil {
			return nil, err
		}
	}
	w.AddSystem("fill", func(ecs.Tick) { r.fill() }, ecs.Early)
	for r.fill() {
	}
	return r, nil
}

// Source names a kept file to start from.
type Source struct {
	File string
	// Map says where the file's map is now, if it has moved.
	Map string
	// AcceptLosses goes ahead without what today's schema has no place for, and logs that.
	// Otherwise the error is a [save.Losses].
	AcceptLosses bool
}

func loadRound(from Source, options []ecs.Option, log *slog.Logger) (*round, error) {
	saved, err := save.ReadFile(from.File)
	if err != nil {
		return nil, err
	}
	r, err := roundFor(saved.Note(), from, options)
	if err == nil && from.AcceptLosses {
		var lost []save.Loss
		lost, err = saved.LoadWithLosses(r.world)
		logLosses(log, lost)
	} else if err == nil {
		err = saved.Load(r.world)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot load %s: %w", from.File, err)
	}
	r.match().MapHash.Set(r.arena.Hash[:]) // a save of the first release has none
	return r, nil
}

// roundFor returns a round that a save or a journal with this note can go into.
func roundFor(note []byte, from Source, options []ecs.Option) (*round, error) {
	s, err := decodeSetup(note)
	if err != nil {
		return nil, err
	}
	a, err := s.findArena(from.Map)
	if err != nil {
		return nil, err
	}
	return newRound(a, s, options)
}

func logLosses(log *slog.Logger, lost []save.Loss) {
	for _, loss := range lost {
		log.Warn("dropped", "what", loss.What, "why", loss.Why, "count", loss.Count)
	}
}

// serve gives the world a server with no clients, for a demo or a replay.
func (r *round) serve() (*netsync.Server, error) {
	server, err := netsync.NewServer(r.world, game.ServerConfig(r.world, netsync.ServerConfig{}))
	if err == nil {
		game.HandleCommands(server)
	}
	return server, err
}

func (r *round) match() *game.Match { return ecs.Resource[game.Match](r.world) }

// fill gives each team half of the places, and a bot for each that no person takes.
// It moves one bot in each team, since a system does not see what it has spawned.
func (r *round) fill() (changed bool) {
	if r.match().Over {
		return false
	}
	for i, side := range [...]uint8{game.Aliens, game.Humans} {
		vacant, spare := (r.Bots+1-i)/2, ecs.None
		for player := range game.Players(r.world) {
			if bot := ecs.Get[game.Bot](r.world, player); bot != nil && bot.Side == side {
				vacant, spare = vacant-1, player
			} else if bot == nil && components.SideOf(r.world, player) == side {
				vacant--
			}
		}
		switch {
		case vacant < 0 && spare != ecs.None:
			game.RemovePlayer(r.world, spare)
			changed = true
		case vacant > 0:
			_, err := r.crew.Join(side)
			changed = changed || err == nil // it fails only for a side that is no team
		}
	}
	return changed
}

// change is something done to a round from outside. It is an entry in its journal.
type change struct {
	Bots *int          `json:"bots,omitempty"`
	Edit *inspect.Edit `json:"edit,omitempty"`
	// DropAbsent removes the people of a loaded save who have not come back.
	DropAbsent bool `json:"dropAbsent,omitempty"`
}

func (r *round) note(c change) {
	if r.addEntry != nil {
		data, _ := json.Marshal(c) // it has only text and numbers
		r.addEntry(data)
	}
}

// make is the one way to change a round, so that a replay does the same.
func (r *round) make(c change) error {
	r.note(c)
	switch {
	case c.Edit != nil:
		return c.Edit.Apply(r.world)
	case c.DropAbsent:
		r.dropAbsent()
	case c.Bots != nil:
		if err := checkBots(*c.Bots); err != nil {
			return err
		}
		r.Bots = *c.Bots
	}
	return nil
}

func (r *round) dropAbsent() {
	var present []ecs.Entity
	if server, ok := ecs.Service[*netsync.Server](r.world); ok {
		for _, p := range server.Peers() {
			present = append(present, game.PlayerOf(r.world, p.Avatar()))
		}
	}
	for player := range game.Players(r.world) {
		if !ecs.Get[components.Client](r.world, player).Bot && !slices.Contains(present, player) {
			game.RemovePlayer(r.world, player)
		}
	}
}

// Result is how a match stands.
type Result struct {
	Winner    string `json:"winner"` // "aliens", "humans" or "none"
	Ticks     int64  `json:"ticks"`
	Hash      string `json:"hash"` // of the world
	Kills     int    `json:"kills"`
	Built     int    `json:"built"`
	Destroyed int    `json:"destroyed"`
	Over      bool   `json:"over"` // with no winner, a draw
	Map       string `json:"map"`
	Seed      uint64 `json:"seed"`
	Bots      int    `json:"bots"`
}

// World returns the world, to look at between steps.
func (r *round) World() *ecs.World { return r.world }

// Result returns how the match stands.
func (r *round) Result() Result {
	m := r.match()
	return Result{
		Winner: game.SideName(m.Winner), Ticks: r.world.Tick(), Hash: fmt.Sprintf("%016x", r.world.Hash()),
		Kills: int(m.Kills), Built: int(m.Built), Destroyed: int(m.Destroyed), Over: m.Over,
		Map: r.MapName, Seed: r.Seed, Bots: r.Bots,
	}
}

// logLayout tells what the match lacks of its map.
func (r *round) logLayout(log *slog.Logger) {
	for _, warning := range game.MapWarnings(r.world, r.arena.Map) {
		log.Warn("part of the map is left out", "what", warning)
	}
}
