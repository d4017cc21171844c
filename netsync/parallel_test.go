package netsync_test

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// The server shares its work among threads only when there is enough of it, so this is what shows the race detector those paths.
func TestACrowdServedInParallelKeepsItsInputsApart(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	fire := func(s *netsync.Step) {
		if trigger(s) {
			game.EmitFired(s.World, s.Entity, game.Fired{Aim: netsync.Input[game.Input](s).Aim})
		}
	}
	players := make([]*nettest.Player, 96)
	g, w := newGame(t, netsync.ServerConfig{
		MaxClients: len(players), Steps: []netsync.StepFunc{walk, fire},
		OnEnter: func(p *netsync.Peer) { p.SetAvatar(spawn(t, p.Server().World(), game.KindPlayer, 0)) },
	})
	var said int
	netsync.OnCommand(g.Server, func(*netsync.Peer, game.Say) { said++ })
	for i := range players {
		players[i] = g.Join(watching, nettest.Conditions{RoundTrip: 50 * time.Millisecond, Loss: 0.05})
		players[i].FrameRate = 20
	}
	g.Run(time.Second)
	aimOf := func(i int) float32 { return float32(2 * i) }
	for i, p := range players {
		check(t, netsync.Send(p.Client, game.Say{Text: strings.Repeat("a", 40)}))
		netsync.SetInput(p, game.Input{Move: east.Move, Aim: aimOf(i), Fire: true})
	}
	g.Run(time.Second)
	for range 10 {
		g.Run(100 * time.Millisecond)
		for i, p := range players {
			if yaw := ecs.Get[game.Body](w, p.Peer().Avatar()).Yaw; max(yaw-aimOf(i), aimOf(i)-yaw) > 0.5 {
				t.Fatalf("player %d aims at %v, and its avatar at %v", i, aimOf(i), yaw)
			}
		}
	}
	for _, p := range players {
		netsync.SetInput(p, game.Input{})
	}
	g.Run(time.Second)
	g.Settle()
	if said != len(players) {
		t.Errorf("%d of %d commands arrived", said, len(players))
	}
}
