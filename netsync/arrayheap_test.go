package netsync_test

import (
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/tiles"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func heapAfterCollection() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// tileWorld is 2²⁰ tiles of one sort.
type tileWorld struct {
	kind   ecs.Kind
	chunks int
	set    func(w *ecs.World, e ecs.Entity, at int, value uint32)
	most   float64 // MiB on the server
}

var tileWorlds = []tileWorld{
	{tiles.KindPlot, 256, func(w *ecs.World, e ecs.Entity, at int, value uint32) {
		ecs.Get[tiles.Chunk](w, e).Tiles[at] = byte(value)
	}, 4},
	{tiles.KindProvince, 16, func(w *ecs.World, e ecs.Entity, at int, value uint32) {
		ecs.Get[tiles.Region](w, e).Tiles[at/256][at%256] = byte(value)
	}, 4},
	{tiles.KindMeadow, 256, func(w *ecs.World, e ecs.Entity, at int, value uint32) {
		ecs.Get[tiles.Terrain](w, e).Tiles[at] = tiles.Ground(value % 4)
	}, 2 * 4},
	{tiles.KindCavern, 256, func(w *ecs.World, e ecs.Entity, at int, value uint32) {
		ecs.Get[tiles.Cave](w, e).Cells[at] = tiles.Cell{Ground: tiles.Ground(value % 4), Light: uint8(value >> 28)}
	}, 4 * 4},
}

// measure returns the live MiB of a server with its world, and of each client that sees all of that while tiles change.
func (c tileWorld) measure(t *testing.T) (server, client float64) {
	const players, changesPerTick = 2, 20
	before := heapAfterCollection()
	random := rand.New(rand.NewPCG(6, 6))
	w := ecs.NewWorld(tiles.Schema)
	chunks := make([]ecs.Entity, c.chunks)
	for i := range chunks {
		chunks[i] = spawnTiles(t, w, c.kind)
		for at := range 1 << 20 / c.chunks {
			c.set(w, chunks[i], at, random.Uint32())
		}
	}
	changing := true
	w.AddSystem("dig", func(ecs.Tick) {
		for i := 0; changing && i < changesPerTick; i++ {
			c.set(w, chunks[random.IntN(c.chunks)], random.IntN(1<<20/c.chunks), random.Uint32())
		}
	})
	look := func(s *netsync.Step) { netsync.Rewind[tiles.Chunk](s.View, chunks[0]) }
	g := nettest.NewGame(t, w, netsync.ServerConfig{
		Budget: 1 << 20, Steps: []netsync.StepFunc{look}, OnEnter: func(p *netsync.Peer) { p.SetAvatar(spawnTiles(t, w, tiles.KindClock)) },
	})
	var joined [players]*nettest.Player
	for i := range joined {
		joined[i] = g.Join(netsync.ClientConfig{}, nettest.Conditions{RoundTrip: 100 * time.Millisecond})
		joined[i].FrameRate = 10
	}
	g.RunUntil(func() bool { return joined[players-1].World().Len() > c.chunks })
	g.Run(3 * time.Second)
	changing = false
	g.Settle()
	changing = true
	g.Run(1500 * time.Millisecond)
	all := heapAfterCollection() - before

	// The server hears no more of the clients, and goes on holding all that it held for them.
	running := g.Server
	for _, p := range joined {
		p.Client = nil
	}
	server = heapAfterCollection() - before
	runtime.KeepAlive(running)
	return server, (all - server) / players
}

func TestAMegabyteOfTilesCostsAtMostFour(t *testing.T) {
	worlds := tileWorlds
	if testing.Short() {
		worlds = worlds[:1]
	}
	for _, c := range worlds {
		server, client := c.measure(t)
		name := ecs.NewWorld(tiles.Schema).KindName(c.kind)
		t.Logf("%d of %s: %.2f MiB on the server, and %.2f on a client", c.chunks, name, server, client)
		if server > c.most || client > 1.5*c.most {
			t.Errorf("%d of %s take %.2f MiB on the server, and %.2f on a client", c.chunks, name, server, client)
		}
	}
}

// BenchmarkOneTile times a tick and a client's update, in which one tile of a chunk changes.
func BenchmarkOneTile(b *testing.B) {
	for _, c := range tileWorlds {
		w := ecs.NewWorld(tiles.Schema)
		b.Run(w.KindName(c.kind), func(b *testing.B) {
			chunk := spawnTiles(b, w, c.kind)
			server, err := netsync.NewServer(w, netsync.ServerConfig{})
			if err != nil {
				b.Fatal(err)
			}
			defer server.Close("")
			serverEnd, clientEnd := netsync.Pipe(netsync.Key{})
			server.Accept(serverEnd)
			client, err := netsync.NewClient(tiles.Schema, clientEnd, netsync.ClientConfig{Immediate: true})
			if err != nil {
				b.Fatal(err)
			}
			random := rand.New(rand.NewPCG(8, 8))
			var now time.Time
			for b.Loop() {
				c.set(w, chunk, random.IntN(1<<20/c.chunks), random.Uint32())
				server.Step()
				now = now.Add(100 * time.Millisecond)
				client.Update(now)
			}
		})
	}
}
