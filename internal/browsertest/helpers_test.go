package browsertest

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/internal/browsertest/walking"
	"github.com/chitin-ecs/chitin/internal/chromium"
	"github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
)

// built is a folder for what the tests share.
var built string

func TestMain(m *testing.M) {
	var err error
	built, err = os.MkdirTemp("", "pages")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(built) //nolint:errcheck // it is temporary
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, program string, args ...string) {
	t.Helper()
	if output, err := exec.Command(program, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s %s: %v\n%s", program, args, err, output)
	}
}

var building sync.Mutex

// buildOnce returns a place in the shared folder, which build has filled.
func buildOnce(t *testing.T, name string, build func(path string)) string {
	chromium.Path(t)
	path := filepath.Join(built, name)
	if _, err := os.Stat(path); err != nil {
		build(path)
	}
	return path
}

// pageOf returns the folder that chitin web writes for a package.
func pageOf(t *testing.T, dir string) string {
	building.Lock()
	defer building.Unlock()
	chitin := buildOnce(t, "chitin", func(path string) { run(t, "go", "build", "-o", path, "../../cmd/chitin") })
	return buildOnce(t, filepath.Base(dir), func(path string) { run(t, chitin, "web", dir, "--out", path) })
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

// server runs the walking game on loopback.
type server struct {
	*host.Server
	log  transcript
	stop func()
}

func walkingGame(config netsync.ServerConfig) host.Game {
	config.Steps = walking.Steps
	config.OnEnter = func(p *netsync.Peer) {
		player, _ := testgame.SpawnPlayer(p.Server().World(), testgame.PlayerArgs{}) // it has no arguments to be wrong
		p.SetAvatar(player)
	}
	return host.Game{
		Name: "walker", Schema: testgame.Schema,
		NewWorld:     func(m *host.Match) (*ecs.World, error) { return ecs.NewWorld(testgame.Schema, m.Options...), nil },
		ServerConfig: func(*host.Room, *ecs.World) netsync.ServerConfig { return config },
	}
}

func serve(t *testing.T, game host.Game, config host.Config) *server {
	t.Helper()
	s := &server{}
	config.Listen = cmp.Or(config.Listen, "127.0.0.1:0")
	config.Web.Listen = cmp.Or(config.Web.Listen, "127.0.0.1:0")
	if config.Web.Root == "" {
		config.Web.Root = pageOf(t, "./walker")
	}
	config.Log = slog.New(slog.NewTextHandler(&s.log, nil))
	var err error
	s.Server, err = host.New(game, config)
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- errors.Join(s.Run(ctx), s.Close("")) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil && !errors.Is(err, host.ErrRestart) {
			t.Error(err)
		}
	})
	t.Cleanup(func() {
		s.stop()
		if t.Failed() {
			t.Log(&s.log)
		}
	})
	return s
}

// inRoom runs work between two ticks of the first room, and waits for it.
func (s *server) inRoom(work func(*host.Room)) {
	done := make(chan struct{})
	room := s.Rooms()[0]
	room.Post(func() {
		work(room)
		close(done)
	})
	<-done
}

func (s *server) await(page *chromium.Page, what string, done func(*host.Room) bool) {
	page.Until(func() (isDone bool) {
		s.inRoom(func(r *host.Room) { isDone = done(r) })
		return isDone
	}, func() string { return "still waiting until " + what })
}

// only leaves a page one way to connect.
var only = map[string]string{"WebTransport": "delete window.WebSocket", "WebSocket": "delete window.WebTransport"}

func forEachTransport(t *testing.T, test func(t *testing.T, script string)) {
	for name, script := range only {
		t.Run(name, func(t *testing.T) { test(t, script) })
	}
}

func open(b *chromium.Browser, url, script string) *chromium.Page {
	page := b.NewPage(640, 360)
	page.RunFirst(script)
	page.Open(url)
	return page
}

// enter opens the walker's page, and waits until it plays.
func enter(b *chromium.Browser, url, script string) *chromium.Page {
	page := open(b, url, script)
	page.Await(`seen.playing`, "true")
	return page
}

// walk has a page go on by a unit, and waits until another has seen that.
func walk(walker, watcher *chromium.Page) {
	goal := walker.Eval(`(window.walks = true, seen.own + 1)`)
	watcher.Await(`seen.farthest > `+goal, "true")
	walker.Eval(`window.walks = false`)
}
