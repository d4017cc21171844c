package client

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/menu"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/session"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/render/scene"
)

// otherYard writes a different map with the yard's name.
func otherYard(r *rig, comment string) string {
	text, err := os.ReadFile(yard)
	r.must(err)
	path := filepath.Join(r.t.TempDir(), "yard.yaml")
	r.must(os.WriteFile(path, append(text, "\n# "+comment+"\n"...), 0o600))
	return path
}

// visit joins a server as if it were on another machine.
func (r *rig) visit(config host.Config) {
	var err error
	r.server, err = host.New(config)
	r.must(err)
	r.t.Cleanup(func() { r.must(r.server.Close("")) })
	connect := func(context.Context, join.Destination) (netsync.Conn, error) {
		return r.server.Connect(netsync.Key{2}), nil
	}
	s, err := session.Dial(r.t.Context(), join.Config{Dialer: connect, Patience: -1}, "Visitor")
	r.must(err)
	r.must(s.Download(r.openDownloads()))
	r.enter(s)
}

// untilOnServersMap fails if the client shows another, or predicts on one, once it is in the server's world.
func (r *rig) untilOnServersMap() {
	r.t.Helper()
	want := r.server.Map().Hash
	r.until("it shows the server's map", func() bool {
		if r.match == nil {
			r.t.Fatal(r.menu.Reason)
		}
		onMap := r.playing() || components.SpaceOf(r.match.World).Level() != nil
		if files := r.match.Files(); onMap && (files == nil || files.Hash() != r.venue.id.bundle) {
			r.t.Fatal("it is on another map")
		}
		return r.playing() && r.venue.Hash == want
	})
}

// nextMap has the server change, and gives real time to its goroutine that loads the map.
func (r *rig) nextMap() {
	before := r.server.World()
	r.must(r.server.Queue("nextmap"))
	for deadline := time.Now().Add(time.Minute); r.server.World() == before && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		r.step()
	}
}

func TestAVisitorFollowsARotationOfMapsThatItLacks(t *testing.T) {
	r := newRig(t, Options{Map: yard, Dir: t.TempDir(), Commands: []string{"+set", "seencontrols", "on"}})
	r.visit(host.Config{Maps: []string{otherYard(r, "first"), otherYard(r, "second"), "station"}})
	r.untilOnServersMap()
	r.untilMenu(menu.Team)
	r.spawn(game.Humans, game.KindRifle)
	r.command("record visit")
	first := r.venue.Hash
	for deadline := time.Now().Add(time.Minute); ; r.step() {
		if _, next := r.match.Downloads.Progress(); next.Total > 0 && next.Done == next.Total {
			break
		} else if time.Now().After(deadline) {
			t.Fatal("the next map does not arrive during this one")
		}
	}
	r.nextMap()
	r.untilOnServersMap()
	r.run(time.Second)
	second := r.venue.Hash
	r.command("disconnect")

	r.command("demo visit")
	for _, want := range [][32]byte{first, second} {
		r.until("the demo shows its map from the cache", func() bool { return r.playing() && r.venue.Hash == want })
		r.command("demoseek 1000")
	}
	r.must(os.RemoveAll(r.path("downloads")))
	r.command("demo visit")
	r.until("it refuses the player's yard", func() bool { return strings.Contains(r.menu.Reason, "yours of that name is another") })
}

func TestAVisitorGetsOnlyTheArtThatDiffers(t *testing.T) {
	r := newRig(t, Options{Map: yard, Dir: t.TempDir()})
	art := t.TempDir()
	r.must(os.CopyFS(art, assets.Files()))
	looks, err := fs.ReadFile(assets.Files(), "looks.yaml")
	r.must(err)
	looks = append(looks, "\n# the server's own\n"...)
	r.must(os.WriteFile(filepath.Join(art, "looks.yaml"), looks, 0o600))
	r.visit(host.Config{Maps: []string{yard}, Art: art})
	r.untilOnServersMap()
	if r.venue.art == nil || r.venue.artError != nil {
		t.Errorf("it lacks the server's art: %v", r.venue.artError)
	}
	fetched, err := filepath.Glob(r.path("downloads", "*"))
	r.must(err)
	isLooks := func(path string) bool {
		data, _ := os.ReadFile(path)
		return bytes.Equal(data, looks)
	}
	if len(fetched) != 2 || !slices.ContainsFunc(fetched, isLooks) {
		t.Errorf("it fetched %q, want the manifest and the looks", fetched)
	}
}

func TestAServersBadArtIsRefusedInPlainText(t *testing.T) {
	var log strings.Builder
	r := newRig(t, Options{Map: yard, Log: &log})
	art := t.TempDir()
	r.must(os.WriteFile(filepath.Join(art, "looks.yaml"), []byte(`"\e[2J": 1`), 0o600))
	for _, dir := range []string{"models", "effects", "sounds"} {
		files, err := fs.Sub(assets.Files(), dir)
		r.must(err)
		r.must(os.CopyFS(filepath.Join(art, dir), files))
	}
	r.visit(host.Config{Maps: []string{yard}, Art: art})
	r.untilOnServersMap()
	if got := log.String(); r.venue.art != nil || !strings.Contains(got, `\x1b[2J`) || strings.Contains(got, "\x1b") {
		t.Errorf("the log has %q", got)
	}

	level, err := os.ReadFile(yard)
	r.must(err)
	large := &fstest.MapFile{Data: bytes.Repeat([]byte("#"), 1<<20)}
	v := &venue{id: r.venue.id}
	r.must(v.read(fstest.MapFS{"map/level.yaml": {Data: level}, "art/looks.yaml": {}, "art/models/a.yaml": large, "art/models/b.yaml": large, "art/models/c.yaml": large}, true))
	if !strings.Contains(fmt.Sprint(v.artError), "bytes of YAML") {
		t.Errorf("got %v", v.artError)
	}
}

func TestAVisitorGetsWhatAQuakeMapNeedsOfItsPacks(t *testing.T) {
	const packs = "/usr/share/games/openarena/baseoa"
	if _, err := os.Stat(packs); err != nil {
		t.Skip("no real maps: install the Debian packages openarena-081-maps and openarena-088-data")
	}
	r := newRig(t, Options{})
	r.visit(host.Config{Maps: []string{packs + ":ps37ctf"}, Commands: []string{"+set", "budget", "2000000"}})
	r.until("it shows the progress", func() bool {
		progress, shown := r.download()
		return shown && progress.Done > 0
	})
	r.untilOnServersMap()
	textures, done := r.server.Map().Textures()
	defer done()
	want := scene.NewStage(r.server.Map().Level, textures)
	if got := r.venue.stage; !slices.Equal(got.Missing(), want.Missing()) || !slices.Equal(got.Warnings(), want.Warnings()) {
		t.Errorf("it misses %q and warns %q, and with the packs %q and %q", got.Missing(), got.Warnings(), want.Missing(), want.Warnings())
	}
	if got := r.match.Client.Stats().Received; got > 10e6 || ecs.Resource[game.Match](r.match.World).Map.String() != "ps37ctf" {
		t.Errorf("it received %d bytes", got)
	}
}
