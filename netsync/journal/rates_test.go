package journal_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/journal"
	game "github.com/chitin-ecs/chitin/netsync/journal/internal/before"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// A replay has no views or links, and keeps more of the past, yet its steps must rewind to the same places.
func TestRewindingEntitiesAtLowRatesReplays(t *testing.T) {
	config := func(w *ecs.World, farRate int) netsync.ServerConfig {
		c := serverConfig(func() *ecs.World { return w })
		c.Position = netsync.From(func(b *game.Body) mgl32.Vec3 { return b.Position })
		c.Radius = 1e6
		c.Rules = map[ecs.Kind]netsync.Rule{game.KindBall: {SendRate: 5, FarSendRate: farRate, Far: 300}, game.KindPlayer: {SendRate: 3}}
		return c
	}
	s := newSession(t, 1)
	w := s.record(t, 2)
	live := config(w, 1)
	live.SendRate = 4
	s.Game = nettest.NewGame(t, w, live)
	handleCommands(s.Server)
	s.join("first", awful)
	s.join("second", awful)
	s.Run(30 * time.Second)
	check(t, s.recorder.Close())

	for farRate, same := range map[int]bool{1: true, 5: false} {
		j, err := journal.Parse(s.file.Bytes())
		check(t, err)
		again := newWorld(999)
		r, err := j.Load(again)
		check(t, err)
		server, err := netsync.NewServer(again, config(again, farRate))
		check(t, err)
		handleCommands(server)
		if err := finish(r); (err == nil) != same {
			t.Errorf("a replay with the far rate %d gives %v", farRate, err)
		}
	}
}
