package host_test

import (
	"fmt"
	"log"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/content"
)

// A local game: a server with no socket, and a client in the same process.
func Example() {
	server, err := host.New(host.Config{Maps: []string{"testdata/yard.yaml"}, Bots: 4})
	if err != nil {
		log.Fatal(err)
	}
	client, err := netsync.NewClient(game.Schema, server.Connect(netsync.Key{1}), netsync.ClientConfig{Greeting: "Player 1"})
	if err != nil {
		log.Fatal(err)
	}
	content.Skip(client) // it could take the map from the server itself
	const frame = 20 * time.Millisecond
	for i := range 50 {
		server.Loop().Advance(frame)
		client.Update(time.Unix(0, 0).Add(time.Duration(i) * frame))
	}
	fmt.Println(ecs.Resource[game.Match](client.World()).Map.String(), len(host.Standings(client.World())))

	if err := server.Close("goodbye"); err != nil {
		log.Fatal(err)
	}
	client.Update(time.Unix(1, 0))
	fmt.Println(client.Err())
	// Output:
	// yard 5
	// the server shut down: goodbye
}
