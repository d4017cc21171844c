package client

import (
	"net/netip"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/menu"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/render/input"
)

// listen runs a server on loopback and the real clock, until it is closed or the test ends.
func listen(r *rig, config host.Config) *host.Server {
	config.Maps = []string{yard}
	server, err := host.New(config)
	r.must(err)
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = server.Run(r.t.Context()) // a restart is for the test to make
		_ = server.Close("")
	}()
	r.t.Cleanup(func() { <-done })
	return server
}

// live runs frames on the real clock.
func (r *rig) live(what string, done func() bool) {
	r.t.Helper()
	first := r.now
	for start := time.Now(); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			r.t.Fatalf("still waiting until %s; the menu says %q", what, r.menu.Reason)
		}
		r.now = first.Add(time.Since(start))
		r.frame(r.now, input.Frame{})
	}
}

func TestJoiningFromTheListAndComingBackAfterARestart(t *testing.T) {
	r := newRig(t, Options{Dir: t.TempDir(), Commands: []string{"+set", "seencontrols", "on"}})
	config := host.Config{Listen: "127.0.0.1:0", Dir: t.TempDir(), Bots: 2, Commands: []string{"+hostname", "The Yard", "+password", "sesame"}}
	server := listen(r, config)
	address, _ := server.Address()
	r.Nearby = func() []netip.AddrPort { return []netip.AddrPort{netip.MustParseAddrPort(address.String())} }
	r.command("menu join")
	r.live("the search has ended", func() bool { return r.menu.Screen() == menu.Join && !r.servers.Searching })
	if found := r.servers.Servers; len(found) != 1 || found[0].Name != "The Yard" || found[0].Map != "yard" || len(found[0].Players) != 2 {
		t.Fatalf("the list has %+v", found)
	}

	r.tap("down", "down", "down", "enter")
	r.step()
	if line := r.menu.Typing(); line == nil || !line.Secret {
		t.Fatal("it does not ask for the password")
	}
	r.menu.Typing().Type("sesame")
	r.tap("enter")
	inMatch := func() bool { return r.playing() && r.match.Client.Joined() }
	r.live("it is in the match", inMatch)

	r.must(server.Queue("restart"))
	r.live("it is on its way back", func() bool { return r.match == nil || describeInterruption(r.match.Link) != "" })
	r.must(server.Close(""))
	config.Listen = address.String()
	listen(r, config)
	r.live("it is back", inMatch)
	r.must(r.console.Save())
	if saved, err := os.ReadFile(r.path("config.cfg")); err != nil || strings.Contains(string(saved), "sesame") {
		t.Errorf("the config has %q, %v", saved, err)
	}
}

func TestVotesAndShouts(t *testing.T) {
	r := newMatch(t, 0)
	r.command("shout hello all")
	r.untilPrinted("[all] <Tester> hello all")
	r.command("callvote pause")
	r.until("it is paused", r.match.Client.Paused)
	r.untilPrinted("the game is paused")
}

func TestANewNameOutlastsTheMatch(t *testing.T) {
	r := newMatch(t, 0)
	r.command("name Renamed")
	before := r.server.World()
	r.must(r.server.Queue("nextmap"))
	for start := time.Now(); r.server.World() == before && time.Since(start) < time.Minute; r.step() {
		time.Sleep(time.Millisecond) // for the map to load
	}
	r.run(2 * time.Second)
	if name := string(r.match.Name(r.match.Player)); r.server.World() == before || name != "Renamed" {
		t.Errorf("in the next match its name is %q", name)
	}
}
