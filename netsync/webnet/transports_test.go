package webnet_test

import (
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
	"github.com/chitin-ecs/chitin/netsync/webnet"
)

// The tests of this package run on each transport, with all three on one server.

// place is where a server listens.
type place struct {
	udp, web string
	key      netsync.Key
}

type transport func(*testing.T, place, quicnet.Identity) (netsync.Conn, error)

func overWeb(webTransport bool) transport {
	return func(t *testing.T, at place, identity quicnet.Identity) (netsync.Conn, error) {
		return webnet.DialOver(t.Context(), webTransport, at.web, webnet.DialConfig{Identity: identity, Key: at.key})
	}
}

func overQUIC(t *testing.T, at place, identity quicnet.Identity) (netsync.Conn, error) {
	return quicnet.Dial(t.Context(), at.udp, quicnet.DialConfig{Identity: identity, Trust: quicnet.TrustKey(at.key)})
}

func forEachTransport(t *testing.T, test func(*testing.T, transport)) {
	for name, over := range map[string]transport{"QUIC": overQUIC, "WebTransport": overWeb(true), "WebSocket": overWeb(false)} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, over)
		})
	}
}

func (over transport) dial(t *testing.T, at place, identity quicnet.Identity) netsync.Conn {
	t.Helper()
	conn, err := over(t, at, identity)
	must(t, err)
	t.Cleanup(func() { quicnet.HangUp(conn) })
	return conn
}

// listeners accept connections, and do nothing with them.
type listeners struct {
	place
	udpListener *quicnet.Listener
	webListener *webnet.Listener
	accepted    chan netsync.Conn
}

func listen(t *testing.T) *listeners {
	identity := quicnet.NewIdentity()
	l := &listeners{accepted: make(chan netsync.Conn, 2000)}
	accept := func(c netsync.Conn) { l.accepted <- c }
	var err error
	l.webListener, err = webnet.Listen("127.0.0.1:0", webnet.ListenConfig{Identity: identity, Accept: accept})
	must(t, err)
	l.udpListener, err = quicnet.Listen("127.0.0.1:0", quicnet.ListenConfig{Identity: identity, Accept: accept, HTTP3: l.webListener})
	must(t, err)
	t.Cleanup(func() { l.close(t) })
	l.place = place{l.udpListener.Addr().String(), l.webListener.URL(), identity.Key()}
	return l
}

func (l *listeners) close(t *testing.T) {
	must(t, l.udpListener.Close())
	must(t, l.webListener.Close())
}

func (l *listeners) connect(t *testing.T, over transport) (serverEnd, clientEnd netsync.Conn) {
	t.Helper()
	clientEnd = over.dial(t, l.place, quicnet.NewIdentity())
	return <-l.accepted, clientEnd
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for start := time.Now(); !happened(); time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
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

func wantEnding(t *testing.T, c netsync.Conn, cause netsync.Cause, text string) {
	t.Helper()
	await(t, "the connection to end", func() bool { return c.Closed() != nil })
	if got := c.Closed(); got.Cause != cause || !strings.Contains(got.Text, text) {
		t.Errorf("it ended with %q, want %v and %q", got, cause, text)
	}
}
