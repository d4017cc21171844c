package content_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/content"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

var (
	harbour = files{"maps/level.bin": noise(1, 300_000), "looks.yaml": bytes.Repeat([]byte("crate: red\n"), 20_000), "empty": {}}
	quarry  = files{"maps/level.bin": noise(2, 200_000), "looks.yaml": harbour["looks.yaml"]}
)

func TestAClientEntersOnlyWithTheFiles(t *testing.T) {
	g := serve(t, harbour)
	p := connect(t, g, content.Config{}, clean)
	var seen []int64
	g.RunUntil(func() bool {
		if !p.Joined() && (bodies(p.World()) > 0 || len(p.worlds) > 0 || p.content.Files() != nil || p.Peer() != nil && p.Peer().Ready()) {
			t.Fatal("it is in the world without the files")
		}
		seen = append(seen, p.done())
		return p.Joined()
	})
	g.Settle()
	p.wantFiles(t, harbour)
	p.wantReceived(t, 300_000, 310_000) // the text is compressed
	present, _ := p.content.Progress()
	if !slices.IsSorted(seen) || len(slices.Compact(seen)) < 10 || present != (content.Progress{Done: 520_000, Total: 520_000}) {
		t.Errorf("its progress ends at %+v", present)
	}
	if len(p.worlds) != 1 || p.worlds[0] != p.content.Files() || bodies(p.World()) != 1 {
		t.Errorf("OnWorld saw %v, and it shows %d bodies", p.worlds, bodies(p.World()))
	}
	check(t, fstest.TestFS(p.content.Files(), "maps/level.bin", "empty"))
}

func TestManyShortFilesAndTwins(t *testing.T) {
	many := files{}
	for i := range 600 {
		many[fmt.Sprintf("sounds/%d.txt", i)] = fmt.Append(nil, "sound ", i%500)
	}
	join(t, serve(t, many), content.Config{}).wantFiles(t, many)
	join(t, serve(t, files{}), content.Config{}).wantFiles(t, files{})
}

func TestEitherSideMayDoWithout(t *testing.T) {
	g := serve(t, harbour)
	plain := g.Connect(netsync.ClientConfig{}, clean)
	content.Skip(plain.Client)
	g.Settle()
	if got := plain.Stats().Received; got > 1000 || bodies(plain.World()) != 1 {
		t.Errorf("a client that asks for nothing received %d bytes", got)
	}
	if _, err := content.NewClient(plain.Client, content.Config{}); err == nil {
		t.Error("a client that is in a world may start to wait for its files")
	}
	if content.Name(g.Server.World(), bundle(t, quarry)) == nil {
		t.Error("a world's files changed under its clients")
	}
	if p := join(t, serve(t, nil), content.Config{}); p.Err() != nil || p.content.Files() != nil {
		t.Errorf("with nothing named: %v", p.Err())
	}
}

func walk(s *netsync.Step) {
	b := ecs.Get[game.Body](s.World, s.Entity)
	b.Position = b.Position.Add(netsync.Input[game.Input](s).Move.Vec3(0).Mul(s.Seconds()))
}

func TestALongWaitLosesNothing(t *testing.T) {
	skipIfShort(t)
	large := files{"map": noise(3, 1_400_000)}
	w := newWorld(t, large)
	g := nettest.NewGame(t, w, netsync.ServerConfig{Budget: 1000, Steps: []netsync.StepFunc{walk}, OnEnter: func(p *netsync.Peer) {
		e, err := w.Spawn(game.KindPlayer)
		check(t, err)
		p.SetAvatar(e)
		game.EmitChat(w, ecs.None, game.Chat{Text: "welcome"})
	}})
	p := connect(t, g, content.Config{}, nettest.Conditions{RoundTrip: 100 * time.Millisecond, Loss: 0.05}, walk)
	var heard []string
	netsync.OnEvent(p.Client, func(_ ecs.Entity, chat game.Chat) { heard = append(heard, chat.Text) })
	p.FrameRate = 10
	g.Run(22 * time.Minute) // more steps than a datagram's 16 bits tell apart
	if p.Joined() || p.Err() != nil || len(heard) > 0 {
		t.Fatalf("it has %d bytes, and heard %q: %v", p.done(), heard, p.Err())
	}
	p.Peer().SetBudget(budget)
	p.FrameRate = 60
	g.RunUntil(func() bool { return p.Avatar() != ecs.None })
	g.Run(time.Second)
	corrections := p.Stats().Corrections
	netsync.SetInput(p, game.Input{Move: [2]float32{1, 0}})
	g.Run(2 * time.Second)
	age := w.Now().Sub(p.Now())
	netsync.SetInput(p, game.Input{})
	g.Settle()
	p.wantFiles(t, large)
	walked := ecs.Get[game.Body](w, p.Peer().Avatar()).Position.X()
	if walked < 1.9 || walked > 2.1 || age > 400 || p.Stats().Corrections > corrections+1 || !slices.Equal(heard, []string{"welcome"}) {
		t.Errorf("it walked %v, sees %v late, and heard %q: %+v", walked, age, heard, p.Stats())
	}
}

func TestTheNextWorldArrivesDuringThePresentOne(t *testing.T) {
	g := serve(t, harbour)
	content.Prefetch(g.Server.World(), bundle(t, quarry))
	p := join(t, g, content.Config{})
	p.wantReceived(t, 300_000, 330_000) // the present comes first
	g.Run(10 * time.Second)
	p.wantReceived(t, 500_000, 515_000)

	check(t, g.Server.ChangeWorld(newWorld(t, quarry)))
	g.RunUntil(func() bool {
		if !p.Joined() {
			t.Fatal("it had to wait")
		}
		return len(p.worlds) == 2
	})
	g.Settle()
	wantFiles(t, p.worlds[1], quarry)
	p.wantReceived(t, 500_000, 515_000)
}

func TestWorldsChangeUnderADownload(t *testing.T) {
	g := serve(t, harbour)
	p := connect(t, g, content.Config{}, nettest.Conditions{RoundTrip: 300 * time.Millisecond, Jitter: 50 * time.Millisecond, Loss: 0.1})
	heard := 0
	netsync.OnEvent(p.Client, func(ecs.Entity, game.Chat) { heard++ })
	for _, next := range []files{quarry, harbour, quarry} {
		g.Run(1300 * time.Millisecond)
		game.EmitChat(g.Server.World(), ecs.None, game.Chat{})
		check(t, g.Server.ChangeWorld(newWorld(t, next)))
	}
	g.Run(time.Second)
	if heard > 0 {
		t.Error("it heard of a world that it is not in")
	}
	g.RunUntil(p.Joined)
	g.Settle()
	p.wantFiles(t, quarry)

	check(t, g.Server.ChangeWorld(newWorld(t, nil)))
	g.Settle()
	if len(p.worlds) != 2 || p.worlds[1] != nil || heard != 3 {
		t.Errorf("OnWorld saw %v, and it heard %d events", p.worlds, heard)
	}
}

func TestADownloadResumes(t *testing.T) {
	one := files{"map": noise(1, 600_000)}
	g := serve(t, one)
	config := content.Config{Cache: content.Dir(t.TempDir())}
	first := connect(t, g, config, clean)
	g.RunUntil(func() bool { return first.done() > 200_000 })
	first.Link.Cut(time.Hour)
	g.RunUntil(func() bool { return first.Err() != nil })
	first.Reconnect()
	g.RunUntil(func() bool { return first.done() > 400_000 })
	first.Leave()
	first.content.Wait()
	first.wantReceived(t, 400_000, 480_000)

	second := join(t, g, config)
	second.wantFiles(t, one)
	second.wantReceived(t, 100_000, 200_000)
	second.Reconnect()
	g.Settle()
	second.wantFiles(t, one)
	second.wantReceived(t, 100_000, 200_000)

	third := join(t, g, config)
	third.wantFiles(t, one)
	third.wantReceived(t, 0, 500)
}

func largest(t *testing.T, dir content.Dir) string {
	entries, err := dir.List()
	check(t, err)
	e := slices.MaxFunc(entries, func(a, b content.CacheEntry) int { return int(a.Size - b.Size) })
	return filepath.Join(string(dir), e.Hash.String()+".content")
}

func TestADamagedFileIsFetchedAgain(t *testing.T) {
	one := files{"map": noise(1, 100_000)}
	for name, damaged := range map[string][]byte{
		"whole": noise(2, 100_000), "partial": noise(2, 70_000), "too long": append(noise(1, 100_000), 0), "empty": {},
	} {
		t.Run(name, func(t *testing.T) {
			dir := content.Dir(t.TempDir())
			g := serve(t, one)
			join(t, g, content.Config{Cache: dir})
			path := largest(t, dir)
			check(t, os.WriteFile(path, damaged, 0o600))
			join(t, g, content.Config{Cache: dir}).wantFiles(t, one)
			if kept, _ := os.ReadFile(path); !bytes.Equal(kept, one["map"]) {
				t.Error("the cache was not mended")
			}
		})
	}
}

func cached(t *testing.T, dir content.Dir) (total int64) {
	entries, err := dir.List()
	check(t, err)
	for _, e := range entries {
		total += e.Size
	}
	return total
}

func TestTheCacheDropsTheLeastRecentlyUsed(t *testing.T) {
	dir := content.Dir(t.TempDir())
	other := filepath.Join(string(dir), "notes.txt")
	check(t, os.WriteFile(other, noise(0, 300_000), 0o600))
	config := content.Config{Cache: dir, CacheBytes: 130_000}
	fetches := func(seed byte, size int) bool {
		entries, _ := os.ReadDir(string(dir))
		for _, e := range entries { // an hour passes, as file times may be coarse
			info, err := e.Info()
			check(t, err)
			check(t, os.Chtimes(filepath.Join(string(dir), e.Name()), time.Time{}, info.ModTime().Add(-time.Hour)))
		}
		one := files{"map": noise(seed, size)}
		p := join(t, serve(t, one), config)
		p.wantFiles(t, one)
		return p.Stats().Received > int64(size)
	}
	var got []bool
	for _, seed := range []byte{1, 2, 1, 3, 1, 2} {
		got = append(got, fetches(seed, 50_000))
		if total := cached(t, dir); total > config.CacheBytes {
			t.Errorf("the cache has %d bytes", total)
		}
	}
	if want := []bool{true, true, false, true, false, true}; !slices.Equal(got, want) {
		t.Errorf("it fetched %v, want %v", got, want)
	}
	if !fetches(4, 200_000) || fetches(4, 200_000) || cached(t, dir) > 201_000 {
		t.Error("what is in use did not stay, alone")
	}

	check(t, dir.Write(content.Hash{1}, 0, noise(5, 100_000))) // a partial file
	fetches(1, 50_000)
	if _, err := os.Stat(other); err != nil || cached(t, dir) > config.CacheBytes {
		t.Errorf("the cache has %d bytes: %v", cached(t, dir), err)
	}
}

func TestClientsShareAFolder(t *testing.T) {
	for _, limit := range []int64{0, 1} { // with 1, each removes the other's files
		config := content.Config{Cache: content.Dir(t.TempDir()), CacheBytes: limit}
		a, b := serve(t, harbour), serve(t, quarry)
		players := []*player{connect(t, a, config, clean), connect(t, a, config, nettest.Conditions{Bandwidth: 50_000}), connect(t, b, config, clean)}
		for range 150 {
			a.Tick()
			b.Tick()
		}
		for i, want := range []files{harbour, harbour, quarry} {
			players[i].wantFiles(t, want)
		}
		last := join(t, a, config)
		last.wantFiles(t, harbour)
		if limit == 0 {
			last.wantReceived(t, 0, 500)
		}
		if log := last.log.String() + players[0].log.String(); log != "" {
			t.Error(log)
		}
	}
}

func TestLocalFilesCountByHashAlone(t *testing.T) {
	config := content.Config{Cache: content.Dir(t.TempDir()), Local: []fs.FS{fstest.MapFS{
		"maps/level.bin": {Data: noise(9, 300_000)},
		"mine/other.bin": {Data: harbour["maps/level.bin"]},
	}}}
	p := join(t, serve(t, harbour), config)
	p.wantFiles(t, harbour)
	p.wantReceived(t, 0, 5000)

	found, err := content.Find(p.content.Files().Hash(), config)
	check(t, err)
	wantFiles(t, found, harbour)
	config.Local = nil
	for _, hash := range []content.Hash{found.Hash(), {7}} {
		if _, err := content.Find(hash, config); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("got %v", err)
		}
	}
}

func TestACacheThatFailsOnlyWarns(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(file, nil, 0o600))
	p := join(t, serve(t, quarry), content.Config{Cache: content.Dir(file)})
	p.wantFiles(t, quarry)
	if strings.Count(p.log.String(), "does not work") != 1 {
		t.Errorf("the log has: %s", &p.log)
	}
}

// stuckCache is a disk that takes no writes until it is released.
type stuckCache struct {
	content.Dir
	released chan struct{}
}

func (c stuckCache) Write(h content.Hash, offset int, data []byte) error {
	if offset > 0 {
		<-c.released
	}
	return c.Dir.Write(h, offset, data)
}

func TestASlowDiskHoldsUpOnlyTheDownload(t *testing.T) {
	skipIfShort(t)
	large := files{"map": noise(1, 6_000_000)}
	g := nettest.NewGame(t, newWorld(t, large), netsync.ServerConfig{Budget: 2_000_000})
	cache := stuckCache{content.Dir(t.TempDir()), make(chan struct{})}
	p := connect(t, g, content.Config{Cache: cache}, clean)
	g.RunUntil(func() bool { return p.Stats().Received > 1000 })
	p.OnFrame = nil
	g.Run(time.Minute)
	p.wantReceived(t, 2_000_000, 3_500_000)
	close(cache.released)
	p.OnFrame = p.content.Wait
	g.RunUntil(p.Joined)
	p.wantFiles(t, large)
}

func TestABundleThatIsTooLargeIsRefused(t *testing.T) {
	dir := content.Dir(t.TempDir())
	config := content.Config{Cache: dir, MaxBytes: 100_000}
	p := join(t, serve(t, harbour), config)
	wantCause(t, p.Err(), netsync.Mismatch, "520000 bytes, and this client takes at most 100000")
	p.wantReceived(t, 0, 1000)
	wantEmpty(t, dir)

	g := serve(t, nil)
	content.Prefetch(g.Server.World(), bundle(t, harbour))
	p = join(t, g, config)
	g.Run(5 * time.Second)
	if p.Err() != nil || !strings.Contains(p.log.String(), "next world is refused") {
		t.Errorf("as the next: %v, %s", p.Err(), &p.log)
	}
	check(t, g.Server.ChangeWorld(newWorld(t, harbour)))
	g.RunUntil(func() bool { return p.Err() != nil })
	wantCause(t, p.Err(), netsync.Mismatch, "520000 bytes")
	wantEmpty(t, dir)
}

func TestAFileThatChangesOnTheServerIsServedAsItWas(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "map")
	check(t, os.WriteFile(path, []byte("before"), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, ".secret"), []byte("key"), 0o600))
	b, err := content.ReadBundle(os.DirFS(dir))
	check(t, err)
	check(t, os.WriteFile(path, []byte("after!"), 0o600))
	g := serve(t, nil)
	check(t, content.Name(g.Server.World(), b))
	join(t, g, content.Config{}).wantFiles(t, files{"map": []byte("before")})

	if _, err := content.ReadBundle(fstest.MapFS{"link": {Mode: fs.ModeSymlink, Data: []byte("../key")}}); err == nil {
		t.Error("it follows a link")
	}
}

func TestBadNamesMakeNoBundle(t *testing.T) {
	for _, name := range []string{"", ".", "../up", "/root", "a//b", "new\nline", "\xff", "file/inside", strings.Repeat("x", 513)} {
		if _, err := content.NewBundle(files{name: nil, "file": nil}); err == nil {
			t.Errorf("it takes %q", name)
		}
	}
}

func TestDownloadsRepeatExactly(t *testing.T) {
	run := func() netsync.Stats {
		g := serve(t, quarry)
		p := connect(t, g, content.Config{Cache: content.Dir(t.TempDir())}, nettest.Conditions{RoundTrip: 80 * time.Millisecond, Loss: 0.1})
		g.Run(3 * time.Second)
		return p.Stats()
	}
	if a, b := run(), run(); a != b {
		t.Errorf("%+v, and then %+v", a, b)
	}
}

func TestProgressOutlastsAnotherOffer(t *testing.T) {
	g := serve(t, quarry)
	p := connect(t, g, content.Config{}, clean)
	g.RunUntil(func() bool { return p.done() > 0 })
	content.Prefetch(g.Server.World(), bundle(t, harbour))
	g.RunUntil(func() bool {
		if p.done() == 0 {
			t.Fatal("its progress went back to nothing")
		}
		return p.Joined()
	})
}

func TestFindRemovesNothing(t *testing.T) {
	dir := content.Dir(t.TempDir())
	wanted := join(t, serve(t, quarry), content.Config{Cache: dir}).content.Files().Hash()
	join(t, serve(t, harbour), content.Config{Cache: dir})
	total := cached(t, dir)
	for i, find := range []struct {
		hash   content.Hash
		config content.Config
	}{
		{sha256.Sum256(quarry["looks.yaml"]), content.Config{Cache: dir}}, // which is no manifest
		{wanted, content.Config{Cache: dir, CacheBytes: 1}},
		{wanted, content.Config{Cache: dir, MaxBytes: 1}},
	} {
		_, err := content.Find(find.hash, find.config)
		if left := cached(t, dir); left != total || (err == nil) != (i == 1) {
			t.Fatalf("case %d leaves %d of %d bytes: %v", i, left, total, err)
		}
	}
}

func TestAClientThatFetchesNothingIsWarned(t *testing.T) {
	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	g := serve(t, nil)
	g.Join(netsync.ClientConfig{}, clean)
	content.Skip(g.Connect(netsync.ClientConfig{}, clean).Client)
	for _, world := range []struct {
		needs    files
		warnings int
	}{{nil, 0}, {quarry, 1}, {harbour, 1}} {
		check(t, g.Server.ChangeWorld(newWorld(t, world.needs)))
		g.Settle()
		if strings.Count(log.String(), "fetches none") != world.warnings {
			t.Errorf("want %d warnings, and the log has: %s", world.warnings, &log)
		}
	}
}
