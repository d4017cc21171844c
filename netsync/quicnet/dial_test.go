package quicnet

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"syscall"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
)

func addresses(ips ...string) (parsed []netip.Addr) {
	for _, ip := range ips {
		parsed = append(parsed, netip.MustParseAddr(ip))
	}
	return parsed
}

func TestFamiliesTakeTurns(t *testing.T) {
	found := addresses("2001:db8::1", "2001:db8::2", "2001:db8::3", "::ffff:192.0.2.1", "192.0.2.1", "192.0.2.2")
	d := dialer{lookUp: func(context.Context, string) ([]netip.Addr, error) { return found, nil }}
	got, err := d.resolve(t.Context(), serverAddress{"game.test", 1})
	must(t, err)
	if want := "[192.0.2.1:1 [2001:db8::1]:1 192.0.2.2:1 [2001:db8::2]:1 [2001:db8::3]:1]"; fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}

func TestDialTriesEveryAddress(t *testing.T) {
	const (
		roundTrip  = 100 * time.Millisecond
		right      = "192.0.2.1"
		rightV6    = "2001:db8::1"
		impostor   = "192.0.2.2"
		silent     = "192.0.2.3"
		silentV6   = "2001:db8::3"
		unroutable = "192.0.2.4"
	)
	for name, test := range map[string]struct {
		addresses []string
		timeout   time.Duration // of the context
		takes     time.Duration
		problem   string
		wrongKey  bool
	}{
		"first works":           {addresses: []string{right, silentV6}, takes: roundTrip},
		"both work":             {addresses: []string{right, rightV6}, takes: roundTrip},
		"second family":         {addresses: []string{rightV6, silent}, takes: attemptDelay + roundTrip},
		"third address":         {addresses: []string{silent, silentV6, right}, takes: 2*attemptDelay + roundTrip},
		"after a wrong key":     {addresses: []string{impostor, right}, takes: 2 * roundTrip},
		"after no route":        {addresses: []string{unroutable, right}, takes: roundTrip},
		"wrong key and silence": {addresses: []string{silent, impostor}, takes: 10 * time.Second, problem: "impersonating", wrongKey: true},
		"wrong key and no time": {addresses: []string{impostor, silent}, timeout: time.Second, takes: time.Second, problem: "deadline", wrongKey: true},
		"no route and silence":  {addresses: []string{unroutable, silent}, takes: 10 * time.Second, problem: "does not answer"},
		"no route":              {addresses: []string{unroutable}, problem: syscall.ENETUNREACH.Error()},
		"no time":               {addresses: []string{silent, right}, timeout: roundTrip, takes: roundTrip, problem: "deadline"},
		"no addresses":          {problem: "no addresses"},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, network *simNetwork) {
				identity := NewIdentity()
				network.serve(right, identity)
				network.serve(rightV6, identity)
				wrongServer := network.serve(impostor, NewIdentity())
				network.names["game.test"] = addresses(test.addresses...)
				d := network.host("198.51.100.1", linkConditions{roundTrip: roundTrip}).dialer()
				open := d.openSocket
				d.openSocket = func(remote netip.Addr) (net.PacketConn, error) {
					if remote.String() == unroutable {
						return nil, syscall.ENETUNREACH
					}
					return open(remote)
				}
				ctx := t.Context()
				if test.timeout > 0 {
					limited, cancel := context.WithTimeout(ctx, test.timeout)
					defer cancel()
					ctx = limited
				}

				sockets := network.sockets.Load()
				start := time.Now()
				c, err := d.dial(ctx, "game.test:27960", DialConfig{NewIdentity(), TrustKey(identity.Key())})
				if took := time.Since(start); took < test.takes || took > test.takes+roundTrip/2 {
					t.Errorf("it took %v of virtual time, want %v", took, test.takes)
				}
				if test.problem == "" {
					must(t, err)
					HangUp(c)
				} else {
					wantError(t, err, test.problem)
				}
				if _, wrongKey := errors.AsType[*KeyError](err); wrongKey != test.wrongKey {
					t.Errorf("got %v", err)
				}
				if left := network.sockets.Load() - sockets; left != 0 || len(wrongServer.accepted) > 0 {
					t.Errorf("%d sockets stay open, and the impostor has %d clients", left, len(wrongServer.accepted))
				}
			})
		})
	}
}

func TestOneOfTwoThatFinishTogetherIsKept(t *testing.T) {
	simulate(t, func(t *testing.T, network *simNetwork) {
		identity := NewIdentity()
		s := &testServer{accepted: make(chan netsync.Conn, 2)}
		config := ListenConfig{Identity: identity, Accept: func(c netsync.Conn) { s.accepted <- c }}
		network.host("192.0.2.1", linkConditions{roundTrip: attemptDelay}).listen(27960, config)
		network.host("2001:db8::1", linkConditions{}).listen(27960, config)
		network.names["game.test"] = addresses("192.0.2.1", "2001:db8::1")
		for range 20 { // either can win
			sockets := network.sockets.Load()
			c, err := network.host("198.51.100.1", linkConditions{}).dial(t.Context(), "game.test:27960", DialConfig{NewIdentity(), TrustKey(identity.Key())})
			must(t, err)
			if got := network.sockets.Load() - sockets; got != 1 {
				t.Fatalf("the client has %d sockets", got)
			}
			time.Sleep(time.Minute)
			open := 0
			for len(s.accepted) > 0 {
				if (<-s.accepted).Closed() == nil {
					open++
				}
			}
			if open != 1 || c.Closed() != nil {
				t.Fatalf("the server has %d connections, and the client's says %v", open, c.Closed())
			}
			HangUp(c)
		}
	})
}
