package quicnet

import (
	"bytes"
	"net"
	"net/netip"
	"runtime"
	"runtime/pprof"
	"strings"
	"testing"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/chitin-ecs/chitin/netsync"
)

const patience = 20 * time.Second

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got error %v, want one with %q", err, part)
		}
	}
}

func await(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for start := time.Now(); !happened(); time.Sleep(time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func next(t *testing.T, receive func() ([]byte, bool)) (data []byte) {
	t.Helper()
	await(t, "something to arrive", func() (ok bool) {
		data, ok = receive()
		return ok
	})
	return data
}

func ending(t *testing.T, c netsync.Conn) netsync.Disconnect {
	t.Helper()
	await(t, "the connection to end", func() bool { return c.Closed() != nil })
	return *c.Closed()
}

// testServer listens on loopback until the test ends.
type testServer struct {
	*Listener
	identity Identity
	address  string
	accepted chan netsync.Conn
}

func serve(t testing.TB) *testServer { return serveAt(t, "127.0.0.1:0") }

func serveAt(t testing.TB, address string) *testServer {
	t.Helper()
	s := &testServer{identity: NewIdentity(), accepted: make(chan netsync.Conn, 1024)}
	var err error
	s.Listener, err = Listen(address, ListenConfig{Identity: s.identity, Accept: func(c netsync.Conn) { s.accepted <- c }})
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	s.address = s.Addr().String()
	return s
}

func (s *testServer) dial(t testing.TB, identity Identity, trust Trust) (netsync.Conn, error) {
	c, err := Dial(t.Context(), s.address, DialConfig{identity, trust})
	if err == nil {
		t.Cleanup(func() { HangUp(c) })
	}
	return c, err
}

func (s *testServer) accept(t testing.TB) netsync.Conn {
	t.Helper()
	await(t, "a client", func() bool { return len(s.accepted) > 0 })
	return <-s.accepted
}

func (s *testServer) connect(t testing.TB) (serverEnd, clientEnd netsync.Conn) {
	t.Helper()
	clientEnd, err := s.dial(t, NewIdentity(), TrustKey(s.identity.Key()))
	must(t, err)
	return s.accept(t), clientEnd
}

// connectRaw gives the test a bare QUIC connection, to break the rules with.
func (s *testServer) connectRaw(t *testing.T) (netsync.Conn, *quic.Conn) {
	t.Helper()
	link, err := s.dialRaw(t, true)
	must(t, err)
	return s.accept(t), link
}

func (s *testServer) dialRaw(t *testing.T, withKey bool) (*quic.Conn, error) {
	t.Helper()
	security, err := NewIdentity().tlsConfig(func(netsync.Key) error { return nil })
	must(t, err)
	security.InsecureSkipVerify = true
	if !withKey {
		security.Certificates = nil
	}
	remote := netip.MustParseAddrPort(s.address)
	socket, err := openSocket(remote.Addr())
	must(t, err)
	t.Cleanup(func() { must(t, socket.Close()) })
	return quic.Dial(t.Context(), socket, net.UDPAddrFromAddrPort(remote), security, linkConfig())
}

// relay returns an address that carries the packets it passes between a server and its latest client.
func relay(t *testing.T, server net.Addr, pass func(packet []byte) bool) string {
	t.Helper()
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { must(t, socket.Close()) })
	go func() {
		var client net.Addr
		for packet := make([]byte, 2000); ; {
			n, from, err := socket.ReadFrom(packet)
			if err != nil {
				return
			}
			to := client
			if from.String() != server.String() {
				client = from
				to = server
			}
			if pass(packet[:n]) {
				_, _ = socket.WriteTo(packet[:n], to) // or it is lost
			}
		}
	}()
	return socket.LocalAddr().String()
}

// checkLeaks fails a test that leaves goroutines behind. The test cannot be parallel.
func checkLeaks(t *testing.T) {
	before := runtime.NumGoroutine()
	t.Cleanup(func() {
		for start := time.Now(); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
			if time.Since(start) > patience {
				var stacks bytes.Buffer
				must(t, pprof.Lookup("goroutine").WriteTo(&stacks, 1))
				t.Fatalf("there were %d goroutines, and now: %s", before, &stacks)
			}
		}
	})
}
