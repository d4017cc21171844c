package host_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/netsync"
)

func (f *fixture) wantTeams(wantPeople, wantBots [3]int) {
	f.t.Helper()
	f.Run(time.Second)
	if people, bots := teams(f.server.World()); people != wantPeople || bots != wantBots {
		f.t.Errorf("by side there are %v people and %v bots, want %v and %v", people, bots, wantPeople, wantBots)
	}
}

func TestBotsFillTheEmptyPlaces(t *testing.T) {
	skipIfShort(t)
	f := start(t, host.Config{Bots: 4})
	p := f.connect("one")
	f.wantTeams([3]int{1, 0, 0}, [3]int{0, 2, 2})
	send(p, game.JoinTeam{Side: game.Humans})
	f.wantTeams([3]int{0, 0, 1}, [3]int{0, 2, 1})
	f.run("bots 7")
	f.wantTeams([3]int{0, 0, 1}, [3]int{0, 4, 2})
	f.run("bots 0")
	f.wantTeams([3]int{0, 0, 1}, [3]int{})
	f.run("bots 2")
	p.Leave()
	f.wantTeams([3]int{}, [3]int{0, 1, 1})
}

func TestRotationWaitsForTheIntermission(t *testing.T) {
	skipIfShort(t)
	gone := filepath.Join(t.TempDir(), "a, b.yaml")
	write(t, gone, read(t, yard))
	f := start(t, host.Config{Maps: []string{yard, gone, hall}, Seed: 5, Commands: []string{"+intermission", "30s"}})
	must(t, os.Remove(gone))
	p := f.connect("one")
	send(p, game.JoinTeam{Side: game.Aliens})

	for _, next := range []string{"hall", "yard"} {
		before, match := f.server.World(), f.match()
		match.TimeLimit = 0
		f.Tick()
		wantText(t, f.run("status"), "intermission")
		f.await(next, func() bool { return f.server.World() != before })
		if waited := before.Now().Sub(match.EndedAt); waited < 30*ecs.Second {
			t.Errorf("the intermission lasted %v", waited)
		}
		f.wantTeams([3]int{0, 1, 0}, [3]int{})
		shown := ecs.Resource[game.Match](p.World()).Map.String()
		if m, found := f.server.FindMap([32]byte(ecs.Resource[game.Match](p.World()).MapHash.Bytes())); shown != next || !found || m != f.server.Map() {
			t.Errorf("the client is on %q, want %q", shown, next)
		}
	}
	wantText(t, f.log.String(), "a map was skipped", "a, b.yaml", "map=hall seed=6", "map=yard seed=7", `"match over" map=yard`, "winner none")
}

func TestTheBuiltInMapStandsInForTheOnlyOneThatIsGone(t *testing.T) {
	skipIfShort(t)
	only := filepath.Join(t.TempDir(), "only.yaml")
	write(t, only, read(t, yard))
	f := start(t, host.Config{Maps: []string{only}, Commands: []string{"+intermission", "0s"}})
	must(t, os.Remove(only))
	first := f.server.World()
	wantText(t, f.run("map nowhere.yaml"), "map: ", "nowhere.yaml")
	if f.Tick(); f.server.World() != first {
		t.Fatal("a map that is missing ended the match")
	}
	f.match().TimeLimit = 0
	f.await("the next match", func() bool { return f.server.Map().Name == "station" })
	f.run("map " + hall)
	f.await("the chosen map", func() bool { return f.server.Map().Name == "hall" })
}

func TestNextmapPassesOverAMapThatIsGone(t *testing.T) {
	f := start(t, host.Config{})
	gone := filepath.Join(t.TempDir(), "gone.yaml")
	playAfterRemoving := func(rotation string) {
		write(t, gone, read(t, yard))
		f.run("rotation " + rotation)
		must(t, os.Remove(gone))
		f.run("nextmap")
	}
	playAfterRemoving(gone + "," + hall)
	f.await("the map after it", func() bool { return f.server.Map().Name == "hall" })
	before := f.server.World()
	playAfterRemoving(gone)
	f.await("the same map again", func() bool { return f.server.World() != before })
}

func TestConfigOrder(t *testing.T) {
	skipIfShort(t)
	dir := t.TempDir()
	saved := filepath.Join(dir, "server.cfg")
	const settings = "// mine\nbots 1\nmaxclients 1\nintermission 1s\n"
	write(t, saved, settings)
	write(t, filepath.Join(dir, "autoexec.cfg"), "bots 2; maxclients 2\nstatus\n")
	f := start(t, host.Config{Dir: dir, Bots: 3})
	wantText(t, f.out.String(), "autoexec.cfg:2", "no match has started")
	wantText(t, f.run("status"), "0 of 2 people, 3 bots")
	wantText(t, f.run("intermission"), "1s")
	if f.close(); read(t, saved) != settings {
		t.Errorf("a run changed the config to %q", read(t, saved))
	}

	f = start(t, host.Config{Dir: dir, Bots: host.AsConfigured, Commands: []string{"+map", hall}})
	wantText(t, f.run("status"), "map hall", "2 bots", "next "+yard)
	f.run("intermission 7s")
	wantText(t, read(t, saved), "// mine", "intermission 7s") // before Close, which a kill would skip
}

func TestMistakesStopTheStart(t *testing.T) {
	journals := filepath.Join(t.TempDir(), "journals")
	for want, config := range map[string]host.Config{
		"missing.yaml": {Maps: []string{yard, "missing.yaml"}},
		"limit of 256": {Bots: 1000},
	} {
		config.Journals = journals
		_, err := host.New(config)
		wantError(t, err, want)
	}
	if _, err := os.Stat(journals); err == nil {
		t.Error("a server that did not start left journals")
	}
}

func TestJournalsAndDemoCoverTheWholeRun(t *testing.T) {
	tuning, setLimit := tuningFolder(t)
	dir := t.TempDir()
	config := host.Config{Bots: 2, Tune: tuning, Journals: filepath.Join(dir, "journals"), Demo: filepath.Join(dir, "demo")}
	f := start(t, config)
	p := f.connect("one")
	send(p, game.JoinTeam{Side: game.Humans})
	send(p, game.Choose{Starter: game.KindRifle})
	netsync.SetInput(p.Client, components.Input{Move: [2]float32{0, 1}, Fire: true})
	f.run("bots 4")
	setLimit("9h")
	f.await("the tuning", func() bool { return ecs.Resource[game.Match](p.World()).TimeLimit == 9*3600*ecs.Second })
	first := f.server.World()
	f.run("nextmap")
	f.await("the next map", func() bool { return f.server.World() != first })
	f.run("kick one")
	if f.Run(time.Second); f.match().TimeLimit != 9*3600*ecs.Second {
		t.Errorf("the next match has the limit %v", f.match().TimeLimit)
	}
	second := f.server.World()
	f.close()

	files, err := filepath.Glob(filepath.Join(config.Journals, "*-yard.journal"))
	if must(t, err); len(files) != 2 {
		t.Fatalf("the journals are %q", files)
	}
	for i, w := range []*ecs.World{first, second} {
		if got := replayed(t, files[i]); got.Ticks != w.Tick() || got.Bots != 4 {
			t.Errorf("journal %d gives %+v, and the match had %d ticks", i, got, w.Tick())
		}
	}
	if got, want := demoLength(t, config.Demo), time.Duration(first.Now()+second.Now())*time.Millisecond; (got - want).Abs() > time.Second {
		t.Errorf("the demo lasts %v, and the server ran %v", got, want)
	}
}

func TestSavedServerGoesOn(t *testing.T) {
	skipIfShort(t)
	dir := t.TempDir()
	f := start(t, host.Config{Dir: dir})
	send(f.connect("returns"), game.JoinTeam{Side: game.Aliens})
	send(f.connect("stays away"), game.JoinTeam{Side: game.Humans})
	wantText(t, f.run("save ../escape; save a/b"), `"../escape" is not a plain name`, `"a/b" is not`)
	wantText(t, f.run("save lunch"), "saved")

	journals := t.TempDir()
	f = start(t, host.Config{Load: host.Source{File: filepath.Join(dir, "saves", "lunch.save")}, Journals: journals})
	f.connect("returns")
	f.wantTeams([3]int{0, 1, 1}, [3]int{})
	wantText(t, f.run("status"), "absent")
	f.Run(time.Minute)
	f.wantTeams([3]int{0, 1, 0}, [3]int{})
	f.close()
	files, err := filepath.Glob(filepath.Join(journals, "*"))
	must(t, err)
	replayed(t, files[0])
}

func TestConsoleWorksInAPause(t *testing.T) {
	f := start(t, host.Config{})
	p := f.connect("one")
	f.Loop.SetPaused(true)
	f.run("quit back in five")
	f.Run(time.Second)
	wantError(t, p.Err(), "the server shut down: back in five")
}
