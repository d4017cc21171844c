package main

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/level/nav"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// session is a server and its players, on virtual time.
type session struct {
	*nettest.Game
	server  *host.Server
	findMap func(hash [32]byte) (*maps.Map, bool)
	players []*player
	random  *rand.Rand
	graphs  map[string]*nav.Graph // by the map's name
	failure error
	silent  bool // players send no commands, which would change even a paused world

	ticks           int64
	world           *ecs.World
	worlds, joined  int
	verified        int
	kills, oldKills int
}

func newSession(config host.Config) (*session, error) {
	server, err := host.New(config)
	if err != nil {
		return nil, err
	}
	s := &session{server: server, findMap: server.FindMap, random: rand.New(rand.NewPCG(config.Seed, 0)), graphs: map[string]*nav.Graph{}}
	s.Game = nettest.Drive(s, server.Net(), server.Loop())
	s.Network = nettest.NewNetwork(config.Seed)
	s.Loop.AfterStep(func() {
		if s.ticks++; s.world != server.World() {
			s.world, s.worlds, s.oldKills = server.World(), s.worlds+1, s.kills
		}
		s.kills = s.oldKills + int(ecs.Resource[game.Match](s.world).Kills)
	})
	return s, nil
}

func (s *session) Helper() {}

// Fatalf keeps the first failure, which ends the run after its phase.
func (s *session) Fatalf(format string, args ...any) {
	if s.failure == nil {
		s.failure = fmt.Errorf("after %d ticks: %w", s.ticks, fmt.Errorf(format, args...))
	}
}

func (s *session) played() time.Duration {
	return time.Duration(s.ticks) * time.Second / time.Duration(s.Server.Rate())
}

func (s *session) join(conditions nettest.Conditions, frameRate int) *player {
	s.joined++
	config := netsync.ClientConfig{Greeting: fmt.Sprint("player ", s.joined), Steps: game.Steps()}
	p := &player{Player: s.Connect(config, conditions), session: s, builds: s.joined%8 < 2}
	p.prepare(frameRate)
	s.players = append(s.players, p)
	return p
}

// graph returns where a rifleman can walk, which does for all the players.
func (s *session) graph(m *maps.Map) *nav.Graph {
	if s.graphs[m.Name] == nil {
		graph, err := nav.Build(m.Level, nav.Body{
			Box:   level.Box{Min: [3]float32{-15, -15, -24}, Max: [3]float32{15, 15, 32}},
			Speed: 300, Gravity: 800, StepHeight: 18, MaxDrop: 200, Spacing: 30,
		})
		if s.graphs[m.Name] = graph; err != nil {
			s.Fatalf("%v", err)
		}
	}
	return s.graphs[m.Name]
}

// verify compares every field that every client holds with the server's. Two
// moving worlds are never equal, so it stops the loss for a moment, and then pauses the server.
func (s *session) verify(moment time.Duration) {
	for _, p := range s.players {
		defer func(loss float64) { p.Link.Loss = loss }(p.Link.Loss)
		p.Link.Loss = 0
	}
	s.silent = true
	for !s.compare(moment) {
	}
	s.silent = false
	for _, p := range s.players {
		if p.Err() != nil { // Settle passes over it
			s.Fatalf("a client has dropped: %v", p.Err())
		}
		s.verified++
	}
}

// compare reports false, with no verdict, if the paused world changed: a command
// that a bad link held up may arrive in the pause, when no client can be told.
func (s *session) compare(moment time.Duration) (valid bool) {
	for before := (*ecs.World)(nil); before != s.server.World(); s.Run(moment) { // a new map needs its own moment
		before = s.server.World()
	}
	hash, earlier := s.server.World().Hash(), s.failure
	s.Loop.SetPaused(true)
	s.Settle()
	s.Loop.SetPaused(false)
	if earlier == nil && s.failure != nil && s.server.World().Hash() != hash {
		s.failure = nil
		return false
	}
	return true
}
