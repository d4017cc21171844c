package netsync_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/internal/hamlet"
	"github.com/chitin-ecs/chitin/internal/hamlet/coarse"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// Package coarse imports hamlet, and has `amend: {events: {Burst: {at: {step: 0.5}}}}`.
func Example_amendedEvent() {
	for _, schema := range []*ecs.Schema{hamlet.Schema, coarse.Schema} {
		w := ecs.NewWorld(schema)
		server, _ := netsync.NewServer(w, netsync.ServerConfig{})
		serverEnd, clientEnd := netsync.Pipe(netsync.Key{})
		server.Accept(serverEnd)
		client, _ := netsync.NewClient(schema, clientEnd, netsync.ClientConfig{Immediate: true})
		netsync.OnEvent(client, func(_ ecs.Entity, burst hamlet.Burst) { fmt.Println(schema.Package, burst.At) })
		for tick := range 10 {
			if tick == 5 {
				hamlet.EmitBurst(w, ecs.None, hamlet.Burst{At: mgl32.Vec3{1.3, 2.1, -0.8}})
			}
			server.Step()
			client.Update(time.Unix(0, 0).Add(time.Duration(tick) * 100 * time.Millisecond))
		}
	}
	// Output:
	// hamlet [1.3 2.1 -0.8]
	// coarse [1.5 2 -1]
}

// sendBursts returns the bytes of 100 events, the last as it arrived, and the client's error.
func sendBursts(t *testing.T, onServer, onClient *ecs.Schema) (bytes int64, last mgl32.Vec3, err error) {
	w := ecs.NewWorld(onServer)
	g := nettest.NewGame(t, w, netsync.ServerConfig{Log: quiet})
	link := g.Network.Connect(clean)
	client, err := netsync.NewClient(onClient, link.ClientEnd, watching)
	check(t, err)
	netsync.OnEvent(client, func(_ ecs.Entity, burst hamlet.Burst) { last = burst.At })
	g.Server.Accept(link.ServerEnd)
	run := func() {
		for range 10 {
			g.Tick()
			client.Update(g.Network.Now())
		}
	}
	run()
	before := client.Stats().Received
	for i := range 100 {
		hamlet.EmitBurst(w, ecs.None, hamlet.Burst{At: mgl32.Vec3{1.3, float32(i) + 0.125, -0.8}})
	}
	run()
	return client.Stats().Received - before, last, client.Err()
}

func TestAnAmendedStepChangesWhatAnEventSends(t *testing.T) {
	loaded, err := dynamic.Load("../internal/hamlet/coarse/schema.yaml", hamlet.Schema)
	check(t, err)
	exactBytes, last, err := sendBursts(t, hamlet.Schema, hamlet.Schema)
	if err != nil || last != (mgl32.Vec3{1.3, 99.125, -0.8}) {
		t.Errorf("with no step, the client gets %v, and the error %v", last, err)
	}
	for i, ends := range [][2]*ecs.Schema{{coarse.Schema, coarse.Schema}, {loaded, coarse.Schema}, {coarse.Schema, loaded}, {coarse.Schema, hamlet.Schema}} {
		bytes, last, err := sendBursts(t, ends[0], ends[1])
		if err != nil || last != (mgl32.Vec3{1.5, 99, -1}) || bytes > exactBytes*2/3 {
			t.Errorf("case %d: the client gets %v in %d bytes against %d, and the error %v", i, last, bytes, exactBytes, err)
		}
	}
}
