//go:build cgo && linux

package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
)

// patience only ends a test that has failed: each step waits for its result, however slow the machine.
const patience = 2 * time.Minute

// desk is a virtual screen with the real client on it, and the server that it joins.
type desk struct {
	*testing.T
	display string
	server  *host.Server
	log     string // the file that has the client's output
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) startScreen() {
	xvfb := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "320x180x24", "-nolisten", "tcp", "-noreset")
	out, err := xvfb.StdoutPipe()
	d.must(err)
	d.must(xvfb.Start())
	d.Cleanup(func() {
		d.must(xvfb.Process.Signal(syscall.SIGTERM))
		_ = xvfb.Wait() // its status says nothing of the game
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	d.must(err)
	d.display = "DISPLAY=:" + strings.TrimSpace(number)
}

func (d *desk) startServer() {
	var err error
	d.server, err = host.New(host.Config{Maps: []string{yard}, Listen: "127.0.0.1:0"})
	d.must(err)
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() {
		_ = d.server.Run(ctx)
		stopped <- d.server.Close("")
	}()
	d.Cleanup(func() {
		stop()
		d.must(<-stopped)
	})
}

func (d *desk) startClient() *exec.Cmd {
	address, _ := d.server.Address()
	client := outpost(d.T, "--connect", address.String(), "--map", yard, "--size", "320x180", "--dir", d.TempDir(),
		"+set", "seencontrols", "on", "+set", "maxfps", "20", "+set", "name", "Visitor")
	d.log = filepath.Join(d.TempDir(), "log")
	log, err := os.Create(d.log)
	d.must(err)
	client.Env, client.Stdout, client.Stderr = append(client.Env, d.display), log, log
	d.must(client.Start())
	d.must(log.Close())
	return client
}

func (d *desk) output() string {
	text, err := os.ReadFile(d.log)
	d.must(err)
	return string(text)
}

// xdo sends real key and mouse events.
func (d *desk) xdo(line string) {
	d.Helper()
	cmd := exec.Command("xdotool", strings.Fields(line)...)
	cmd.Env = append(os.Environ(), d.display)
	if out, err := cmd.CombinedOutput(); err != nil {
		d.Fatalf("xdotool %s: %v\n%s", line, err, out)
	}
}

// ask runs a question between the server's ticks, about the client's avatar.
func (d *desk) ask(question func(w *ecs.World, avatar ecs.Entity) bool) bool {
	answer := make(chan bool)
	d.server.Loop().Post(func() {
		peers := d.server.Net().Peers()
		answer <- len(peers) > 0 && question(d.server.World(), peers[0].Avatar())
	})
	return <-answer
}

// until waits for the server to say yes. Meanwhile it repeats the events in again, if any.
func (d *desk) until(what, again string, question func(w *ecs.World, avatar ecs.Entity) bool) {
	d.Helper()
	for start := time.Now(); !d.ask(question); time.Sleep(100 * time.Millisecond) {
		if time.Since(start) > patience {
			d.Fatalf("it never happened that %s; the client said:\n%s", what, d.output())
		}
		if again != "" {
			d.xdo(again)
		}
	}
}

func TestTheRealClientJoinsWalksBuildsAndShoots(t *testing.T) {
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("%s is not installed", tool)
		}
	}
	if testing.Short() {
		t.Skip("it plays in real time")
	}
	d := &desk{T: t}
	d.startScreen()
	d.startServer()
	client := d.startClient()

	// In their menus, 2 is the humans and then the construction kit. Elsewhere it does nothing.
	d.until("it spawned as a builder", "key 2", func(w *ecs.World, e ecs.Entity) bool {
		arsenal := ecs.Get[components.Arsenal](w, e)
		return arsenal != nil && arsenal.Held == game.KindConstructionKit
	})

	// It walks in short steps, so that no stall takes it to the far wall.
	d.until("it walked off its telenode", "keydown w sleep 0.1 keyup w", func(w *ecs.World, e ecs.Entity) bool {
		return ecs.Get[components.Transform](w, e).Position.X() > -600
	})
	d.xdo("mousemove_relative 0 240")
	d.until("it looked down and stood still", "", func(w *ecs.World, e ecs.Entity) bool {
		t := ecs.Get[components.Transform](w, e)
		return t.Pitch < -15 && t.Velocity.Len() == 0
	})

	var turret ecs.Entity
	structures := game.Catalogue[game.Structure](ecs.NewWorld(game.Schema), game.Humans)
	choice := string(rune('1' + slices.Index(structures, game.KindMachineGun)))
	d.until("it built a turret", "key b key "+choice+" sleep 0.3 click 1", func(w *ecs.World, e ecs.Entity) bool {
		for building, b := range components.Buildings(w, game.Humans) {
			if b.Builder == e && w.KindOf(building) == game.KindMachineGun {
				turret = building
			}
		}
		return turret != ecs.None
	})

	// A stall can lose a change of weapon, or join two clicks into one, so it tries each weapon in turn.
	d.until("its blaster hit that turret", "key q mousedown 1 sleep 0.8 mouseup 1", func(w *ecs.World, e ecs.Entity) bool {
		return slices.ContainsFunc(ecs.Get[components.Health](w, turret).Accounts.Items(), func(a components.Account) bool { return a.Source == e })
	})

	d.must(d.server.Queue("kick Visitor for shooting the turret"))
	for start := time.Now(); !strings.Contains(d.output(), "for shooting the turret"); time.Sleep(100 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("the client never gave the reason; it said:\n%s", d.output())
		}
	}
	d.xdo("key Up key Return")                                                  // Quit is the last in the main menu
	defer time.AfterFunc(patience, func() { _ = client.Process.Kill() }).Stop() // Wait reports that
	if err := client.Wait(); err != nil {
		t.Errorf("the client ended with %v, and said:\n%s", err, d.output())
	}
}
