package main

import (
	"context"
	"fmt"
	"runtime/pprof"
	"time"

	"github.com/chitin-ecs/chitin/benchmarks/internal/views"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// simulated is players in this process, on virtual time. Acknowledgements lag one, two or three ticks.
type simulated struct {
	server   *netsync.Server
	network  *nettest.Network
	players  []*player
	arriving []netsync.Conn
}

func simulate(server *netsync.Server, load workload, count int) (*simulated, error) {
	s := &simulated{server: server, network: nettest.NewNetwork(1)}
	for i := range count {
		link := s.network.Connect(nettest.Conditions{RoundTrip: time.Duration(i%3)*period + period/2})
		s.arriving = append(s.arriving, link.ServerEnd)
		p, err := newPlayer(load, i, link.ServerEnd.Key(), link.ClientEnd)
		if err != nil {
			return nil, err
		}
		s.players = append(s.players, p)
	}
	return s, nil
}

func (s *simulated) wait() {
	// A server takes only so many handshakes at once.
	for accepted := len(s.players) - len(s.arriving); len(s.arriving) > 0 && accepted-len(s.server.Peers()) < 1000; accepted++ {
		s.server.Accept(s.arriving[0])
		s.arriving = s.arriving[1:]
	}
	// Each player has one frame in a tick, just as the server's datagrams arrive.
	frames := func(after time.Duration, middling bool) {
		s.network.Advance(after)
		for i, p := range s.players {
			if (i%3 == 1) == middling {
				p.frame(s.network.Now())
			}
		}
	}
	// With the label, pprof's -tagignore side=clients shows the server alone.
	pprof.Do(context.Background(), pprof.Labels("side", "clients"), func(context.Context) {
		frames(period/4, false)
		frames(period/2, true)
		s.network.Advance(period / 4)
	})
}

func (s *simulated) counters() (counters, error) { return counters{}, nil }

// finish also has netsync compare every replicated field, as it can within one process.
func (s *simulated) finish() ([]views.View, error) {
	all, err := viewsOf(s.players)
	if err != nil {
		return nil, err
	}
	peers := peersByKey(s.server)
	for i, p := range s.players {
		peer, err := peers.find(p.key.String())
		if err == nil {
			err = netsync.Verify(peer, p.Client)
		}
		if err != nil {
			return nil, fmt.Errorf("client %d: %w", i+1, err)
		}
	}
	return all, nil
}

func (s *simulated) close() error {
	s.players = nil
	return nil
}
