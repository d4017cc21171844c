package agones_test

import (
	"context"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	mine "github.com/chitin-ecs/chitin/examples/live/game"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/cli"
	"github.com/chitin-ecs/chitin/host/join"
)

const (
	patience = time.Minute
	// pastIdle is a number of rounds that takes well over the idle time of agones.Quick.
	pastIdle = 30
)

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for !done() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
		time.Sleep(2 * time.Millisecond)
	}
}

func newGame() host.Game {
	return host.Game{Name: "mine", Schema: mine.Schema, NewWorld: func(m *host.Match) (*ecs.World, error) {
		return ecs.NewWorld(mine.Schema, m.Options...), nil
	}}
}

// program is a run of a game's server. It is also the writer of its log.
type program struct {
	t      *testing.T
	dir    string
	server atomic.Pointer[host.Server]
	// interrupt is Ctrl-C, and wait returns the exit status.
	interrupt func()
	wait      func() int

	mutex sync.Mutex
	log   strings.Builder
}

func run(t *testing.T, game host.Game, extension cli.Extension, args ...string) *program {
	ctx, interrupt := context.WithCancel(context.Background())
	status := make(chan int, 1)
	p := &program{t: t, dir: t.TempDir(), interrupt: interrupt, wait: sync.OnceValue(func() int { return <-status })}
	spy := cli.Extension{Start: func(server *host.Server) (func(bool), error) {
		p.server.Store(server)
		return nil, nil
	}}
	args = append([]string{"--listen", "127.0.0.1:0", "--dir", p.dir}, args...)
	go func() {
		status <- cli.Run(ctx, args, cli.Streams{In: strings.NewReader(""), Out: io.Discard, Err: p}, game, spy, extension)
	}()
	t.Cleanup(func() {
		p.interrupt()
		p.wait()
		if t.Failed() {
			t.Log(p.logged())
		}
	})
	return p
}

func (p *program) Write(line []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.log.Write(line)
}

func (p *program) logged() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.log.String()
}

func (p *program) wantLogged(text string, times int) {
	p.t.Helper()
	if got := strings.Count(p.logged(), text); got != times {
		p.t.Errorf("the log has %q %d times, want %d", text, got, times)
	}
}

func (p *program) wantExit(status int) {
	p.t.Helper()
	if got := p.wait(); got != status {
		p.t.Errorf("the exit status is %d, want %d", got, status)
	}
}

func (p *program) running() *host.Server {
	p.t.Helper()
	await(p.t, "the server", func() bool {
		server := p.server.Load()
		return server != nil && server.Health() == nil
	})
	return p.server.Load()
}

func (p *program) wantAddress(want string) {
	p.t.Helper()
	if got := p.running().Report().Address; got != want {
		p.t.Errorf("it advertises %q, want %q", got, want)
	}
}

func (p *program) command(line string) {
	p.t.Helper()
	if err := p.running().Queue(line); err != nil {
		p.t.Fatal(err)
	}
}

func (p *program) restart() {
	p.t.Helper()
	first := p.running()
	p.command("restart")
	await(p.t, "the next server", func() bool { return p.server.Load() != first })
}

// join has a player play until leave is called.
func (p *program) join() (leave func()) {
	p.t.Helper()
	address, _ := p.running().Address()
	config := join.Config{Schema: mine.Schema, Folder: join.Folder(p.t.TempDir()), To: join.Destination{Address: address.String()}}
	session, err := join.Dial(p.t.Context(), config)
	if err != nil {
		p.t.Fatal(err)
	}
	var leaving atomic.Bool
	var playing sync.WaitGroup
	playing.Go(func() {
		defer session.Close()
		for !leaving.Load() {
			if err := session.Update(time.Now()); err != nil {
				p.t.Errorf("the player was put out: %v", err)
				return
			}
			time.Sleep(5 * time.Millisecond)
		}
	})
	leave = func() {
		leaving.Store(true)
		playing.Wait()
	}
	p.t.Cleanup(leave)
	await(p.t, "the player", func() bool { return p.server.Load().Report().People == 1 })
	return leave
}
