package host_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/live/game"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/netsync"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("there is no %q in:\n%s", part, got)
		}
	}
}

func wantNoText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(got, part) {
			t.Errorf("there is %q in:\n%s", part, got)
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("there is no error, and it should say %q", parts)
	}
	wantText(t, err.Error(), parts...)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// transcript takes text from several goroutines.
type transcript struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (r *transcript) Write(data []byte) (int, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.text.Write(data)
}

func (r *transcript) String() string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.text.String()
}

// mine is a game with no end, in which each player has a miner.
func mine() host.Game {
	return host.Game{
		Name: "mine", Version: "1.0", Schema: game.Schema,
		NewWorld: func(m *host.Match) (*ecs.World, error) { return ecs.NewWorld(game.Schema, m.Options...), nil },
		OnOpen:   func(r *host.Room) { game.Handle(r.Net()) },
		ServerConfig: func(*host.Room, *ecs.World) netsync.ServerConfig {
			return netsync.ServerConfig{OnEnter: func(p *netsync.Peer) {
				miner, _ := game.NewCharacter(p)
				p.SetAvatar(miner)
			}}
		},
	}
}

// matches is the mine on two maps. A match ends at a depth of 3.
func matches() host.Game {
	g := mine()
	g.Maps = []string{"hill", "dale"}
	g.Over = func(w *ecs.World) bool { return ecs.Resource[game.Mine](w).Depth >= 3 }
	return g
}

// zones is the mine with stored characters, and a private cave. A token is its account.
func zones() host.Game {
	g := mine()
	g.Rooms = []host.RoomConfig{{Name: "town"}, {Name: "cave", Private: true}}
	g.Store = &store.Config{NewCharacter: game.NewCharacter}
	g.ServerConfig = func(*host.Room, *ecs.World) netsync.ServerConfig {
		return netsync.ServerConfig{Login: func(_ context.Context, login netsync.Login) (netsync.Account, error) {
			if login.Token == "" {
				return netsync.Account{}, netsync.Refusal("log in first")
			}
			return netsync.Account{ID: login.Token}, nil
		}}
	}
	return g
}

// network is servers and players on virtual time.
type network struct {
	t       *testing.T
	players []*player

	mutex   sync.Mutex
	servers map[string]*host.Server
}

func simulate(t *testing.T, test func(*testing.T, *network)) {
	synctest.Test(t, func(t *testing.T) { test(t, &network{t: t, servers: map[string]*host.Server{}}) })
}

type server struct {
	*host.Server
	net      *network
	out, log transcript
	ended    chan error
}

// start runs a server at the address that players dial by default.
func (n *network) start(g host.Game, config host.Config) *server {
	n.t.Helper()
	return n.startAt("", g, config)
}

func (n *network) startAt(address string, g host.Game, config host.Config) *server {
	n.t.Helper()
	s := &server{net: n, ended: make(chan error, 1)}
	config.Out = &s.out
	config.Log = slog.New(slog.NewTextHandler(&s.log, nil))
	config.Advertise = address
	var err error
	s.Server, err = host.New(g, config)
	must(n.t, err)
	n.mutex.Lock()
	n.servers[address] = s.Server
	n.mutex.Unlock()
	go func() { s.ended <- errors.Join(s.Run(context.Background()), s.Close("")) }()
	n.t.Cleanup(func() { _ = s.Close("the test is over") })
	synctest.Wait()
	return s
}

func (s *server) hasEnded() bool { return len(s.ended) > 0 }

// exec returns what a line prints on the server's own console.
func (s *server) exec(line string) string {
	before := len(s.out.String())
	must(s.net.t, s.Queue(line))
	s.net.run(500 * time.Millisecond)
	return s.out.String()[before:]
}

func (s *server) room(name string) *host.Room {
	for _, r := range s.Rooms() {
		if r.Name() == name {
			return r
		}
	}
	return nil
}

// in runs work in a room, and lets time pass.
func (s *server) in(name string, work func(*host.Room)) {
	r := s.room(name)
	r.Post(func() { work(r) })
	s.net.run(time.Second)
}

func (n *network) run(d time.Duration) {
	const frame = 20 * time.Millisecond
	for range d / frame {
		time.Sleep(frame)
		synctest.Wait()
		for _, p := range n.players {
			p.err = p.Update(time.Now())
		}
	}
}

func (n *network) until(what string, done func() bool) {
	n.t.Helper()
	for start := time.Now(); !done(); n.run(100 * time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			n.t.Fatalf("still waiting until %s", what)
		}
	}
}

// addressed is a server's end of a pipe.
type addressed struct {
	netsync.Conn
	from netip.Addr
}

func (a addressed) RemoteAddress() netip.AddrPort { return netip.AddrPortFrom(a.from, 4000) }

// keyed is a client's end.
type keyed struct {
	netsync.Conn
	key netsync.Key
}

func (k keyed) Key() netsync.Key { return k.key }

type player struct {
	*join.Session
	net           *network
	key           netsync.Key
	address       netip.Addr
	conn          netsync.Conn // its latest
	texts, output string
	err           error
}

// newPlayer has its own key and address, which count from 1.
func (n *network) newPlayer() *player {
	number := byte(len(n.players) + 1)
	return &player{net: n, key: netsync.Key{number, 0xab, 0xcd}, address: netip.AddrFrom4([4]byte{192, 0, 2, number})}
}

func (p *player) dial(_ context.Context, to join.Destination) (netsync.Conn, error) {
	p.net.mutex.Lock()
	defer p.net.mutex.Unlock()
	s := p.net.servers[to.Address]
	if s == nil {
		return nil, fmt.Errorf("%s does not answer", to.Address)
	}
	serverEnd, clientEnd := netsync.Pipe(p.key)
	s.Accept(addressed{serverEnd, p.address})
	p.conn = clientEnd
	_, key := s.Address()
	return keyed{clientEnd, key}, nil
}

// enter may be refused.
func (p *player) enter(name string, config join.Config) *player {
	p.net.t.Helper()
	config.Schema = game.Schema
	config.Dialer = p.dial
	config.Client.Greeting = name
	config.OnText = func(text string) { p.texts += text + "\n" }
	config.OnOutput = func(text string) { p.output += text + "\n" }
	var err error
	p.Session, err = join.Dial(context.Background(), config)
	must(p.net.t, err)
	p.net.t.Cleanup(p.Close)
	p.net.players = append(p.net.players, p)
	p.net.until("the player is in, or refused", func() bool { return p.isPlaying() || p.err != nil })
	p.net.run(300 * time.Millisecond)
	return p
}

func (n *network) join(name string) *player { return n.newPlayer().enter(name, join.Config{}) }

func (n *network) logIn(name string) *player {
	return n.newPlayer().enter(name, join.Config{Client: netsync.ClientConfig{Token: name}})
}

// again joins afresh with the same key and address.
func (p *player) again(name string, config join.Config) *player {
	return (&player{net: p.net, key: p.key, address: p.address}).enter(name, config)
}

func (p *player) isPlaying() bool { return p.Client.Joined() && p.Client.Avatar() != ecs.None }

func (p *player) untilIn(room string) {
	p.net.t.Helper()
	p.net.until("the player is in "+room, func() bool { return p.err != nil || p.isPlaying() && p.Where().Room == room })
	must(p.net.t, p.err)
}

func (p *player) dig(times int) {
	p.net.t.Helper()
	for range times {
		must(p.net.t, netsync.Send(p.Client, game.Dig{}))
		p.net.run(400 * time.Millisecond)
	}
}

func (p *player) ore() int { return int(ecs.Get[game.Bag](p.Client.World(), p.Client.Avatar()).Ore) }

// do takes the result of something that the player has sent, and lets time pass.
func (p *player) do(err error) {
	p.net.t.Helper()
	must(p.net.t, err)
	p.net.run(600 * time.Millisecond)
}
