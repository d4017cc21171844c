package netsync_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/bags"
	"github.com/chitin-ecs/chitin/netsync/internal/versions/after"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func TestAReplyComesAfterWhatItsHandlerDid(t *testing.T) {
	rated := map[ecs.Kind]netsync.Rule{bags.KindPost: {SendRate: 2}}
	for _, c := range []struct {
		name   string
		config netsync.ServerConfig
		link   nettest.Conditions
		crowd  int
		paused bool
	}{
		{name: "a clean link", link: clean},
		{name: "an awful link", link: awful, crowd: 20},
		{name: "frames of several datagrams", link: awful, crowd: 600},
		{name: "a tight budget", link: internet, crowd: 100, config: netsync.ServerConfig{Budget: 1500}},
		{name: "a client's send rate", link: internet, crowd: 5, config: netsync.ServerConfig{SendRate: 2}},
		{name: "an entity's send rate", link: internet, crowd: 5, config: netsync.ServerConfig{Rules: rated}},
		{name: "a pause", link: awful, paused: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := newBagGame(t, c.config)
			g.crowd(c.crowd)
			post, victim := place(t, g.world, bags.KindPost), place(t, g.world, bags.KindApple)
			netsync.OnCommand(g.Server, func(from *netsync.Peer, c bags.Craft) {
				ecs.Get[bags.Sign](g.world, post).Number = c.Number
				ecs.Get[bags.Body](g.world, post).Position[2] = float32(c.Number)
				ecs.Get[bags.Bag](g.world, from.Avatar()).Moves = c.Number
				g.world.Despawn(victim)
				victim = place(t, g.world, bags.KindApple)
				bags.EmitNotice(g.world, ecs.None, bags.Notice(c))
			})
			p := g.enter(g.predicting(), c.link)
			g.RunUntil(func() bool { return p.Mirrored(post) != ecs.None && p.Mirrored(victim) != ecs.None })
			notices := collect[bags.Notice](p)
			g.Loop.SetPaused(c.paused)
			for number := int32(1); number <= 6; number++ {
				doomed, done := p.Mirrored(victim), false
				check(t, netsync.Call(p.Client, bags.Craft{Number: number}, func(reply bags.CraftReply, err error) {
					check(t, err)
					w := p.World()
					height := min(ecs.Get[bags.Body](w, p.Mirrored(post)).Position[2], float32(number)) // motion goes on while frames are missing
					got := fmt.Sprint(
						ecs.Get[bags.Sign](w, reply.Made), ecs.Get[bags.Sign](w, p.Mirrored(post)), height,
						ecs.Get[bags.Bag](w, p.Avatar()).Moves, len(*notices), w.Alive(doomed), w.Alive(p.Mirrored(victim)), reply.Note)
					if want := fmt.Sprintf("&{%d} &{%[1]d} %[1]d %[1]d %[1]d false truedone", number); got != want {
						t.Errorf("got %s, want %s", got, want)
					}
					done = true
				}))
				g.RunUntil(func() bool { return done })
			}
		})
	}
}

func TestAReplyWaitsForTheParentOfANewChild(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{Budget: 1500, Rules: map[ecs.Kind]netsync.Rule{bags.KindSafe: {Priority: 0.05}}})
	g.crowd(100)
	p := g.enter(watching, internet)
	safe := place(t, g.world, bags.KindSafe)
	netsync.OnCommand(g.Server, func(*netsync.Peer, bags.Write) {
		torch := place(t, g.world, bags.KindTorch)
		ecs.Get[bags.Held](g.world, torch).By = safe
	})
	g.Run(2 * tick)
	torches := -1
	check(t, netsync.Call(p.Client, bags.Write{}, func(bags.WriteReply, error) { torches = count[bags.Held](p.World()) }))
	g.RunUntil(func() bool { return torches >= 0 })
	if torches != 1 {
		t.Errorf("the mirror has %d children", torches)
	}
}

func TestAReplyTakesOneRoundTrip(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{}, ecs.Rate(50))
	g.crowd(20)
	p := g.enter(watching, nettest.Conditions{RoundTrip: 400 * time.Millisecond})
	start := g.Network.Now()
	a := call(t, p, bags.Craft{})
	g.RunUntil(func() bool { return a.count > 0 })
	if took := g.Network.Now().Sub(start); took > 500*time.Millisecond {
		t.Errorf("it took %v", took)
	}
}

func TestARefusalBringsItsTextMadePrintableAndShort(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	netsync.OnCall(g.Server, func(*netsync.Peer, bags.Write) (bags.WriteReply, error) {
		return bags.WriteReply{}, errors.New(strings.Repeat("é", 1000))
	})
	netsync.OnCommand(g.Server, func(*netsync.Peer, bags.Craft) { t.Error("a handler ran after the refusal") })
	p := g.enter(watching, internet)
	heard := refusals(p)
	short, long := call(t, p, bags.Craft{Number: -1}), call(t, p, bags.Write{})
	check(t, netsync.Send(p.Client, bags.Craft{Number: -2}))
	short.await(t, g.Game, netsync.ErrRefused)
	long.await(t, g.Game, netsync.ErrRefused)
	if got := fmt.Sprint(short.err, *heard); got != "bags.Craft: refused: no recipe -1 [bags.Craft: refused: no recipe -2]" {
		t.Errorf("got %s", got)
	}
	if e, _ := errors.AsType[*netsync.CommandError](long.err); e.Text != strings.Repeat("é", 300) {
		t.Errorf("the long text has %d bytes", len(e.Text))
	}
	if here, there := p.Stats().RefusedCommands, p.Peer().Stats().RefusedCommands; here != 3 || there != 3 {
		t.Errorf("the client counts %d, and the server %d", here, there)
	}
}

func TestAnEmptyReplyNeedsOnlyAPlainHandler(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	p := g.enter(watching, internet)
	call(t, p, bags.Write{}).await(t, g.Game, netsync.ErrNoHandler)
	netsync.OnCommand(g.Server, func(*netsync.Peer, bags.Write) {})
	call(t, p, bags.Write{}).await(t, g.Game, nil)
}

func TestAReplyNamesOnlyWhatTheClientSees(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{Rules: map[ecs.Kind]netsync.Rule{bags.KindApple: {Interest: netsync.OwnerOnly}}})
	a := call(t, g.enter(watching, clean), bags.Craft{})
	a.await(t, g.Game, nil)
	if a.reply.Made != ecs.None {
		t.Errorf("it names %v", a.reply.Made)
	}
}

func TestPanicsLoseNoAnswer(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	netsync.OnCall(g.Server, func(*netsync.Peer, bags.Write) (bags.WriteReply, error) { panic("a secret") })
	p := g.enter(watching, clean)
	failed := call(t, p, bags.Write{})
	check(t, netsync.Call(p.Client, bags.Craft{}, func(bags.CraftReply, error) { panic("the hook") }))
	next := call(t, p, bags.Craft{})
	for _, want := range []string{"a secret", "the hook"} {
		if got := recovered(func() { g.Run(time.Second) }); got != want {
			t.Fatalf("the panic is %v, want %s", got, want)
		}
	}
	next.await(t, g.Game, nil)
	failed.await(t, g.Game, netsync.ErrFailed)
	if strings.Contains(failed.err.Error(), "secret") {
		t.Errorf("the client was told %v", failed.err)
	}
}

// The session is upset at each moment of the exchange in turn.
func TestACallIsAnsweredOnceWhateverBecomesOfTheSession(t *testing.T) {
	for _, c := range []struct {
		name    string
		upset   func(*bagGame, *nettest.Player)
		replies bool // always
	}{
		{"a kick", func(_ *bagGame, p *nettest.Player) { p.Peer().Kick("bye") }, false},
		{"the server closes", func(g *bagGame, _ *nettest.Player) { g.Server.Close("bye") }, false},
		{"the client closes", func(_ *bagGame, p *nettest.Player) { p.Close() }, false},
		{"the link is lost", func(_ *bagGame, p *nettest.Player) { p.Link.Cut(time.Hour) }, false},
		{"a return after the server has forgotten", func(g *bagGame, p *nettest.Player) {
			p.Link.Cut(time.Hour)
			p.Stall(4 * time.Second)
			g.Run(4 * time.Second)
			p.Reconnect()
		}, false},
		{"a new world", func(g *bagGame, _ *nettest.Player) { check(t, g.Server.ChangeWorld(ecs.NewWorld(bags.Schema))) }, true},
		{"a reconnection", func(g *bagGame, p *nettest.Player) {
			p.Link.Cut(time.Hour)
			g.Run(1500 * time.Millisecond)
			p.Reconnect()
		}, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			ended := 0
			for delay := time.Duration(0); delay < 400*time.Millisecond; delay += 60 * time.Millisecond {
				g := newBagGame(t, netsync.ServerConfig{Timeout: time.Second, Linger: 2 * time.Second})
				runs := 0
				netsync.OnCommand(g.Server, func(*netsync.Peer, bags.Craft) { runs++ })
				p := g.Join(netsync.ClientConfig{Timeout: time.Second}, clean)
				count := 0
				check(t, netsync.Call(p.Client, bags.Craft{Number: 7}, func(reply bags.CraftReply, err error) {
					count++
					switch made := ecs.Get[bags.Sign](p.World(), reply.Made); {
					case errors.Is(err, netsync.ErrSessionEnded) && !c.replies:
						ended++
					case err != nil, runs != 1, reply.Note != "done":
						t.Errorf("after %v: %+v and %v, from %d runs", delay, reply, err, runs)
					case c.name == "a reconnection" && made == nil, made != nil && made.Number != 7:
						t.Errorf("after %v: it made %v", delay, made)
					}
				}))
				g.Run(delay)
				c.upset(g, p)
				g.Run(4 * time.Second)
				if count != 1 {
					t.Errorf("after %v: %d answers", delay, count)
				}
			}
			if (ended == 0) != c.replies {
				t.Errorf("%d calls ended with the session", ended)
			}
		})
	}
}

func TestACallFromBeforeJoiningOrFromAHookIsAnswered(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	p := g.Connect(watching, awful)
	var second *answers[bags.CraftReply]
	check(t, netsync.Call(p.Client, bags.Craft{}, func(bags.CraftReply, error) { second = call(t, p, bags.Craft{}) }))
	g.RunUntil(func() bool { return second != nil })
	second.await(t, g.Game, nil)
}

func TestAHandlerMayAnswerLater(t *testing.T) {
	var log logLines
	g := newBagGame(t, netsync.ServerConfig{ReplyTimeout: 8 * time.Second, Log: log.logger()})
	var open []func(bags.WriteReply, error)
	netsync.OnCallLater(g.Server, func(_ *netsync.Peer, _ bags.Write, answer func(bags.WriteReply, error)) { open = append(open, answer) })
	p := g.enter(watching, internet)
	slow, forgotten := call(t, p, bags.Write{}), call(t, p, bags.Write{})
	call(t, p, bags.Craft{}).await(t, g.Game, nil)
	p.Reconnect()
	done := make(chan bool)
	go func() {
		open[0](bags.WriteReply{}, nil)
		open[0](bags.WriteReply{}, errLocked)
		close(done)
	}()
	<-done
	slow.await(t, g.Game, nil)
	forgotten.await(t, g.Game, netsync.ErrFailed)
	if log.count("ReplyTimeout") != 1 {
		t.Errorf("the log is %s", &log)
	}
}

func TestALateAnswerDoesNotReachAnotherClientWithTheKey(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	var open []func(bags.WriteReply, error)
	netsync.OnCallLater(g.Server, func(_ *netsync.Peer, _ bags.Write, answer func(bags.WriteReply, error)) { open = append(open, answer) })
	first := g.enter(watching, clean)
	replaced := call(t, first, bags.Write{})
	g.Run(time.Second)
	second := takeOver(t, g.Game, first)
	mine := call(t, second, bags.Write{})
	g.RunUntil(func() bool { return len(open) == 2 })
	open[0](bags.WriteReply{}, errLocked)
	open[1](bags.WriteReply{}, nil)
	mine.await(t, g.Game, nil)
	replaced.await(t, g.Game, netsync.ErrSessionEnded)
}

// takeOver joins as a new client with a player's key.
func takeOver(t *testing.T, g *nettest.Game, old *nettest.Player) *nettest.Player {
	p := g.Connect(watching, clean)
	p.Link.Cut(time.Hour)
	p.Link = g.Network.ConnectAs(old.Link.ServerEnd.Key(), clean)
	p.Client.Reconnect(p.Link.ClientEnd)
	g.Server.Accept(p.Link.ServerEnd)
	g.RunUntil(func() bool { return p.Joined() || p.Err() != nil })
	check(t, p.Err())
	return p
}

func TestMistakesInSettingUpCommandsAreNamed(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	_, unpredicted := netsync.NewServer(ecs.NewWorld(bags.Schema), netsync.ServerConfig{Commands: []netsync.CommandFunc{
		netsync.Predict(func(*netsync.Step, bags.Say) error { return nil }),
	}})
	_, twice := netsync.NewClient(bags.Schema, nil, netsync.ClientConfig{Commands: append(g.commands(), g.commands()...)})
	for want, got := range map[string]any{
		"bags.Say needs predicted: true": unpredicted,
		"two predicted functions":        twice,
		"already has a handler": recovered(func() {
			netsync.OnCall(g.Server, func(*netsync.Peer, bags.Craft) (r bags.CraftReply, err error) { return r, nil })
		}),
		"PredictCall": recovered(func() {
			netsync.OnCall(g.Server, func(*netsync.Peer, bags.Eat) (r bags.EatReply, err error) { return r, nil })
		}),
	} {
		if !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("got %v, want %q", got, want)
		}
	}
}

func TestAReplyFollowsTheWorldThatItsHandlerChangedTo(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	netsync.OnCommand(g.Server, func(*netsync.Peer, bags.Write) { check(t, g.Server.ChangeWorld(ecs.NewWorld(bags.Schema))) })
	p := g.enter(netsync.ClientConfig{Immediate: true}, clean)
	var shown []int
	check(t, netsync.Call(p.Client, bags.Write{}, func(bags.WriteReply, error) { shown = append(shown, count[bags.Bag](p.World())) }))
	g.Run(2 * time.Second)
	if len(shown) != 1 || shown[0] != 1 {
		t.Errorf("the replies found %v bags, and the new world has only the player's", shown)
	}
}

func TestAReplyKeepsAnEnumValueThatHasNoName(t *testing.T) {
	const unknown = after.Mood(65535) // as a save gives for one that is gone
	g, _ := serveAfter(t, netsync.ServerConfig{})
	netsync.OnCall(g.Server, func(*netsync.Peer, after.Ask) (after.AskReply, error) { return after.AskReply{Mood: unknown}, nil })
	var got after.Mood
	check(t, netsync.Call(g.Join(watching, clean).Client, after.Ask{}, func(reply after.AskReply, _ error) { got = reply.Mood }))
	g.Run(time.Second)
	wantEqual(t, "the mood", got, unknown)
}
