package main

import (
	"os"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func TestCrowdAgreesWithTheServer(t *testing.T) {
	config := settings{clients: 8, length: 40 * time.Second, seed: 1, phase: 20 * time.Second}
	if testing.Short() {
		config.clients, config.length = 2, 5*time.Second
	}
	f, err := measure(config)
	if err != nil {
		t.Fatal(err)
	}
	if f.Verified < config.clients || f.Down == 0 || f.Visible < 3 || !testing.Short() && f.Kills == 0 {
		t.Errorf("too little happened:\n%v", f)
	}
}

func TestALateCommandIsNoDivergenceButAWrongValueIs(t *testing.T) {
	if testing.Short() {
		t.Skip("it surveys a map")
	}
	s, err := newSession(host.Config{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.server.Close("") }() // it has no files
	s.silent = true
	p := s.join(nettest.Conditions{}, soakFrameRate)
	s.Run(2 * time.Second)
	p.Link.RoundTrip = 6100 * time.Millisecond
	if err := netsync.Send(p.Client, game.JoinTeam{Side: game.Aliens}); err != nil {
		t.Fatal(err)
	}
	p.Link.RoundTrip = 0
	s.verify(3 * time.Second)
	team := ecs.Get[components.Team](p.World(), game.PlayerOf(p.World(), p.Avatar()))
	if s.failure != nil || team.Side != game.Aliens {
		t.Fatalf("the client is on side %d, and the failure is: %v", team.Side, s.failure)
	}
	team.Side, p.OnFrame = game.Humans, nil
	if s.verify(time.Second); s.failure == nil {
		t.Error("a wrong side passes")
	}
}

func TestSoak(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes minutes of simulated time")
	}
	e, err := soak(settings{clients: 4, length: 5 * time.Minute, seed: 1, phase: 12 * time.Second}, t.Logf)
	if err != nil {
		t.Fatal(err)
	}
	if e.Matches < 3 || e.Joined < 10 || e.Reconnects < 10 || e.Kills == 0 || float64(e.Replayed) != e.Seconds*10 {
		t.Errorf("too little happened:\n%v", e)
	}
}

func TestMain(m *testing.M) {
	if os.Getenv(asServer) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func TestCost(t *testing.T) {
	c, err := measureCost(settings{clients: 2, length: 2 * time.Second, maps: []string{"../../examples/outpost/host/testdata/yard.yaml"}})
	if err != nil || c.ResidentMiB <= 0 || c.Down <= headerBytes*c.PacketsDown || c.Up <= headerBytes*c.PacketsUp {
		t.Errorf("it gives %+v, %v", c, err)
	}
}
