package webnet

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"github.com/quic-go/webtransport-go"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

var fuzzIdentity = quicnet.NewIdentity()

func (s *testServer) openSocket(t *testing.T, header http.Header) (link, error) {
	socket, _, err := websocket.Dial(t.Context(), s.direct()+webSocketPath, &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // Dial has closed it
	if err != nil {
		return link{}, err
	}
	l := webSocketLink(socket)
	t.Cleanup(l.close)
	return l, nil
}

func TestAKeyMustBeProved(t *testing.T) {
	s := serve(t, ListenConfig{})
	victim := quicnet.NewIdentity()
	key := victim.Key()

	var recorded bytes.Buffer
	honest, err := s.openSocket(t, nil)
	must(t, err)
	honest.out = io.MultiWriter(honest.out, &recorded)
	_, err = honest.greet(s.URL(), DialConfig{Identity: victim})
	must(t, err)
	<-s.accepted
	honest.close()

	hello := slices.Concat([]byte{version}, nonce(), []byte(s.URL()))
	for name, test := range map[string]struct {
		play func(link) error
		want string
	}{
		"a replay": {func(l link) error {
			_, err := l.out.Write(recorded.Bytes())
			return err
		}, "did not prove its key"},
		"another's signature": {func(l link) error {
			challenge, _, err := l.ask(0, hello)
			return errors.Join(err, l.say(key[:], quicnet.NewIdentity().Sign(clientPurpose, transcriptOf(hello, challenge, key))))
		}, "did not prove its key"},
		"a signature made as a server": {func(l link) error {
			challenge, _, err := l.ask(0, hello)
			return errors.Join(err, l.say(key[:], victim.Sign(serverPurpose, transcriptOf(hello, challenge, key))))
		}, "did not prove its key"},
		"a signature for another address": {func(l link) error {
			challenge, _, err := l.ask(0, hello)
			theirs := slices.Concat(hello[:1+nonceBytes], []byte("https://elsewhere.example"))
			return errors.Join(err, l.say(key[:], victim.Sign(clientPurpose, transcriptOf(theirs, challenge, key))))
		}, "did not prove its key"},
		"a client of another server": {func(l link) error { return l.say(hello[:1+nonceBytes], []byte("https://elsewhere.example")) }, "dialled https://elsewhere.example"},
		"another version":            {func(l link) error { return l.say([]byte{version + 1}, hello[1:]) }, "reload the page"},
		"a short hello":              {func(l link) error { return l.say([]byte{version}) }, "cut short"},
		"a message first": {func(l link) error {
			_, err := l.out.Write(appendRecord(nil, messageRecord, nil))
			return err
		}, "out of place"},
	} {
		t.Run(name, func(t *testing.T) {
			l, err := s.openSocket(t, nil)
			must(t, err)
			must(t, test.play(l))
			for err == nil {
				_, err = l.hear(0)
			}
			wantError(t, err, test.want)
		})
	}
	if len(s.accepted) > 0 {
		t.Error("one was accepted")
	}
}

func TestARelayCannotVouchForItselfByAHeader(t *testing.T) {
	const relay = "https://elsewhere.example"
	s := serve(t, ListenConfig{Origins: []string{relay}})
	l, err := s.openSocket(t, http.Header{"Origin": {relay}})
	must(t, err)
	_, _, err = l.ask(0, []byte{version}, nonce(), []byte(relay+" "+s.URL()))
	wantError(t, err, "dialled "+relay)
}

func TestATextMessageThatNeverEndsHoldsNothingOpen(t *testing.T) {
	s := serve(t, ListenConfig{})
	socket, err := net.Dial("tcp", s.Addr().String())
	must(t, err)
	must(t, socket.SetDeadline(time.Now().Add(time.Minute)))
	_, err = io.WriteString(socket, "GET "+webSocketPath+" HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"+"\x81\x85mask")
	must(t, err)
	answer, err := io.ReadAll(socket)
	must(t, errors.Join(err, socket.Close()))
	if !bytes.Contains(answer, []byte("a message of text")) {
		t.Errorf("it was told %q", answer)
	}
}

func TestWhereWebTransportIsOffered(t *testing.T) {
	for _, test := range []struct{ udp, url, advertise, host, want string }{
		{"[::]:7", "", "", "pit.example:8080", "pit.example:7"},
		{"[::]:7", "", "192.0.2.1:9", "pit.example:8080", "pit.example:9"},
		{"[::]:7", "https://play.example.org", "", "127.0.0.1:8080", "play.example.org:7"},
		{"[::]:7", "https://play.example.org", "192.0.2.1", "127.0.0.1:8080", "192.0.2.1:7"},
		{"127.0.0.1:7", "", "", "localhost:8080", "127.0.0.1:7"},
		{"127.0.0.1:7", "", "", "pit.example:8080", ""},
	} {
		l := &Listener{config: ListenConfig{URL: test.url, Advertise: test.advertise}, origins: origins{public: test.url}, certificates: &shortLived{}}
		l.Attach(net.UDPAddrFromAddrPort(netip.MustParseAddrPort(test.udp)))
		got := l.offerWebTransport(&http.Request{Host: test.host}).WebTransport
		if strings.TrimSuffix(strings.TrimPrefix(got, "https://"), webTransportPath) != test.want {
			t.Errorf("%+v: %s", test, got)
		}
	}
}

func TestAServerMustProveItsKey(t *testing.T) {
	a, b := net.Pipe()
	claimed := quicnet.NewIdentity().Key()
	go func() {
		impostor := linkOver(b)
		_, _ = impostor.hear(0)
		_, _, _ = impostor.ask(0, claimed[:], nonce())
		_ = impostor.say(make([]byte, 64))
	}()
	_, err := linkOver(a).greet("http://localhost", DialConfig{Identity: quicnet.NewIdentity(), Key: claimed})
	wantError(t, err, "did not prove its key")
}

func TestWhichPagesMayConnect(t *testing.T) {
	everywhere := &net.TCPAddr{IP: net.IPv6zero, Port: 8080}
	local := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 8080}
	proxied := ListenConfig{URL: "HTTPS://Play.example.org:443/", Origins: []string{"https://portal.example"}}
	for _, test := range []struct {
		listening             *net.TCPAddr
		config                ListenConfig
		protocol              int
		origin, host, dialled string
		admitted              bool
	}{
		{everywhere, ListenConfig{}, 1, "http://pit.example:8080", "pit.example:8080", "http://pit.example:8080", true},
		{everywhere, ListenConfig{}, 3, "http://pit.example:8080", "pit.example:27960", "http://pit.example:8080", true},
		{everywhere, ListenConfig{}, 1, "http://pit.example:9999", "pit.example:8080", "http://pit.example:9999", false},
		{everywhere, ListenConfig{}, 1, "http://evil.example", "pit.example:8080", "http://evil.example", false},
		{everywhere, ListenConfig{}, 3, "http://evil.example", "pit.example:27960", "http://evil.example", false},
		{everywhere, ListenConfig{}, 3, "http://pit.example:9999", "pit.example:27960", "http://pit.example:9999", false},
		{everywhere, ListenConfig{}, 1, "null", "pit.example:8080", "http://pit.example:8080", false},
		// Its own page has dialled another server, which passes that on.
		{everywhere, ListenConfig{}, 1, "http://pit.example:8080", "pit.example:8080", "http://evil.example", false},
		{everywhere, ListenConfig{}, 1, "", "evil.example", "http://evil.example", false},
		{everywhere, ListenConfig{}, 1, "", "localhost:8080", "http://localhost:8080", true},
		{local, ListenConfig{}, 1, "http://localhost:8080", "localhost:8080", "http://localhost:8080", true},
		{local, ListenConfig{}, 3, "http://localhost:8080", "127.0.0.1:27960", "http://localhost:8080", true},
		// A site has pointed its name at loopback.
		{local, ListenConfig{}, 1, "http://evil.example:8080", "evil.example:8080", "http://evil.example:8080", false},
		{local, ListenConfig{}, 3, "http://evil.example:8080", "evil.example:27960", "http://evil.example:8080", false},
		{local, proxied, 1, "https://play.example.org", "127.0.0.1:8080", "https://play.example.org", true},
		{local, proxied, 3, "https://portal.example", "192.0.2.1:27960", "https://play.example.org", true},
		{local, proxied, 1, "https://portal.example", "play.example.org", "https://evil.example", false},
		{local, proxied, 1, "https://portal.example.evil", "play.example.org", "https://play.example.org", false},
	} {
		o, err := newOrigins(test.config, test.listening)
		must(t, err)
		r := &http.Request{ProtoMajor: test.protocol, Host: test.host, Header: http.Header{"Origin": {test.origin}}}
		if err := errors.Join(o.checkPage(r), o.checkDialled(test.dialled, test.origin)); (err == nil) != test.admitted {
			t.Errorf("%+v: %v", test, err)
		}
	}
}

func TestBothTransportsRefuseAForeignPage(t *testing.T) {
	s := serve(t, ListenConfig{})
	foreign := http.Header{"Origin": {"https://evil.example"}}
	_, err := s.openSocket(t, foreign)
	wantError(t, err, "403")
	offered := s.offerWebTransport(httptest.NewRequest(http.MethodGet, s.URL(), nil))
	_, _, err = (&webtransport.Transport{TLSClientConfig: trustIn(offered.Hashes)}).Dial(t.Context(), offered.WebTransport, foreign) //nolint:bodyclose // it has failed
	wantError(t, err, "403")
}

func TestOnlyAProxyIsBelievedAboutAddresses(t *testing.T) {
	for behindProxy, want := range map[bool]string{false: "127.0.0.1", true: "198.51.100.7"} {
		s := serve(t, ListenConfig{BehindProxy: behindProxy})
		l, err := s.openSocket(t, http.Header{"X-Forwarded-For": {"192.0.2.1", "192.0.2.2, 198.51.100.7"}})
		must(t, err)
		_, err = l.greet(s.URL(), DialConfig{Identity: quicnet.NewIdentity()})
		must(t, err)
		if got := (<-s.accepted).(netsync.Addresser).RemoteAddress().Addr().String(); got != want {
			t.Errorf("the client is at %s, want %s", got, want)
		}
		l.close()
		if _, err := s.openSocket(t, nil); (err != nil) != behindProxy {
			t.Errorf("with no header: %v", err)
		}
	}
}

func TestUnprovedLinksAreLimitedAndTimeOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var l Listener
		closed := make(chan struct{}, conns.MaxHandshakes)
		start := func(address string) (handshake, bool) {
			return l.startHandshake(t.Context(), netip.MustParseAddrPort(address), func() { closed <- struct{}{} })
		}
		held := 0
		for _, ok := start("192.0.2.1:1"); ok; _, ok = start("192.0.2.1:1") {
			held++
		}
		honest, ok := start("192.0.2.2:1")
		if held != conns.MaxHandshakes/2 || !ok || !honest.finish() {
			t.Fatalf("one source holds %d places, and another got one: %v", held, ok)
		}
		time.Sleep(handshakeTime + time.Millisecond)
		if len(closed) != held+1 || l.handshakes.UnderWay() != 0 {
			t.Errorf("%d were closed, and %d still have places", len(closed), l.handshakes.UnderWay())
		}
	})
}

type socketFrom struct {
	net.Conn
	address  string
	isClosed bool
}

func (s *socketFrom) RemoteAddr() net.Addr {
	return net.TCPAddrFromAddrPort(netip.MustParseAddrPort(s.address))
}

func (s *socketFrom) Close() error {
	s.isClosed = true
	return nil
}

func TestOneSourceCannotTakeEverySocket(t *testing.T) {
	var l Listener
	note := l.newSocketLimiter()
	arrive := func(address string) *socketFrom {
		socket := &socketFrom{address: address}
		note(socket, http.StateNew)
		return socket
	}
	first := arrive("192.0.2.1:1")
	for range conns.MaxHandshakes/2 - 1 {
		arrive("192.0.2.1:1")
	}
	refused := arrive("192.0.2.1:1")
	note(refused, http.StateClosed)
	note(first, http.StateHijacked)
	if !refused.isClosed || arrive("192.0.2.1:1").isClosed || arrive("192.0.2.2:1").isClosed {
		t.Error("the places are not shared")
	}
}

func TestThePlayerWaitsForNeitherTransport(t *testing.T) {
	const never, failure = time.Hour, -1
	for name, test := range map[string]struct {
		webTransport, webSocket, takes time.Duration
		want                           string
	}{
		"both work":         {100 * time.Millisecond, time.Millisecond, 100 * time.Millisecond, "WebTransport"},
		"UDP is blocked":    {never, 50 * time.Millisecond, 350 * time.Millisecond, "WebSocket"},
		"no WebTransport":   {failure, 50 * time.Millisecond, 50 * time.Millisecond, "WebSocket"},
		"a far server":      {400 * time.Millisecond, 400 * time.Millisecond, 400 * time.Millisecond, "WebTransport"},
		"a proxy is broken": {time.Second, failure, time.Second, "WebTransport"},
		"neither":           {failure, failure, 0, "WebTransport: no; WebSocket: no"},
	} {
		synctest.Test(t, func(t *testing.T) {
			stillOpen := make(chan string, 2)
			open := func(name string, takes time.Duration) (link, error) {
				if takes == failure {
					return link{}, errors.New("no")
				}
				time.Sleep(takes) // as one that ignores its context
				stillOpen <- name
				return newLink(recordedStream{strings.NewReader(name)}, nil, func() { <-stillOpen }), nil
			}
			d := dialer{
				openWebTransport: func(context.Context, offer) (link, error) { return open("WebTransport", test.webTransport) },
				openWebSocket:    func(context.Context, string) (link, error) { return open("WebSocket", test.webSocket) },
			}
			start := time.Now()
			l, err := d.race(t.Context(), offer{WebTransport: "offered"}, "")
			if took := time.Since(start); took != test.takes {
				t.Errorf("%s: it took %v of virtual time", name, took)
			}
			time.Sleep(2 * never)
			if err != nil {
				wantError(t, err, test.want)
			} else if got, _ := io.ReadAll(l.in); string(got) != test.want || len(stillOpen) != 1 {
				t.Errorf("%s: it chose %s, and %d are open", name, got, len(stillOpen))
			}
		})
	}
}

func TestAWebAddressHasOneSpelling(t *testing.T) {
	for text, want := range map[string]string{
		" HTTPS://Play.Example.org:443/\r\n": "https://play.example.org", "http://[::1]:8080": "http://[::1]:8080", "http://a:80": "http://a",
		"play.example.org": "", "ws://a": "", "https://a/game": "", "https://me@a": "", "https://a?b": "", "https://": "", "https://" + strings.Repeat("a", 300): "",
	} {
		if got, err := parseAddress(text); (err == nil) != (want != "") || err == nil && got.String() != want {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}
