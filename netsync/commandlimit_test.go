package netsync_test

import (
	"errors"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/bags"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func countRuns[C any](s *netsync.Server) *int {
	runs := 0
	netsync.OnCommand(s, func(*netsync.Peer, C) { runs++ })
	return &runs
}

func shout(t *testing.T, p *nettest.Player, times int) {
	for range times {
		check(t, netsync.Send(p.Client, bags.Shout{}))
	}
}

func TestCommandsPastTheLimitDoNotRunOrHoldUpOthers(t *testing.T) {
	var log logLines
	g := newBagGame(t, netsync.ServerConfig{Log: log.logger()})
	shouts, says := countRuns[bags.Shout](g.Server), countRuns[bags.Say](g.Server)
	p, other := g.enter(watching, clean), g.enter(watching, clean)
	heard := refusals(p)
	shout(t, p, 505)
	shout(t, other, 5)
	check(t, netsync.Send(p.Client, bags.Say{}))
	g.Run(time.Second)
	if *shouts != 10 || *says != 1 || len(*heard) != 500 || !errors.Is((*heard)[0], netsync.ErrLimited) {
		t.Errorf("%d shouts and %d others ran, and the client heard of %d", *shouts, *says, len(*heard))
	}
	if here, there := p.Stats().LimitedCommands, p.Peer().Stats().LimitedCommands; here != 500 || there != 500 || log.count("bags.Shout") != 3 {
		t.Errorf("the client counts %d, the server %d, and the log is %s", here, there, &log)
	}
}

func TestALimitCountsRealTime(t *testing.T) {
	for name, pace := range map[string]func(*ecs.Loop){
		"normal": func(*ecs.Loop) {},
		"fast":   func(l *ecs.Loop) { l.SetSpeed(4) },
		"paused": func(l *ecs.Loop) { l.SetPaused(true) },
	} {
		g := newBagGame(t, netsync.ServerConfig{})
		shouts := countRuns[bags.Shout](g.Server)
		p := g.enter(watching, clean)
		pace(g.Loop)
		p.OnFrame = func() { shout(t, p, 1) }
		g.Run(4 * time.Second)
		if *shouts < 23 || *shouts > 25 {
			t.Errorf("%s: %d ran", name, *shouts)
		}
	}
}

func TestComingBackDoesNotResetALimit(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{}, ecs.Rate(100))
	shouts := countRuns[bags.Shout](g.Server)
	p := g.enter(watching, perfect)
	start := g.Network.Now()
	for i := range 6 {
		shout(t, p, 5)
		g.Run(30 * time.Millisecond)
		if i%2 == 0 {
			p.Close()
			g.Run(20 * time.Millisecond)
		}
		p.Reconnect()
		g.RunUntil(p.Joined)
	}
	if most := 6 + int(5*g.Network.Now().Sub(start).Seconds()); *shouts < 5 || *shouts > most {
		t.Errorf("%d ran, want at most %d", *shouts, most)
	}
}

func TestAClientThatKeepsToALimitIsNeverRefused(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	shouts := countRuns[bags.Shout](g.Server)
	p := g.enter(watching, awful)
	const seconds = 40
	for i := range seconds {
		switch i {
		case 5:
			p.Link.Cut(4 * time.Second)
		case 15:
			g.Stall(time.Second) // the loop drops the rest of a longer one from its real time
		case 25:
			p.Link.Cut(time.Hour)
		case 31:
			p.Reconnect()
		}
		shout(t, p, 5)
		g.Run(time.Second)
	}
	g.Run(2 * time.Second)
	if *shouts != 5*seconds {
		t.Errorf("%d of %d ran", *shouts, 5*seconds)
	}
}

func TestAClientWhoseClockRacesGainsLittle(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	shouts := countRuns[bags.Shout](g.Server)
	p := g.enter(watching, clean)
	now := g.Network.Now()
	p.Stall(time.Hour)
	for range 100 {
		now = now.Add(time.Second)
		p.Update(now)
		shout(t, p, 5)
		g.Run(tick)
	}
	if most := 5 + 5*(10+1); *shouts < 50 || *shouts > most {
		t.Errorf("%d ran in 10 s, want at most %d", *shouts, most)
	}
}
