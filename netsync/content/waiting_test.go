package content_test

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/content"
	"github.com/chitin-ecs/chitin/netsync/internal/versions/after"
	"github.com/chitin-ecs/chitin/netsync/internal/versions/before"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func walkBefore(s *netsync.Step) {
	b := ecs.Get[before.Body](s.World, s.Entity)
	b.Position = b.Position.Add(netsync.Input[before.Input](s).Move.Mul(s.Seconds()))
}

func walkAfter(s *netsync.Step) {
	b := ecs.Get[after.Body](s.World, s.Entity)
	b.Position = b.Position.Add(netsync.Input[after.Input](s).Move.Mul(s.Seconds()))
}

// liveGame has a login, and a newer schema than its clients.
type liveGame struct {
	*nettest.Game
	t        *testing.T
	payments int32
}

func serveLive(t *testing.T, f files, budget int) *liveGame {
	g := &liveGame{t: t}
	pay := func(*netsync.Step, after.Pay) (after.PayReply, error) {
		g.payments++
		return after.PayReply{Left: g.payments}, nil
	}
	g.Game = nettest.NewGame(t, g.newWorld(f), netsync.ServerConfig{
		Budget: budget, Linger: 20 * time.Second, Log: slog.New(slog.DiscardHandler),
		Steps: []netsync.StepFunc{walkAfter}, Commands: []netsync.CommandFunc{netsync.PredictCall(pay)},
		Login: func(context.Context, netsync.Login) (netsync.Account, error) { return netsync.Account{ID: "ada"}, nil },
		OnEnter: func(p *netsync.Peer) {
			e, err := p.Server().World().Spawn(after.KindPlayer)
			check(t, err)
			p.SetAvatar(e)
		},
	})
	return g
}

func (g *liveGame) newWorld(f files) *ecs.World {
	w := ecs.NewWorld(after.Schema)
	check(g.t, content.Name(w, bundle(g.t, f)))
	return w
}

func (g *liveGame) connectOld() *player {
	config := netsync.ClientConfig{Steps: []netsync.StepFunc{walkBefore}}
	return withDownloads(g.t, g.ConnectWith(before.Schema, config, clean), content.Config{})
}

// pay makes a call, whose reply must be the number of replies so far.
func (g *liveGame) pay(p *player, replies *int32) {
	check(g.t, netsync.Call(p.Client, before.Pay{}, func(reply before.PayReply, err error) {
		*replies++
		if err != nil || int32(reply.Left) != *replies || !p.Joined() {
			g.t.Errorf("reply %d is %+v, with Joined %v: %v", *replies, reply, p.Joined(), err)
		}
	}))
}

func (g *liveGame) wantWalks(p *player) {
	g.t.Helper()
	g.RunUntil(func() bool { return p.Avatar() != ecs.None || p.Err() != nil })
	check(g.t, p.Err())
	g.Run(time.Second)
	body := ecs.Get[after.Body](g.Server.World(), p.Peer().Avatar())
	from := body.Position.X()
	netsync.SetInput(p, before.Input{Move: [2]float32{0.5, 0}})
	g.Run(2 * time.Second)
	netsync.SetInput(p, before.Input{})
	g.Settle()
	if walked := body.Position.X() - from; walked < 0.9 || walked > 1.1 {
		g.t.Errorf("it walked %v", walked)
	}
}

func TestAnOldClientLogsInAndDownloads(t *testing.T) {
	g := serveLive(t, harbour, 20_000)
	first := g.connectOld()
	g.RunUntil(func() bool { return first.done() > 250_000 })

	second := g.connectOld() // the same account, on another machine
	g.RunUntil(second.Joined)
	wantCause(t, first.Err(), netsync.Replaced, "")
	second.wantFiles(t, harbour)
	g.wantWalks(second)

	third := g.connectOld()
	g.wantWalks(third)
	check(t, g.Server.ChangeWorld(g.newWorld(quarry)))
	g.Run(time.Second)
	g.wantWalks(third)
	third.wantFiles(t, quarry)
}

func TestCallsOutlastBreaksInADownload(t *testing.T) {
	g := serveLive(t, quarry, 2000)
	p := g.connectOld()
	replies := int32(0)
	for range 2 {
		g.Run(25 * time.Second) // longer than the linger
		g.pay(p, &replies)
		g.Run(time.Second)
		p.Link.Cut(time.Hour)
		g.pay(p, &replies)
		g.RunUntil(func() bool { return p.Err() != nil })
		p.Reconnect()
	}
	g.Run(time.Second)
	p.Peer().SetBudget(budget)
	g.wantWalks(p)
	if replies != 4 || g.payments != 4 {
		t.Errorf("it has %d replies to %d payments", replies, g.payments)
	}
}

func TestADownloadOutlastsTwoChangesAndAPause(t *testing.T) {
	g := serveLive(t, quarry, 10_000)
	p := g.connectOld()
	replies := int32(0)
	for range 50 {
		g.Run(200 * time.Millisecond)
		g.pay(p, &replies)
	}
	for _, next := range []files{harbour, quarry} {
		check(t, g.Server.ChangeWorld(g.newWorld(next)))
		g.Tick()
	}
	g.Loop.SetPaused(true)
	g.RunUntil(p.Joined)
	g.Loop.SetPaused(false)
	g.wantWalks(p)
	p.wantReceived(t, 200_000, 245_000)
	if replies != 50 {
		t.Errorf("it has %d replies", replies)
	}
}
