package netsync_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net/netip"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/bags"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/versions/before"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// loginGame takes a token such as "ann/1" for the account "ann". A check waits while its token is held.
// It runs in a synctest bubble, so that a goroutine that is left behind fails the test.
type loginGame struct {
	*nettest.Game
	log logLines

	mutex    sync.Mutex
	held     map[string]chan struct{}
	contexts map[string]context.Context
	history  []string
}

func testLogins(t *testing.T, config netsync.ServerConfig, test func(*testing.T, *loginGame)) {
	synctest.Test(t, func(t *testing.T) {
		g := &loginGame{held: map[string]chan struct{}{}, contexts: map[string]context.Context{}}
		if config.Login == nil {
			config.Login = g.login
		}
		config.Log = g.log.logger()
		config.OnEnter = func(p *netsync.Peer) {
			g.note("enter " + p.Account().Attributes["token"])
			p.SetAvatar(spawn(t, p.Server().World(), game.KindPlayer, 0))
		}
		config.OnLeave = func(p *netsync.Peer, _ netsync.Disconnect) { g.note("leave " + p.Account().Attributes["token"]) }
		g.Game, _ = newGame(t, config)
		g.SlowLogins = true
		defer func() {
			for token := range g.held {
				g.finish(token)
			}
		}()
		test(t, g)
	})
}

// login ignores its context.
func (g *loginGame) login(ctx context.Context, l netsync.Login) (netsync.Account, error) {
	g.mutex.Lock()
	g.contexts[l.Token] = ctx
	held := g.held[l.Token]
	g.mutex.Unlock()
	if held != nil {
		<-held
	}
	id, _, valid := strings.Cut(l.Token, "/")
	if !valid {
		return netsync.Account{}, netsync.Refusal("no such account")
	}
	return netsync.Account{ID: id, Attributes: map[string]string{"token": l.Token}, Release: func() { g.note("release " + l.Token) }}, nil
}

func (g *loginGame) note(what string) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.history = append(g.history, what)
}

// expect checks what has happened since it was last called.
func (g *loginGame) expect(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(g.history, want) {
		t.Errorf("got %q, want %q", g.history, want)
	}
	g.history = nil
}

func (g *loginGame) run(d time.Duration) {
	for range d / tick {
		g.Run(tick)
		synctest.Wait()
	}
}

func (g *loginGame) connect(token string) *nettest.Player {
	return g.Connect(netsync.ClientConfig{Token: token}, clean)
}

func (g *loginGame) join(token string) *nettest.Player {
	p := g.connect(token)
	g.run(time.Second)
	return p
}

func (g *loginGame) rejoin(t *testing.T, p *nettest.Player, token string) {
	check(t, p.SetToken(token))
	p.Reconnect()
	g.run(time.Second)
}

func (g *loginGame) hold(token string) string {
	g.held[token] = make(chan struct{})
	return token
}

func (g *loginGame) finish(token string) {
	close(g.held[token])
	delete(g.held, token)
	g.run(time.Second)
}

func wantJoined(t *testing.T, players ...*nettest.Player) {
	t.Helper()
	for i, p := range players {
		if !p.Joined() {
			t.Fatalf("player %d has not joined: %v", i+1, p.Err())
		}
	}
}

func TestALoginGetsWhatTheClientPresents(t *testing.T) {
	var got netsync.Login
	var timeLeft time.Duration
	g, _ := newGame(t, netsync.ServerConfig{LoginTimeout: time.Hour, Login: func(ctx context.Context, l netsync.Login) (netsync.Account, error) {
		deadline, _ := ctx.Deadline()
		timeLeft = time.Until(deadline)
		got = l
		return netsync.Account{ID: "ann", Release: func() {}}, nil
	}})
	token := strings.Repeat("\x00\xff", 8<<10)
	p := g.Connect(netsync.ClientConfig{Token: token, Greeting: "hi"}, awful)
	p.Link.Address = netip.MustParseAddrPort("[::ffff:192.0.2.1]:7")
	g.RunUntil(p.Joined)
	want := netsync.Login{Key: p.Peer().Key(), Token: token, Greeting: "hi", Address: netip.MustParseAddrPort("192.0.2.1:7")}
	if got != want || timeLeft.Round(time.Hour) != time.Hour {
		t.Errorf("it got %v, with %v left", got, timeLeft)
	}
	if account := p.Peer().Account(); account.ID != "ann" || account.Release != nil || p.Peer().Address() != want.Address {
		t.Errorf("the peer is %v at %v", account, p.Peer().Address())
	}
	_, err := netsync.NewClient(game.Schema, g.Network.Connect(clean).ClientEnd, netsync.ClientConfig{Token: token + "x"})
	if err == nil || p.SetToken(token+"x") == nil {
		t.Error("a longer token is no error")
	}
}

func TestAPipeLogsInFromLoopback(t *testing.T) {
	server, err := netsync.NewServer(ecs.NewWorld(game.Schema), netsync.ServerConfig{Login: func(_ context.Context, l netsync.Login) (netsync.Account, error) {
		return netsync.Account{ID: l.Address.Addr().String()}, nil
	}})
	check(t, err)
	serverEnd, clientEnd := netsync.Pipe(netsync.Key{1})
	_, err = netsync.NewClient(game.Schema, clientEnd, watching)
	check(t, err)
	server.Accept(serverEnd)
	server.Step()
	server.WaitForLogins()
	server.Step()
	if peers := server.Peers(); len(peers) != 1 || peers[0].Account().ID != "127.0.0.1" {
		t.Errorf("the peers are %v", peers)
	}
}

func TestAClientGetsNothingOfTheWorldUntilItIsAccepted(t *testing.T) {
	testLogins(t, netsync.ServerConfig{}, func(t *testing.T, g *loginGame) {
		avatar := g.join("bo/1").Peer().Avatar()
		for _, token := range []string{"ann/1", "forged", "bo/2"} {
			p := g.Connect(netsync.ClientConfig{Token: g.hold(token), Timeout: time.Second}, clean)
			p.Link.ToClient.Watch = func(data []byte, reliable bool) {
				if _, kind := packet.Open(data); !reliable || len(data) > 1 || kind != packet.AliveMessage {
					t.Errorf("%s was sent %x", token, data)
				}
			}
			check(t, g.Server.Tune(g.Server.World().Raw().Values()))
			for range 50 {
				ecs.Emit(g.Server.World(), avatar, game.Chat{Text: "secret"})
				g.run(tick)
			}
			if p.Joined() || p.Err() != nil {
				t.Fatalf("%s does not wait: %v", token, p.Err())
			}
			if token != "forged" {
				p.Link.ToClient.Watch = nil
			}
			g.finish(token)
			if p.Joined() == (token == "forged") {
				t.Errorf("%s ends with %v", token, p.Err())
			}
		}
	})
}

func TestARefusedClientIsShownOnlyARefusal(t *testing.T) {
	const token = "s3cr3t/+\n"
	for name, c := range map[string]struct {
		fail          func(netsync.Login) error
		shown, logged string
	}{
		"a refusal":   {func(netsync.Login) error { return netsync.Refusal("banned") }, "banned", "banned"},
		"wrapped":     {func(l netsync.Login) error { return fmt.Errorf("%w: row 7, %s", netsync.Refusal("banned"), l.Token) }, "banned", "row 7, [token]"},
		"internal":    {func(l netsync.Login) error { return fmt.Errorf("postgres://db: %s", l.Token) }, "the login failed", "postgres://db: [token]"},
		"disconnect":  {func(netsync.Login) error { return netsync.Disconnect{Text: "internal"} }, "the login failed", "internal"},
		"a panic":     {func(l netsync.Login) error { panic(l.Token) }, "the login failed", "login_test.go"},
		"an exit":     {func(netsync.Login) error { runtime.Goexit(); return nil }, "the login failed", "login_test.go"},
		"escaped":     {func(l netsync.Login) error { return fmt.Errorf("%q ?%s", l.Token, url.QueryEscape(l.Token)) }, "the login failed", "?[token]"},
		"a nil error": {func(netsync.Login) error { return (*url.Error)(nil) }, "the login failed", "nil pointer"},
		"no ID":       {func(netsync.Login) error { return nil }, "the login failed", "has no ID"},
	} {
		t.Run(name, func(t *testing.T) {
			var log logLines
			g, _ := newGame(t, netsync.ServerConfig{Log: log.logger(), Login: func(_ context.Context, l netsync.Login) (netsync.Account, error) {
				if l.Token != token {
					return netsync.Account{ID: "bo"}, nil
				}
				slog.New(slog.NewJSONHandler(&log, nil)).Info(fmt.Sprintf("%+v %#v", l, l), "login", l)
				return netsync.Account{}, c.fail(l)
			}})
			err := waitForEnd(g, g.Connect(netsync.ClientConfig{Token: token}, clean))
			if !errors.Is(err, netsync.Disconnect{Cause: netsync.Refused, Text: c.shown}) || log.count(c.logged) == 0 || log.count("s3cr3t") > 0 {
				t.Errorf("the client got %v, and the log is %s", err, &log)
			}
			g.Join(watching, clean)
		})
	}
}

func TestASecondLoginTakesOverTheSession(t *testing.T) {
	for _, lingering := range []bool{false, true} {
		testLogins(t, netsync.ServerConfig{MaxClients: 1}, func(t *testing.T, g *loginGame) {
			first := g.join("ann/1")
			peer := first.Peer()
			avatar := peer.Avatar()
			if lingering {
				first.Link.Cut(time.Hour)
				g.run(15 * time.Second)
			}
			second := g.join("ann/2")
			wantJoined(t, second)
			if second.Peer() != peer || peer.Avatar() != avatar || second.Avatar() == ecs.None || peer.Address() != second.Link.Address {
				t.Error("the session did not pass to the second key")
			}
			g.expect(t, "enter ann/1", "release ann/2")
			if lingering { // it has not been told
				g.rejoin(t, first, "ann/3")
				g.expect(t, "release ann/3")
			}
			wantCause(t, first.Err(), netsync.Replaced, "")
			wantJoined(t, second)

			g.rejoin(t, first, "ann/4") // by the player's choice
			wantCause(t, second.Err(), netsync.Replaced, "")
			first.Leave()
			g.run(time.Second)
			g.expect(t, "release ann/4", "leave ann/1", "release ann/1")
			wantJoined(t, g.join("ann/5"))
		})
	}
}

func TestAClientOfAnotherVersionGetsNoSchemaUntilItTakesOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &loginGame{held: map[string]chan struct{}{}, contexts: map[string]context.Context{}}
		g.Game, _ = serveAfter(t, netsync.ServerConfig{Login: g.login})
		g.SlowLogins = true
		peer := g.join("ann/1").Peer()

		old := g.ConnectWith(before.Schema, netsync.ClientConfig{Token: g.hold("ann/2")}, clean)
		old.Link.ToClient.Watch = func(data []byte, _ bool) {
			if _, kind := packet.Open(data); len(data) > 1 || kind != packet.AliveMessage && kind != packet.DescribeMessage {
				t.Errorf("it was sent %x", data)
			}
		}
		g.run(3 * time.Second)
		old.Link.ToClient.Watch = nil
		g.finish("ann/2")
		wantJoined(t, old)
		check(t, netsync.Verify(peer, old.Client))

		current := g.join("ann/3")
		wantJoined(t, current)
		check(t, netsync.Verify(peer, current.Client))
	})
}

func TestTheLaterLoginWinsInEitherOrder(t *testing.T) {
	for _, order := range [][]string{{"ann/1", "ann/2"}, {"ann/2", "ann/1"}} {
		testLogins(t, netsync.ServerConfig{}, func(t *testing.T, g *loginGame) {
			first := g.join(g.hold("ann/1"))
			second := g.join(g.hold("ann/2"))
			g.finish(order[0])
			g.finish(order[1])
			wantCause(t, first.Err(), netsync.Replaced, "")
			wantJoined(t, second)
			g.expect(t, "enter "+order[0], "release "+order[1])
		})
	}
}

func TestAKeyNeverGetsAnotherAccountsSession(t *testing.T) {
	testLogins(t, netsync.ServerConfig{MaxClients: 2}, func(t *testing.T, g *loginGame) {
		p := g.join("ann/1")
		ann := p.Peer()
		cy := g.join("cy/1").Peer()
		g.expect(t, "enter ann/1", "enter cy/1")

		g.rejoin(t, p, "expired")
		wantCause(t, p.Err(), netsync.Refused, "no such account")
		g.rejoin(t, p, "ann/2")
		if !p.Joined() || p.Peer() != ann || p.Stats().Undelivered != 0 {
			t.Error("a refused token ended the session")
		}
		g.expect(t, "release ann/2")

		g.rejoin(t, p, "bo/1")
		if !p.Joined() || p.Peer() == ann || p.Peer().Account().ID != "bo" {
			t.Errorf("it has the account %v", p.Peer().Account())
		}
		g.expect(t, "leave ann/1", "release ann/1", "enter bo/1")

		g.rejoin(t, p, "cy/2")
		if !p.Joined() || p.Peer() != cy || len(g.Server.Peers()) != 1 {
			t.Errorf("it has the account %v", p.Peer().Account())
		}
	})
}

func TestAnAccountThatBeginsNoSessionIsReleased(t *testing.T) {
	onJoin := func(p *netsync.Peer) error {
		switch p.Account().ID {
		case "pest":
			return errors.New("go away")
		case "bug":
			panic("in OnJoin")
		}
		return nil
	}
	testLogins(t, netsync.ServerConfig{MaxClients: 1, OnJoin: onJoin}, func(t *testing.T, g *loginGame) {
		wantCause(t, g.join("pest/1").Err(), netsync.Refused, "go away")
		if recovered(func() { g.join("bug/1") }) == nil {
			t.Error("the hook's panic was hidden")
		}
		wantCause(t, g.join("/no ID").Err(), netsync.Refused, "failed")
		g.expect(t, "release pest/1", "release bug/1", "release /no ID")

		g.join("ann/1")
		wantCause(t, g.join("bo/1").Err(), netsync.Full, "")
		g.expect(t, "enter ann/1", "release bo/1")

		g.join(g.hold("gone/1")).Leave()
		late := g.join(g.hold("late/1"))
		if g.contexts["gone/1"].Err() == nil || g.contexts["late/1"].Err() != nil {
			t.Error("only the check of the client that went should be cancelled")
		}
		g.run(10 * time.Second)
		wantCause(t, late.Err(), netsync.Lost, "the login timed out")
		last := g.join(g.hold("last/1"))
		g.Server.Close("back soon")
		g.expect(t, "leave ann/1", "release ann/1")
		for _, token := range []string{"gone/1", "late/1", "last/1"} {
			if g.contexts[token].Err() == nil {
				t.Errorf("the check of %s is not cancelled", token)
			}
			g.finish(token)
			g.expect(t, "release "+token)
		}
		wantCause(t, last.Err(), netsync.Shutdown, "back soon")
	})
}

func TestAGameWaitsForACheckOnlyUntilItsDeadline(t *testing.T) {
	testLogins(t, netsync.ServerConfig{}, func(t *testing.T, g *loginGame) {
		g.SlowLogins = false
		start := time.Now()
		wantCause(t, g.join(g.hold("ann/1")).Err(), netsync.Lost, "the login timed out")
		if waited := time.Since(start); waited != 10*time.Second || !errors.Is(g.contexts["ann/1"].Err(), context.DeadlineExceeded) {
			t.Errorf("it waited %v, and the context has %v", waited, g.contexts["ann/1"].Err())
		}
	})
}

// crowd connects players from the addresses of one IPv6 /64.
func (g *loginGame) crowd(network, size int, token func(i int) string) (players []*nettest.Player) {
	for i := range size {
		p := g.connect(token(i))
		p.FrameRate = 2
		p.Link.Address = netip.MustParseAddrPort(fmt.Sprintf("[2001:db8:0:%x::%x]:1", network, i))
		players = append(players, p)
	}
	return players
}

func TestOneAddressCannotTakeAllTheChecks(t *testing.T) {
	testLogins(t, netsync.ServerConfig{MaxLogins: 16}, func(t *testing.T, g *loginGame) {
		slow := func(i int) string { return g.hold(fmt.Sprintf("slow%d/%d", i, len(g.held))) }
		var flood []*nettest.Player
		for range 2 {
			flood = append(flood, g.crowd(1, 600, slow)...)
			g.run(time.Second)
		}
		wantCause(t, flood[2+1024].Err(), netsync.Full, "logging in")
		if len(g.contexts) != 2 || flood[2+1023].Err() != nil {
			t.Errorf("%d checks run, and the last that should wait has %v", len(g.contexts), flood[2+1023].Err())
		}
		neighbours := g.crowd(2, 6, func(i int) string { return fmt.Sprint(i, "/") })
		g.run(2 * time.Second)
		wantJoined(t, neighbours...)

		for _, p := range flood {
			p.Leave()
		}
		g.crowd(1, 2, slow)
		g.run(time.Second)
		if len(g.contexts) != 2+6 {
			t.Errorf("%d checks have run: leaving must not free a place", len(g.contexts))
		}
		for network := range 20 {
			g.crowd(3+network, 1, slow)
		}
		g.run(time.Second)
		if len(g.contexts) != 16+6 {
			t.Errorf("%d checks have run", len(g.contexts))
		}
		g.Server.Close("")
		for token, held := range g.held {
			close(held)
			delete(g.held, token)
		}
	})
}

func TestChecksThatIgnoreTheirDeadlinesHoldUpNobodyElse(t *testing.T) {
	testLogins(t, netsync.ServerConfig{MaxLogins: 1, LoginTimeout: time.Second}, func(t *testing.T, g *loginGame) {
		for i := range 5 {
			g.crowd(1, 1, func(int) string { return g.hold(fmt.Sprint("stuck/", i)) })
			g.run(2 * time.Second)
			wantJoined(t, g.join(fmt.Sprint(i, "/")))
		}
		if stuck := len(g.contexts) - 5; stuck != 2 || g.log.count("have ignored") != 1 {
			t.Errorf("one address has left %d goroutines behind, and the log is %s", stuck, &g.log)
		}
	})
}

func TestCommandLimitsFollowTheAccount(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{Log: quiet, Login: func(_ context.Context, l netsync.Login) (netsync.Account, error) {
		return netsync.Account{ID: l.Token}, nil
	}})
	g.Loop.SetSpeed(100) // so that the turns take next to no real time
	shouts := countRuns[bags.Shout](g.Server)
	for _, token := range []string{"ann", "ann", "bo"} {
		p := g.Join(netsync.ClientConfig{Token: token}, perfect)
		shout(t, p, 5)
		p.Leave()
		g.Run(10 * time.Millisecond)
	}
	if *shouts != 10 {
		t.Errorf("%d shouts ran", *shouts)
	}
}

func TestATokenThatNothingChecksIsLogged(t *testing.T) {
	var log logLines
	g, _ := newGame(t, netsync.ServerConfig{Log: log.logger()})
	p := g.Join(netsync.ClientConfig{Token: "s3cr3t"}, clean)
	if log.count("nothing checks it") != 1 || log.count("s3cr3t") > 0 || p.Peer().Account().ID != "" {
		t.Errorf("the log is %s", &log)
	}
}

func TestClientsWithNoAddressShareAllTheChecks(t *testing.T) {
	testLogins(t, netsync.ServerConfig{MaxLogins: 8}, func(t *testing.T, g *loginGame) {
		for i := range 10 {
			g.connect(g.hold(fmt.Sprint(i, "/"))).Link.Address = netip.AddrPort{}
		}
		g.run(time.Second)
		if len(g.contexts) != 8 {
			t.Errorf("%d checks run", len(g.contexts))
		}
	})
}

func TestTheLargestLimitsOfLoginsMeanNone(t *testing.T) {
	testLogins(t, netsync.ServerConfig{MaxLogins: math.MaxInt, LoginTimeout: math.MaxInt64}, func(t *testing.T, g *loginGame) {
		wantJoined(t, g.join("ann/1"))
	})
}
