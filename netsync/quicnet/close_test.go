package quicnet

import (
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
)

// drain takes the numbered messages that are readable now, and checks their order.
func drain(t *testing.T, c netsync.Conn) (count int) {
	t.Helper()
	for ; ; count++ {
		message, ok := c.ReceiveMessage()
		if !ok {
			return count
		}
		if number(message) != count {
			t.Fatalf("message %d arrived in place of %d", number(message), count)
		}
	}
}

func TestAllThatWasSentBeforeCloseIsReadable(t *testing.T) {
	why := netsync.Disconnect{Cause: netsync.Left, Text: "goodbye"}
	for name, test := range map[string]struct {
		link        linkConditions
		size, count int // with no count, as many as are taken
	}{
		"many small":    {link: linkConditions{roundTrip: 50 * time.Millisecond}, size: 4, count: 100_000},
		"a full queue":  {link: linkConditions{roundTrip: 2 * time.Millisecond}, size: 500},
		"large":         {link: linkConditions{roundTrip: 2 * time.Millisecond}, size: netsync.MaxMessageBytes},
		"slow and poor": {link: linkConditions{roundTrip: 100 * time.Millisecond, bandwidth: 16_000, queue: 200 * time.Millisecond, loss: 0.02}, size: 50, count: 400},
	} {
		for _, closer := range []string{"server", "client"} {
			t.Run(name+" from the "+closer, func(t *testing.T) {
				simulate(t, func(t *testing.T, network *simNetwork) {
					from, to := network.host("198.51.100.1", test.link).connect(network.serve("192.0.2.1", NewIdentity()))
					if closer == "client" {
						from, to = to, from
					}
					sent := test.count
					for i := range sent {
						must(t, from.SendMessage(numbered(i, test.size)))
					}
					if sent == 0 {
						sent = stall(t, from, test.size)
					}
					from.Close(why)
					got := ending(t, to)
					if read := drain(t, to); got != why || read != sent {
						t.Errorf("it ended with %v, and %d of %d messages were readable", got, read, sent)
					}
				})
			})
		}
	}
}

func TestMessagesThatHadNoTimeAreReported(t *testing.T) {
	simulate(t, func(t *testing.T, network *simNetwork) {
		narrow := linkConditions{bandwidth: 20_000, queue: time.Minute}
		from, to := network.host("198.51.100.1", narrow).connect(network.serve("192.0.2.1", NewIdentity()))
		const sent = 1000
		for i := range sent {
			must(t, from.SendMessage(numbered(i, 1000)))
		}
		from.Close(netsync.Disconnect{Cause: netsync.Kicked, Text: "for camping"})
		got := ending(t, to)
		if read := drain(t, to); got.Error() != "kicked: for camping (the last messages may not have arrived)" || read == 0 || read == sent {
			t.Errorf("it ended with %q after %d messages", got, read)
		}
	})
}

func TestClosingIsBounded(t *testing.T) {
	for name, test := range map[string]struct {
		close func(s *testServer, clientEnd netsync.Conn)
		takes time.Duration
	}{
		"Close": {func(_ *testServer, c netsync.Conn) {
			c.Close(netsync.Disconnect{})
			<-c.(*dialled).released
		}, conns.ClosingTime},
		"HangUp after Close": {func(_ *testServer, c netsync.Conn) {
			c.Close(netsync.Disconnect{})
			HangUp(c)
		}, conns.HangUpTime},
		"the listener": {func(s *testServer, _ netsync.Conn) { _ = s.Close() }, conns.HangUpTime},
	} {
		simulate(t, func(t *testing.T, network *simNetwork) {
			s := network.serve("192.0.2.1", NewIdentity())
			home := network.host("198.51.100.1", linkConditions{})
			_, clientEnd := home.connect(s)
			home.setConditions(linkConditions{loss: 1})
			start := time.Now()
			test.close(s, clientEnd)
			if took := time.Since(start); took != test.takes {
				t.Errorf("%s took %v of virtual time, want %v", name, took, test.takes)
			}
		})
	}
}

func TestNoticeOfClosingRaisesTheLimitOnlySoFar(t *testing.T) {
	simulate(t, func(t *testing.T, network *simNetwork) {
		to, from := network.host("198.51.100.1", linkConditions{roundTrip: time.Millisecond}).connect(network.serve("192.0.2.1", NewIdentity()))
		time.Sleep(time.Second) // the stream of records is open
		notice, err := from.(*dialled).link.OpenUniStream()
		must(t, err)
		must(t, notice.Close())
		const size = 100_000
		for i := range 200 {
			_ = from.SendMessage(numbered(i, size)) // the last are refused
			time.Sleep(10 * time.Millisecond)
		}
		if held := to.(*conn).messages.Held(); held < lastMessageBytes || held > lastMessageBytes+size+8 {
			t.Errorf("it holds %d bytes", held)
		}
	})
}
