package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/benchmarks/internal/swarmrun"
	"github.com/chitin-ecs/chitin/netsync"
)

// session is a server and its clients.
type session struct {
	config  settings
	load    workload
	game    game
	server  *netsync.Server
	clients clients
	stepCPU time.Duration // of this process, within the server's steps
}

func newSession(config settings) (s *session, err error) {
	s = &session{config: config}
	s.load, err = workloadNamed(config.workload)
	if err != nil {
		return nil, err
	}
	s.game, s.server, err = s.load.start(config)
	if err != nil {
		return nil, err
	}
	if config.quic {
		s.clients, err = startRemote(s.server, config)
	} else {
		s.clients, err = simulate(s.server, s.load, config.clients)
	}
	return s, err
}

func measure(config settings) (r swarmrun.Report, err error) {
	s, err := newSession(config)
	if err != nil {
		return r, err
	}
	r = swarmrun.Report{Entities: config.entities, Clients: config.clients, Threads: runtime.GOMAXPROCS(0)}
	err = errors.Join(s.play(&r), s.clients.close())
	if !config.quic {
		r.Heap = liveHeap() // now that the clients are gone from it
	}
	runtime.KeepAlive(s)
	return r, err
}

func (s *session) play(r *swarmrun.Report) (err error) {
	r.Joining, err = s.join()
	if err != nil {
		return err
	}
	runtime.GC() // of what joining left; later collections count
	if err := profiled(s.config.profile, func() error { return s.timeTicks(r) }); err != nil {
		return err
	}
	settling := settlingTicks
	if players, isRemote := s.clients.(*remote); isRemote {
		r.Heap = liveHeap() // while the connections are open
		if !r.KeptUp() {
			log.Printf("the machine is overloaded: the server made %.1f ticks a second, and the clients %.1f frames", r.Rate, r.ClientFrames)
			if err := players.slowDown(); err != nil {
				return err
			}
			settling = overloadedSettlingTicks
		}
	}
	all, err := s.settle(settling)
	if err != nil {
		return err
	}
	if err := s.verify(all); err != nil {
		return err
	}
	r.Verified = len(all)
	return nil
}

// tick lets the clients play, and returns the milliseconds of the server's next step.
func (s *session) tick() float64 {
	s.clients.wait()
	cpu := processorTime()
	start := time.Now()
	s.server.Step()
	took := time.Since(start)
	s.stepCPU += processorTime() - cpu
	return milliseconds(took)
}

// join runs until every client has acknowledged its first view, and returns the longest tick.
func (s *session) join() (longest float64, err error) {
	const patience, longestLag = 300, 3
	waiting := func(p *netsync.Peer) bool { return !p.Sees(p.Avatar()) }
	for idle := 0; len(s.server.Peers()) < s.config.clients || slices.ContainsFunc(s.server.Peers(), waiting); idle++ {
		joined := len(s.server.Peers())
		longest = max(longest, s.tick())
		if len(s.server.Peers()) > joined {
			idle = 0
		} else if _, err := s.clients.counters(); err != nil {
			return 0, err
		}
		if idle == patience {
			return 0, fmt.Errorf("not every client joined: the server has %d", joined)
		}
	}
	for range longestLag {
		longest = max(longest, s.tick())
	}
	return longest, nil
}

// totals is all that is counted, at one moment.
type totals struct {
	time           time.Time
	cpu            time.Duration
	sent, received int64
	players        counters
}

func (s *session) totals() (t totals, err error) {
	t = totals{time: time.Now(), cpu: s.stepCPU}
	if s.config.quic {
		t.cpu = processorTime() // sockets work between the steps too
	}
	for _, p := range s.server.Peers() {
		stats := p.Stats()
		t.sent += stats.Sent
		t.received += stats.Received
	}
	t.players, err = s.clients.counters()
	return t, err
}

func (s *session) timeTicks(r *swarmrun.Report) error {
	if s.config.quic {
		// So that the time starts where it ends: after a step, with no tick overdue from the collection.
		s.tick()
		s.tick()
	}
	before, err := s.totals()
	if err != nil {
		return err
	}
	var whole, receive, simulate, capture, send []float64
	for range s.config.ticks {
		whole = append(whole, s.tick())
		parts := s.server.TickTimes()
		receive = append(receive, milliseconds(parts.Receive))
		simulate = append(simulate, milliseconds(parts.Simulate))
		capture = append(capture, milliseconds(parts.Capture))
		send = append(send, milliseconds(parts.Send))
	}
	after, err := s.totals()
	if err != nil {
		return err
	}
	r.P50 = percentile(whole, 50)
	r.P99 = percentile(whole, 99)
	r.Receive = percentile(receive, 50)
	r.Simulate = percentile(simulate, 50)
	r.Capture = percentile(capture, 50)
	r.Send = percentile(send, 50)
	r.PerClient = r.Send * 1000 / float64(s.config.clients)
	for _, p := range s.server.Peers() {
		r.Visible += float64(p.Visible()) / float64(s.config.clients)
	}
	s.addRates(r, before, after)
	return nil
}

// addRates reports what was counted. Seconds are the game's, so a server that runs late does not seem to send less.
func (s *session) addRates(r *swarmrun.Report, before, after totals) {
	ticks := float64(s.config.ticks)
	clients := float64(s.config.clients)
	seconds := ticks * period.Seconds()
	r.CPU = milliseconds(after.cpu-before.cpu) / ticks
	r.Bytes = float64(after.sent-before.sent) / clients / seconds
	r.Upstream = float64(after.received-before.received) / clients / seconds
	if !s.config.quic {
		return
	}
	elapsed := after.time.Sub(before.time).Seconds()
	from, to := before.players, after.players
	relaySeconds := float64(to.Relays) * seconds
	r.Rate = ticks / elapsed
	r.WireUpstream = float64(to.Up.Bytes-from.Up.Bytes) / relaySeconds
	r.WireDownstream = float64(to.Down.Bytes-from.Down.Bytes) / relaySeconds
	r.PacketsUp = float64(to.Up.Packets-from.Up.Packets) / relaySeconds
	r.PacketsDown = float64(to.Down.Packets-from.Down.Packets) / relaySeconds
	r.ClientFrames = float64(to.Frames-from.Frames) / clients / elapsed
	r.ClientsCPU = milliseconds(to.CPU-from.CPU) / ticks
}

// profiled runs some work, and writes its CPU profile unless the path is empty.
func profiled(path string, work func() error) error {
	if path == "" {
		return work()
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	err = pprof.StartCPUProfile(file)
	if err == nil {
		err = work()
		pprof.StopCPUProfile()
	}
	return errors.Join(err, file.Close())
}

// liveHeap returns the MiB that a collection leaves.
func liveHeap() float64 {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc) / (1 << 20)
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// percentile returns the least sample that so many in a hundred do not exceed.
func percentile(samples []float64, rank int) float64 {
	slices.Sort(samples)
	return samples[(len(samples)*rank+99)/100-1]
}
