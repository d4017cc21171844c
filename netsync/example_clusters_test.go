package netsync_test

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
)

// Rooms of 10 metres lie along x, and each sees only into the next.
func ExampleClusters() {
	rooms := &netsync.Clusters{
		Count: 8,
		Sees:  func(from, to int32) bool { return from-to <= 1 && to-from <= 1 },
		Append: func(clusters []int32, _ ecs.Entity, at mgl32.Vec3) []int32 {
			return append(clusters, int32(at.X()/10))
		},
	}
	world := ecs.NewWorld(game.Schema)
	server, err := netsync.NewServer(world, netsync.ServerConfig{
		Position: netsync.From(func(b *game.Body) mgl32.Vec3 { return b.Position }),
		Clusters: func(*ecs.World) *netsync.Clusters { return rooms },
		OnEnter:  func(p *netsync.Peer) { p.SetViewpoint(mgl32.Vec3{5}) },
	})
	if err != nil {
		log.Fatal(err)
	}
	serverEnd, clientEnd := netsync.Pipe(netsync.Key{1})
	server.Accept(serverEnd)
	client, err := netsync.NewClient(game.Schema, clientEnd, netsync.ClientConfig{})
	if err != nil {
		log.Fatal(err)
	}

	crate, _ := world.Spawn(game.KindCrate)
	var now time.Time
	for _, x := range []float32{15, 25} {
		ecs.Get[game.Body](world, crate).Position = mgl32.Vec3{x}
		for range 5 {
			now = now.Add(100 * time.Millisecond)
			client.Update(now)
			server.Step()
		}
		fmt.Println("at", x, "it is seen:", server.Peers()[0].Sees(crate))
	}
	// Output:
	// at 15 it is seen: true
	// at 25 it is seen: false
}
