package bots_test

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/examples/outpost/bots"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/level"
)

func TestALoadedSaveGoesOnExactly(t *testing.T) {
	s := newScene(t)
	s.fill(12)
	s.unlockAll()
	for range 8 {
		data, err := save.Marshal(s.w, nil)
		s.must(err)
		saved, err := save.Parse(data)
		s.must(err)
		loaded := newScene(t)
		s.must(saved.Load(loaded.w))
		s.run(11300)
		if loaded.run(11300); loaded.w.Hash() != s.w.Hash() {
			t.Fatalf("the worlds differ at tick %d", s.w.Tick())
		}
	}
	if match := ecs.Resource[game.Match](s.w); match.Kills == 0 || match.Built == 0 {
		t.Errorf("too little happened: %+v", match)
	}
}

func TestWorldsShareAnAtlasOnAnyNumberOfThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	hashes := make(chan uint64, 4)
	var first uint64
	for _, threads := range []int{1, 2} {
		runtime.GOMAXPROCS(threads)
		for range 2 {
			s := openScene(t)
			s.fill(4)
			go func() {
				s.run(8 * second)
				hashes <- s.w.Hash()
			}()
		}
		for range 2 {
			if hash := <-hashes; first == 0 {
				first = hash
			} else if hash != first {
				t.Errorf("on %d threads the hash is %x, not %x", threads, hash, first)
			}
		}
	}
}

func TestJoiningAndLeaving(t *testing.T) {
	s := newScene(t)
	s.w.AddSystem("host", func(tick ecs.Tick) {
		switch tick.Number {
		case 1:
			s.fill(30)
		case 50:
			game.RemovePlayer(s.w, ecs.Resource[game.BotTeams](s.w).Humans.Builder)
		}
	}, ecs.Early)
	s.run(7 * second)
	names, humans := map[string]bool{}, 0
	for _, player := range s.crew.Players() {
		if names[ecs.Get[components.Client](s.w, player).Name.String()] = true; components.SideOf(s.w, player) == game.Humans {
			humans++
		}
	}
	if builder := ecs.Resource[game.BotTeams](s.w).Humans.Builder; len(names) != 29 || humans != 14 || !s.w.Alive(builder) {
		t.Errorf("there are %d humans, the builder is %v, and the names are %v", humans, builder, names)
	}
	for name := range names {
		if strings.ContainsAny(name, "(#") || !strings.ContainsAny(name, "aeiou") {
			t.Errorf("one is named %q", name)
		}
	}
	if _, err := s.crew.Join(game.Neutral); err == nil {
		t.Error("a bot joined the spectators")
	}
}

func TestMistakesInTreesAreNamedAndChangeNothing(t *testing.T) {
	s := newScene(t)
	s.teach("stay")
	player, _ := s.bot(game.Aliens)
	for trees, want := range map[string]string{
		"alien: stay":                         "human",
		"alien: {evolve: Rifle}\nhuman: stay": "my.yaml:1:17",
		"alien: stay\nhuman: {heal: 90}":      "my.yaml:2:15",
	} {
		if err := s.crew.Teach("my.yaml", []byte(trees)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", trees, err)
		}
	}
	if s.w.Step(); s.crew.Doing(player) != "alien > stay (test.yaml:1:8)" {
		t.Errorf("it does %s", s.crew.Doing(player))
	}
}

func TestAMapWithNoWayBetweenItsBases(t *testing.T) {
	l, err := level.Parse("cells.yaml", []byte("rooms: [{min: [0, 0, 0], max: [100, 100, 100]}, {min: [500, 0, 0], max: [550, 50, 100]}]"))
	if err != nil {
		t.Fatal(err)
	}
	m := &maps.Map{Name: "cells", Level: l, Layout: []maps.Placement{
		{Name: "telenode", Position: vec{50, 50, 30}, Normal: vec{0, 0, 1}}, {Name: "eggpod", Position: vec{525, 25, 30}, Normal: vec{0, 0, 1}},
	}}
	s := openScene(t)
	atlas, err := bots.Survey(m)
	s.must(err)
	if _, err := bots.Add(s.w, atlas); err == nil {
		t.Error("an atlas of another map is accepted")
	}
	s.moveTo(m)
	s.fill(2)
	if s.run(40 * second); ecs.Resource[game.Match](s.w).Over {
		t.Error("the match ended")
	}
}

func FuzzTrees(f *testing.F) {
	builtin, err := os.ReadFile("trees.yaml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(builtin)
	// Each side is given the other's actions.
	f.Add([]byte(`alien:
  sequence: [{result: success, selector: [shoot, reload, resupply, throw, medkit, repair, douse, bite, buy: Lucifer, evolve: Tyrant]},
    {result: success, timeLimit: 200ms, selector: [heal, build, wreck, fight, defend, raid]}]
human: alien`))
	f.Fuzz(func(t *testing.T, trees []byte) {
		if s := newScene(t); s.crew.Teach("fuzz.yaml", trees) == nil {
			s.fill(4)
			s.run(3 * second)
		}
	})
}
