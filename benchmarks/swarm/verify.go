package main

import (
	"errors"
	"fmt"

	"github.com/chitin-ecs/chitin/benchmarks/internal/views"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

// These are long enough for all that is on its way to arrive. An overloaded machine has queues to drain first.
const settlingTicks, overloadedSettlingTicks = 10, 50

// settle stops the game, lets the clients catch up, and returns their views.
func (s *session) settle(ticks int) ([]views.View, error) {
	s.game.freeze()
	for range ticks {
		s.tick()
	}
	return s.clients.finish()
}

// verify compares each view with the server's world, by the game's rules, and then with the server's own record of it.
func (s *session) verify(all []views.View) error {
	if len(all) != s.config.clients {
		return fmt.Errorf("%d of %d clients have a view", len(all), s.config.clients)
	}
	entities, values := s.load.read(s.server.World())
	checker := views.NewChecker(values, s.game.rules(values))
	indices := make(map[ecs.Entity]int, len(entities))
	for i, e := range entities {
		indices[e] = i
	}
	peers := peersByKey(s.server)
	check := func(view views.View) error {
		peer, err := peers.find(view.Client)
		if err != nil {
			return err
		}
		held, err := checker.Check(indices[peer.Avatar()], view)
		if err != nil {
			return err
		}
		if len(held) != peer.Visible() {
			return fmt.Errorf("it has %d entities, and the server shows it %d", len(held), peer.Visible())
		}
		for _, i := range held {
			if !peer.Sees(entities[i]) {
				return fmt.Errorf("it has %+v, which the server does not show it", values[i])
			}
		}
		return nil
	}
	var failures []error
	for i, view := range all {
		if err := check(view); err != nil {
			failures = append(failures, fmt.Errorf("client %d: %w", i+1, err))
		}
	}
	if len(failures) > 0 {
		return fmt.Errorf("%d of %d clients differ from the server, such as %w", len(failures), len(all), failures[0])
	}
	return nil
}

type peerIndex map[string]*netsync.Peer

func peersByKey(server *netsync.Server) peerIndex {
	peers := peerIndex{}
	for _, p := range server.Peers() {
		peers[p.Key().String()] = p
	}
	return peers
}

func (peers peerIndex) find(key string) (*netsync.Peer, error) {
	peer := peers[key]
	if peer == nil || !peer.Connected() || peer.Avatar() == ecs.None {
		return nil, errors.New("it is not in the game")
	}
	return peer, nil
}
