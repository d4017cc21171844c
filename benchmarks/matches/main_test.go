package main

import (
	"io"
	"os"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
)

func prepare(t *testing.T, spec string, limit time.Duration) *setup {
	t.Helper()
	if testing.Short() {
		t.Skip("matches are long, and run on one goroutine")
	}
	s := &setup{bots: 16, limit: limit}
	if err := s.load(spec, "", ""); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAWholeMatch(t *testing.T) {
	r, err := prepare(t, "", time.Hour).playAll(1, 1, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	if r.Wins["none"] > 0 || r.Stuck > 0.02 || len(r.NeverBuilt) > 7 || r.Matches[0].Kills < 30 {
		t.Errorf("got %+v", r)
	}
}

func TestBotsThatDoNothingCountAsStuck(t *testing.T) {
	s := prepare(t, "", 20*time.Second)
	s.bots, s.treesFile = 4, "test.yaml"
	for trees, stuck := range map[string]bool{"alien: stay\nhuman: stay": false, "alien: roam\nhuman: roam": false, "alien: {wait: 1m}\nhuman: alien": true} {
		s.trees = []byte(trees)
		w, crew, err := s.start(1)
		if err != nil {
			t.Fatal(err)
		}
		watch := newWatcher(w, crew.Players())
		for range 200 {
			w.Step()
			watch.look()
			for _, player := range crew.Players() {
				ecs.Get[game.Bot](w, player).AnchoredAt = w.Now() // or it would struggle free
			}
		}
		if share, _, _ := watch.tally.shares(); stuck && share < 0.9 || !stuck && share > 0.05 {
			t.Errorf("%q is stuck for a share of %v", trees, share)
		}
	}
}

// With nobody to stop it, each side finds its way into the other's base.
func TestRaidsOnQuakeMaps(t *testing.T) {
	const packs = "/usr/share/games/openarena/baseoa"
	if _, err := os.Stat(packs); err != nil {
		t.Skip("no real maps: install the Debian packages openarena-081-maps and openarena-088-data")
	}
	for _, name := range []string{"oa_bases3", "ctf_gate1", "oasago2", "ps37ctf", "oa_spirit3"} {
		s := prepare(t, packs+":"+name, 0)
		s.bots, s.treesFile = 0, "test.yaml"
		s.trees = []byte("alien: {priorities: [{result: failure, do: shoot}, {while: {preyWithin: 400}, do: wreck}, raid]}\nhuman: alien")
		for _, side := range []uint8{game.Aliens, game.Humans} {
			w, crew, err := s.start(1)
			for i := 0; i < 4 && err == nil; i++ {
				_, err = crew.Join(side)
			}
			if err != nil {
				t.Fatal(err)
			}
			watch := newWatcher(w, crew.Players())
			for r := &watch.raids[side]; r.Reached == 0 || r.Hurt == 0; watch.look() {
				if w.Step(); w.Tick() > 1800 {
					t.Fatalf("on %s, the raid of the %s is %v", name, game.SideName(side), r)
				}
			}
		}
	}
}
