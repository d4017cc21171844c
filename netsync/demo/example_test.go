package demo_test

import (
	"bytes"
	"fmt"
	"log"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/demo"
)

// A server records a rocket's flight, and a player shows a moment between two of its ticks.
func Example() {
	world := ecs.NewWorld(game.Schema)
	rocket, err := game.SpawnRocket(world, game.RocketArgs{})
	if err != nil {
		log.Fatal(err)
	}
	world.AddSystem("fly", func(ecs.Tick) { ecs.Get[game.Body](world, rocket).Position[0] += 10 })
	server, err := netsync.NewServer(world, netsync.ServerConfig{})
	if err != nil {
		log.Fatal(err)
	}

	var file bytes.Buffer
	recorder, err := demo.Record(&file, server, nil)
	if err != nil {
		log.Fatal(err)
	}
	for range 31 {
		server.Step()
	}
	if err := recorder.Close(); err != nil {
		log.Fatal(err)
	}

	player, err := demo.NewPlayer(bytes.NewReader(file.Bytes()), game.Schema)
	if err != nil {
		log.Fatal(err)
	}
	client := player.Client()
	client.OnEnter(func(e ecs.Entity) {
		fmt.Println(player.Position(), "of", player.Length(), ecs.Get[game.Body](client.World(), e).Position)
	})
	player.Seek(1250 * time.Millisecond)
	player.Update(time.Now())
	// Output: 1.25s of 3s [135 0 0]
}
