package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// figures count the bytes that netsync hands to the transport, lost ones too, from the handshake on.
type figures struct {
	Clients     int     `json:"clients"`
	Seconds     float64 `json:"seconds"`
	Down        float64 `json:"bytes_per_client_s"`
	DownMost    float64 `json:"bytes_busiest_client_s"`
	DownPeak    float64 `json:"bytes_per_client_busiest_phase_s"`
	Up          float64 `json:"bytes_from_client_s"`
	Visible     float64 `json:"visible_per_client"`
	Corrections float64 `json:"corrections_per_client_s"`
	Kills       int     `json:"kills"`
	Matches     int     `json:"matches"`
	Verified    int     `json:"comparisons"`
}

func (f figures) String() string {
	return fmt.Sprintf("%d clients for %.0f s: %d kills in %d matches, with %.0f entities in view\n", f.Clients, f.Seconds, f.Kills, f.Matches, f.Visible) +
		fmt.Sprintf("to a client:   %.0f bytes a second; %.0f to the busiest, and %.0f in the busiest minute\n", f.Down, f.DownMost, f.DownPeak) +
		fmt.Sprintf("from a client: %.0f bytes a second, with %.2f corrections\n", f.Up, f.Corrections) +
		fmt.Sprintf("all %d comparisons of a client's world with the server's agree", f.Verified)
}

func measure(config settings) (f figures, err error) {
	s, err := newSession(host.Config{Maps: config.maps, Seed: config.seed, Commands: []string{"+set", "maxclients", "256"}})
	if err != nil {
		return f, err
	}
	defer func() { err = errors.Join(err, s.server.Close("")) }()
	for range config.clients {
		s.join(nettest.Conditions{RoundTrip: 100 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05}, 60)
	}
	var visible, sent int64
	s.Loop.AfterStep(func() {
		for _, peer := range s.Server.Peers() {
			visible += int64(peer.Visible())
		}
	})

	const moment = 500 * time.Millisecond
	clients := float64(config.clients)
	for s.played() < config.length && s.failure == nil {
		start, before := s.played(), sent
		s.Run(min(config.phase, config.length-start) - moment)
		s.verify(moment)
		sent = 0
		for _, peer := range s.Server.Peers() {
			sent += peer.Stats().Sent
		}
		f.DownPeak = max(f.DownPeak, float64(sent-before)/clients/(s.played()-start).Seconds())
	}

	f.Clients, f.Seconds, f.Kills, f.Matches, f.Verified = config.clients, s.played().Seconds(), s.kills, s.worlds, s.verified
	f.Down, f.Visible = float64(sent)/clients/f.Seconds, float64(visible)/clients/float64(s.ticks)
	for _, peer := range s.Server.Peers() {
		f.DownMost = max(f.DownMost, float64(peer.Stats().Sent)/f.Seconds)
	}
	for _, p := range s.players {
		f.Up += float64(p.Stats().Sent) / clients / f.Seconds
		f.Corrections += float64(p.Stats().Corrections) / clients / f.Seconds
	}
	return f, s.failure
}
