package netsync_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// exchange sends numbered commands and reliable events, and checks that each arrives once and in order.
type exchange struct {
	t                               *testing.T
	g                               *nettest.Game
	p                               *nettest.Player
	sent, ran, emitted, heard, gaps int
}

func newExchange(t *testing.T, g *nettest.Game, p *nettest.Player) *exchange {
	x := &exchange{t: t, g: g, p: p}
	next := func(count *int, text string) {
		if text != strconv.Itoa(*count) && x.gaps == 0 {
			t.Fatalf("number %s arrived in place of %d", text, *count)
		}
		*count++
	}
	netsync.OnCommand(g.Server, func(_ *netsync.Peer, say game.Say) { next(&x.ran, say.Text) })
	netsync.OnEvent(p.Client, func(_ ecs.Entity, chat game.Chat) { next(&x.heard, chat.Text) })
	p.OnUndelivered(func(int) { x.gaps++ })
	return x
}

func (x *exchange) send(count int) {
	for range count {
		if netsync.Send(x.p.Client, game.Say{Text: strconv.Itoa(x.sent)}) == nil {
			x.sent++
		}
	}
}

func (x *exchange) emit(count int) {
	for range count {
		game.EmitChat(x.g.Server.World(), ecs.None, game.Chat{Text: strconv.Itoa(x.emitted)})
		x.emitted++
	}
}

func (x *exchange) wantAll() {
	x.t.Helper()
	if x.ran != x.sent || x.heard != x.emitted || x.gaps != 0 {
		x.t.Errorf("%d of %d commands and %d of %d events, with %d gaps: %v", x.ran, x.sent, x.heard, x.emitted, x.gaps, x.p.Err())
	}
}

func TestTheReliableChannelGoesOnThroughAnything(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			g, _ := newMatch(t, walking, ecs.Rate([]int{10, 60, 2}[seed%3]))
			g.Network = nettest.NewNetwork(seed)
			p, random := g.Join(netsync.ClientConfig{Steps: walking}, awful), rand.New(rand.NewPCG(seed, 1))
			x := newExchange(t, g, p)
			for range 300 {
				x.send(random.IntN(4))
				x.emit(random.IntN(4))
				switch action := random.IntN(40); {
				case p.Err() != nil || action == 0:
					p.Reconnect()
				case action == 1:
					p.Link.Cut(time.Duration(random.IntN(15)) * time.Second)
				case action == 2:
					p.Link.ToServer.Cut(3 * time.Second)
				case action == 3:
					check(t, g.Server.ChangeWorld(ecs.NewWorld(game.Schema, ecs.Rate(g.Server.Rate()))))
				case action == 4:
					g.Loop.SetPaused(!g.Loop.Paused())
				case action == 5:
					g.Loop.SetSpeed([]float64{0.2, 1, 3}[random.IntN(3)])
				}
				g.Run(time.Duration(random.IntN(300)) * time.Millisecond)
			}
			p.Reconnect()
			g.Run(20 * time.Second)
			x.wantAll()
			if stats := p.Peer().Stats(); stats.Undelivered != 0 || x.sent < 300 {
				t.Errorf("after %d commands the server has %+v", x.sent, stats)
			}
		})
	}
}

func TestAnOrderlyCloseComesAfterAllThatWasSent(t *testing.T) {
	for name, end := range map[string]func(*nettest.Game, *nettest.Player){
		"Server.Close": func(g *nettest.Game, _ *nettest.Player) { g.Server.Close("over") },
		"Kick":         func(_ *nettest.Game, p *nettest.Player) { p.Peer().Kick("out") },
	} {
		t.Run(name, func(t *testing.T) {
			g, _ := newGame(t, netsync.ServerConfig{Budget: 500})
			x := newExchange(t, g, g.Join(watching, internet))
			for range 600 { // more than the budget takes, and than one Update reads
				x.emit(30)
				g.Tick()
			}
			x.emit(1)
			end(g, x.p)
			_ = waitForEnd(g, x.p)
			x.wantAll()
		})
	}
	t.Run("Client.Close", func(t *testing.T) {
		var x *exchange
		ranBeforeLeaving := 0
		g, _ := newGame(t, netsync.ServerConfig{OnLeave: func(*netsync.Peer, netsync.Disconnect) { ranBeforeLeaving = x.ran }})
		x = newExchange(t, g, g.Join(watching, internet))
		x.send(2000)
		x.p.Close()
		g.Run(5 * time.Second)
		x.wantAll()
		if ranBeforeLeaving != 2000 {
			t.Errorf("%d commands ran before OnLeave", ranBeforeLeaving)
		}
	})
	t.Run("commands that have reached a closing server", func(t *testing.T) {
		g, _ := newGame(t, netsync.ServerConfig{})
		x := newExchange(t, g, g.Join(watching, perfect))
		x.send(3)
		g.Server.Close("over")
		_ = waitForEnd(g, x.p)
		x.wantAll()
	})
}

func TestABacklogOnANarrowLinkEndsNoSession(t *testing.T) {
	for _, backlogFor := range []time.Duration{0, 5 * time.Second} { // after which the server knows the link
		g, _ := newGame(t, netsync.ServerConfig{})
		p := g.Join(watching, nettest.Conditions{RoundTrip: tick, Bandwidth: 5000})
		heard := collect[game.Chat](p)
		var said []game.Chat
		for i := range 100 {
			said = append(said, game.Chat{Text: fmt.Sprint(i, strings.Repeat("é", 500))})
			game.EmitChat(g.Server.World(), ecs.None, said[i])
		}
		g.Run(backlogFor)
		next := ecs.NewWorld(game.Schema)
		crate := spawn(t, next, game.KindCrate, 0)
		check(t, g.Server.ChangeWorld(next))
		g.Run(4 * time.Second)
		if backlogFor > 0 && p.Mirrored(crate) == ecs.None {
			t.Error("the backlog holds up the next world")
		}
		g.Run(time.Minute)
		if !slices.Equal(*heard, said) || p.Err() != nil {
			t.Errorf("after a backlog of %v, it hears %d of %d: %v", backlogFor, len(*heard), len(said), p.Err())
		}
	}
}

func TestCommandsThatFillANarrowLinkAllArrive(t *testing.T) {
	g, _ := newGame(t, netsync.ServerConfig{})
	x := newExchange(t, g, g.Join(watching, nettest.Conditions{RoundTrip: tick, Bandwidth: 2000}))
	x.send(800)
	g.Run(time.Minute)
	x.wantAll()
}

func TestAClientGetsTheReliableEventsOfItsOwnOnJoin(t *testing.T) {
	welcome := game.Chat{Text: "welcome"}
	g, _ := newGame(t, netsync.ServerConfig{OnJoin: func(p *netsync.Peer) error {
		game.EmitChat(p.Server().World(), ecs.None, welcome)
		return nil
	}})
	heard := collect[game.Chat](g.Connect(watching, clean))
	g.Run(time.Second)
	if !slices.Equal(*heard, []game.Chat{welcome}) {
		t.Errorf("it hears %v", *heard)
	}
}

func TestBothSidesAreToldWhatCannotBeDelivered(t *testing.T) {
	for name, c := range map[string]struct {
		fail                     func(*exchange)
		onTheClient, onTheServer int64
	}{
		"the server forgets the client": {func(x *exchange) {
			x.p.Link.Cut(time.Hour)
			x.send(3)
			x.emit(4)
			x.g.Run(2 * time.Minute)
			x.p.Reconnect()
		}, 3, 4},
		"commands are on their way as the server closes": {func(x *exchange) {
			x.send(3)
			x.g.Server.Close("")
		}, 3, 0},
		"more events wait than a session holds": {func(x *exchange) {
			x.p.Link.Cut(time.Hour)
			_ = waitForEnd(x.g, x.p)
			for range 3000 {
				game.EmitChat(x.g.Server.World(), ecs.None, game.Chat{Text: strings.Repeat("x", 2000)})
			}
			x.g.Run(time.Second)
			x.p.Reconnect()
		}, 0, 3000},
	} {
		log := new(logLines)
		g, _ := newGame(t, netsync.ServerConfig{Log: log.logger()})
		x := newExchange(t, g, g.Join(watching, clean))
		peer := x.p.Peer()
		c.fail(x)
		g.Run(time.Second)
		client, server := x.p.Stats().Undelivered, peer.Stats().Undelivered
		if x.gaps != 1 || client != c.onTheClient || server != c.onTheServer || (log.count("may not have arrived") == 1) != (server > 0) {
			t.Errorf("when %s: %d gaps, %d undelivered on the client and %d on the server, whose log has:\n%s", name, x.gaps, client, server, log)
		}
	}
}

func TestAPauseCarriesEventsChangesAndJoinsAndQueuesNothing(t *testing.T) {
	g, w := newMatch(t, walking)
	x := newExchange(t, g, play(g, walking, internet))
	g.Loop.SetPaused(true)
	g.Run(time.Second)
	frozen := x.p.Now()
	for range 100 {
		x.send(1)
		x.emit(1)
		g.Run(time.Second)
	}
	x.wantAll()
	late := play(g, walking, internet)
	g.Settle()
	if frozen != w.Now() || x.p.Now() != frozen || late.Now() != frozen || !late.Paused() || count[game.Gun](x.p.World()) != 2 {
		t.Errorf("the world is at %v, and the clients at %v, %v and %v", w.Now(), frozen, x.p.Now(), late.Now())
	}
	if waiting := netsync.Waiting(x.p.Peer()); waiting > 10 {
		t.Errorf("%d frames and events wait", waiting)
	}
}

func TestAnEventAboutWhatDiedOnItsTickArrivesWhereItWasSeen(t *testing.T) {
	for name, happen := range map[string]func(w *ecs.World, old ecs.Entity){
		"despawned": func(w *ecs.World, old ecs.Entity) {
			w.Despawn(old)
			game.EmitImpact(w, old, game.Impact{})
		},
		"despawned, and its index taken": func(w *ecs.World, old ecs.Entity) {
			w.Despawn(old)
			spawn(t, w, game.KindCrate, 1000)
			game.EmitImpact(w, old, game.Impact{})
		},
		"never created": func(w *ecs.World, _ ecs.Entity) {
			w.Batch(func() {
				e := spawn(t, w, game.KindRocket, 0)
				game.EmitImpact(w, e, game.Impact{})
				w.Despawn(e)
			})
		},
		"never created, and despawned first": func(w *ecs.World, _ ecs.Entity) {
			w.Batch(func() {
				e := spawn(t, w, game.KindRocket, 0)
				w.Despawn(e)
				game.EmitImpact(w, e, game.Impact{})
			})
		},
	} {
		g, w := newGame(t, netsync.ServerConfig{Radius: 100})
		old, near, far := spawn(t, w, game.KindCrate, 0), g.Join(watching, clean), g.Join(watching, clean)
		near.Peer().SetViewpoint([3]float32{0, 0, 0})
		far.Peer().SetViewpoint([3]float32{1000, 0, 0})
		nearHeard, farHeard := collect[game.Impact](near), collect[game.Impact](far)
		g.Settle()
		happen(w, old)
		g.Run(time.Second)
		if len(*nearHeard) != 1 || len(*farHeard) != 0 {
			t.Errorf("%s: the near client heard %d, and the far one %d", name, len(*nearHeard), len(*farHeard))
		}
	}
}

func TestAReliableEventNamesWhatTheClientMaySeeWhateverIsLost(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			g, w := newGame(t, netsync.ServerConfig{Budget: []int{0, 1500}[seed%2], Log: quiet})
			g.Network = nettest.NewNetwork(seed)
			p := g.Join(netsync.ClientConfig{Immediate: seed%4 == 0}, nettest.Conditions{RoundTrip: 200 * time.Millisecond, Jitter: 50 * time.Millisecond, Loss: 0.4, Reordering: 0.2})
			g.Run(5 * time.Second)
			heard, emitted := 0, 0
			netsync.OnEvent(p.Client, func(subject ecs.Entity, chat game.Chat) {
				heard++
				if b := body(p.World(), subject); b == nil || fmt.Sprint(b.Position[0]) != chat.Text {
					t.Fatalf("the event about %s is about %s", chat.Text, p.World().Describe(subject))
				}
			})
			random := rand.New(rand.NewPCG(seed, 0))
			var alive []ecs.Entity
			for serial := range 300 {
				alive = append(alive, spawn(t, w, game.KindCrate, float32(serial)))
				i := random.IntN(len(alive))
				game.EmitChat(w, alive[i], game.Chat{Text: fmt.Sprint(body(w, alive[i]).Position[0])})
				emitted++
				if i+1 < len(alive) && random.IntN(4) > 0 { // on its last tick
					w.Despawn(alive[i])
					alive = slices.Delete(alive, i, i+1)
				}
				if random.IntN(20) == 0 {
					p.Link.ToClient.DropNext(8)
				}
				g.Tick()
			}
			p.Link.Conditions = clean
			g.Run(5 * time.Second)
			g.Settle()
			if heard != emitted {
				t.Errorf("%d of %d arrived: %v", heard, emitted, p.Err())
			}
		})
	}
}

func TestReferencesHoldAcrossAReconnection(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	crate, p := spawn(t, w, game.KindCrate, 7), g.Join(watching, clean)
	var inCommand ecs.Entity
	var inEvent float32
	netsync.OnCommand(g.Server, func(_ *netsync.Peer, b game.Build) { inCommand = b.Near })
	netsync.OnEvent(p.Client, func(subject ecs.Entity, _ game.Chat) { inEvent = body(p.World(), subject).Position[0] })
	g.Settle()
	p.Link.Cut(time.Hour)
	check(t, netsync.Send(p.Client, game.Build{What: game.KindTower, Near: p.Mirrored(crate)}))
	game.EmitChat(w, crate, game.Chat{})
	g.Run(20 * time.Second)
	p.Reconnect()
	g.Run(time.Second)
	if inCommand != crate || inEvent != 7 {
		t.Errorf("the command names %v, and the event what is at %v", inCommand, inEvent)
	}
}

func TestAPredictedEntitysLastEventsNameIt(t *testing.T) {
	for _, loss := range []float64{0, 0.5} {
		g, w := newMatch(t, walking)
		p := play(g, walking, clean)
		g.Settle()
		var log []string
		netsync.OnEvent(p.Client, func(e ecs.Entity, _ game.Chat) { log = append(log, fmt.Sprint("chat ", e)) })
		netsync.OnEvent(p.Client, func(e ecs.Entity, _ game.Impact) { log = append(log, fmt.Sprint("impact ", e)) })
		p.OnLeave(func(e ecs.Entity, _ bool) { log = append(log, fmt.Sprint("end ", e)) })
		shown, avatar := p.Avatar(), p.Peer().Avatar()
		want := []string{fmt.Sprint("chat ", shown), fmt.Sprint("end ", shown)}
		game.EmitChat(w, avatar, game.Chat{})
		if loss == 0 {
			game.EmitImpact(w, avatar, game.Impact{})
			want = slices.Insert(want, 1, fmt.Sprint("impact ", shown))
		} else { // the message comes long after the news of its end
			p.Link.ToClient.Watch = func(_ []byte, reliable bool) {
				p.Link.RoundTrip = map[bool]time.Duration{true: 2 * time.Second, false: tick}[reliable]
			}
		}
		w.Despawn(avatar)
		g.Run(3 * time.Second)
		if !slices.Equal(log, want) {
			t.Errorf("got %q, want %q", log, want)
		}
	}
}

func TestAHookThatPanickedDoesNotRunAgain(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	p := g.Join(watching, clean)
	var log []string
	failing := func(name string) {
		log = append(log, name)
		panic(name)
	}
	netsync.OnCommand(g.Server, func(_ *netsync.Peer, say game.Say) { failing(say.Text) })
	p.OnEnter(func(ecs.Entity) { failing("enter") })
	netsync.OnEvent(p.Client, func(_ ecs.Entity, chat game.Chat) { failing(chat.Text) })
	netsync.OnEvent(p.Client, func(_ ecs.Entity, chat game.Chat) { log = append(log, "also "+chat.Text) })
	p.OnLeave(func(ecs.Entity, bool) { failing("leave") })
	run := func() {
		for range 100 {
			recovered(func() { g.Run(20 * time.Millisecond) })
		}
	}

	spawn(t, w, game.KindCrate, 0)
	game.EmitChat(w, ecs.None, game.Chat{Text: "a"})
	game.EmitChat(w, ecs.None, game.Chat{Text: "b"})
	run()
	check(t, netsync.Send(p.Client, game.Say{Text: "c"}))
	run()
	check(t, g.Server.ChangeWorld(ecs.NewWorld(game.Schema)))
	run()
	p.Reconnect()
	run()
	g.Settle()
	if want := []string{"enter", "a", "also a", "b", "also b", "c", "leave"}; !slices.Equal(log, want) || !p.Joined() {
		t.Errorf("got %q, want %q: %v", log, want, p.Err())
	}
}
