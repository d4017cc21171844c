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

type bodyColumns struct {
	Entity []ecs.Entity
	Body   []game.Body
}

// rewindingAll has every step add up where its player saw each body.
func rewindingAll(w *ecs.World, balls netsync.Rule) netsync.ServerConfig {
	bodies := ecs.NewQuery[bodyColumns](w)
	config := serverConfig(func() *ecs.World { return w })
	config.Position = netsync.From(func(b *game.Body) mgl32.Vec3 { return b.Position })
	config.Rules = map[ecs.Kind]netsync.Rule{game.KindBall: balls}
	config.Steps = []netsync.StepFunc{func(s *netsync.Step) {
		for table := range bodies.Tables() {
			for _, e := range table.Entity {
				if past, ok := netsync.Rewind[game.Body](s.View, e); ok {
					ecs.Get[game.Runner](w, s.Entity).Seen += 1 + past.Position[0]
				}
			}
		}
	}}
	return config
}

// rearrange adds a ball, and moves the rest far along.
func rearrange(w *ecs.World) {
	for table := range ecs.NewQuery[bodyColumns](w).Tables() {
		for i, e := range table.Entity {
			if w.KindOf(e) == game.KindBall {
				table.Body[i].Position[0] += 1000
			}
		}
	}
	addBall(w)
}

// A replay has none of a pause's frames, so what they capture must not change a rewind.
func TestRewindingAfterAPauseReplays(t *testing.T) {
	for name, c := range map[string]struct {
		balls         netsync.Rule
		early, leaves bool // a client from before the pause
	}{
		"with nobody there":  {balls: netsync.Rule{SendRate: 2}},
		"with a client":      {balls: netsync.Rule{SendRate: 2}, early: true},
		"at a far rate":      {balls: netsync.Rule{FarSendRate: 2, Far: 500}, early: true},
		"once all have left": {balls: netsync.Rule{SendRate: 2}, early: true, leaves: true},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSession(t, 1)
			w := s.record(t, 2)
			s.Game = nettest.NewGame(t, w, rewindingAll(w, c.balls))
			var first *nettest.Player
			if c.early {
				first = s.Join(netsync.ClientConfig{}, nettest.Conditions{})
			}
			s.Run(2 * time.Second)
			s.Loop.SetPaused(true)
			if c.leaves {
				first.Leave()
			}
			s.Run(time.Second)
			s.recorder.AddEntry(nil)
			rearrange(w)
			s.Run(time.Second)
			s.Join(netsync.ClientConfig{}, nettest.Conditions{})
			s.Run(time.Second)
			s.Loop.SetPaused(false)
			s.Run(2 * time.Second)
			check(t, s.recorder.Close())

			j, err := journal.Parse(s.file.Bytes())
			check(t, err)
			again := newWorld(999)
			r, err := j.Load(again)
			check(t, err)
			r.OnEntry = func([]byte) error {
				rearrange(again)
				return nil
			}
			_, err = netsync.NewServer(again, rewindingAll(again, c.balls))
			check(t, err)
			check(t, finish(r))
		})
	}
}
