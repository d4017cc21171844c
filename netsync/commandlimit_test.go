package netsync_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/bags"
	"github.com/chitin-ecs/chitin/netsync/internal/cards"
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
	shout(t, p, 105)
	shout(t, other, 5)
	check(t, netsync.Send(p.Client, bags.Say{}))
	g.Run(400 * time.Millisecond)
	if *shouts != 10 || *says != 1 || len(*heard) != 100 || !errors.Is((*heard)[0], netsync.ErrLimited) {
		t.Errorf("%d shouts and %d others ran, and the client heard of %d", *shouts, *says, len(*heard))
	}
	if here, there := p.Stats().LimitedCommands, p.Peer().Stats().LimitedCommands; here != 100 || there != 100 || log.count("bags.Shout") != 3 {
		t.Errorf("the client counts %d, the server %d, and the log is %s", here, there, &log)
	}
}

func TestAFloodPastALimitIsReadQuickly(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	says := countRuns[bags.Say](g.Server)
	p := g.enter(watching, clean)
	shout(t, p, 500) // which would take 8 s at the usual pace
	check(t, netsync.Send(p.Client, bags.Say{}))
	g.Run(time.Second)
	if *says != 1 {
		t.Error("the next command still waits")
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
			g.Stall(3 * time.Second)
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

func TestCommandsThatPileUpAreNotRefused(t *testing.T) {
	for name, holdUp := range map[string]func(*bagGame, *nettest.Player){
		"a cut":   func(_ *bagGame, p *nettest.Player) { p.Link.Cut(7 * time.Second) },
		"a stall": func(g *bagGame, _ *nettest.Player) { g.Stall(7 * time.Second) },
		"a stall in a pause": func(g *bagGame, _ *nettest.Player) {
			g.Loop.SetPaused(true)
			g.Stall(7 * time.Second)
		},
	} {
		for _, before := range []int{0, 5} { // with none, the server has yet to learn the client's clock
			g := newBagGame(t, netsync.ServerConfig{})
			shouts := countRuns[bags.Shout](g.Server)
			p := g.enter(watching, clean)
			shout(t, p, before)
			g.Run(time.Second)
			holdUp(g, p)
			for range 10 {
				shout(t, p, 5)
				g.Run(time.Second)
			}
			if *shouts != before+50 {
				t.Errorf("after %s, %d of %d ran", name, *shouts, before+50)
			}
		}
	}
}

func TestOnlyTheServersLimitApplies(t *testing.T) {
	source, err := os.ReadFile("internal/cards/schema.yaml")
	check(t, err)
	path := filepath.Join(t.TempDir(), "schema.yaml")
	edited := strings.NewReplacer("count: 3", "count: 7", "    reply:", "    limit: {count: 1, per: 1h}\n    reply:").Replace(string(source))
	check(t, os.WriteFile(path, []byte("package: cards\n"+edited), 0o600))
	loaded, err := dynamic.Load(path)
	check(t, err)

	for _, c := range []struct {
		server *ecs.Schema
		want   string
	}{{loaded, "4 cards.Draw: sent too often"}, {cards.Schema, "7 cards.Draw: the server has no handler for it"}} {
		g := nettest.NewGame(t, ecs.NewWorld(c.server), netsync.ServerConfig{Log: quiet})
		link := g.Network.Connect(clean)
		client, err := netsync.NewClient(cards.Schema, link.ClientEnd, watching)
		check(t, err)
		g.Server.Accept(link.ServerEnd)
		var last error
		client.OnRefused(func(err *netsync.CommandError) { last = err })
		for range 10 {
			check(t, netsync.Send(client, cards.Play{}))
		}
		check(t, errors.Join(netsync.Send(client, cards.Draw{}), netsync.Send(client, cards.Draw{})))
		for range 20 {
			g.Tick()
			client.Update(g.Network.Now())
		}
		if got := fmt.Sprint(client.Stats().LimitedCommands, " ", last); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestALimitRefillsThoughTheClientsClockStandsStill(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	shouts := countRuns[bags.Shout](g.Server)
	p := g.enter(watching, perfect)
	p.Stall(time.Hour)
	for range 4 {
		shout(t, p, 8)
		g.Run(time.Second)
	}
	if *shouts != 20 {
		t.Errorf("%d ran", *shouts)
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
