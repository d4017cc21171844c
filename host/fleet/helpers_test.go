package fleet_test

import (
	"log/slog"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/live/game"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/fleet"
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

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %v, and should say %q", err, want)
	}
}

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

func (r *transcript) has(text string) func() bool {
	return func() bool { return strings.Contains(r.String(), text) }
}

// mine keeps its characters, and a world for each of its rooms.
func mine(rooms ...string) host.Game {
	g := host.Game{
		Name: "mine", Schema: game.Schema, Maps: []string{"hill", "dale"},
		Store:    &store.Config{NewCharacter: game.NewCharacter, CharactersOnly: len(rooms) == 0},
		NewWorld: func(m *host.Match) (*ecs.World, error) { return ecs.NewWorld(game.Schema, m.Options...), nil },
		OnOpen:   func(r *host.Room) { game.Handle(r.Net()) },
	}
	for _, name := range rooms {
		g.Rooms = append(g.Rooms, host.RoomConfig{Name: name})
	}
	return g
}

// rig is a fleet in this process, on loopback and the real clock.
type rig struct {
	t        *testing.T
	nats     *fleet.NATS
	url      string
	database string
	log      transcript
	players  []*player
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	r := &rig{t: t, database: t.TempDir() + "/shared.db"}
	r.startNATS("nats://user:s3cret@127.0.0.1:0")
	t.Cleanup(func() { must(t, r.nats.Close()) })
	return r
}

func (r *rig) logger() *slog.Logger { return slog.New(slog.NewTextHandler(&r.log, nil)) }

func (r *rig) startNATS(url string) {
	var err error
	r.nats, err = fleet.StartNATS(url, r.logger())
	must(r.t, err)
	r.url = r.nats.URL()
}

type server struct {
	*host.Server
	*fleet.Member
}

func (r *rig) start(g host.Game, commands ...string) server {
	s, err := host.New(g, host.Config{Listen: "127.0.0.1:0", Database: r.database, Commands: commands, Log: r.logger()})
	must(r.t, err)
	m, err := fleet.Join(fleet.Config{URL: r.url, Name: g.Name, Server: s})
	must(r.t, err)
	done := make(chan error)
	go func() { done <- s.Run(r.t.Context()) }()
	r.t.Cleanup(func() {
		must(r.t, <-done)
		must(r.t, s.Close(""))
		m.Close()
	})
	return server{s, m}
}

func (r *rig) directory(s server, behindProxy bool) join.Directory {
	web := httptest.NewServer(s.Directory(behindProxy))
	r.t.Cleanup(web.Close)
	return join.Directory(web.URL)
}

func (r *rig) until(what string, done func() bool) {
	r.t.Helper()
	for start := time.Now(); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			r.t.Fatalf("still waiting until %s; the log has:\n%s", what, &r.log)
		}
		for _, p := range r.players {
			must(r.t, p.Update(time.Now()))
		}
	}
}

func (r *rig) untilAllKnow(servers ...server) {
	r.t.Helper()
	for _, s := range servers {
		r.until("the servers know each other", func() bool { return len(s.Servers()) == len(servers) })
	}
}

type player struct {
	*join.Session
	texts transcript
}

func (r *rig) join(name string, config join.Config) *player {
	r.t.Helper()
	p := &player{}
	config.Schema = game.Schema
	config.Folder = join.Folder(r.t.TempDir())
	config.Client.Greeting = name
	config.OnText = func(text string) { _, _ = p.texts.Write([]byte(text + "\n")) }
	var err error
	p.Session, err = join.Dial(r.t.Context(), config)
	must(r.t, err)
	r.t.Cleanup(p.Close)
	r.players = append(r.players, p)
	r.until(name+" is in", p.isPlaying)
	return p
}

func (p *player) isPlaying() bool { return p.Client.Joined() && p.Client.Avatar() != ecs.None }

func (p *player) ore() int32 { return ecs.Get[game.Bag](p.Client.World(), p.Client.Avatar()).Ore }

func (r *rig) dig(p *player) {
	r.t.Helper()
	before := p.ore()
	must(r.t, netsync.Send(p.Client, game.Dig{}))
	r.until("it has dug", func() bool { return p.ore() == before+1 })
}

// move sends everyone in a server's first room.
func (r *rig) move(from server, to join.Place) error {
	result := make(chan error, 1)
	room := from.Rooms()[0]
	room.Post(func() { room.Move(to, func(err error) { result <- err }, room.Net().Peers()...) })
	r.until("the move has ended", func() bool { return len(result) > 0 })
	return <-result
}
