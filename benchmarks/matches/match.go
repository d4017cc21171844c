package main

import (
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/bots"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/inspect"
)

// setup is what all the matches of a run share.
type setup struct {
	bots  int
	limit time.Duration

	place     *maps.Map
	atlas     *bots.Atlas
	survey    time.Duration
	treesFile string
	trees     []byte
	tuning    string
}

type result struct {
	Seed      uint64         `json:"seed"`
	Winner    string         `json:"winner"`
	Seconds   float64        `json:"seconds"`
	Hash      string         `json:"hash"`
	Kills     int32          `json:"kills"`
	Built     int32          `json:"built"`
	Destroyed int32          `json:"destroyed"`
	Kinds     map[string]int `json:"kinds_built"`
	Aliens    raid           `json:"aliens_raid"`
	Humans    raid           `json:"humans_raid"`
	Stuck     float64        `json:"stuck_share"`
	Speed     float64        `json:"times_real_time"`
	tally     tally
}

func (s *setup) load(spec, trees, tuning string) (err error) {
	if s.treesFile, s.tuning = trees, tuning; trees != "" {
		if s.trees, err = os.ReadFile(trees); err != nil {
			return err
		}
	}
	if s.place, err = maps.Load(spec); err != nil {
		return err
	}
	start := time.Now()
	s.atlas, err = bots.Survey(s.place)
	s.survey = time.Since(start)
	return err
}

func (s *setup) start(seed uint64) (*ecs.World, *bots.Crew, error) {
	w, err := game.NewWorld(s.place, ecs.Seed(seed))
	if err != nil {
		return nil, nil, err
	}
	if s.tuning != "" {
		tuner, err := inspect.NewTuner(game.Schema, s.tuning, slog.New(slog.DiscardHandler))
		if err != nil {
			return nil, nil, err
		}
		defer func() { _ = tuner.Close() }()
		tuner.Apply(w)
	}
	crew, err := bots.Add(w, s.atlas)
	if err == nil && s.treesFile != "" {
		err = crew.Teach(s.treesFile, s.trees)
	}
	for i := 0; i < s.bots && err == nil; i++ {
		_, err = crew.Join([]uint8{game.Aliens, game.Humans}[i%2])
	}
	return w, crew, err
}

func (s *setup) play(seed uint64) (result, error) {
	w, crew, err := s.start(seed)
	if err != nil {
		return result{}, err
	}
	match, watch := ecs.Resource[game.Match](w), newWatcher(w, crew.Players())
	for !match.Over && w.Now() < ecs.Time(s.limit.Milliseconds()) {
		start := time.Now()
		w.Step()
		watch.tally.spent += time.Since(start)
		watch.look()
	}
	watch.tally.played = time.Duration(w.Now()) * time.Millisecond
	r := result{
		Seed: seed, Winner: game.SideName(match.Winner), Seconds: watch.tally.played.Seconds(), Hash: fmt.Sprintf("%016x", w.Hash()),
		Kills: match.Kills, Built: match.Built, Destroyed: match.Destroyed, Kinds: watch.built,
		Aliens: watch.raids[game.Aliens], Humans: watch.raids[game.Humans], tally: watch.tally,
	}
	r.Stuck, _, r.Speed = watch.tally.shares()
	return r, nil
}

func buildingNames() (names []string) {
	w := ecs.NewWorld(game.Schema)
	for _, kind := range ecs.KindsWith[game.Structure](w) {
		names = append(names, w.KindName(kind))
	}
	return names
}
