package netsync_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
)

// closedRooms lie along x, and are 10 wide. None sees into another.
func closedRooms() func(*ecs.World) *netsync.Clusters {
	rooms := &netsync.Clusters{
		Count:  8,
		Sees:   func(from, to int32) bool { return from == to },
		Append: func(clusters []int32, _ ecs.Entity, at mgl32.Vec3) []int32 { return append(clusters, int32(at.X()/10)) },
	}
	return func(*ecs.World) *netsync.Clusters { return rooms }
}

func TestClustersHideEventsFromBeforeAWorldsFirstTick(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{Clusters: closedRooms(), OnEnter: func(p *netsync.Peer) { p.SetViewpoint(mgl32.Vec3{}) }})
	g.Loop.SetSpeed(0.05)
	p := g.Join(watching, perfect)
	heard := collect[game.Fired](p)
	g.Run(time.Second)
	if w.Tick() != 0 {
		t.Fatal("the world has had its first tick")
	}
	game.EmitFired(w, spawn(t, w, game.KindCrate, 5), game.Fired{Aim: 5})
	game.EmitFired(w, spawn(t, w, game.KindCrate, 25), game.Fired{Aim: 25})
	g.Run(20 * time.Second)
	if len(*heard) != 1 || mgl32.Abs((*heard)[0].Aim-5) > 0.1 {
		t.Errorf("the client heard %v, want only the event in its own room", *heard)
	}
}
