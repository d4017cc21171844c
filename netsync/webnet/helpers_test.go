package webnet

import (
	"net"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

func linkOver(socket net.Conn) link {
	return newLink(socket, nil, func() { _ = socket.Close() })
}

// running returns a connection over a socket, which ends with the test.
func running(t testing.TB, socket net.Conn) *conn {
	c := newConn(linkOver(socket), peer{roundTrip: 100 * time.Millisecond})
	go c.run()
	t.Cleanup(c.link.close)
	return c
}

type testServer struct {
	*Listener
	udp      *quicnet.Listener
	accepted chan netsync.Conn
}

// serve listens on loopback, with WebTransport.
func serve(t *testing.T, config ListenConfig) *testServer {
	t.Helper()
	s := &testServer{accepted: make(chan netsync.Conn, 16)}
	config.Identity = quicnet.NewIdentity()
	config.Accept = func(c netsync.Conn) { s.accepted <- c }
	var err error
	s.Listener, err = Listen("127.0.0.1:0", config)
	must(t, err)
	s.udp, err = quicnet.Listen("127.0.0.1:0", quicnet.ListenConfig{Identity: config.Identity, Accept: config.Accept, HTTP3: s.Listener})
	must(t, err)
	t.Cleanup(func() {
		must(t, s.Close())
		must(t, s.udp.Close())
	})
	return s
}

func (s *testServer) direct() string { return "http://" + s.Addr().String() }
