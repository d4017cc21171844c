package content_test

import (
	"bytes"
	"errors"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/content"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

type files = map[string][]byte

var clean = nettest.Conditions{RoundTrip: 100 * time.Millisecond}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it sends megabytes")
	}
}

// noise returns bytes that do not compress.
func noise(seed byte, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

func bundle(t testing.TB, f files) *content.Bundle {
	t.Helper()
	b, err := content.NewBundle(f)
	check(t, err)
	return b
}

// newWorld returns a world with a crate in it, which needs some files unless they are nil.
func newWorld(t testing.TB, f files) *ecs.World {
	t.Helper()
	w := ecs.NewWorld(game.Schema)
	_, err := w.Spawn(game.KindCrate)
	check(t, err)
	if f != nil {
		check(t, content.Name(w, bundle(t, f)))
	}
	return w
}

func serve(t testing.TB, f files) *nettest.Game {
	t.Helper()
	return nettest.NewGame(t, newWorld(t, f), netsync.ServerConfig{Log: slog.New(slog.DiscardHandler)})
}

type player struct {
	*nettest.Player
	content *content.Client
	worlds  []*content.Files // as each OnWorld found them
	log     strings.Builder
}

func connect(t testing.TB, g *nettest.Game, config content.Config, link nettest.Conditions, steps ...netsync.StepFunc) *player {
	t.Helper()
	return withDownloads(t, g.Connect(netsync.ClientConfig{Steps: steps}, link), config)
}

func withDownloads(t testing.TB, plain *nettest.Player, config content.Config) *player {
	t.Helper()
	p := &player{Player: plain}
	config.Log = slog.New(slog.NewTextHandler(&p.log, nil))
	var err error
	p.content, err = content.NewClient(p.Client, config)
	check(t, err)
	p.OnFrame = p.content.Wait
	p.OnWorld(func() { p.worlds = append(p.worlds, p.content.Files()) })
	t.Cleanup(p.content.Wait)
	return p
}

// join connects, and runs until the player has entered the world or failed.
func join(t testing.TB, g *nettest.Game, config content.Config) *player {
	t.Helper()
	p := connect(t, g, config, clean)
	g.RunUntil(func() bool { return p.Joined() || p.Err() != nil })
	p.content.Wait()
	return p
}

func (p *player) done() int64 {
	present, _ := p.content.Progress()
	return present.Done
}

func (p *player) wantFiles(t testing.TB, want files) {
	t.Helper()
	check(t, p.Err())
	wantFiles(t, p.content.Files(), want)
}

func wantFiles(t testing.TB, got *content.Files, want files) {
	t.Helper()
	if got == nil || got.Hash() != bundle(t, want).Hash() {
		t.Fatal("it does not have the bundle")
	}
	for name, data := range want {
		if read, err := fs.ReadFile(got, name); err != nil || !bytes.Equal(read, data) {
			t.Errorf("%s has %d bytes that differ: %v", name, len(read), err)
		}
	}
}

func (p *player) wantReceived(t testing.TB, least, most int64) {
	t.Helper()
	if got := p.Stats().Received; got < least || got > most {
		t.Errorf("it received %d bytes, want %d to %d", got, least, most)
	}
}

func wantCause(t testing.TB, err error, cause netsync.Cause, text string) {
	t.Helper()
	if why, ok := errors.AsType[netsync.Disconnect](err); !ok || why.Cause != cause || !strings.Contains(why.Text, text) {
		t.Errorf("got %v, want %v with %q", err, cause, text)
	}
}

func wantEmpty(t testing.TB, dir content.Dir) {
	t.Helper()
	if left, _ := os.ReadDir(string(dir)); len(left) > 0 {
		t.Errorf("the cache has %v", left)
	}
}

func bodies(w *ecs.World) int { return ecs.NewQuery[struct{ Body []game.Body }](w).Count() }
