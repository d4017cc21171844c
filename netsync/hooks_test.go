package netsync_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func TestHooksFollowAnEntitysLife(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	p := g.Join(watching, clean)
	m := p.World()
	var log []string
	note := func(format string, args ...any) { log = append(log, fmt.Sprintf(format, args...)) }
	p.OnEnter(func(e ecs.Entity) {
		if turret := ecs.Get[game.Turret](m, e); turret != nil {
			note("enter aiming at %v", body(m, turret.Target).Position)
		}
	})
	netsync.OnChange(p.Client, func(_ ecs.Entity, was, now *game.Shield) { note("shield %v %v", was, now) })
	netsync.OnChange(p.Client, func(_ ecs.Entity, was, now *game.Marker) { note("marker %v %v", was != nil, now != nil) })
	netsync.OnEvent(p.Client, func(subject ecs.Entity, _ game.Impact) { note("impact on %s", m.KindName(m.KindOf(subject))) })
	p.OnLeave(func(e ecs.Entity, died bool) { note("leave %s %v", m.KindName(m.KindOf(e)), died) })
	p.Peer().SetTeam(1)

	tower := spawn(t, w, game.KindTower, 0, onTeam(1))
	ecs.Get[game.Turret](w, tower).Target = spawn(t, w, game.KindCrate, 4)
	for _, change := range []func(){
		func() {},
		func() { ecs.Get[game.Shield](w, tower).Charge = 2 },
		func() {
			body(w, tower).Yaw = 90
			ecs.Get[game.Shield](w, tower).Absorbs = 1
		},
		func() { check(t, w.Become(tower, game.KindBigTower)) },
		func() { check(t, ecs.Remove[game.Shield](w, tower)) },
		func() { game.EmitImpact(w, tower, game.Impact{}); w.Despawn(tower) },
	} {
		change()
		g.Settle()
	}
	want := []string{
		"enter aiming at [4 0 0]", "shield <nil> &{0.5 0}", "shield &{0.5 0} &{0.5 2}", "marker false true",
		"shield &{0.5 2} <nil>", "marker true false", "impact on BigTower", "leave BigTower true",
	}
	if !slices.Equal(log, want) {
		t.Errorf("got\n%s", strings.Join(log, "\n"))
	}
}

func TestTheMirrorRunsNoThinkersAndKeepsTheGamesOwnComponents(t *testing.T) {
	type sprite struct{ frame int }
	g, w := newGame(t, netsync.ServerConfig{})
	tower := spawn(t, w, game.KindTower, 0)
	p := g.Connect(watching, clean)
	p.OnEnter(func(e ecs.Entity) { check(t, ecs.Add[sprite](p.World(), e, ecs.With(sprite{3}))) })
	g.Settle()
	check(t, w.Become(tower, game.KindBigTower))
	g.Run(time.Second)
	if e := p.Mirrored(tower); ecs.Get[game.Turret](p.World(), e).Shots != 0 || *ecs.Get[sprite](p.World(), e) != (sprite{3}) {
		t.Error("the mirror has lost the sprite, or has a field that is not replicated")
	}

	p.World().Despawn(p.Mirrored(tower))
	check(t, w.Become(tower, game.KindTower))
	g.Run(time.Second)
	w.Despawn(tower)
	g.Settle()
}

func TestEventsReachTheirAudience(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{Radius: 10})
	subject := spawn(t, w, game.KindChest, 0, onTeam(1))
	heard := map[string]string{}
	join := func(name string, team int, x float32) *nettest.Player {
		p := g.Join(watching, clean)
		p.Peer().SetTeam(team)
		p.Peer().SetViewpoint(mgl32.Vec3{x, 0, 0})
		netsync.OnEvent(p.Client, func(ecs.Entity, game.Impact) { heard[name] += "viewers " })
		netsync.OnEvent(p.Client, func(ecs.Entity, game.Chat) { heard[name] += "all " })
		netsync.OnEvent(p.Client, func(ecs.Entity, game.Warning) { heard[name] += "team " })
		netsync.OnEvent(p.Client, func(_ ecs.Entity, paid game.Paid) { heard[name] += fmt.Sprint("owner ", paid.Amounts, " ") })
		return p
	}
	g.Server.SetOwner(subject, join("owner", 0, 500).Peer())
	join("teammate", 1, 500)
	join("near enemy", 2, 0)
	join("far enemy", 2, 500)
	g.Settle()
	game.EmitChat(w, subject, game.Chat{})
	game.EmitWarning(w, subject, game.Warning{})
	game.EmitPaid(w, subject, game.Paid{Amounts: []int32{5, -6}})
	game.EmitImpact(w, subject, game.Impact{})
	g.Run(time.Second)
	for name, want := range map[string]string{
		"owner": "all team owner [5 -6] viewers ", "teammate": "all team ", "near enemy": "all viewers ", "far enemy": "all ",
	} {
		if heard[name] != want {
			t.Errorf("the %s got %q", name, heard[name])
		}
	}
}

func TestCommandsAndReliableEventsArriveOnceAndInOrder(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	netsync.OnCommand(g.Server, func(_ *netsync.Peer, say game.Say) {
		chat := game.Chat{Text: strings.Repeat(say.Text, 50)}
		game.EmitChat(w, ecs.None, chat)
	})
	p := g.Connect(watching, awful)
	chats := collect[game.Chat](p)
	text := func(i int) string { return fmt.Sprintf("%d grüße, 世界 ", i) }
	for i := range 300 { // from before joining, and beyond a burst
		say := game.Say{Text: text(i)}
		check(t, netsync.Send(p.Client, say))
	}
	g.Run(15 * time.Second)
	for i, chat := range *chats {
		if chat.Text != strings.Repeat(text(i), 50) {
			t.Fatalf("chat %d is %q", i, chat.Text)
		}
	}
	if len(*chats) != 300 {
		t.Errorf("%d arrived: %v", len(*chats), p.Err())
	}
}

func TestACommandIsCheckedAndNamesTheServersEntity(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	var built []game.Build
	netsync.OnCommand(g.Server, func(_ *netsync.Peer, b game.Build) { built = append(built, b) })
	w.Despawn(spawn(t, w, game.KindCrate, 0)) // so that the two sides' handles differ
	kept, doomed := spawn(t, w, game.KindCrate, 0), spawn(t, w, game.KindCrate, 0)
	p := g.Join(watching, clean)
	g.Settle()

	for want, bad := range map[string]game.Build{
		"Build.what: not a kind":                       {What: game.KindCrate},
		"Build.at: 1001 is not between -1000 and 1000": {What: game.KindTower, At: mgl32.Vec3{0, 1001, 0}},
		"Build.at: NaN":                                {What: game.KindTower, At: mgl32.Vec3{float32(math.NaN()), 0, 0}},
		"Build.mood: 3":                                {What: game.KindTower, Mood: ecs.Some(game.Mood(3))},
	} {
		if err := netsync.Send(p.Client, bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	const tooLong = "Say.text: 41 bytes are more than its capacity of 40"
	if err := netsync.Send(p.Client, game.Say{Text: strings.Repeat("a", 41)}); err == nil || !strings.Contains(err.Error(), tooLong) {
		t.Errorf("got %v, want %q", err, tooLong)
	}
	good := game.Build{What: game.KindBigTower, At: mgl32.Vec3{0.1, -1000, 3}, Mood: ecs.Some(game.Mood(2))}
	for _, e := range []ecs.Entity{kept, doomed} {
		good.Near = p.Mirrored(e)
		check(t, netsync.Send(p.Client, good))
	}
	w.Despawn(doomed)
	g.Run(time.Second)
	good.Near = kept
	if len(built) != 2 || built[0] != good || w.Alive(built[1].Near) {
		t.Errorf("the server got %+v", built)
	}
}

func TestChangesAndEventsReachHooksWithoutAllocating(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	chest := spawn(t, w, game.KindChest, 0)
	serverEnd, clientEnd := netsync.Pipe(netsync.Key{9})
	g.Server.Accept(serverEnd)
	client, err := netsync.NewClient(game.Schema, clientEnd, watching)
	if err != nil {
		t.Fatal(err)
	}
	var changes, events, clean int
	netsync.OnChange(client, func(_ ecs.Entity, was, now *game.Bag) {
		if was != nil && now.Count == was.Count+1 {
			changes++
		}
	})
	netsync.OnEvent(client, func(ecs.Entity, game.Fired) { events++ })

	const ticks = 400
	var before, after runtime.MemStats
	for tick := range ticks {
		ecs.Get[game.Bag](w, chest).Count++
		game.EmitFired(w, chest, game.Fired{Aim: 90})
		g.Server.Step()
		runtime.ReadMemStats(&before)
		// The first frame falls on the edge of a tick, where rounding decides what it shows. The second settles that.
		client.Update(time.UnixMilli(int64(100 * tick)))
		client.Update(time.UnixMilli(int64(100*tick + 50)))
		runtime.ReadMemStats(&after)
		if after.Mallocs == before.Mallocs {
			clean++
		}
	}
	// Joining allocates, and so does a new code table.
	if min(changes, events, clean) < 0.8*ticks {
		t.Errorf("of %d ticks, %d brought a change, %d an event, and %d allocated nothing", ticks, changes, events, clean)
	}
}

func TestAWorldMayChangeOnceItsServerHasClosed(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	chest := spawn(t, w, game.KindChest, 0)
	p := g.Join(watching, perfect)
	g.Settle()
	last := w.Tick() + 1
	w.AddSystem("end", func(ecs.Tick) {
		if w.KindOf(chest) == game.KindChest {
			g.Server.Close("over")
			check(t, w.Become(chest, game.KindCrate))
		}
	})
	g.Run(time.Second)
	wantCause(t, p.Err(), netsync.Shutdown, "over")
	if w.Tick() <= last {
		t.Error("the world has stopped")
	}
}

func TestAServerGoesOnAfterItsPositionReaderPanicsOnSeveralTicks(t *testing.T) {
	var broken atomic.Bool
	w := ecs.NewWorld(game.Schema)
	server, err := netsync.NewServer(w, netsync.ServerConfig{Position: netsync.From(func(b *game.Body) mgl32.Vec3 {
		if broken.Load() {
			panic("no position")
		}
		return b.Position
	})})
	check(t, err)
	var crates []ecs.Entity
	for range 3000 {
		crates = append(crates, spawn(t, w, game.KindCrate, 0))
	}
	server.Step()
	for _, e := range crates[:len(crates)-1] { // which moves the last far from its row
		w.Despawn(e)
	}
	broken.Store(true)
	for range 3 {
		if got := recovered(server.Step); got != "no position" {
			t.Fatalf("the tick panics with %v", got)
		}
	}
	broken.Store(false)
	g := nettest.Drive(t, server, ecs.NewLoop(server))
	p := g.Join(watching, perfect)
	g.Settle()
	if seen := count[game.Body](p.World()); seen != 1 {
		t.Errorf("the client has %d crates", seen)
	}
}
