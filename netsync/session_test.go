package netsync_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/gensupport"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func waitForEnd(g *nettest.Game, p *nettest.Player) error {
	g.RunUntil(func() bool { return p.Err() != nil })
	return p.Err()
}

func TestEachWayOutGivesBothSidesItsReason(t *testing.T) {
	var left []netsync.Disconnect
	g, _ := newGame(t, netsync.ServerConfig{
		MaxClients: 3,
		OnLeave:    func(_ *netsync.Peer, why netsync.Disconnect) { left = append(left, why) },
		OnJoin: func(p *netsync.Peer) error {
			if p.Greeting() != "" {
				return errors.New("no entry for " + p.Greeting())
			}
			return nil
		},
	})
	wantCause(t, waitForEnd(g, g.Connect(netsync.ClientConfig{Greeting: "a\x1b[2J\nb"}, clean)), netsync.Refused, "no entry for a [2J b")
	kicked, leaver, last := g.Join(watching, clean), g.Join(watching, clean), g.Join(watching, clean)
	wantCause(t, waitForEnd(g, g.Connect(watching, clean)), netsync.Full, "room for 3")

	kicked.Peer().Kick("idle")
	wantCause(t, waitForEnd(g, kicked), netsync.Kicked, "idle")
	leaver.Close()
	g.Run(time.Second)
	g.Server.Close("back soon")
	wantCause(t, waitForEnd(g, last), netsync.Shutdown, "back soon")
	wantCause(t, waitForEnd(g, g.Connect(watching, clean)), netsync.Shutdown, "back soon")
	wantCause(t, netsync.Send(last.Client, game.Say{}), netsync.Shutdown, "back soon")
	if want := []netsync.Disconnect{{Cause: netsync.Kicked, Text: "idle"}, {Cause: netsync.Left}, {Cause: netsync.Shutdown, Text: "back soon"}}; !slices.Equal(left, want) {
		t.Errorf("OnLeave got %v", left)
	}
}

func TestASilentClientKeepsItsAvatarOnlyForAWhile(t *testing.T) {
	g, w := newMatch(t, nil)
	p := play(g, nil, clean)
	p.Link.Cut(time.Hour)
	g.Run(65 * time.Second)
	if count[game.Gun](w) != 1 || p.Peer().Connected() {
		t.Error("it should be disconnected, and still have its avatar")
	}
	g.Run(10 * time.Second)
	if count[game.Gun](w) != 0 || len(g.Server.Peers()) != 0 {
		t.Error("it should be gone")
	}
}

func TestASecondConnectionWithTheSameKeyReplacesTheFirst(t *testing.T) {
	g, w := newMatch(t, nil)
	first := play(g, nil, clean)
	link := g.Network.ConnectAs(first.Peer().Key(), clean)
	_, err := netsync.NewClient(game.Schema, link.ClientEnd, watching)
	check(t, err)
	g.Server.Accept(link.ServerEnd)
	wantCause(t, waitForEnd(g, first), netsync.Replaced, "")
	if count[game.Gun](w) != 1 || !first.Peer().Connected() {
		t.Error("the session did not pass to the new connection")
	}
}

func TestALateHelloDoesNotReplaceANewerConnection(t *testing.T) {
	g, _ := newMatch(t, nil)
	p := play(g, nil, clean)
	p.Link.RoundTrip = 4 * time.Second
	p.Reconnect()
	p.Link.Cut(time.Hour)
	p.Link.RoundTrip = 0
	p.Reconnect()
	g.Run(5 * time.Second)
	if !p.Joined() {
		t.Errorf("the newer connection ended: %v", p.Err())
	}
}

func TestAChangeOfWorldNeedsNoReconnection(t *testing.T) {
	steps := []netsync.StepFunc{walk}
	g, old := newMatch(t, steps)
	drift(old)
	for i := range 50 {
		body(old, spawn(t, old, game.KindRocket, float32(i))).Velocity[0] = 1
	}
	p, worlds := g.Connect(netsync.ClientConfig{Steps: steps}, awful), 0
	p.OnWorld(func() {
		worlds++
		if count[game.Body](p.World()) != 0 {
			t.Error("the old world is still there")
		}
	})
	netsync.SetInput(p, east)
	g.Run(5 * time.Second)

	for i, options := range [][]ecs.Option{nil, {ecs.Rate(20), ecs.StartTick(100_000)}} {
		next := ecs.NewWorld(game.Schema, options...)
		spawn(t, next, game.KindChest, 7)
		ecs.Resource[game.Match](next).Round = 7
		check(t, g.Server.ChangeWorld(next))
		netsync.SetInput(p, east)
		g.Run(5 * time.Second)
		netsync.SetInput(p, game.Input{})
		g.Run(time.Second)
		g.Settle()
		m := p.World()
		if worlds != i+2 || count[game.Body](m) != 2 || ecs.Resource[game.Match](m).Round != 7 || body(m, p.Avatar()).Position[0] < runSpeed {
			t.Errorf("world %d has %d bodies: %v", worlds, count[game.Body](m), p.Err())
		}
		if behind := next.Now().Sub(p.Now()); m.Rate() != next.Rate() || behind < 0 || behind > ecs.Second {
			t.Errorf("the client runs at %d Hz, %v behind", m.Rate(), behind)
		}
	}
	if err := g.Server.ChangeWorld(ecs.NewWorld(otherSchema(func(*gensupport.Field) {}))); err != nil {
		t.Errorf("an equal schema: %v", err)
	}
	if g.Server.ChangeWorld(ecs.NewWorld(otherSchema(func(f *gensupport.Field) { f.Type.Step = 1 }))) == nil {
		t.Error("it took a world of another schema")
	}
}

func otherSchema(change func(*gensupport.Field)) *ecs.Schema { return otherPackage(change).Schema() }

// otherPackage amends Health.lost, and gives crates more health.
func otherPackage(change func(*gensupport.Field)) gensupport.Package {
	return gensupport.Package{
		Name: "mod", Imports: []*ecs.Schema{game.Schema},
		AmendFields: []gensupport.FieldAmendment{{Component: "testgame.Health", Field: "lost", Change: change}},
		AmendKinds: []gensupport.KindAmendment{{Kind: game.KindCrate, Components: []gensupport.Use{
			{Component: "testgame.Health", Values: game.HealthValues{MaxHealth: ecs.Some[float32](77)}.Apply},
		}}},
	}
}

func TestTheServersValuesWin(t *testing.T) {
	join := func(server *ecs.Schema) *netsync.Client {
		g := nettest.NewGame(t, ecs.NewWorld(server), netsync.ServerConfig{})
		link := g.Network.Connect(clean)
		client, err := netsync.NewClient(game.Schema, link.ClientEnd, watching)
		check(t, err)
		check(t, netsync.Send(client, game.Say{}))
		g.Server.Accept(link.ServerEnd)
		g.RunUntil(func() bool { client.Update(g.Network.Now()); return client.Joined() || client.Err() != nil })
		return client
	}
	for _, step := range []float64{0.5, 2} { // the client's own, and another
		client := join(otherSchema(func(f *gensupport.Field) { f.Type.Step = step }))
		check(t, client.Err())
		if ecs.OfKind[game.Health](client.World(), game.KindCrate).MaxHealth != 77 {
			t.Errorf("with a step of %v the client kept its own value", step)
		}
	}
}

func TestAPausedServerKeepsItsClients(t *testing.T) {
	steps := []netsync.StepFunc{walk}
	g, w := newMatch(t, steps)
	said := 0
	netsync.OnCommand(g.Server, func(*netsync.Peer, game.Say) { said++ })
	p := play(g, steps, clean)
	netsync.SetInput(p, east)
	g.Run(time.Second)
	g.Loop.SetPaused(true)
	check(t, netsync.Send(p.Client, game.Say{}))
	g.Run(time.Minute)
	if lead := body(p.World(), p.Avatar()).Position[0] - body(w, p.Peer().Avatar()).Position[0]; said != 1 || lead > runSpeed/2 {
		t.Errorf("%d commands ran, and the client walked on by %v", said, lead)
	}
	g.Loop.SetPaused(false)
	g.Run(3 * time.Second)
	if p.Err() != nil || p.Delay() < tick/4 || p.Delay() > 2*tick {
		t.Errorf("afterwards the delay is %v: %v", p.Delay(), p.Err())
	}
}

func TestBothEndsKnowTheLinksFigures(t *testing.T) {
	g, _ := newMatch(t, nil)
	p := g.Connect(watching, nettest.Conditions{RoundTrip: 80 * time.Millisecond, Loss: 0.2})
	var down, up int64
	p.Link.ToClient.Watch = func(data []byte, _ bool) { down += int64(len(data)) }
	up = p.Stats().Sent
	p.Link.ToServer.Watch = func(data []byte, _ bool) { up += int64(len(data)) }
	g.Run(time.Minute)
	client, server := p.Stats(), p.Peer().Stats()
	for _, stats := range []netsync.Stats{client, server} {
		if stats.Ping != 80*time.Millisecond || stats.Loss < 0.1 || stats.Loss > 0.3 {
			t.Errorf("%+v", stats)
		}
	}
	if server.Sent != down || client.Sent != up || client.Received > down*9/10 || server.Received > up*9/10 || server.Received < up/2 {
		t.Errorf("%d bytes went down and %d up, but the server has %+v and the client %+v", down, up, server, client)
	}
}

func TestBadConfigurationsAreRefused(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	for want, config := range map[string]netsync.ServerConfig{
		"cannot be negative": {Budget: -1},
		"need Position":      {Radius: 5},
		"not a component":    {Team: netsync.From(func(*game.Slot) int { return 1 })},
	} {
		if _, err := netsync.NewServer(w, config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	_, end := netsync.Pipe(netsync.Key{})
	if _, err := netsync.NewClient(game.Schema, end, netsync.ClientConfig{Greeting: strings.Repeat("x", 1025)}); err == nil {
		t.Error("it took a long greeting")
	}
}

func TestAnAvatarGoesThoughOnLeavePanics(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{OnLeave: func(*netsync.Peer, netsync.Disconnect) { panic("a fault") }})
	p, avatar := g.Join(watching, clean), spawn(t, w, game.KindPlayer, 0)
	p.Peer().SetAvatar(avatar)
	p.Leave()
	if value := recovered(func() { g.Run(time.Second) }); value != "a fault" || w.Alive(avatar) {
		t.Errorf("the panic is %v, and the avatar is alive: %v", value, w.Alive(avatar))
	}
}

func TestNobodyEntersAServerThatAHookHasClosed(t *testing.T) {
	next, entered := ecs.NewWorld(game.Schema), 0
	g, _ := newGame(t, netsync.ServerConfig{OnEnter: func(p *netsync.Peer) {
		if p.Server().World() == next {
			entered++
			p.Server().Close("that is all")
		}
	}})
	g.Join(watching, clean)
	g.Join(watching, clean)
	check(t, g.Server.ChangeWorld(next))
	g.Run(time.Second)
	if entered != 1 {
		t.Errorf("OnEnter ran %d times", entered)
	}
}
