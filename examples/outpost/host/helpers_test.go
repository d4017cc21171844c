package host_test

import (
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/content"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

const yard, hall = "testdata/yard.yaml", "testdata/hall.yaml"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// skipIfShort leaves the race detector the tests that have goroutines of their own.
func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it surveys maps and plays on them")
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

// transcript takes a log, which several goroutines write.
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

// fixture is a server on virtual time.
type fixture struct {
	*nettest.Game
	t        *testing.T
	server   *host.Server
	out, log transcript
}

func start(t *testing.T, config host.Config) *fixture {
	t.Helper()
	f := &fixture{t: t}
	if config.Maps == nil {
		config.Maps = []string{yard}
	}
	config.Out, config.Log = &f.out, slog.New(slog.NewTextHandler(&f.log, nil))
	var err error
	f.server, err = host.New(config)
	must(t, err)
	t.Cleanup(f.close)
	f.Game = nettest.Drive(t, f.server.Net(), f.server.Loop())
	return f
}

func (f *fixture) close() { must(f.t, f.server.Close("the test is over")) }

// run returns what a line prints on the server's own console.
func (f *fixture) run(line string) string {
	before := len(f.out.String())
	must(f.t, f.server.Queue(line))
	f.Tick()
	return f.out.String()[before:]
}

// await gives real time to the goroutines that load maps and watch files.
func (f *fixture) await(what string, done func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(2 * time.Millisecond) {
		if f.Tick(); time.Now().After(deadline) {
			f.t.Fatalf("still waiting for %s; the log has:\n%s", what, &f.log)
		}
	}
}

func (f *fixture) match() *game.Match { return ecs.Resource[game.Match](f.server.World()) }

// teams counts people and bots by side.
func teams(w *ecs.World) (people, bots [3]int) {
	for player := range game.Players(w) {
		if side := components.SideOf(w, player); ecs.Get[components.Client](w, player).Bot {
			bots[side]++
		} else {
			people[side]++
		}
	}
	return people, bots
}

type person struct {
	*nettest.Player
	f       *fixture
	printed []game.Printed
}

// connect may be refused. Keys count from 1 in the order of connecting.
func (f *fixture) connect(name string) *person {
	p := &person{Player: f.Connect(netsync.ClientConfig{Greeting: name}, nettest.Conditions{RoundTrip: 50 * time.Millisecond}), f: f}
	p.FrameRate = 20
	content.Skip(p.Client)
	netsync.OnEvent(p.Client, func(_ ecs.Entity, line game.Printed) { p.printed = append(p.printed, line) })
	f.RunUntil(func() bool { return p.Avatar() != ecs.None || p.Err() != nil })
	return p
}

func (p *person) key() string { return p.Link.ServerEnd.Key().String() }

func send[C any](p *person, command C) {
	p.f.t.Helper()
	must(p.f.t, netsync.Send(p.Client, command))
	p.f.Run(time.Second)
}

func replayed(t *testing.T, path string) host.Result {
	t.Helper()
	r, err := host.NewReplay(host.Source{File: path}, nil)
	for err == nil {
		err = r.Step()
	}
	if !errors.Is(err, io.EOF) || !r.Checking() {
		t.Fatalf("the replay ends with: %v", err)
	}
	return r.Result()
}

// tuningFolder returns a copy of the game's YAML, and a way to set the time limit in it.
func tuningFolder(t *testing.T) (dir string, setLimit func(string)) {
	dir = t.TempDir()
	files, err := filepath.Glob("../game/*.yaml")
	must(t, err)
	for _, file := range files {
		write(t, filepath.Join(dir, filepath.Base(file)), read(t, file))
	}
	head, rest, found := strings.Cut(read(t, "../game/match.yaml"), "timeLimit: {type: Delay, default: ")
	_, tail, _ := strings.Cut(rest, ",")
	if !found {
		t.Fatal("match.yaml has no time limit")
	}
	return dir, func(limit string) {
		write(t, filepath.Join(dir, "match.yaml"), head+"timeLimit: {type: Delay, default: "+limit+","+tail)
	}
}
