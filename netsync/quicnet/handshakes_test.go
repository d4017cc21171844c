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

	"github.com/chitin-ecs/chitin/netsync/internal/conns"
)

// occupy starts handshakes from as many sources, which never finish.
func occupy(t *testing.T, h *conns.Handshakes, count int) {
	t.Helper()
	for range count {
		n := h.UnderWay()
		if _, ok := h.Start(netip.PrefixFrom(netip.AddrFrom4([4]byte{10, 0, byte(n >> 8), byte(n)}), 32), true); !ok {
			t.Fatalf("a new source was refused with %d under way", n)
		}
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
		occupy(t, &s.handshakes, conns.MaxHandshakes-free)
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
		if held := s.handshakes.UnderWay() - (conns.MaxHandshakes - free); held != free/2 {
			t.Errorf("one /64 holds %d of the %d places that were free", held, free)
		}
		network.host("2001:db8:600d::1", linkConditions{}).connect(s)
		stop()
		flood.Wait()
	})
}
