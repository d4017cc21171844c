package demo_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/demo"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func filmClient(t *testing.T, p *nettest.Player) (end func() *viewer) {
	var file bytes.Buffer
	recorder, err := demo.Record(&file, p.Client, nil)
	must(t, err)
	return func() *viewer {
		must(t, recorder.Close())
		return view(t, file.Bytes(), game.Schema)
	}
}

// The link loses ticks, and there is a reconnection and a change of world.
func TestAClientsDemoIsWhatItWasSent(t *testing.T) {
	var ignored, heard []string
	g := nettest.NewGame(t, busyWorld(t, &ignored), netsync.ServerConfig{})
	p := g.Connect(netsync.ClientConfig{Immediate: true}, nettest.Conditions{RoundTrip: tick, Loss: 0.2})
	end, seen := filmClient(t, p), map[string]bool{}
	netsync.OnEvent(p.Client, func(subject ecs.Entity, e game.Impact) { heard = append(heard, impact(p.World(), subject, e)) })
	p.OnFrame = func() {
		if p.World().Len() > 0 {
			seen[picture(p.World())] = true
		}
	}
	g.Run(10 * time.Second)
	must(t, g.Server.Tune(withAbsorbs(g.Server.World(), 0.75)))
	g.Run(10 * time.Second)
	p.Reconnect()
	g.Run(10 * time.Second)
	must(t, g.Server.ChangeWorld(busyWorld(t, &ignored, ecs.Seed(3), ecs.StartTick(9000))))
	g.Run(10 * time.Second)
	p.OnFrame()

	v, played := end(), []string{}
	netsync.OnEvent(v.Client(), func(subject ecs.Entity, e game.Impact) { played = append(played, impact(v.world, subject, e)) })
	if len(seen) < 250 {
		t.Fatalf("the client saw only %d ticks", len(seen))
	}
	for v.wait(0); ; v.wait(tick) {
		delete(seen, picture(v.world))
		if v.Position() == v.Length() {
			break
		}
	}
	for missed := range seen {
		t.Fatalf("%d ticks were not played, such as\n%s", len(seen), missed)
	}
	if !slices.Equal(played, heard) {
		t.Errorf("played\n%v\nheard\n%v", played, heard)
	}
}

func TestAClientsDemoHasItsViewAvatarAndEffects(t *testing.T) {
	fired := false
	steps := []netsync.StepFunc{func(s *netsync.Step) {
		if gun := ecs.Get[game.Gun](s.World, s.Entity); netsync.Input[game.Input](s).Fire && gun.Ammo == 1000 {
			gun.Ammo = 999
			fired = true
			netsync.Effect(s, s.Entity, game.Fired{Aim: 45})
		}
	}}
	w := ecs.NewWorld(game.Schema)
	g := nettest.NewGame(t, w, netsync.ServerConfig{
		Position: netsync.From(func(b *game.Body) mgl32.Vec3 { return b.Position }), Radius: 10, Steps: steps,
		OnEnter: func(p *netsync.Peer) { p.SetAvatar(spawn(t, w, game.KindPlayer)) },
	})
	chest := spawn(t, w, game.KindChest, game.BagValues{Secret: ecs.Some[int64](42)}.Apply)
	crate := spawn(t, w, game.KindCrate)
	spawn(t, w, game.KindTower, at(500, 0, 0))
	p := g.Join(netsync.ClientConfig{Steps: steps}, nettest.Conditions{RoundTrip: tick})
	g.Run(time.Second)

	end := filmClient(t, p) // in mid-game
	netsync.SetInput(p.Client, game.Input{Fire: true})
	g.Run(time.Second)
	ecs.Get[game.Body](w, chest).Position[0] = 500
	g.Run(time.Second)
	w.Despawn(crate)
	g.RunUntil(func() bool { return p.Mirrored(crate) == ecs.None && p.World().Len() == 1 })
	equal(t, "fired", fired, true)

	v, log := end(), ""
	netsync.OnEvent(v.Client(), func(subject ecs.Entity, e game.Fired) {
		log += fmt.Sprintln("fired", e.Aim, subject == v.Client().Avatar())
	})
	v.Client().OnLeave(func(e ecs.Entity, died bool) { log += fmt.Sprintln(v.world.KindName(v.world.KindOf(e)), died) })
	v.wait(0)
	equal(t, "entities in view", v.world.Len(), 3)
	for _, e := range entities(v.world) {
		if bag := ecs.Get[game.Bag](v.world, e); bag != nil {
			equal(t, "another's secret", bag.Secret, 0)
		}
	}
	v.playToEnd(16 * time.Millisecond)
	equal(t, "hooks", log, "fired 45 true\nChest false\nCrate true\n")
	equal(t, "own ammunition", ecs.Get[game.Gun](v.world, v.Client().Avatar()).Ammo, 999)
}

func TestEventsThatNoTickFollowsAreKept(t *testing.T) {
	endings := map[string]func(*nettest.Game, *nettest.Player){
		"the recording":  func(*nettest.Game, *nettest.Player) {},
		"the connection": func(_ *nettest.Game, p *nettest.Player) { p.Reconnect() },
		"the world":      func(g *nettest.Game, _ *nettest.Player) { must(t, g.Server.ChangeWorld(ecs.NewWorld(game.Schema))) },
		"the server":     func(g *nettest.Game, _ *nettest.Player) { g.Server.Close("bye") },
	}
	for name, ending := range endings {
		for _, pause := range []time.Duration{0, time.Second} {
			w := ecs.NewWorld(game.Schema)
			crate := spawn(t, w, game.KindCrate)
			g := nettest.NewGame(t, w, netsync.ServerConfig{})
			p := g.Join(netsync.ClientConfig{}, nettest.Conditions{RoundTrip: tick})
			whole, endOwn := &filming{Server: g.Server}, filmClient(t, p)
			var err error
			whole.recorder, err = demo.Record(&whole.file, g.Server, nil)
			must(t, err)
			g.Run(time.Second)
			g.Loop.SetPaused(pause > 0)
			g.Run(pause)
			game.EmitChat(w, crate, game.Chat{Text: "last words"})
			g.Run(pause)
			ending(g, p)
			g.Run(time.Second)

			for side, v := range map[string]*viewer{"server": view(t, whole.end(t), game.Schema), "client": endOwn()} {
				heard := 0
				netsync.OnEvent(v.Client(), func(ecs.Entity, game.Chat) { heard++ })
				v.playToEnd(tick / 3)
				equal(t, fmt.Sprintf("events in the %s's demo, when %s ends in a pause of %v", side, name, pause), heard, 1)
			}
		}
	}
}
