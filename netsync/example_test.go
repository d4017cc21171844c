package netsync_test

import (
	"fmt"
	"log"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
)

// A server and a client in one process, as in a listen server. The client sees
// a crate appear, take damage and die.
func Example() {
	world := ecs.NewWorld(game.Schema)
	crate, err := game.SpawnCrate(world, game.CrateArgs{})
	if err != nil {
		log.Fatal(err)
	}
	world.AddSystem("rot", func(ecs.Tick) { game.SendDamage(world, crate, &game.Damage{Amount: 6}) })
	server, err := netsync.NewServer(world, netsync.ServerConfig{})
	if err != nil {
		log.Fatal(err)
	}

	serverEnd, clientEnd := netsync.Pipe(netsync.Key{})
	server.Accept(serverEnd)
	client, err := netsync.NewClient(game.Schema, clientEnd, netsync.ClientConfig{Immediate: true})
	if err != nil {
		log.Fatal(err)
	}
	netsync.OnChange(client, func(_ ecs.Entity, _, now *game.Health) {
		if now != nil {
			fmt.Println("lost", now.Lost, "of", now.MaxHealth)
		}
	})
	client.OnLeave(func(_ ecs.Entity, died bool) { fmt.Println("died:", died) })

	for range 5 {
		server.Step()
		client.Update(time.Now())
	}
	// Output:
	// lost 12 of 30
	// lost 18 of 30
	// lost 24 of 30
	// died: true
}

// A command goes to the server, which answers every client with an event.
func ExampleOnCommand() {
	server, err := netsync.NewServer(ecs.NewWorld(game.Schema), netsync.ServerConfig{})
	if err != nil {
		log.Fatal(err)
	}
	netsync.OnCommand(server, func(from *netsync.Peer, say game.Say) {
		game.EmitChat(server.World(), ecs.None, game.Chat{Text: from.Greeting() + ": " + say.Text})
	})

	serverEnd, clientEnd := netsync.Pipe(netsync.Key{})
	server.Accept(serverEnd)
	client, err := netsync.NewClient(game.Schema, clientEnd, netsync.ClientConfig{Greeting: "red", Immediate: true})
	if err != nil {
		log.Fatal(err)
	}
	netsync.OnEvent(client, func(_ ecs.Entity, chat game.Chat) { fmt.Println(chat.Text) })
	if err := netsync.Send(client, game.Say{Text: "hello"}); err != nil {
		log.Fatal(err)
	}

	for range 2 {
		server.Step()
		client.Update(time.Now())
	}
	// Output: red: hello
}
