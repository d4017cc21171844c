package quicnet

import (
	"net"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
)

func TestClientNoticesARestartedServer(t *testing.T) {
	const roundTrip = 100 * time.Millisecond
	for name, test := range map[string]struct {
		datagram int // bytes, 50 times a second
		downtime time.Duration
	}{
		"an idle client":      {},
		"tiny datagrams":      {datagram: 4},
		"ordinary datagrams":  {datagram: 60},
		"idle, a long outage": {downtime: 8 * time.Second},
		"busy, a long outage": {datagram: 60, downtime: 8 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, network *simNetwork) {
				s := network.serve("192.0.2.1", NewIdentity())
				_, client := network.host("198.51.100.1", linkConditions{roundTrip: roundTrip}).connect(s)
				run := func(length time.Duration) {
					for start := time.Now(); time.Since(start) < length && client.Closed() == nil; time.Sleep(20 * time.Millisecond) {
						if test.datagram > 0 {
							client.SendDatagrams([][]byte{make([]byte, test.datagram)})
						}
					}
				}
				run(3 * time.Second)
				must(t, s.socket.Close()) // a crash: no client is told
				run(test.downtime)
				if why := client.Closed(); why != nil {
					t.Fatalf("before the restart: %v", why)
				}
				network.serve("192.0.2.1", s.identity)
				run(2*probePeriod + 2*roundTrip)
				if why := client.Closed(); why == nil || why.Cause != netsync.Lost || !strings.Contains(why.Text, "restarted") {
					t.Errorf("got %v", why)
				}
			})
		})
	}
}

func TestOnlyTheSameServerCanReset(t *testing.T) {
	simulate(t, func(t *testing.T, network *simNetwork) {
		s := network.serve("192.0.2.1", NewIdentity())
		_, client := network.host("198.51.100.1", linkConditions{}).connect(s)
		time.Sleep(time.Second)
		must(t, s.socket.Close())
		network.serve("192.0.2.1", NewIdentity())
		time.Sleep(10 * time.Second)
		if why := client.Closed(); why != nil {
			t.Errorf("a stranger ended the connection: %v", why)
		}
		if *s.identity.resetKey(&net.UDPAddr{Port: 1}) == *s.identity.resetKey(&net.UDPAddr{Port: 2}) {
			t.Error("servers on two ports share a reset key")
		}
	})
}

func TestProbesAreUnseenAndSmall(t *testing.T) {
	simulate(t, func(t *testing.T, network *simNetwork) {
		home := network.host("198.51.100.1", linkConditions{roundTrip: 50 * time.Millisecond})
		server, client := home.connect(network.serve("192.0.2.1", NewIdentity()))
		time.Sleep(time.Second)
		before, _ := home.up.totals()
		time.Sleep(time.Minute)
		if after, _ := home.up.totals(); after-before > 60*100 {
			t.Errorf("an idle client sends %d bytes in a minute", after-before)
		}
		must(t, client.SendMessage([]byte("first")))
		if got := string(next(t, server.ReceiveMessage)); got != "first" || server.Closed() != nil {
			t.Errorf("the server reads %q, and is closed with %v", got, server.Closed())
		}
	})
}
