package quicnet

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"

	"github.com/quic-go/quic-go"

	"github.com/chitin-ecs/chitin/internal/remote"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
)

// Listener is a server's socket, which all its connections share.
type Listener struct {
	socket     net.PacketConn
	links      *quic.Listener
	http3      HTTP3Server     // or nil
	ready      chan struct{}   // closed once the other fields are set
	open       context.Context // ends when the listener closes
	handshakes conns.Handshakes
	acceptors  atomic.Int64
	running    sync.WaitGroup
	close      func() error

	accepting sync.Mutex
	accept    func(netsync.Conn)
	pending   conns.Pending
}

// ListenConfig says who a server is, and what takes its connections. Both must be set.
type ListenConfig struct {
	Identity Identity
	// Accept is usually [netsync.Server.Accept]. The calls come one at a time,
	// from other goroutines, and must not block or close the listener.
	Accept func(netsync.Conn)
	// Answer, if set, replies to a datagram that starts with a zero byte, and so is not QUIC, or returns nil. Its sender is
	// unproved, so a reply that is longer than the query is not sent. The calls come one at a time, and must not keep the query.
	Answer func(query []byte, from netip.AddrPort) []byte
	// HTTP3, if set, shares the port. It is usually a webnet.Listener, which so offers WebTransport.
	HTTP3 HTTP3Server
}

// Listen takes connections on a UDP address such as ":27960".
func Listen(address string, config ListenConfig) (*Listener, error) {
	return listen(address, config, openServerSocket)
}

func listen(address string, config ListenConfig, openSocket func(address string) (net.PacketConn, error)) (*Listener, error) {
	if config.Accept == nil {
		return nil, errors.New("quicnet: Listen needs a function to accept connections")
	}
	if _, _, err := net.SplitHostPort(address); err != nil {
		return nil, fmt.Errorf("quicnet: %.80q is not an address to listen on, such as :27960 or 127.0.0.1:27960", address)
	}
	security, err := config.Identity.tlsConfig(func(netsync.Key) error { return nil })
	if err != nil {
		return nil, err
	}
	security.ClientAuth = tls.RequireAnyClientCert
	socket, err := openSocket(address)
	if err != nil {
		return nil, fmt.Errorf("quicnet: %w", err)
	}
	l := &Listener{socket: socket, accept: config.Accept, ready: make(chan struct{}), pending: conns.Pending{Places: conns.PendingOverQUIC}}
	transport := &quic.Transport{
		Conn:                socket,
		ConnContext:         l.startHandshake,
		VerifySourceAddress: func(net.Addr) bool { return l.handshakes.UnderWay() >= busyHandshakes },
		StatelessResetKey:   config.Identity.resetKey(socket.LocalAddr()),
	}
	limits := linkConfig()
	if config.HTTP3 != nil {
		l.http3 = config.HTTP3
		shareWithHTTP3(security, limits, config.HTTP3.Attach(socket.LocalAddr()))
	}
	l.links, err = transport.Listen(security, limits)
	if err != nil {
		return nil, fmt.Errorf("quicnet: %w", errors.Join(err, socket.Close()))
	}
	open, shutDown := context.WithCancel(context.Background())
	l.close = sync.OnceValue(func() error {
		err := l.links.Close()
		shutDown()
		l.running.Wait()
		return errors.Join(err, transport.Close(), socket.Close())
	})
	l.open = open
	if config.Answer != nil {
		keepQueries(transport)
		l.running.Go(func() { answerQueries(open, transport, config.Answer) })
	}
	close(l.ready)
	return l, nil
}

// Addr returns the address listened on, with the port that the system chose for port 0.
func (l *Listener) Addr() net.Addr { return l.socket.LocalAddr() }

// Close ends every connection still open with [netsync.Shutdown], and waits up
// to a second for all clients to get their reasons. To give them a text, call
// [netsync.Server.Close] first.
func (l *Listener) Close() error { return l.close() }

// finishHandshake is the context key of the function that stops counting one.
type finishHandshake struct{}

func (l *Listener) startHandshake(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
	finish, ok := l.handshakes.Start(remote.Source(client.RemoteAddr.(*net.UDPAddr).AddrPort().Addr()), client.AddrVerified)
	if !ok {
		return nil, errors.New("too many handshakes")
	}
	context.AfterFunc(ctx, finish)
	// quic-go drops a finished handshake if 32 others wait to be taken, which a
	// crowd does before a lone goroutine gets its turn. So one waits for each.
	if int64(l.handshakes.UnderWay()) > l.acceptors.Load() {
		l.acceptors.Add(1)
		l.running.Go(l.acceptLinks)
	}
	return context.WithValue(ctx, finishHandshake{}, finish), nil
}

func (l *Listener) acceptLinks() {
	<-l.ready
	for {
		link, err := l.links.Accept(context.Background())
		if err != nil {
			return
		}
		if link.ConnectionState().TLS.NegotiatedProtocol == application {
			l.serve(link)
		} else {
			l.running.Go(func() { l.http3.ServeHTTP3(l.open, link) })
		}
		if finish, ok := link.Context().Value(finishHandshake{}).(func()); ok {
			finish()
		}
	}
}

func (l *Listener) serve(link *quic.Conn) {
	c := newConn(link)
	l.running.Go(func() {
		stop := context.AfterFunc(l.open, func() { c.closeWithin(conns.HangUpTime, netsync.Disconnect{Cause: netsync.Shutdown}) })
		defer stop()
		c.run()
	})
	l.accepting.Lock()
	defer l.accepting.Unlock()
	l.pending.Add(conns.Newcomer{
		Conn: c, Source: remote.Source(c.RemoteAddress().Addr()), Messages: c.messages, SentDatagrams: c.sentDatagrams.Load,
		Evict: func(why netsync.Disconnect) { c.closeWithin(conns.HangUpTime, why) },
	})
	l.accept(c)
}
