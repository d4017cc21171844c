package quicnet

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
)

func TestEachEndKnowsTheOthersKey(t *testing.T) {
	s, player := serve(t), NewIdentity()
	client, err := s.dial(t, player, TrustKey(s.identity.Key()))
	must(t, err)
	if got := s.accept(t).Key(); got != player.Key() || client.Key() != s.identity.Key() || got == client.Key() {
		t.Errorf("the server sees %v, and the client %v", got, client.Key())
	}
}

func TestAKeyMustBeProved(t *testing.T) {
	s := serve(t)
	if raw, err := s.dialRaw(t, false); err == nil {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		_, err = raw.AcceptStream(ctx)
		wantError(t, err, "CRYPTO_ERROR")
	}
	await(t, "the handshake to be forgotten", func() bool { return s.handshakes.UnderWay() == 0 })
	if len(s.accepted) > 0 {
		t.Error("a client with no key was accepted")
	}
}

func TestCloseTellsEveryClient(t *testing.T) {
	checkLeaks(t)
	s := serve(t)
	kicked, kickedClient := s.connect(t)
	_, otherClient := s.connect(t)
	why := netsync.Disconnect{Cause: netsync.Kicked, Text: "for camping"}
	kicked.Close(why)
	must(t, s.Close())
	if a, b := ending(t, kickedClient), ending(t, otherClient); a != why || b.Cause != netsync.Shutdown {
		t.Errorf("got %v and %v", a, b)
	}
	serveAt(t, s.address) // the port is free
}

func TestLastWordsCrossANarrowLossyPath(t *testing.T) {
	s := serve(t)
	var toDrop atomic.Int32
	s.address = relay(t, s.Addr(), func(packet []byte) bool { return len(packet) <= 1200 && toDrop.Add(-1) < 0 })
	server, client := s.connect(t)
	server.SendDatagrams([][]byte{make([]byte, netsync.MaxDatagramBytes)})
	next(t, client.ReceiveDatagram)

	toDrop.Store(2)
	must(t, server.SendMessage([]byte("goodbye")))
	why := netsync.Disconnect{Cause: netsync.Shutdown, Text: "back soon"}
	server.Close(why)
	must(t, s.Close())
	if got := ending(t, client); got != why || string(next(t, client.ReceiveMessage)) != "goodbye" {
		t.Errorf("got %v", got)
	}
}

func TestHangUpReturnsOnceTheServerKnows(t *testing.T) {
	server, client := serve(t).connect(t)
	HangUp(client)
	if why := server.Closed(); why == nil || why.Cause != netsync.Left {
		t.Errorf("got %v", why)
	}
}

func TestFailedSocketReadsAsLost(t *testing.T) {
	checkLeaks(t)
	accepted := make(chan netsync.Conn, 1)
	s := &testServer{identity: NewIdentity(), accepted: accepted}
	l, err := Listen("127.0.0.1:0", ListenConfig{Identity: s.identity, Accept: func(c netsync.Conn) { accepted <- c }})
	must(t, err)
	s.address = l.Addr().String()
	server, _ := s.connectRaw(t)
	must(t, l.socket.Close())
	if got := ending(t, server); got.Cause != netsync.Lost {
		t.Errorf("got %v", got)
	}
	if err := l.Close(); !errors.Is(err, net.ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func TestBusyServerChecksAddressesAndThenRefuses(t *testing.T) {
	s := serve(t)
	var retries atomic.Int32
	s.address = relay(t, s.Addr(), func(packet []byte) bool {
		if packet[0]&0xb0 == 0xb0 { // a long header of type Retry
			retries.Add(1)
		}
		return true
	})
	_, client := s.connect(t)
	HangUp(client)
	whenCalm := retries.Load()
	occupy(t, &s.handshakes, busyHandshakes)
	_, client = s.connect(t)
	HangUp(client)
	if whenCalm != 0 || retries.Load() == 0 {
		t.Errorf("%d Retry packets when calm, and %d when busy", whenCalm, retries.Load())
	}
	await(t, "those handshakes to be forgotten", func() bool { return s.handshakes.UnderWay() == busyHandshakes })
	occupy(t, &s.handshakes, conns.MaxHandshakes-busyHandshakes)
	_, err := s.dial(t, NewIdentity(), TrustKey(s.identity.Key()))
	wantError(t, err, "refused the connection")
	if got := s.handshakes.UnderWay(); got != conns.MaxHandshakes {
		t.Errorf("the count of handshakes drifted to %d", got)
	}
}

func TestDialGivesUp(t *testing.T) {
	checkLeaks(t)
	silent, err := net.ListenPacket("udp", "127.0.0.1:0")
	must(t, err)
	defer func() { must(t, silent.Close()) }()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err = Dial(ctx, silent.LocalAddr().String(), DialConfig{NewIdentity(), TrustKey(netsync.Key{})})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestMissingSettingsAreNamed(t *testing.T) {
	s := serve(t)
	for _, trust := range []Trust{{}, TrustOnFirstUse("")} {
		_, err := s.dial(t, NewIdentity(), trust)
		wantError(t, err, "Trust is not set")
	}
	_, err := s.dial(t, Identity{}, TrustKey(s.identity.Key()))
	wantError(t, err, "no identity")
	_, err = Listen("127.0.0.1:0", ListenConfig{Identity: Identity{}, Accept: func(netsync.Conn) {}})
	wantError(t, err, "no identity")
	_, err = Listen("127.0.0.1:0", ListenConfig{Identity: s.identity, Accept: nil})
	wantError(t, err, "needs a function")
	for _, address := range []string{"", "27960", "127.0.0.1"} {
		_, err = Listen(address, ListenConfig{Identity: s.identity, Accept: func(netsync.Conn) {}})
		wantError(t, err, "such as :27960")
	}
	_, err = Listen(s.address, ListenConfig{Identity: s.identity, Accept: func(netsync.Conn) {}})
	wantError(t, err, s.address)
}

// crowd connects clients all at once.
func crowd(t testing.TB, count int) (serverEnds, clientEnds []netsync.Conn) {
	s := serve(t)
	clientEnds, errs := make([]netsync.Conn, count), make([]error, count)
	var dialling sync.WaitGroup
	for i := range count {
		dialling.Go(func() { clientEnds[i], errs[i] = s.dial(t, NewIdentity(), TrustKey(s.identity.Key())) })
	}
	dialling.Wait()
	must(t, errors.Join(errs...))
	await(t, "all to be accepted", func() bool {
		for _, c := range clientEnds {
			if why := c.Closed(); why != nil {
				t.Fatal(why)
			}
		}
		return len(s.accepted) == count
	})
	for range count {
		serverEnds = append(serverEnds, s.accept(t))
	}
	return serverEnds, clientEnds
}

func TestCrowdJoinsAtOnce(t *testing.T) {
	checkLeaks(t)
	serverEnds, clientEnds := crowd(t, 128)
	for _, c := range serverEnds {
		key := c.Key()
		must(t, c.SendMessage(key[:]))
	}
	keys := map[string]bool{}
	for _, c := range clientEnds {
		keys[string(next(t, c.ReceiveMessage))] = true
	}
	if len(keys) != len(clientEnds) {
		t.Errorf("%d clients have %d keys", len(clientEnds), len(keys))
	}
}

// BenchmarkCrowd plays one second of traffic in real time. Run it under time(1) for its cost.
func BenchmarkCrowd(b *testing.B) {
	serverEnds, clientEnds := crowd(b, 256)
	input, frame := [][]byte{make([]byte, 60)}, [][]byte{make([]byte, 1150), make([]byte, 1150), make([]byte, 400)}
	var sent, arrived int
	exchange := func(ends []netsync.Conn, batch [][]byte) {
		for _, c := range ends {
			for _, ok := c.ReceiveDatagram(); ok; _, ok = c.ReceiveDatagram() {
				arrived++
			}
			c.SendDatagrams(batch)
			sent += len(batch)
		}
	}
	steps := time.Tick(20 * time.Millisecond)
	for b.Loop() {
		for step := range 50 {
			<-steps
			exchange(clientEnds, input)
			if step%5 == 0 {
				exchange(serverEnds, frame)
			}
		}
	}
	time.Sleep(200 * time.Millisecond)
	exchange(append(serverEnds, clientEnds...), nil)
	b.ReportMetric(float64(arrived)/float64(sent), "arrived/sent")
}

func TestAReplyLongerThanItsQueryIsNotSent(t *testing.T) {
	checkLeaks(t)
	l, err := Listen("127.0.0.1:0", ListenConfig{Identity: NewIdentity(), Accept: func(netsync.Conn) {}, Answer: func(query []byte, _ netip.AddrPort) []byte {
		return make([]byte, query[1])
	}})
	must(t, err)
	defer func() { must(t, l.Close()) }()
	socket, err := net.Dial("udp", l.Addr().String())
	must(t, err)
	defer func() { must(t, socket.Close()) }()
	for _, query := range [][]byte{{0, 4, 0}, {1, 1, 0}, {0, 3, 0}} {
		_, err := socket.Write(query)
		must(t, err)
	}
	must(t, socket.SetReadDeadline(time.Now().Add(patience)))
	if n, err := socket.Read(make([]byte, 100)); n != 3 {
		t.Errorf("the first reply has %d bytes: %v", n, err)
	}
}
