package quicnet

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
)

// simGame is a server whose loop runs on a simulated network until the test ends.
type simGame struct {
	network  *simNetwork
	loop     *ecs.Loop // its Post reaches the server and its world
	identity Identity
	address  string
}

func (n *simNetwork) runServer(server *netsync.Server) *simGame {
	g := &simGame{network: n, loop: ecs.NewLoop(server), identity: NewIdentity()}
	listener := n.host("192.0.2.1", linkConditions{}).listen(27960, ListenConfig{Identity: g.identity, Accept: server.Accept})
	g.address = listener.Addr().String()
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		g.loop.Run(ctx)
		server.Close("the test is over")
	}()
	n.t.Cleanup(func() {
		stop()
		<-stopped
	})
	return g
}

func (g *simGame) join(from *simHost, config netsync.ClientConfig) *netsync.Client {
	t := g.network.t
	t.Helper()
	conn, err := from.dial(t.Context(), g.address, DialConfig{NewIdentity(), TrustKey(g.identity.Key())})
	must(t, err)
	client, err := netsync.NewClient(testgame.Schema, conn, config)
	must(t, err)
	return client
}

// play updates a client 40 times a second, and fails if it is disconnected. eachFrame may be nil.
func play(t *testing.T, client *netsync.Client, length time.Duration, eachFrame func()) {
	t.Helper()
	for start := time.Now(); time.Since(start) < length; time.Sleep(25 * time.Millisecond) {
		client.Update(time.Now())
		must(t, client.Err())
		if eachFrame != nil {
			eachFrame()
		}
	}
}

func TestGameOverASlowLossyLink(t *testing.T) {
	simulate(t, func(t *testing.T, network *simNetwork) {
		const crates = 50
		world := ecs.NewWorld(testgame.Schema)
		for range crates {
			_, err := testgame.SpawnCrate(world, testgame.CrateArgs{})
			must(t, err)
		}
		server, err := netsync.NewServer(world, netsync.ServerConfig{})
		must(t, err)
		netsync.OnCommand(server, func(_ *netsync.Peer, say testgame.Say) {
			testgame.EmitChat(world, ecs.None, testgame.Chat(say))
		})
		link := linkConditions{roundTrip: 100 * time.Millisecond, bandwidth: 16_000, queue: 200 * time.Millisecond, loss: 0.05, seed: 1}
		client := network.runServer(server).join(network.host("198.51.100.1", link), netsync.ClientConfig{})

		seen := 0
		client.OnEnter(func(e ecs.Entity) {
			if ecs.Get[testgame.Health](client.World(), e) != nil {
				seen++
			}
		})
		var heard []string
		netsync.OnEvent(client, func(_ ecs.Entity, chat testgame.Chat) { heard = append(heard, chat.Text) })
		said := []string{"one", "two", "three", "four", "five"}
		for _, text := range said {
			must(t, netsync.Send(client, testgame.Say{Text: text}))
			play(t, client, time.Second, nil)
		}
		play(t, client, 15*time.Second, nil)
		if seen != crates || !slices.Equal(heard, said) {
			t.Errorf("the client saw %d crates and heard %q", seen, heard)
		}
		if ping := client.Stats().Ping; ping < link.roundTrip || ping > 3*link.roundTrip {
			t.Errorf("the ping is %v on a link of %v", ping, link.roundTrip)
		}
	})
}
