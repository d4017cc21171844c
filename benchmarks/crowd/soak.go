package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// weather is the network in each phase, in turn.
var weather = []nettest.Conditions{
	{RoundTrip: 100 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05},
	{RoundTrip: 2 * time.Second, Jitter: 100 * time.Millisecond, Loss: 0.25, Duplication: 0.25, Reordering: 0.1},
	{},
	{RoundTrip: 60 * time.Millisecond, Loss: 0.25},
	{RoundTrip: 200 * time.Millisecond, Jitter: 80 * time.Millisecond, Duplication: 0.25, Reordering: 0.25},
	{RoundTrip: time.Second},
	{RoundTrip: 400 * time.Millisecond, Jitter: 40 * time.Millisecond, Loss: 0.15, Duplication: 0.1},
}

const (
	phasesInAMatch = 6 // at most. It shares no factor with the weather's count, so maps change in every weather
	upsetsInAPhase = 6
	soakFrameRate  = 20
	heapAllowance  = 1.1 // of the last third's over the middle third's
)

// endurance is what a soak went through.
type endurance struct {
	Seconds    float64 `json:"seconds"`
	Matches    int     `json:"matches"`
	Kills      int     `json:"kills"`
	Joined     int     `json:"joined"`
	Reconnects int     `json:"reconnections"`
	Verified   int     `json:"comparisons"`
	Replayed   int64   `json:"ticks_replayed"`
	// These are the least in each third of the run: they come and go with the map, and a leak raises the floor.
	Heap       [3]float64 `json:"least_heap_mb"`
	Goroutines [3]int     `json:"least_goroutines"`
}

func (e endurance) String() string {
	return fmt.Sprintf("%.0f s: %d matches, %d kills, %d clients, %d reconnections\n", e.Seconds, e.Matches, e.Kills, e.Joined, e.Reconnects) +
		fmt.Sprintf("all %d comparisons agree, and the journals replay %d ticks to the same hashes\n", e.Verified, e.Replayed) +
		fmt.Sprintf("at the least in each third, the heap is %.1f MiB and there are %d goroutines", e.Heap, e.Goroutines)
}

type soaker struct {
	*session
	conditions nettest.Conditions
	upsets     int
	calmAt     time.Duration // when every outage is over
	reconnects int
}

func soak(config settings, progress func(string, ...any)) (e endurance, err error) {
	dir, err := os.MkdirTemp("", "soak")
	if err != nil {
		return e, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	journals := filepath.Join(dir, "journals")
	running, err := newSession(host.Config{
		Maps: config.maps, Seed: config.seed, Bots: config.clients + 4, Dir: dir, Journals: journals, Demo: filepath.Join(dir, "demo"),
		Commands: []string{"+set", "maxclients", "256"},
	})
	if err != nil {
		return e, err
	}
	s := &soaker{session: running}
	for range config.clients {
		s.join(s.conditions, soakFrameRate)
	}
	var heaps []float64
	var goroutines []int
	for phase := 0; (s.played() < config.length || phase < 3) && s.failure == nil; phase++ {
		s.runPhase(phase, config.phase)
		heaps, goroutines = append(heaps, liveHeap()), append(goroutines, runtime.NumGoroutine())
		progress("%v: match %d, %d kills, heap %.1f MiB, %d goroutines", s.played(), s.worlds, s.kills, heaps[phase], goroutines[phase])
	}
	if err := errors.Join(s.failure, s.server.Close("")); err != nil {
		return e, err
	}

	e = endurance{Seconds: s.played().Seconds(), Matches: s.worlds, Kills: s.kills, Joined: s.joined, Reconnects: s.reconnects, Verified: s.verified}
	for third := range 3 {
		from, to := third*len(heaps)/3, (third+1)*len(heaps)/3
		e.Heap[third], e.Goroutines[third] = slices.Min(heaps[from:to]), slices.Min(goroutines[from:to])
	}
	if e.Replayed, err = replayAll(journals); err != nil {
		return e, err
	}
	if e.Heap[2] > heapAllowance*e.Heap[1] || e.Goroutines[2] > e.Goroutines[0] {
		return e, fmt.Errorf("the heap or the goroutines grow:\n%v", e)
	}
	return e, nil
}

func liveHeap() float64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc) / (1 << 20)
}

func (s *soaker) runPhase(phase int, length time.Duration) {
	s.setWeather(weather[phase%len(weather)])
	for i := range upsetsInAPhase {
		if s.upset(); i == upsetsInAPhase/2 && phase%phasesInAMatch == 1 {
			s.command("nextmap")
		}
		s.Run(length / upsetsInAPhase)
		s.reconnect()
	}

	s.setWeather(nettest.Conditions{})
	for try := 0; try < 30 && (s.played() < s.calmAt || !s.allPlay()); try++ {
		s.reconnect()
		s.Run(time.Second)
	}
	s.verify(3 * time.Second)
}

func (s *soaker) setWeather(conditions nettest.Conditions) {
	s.conditions = conditions
	for _, p := range s.players {
		p.Link.Conditions = conditions
	}
}

// allPlay reports whether both ends of every link take it to be alive.
func (s *soaker) allPlay() bool {
	return !slices.ContainsFunc(s.players, func(p *player) bool { return !p.Joined() || p.Peer() == nil || !p.Peer().Connected() })
}

func (s *soaker) command(format string, args ...any) {
	if err := s.server.Queue(fmt.Sprintf(format, args...)); err != nil {
		s.Fatalf("%v", err)
	}
}

// upset does the next of the things that happen to a client, to any of them.
func (s *soaker) upset() {
	i := s.random.IntN(len(s.players))
	p := s.players[i]
	replace := func() {
		p.Leave()
		s.players = slices.Delete(s.players, i, i+1)
		s.join(s.conditions, soakFrameRate)
	}
	switch s.upsets++; s.upsets % 8 {
	case 0:
		replace()
	case 1: // its program is killed, and the server waits for it in vain
		p.Link.Cut(time.Hour)
		replace()
	case 2: // for longer than the time-out
		p.Link.Cut(s.outage(15 * time.Second))
	case 3:
		p.Link.Cut(s.outage(3 * time.Second))
	case 4: // before the server knows that the old link is gone
		p.Link.Cut(time.Hour)
		p.Reconnect()
		s.reconnects++
	case 5:
		p.Stall(s.outage(4 * time.Second))
	case 6:
		s.command("kick %s", p.Link.ServerEnd.Key())
	case 7:
		_ = netsync.Send(p.Client, game.JoinTeam{Side: uint8(s.random.IntN(3))}) // its link may be down
	}
}

func (s *soaker) outage(length time.Duration) time.Duration {
	s.calmAt = max(s.calmAt, s.played()+length)
	return length
}

func (s *soaker) reconnect() {
	for _, p := range s.players {
		switch why, ended := errors.AsType[netsync.Disconnect](p.Err()); {
		case ended && (why.Cause == netsync.Lost || why.Cause == netsync.Kicked):
			p.Reconnect()
			s.reconnects++
		case ended:
			s.Fatalf("a client was dropped: %v", why)
		}
	}
}

func replayAll(dir string) (ticks int64, err error) {
	files, err := os.ReadDir(dir)
	if err != nil {
		return 0, err
	}
	for _, file := range files {
		replay, err := host.NewReplay(host.Source{File: filepath.Join(dir, file.Name())}, nil)
		for err == nil {
			err = replay.Step()
		}
		if !errors.Is(err, io.EOF) {
			return 0, fmt.Errorf("%s: %w", file.Name(), err)
		}
		ticks += replay.World().Tick()
	}
	return ticks, nil
}
