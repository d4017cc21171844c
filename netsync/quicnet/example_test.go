package quicnet_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A server and a client in one program. Apart, each would use LoadIdentity,
// and the client TrustOnFirstUse.
func Example() {
	world := ecs.NewWorld(game.Schema)
	_, err := game.SpawnCrate(world, game.CrateArgs{})
	check(err)
	server, err := netsync.NewServer(world, netsync.ServerConfig{})
	check(err)
	identity := quicnet.NewIdentity()
	listener, err := quicnet.Listen("127.0.0.1:0", quicnet.ListenConfig{Identity: identity, Accept: server.Accept})
	check(err)

	conn, err := quicnet.Dial(context.Background(), listener.Addr().String(), quicnet.DialConfig{
		Identity: quicnet.NewIdentity(),
		Trust:    quicnet.TrustKey(identity.Key()),
	})
	check(err)
	defer quicnet.HangUp(conn)
	client, err := netsync.NewClient(game.Schema, conn, netsync.ClientConfig{Immediate: true})
	check(err)
	client.OnEnter(func(e ecs.Entity) {
		if health := ecs.Get[game.Health](client.World(), e); health != nil {
			fmt.Println("a crate with", health.MaxHealth, "health")
			server.Close("that is all")
			check(listener.Close())
		}
	})

	for client.Err() == nil {
		server.Step()
		time.Sleep(100 * time.Millisecond)
		client.Update(time.Now())
	}
	fmt.Println(client.Err())
	// Output:
	// a crate with 30 health
	// the server shut down: that is all
}
