package host_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/netsync/demo"
)

func play(t *testing.T, config host.MatchConfig, until int64) *host.Match {
	t.Helper()
	m, err := host.NewMatch(config)
	must(t, err)
	for err == nil && m.World().Tick() < until {
		err = m.Step()
	}
	if !errors.Is(err, io.EOF) {
		must(t, err)
	}
	must(t, m.Close())
	return m
}

func TestEveryWayToATickGivesOneHash(t *testing.T) {
	skipIfShort(t)
	config, half := host.MatchConfig{Seed: 3, Bots: 16}, int64(400)
	dir := t.TempDir()
	saved, journaled := filepath.Join(dir, "save"), filepath.Join(dir, "journal")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	want := play(t, config, 2*half).Result()
	if want.Ticks != 2*half || want.Kills == 0 || want.Built == 0 {
		t.Fatalf("too little happened: %+v", want)
	}

	runtime.GOMAXPROCS(1)
	must(t, play(t, config, half).Save(saved))
	if got := play(t, host.MatchConfig{Load: host.Source{File: saved}, Journal: journaled}, 2*half).Result(); got != want {
		t.Errorf("on one thread and through a save: %+v\nunbroken: %+v", got, want)
	}
	if got := replayed(t, journaled); got != want {
		t.Errorf("replayed: %+v\nunbroken: %+v", got, want)
	}
}

func TestDemoChangesNothing(t *testing.T) {
	skipIfShort(t)
	dir := t.TempDir()
	config := host.MatchConfig{Map: yard, Seed: 1, Bots: 5}
	m := play(t, config, 100)
	if _, bots := teams(m.World()); bots != [3]int{0, 3, 2} {
		t.Errorf("5 bots are divided as %v", bots)
	}
	config.Demo, config.Journal = filepath.Join(dir, "demo"), filepath.Join(dir, "journal")
	if got, want := play(t, config, 100).Result(), m.Result(); got != want || replayed(t, config.Journal) != want {
		t.Errorf("with a demo: %+v\nwithout: %+v", got, want)
	}
	if length := demoLength(t, config.Demo); length < 9*time.Second {
		t.Errorf("the demo lasts %v", length)
	}

	config.Seed, config.Demo, config.Journal = 2, "", ""
	if play(t, config, 100).Result().Hash == m.Result().Hash {
		t.Error("the seed makes no difference")
	}
}

func demoLength(t *testing.T, path string) time.Duration {
	file, err := os.Open(path)
	must(t, err)
	defer func() { must(t, file.Close()) }()
	player, err := demo.NewPlayer(file, game.Schema)
	must(t, err)
	must(t, player.Err())
	return player.Length()
}

func TestTuningAppliesAtOnceAndLaterAndReplays(t *testing.T) {
	skipIfShort(t)
	dir, setLimit := tuningFolder(t)
	setLimit("9h")
	path := filepath.Join(t.TempDir(), "journal")
	m, err := host.NewMatch(host.MatchConfig{Map: yard, Tune: dir, Journal: path})
	must(t, err)
	if limit := ecs.Resource[game.Match](m.World()).TimeLimit; limit != 9*3600*ecs.Second {
		t.Errorf("the time limit starts as %v", limit)
	}
	for setLimit("2s"); err == nil && m.World().Tick() < 30_000; time.Sleep(2 * time.Millisecond) {
		err = m.Step()
	}
	must(t, m.Close())
	if result := m.Result(); !errors.Is(err, io.EOF) || !result.Over || result.Winner != "none" || replayed(t, path) != result {
		t.Errorf("it ends with %v and %+v", err, result)
	}
}

func TestMovedAndChangedMaps(t *testing.T) {
	skipIfShort(t)
	first, second := filepath.Join(t.TempDir(), "yard.yaml"), filepath.Join(t.TempDir(), "yard.yaml")
	write(t, first, read(t, yard))
	saved, journaled := first+".save", first+".journal"
	must(t, play(t, host.MatchConfig{Map: first, Bots: 2, Journal: journaled}, 100).Save(saved))
	must(t, os.Rename(first, second))

	_, err := host.NewMatch(host.MatchConfig{Load: host.Source{File: saved}})
	wantError(t, err, saved, `needs the map "yard"`)
	_, err = host.NewMatch(host.MatchConfig{Load: host.Source{File: saved, Map: hall}})
	wantError(t, err, `"yard", not "hall"`)
	if got := play(t, host.MatchConfig{Load: host.Source{File: saved, Map: second}}, 101).Result(); got.Ticks != 101 || got.Bots != 2 {
		t.Errorf("from the moved map: %+v", got)
	}

	write(t, second, read(t, hall))
	_, err = host.NewReplay(host.Source{File: journaled, Map: second}, nil)
	wantError(t, err, `another map named "yard"`, fmt.Sprintf("%x", sha256.Sum256([]byte(read(t, yard)))))
	_, err = host.NewMatch(host.MatchConfig{Load: host.Source{File: saved, Map: second}})
	wantError(t, err, `another map named "yard"`)
}

func TestOtherNotesAreRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "save")
	for note, want := range map[string]string{
		"":                                "not from Outpost",
		`{"level": 3}`:                    "not from Outpost",
		`{"map": "station", "bots": 1e9}`: "not from Outpost",
		`{"map": "station", "bots": 257}`: "limit of 256",
	} {
		must(t, save.WriteFile(path, ecs.NewWorld(game.Schema), []byte(note)))
		_, err := host.NewMatch(host.MatchConfig{Load: host.Source{File: path}})
		wantError(t, err, want)
	}
}

func TestTreesTravelWithTheFiles(t *testing.T) {
	skipIfShort(t)
	trees := filepath.Join(t.TempDir(), "trees.yaml")
	saved, journaled := trees+".save", trees+".journal"
	config := host.MatchConfig{Map: yard, Bots: 2}
	builtin := play(t, config, 60).Result()

	write(t, trees, "alien: {do: suicide}\nhuman: {do: suicide}\n")
	config.Trees, config.Journal = trees, journaled
	want := play(t, config, 60).Result()
	must(t, play(t, host.MatchConfig{Map: yard, Bots: 2, Trees: trees}, 30).Save(saved))
	write(t, trees, "alien: {do: dance}\n")
	if got := play(t, host.MatchConfig{Load: host.Source{File: saved}}, 60).Result(); got != want || replayed(t, journaled) != want || want == builtin {
		t.Errorf("through a save: %+v\nunbroken: %+v\nbuilt in: %+v", got, want, builtin)
	}
	_, err := host.NewMatch(config)
	wantError(t, err, trees+":1:", "dance")
}

func TestWhatALayoutLeavesOutIsLogged(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"hall.yaml": {Data: []byte("rooms: [{min: [0, 0, 0], max: [900, 300, 300]}]")},
		"layouts/hall/a.dat": {Data: []byte("telenode 100 100 30 0 0 0 0 0 1 0 0 0\neggpod 800 100 30 0 0 0 0 0 1 0 0 0\n" +
			"arm 300,5 100 30 0 0 0 0 0 1 0 0 0\ntesla 500 100 30 0 0 0 0 0 1 0 0 0\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	m, err := host.NewMatch(host.MatchConfig{Map: filepath.Join(dir, "hall.yaml"), Log: slog.New(slog.NewTextHandler(&log, nil))})
	if err != nil || m.Close() != nil {
		t.Fatal(err)
	}
	if got := log.String(); strings.Count(got, "\n") != 2 || !strings.Contains(got, "a.dat:3: expected a number") || !strings.Contains(got, `tesla\" at [500 100 30] is left out: no building`) {
		t.Errorf("the log has %s", got)
	}
}
