package content_test

import (
	"fmt"
	"io/fs"
	"log"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/content"
)

func Example() {
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}

	// The server names the files of its world.
	bundle, err := content.NewBundle(map[string][]byte{"map.yaml": []byte("name: harbour")})
	must(err)
	world := ecs.NewWorld(game.Schema)
	must(content.Name(world, bundle))
	server, err := netsync.NewServer(world, netsync.ServerConfig{})
	must(err)
	serverEnd, clientEnd := netsync.Pipe(netsync.Key{1})
	server.Accept(serverEnd)

	// The client enters that world once it has them. Config.Cache would keep them.
	client, err := netsync.NewClient(game.Schema, clientEnd, netsync.ClientConfig{})
	must(err)
	downloads, err := content.NewClient(client, content.Config{})
	must(err)
	client.OnWorld(func() {
		text, err := fs.ReadFile(downloads.Files(), "map.yaml")
		must(err)
		fmt.Printf("%s\n", text)
	})

	for now := time.Now(); !client.Joined(); now = now.Add(100 * time.Millisecond) {
		server.Step()
		downloads.Wait() // only because this loop runs faster than life
		client.Update(now)
		must(client.Err())
	}
	present, _ := downloads.Progress()
	fmt.Println(present.Done, "of", present.Total, "bytes")
	// Output:
	// name: harbour
	// 13 of 13 bytes
}
