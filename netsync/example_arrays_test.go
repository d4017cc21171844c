package netsync_test

import (
	"fmt"
	"log"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/tiles"
)

// The server writes one tile of an array, and the client finds which. The schema has
//
//	Terrain: {state: {tiles: {type: array, of: Ground, length: 4096, default: Dirt, replicate: all}}}
func Example_array() {
	world := ecs.NewWorld(tiles.Schema)
	meadow, err := tiles.SpawnMeadow(world, tiles.MeadowArgs{})
	if err != nil {
		log.Fatal(err)
	}
	server, err := netsync.NewServer(world, netsync.ServerConfig{})
	if err != nil {
		log.Fatal(err)
	}
	serverEnd, clientEnd := netsync.Pipe(netsync.Key{})
	server.Accept(serverEnd)
	client, err := netsync.NewClient(tiles.Schema, clientEnd, netsync.ClientConfig{Immediate: true})
	if err != nil {
		log.Fatal(err)
	}
	netsync.OnChange(client, func(_ ecs.Entity, was, now *tiles.Terrain) {
		for i := 0; was != nil && now != nil && i < len(now.Tiles); i++ {
			if was.Tiles[i] != now.Tiles[i] {
				fmt.Printf("(%d, %d) went from %v to %v\n", i%64, i/64, was.Tiles[i], now.Tiles[i])
			}
		}
	})

	for tick := range 5 {
		if tick == 3 {
			ecs.Get[tiles.Terrain](world, meadow).Tiles[20*64+7] = tiles.GroundWater
		}
		server.Step()
		client.Update(time.Now())
	}
	// Output: (7, 20) went from Dirt to Water
}
