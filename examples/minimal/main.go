// Command minimal replicates a drone from a server to a client, over QUIC on loopback.
package main

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

//go:generate go tool chitin gen

func main() {
	ctx, stop := context.WithTimeout(context.Background(), 2*time.Second)
	defer stop()

	world := ecs.NewWorld(Schema)
	must(SpawnDrone(world, DroneArgs{}))
	bodies := ecs.NewQuery[struct{ Body []Body }](world)
	world.AddSystem("move", func(tick ecs.Tick) {
		for table := range bodies.Tables() {
			for i, body := range table.Body {
				table.Body[i].Position = body.Position.Add(body.Velocity.Mul(tick.Seconds()))
			}
		}
	})
	server, identity := must(netsync.NewServer(world, netsync.ServerConfig{})), quicnet.NewIdentity()
	listener := must(quicnet.Listen("127.0.0.1:0", quicnet.ListenConfig{Identity: identity, Accept: server.Accept}))
	go ecs.NewLoop(server).Run(ctx)

	dial := quicnet.DialConfig{Identity: quicnet.NewIdentity(), Trust: quicnet.TrustKey(identity.Key())}
	client := must(netsync.NewClient(Schema, must(quicnet.Dial(ctx, listener.Addr().String(), dial)), netsync.ClientConfig{}))
	netsync.OnChange(client, func(e ecs.Entity, _, body *Body) {
		fmt.Printf("tick %2d: %v has %+v, after %d bytes in all\n", client.World().Tick(), e, body, client.Stats().Received)
	})
	for frames := time.Tick(time.Second / 60); ctx.Err() == nil; {
		if client.Update(<-frames); client.Err() != nil {
			log.Fatal(client.Err())
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
