package netsync_test

import (
	"fmt"
	"log"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/versions/after"
	"github.com/chitin-ecs/chitin/netsync/internal/versions/before"
)

// The server has renamed Crate to Box, and added a Safe that extends it. Last week's client plays on.
func ExampleClient_anotherVersion() {
	world := ecs.NewWorld(after.Schema)
	server, err := netsync.NewServer(world, netsync.ServerConfig{LeastVersion: 7, UpdateMessage: "get the new game at example.com"})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := after.SpawnSafe(world, after.SafeArgs{}); err != nil {
		log.Fatal(err)
	}
	for _, version := range []int{6, 7} {
		serverEnd, clientEnd := netsync.Pipe(netsync.Key{byte(version)})
		server.Accept(serverEnd)
		client, err := netsync.NewClient(before.Schema, clientEnd, netsync.ClientConfig{Version: version, Immediate: true})
		if err != nil {
			log.Fatal(err)
		}
		mirror := client.World()
		client.OnEnter(func(e ecs.Entity) {
			kind := mirror.KindOf(e)
			fmt.Println(mirror.KindName(kind), "is drawn as a crate:", mirror.KindExtends(kind) == before.KindCrate)
			fmt.Println("its points:", ecs.Get[before.Life](mirror, e).Points)
		})
		for range 5 {
			server.Step()
			client.Update(time.Now())
		}
		if client.Err() != nil {
			fmt.Println(client.Err())
		}
	}
	// Output:
	// incompatible: get the new game at example.com (the client has version 6, and the server needs 7 or later)
	// Safe is drawn as a crate: true
	// its points: 90
}
