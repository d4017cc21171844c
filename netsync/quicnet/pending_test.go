package quicnet

import (
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
)

func countOpen(conns []netsync.Conn) (open int) {
	for _, c := range conns {
		if c.Closed() == nil {
			open++
		}
	}
	return open
}

func TestSilentConnectionsFromOneAddressKeepNobodyOut(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes over a thousand connections")
	}
	simulate(t, func(t *testing.T, network *simNetwork) {
		server, err := netsync.NewServer(ecs.NewWorld(testgame.Schema), netsync.ServerConfig{})
		must(t, err)
		g := network.runServer(server)
		config := DialConfig{NewIdentity(), TrustKey(g.identity.Key())}
		slow, err := network.host("198.51.100.1", linkConditions{}).dial(t.Context(), g.address, config)
		must(t, err)

		flooder := network.host("203.0.113.1", linkConditions{})
		var flood []netsync.Conn
		for range 1100 {
			c, err := flooder.dial(t.Context(), g.address, config)
			must(t, err)
			flood = append(flood, c)
			time.Sleep(time.Millisecond)
		}
		client, err := netsync.NewClient(testgame.Schema, slow, netsync.ClientConfig{})
		must(t, err)
		play(t, client, time.Second, nil)
		if open := countOpen(flood); !client.Joined() || open != conns.PendingOverQUIC-1 || flood[0].Closed().Cause != netsync.Full {
			t.Errorf("joined: %v; %d silent connections are open, and the first says %v", client.Joined(), open, flood[0].Closed())
		}
	})
}

func TestOnlyClientsThatKeepTheServerWaitingAreClosed(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes hundreds of connections")
	}
	simulate(t, func(t *testing.T, network *simNetwork) {
		s := network.serve("192.0.2.1", NewIdentity())
		nat := network.host("198.51.100.1", linkConditions{})
		var crowd []netsync.Conn
		arrive := func(count int) {
			for range count {
				serverEnd, clientEnd := nat.connect(s)
				must(t, clientEnd.SendMessage([]byte("hello")))
				crowd = append(crowd, serverEnd)
			}
			time.Sleep(time.Millisecond)
		}
		arrive(conns.PendingOverQUIC + 2)
		if open := countOpen(crowd); open != len(crowd) {
			t.Fatalf("of %d clients whose hello is unread, %d are left", len(crowd), open)
		}

		for _, c := range crowd {
			next(t, c.ReceiveMessage)
		}
		arrive(1) // during the step in which they join
		if open := countOpen(crowd); open != len(crowd) {
			t.Fatalf("of %d clients whose hello has just been read, %d are left", len(crowd), open)
		}

		for _, c := range crowd {
			for range conns.AwaitedMisses {
				c.ReceiveMessage()
			}
		}
		crowd[0].SendDatagrams([][]byte{{0}}) // only this one has joined
		arrive(1)
		if open := countOpen(crowd); open != len(crowd)-1 || crowd[1].Closed() == nil {
			t.Errorf("%d of %d are left, and the oldest that has not joined says %v", open, len(crowd), crowd[1].Closed())
		}
	})
}
