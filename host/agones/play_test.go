package agones_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/agones"
)

func TestPingsStopWhileATickHangs(t *testing.T) {
	m := newMock(t)
	var tick sync.Mutex
	game := newGame()
	game.BeforeTick = func(*host.Room) {
		tick.Lock()
		defer tick.Unlock()
	}
	p := run(t, game, agones.Quick(patience), "--agones")
	server := p.running()
	await(t, "pings", func() bool { return m.now().pings >= 3 })

	tick.Lock()
	release := sync.OnceFunc(tick.Unlock)
	defer release()
	await(t, "the server to notice", func() bool { return server.Health() != nil })
	m.awaitRounds(2) // for a ping that was on its way
	before := m.now().pings
	m.awaitRounds(10)
	if got := m.now().pings - before; got != 0 {
		t.Errorf("%d pings came while the tick hung", got)
	}
	p.wantLogged("health pings to Agones have stopped", 1)

	release()
	await(t, "pings again", func() bool { return m.now().pings > before })
}

func TestAllocatedWhileOccupied(t *testing.T) {
	m := newMock(t)
	p := run(t, newGame(), agones.Quick(patience), "--agones")
	m.awaitState("Ready")
	for range 2 {
		leave := p.join()
		m.awaitState("Allocated")
		m.awaitRounds(pastIdle)
		leave()
		m.awaitState("Ready")
	}
	m.wantChanges("/ready", "/allocate", "/ready", "/allocate", "/ready")
}

func TestOutsideAllocationWaitsForItsPlayers(t *testing.T) {
	m := newMock(t)
	p := run(t, newGame(), agones.Quick(patience), "--agones")
	m.awaitState("Ready")
	m.allocate()
	m.awaitRounds(pastIdle)
	p.restart()
	m.awaitRounds(pastIdle)
	m.wantChanges("/ready")

	leave := p.join()
	m.awaitRounds(2)
	leave()
	m.awaitState("Ready")
	m.wantChanges("/ready", "/ready")
}

func TestNotReadyWhileDraining(t *testing.T) {
	m := newMock(t)
	game := newGame()
	game.Over = func(*ecs.World) bool { return false }
	p := run(t, game, agones.Quick(patience), "--agones")
	leave := p.join()
	m.awaitState("Allocated")
	// A place that is held keeps the empty server from ending.
	if _, err := p.running().Reserve(t.Context(), host.Request{Guests: 1}); err != nil {
		t.Fatal(err)
	}
	p.running().Drain(time.Hour)
	leave()
	await(t, "an empty server", func() bool { return p.server.Load().Report().People == 0 })
	m.awaitRounds(pastIdle)
	p.command("quit")
	p.wantExit(0)
	m.wantChanges("/ready", "/allocate", "/shutdown")
}

func TestOutageLeavesTheMatchAlone(t *testing.T) {
	for name, set := range map[string]func(*mockState, bool){
		"hanging up": func(s *mockState, on bool) { s.away = on },
		"errors":     func(s *mockState, on bool) { s.failing = on },
	} {
		t.Run(name, func(t *testing.T) {
			m := newMock(t)
			var ticks atomic.Int64
			game := newGame()
			game.BeforeTick = func(*host.Room) { ticks.Add(1) }
			p := run(t, game, agones.Quick(patience), "--agones")
			m.awaitState("Ready")

			m.edit(func(s *mockState) { set(s, true) })
			p.join()
			m.awaitRefusals(10)
			target := ticks.Load() + 3
			await(t, "ticks", func() bool { return ticks.Load() >= target })
			m.edit(func(s *mockState) { set(s, false) })
			m.awaitState("Allocated")
			m.awaitRounds(2)
			p.wantLogged("sidecar fail", 1)
			p.wantLogged("sidecar work now", 1)
		})
	}
}
