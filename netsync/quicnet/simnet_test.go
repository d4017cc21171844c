package quicnet

import (
	"context"
	"math/rand/v2"
	"net"
	"net/netip"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quic-go/quic-go/testutils/simnet"

	"github.com/chitin-ecs/chitin/netsync"
)

// simNetwork carries the packets of the real Listen and Dial on virtual time. No socket is opened.
type simNetwork struct {
	t       *testing.T
	router  simnet.PerfectRouter
	names   map[string][]netip.Addr // what its name server knows
	sockets atomic.Int64            // that are open
}

// simulate runs a test on virtual time. A goroutine that outlives the test fails it.
// The test cannot be parallel.
func simulate(t *testing.T, test func(t *testing.T, network *simNetwork)) {
	t.Helper()
	// Go 1.26's race detector can crash when two threads fire a bubble's timers at once.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	synctest.Test(t, func(t *testing.T) {
		test(t, &simNetwork{t: t, names: map[string][]netip.Addr{}})
	})
}

// linkConditions describe a host's link, which is alike in each direction. The zero value is a perfect link.
type linkConditions struct {
	roundTrip time.Duration
	bandwidth int           // bytes in a second, with IP and UDP headers; 0 is no limit
	queue     time.Duration // a router drops a packet that would wait longer
	loss      float64       // the share of packets that are lost at random
	seed      uint64        // of that loss
}

// simHost is a machine with one address, whose sockets share its link.
type simHost struct {
	network  *simNetwork
	ip       netip.Addr
	up, down simLink
	ports    atomic.Uint32 // how many it has chosen
}

func (n *simNetwork) host(ip string, conditions linkConditions) *simHost {
	h := &simHost{network: n, ip: netip.MustParseAddr(ip)}
	h.setConditions(conditions)
	return h
}

// setConditions applies to the packets that are sent from now on.
func (h *simHost) setConditions(conditions linkConditions) {
	h.up.set(conditions, 1)
	h.down.set(conditions, 2)
}

// listen is Listen on a port of this host, until the test ends.
func (h *simHost) listen(port uint16, config ListenConfig) *Listener {
	t := h.network.t
	t.Helper()
	open := func(string) (net.PacketConn, error) { return h.socket(port), nil }
	listener, err := listen(netip.AddrPortFrom(h.ip, port).String(), config, open)
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() }) // it fails if the test closed the socket, as a crash does
	return listener
}

// dial is Dial from this host. The connection is hung up when the test ends.
func (h *simHost) dial(ctx context.Context, address string, config DialConfig) (netsync.Conn, error) {
	c, err := h.dialer().dial(ctx, address, config)
	if err == nil {
		h.network.t.Cleanup(func() { HangUp(c) })
	}
	return c, err
}

func (h *simHost) dialer() dialer {
	return dialer{
		lookUp:     func(_ context.Context, name string) ([]netip.Addr, error) { return h.network.names[name], nil },
		openSocket: func(netip.Addr) (net.PacketConn, error) { return h.socket(uint16(32768 + h.ports.Add(1))), nil },
	}
}

func (h *simHost) socket(port uint16) *simSocket {
	h.network.sockets.Add(1)
	address := net.UDPAddrFromAddrPort(netip.AddrPortFrom(h.ip, port))
	return &simSocket{SimConn: simnet.NewBlockingSimConn(address, h), network: h.network}
}

// SendPacket and AddNode make a host the router of its sockets.
func (h *simHost) SendPacket(packet simnet.Packet) error {
	h.up.carry(packet, func() { _ = h.network.router.SendPacket(packet) }) // with no one there, it is lost
	return nil
}

func (h *simHost) AddNode(address net.Addr, socket simnet.PacketReceiver) {
	h.network.router.AddNode(address, receiverFunc(func(packet simnet.Packet) {
		h.down.carry(packet, func() { socket.RecvPacket(packet) })
	}))
}

type receiverFunc func(simnet.Packet)

func (f receiverFunc) RecvPacket(packet simnet.Packet) { f(packet) }

type simSocket struct {
	*simnet.SimConn
	network *simNetwork
	closed  atomic.Bool
}

func (s *simSocket) Close() error {
	if !s.closed.Swap(true) {
		s.network.sockets.Add(-1)
	}
	return s.SimConn.Close()
}

// simLink is one direction of a link, with a drop-tail queue. simnet's own links
// have CoDel, which keeps a queue short as most home routers do not.
type simLink struct {
	mutex      sync.Mutex
	conditions linkConditions
	random     *rand.Rand
	idleAt     time.Time     // when all that is queued will have left
	previous   chan struct{} // closed once the latest packet has arrived
	carried    int           // bytes, with headers
	overflows  int           // packets that found the queue full
}

func (l *simLink) set(conditions linkConditions, stream uint64) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.conditions = conditions
	l.random = rand.New(rand.NewPCG(conditions.seed, stream))
}

func (l *simLink) totals() (carried, overflows int) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.carried, l.overflows
}

func (l *simLink) carry(packet simnet.Packet, deliver func()) {
	const headers = 28 // of IPv4 and UDP
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.random.Float64() < l.conditions.loss {
		return
	}
	size := len(packet.Data) + headers
	wait := max(time.Until(l.idleAt), 0)
	if l.conditions.bandwidth > 0 {
		if wait > l.conditions.queue {
			l.overflows++
			return
		}
		wait += time.Duration(size) * time.Second / time.Duration(l.conditions.bandwidth)
		l.idleAt = time.Now().Add(wait)
	}
	l.carried += size
	// Timers that are due together run in any order, so each packet waits for the one before.
	previous := l.previous
	arrived := make(chan struct{})
	l.previous = arrived
	time.AfterFunc(wait+l.conditions.roundTrip/2, func() {
		if previous != nil {
			<-previous
		}
		deliver()
		close(arrived)
	})
}

// serve accepts bare connections on port 27960 of a host with a perfect link.
func (n *simNetwork) serve(ip string, identity Identity) *testServer {
	n.t.Helper()
	s := &testServer{identity: identity, accepted: make(chan netsync.Conn, 4096)}
	s.Listener = n.host(ip, linkConditions{}).listen(27960, ListenConfig{Identity: identity, Accept: func(c netsync.Conn) { s.accepted <- c }})
	s.address = s.Addr().String()
	return s
}

func (h *simHost) connect(s *testServer) (serverEnd, clientEnd netsync.Conn) {
	t := h.network.t
	t.Helper()
	clientEnd, err := h.dial(t.Context(), s.address, DialConfig{NewIdentity(), TrustKey(s.identity.Key())})
	must(t, err)
	return s.accept(t), clientEnd
}

func TestSimulatedLink(t *testing.T) {
	simulate(t, func(t *testing.T, network *simNetwork) {
		// Each packet takes 100 ms of the link, so the queue holds two behind the first.
		sender := network.host("192.0.2.1", linkConditions{roundTrip: 80 * time.Millisecond, bandwidth: 10_000, queue: 200 * time.Millisecond})
		from := sender.socket(1)
		to := network.host("192.0.2.2", linkConditions{}).socket(1)
		start := time.Now()
		for i := range 10 {
			_, err := from.WriteTo(numbered(i, 972), to.LocalAddr())
			must(t, err)
		}
		packet := make([]byte, 1200)
		for i := range 3 {
			_, _, err := to.ReadFrom(packet)
			must(t, err)
			if want := time.Duration(140+100*i) * time.Millisecond; number(packet) != i || time.Since(start) != want {
				t.Errorf("packet %d arrived after %v, want packet %d after %v", number(packet), time.Since(start), i, want)
			}
		}
		if carried, overflows := sender.up.totals(); carried != 3000 || overflows != 7 {
			t.Errorf("it carried %d bytes, and dropped %d packets", carried, overflows)
		}

		sender.setConditions(linkConditions{loss: 0.25, seed: 1})
		for range 1000 {
			_, err := from.WriteTo(make([]byte, 972), &net.UDPAddr{IP: net.IP{192, 0, 2, 3}, Port: 1})
			must(t, err)
		}
		if carried, _ := sender.up.totals(); carried < 700_000 || carried > 800_000 {
			t.Errorf("with a quarter lost, it carried %d bytes of a million", carried)
		}
	})
}
