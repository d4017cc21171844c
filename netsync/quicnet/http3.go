package quicnet

import (
	"context"
	"crypto/tls"
	"net"
	"slices"

	"github.com/quic-go/quic-go"
)

// HTTP3Server takes the connections to a [Listener] that ask for HTTP/3.
type HTTP3Server interface {
	// Attach is called once, with the listener's address. It returns the TLS settings for those connections.
	Attach(local net.Addr) *tls.Config
	// ServeHTTP3 returns once it has closed the connection, which it must do soon after ctx ends.
	ServeHTTP3(ctx context.Context, link *quic.Conn)
}

// shareWithHTTP3 changes the limits of all connections, as QUIC sets them before it knows the protocol.
func shareWithHTTP3(security *tls.Config, limits *quic.Config, theirs *tls.Config) {
	security.GetConfigForClient = func(hello *tls.ClientHelloInfo) (*tls.Config, error) {
		if slices.Contains(hello.SupportedProtos, application) {
			return nil, nil // this one
		}
		return theirs, nil
	}
	limits.MaxIncomingStreams = 4    // the request and the session's stream
	limits.MaxIncomingUniStreams = 8 // HTTP/3's three, and any that a browser adds
	limits.EnableStreamResetPartialDelivery = true
	limits.RequireStreamCreditRelease = true
}
