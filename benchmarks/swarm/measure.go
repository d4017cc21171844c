package main

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

type report struct {
	P50      float64 `json:"tick_ms_p50"`
	P99      float64 `json:"tick_ms_p99"`
	Joining  float64 `json:"joining_tick_ms"`
	Receive  float64 `json:"receive_ms_p50"`
	Simulate float64 `json:"simulate_ms_p50"`
	Capture  float64 `json:"capture_ms_p50"`
	Send     float64 `json:"send_ms_p50"`
	// PerClient is Send for one client: selecting and encoding.
	PerClient float64 `json:"send_us_per_client"`
	// Rate is only for QUIC, where time is real.
	Rate     float64 `json:"ticks_per_second,omitempty"`
	Visible  float64 `json:"visible_per_client"`
	Bytes    float64 `json:"bytes_per_client_s"`
	Heap     float64 `json:"server_heap_mb"`
	Verified int     `json:"clients_verified"`
	Threads  int     `json:"threads"`
}

type settings struct {
	entities, clients, ticks int
	quic                     bool
}

func measure(config settings) (r report, err error) {
	s, err := newSwarm(config.entities, config.clients)
	if err != nil {
		return r, err
	}
	connect := inProcess
	if config.quic {
		connect = overQUIC
	}
	c, err := connect(s.server, config.clients)
	if err != nil {
		return r, err
	}
	tick := func() float64 {
		c.wait()
		start := time.Now()
		s.server.Step()
		return milliseconds(time.Since(start))
	}
	if r.Joining, err = join(s, config.clients, tick); err == nil {
		r.timeTicks(s, config, tick)
		r.Verified, err = verify(s, c)
	}
	c.close()

	c.players = nil
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	runtime.KeepAlive(s)
	r.Heap, r.Threads = float64(memory.HeapAlloc)/(1<<20), runtime.GOMAXPROCS(0)
	return r, err
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// join runs until every client has acknowledged its first view, and returns the longest tick.
func join(s *swarm, clients int, tick func() float64) (longest float64, err error) {
	const patience, longestLag = 300, 3
	waiting := func(p *netsync.Peer) bool { return !p.Sees(p.Avatar()) }
	for ticks := 0; len(s.server.Peers()) < clients || slices.ContainsFunc(s.server.Peers(), waiting); ticks++ {
		if longest = max(longest, tick()); ticks == patience {
			return 0, errors.New("not every client joined")
		}
	}
	for range longestLag {
		longest = max(longest, tick())
	}
	return longest, nil
}

func (r *report) timeTicks(s *swarm, config settings, tick func() float64) {
	sent := func() (bytes int64) {
		for _, p := range s.server.Peers() {
			bytes += p.Stats().Sent
		}
		return bytes
	}
	var whole, receive, simulate, capture, send []float64
	runtime.GC() // of what joining left; later collections count
	before, start := sent(), time.Now()
	for range config.ticks {
		whole = append(whole, tick())
		parts := s.server.TickTimes()
		receive, simulate = append(receive, milliseconds(parts.Receive)), append(simulate, milliseconds(parts.Simulate))
		capture, send = append(capture, milliseconds(parts.Capture)), append(send, milliseconds(parts.Send))
	}
	if config.quic {
		r.Rate = float64(config.ticks) / time.Since(start).Seconds()
	}
	r.P50, r.P99 = percentile(whole, 50), percentile(whole, 99)
	r.Receive, r.Simulate, r.Capture, r.Send = percentile(receive, 50), percentile(simulate, 50), percentile(capture, 50), percentile(send, 50)
	r.PerClient = r.Send * 1000 / float64(config.clients)
	r.Bytes = float64(sent()-before) / float64(config.clients) / (float64(config.ticks) * period.Seconds())
	for _, p := range s.server.Peers() {
		r.Visible += float64(p.Visible()) / float64(config.clients)
	}
}

// percentile returns the least sample that so many in a hundred do not exceed.
func percentile(samples []float64, rank int) float64 {
	slices.Sort(samples)
	return samples[(len(samples)*rank+99)/100-1]
}

// verify stops the swarm, lets what is on its way arrive, and compares every client's world with the server's.
func verify(s *swarm, c *crowd) (verified int, err error) {
	s.frozen = true
	for range 10 {
		c.wait()
		s.server.Step()
	}
	c.rest()
	peers := map[netsync.Key]*netsync.Peer{}
	for _, p := range s.server.Peers() {
		peers[p.Key()] = p
	}
	for i, p := range c.players {
		if err = p.Err(); err == nil && (peers[p.key] == nil || p.Avatar() == ecs.None) {
			err = errors.New("it is not in the game")
		}
		if err == nil {
			err = netsync.Verify(peers[p.key], p.Client)
		}
		if err != nil {
			return verified, fmt.Errorf("client %d: %w", i+1, err)
		}
		verified++
	}
	return verified, nil
}
