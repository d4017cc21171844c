package quicnet

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
)

// DialConfig says who a client is, and whom it believes. Both must be set.
type DialConfig struct {
	Identity Identity
	Trust    Trust
}

// Dial connects to a server at an address such as "play.example.org:27960".
// It tries each address of a name, a quarter of a second apart, and keeps the
// first that has the right key. It gives up when ctx ends, or 10 seconds after
// the last has begun with no answer. Once it has returned, ctx does not matter.
// If no address works and one had the wrong key, the error is a [*KeyError].
func Dial(ctx context.Context, address string, config DialConfig) (netsync.Conn, error) {
	return dialer{lookUp: lookUp, openSocket: openSocket}.dial(ctx, address, config)
}

// HangUp closes a connection with [netsync.Left], unless it is closed already. If it is from [Dial] or
// webnet.Dial, HangUp waits up to a second for the server to hear, so that a program can exit without leaving its avatar behind.
func HangUp(conn netsync.Conn) {
	if dialled, ok := conn.(interface{ HangUp() }); ok {
		dialled.HangUp()
	} else {
		conn.Close(netsync.Disconnect{Cause: netsync.Left})
	}
}

// dialer is a client's access to the network, which tests simulate.
type dialer struct {
	lookUp     func(ctx context.Context, host string) ([]netip.Addr, error)
	openSocket func(remote netip.Addr) (net.PacketConn, error)
}

func (d dialer) dial(ctx context.Context, address string, config DialConfig) (netsync.Conn, error) {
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

	addresses, err := d.resolve(ctx, server)
	if err != nil {
		return nil, dialError(server, err)
	}
	c, failures := d.connectToAny(ctx, addresses, security)
	if c == nil {
		return nil, dialError(server, failures...)
	}
	go c.run()
	// Only now has the server proved that the key is its own.
	if err := config.Trust.remember(server, c.key); err != nil {
		HangUp(c)
		return nil, err
	}
	return c, nil
}

// connectToAny races the addresses as Happy Eyeballs does (RFC 8305): each starts
// when another fails, or after attemptDelay. No other attempt outlives the call.
func (d dialer) connectToAny(ctx context.Context, addresses []netip.AddrPort, security *tls.Config) (winner *dialled, failures []error) {
	type result struct {
		conn *dialled
		err  error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	results := make(chan result)
	for running := 0; running > 0 || len(addresses) > 0; {
		if len(addresses) > 0 {
			go func(address netip.AddrPort) {
				c, err := d.connect(ctx, address, security)
				results <- result{c, err}
			}(addresses[0])
			addresses = addresses[1:]
			running++
		}
		var nextIsDue <-chan time.Time
		if len(addresses) > 0 {
			nextIsDue = time.After(attemptDelay)
		}
		select {
		case <-nextIsDue:
		case r := <-results:
			running--
			switch {
			case r.err != nil:
				failures = append(failures, r.err)
			case winner == nil:
				winner = r.conn
				cancel()
			default:
				r.conn.discard()
			}
		}
		if ctx.Err() != nil {
			addresses = nil
		}
	}
	return winner, failures
}

func (d dialer) connect(ctx context.Context, address netip.AddrPort, security *tls.Config) (*dialled, error) {
	socket, err := d.openSocket(address.Addr())
	if err != nil {
		return nil, err
	}
	c := &dialled{socket: socket, transport: &quic.Transport{Conn: socket}, released: make(chan struct{}), datagrams: make(chan []byte, heldDatagrams)}
	link, err := c.transport.Dial(ctx, net.UDPAddrFromAddrPort(address), security, linkConfig())
	if err != nil {
		c.release()
		return nil, err
	}
	treatErrorsAsLoss(socket)
	c.conn = newConn(link)
	c.keptBytes = conns.KeptInputBytes
	return c, nil
}

// dialError reports the failure that tells a player most: a wrong key, then a
// refusal, then silence. One family of addresses often has no route at all.
func dialError(server serverAddress, failures ...error) error {
	all := errors.Join(failures...)
	interrupted := slices.IndexFunc(failures, func(err error) bool {
		return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
	})
	if wrongKey, ok := errors.AsType[*KeyError](all); ok {
		if interrupted >= 0 {
			return fmt.Errorf("%w. Its other addresses had not answered: %w", wrongKey, failures[interrupted])
		}
		return wrongKey
	}
	if interrupted >= 0 {
		return fmt.Errorf("quicnet: connecting to %s: %w", server, failures[interrupted])
	}
	for _, err := range failures {
		if refusal, ok := errors.AsType[*quic.TransportError](err); ok && refusal.Remote {
			return fmt.Errorf("quicnet: %s refused the connection: %q", server, refusal.Error()) // quoted, as it holds their text
		}
	}
	if silence, ok := errors.AsType[*quic.IdleTimeoutError](all); ok {
		return fmt.Errorf("quicnet: %s does not answer; check the address, and that UDP can reach it: %w", server, silence)
	}
	return fmt.Errorf("quicnet: connecting to %s: %w", server, failures[0])
}
