package client

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/menu"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/render/input"
)

func TestControlsShowOnceAndChangesAreSaved(t *testing.T) {
	options := Options{Map: yard, Dir: t.TempDir()}
	first := newRig(t, options)
	first.serve()
	first.untilMenu(menu.Controls)
	first.in.Pointer = mgl32.Vec2{300, 160} // Forward
	first.tap("mouse1", "i", "escape")
	first.untilMenu(menu.Team)
	first.tap("escape", "escape", "down", "down", "down", "enter")
	first.untilMenu(menu.Options)
	first.enterText(" One")
	first.tap("down", "right", "escape")
	first.command(`bind k "say hello"`)
	first.until("the server has the name", func() bool { return string(first.match.Name(first.match.Player)) == "Player One" })
	first.step() // it saves with no need to exit

	second := newRig(t, options)
	second.serve()
	second.until("a menu opens", func() bool { return second.playing() && second.menu.Screen() != menu.None })
	got := []string{string(second.menu.Screen()), second.keys.For("+forward"), second.keys.For("say hello"), second.settings.Name.Get()}
	if want := "team, I, K, Player One"; strings.Join(got, ", ") != want || second.pilot.Sensitivity.Get() != 4.2 {
		t.Errorf("the second start has %q and a sensitivity of %v, want %q and 4.2", got, second.pilot.Sensitivity.Get(), want)
	}
}

func TestChatStaysTextAndTakesTheKeys(t *testing.T) {
	r := newMatch(t, 0)
	r.spawn(game.Humans, game.KindRifle)
	r.send(input.Press, "w")
	r.tap("t")
	r.run(time.Second)
	if speed := served[components.Transform](r).Velocity.Len(); speed > 0 {
		t.Errorf("it runs on at %v while the player types", speed)
	}
	r.send(input.Press, "ctrl")
	r.tap("v")
	r.send(input.Release, "ctrl")
	r.enterText(`"; quit; // \x41`)
	r.untilPrinted(`Tester: from the clipboard"; quit; // \x41`)
	r.tap("y")
	r.enterText("to us")
	if r.untilPrinted("Tester (team): to us"); r.done {
		t.Error("chat ran as a command")
	}
}

func TestAdministrationAndMistakesInTheConsole(t *testing.T) {
	r := newMatch(t, 0)
	r.command("rcon bots 4")
	r.until("bots have joined", func() bool {
		players := 0
		for range game.Players(r.match.World) {
			players++
		}
		return players == 5
	})
	for line, want := range map[string]string{
		`rcon echo "a; b" c`: "\na; b c",
		"buy Sword":          `"Sword" is not one of`,
		"buy rifle":          game.Explain(game.RefusalNoTeam),
		"team red":           "none, aliens, humans",
		"follow Nobody":      `nobody is called "Nobody"`,
		"menu build":         "only a granger",
		"stoprecord":         "nothing is being recorded",
	} {
		r.command(line)
		r.untilPrinted(want)
	}
}

func TestTheEndOfAConnectionGivesTheMenuItsReason(t *testing.T) {
	for want, end := range map[string]func(*rig){
		"no camping":   func(r *rig) { r.server.Net().Peers()[0].Kick("no camping") },
		"back in five": func(r *rig) { r.command("rcon quit back in five") },
		"missing.demo": func(r *rig) { r.command("demo missing") },
		"missing.yaml": func(r *rig) { r.command("play missing.yaml") },
	} {
		r := newMatch(t, 0)
		end(r)
		r.until("the match has ended", func() bool { return r.match == nil && r.opening == nil })
		if r.step(); r.menu.Screen() != menu.Main || !strings.Contains(r.menu.Reason, want) || r.done {
			t.Errorf("the menu is %q with the reason %q, want %q", r.menu.Screen(), r.menu.Reason, want)
		}
	}
}

func TestALocalGameOutlastsAStall(t *testing.T) {
	r := newMatch(t, 0)
	r.spawn(game.Humans, game.KindRifle)
	for range 150 {
		r.server.Loop().Step()
	}
	r.now = r.now.Add(15 * time.Second)
	r.untilBack()
	from := served[components.Transform](r).Position
	if r.hold("w", time.Second); r.match == nil || served[components.Transform](r).Position.Sub(from).Len() < 100 {
		t.Errorf("it does not move after a stall; the menu says %q", r.menu.Reason)
	}
}

func TestAMistakeOnTheCommandLineEndsTheProgram(t *testing.T) {
	r := newRig(t, Options{Map: "missing.yaml"})
	r.start()
	r.until("it is done", func() bool { return r.done })
	if r.err == nil || !strings.Contains(r.err.Error(), "missing.yaml") {
		t.Errorf("its error is %v", r.err)
	}
	r.err = nil
}

func TestADemoPlaysPausesAndSeeks(t *testing.T) {
	r := newMatch(t, 0)
	r.spawn(game.Humans, game.KindRifle)
	r.face(0, 0)
	r.command("record run")
	r.run(time.Second)
	start := r.match.show.Camera.Position
	r.hold("w", 3*time.Second)
	r.run(time.Second)
	end := r.match.show.Camera.Position
	r.command("record run")
	r.untilPrinted("recording already")
	r.command("disconnect")

	r.tap("down", "down", "down", "enter", "enter")
	r.until("the demo shows", func() bool { return r.playing() && r.match.Subject != ecs.None })
	at := func(what string, want mgl32.Vec3) {
		t.Helper()
		if r.run(200 * time.Millisecond); r.match.show.Camera.Position.Sub(want).Len() > 2 {
			t.Errorf("%s, the camera is at %v, want %v", what, r.match.show.Camera.Position, want)
		}
	}
	r.tap("p")
	r.run(2 * time.Second)
	at("paused", start)
	r.tap("right")
	at("at the end", end)
	r.command("demoseek 0:00.2")
	at("at the start again", start)

	r.tap("up", "up", "p")
	r.run(1200 * time.Millisecond)
	at("at four times the speed", end)
	r.tap("space")
	r.hold("s", time.Second)
	at("flying free", end.Add(mgl32.Vec3{-600, 0, 12}))
	r.tap("mouse1")
	at("back with the player", end)

	r.Map, r.venue = "", nil
	r.command("demo run")
	r.until("it misses the map", func() bool { return strings.Contains(r.menu.Reason, `the map "yard"`) })
}

func TestAServersDemoFollowsAnyPlayerAcrossASeek(t *testing.T) {
	r := newMatch(t, 4)
	path := filepath.Join(t.TempDir(), "all.demo")
	r.leave()
	config := r.hostConfig(yard, "")
	config.Demo = path
	server, err := host.New(config)
	r.must(err)
	for range 60 {
		server.Loop().Step()
	}
	r.must(server.Close(""))

	r.playDemo(path)
	r.until("it shows", r.playing)
	r.run(time.Second)
	r.tap("mouse1")
	name := func() string { return string(r.match.Name(game.PlayerOf(r.match.World, r.match.Subject))) }
	before := name()
	r.command("demoseek +2")
	if r.run(200 * time.Millisecond); before == "" || name() != before {
		t.Errorf("it followed %q, and after a seek %q", before, name())
	}
}

func TestTheScreenshotKeyKeepsAFile(t *testing.T) {
	r := newMatch(t, 0)
	r.tap("escape", "f12")
	if files, err := os.ReadDir(r.path("screenshots")); err != nil || len(files) != 1 {
		t.Errorf("the folder has %v, %v", files, err)
	}
}

func TestWatchingBotsStopsAtItsTickBehindABot(t *testing.T) {
	for _, tick := range []int64{0, 150} {
		r := newRig(t, Options{Map: yard, Bots: 4, Seed: 3})
		_, err := r.watchBots(tick)
		r.must(err)
		m := r.match
		if late := int64(m.Now) - 100*tick; m.Subject == ecs.None || late < 0 || tick > 0 && late > 30 || late > 1500 || r.menu.Screen() != menu.None {
			t.Errorf("for tick %d it shows %v, behind %v, with the menu %q", tick, m.Now, m.Subject, r.menu.Screen())
		}
	}
}
