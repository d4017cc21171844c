package netsync_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func rangedConfig() netsync.ServerConfig {
	return netsync.ServerConfig{Position: netsync.From(func(b *game.Body) mgl32.Vec3 { return b.Position }), Radius: 10}
}

func TestOnlyWhatAClientSeesHasVersions(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	for x := range 1000 {
		spawn(t, w, game.KindCrate, float32(x))
	}
	g := nettest.NewGame(t, w, rangedConfig())
	p := g.Join(netsync.ClientConfig{}, clean)
	want := func(when string, count int) {
		t.Helper()
		g.Run(time.Second)
		if got := netsync.Watched(g.Server); got != count {
			t.Errorf("%s, %d entities have versions, want %d", when, got, count)
		}
	}
	const resources = 1
	p.Peer().SetViewpoint(mgl32.Vec3{500})
	want("in the middle", 21+resources)
	p.Peer().SetViewpoint(mgl32.Vec3{})
	want("at the end", 11+resources)
	p.Peer().Kick("")
	want("with no client", 0)
}

func TestAnEntityThatNobodySeesIsRewoundLikeAnother(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	seen, hidden, far := spawn(t, w, game.KindCrate, 0), spawn(t, w, game.KindCrate, 0), spawn(t, w, game.KindCrate, 0)
	netsync.SetRule(w, hidden, netsync.Rule{Interest: netsync.OwnerOnly})
	body(w, far).Position[2] = 1000
	w.AddSystem("sway", func(tick ecs.Tick) {
		for _, e := range []ecs.Entity{seen, hidden, far} {
			body(w, e).Position[0] = float32(w.Tick() % 7)
		}
	})
	rewound := 0
	config := rangedConfig()
	config.OnEnter = func(p *netsync.Peer) { p.SetAvatar(spawn(t, w, game.KindPlayer, 0)) }
	config.Steps = []netsync.StepFunc{func(s *netsync.Step) {
		want, _ := netsync.Rewind[game.Body](s.View, seen)
		if want.Position != body(w, seen).Position {
			rewound++
		}
		for _, e := range []ecs.Entity{hidden, far} {
			if got, ok := netsync.Rewind[game.Body](s.View, e); !ok || got.Position[0] != want.Position[0] {
				t.Fatalf("%v rewinds to %v, want %v", e, got.Position, want.Position)
			}
		}
	}}
	g := nettest.NewGame(t, w, config)
	g.Join(netsync.ClientConfig{}, internet)
	g.Run(3 * time.Second)
	if rewound < 100 {
		t.Errorf("only %d steps looked at the past", rewound)
	}
}

// Clients of a crowd share bits only if their baselines, levels and tables are the same.
func TestACrowdOnUnequalLinksHoldsOnlyStatesThatTheServerHad(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	var towers []ecs.Entity
	for i := range 12 {
		e := spawn(t, w, game.KindTower, 0)
		ecs.Get[game.Side](w, e).Team = uint8(i % 3)
		towers = append(towers, e)
	}
	had := map[ecs.Entity]map[[2]int]bool{}
	place := func(b *game.Body) [2]int { return [2]int{int(b.Position[0] + 0.5), int(b.Position[1] + 0.5)} }
	playing := true
	w.AddSystem("jump", func(ecs.Tick) {
		for _, e := range towers {
			if b := body(w, e); playing && w.Rand().IntN(3) > 0 {
				b.Position = mgl32.Vec3{float32(w.Rand().IntN(1000)), float32(w.Rand().IntN(1000))}
				b.Velocity[0] = float32(w.Rand().IntN(3))
			}
			if had[e] == nil {
				had[e] = map[[2]int]bool{}
			}
			had[e][place(body(w, e))] = true
		}
	})
	g := nettest.NewGame(t, w, netsync.ServerConfig{MaxClients: 80, Team: netsync.From(func(s *game.Side) int { return int(s.Team) })})
	var players []*nettest.Player
	for i := range 70 {
		p := g.Join(netsync.ClientConfig{Immediate: true}, nettest.Conditions{RoundTrip: time.Duration(i%2) * 2 * tick, Loss: 0.3})
		p.Peer().SetTeam(i % 3)
		players = append(players, p)
	}
	for range 30 {
		g.Tick()
		for _, p := range players {
			for _, e := range towers {
				if b := ecs.Get[game.Body](p.World(), p.Mirrored(e)); b != nil && !had[e][place(b)] {
					t.Fatalf("a client has %v at %v", e, b.Position)
				}
			}
		}
	}
	playing = false
	g.Settle()
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestTheListsOfAMassSpawnAreFreed(t *testing.T) {
	const entities, most = 50_000, 105 // bytes for each: the copy of its row, and its place in the grid
	w := ecs.NewWorld(game.Schema)
	config := rangedConfig()
	config.Steps = walking
	g := nettest.NewGame(t, w, config)
	g.Join(watching, perfect)
	for x := range entities {
		spawn(t, w, game.KindCrate, float32(x))
	}
	before := liveHeap()
	g.Run(2 * time.Second)
	if each := (liveHeap() - before) / entities; each > most {
		t.Errorf("capturing them left %d bytes for each", each)
	}
	runtime.KeepAlive(g)
}
