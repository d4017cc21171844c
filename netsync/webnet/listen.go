//go:build !js

package webnet

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/webtransport-go"

	"github.com/chitin-ecs/chitin/internal/remote"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// ListenConfig sets up a [Listener]. It needs Identity and Accept.
type ListenConfig struct {
	Identity quicnet.Identity
	// Accept is usually [netsync.Server.Accept]. The calls come one at a time,
	// from other goroutines, and must not block or close the listener.
	Accept func(netsync.Conn)
	// Root is a folder of files to serve, such as `chitin web` writes.
	Root string

	// URL is the web address that players use, such as https://play.example.org.
	// A server needs it behind a proxy, or for pages from elsewhere.
	URL string
	// Origins are the web addresses of pages from elsewhere that may connect.
	Origins []string
	// BehindProxy takes each client's address from the last entry of X-Forwarded-For.
	BehindProxy bool
	// Advertise is the host at which players reach the UDP port, and the port if that differs. The default is the page's host.
	Advertise string
	// CertFile and KeyFile are in PEM form, and are read again when they change. With them the listener
	// speaks HTTPS. Without them it speaks HTTP, and makes its own certificates for WebTransport.
	CertFile, KeyFile string

	Log *slog.Logger // may be nil
}

// Listener serves a game's page, and takes its connections.
type Listener struct {
	config       ListenConfig
	socket       net.Listener
	origins      origins
	certificates certificates
	webTransport *webtransport.Server
	http3Links   sync.Map                    // from a *quic.Conn to its *http3Link
	bySecret     sync.Map                    // from a secret to its connection's frozen
	udp          atomic.Pointer[net.UDPAddr] // nil unless it shares a port

	// sockets limits plain HTTP, and handshakes the links that have yet to prove a key.
	sockets, handshakes conns.Handshakes
	open                context.Context // ends when the listener closes
	close               func() error

	// mutex keeps new links from starting once it has closed, and makes the calls of Accept come in turn.
	mutex   sync.Mutex
	running sync.WaitGroup
	pending conns.Pending
}

// Listen takes connections on a TCP address such as ":8080". Give the listener to [quicnet.Listen] to offer WebTransport too.
func Listen(address string, config ListenConfig) (*Listener, error) {
	if config.Accept == nil || config.Identity.Key() == (netsync.Key{}) {
		return nil, errors.New("webnet: Listen needs an identity, and a function to accept connections")
	}
	if _, _, err := net.SplitHostPort(address); err != nil {
		return nil, fmt.Errorf("webnet: %.80q is not an address to listen on, such as :8080 or 127.0.0.1:8080", address)
	}
	socket, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("webnet: %w", err)
	}
	l, err := listenOn(socket, config)
	if err != nil {
		return nil, fmt.Errorf("webnet: %w", errors.Join(err, socket.Close()))
	}
	return l, nil
}

func listenOn(socket net.Listener, config ListenConfig) (l *Listener, err error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	l = &Listener{config: config, socket: socket, pending: conns.Pending{Places: conns.PendingOverWeb}}
	l.origins, err = newOrigins(config, socket.Addr().(*net.TCPAddr))
	if err != nil {
		return nil, err
	}
	l.certificates, err = newCertificates(config)
	if err != nil {
		return nil, err
	}
	routes := http.NewServeMux()
	routes.HandleFunc("POST "+offerPath, l.serveOffer) // to which browsers always add the origin
	routes.HandleFunc("GET "+webSocketPath, l.serveWebSocket)
	routes.HandleFunc("POST "+frozenPath, l.serveFrozen)
	if config.Root != "" {
		if err := checkRoot(config.Root); err != nil {
			return nil, err
		}
		routes.HandleFunc("GET /", l.serveFile)
	}
	l.webTransport = l.newWebTransport()
	open, shutDown := context.WithCancel(context.Background())
	l.open = open
	server := &http.Server{
		Handler: routes, ErrorLog: slog.NewLogLogger(config.Log.Handler(), slog.LevelDebug), ConnState: l.newSocketLimiter(),
		MaxHeaderBytes: 16 << 10, ReadTimeout: handshakeTime, WriteTimeout: handshakeTime, IdleTimeout: 30 * time.Second,
	}
	if config.CertFile != "" {
		// Only HTTP/1.1, whose connections can become WebSockets.
		socket = tls.NewListener(socket, &tls.Config{GetCertificate: l.certificate})
	}
	l.running.Go(func() { _ = server.Serve(socket) }) // it ends only when it is closed
	l.close = sync.OnceValue(func() error {
		err := server.Close()
		l.mutex.Lock()
		shutDown()
		l.mutex.Unlock()
		l.running.Wait()
		return errors.Join(err, l.webTransport.Close())
	})
	return l, nil
}

func (l *Listener) certificate(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	return l.certificates.at(time.Now()), nil
}

// Addr returns the TCP address listened on, with the port that the system chose for port 0.
func (l *Listener) Addr() net.Addr { return l.socket.Addr() }

// URL returns the web address that players use. It is empty if the listener is on every network, and was not given one.
func (l *Listener) URL() string { return l.origins.public }

// Close ends every connection still open with [netsync.Shutdown], and waits up to a second for all clients to get their reasons.
func (l *Listener) Close() error { return l.close() }

// newSocketLimiter keeps one source from taking every connection. A WebSocket no longer counts.
func (l *Listener) newSocketLimiter() func(net.Conn, http.ConnState) {
	var mutex sync.Mutex
	finishes := map[net.Conn]func(){}
	return func(socket net.Conn, state http.ConnState) {
		mutex.Lock()
		defer mutex.Unlock()
		switch state {
		case http.StateNew:
			finish, ok := l.sockets.Start(remote.Source(socket.RemoteAddr().(*net.TCPAddr).AddrPort().Addr()), true)
			if ok {
				finishes[socket] = finish
			} else {
				_ = socket.Close() // its goroutine then ends at once
			}
		case http.StateHijacked, http.StateClosed:
			if finish := finishes[socket]; finish != nil {
				delete(finishes, socket)
				finish()
			}
		}
	}
}
