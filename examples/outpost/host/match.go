package host

import (
	"cmp"
	"errors"
	"io"
	"log/slog"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/netsync/demo"
	"github.com/chitin-ecs/chitin/netsync/journal"
)

// MatchConfig sets up a [Match].
type MatchConfig struct {
	Map  string // for maps.Load
	Seed uint64
	Bots int
	// Trees is a file of behaviour trees for the bots, in place of the built-in ones.
	Trees string
	// Load, if it names a file, goes on from that save, with its map, seed, bots and trees.
	Load Source
	// Tune is a folder with the game's YAML files, whose values the match follows.
	Tune string
	// Journal and Demo are files to record to. Earlier ones move aside.
	Journal, Demo string
	Log           *slog.Logger // may be nil
}

// Match is a game of bots with no clock and no network.
type Match struct {
	*round
	stepper ecs.Stepper
	tuner   *inspect.Tuner
	tuned   []uint64
	journal *journal.Recorder
	demo    *demo.Recorder
	opened  closers
}

// NewMatch returns a match at its start, or where it was saved. Close it afterwards.
func NewMatch(config MatchConfig) (*Match, error) {
	m := &Match{}
	if err := m.open(config); err != nil {
		return nil, errors.Join(err, m.Close())
	}
	return m, nil
}

func (m *Match) open(config MatchConfig) (err error) {
	log := orSilent(config.Log)
	first := setup{Seed: config.Seed, Bots: config.Bots}
	if err := errors.Join(checkBots(config.Bots), first.readTrees(config.Trees)); err != nil {
		return err
	}
	var options []ecs.Option
	if config.Tune != "" {
		if m.tuner, err = inspect.NewTuner(game.Schema, config.Tune, log); err != nil {
			return err
		}
		m.opened.add(m.tuner.Close)
		m.tuned = m.tuner.Values()
		options = append(options, ecs.Prepare(m.tuner.Apply))
	}
	if m.round, err = firstRound(config.Load, config.Map, first, options, log); err != nil {
		return err
	}
	m.logLayout(log)
	m.stepper, m.Served = m.world, config.Demo != ""
	if m.Served { // a demo is what a server replicates
		server, err := m.serve()
		if err == nil {
			m.demo, err = demo.Create(config.Demo, server, nil)
		}
		if err != nil {
			return err
		}
		m.stepper = server
		m.opened.add(m.demo.Close)
	}
	if config.Journal != "" {
		if m.journal, err = journal.Create(config.Journal, m.world, m.encode()); err != nil {
			return err
		}
		if m.opened.add(m.journal.Close); !m.Served {
			m.stepper = m.journal
		}
	}
	return nil
}

func firstRound(load Source, spec string, s setup, options []ecs.Option, log *slog.Logger) (*round, error) {
	if load.File != "" {
		return loadRound(load, options, log)
	}
	a, err := loadArena(spec)
	if err != nil {
		return nil, err
	}
	return newRound(a, s, options)
}

func orSilent(log *slog.Logger) *slog.Logger { return cmp.Or(log, slog.New(slog.DiscardHandler)) }

// Step runs a tick. Once the match is over it returns [io.EOF], and runs none.
// Any other error is from a recording that has stopped.
func (m *Match) Step() error {
	if m.match().Over {
		return io.EOF
	}
	if m.tuner != nil && m.world.Tick()%int64(m.world.Rate()) == 0 {
		m.tune()
	}
	m.stepper.Step()
	switch {
	case m.journal != nil && m.journal.Err() != nil:
		return m.journal.Err()
	case m.demo != nil:
		return m.demo.Err()
	}
	return nil
}

func (m *Match) tune() {
	values := m.tuner.Values()
	if slices.Equal(values, m.tuned) {
		return
	}
	if m.tuned = values; m.journal != nil && !m.Served {
		_ = m.journal.Tune(values) // they are from this schema
	} else {
		m.tuner.Apply(m.world)
	}
}

// Save writes the match to a file, for [MatchConfig.Load] or [Config.Load].
func (m *Match) Save(path string) error { return save.WriteFile(path, m.world, m.encode()) }

// Close ends the recordings.
func (m *Match) Close() error { return m.opened.close() }
