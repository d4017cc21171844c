package quicnet

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"

	"github.com/quic-go/quic-go"

	"github.com/chitin-ecs/chitin/netsync"
)

// DialConfig says who a client is, and whom it believes. Both must be set.
type DialConfig struct {
	Identity Identity
	Trust    Trust
}

// dialled is a connection with a socket of its own.
type dialled struct {
	*conn
	socket   *udpSocket
	released chan struct{}
}

// Dial connects to a server at an address such as "play.example.org:27960".
// It gives up when ctx ends, or after 10 seconds with no answer. Once it has
// returned, ctx does not matter. A server with the wrong key gives a [*KeyError].
func Dial(ctx context.Context, address string, config DialConfig) (netsync.Conn, error) {
	server, err := parseAddress(address)
	if err != nil {
		return nil, fmt.Errorf("quicnet: %w", err)
	}
	expected, err := config.Trust.expect(server)
	if err != nil {
		return nil, err
	}
	// A wrong server is refused within the handshake, before it learns the client's key.
	security, err := config.Identity.tlsConfig(expected.check)
	if err != nil {
		return nil, err
	}
	security.InsecureSkipVerify = true // the key is checked, in place of an authority's signature

	socket, remote, err := openSocket(ctx, server)
	if err != nil {
		return nil, dialError(server, err)
	}
	transport := &quic.Transport{Conn: socket}
	release := func() { _, _ = transport.Close(), socket.Close() } // nothing is left to lose
	link, err := transport.Dial(ctx, remote, security, linkConfig())
	if err != nil {
		release()
		return nil, dialError(server, err)
	}
	socket.patient.Store(true)
	d := &dialled{newConn(link), socket, make(chan struct{})}
	go func() {
		d.run()
		release()
		close(d.released)
	}()
	// Only now has the server proved that the key is its own.
	if err := config.Trust.remember(server, d.key); err != nil {
		HangUp(d)
		return nil, err
	}
	return d, nil
}

// HangUp closes a connection with [netsync.Left], unless it is closed already.
// If it is from [Dial], HangUp waits up to a second for the server to hear, so
// that a program can exit without leaving its avatar behind.
func HangUp(conn netsync.Conn) {
	conn.Close(netsync.Disconnect{Cause: netsync.Left})
	if d, ok := conn.(*dialled); ok {
		<-d.released
	}
}

func openSocket(ctx context.Context, server serverAddress) (*udpSocket, *net.UDPAddr, error) {
	ip, err := netip.ParseAddr(server.host)
	if err != nil {
		found, err := net.DefaultResolver.LookupNetIP(ctx, "ip", server.host)
		if err != nil {
			return nil, nil, err
		}
		// IPv4 comes first, as it does when Listen resolves a name.
		ip = found[max(0, slices.IndexFunc(found, func(a netip.Addr) bool { return a.Unmap().Is4() }))].Unmap()
	}
	var local net.UDPAddr
	if ip.IsLoopback() {
		local.IP = ip.AsSlice() // so that a local game opens no port to the network
	}
	socket, err := net.ListenUDP("udp", &local)
	return &udpSocket{UDPConn: socket}, net.UDPAddrFromAddrPort(netip.AddrPortFrom(ip, server.port)), err
}

func dialError(server serverAddress, err error) error {
	if wrongKey, ok := errors.AsType[*KeyError](err); ok {
		return wrongKey
	}
	if _, silent := errors.AsType[*quic.IdleTimeoutError](err); silent {
		return fmt.Errorf("quicnet: %s does not answer; check the address, and that UDP can reach it: %w", server, err)
	}
	if refusal, ok := errors.AsType[*quic.TransportError](err); ok && refusal.Remote {
		return fmt.Errorf("quicnet: %s refused the connection: %q", server, refusal.Error()) // quoted, as it holds their text
	}
	return fmt.Errorf("quicnet: connecting to %s: %w", server, err)
}
