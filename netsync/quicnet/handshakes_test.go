package quicnet

import (
	"context"
	"net"
	"net/netip"
	"sync"
	"testing"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/testutils/simnet"
)

// occupy starts handshakes from as many sources, which never finish.
func occupy(t *testing.T, h *handshakeLimiter, count int) {
	t.Helper()
	for range count {
		n := h.underWay()
		if _, ok := h.start(netip.PrefixFrom(netip.AddrFrom4([4]byte{10, 0, byte(n >> 8), byte(n)}), 32), true); !ok {
			t.Fatalf("a new source was refused with %d under way", n)
		}
	}
}

func source(address string) netip.Prefix {
	return sourceOf(net.UDPAddrFromAddrPort(netip.MustParseAddrPort(address)))
}

func TestSources(t *testing.T) {
	for address, want := range map[string]string{
		"192.0.2.7:1":              "192.0.2.7/32",
		"[::ffff:192.0.2.7]:2":     "192.0.2.7/32",
		"[2001:db8:1:2:3:4:5:6]:3": "2001:db8:1:2::/64",
		"[fe80::1%eth0]:4":         "fe80::/64",
	} {
		if got := source(address).String(); got != want {
			t.Errorf("%s is from %s, want %s", address, got, want)
		}
	}
}

func TestEachSourceLeavesRoomForTheNext(t *testing.T) {
	var h handshakeLimiter
	var finishes []func()
	for i, want := range []int{1024, 512, 256, 128} {
		from := netip.PrefixFrom(netip.AddrFrom4([4]byte{192, 0, 2, byte(i)}), 32)
		before := len(finishes)
		for finish, ok := h.start(from, true); ok; finish, ok = h.start(from, true) {
			finishes = append(finishes, finish)
		}
		if got := len(finishes) - before; got != want {
			t.Errorf("source %d got %d places, want %d", i, got, want)
		}
	}
	for _, finish := range finishes {
		finish()
		finish()
	}
	if h.underWay() != 0 || len(h.bySource) != 0 {
		t.Errorf("%d handshakes and %d sources are remembered", h.underWay(), len(h.bySource))
	}
}

func TestForgedPacketsDoNotCountAgainstAnAddress(t *testing.T) {
	var h handshakeLimiter
	victim := source("192.0.2.7:1")
	for range busyHandshakes {
		h.start(victim, false)
	}
	occupy(t, &h, maxHandshakes-busyHandshakes-1)
	if _, ok := h.start(victim, true); !ok {
		t.Error("the address's owner was refused the last place")
	}
}

// stallingRouter passes a client's Initial packets only, so it proves its address but finishes no handshake.
type stallingRouter struct{ *simHost }

func (r stallingRouter) SendPacket(packet simnet.Packet) error {
	const initial, typeBits = 0x80, 0xb0
	if packet.Data[0]&typeBits != initial {
		return nil
	}
	return r.simHost.SendPacket(packet)
}

func (r stallingRouter) AddNode(address net.Addr, socket simnet.PacketReceiver) {
	const retry = 0xb0
	r.simHost.AddNode(address, receiverFunc(func(packet simnet.Packet) {
		if packet.Data[0]&retry == retry {
			socket.RecvPacket(packet)
		}
	}))
}

func TestOneNetworkCannotTakeEveryHandshake(t *testing.T) {
	simulate(t, func(t *testing.T, network *simNetwork) {
		const free = 40
		s := network.serve("2001:db8::1", NewIdentity())
		occupy(t, &s.handshakes, maxHandshakes-free)
		security, err := NewIdentity().tlsConfig(expectation{}.check)
		must(t, err)
		ctx, stop := context.WithCancel(t.Context())
		var flood sync.WaitGroup
		for ip := netip.MustParseAddr("2001:db8:bad::1"); ip.As16()[15] <= 2*free; ip = ip.Next() {
			router := stallingRouter{network.host(ip.String(), linkConditions{})}
			socket := simnet.NewBlockingSimConn(net.UDPAddrFromAddrPort(netip.AddrPortFrom(ip, 1)), router)
			flood.Go(func() {
				_, _ = quic.Dial(ctx, socket, s.Addr(), security, linkConfig()) // it hears no answer
				_ = socket.Close()
			})
			time.Sleep(time.Millisecond)
		}
		if held := s.handshakes.underWay() - (maxHandshakes - free); held != free/2 {
			t.Errorf("one /64 holds %d of the %d places that were free", held, free)
		}
		network.host("2001:db8:600d::1", linkConditions{}).connect(s)
		stop()
		flood.Wait()
	})
}
