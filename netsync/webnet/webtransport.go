//go:build !js

package webnet

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"

	"github.com/chitin-ecs/chitin/internal/remote"
)

// http3Link is a QUIC connection, which may carry one session.
type http3Link struct {
	handshake
	close      func()
	hasSession atomic.Bool
}

type quicConnKey struct{}

func (l *Listener) newWebTransport() *webtransport.Server {
	return &webtransport.Server{
		CheckOrigin: func(r *http.Request) bool { return l.origins.checkPage(r) == nil },
		H3: &http3.Server{
			Handler: http.HandlerFunc(l.serveSession), MaxHeaderBytes: 16 << 10,
			ConnContext: func(ctx context.Context, link *quic.Conn) context.Context {
				return context.WithValue(ctx, quicConnKey{}, link)
			},
		},
	}
}

// Attach implements quicnet.HTTP3Server.
func (l *Listener) Attach(local net.Addr) *tls.Config {
	l.udp.Store(local.(*net.UDPAddr))
	return &tls.Config{MinVersion: tls.VersionTLS13, NextProtos: []string{http3.NextProtoH3}, GetCertificate: l.certificate, SessionTicketsDisabled: true}
}

// ServeHTTP3 implements quicnet.HTTP3Server.
func (l *Listener) ServeHTTP3(ctx context.Context, link *quic.Conn) {
	shut := func() { go link.CloseWithError(quic.ApplicationErrorCode(http3.ErrCodeNoError), "") } //nolint:errcheck // always nil
	defer shut()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(l.open, stop)()
	unproved, ok := l.startHandshake(ctx, link.RemoteAddr().(*net.UDPAddr).AddrPort(), shut)
	if !ok {
		return
	}
	defer unproved.finish()
	state := &http3Link{handshake: unproved, close: shut}
	l.http3Links.Store(link, state)
	defer l.http3Links.Delete(link)
	_ = l.webTransport.ServeQUICConn(link) // a session reports its own end
}

func (l *Listener) serveSession(w http.ResponseWriter, r *http.Request) {
	found, ok := l.http3Links.Load(r.Context().Value(quicConnKey{}))
	if !ok || r.URL.Path != webTransportPath || found.(*http3Link).hasSession.Swap(true) {
		http.NotFound(w, r)
		return
	}
	state := found.(*http3Link)
	session, err := l.webTransport.Upgrade(w, r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	}
	stream, err := session.AcceptStream(session.Context())
	if err != nil {
		state.close()
		return
	}
	l.serveLink(newLink(stream, session, state.close), state.handshake)
}

// offerWebTransport offers nothing where the page could not reach the port.
func (l *Listener) offerWebTransport(r *http.Request) offer {
	udp := l.udp.Load()
	if udp == nil {
		return offer{}
	}
	host := hostOf(r.Host)
	advertised := url.URL{Host: l.config.Advertise}
	if l.config.URL != "" { // or else the page's host is the only one that shows it to be the server's own
		public, _ := url.Parse(l.origins.public) // it has been checked
		host = cmp.Or(advertised.Hostname(), public.Hostname())
	}
	switch {
	case !udp.IP.IsLoopback() || l.config.Advertise != "":
	case !remote.IsLoopback(host):
		return offer{}
	case l.config.CertFile == "":
		host = udp.IP.String() // localhost has two addresses, and browsers try one
	}
	address := net.JoinHostPort(host, cmp.Or(advertised.Port(), strconv.Itoa(udp.Port)))
	return offer{WebTransport: "https://" + address + webTransportPath, Hashes: l.certificates.hashes(time.Now())}
}
