package netsync_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// newRatedMatch is newMatch with a configuration, in a world where things drift.
func newRatedMatch(t testing.TB, tickRate int, config netsync.ServerConfig) (*nettest.Game, *ecs.World) {
	t.Helper()
	config.OnEnter = func(p *netsync.Peer) { p.SetAvatar(spawn(t, p.Server().World(), game.KindPlayer, 0)) }
	if config.Steps == nil {
		config.Steps = walking
	}
	g, w := newGame(t, config, ecs.Rate(tickRate))
	drift(w)
	return g, w
}

// datagramsIn returns how many a player is sent while some time passes.
func datagramsIn(g *nettest.Game, p *nettest.Player, d time.Duration) int {
	before := netsync.LastDatagram(p.Peer())
	g.Run(d)
	return int(netsync.LastDatagram(p.Peer()) - before)
}

func TestASendRateDrawsSteadilyWithNoMoreDelayThanItNeeds(t *testing.T) {
	for _, c := range sampled([]struct{ ticks, sends int }{{10, 5}, {10, 3}, {10, 1}, {15, 5}, {30, 20}, {60, 59}, {60, 4}, {64, 20}, {128, 30}, {60, 20}}) {
		t.Run(fmt.Sprint(c.sends, " of ", c.ticks), func(t *testing.T) {
			g, _ := newRatedMatch(t, c.ticks, netsync.ServerConfig{SendRate: c.sends})
			running, other := play(g, walking, clean), play(g, walking, clean)
			netsync.SetInput(running, east)
			g.Run(5 * time.Second)
			late := running.Peer().Stats().LateInputs
			var delay time.Duration
			other.OnFrame = func() { delay = max(delay, other.Delay()) }
			drawn := speeds(other, func() ecs.Entity { return other.Mirrored(running.Peer().Avatar()) })
			own := speeds(running, running.Avatar)
			if sent := datagramsIn(g, other, 10*time.Second); sent < 10*c.sends-1 || sent > 10*c.sends+1 {
				t.Errorf("%d frames go out in 10 s", sent)
			}
			wantSteady(t, "another player", *drawn, runSpeed)
			wantSteady(t, "the own avatar", *own, runSpeed)
			interval := time.Duration((c.ticks+c.sends-1)/c.sends) * time.Second / time.Duration(c.ticks)
			if delay > interval+20*time.Millisecond {
				t.Errorf("the delay is %v, for frames up to %v apart", delay, interval)
			}
			if stats := running.Peer().Stats(); running.Stats().Corrections != 0 || stats.LateInputs != late {
				t.Errorf("the runner has %+v", stats)
			}
		})
	}
}

func TestASendRateDrawsSteadilyOnPoorLinks(t *testing.T) {
	for name, link := range map[string]nettest.Conditions{"lossy": internet, "narrow": {RoundTrip: tick, Bandwidth: 3000}} {
		g, w := newRatedMatch(t, 60, netsync.ServerConfig{SendRate: 20})
		running, other := play(g, walking, link), play(g, walking, link)
		for i := range 20 {
			body(w, spawn(t, w, game.KindRocket, float32(i))).Velocity[1] = 1
		}
		netsync.SetInput(running, east)
		g.Run(15 * time.Second)
		drawn := speeds(other, func() ecs.Entity { return other.Mirrored(running.Peer().Avatar()) })
		g.Run(10 * time.Second)
		wantSteady(t, "on a "+name+" link, a runner", *drawn, runSpeed)
	}
}

func TestALowSendRateKeepsItsBudgetOnALossyLink(t *testing.T) {
	const budget = 20000
	for _, rate := range sampled([]int{5, 2, 1}) {
		g, w := newGame(t, netsync.ServerConfig{SendRate: rate, Budget: budget})
		var chests []ecs.Entity
		for range 100 {
			chests = append(chests, spawn(t, w, game.KindChest, 0))
		}
		w.AddSystem("scribble", func(ecs.Tick) {
			for _, e := range chests {
				ecs.Get[game.Bag](w, e).Note.Set(strings.Repeat(fmt.Sprint(w.Rand().Uint64()), 20))
			}
		})
		p := g.Join(immediate, internet)
		g.Run(10 * time.Second)
		before := p.Peer().Stats().Sent
		g.Run(20 * time.Second)
		if sent := (p.Peer().Stats().Sent - before) / 20; sent < budget*8/10 || sent > budget*11/10 {
			t.Errorf("at %d frames in a second, it is sent %d bytes", rate, sent)
		}
	}
}

func TestAClientsSendRateFollowsChangesAndThePace(t *testing.T) {
	log := new(logLines)
	g, w := newRatedMatch(t, 60, netsync.ServerConfig{SendRate: 30, Log: log.logger()})
	p, other := play(g, walking, clean), play(g, walking, clean)
	want := func(when string, p *nettest.Player, sends int, delay time.Duration) {
		t.Helper()
		g.Run(5 * time.Second)
		if sent := datagramsIn(g, p, 2*time.Second); sent < 2*sends-1 || sent > 2*sends+1 || p.Delay() > delay || p.Err() != nil {
			t.Errorf("%s, %d frames go out in 2 s, with a delay of %v and the error %v", when, sent, p.Delay(), p.Err())
		}
	}
	p.Peer().SetSendRate(10)
	want("at its own rate", p, 10, 120*time.Millisecond)
	want("beside that", other, 30, 55*time.Millisecond)
	p.Peer().SetSendRate(0)
	want("at every tick", p, 60, 35*time.Millisecond)
	p.Peer().SetSendRate(10)
	p.Peer().SetSendRate(-1)
	p.Reconnect()
	want("after a reconnection", p, 10, 120*time.Millisecond)
	g.Loop.SetSpeed(0.5)
	want("in slow motion", p, 10, 120*time.Millisecond)
	g.Loop.SetSpeed(2)
	want("at twice the speed", p, 20, 70*time.Millisecond)
	g.Loop.SetSpeed(1)
	g.Loop.SetPaused(true)
	spawn(t, w, game.KindCrate, 1)
	want("in a pause", p, 10, 120*time.Millisecond)
	g.Settle()
	g.Loop.SetPaused(false)
	check(t, g.Server.ChangeWorld(ecs.NewWorld(game.Schema, ecs.Rate(20))))
	want("in the next world", p, 10, 120*time.Millisecond)
	if log.count("negative rate") != 1 {
		t.Errorf("the log has:\n%s", log)
	}
}

func TestClientsTakeTheirTurnsOnDifferentTicks(t *testing.T) {
	const clients = 36
	g, _ := newGame(t, netsync.ServerConfig{SendRate: 25}, ecs.Rate(60))
	for range clients {
		g.Connect(immediate, perfect).FrameRate = 10
	}
	g.Run(time.Second)
	sent := func() (datagrams int64) {
		for _, peer := range g.Server.Peers() {
			datagrams += netsync.LastDatagram(peer)
		}
		return datagrams
	}
	for range 60 {
		before := sent()
		g.Tick()
		if served := sent() - before; served < 13 || served > 17 {
			t.Fatalf("a tick serves %d clients, and the mean is 15", served)
		}
	}
}

func TestASendRateLosesNoEventAndNoShortLivedEntity(t *testing.T) {
	for _, perTick := range []int{1, 600} { // the most take more than a frame holds between two turns
		g, w := newGame(t, netsync.ServerConfig{SendRate: 5, Budget: 1 << 20}, ecs.Rate(30))
		p := g.Join(watching, clean)
		g.Run(time.Second)
		left := watchDepartures(p)
		var impacts, chats []float32
		placeOf := func(e ecs.Entity) float32 {
			if b := body(p.World(), e); b != nil {
				return b.Position[0]
			}
			return -1
		}
		netsync.OnEvent(p.Client, func(subject ecs.Entity, _ game.Impact) { impacts = append(impacts, placeOf(subject)) })
		netsync.OnEvent(p.Client, func(subject ecs.Entity, _ game.Chat) { chats = append(chats, placeOf(subject)) })
		var wantImpacts, wantChats []float32
		for i := range 20 {
			rocket := spawn(t, w, game.KindRocket, float32(i))
			for range 1 + i%3 {
				for range perTick {
					game.EmitImpact(w, rocket, game.Impact{At: body(w, rocket).Position})
					wantImpacts = append(wantImpacts, float32(i))
				}
				g.Tick()
			}
			if i%2 == 0 {
				game.EmitChat(w, rocket, game.Chat{})
				wantChats = append(wantChats, float32(i))
			}
			w.Despawn(rocket)
		}
		g.Run(time.Second)
		g.Settle()
		if !slices.Equal(impacts, wantImpacts) || !slices.Equal(chats, wantChats) || *left != (departures{died: 20}) {
			t.Errorf("%d of %d impacts show, with the reliable events of %v, and %+v", len(impacts), len(wantImpacts), chats, *left)
		}
	}
}

func TestWhatLeavesAndDiesBetweenTwoFramesHasOnlyLeft(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{SendRate: 1, Radius: 100, OnEnter: func(p *netsync.Peer) { p.SetAvatar(spawn(t, p.Server().World(), game.KindPlayer, 0)) }})
	p := g.Join(watching, clean)
	var crates []ecs.Entity
	for range 10 {
		crates = append(crates, spawn(t, w, game.KindCrate, 1))
	}
	g.Settle()
	left := watchDepartures(p)
	for _, crate := range crates {
		body(w, crate).Position[0] = 1000
		g.Tick()
		w.Despawn(crate)
	}
	g.Settle()
	if *left != (departures{hidden: 10}) {
		t.Errorf("the client saw %+v", *left)
	}
}

func TestWhatPassesThroughTheViewBetweenTwoFramesIsThereForItsEvent(t *testing.T) {
	g, w := newRatedMatch(t, 10, netsync.ServerConfig{SendRate: 1, Radius: 100})
	p, target := g.Join(watching, clean), spawn(t, w, game.KindCrate, 0)
	g.Settle()
	left := watchDepartures(p)
	var places []float32
	netsync.OnEvent(p.Client, func(subject ecs.Entity, _ game.Impact) {
		if turret := ecs.Get[game.Turret](p.World(), subject); turret != nil && turret.Target == p.Mirrored(target) {
			places = append(places, body(p.World(), subject).Position[0])
		}
	})
	for i := range 5 {
		tower := spawn(t, w, game.KindTower, float32(i))
		ecs.Get[game.Turret](w, tower).Target = target
		game.EmitImpact(w, tower, game.Impact{})
		g.Tick()
		body(w, tower).Position[0] = 1000
		g.Tick()
	}
	g.Run(3 * time.Second)
	g.Settle()
	if !slices.Equal(places, []float32{0, 1, 2, 3, 4}) || *left != (departures{hidden: 5}) {
		t.Errorf("the events find towers at %v, and the client saw %+v", places, *left)
	}
}

func TestRatesThatCannotHoldAreRefusedOrLogged(t *testing.T) {
	rules := func(rule netsync.Rule) map[ecs.Kind]netsync.Rule {
		return map[ecs.Kind]netsync.Rule{game.KindCrate: rule}
	}
	for i, config := range []netsync.ServerConfig{
		{SendRate: -1}, {Rules: rules(netsync.Rule{SendRate: -1})}, {Rules: rules(netsync.Rule{FarSendRate: -1})}, {Rules: rules(netsync.Rule{Far: -1})},
	} {
		if _, err := netsync.NewServer(ecs.NewWorld(game.Schema), config); err == nil {
			t.Errorf("configuration %d is taken", i)
		}
	}
	log := new(logLines)
	_, w := newGame(t, netsync.ServerConfig{Log: log.logger(), Rules: rules(netsync.Rule{FarSendRate: 2})})
	netsync.SetRule(w, spawn(t, w, game.KindCrate, 0), netsync.Rule{SendRate: -1})
	if log.count("FarSendRate does nothing") != 1 || log.count("negative") != 1 {
		t.Errorf("the log has:\n%s", log)
	}
}
