package netsync_test

import (
	"bytes"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func TestAReferenceIsAbsentUntilItsTargetArrivesAndNeverNamesTheSlotsNextHolder(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	tower := spawn(t, w, game.KindTower, 0)
	p := g.Join(immediate, perfect)
	g.Settle()
	target := func() ecs.Entity { return ecs.Get[game.Turret](p.World(), p.Mirrored(tower)).Target }
	p.OnFrame = func() {
		if e := target(); e != ecs.None && p.World().KindOf(e) != game.KindCrate {
			t.Fatalf("the target is a %q", p.World().KindName(p.World().KindOf(e)))
		}
	}
	// Busy rockets take all of a small budget from what has less priority.
	drift(w)
	for i := range 30 {
		busy := spawn(t, w, game.KindRocket, 0)
		body(w, busy).Velocity[1] = float32(i + 1)
		g.Server.SetRule(busy, netsync.Rule{Priority: 10})
	}
	aimAtNewCrate := func() ecs.Entity {
		p.Peer().SetBudget(1)
		g.Run(5 * tick)
		crate, known := spawn(t, w, game.KindCrate, 5), p.Mirrored(tower)
		ecs.Get[game.Turret](w, tower).Target = crate
		body(w, tower).Yaw++
		g.Server.SetRule(crate, netsync.Rule{Priority: 1e-6})
		g.Server.SetRule(tower, netsync.Rule{Priority: 1e6})
		g.RunUntil(func() bool { return body(p.World(), known).Yaw == body(w, tower).Yaw })
		if p.Mirrored(crate) != ecs.None || target() != ecs.None {
			t.Fatalf("the crate should be held back and the target absent, but they are %v and %v", p.Mirrored(crate), target())
		}
		return crate
	}

	crate := aimAtNewCrate()
	p.Peer().SetBudget(10_000)
	g.RunUntil(func() bool { return p.Mirrored(crate) != ecs.None })
	if target() != p.Mirrored(crate) {
		t.Fatalf("on arrival the target is %v", target())
	}

	// Now the tower's news is held back, while its target dies and the slot goes to a chest.
	crate = aimAtNewCrate()
	slot := netsync.SlotOf(p.Peer(), crate)
	g.Server.SetRule(tower, netsync.Rule{Priority: 1e-6})
	w.Despawn(crate)
	g.RunUntil(func() bool { return netsync.SlotOf(p.Peer(), crate) < 0 })
	chest := spawn(t, w, game.KindChest, 5)
	g.Server.SetRule(chest, netsync.Rule{Priority: 1e6})
	g.RunUntil(func() bool { return p.Mirrored(chest) != ecs.None })
	if netsync.SlotOf(p.Peer(), chest) != slot || !netsync.Lacks(p.Peer(), tower) {
		t.Fatal("the slot was not reused while the tower was held back")
	}
	g.Run(time.Second)
	if target() != ecs.None {
		t.Errorf("the target is %v", target())
	}
}

func TestAFieldThatGoesBackEndsThereDespiteALostAcknowledgementAndReordering(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	crate := spawn(t, w, game.KindCrate, 1)
	p := g.Join(immediate, perfect)
	g.Settle()
	var seen []float32
	netsync.OnChange(p.Client, func(_ ecs.Entity, _, now *game.Body) { seen = append(seen, now.Position[0]) })

	p.Link.ToServer.Cut(6 * tick)
	body(w, crate).Position[0] = 2
	g.Tick()
	p.Link.ToClient.DelayNext(3*tick + tick/2) // B again, which arrives after three later ticks
	g.Tick()
	body(w, crate).Position[0] = 1
	g.Run(time.Second)
	g.Settle()
	if !slices.Equal(seen, []float32{2, 1}) {
		t.Errorf("the client saw %v", seen)
	}
}

func TestAHiddenStructureLeavesNoTraceInTheOtherTeamsPackets(t *testing.T) {
	packetsOfTeamTwo := func(hiddenWork bool) []byte {
		joined := 0
		g, w := newGame(t, netsync.ServerConfig{
			Rules:  map[ecs.Kind]netsync.Rule{game.KindBigTower: {Interest: netsync.Teammates}},
			OnJoin: func(p *netsync.Peer) error { joined++; p.SetTeam(joined); return nil },
		})
		drift(w)
		ours, theirs := spawn(t, w, game.KindTower, 0, onTeam(1)), spawn(t, w, game.KindTower, 9, onTeam(2))
		ecs.Get[game.Shield](w, ours).Charge = 11
		ecs.Get[game.Shield](w, theirs).Charge = 22
		body(w, ours).Velocity[0] = 1
		one := g.Join(watching, perfect)
		g.Run(50 * tick)

		var packets []byte
		two := g.Connect(watching, perfect)
		two.Link.ToClient.Watch = func(data []byte, _ bool) { packets = append(packets, data...) }
		for i := range 60 {
			var secret ecs.Entity
			if hiddenWork {
				secret = spawn(t, w, game.KindBigTower, float32(i), onTeam(1))
				ecs.Get[game.Turret](w, ours).Target = secret
				ecs.Get[game.Shield](w, ours).Charge = int32(i)
				game.EmitImpact(w, secret, game.Impact{})
				game.EmitWarning(w, secret, game.Warning{Level: 3})
			}
			g.Run(4 * tick)
			if hiddenWork && one.Mirrored(secret) == ecs.None {
				t.Fatal("its own team does not see it")
			}
			w.Despawn(secret)
			spawn(t, w, game.KindCrate, 3) // whose id must not tell of the hidden ones
		}
		body(w, ours).Velocity[0] = 0
		ecs.Get[game.Shield](w, ours).Charge = 11
		g.Run(time.Second)
		g.Settle()

		for p, want := range map[*nettest.Player][2]int32{one: {11, 0}, two: {0, 22}} {
			charge := func(e ecs.Entity) int32 { return ecs.Get[game.Shield](p.World(), p.Mirrored(e)).Charge }
			if got := [2]int32{charge(ours), charge(theirs)}; got != want {
				t.Errorf("team %d sees charges %v", p.Peer().Team(), got)
			}
		}
		return packets
	}
	if with, without := packetsOfTeamTwo(true), packetsOfTeamTwo(false); !bytes.Equal(with, without) || len(with) < 1000 {
		t.Errorf("the other team got %d bytes, and %d without the structure", len(with), len(without))
	}
}

func TestReturningToViewMendsWhatChangedMeanwhile(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{Radius: 50})
	stripped, killed, same := spawn(t, w, game.KindCrate, 1), spawn(t, w, game.KindCrate, 2), spawn(t, w, game.KindCrate, 3)
	check(t, ecs.Add[game.Shield](w, stripped))
	p := g.Join(watching, clean)
	left, impacts := watchDepartures(p), collect[game.Impact](p)
	p.Peer().SetViewpoint(mgl32.Vec3{})
	g.Settle()
	game.EmitImpact(w, same, game.Impact{})
	g.Run(time.Second)

	p.Peer().SetViewpoint(mgl32.Vec3{500, 0, 0})
	g.Settle()
	check(t, ecs.Remove[game.Shield](w, stripped))
	game.EmitImpact(w, killed, game.Impact{})
	w.Despawn(killed)
	game.EmitImpact(w, same, game.Impact{})
	g.Run(time.Second)

	p.Link.ToClient.DropNext(1)
	p.Peer().SetViewpoint(mgl32.Vec3{})
	g.Settle()
	if m := p.World(); count[game.Body](m) != 2 || count[game.Shield](m) != 0 || body(m, p.Mirrored(same)).Position[0] != 3 {
		t.Errorf("%d bodies and %d shields", count[game.Body](m), count[game.Shield](m))
	}
	if *left != (departures{hidden: 3}) || len(*impacts) != 1 {
		t.Errorf("departures %+v, and %d impacts", *left, len(*impacts))
	}
}

func TestReconnectingAfterALongCutLeavesNoGhostsAndOneAvatar(t *testing.T) {
	steps := []netsync.StepFunc{walk}
	g, w := newMatch(t, steps)
	var crates []ecs.Entity
	for i := range 100 {
		crates = append(crates, spawn(t, w, game.KindCrate, float32(i)))
	}
	p := play(g, steps, internet)
	g.Settle()
	peer, avatar := p.Peer(), p.Peer().Avatar()

	p.Link.Cut(30 * time.Second)
	for _, e := range crates[:50] {
		w.Despawn(e)
		g.Run(600 * time.Millisecond)
	}
	wantCause(t, p.Err(), netsync.Lost, "timed out")
	if peer.Connected() {
		t.Error("the server did not time the client out")
	}
	p.Reconnect()
	g.Settle()
	if p.Peer() != peer || peer.Avatar() != avatar || p.Avatar() != p.Mirrored(avatar) || len(g.Server.Peers()) != 1 {
		t.Error("it did not get its place back")
	}
	if bodies, guns := count[game.Body](p.World()), count[game.Gun](p.World()); bodies != 51 || guns != 1 || count[game.Gun](w) != 1 {
		t.Errorf("%d bodies and %d avatars", bodies, guns)
	}
	netsync.SetInput(p, game.Input{Move: mgl32.Vec2{1, 0}})
	g.Run(2 * time.Second)
	if body(w, avatar).Position[0] < runSpeed {
		t.Errorf("the avatar got to %v", body(w, avatar).Position)
	}
}

func TestCountersWrapAndAnEntityIdleForAgesChanges(t *testing.T) {
	// Frames go as 16 bits, and as 32 in tables; view times as 32 bits of 256ths; steps as 16 bits.
	for name, start := range map[string]int64{"16 bits": 1<<16 - 30, "24 bits": 1<<24 - 30, "32 bits": 1<<32 - 30, "steps": 1<<16/5 - 80} {
		t.Run(name, func(t *testing.T) {
			steps := []netsync.StepFunc{walk, func(s *netsync.Step) {
				if age := s.View.Age(); s.Peer != nil && s.World.Tick() > start+20 && (age < 100 || age > 600) {
					t.Fatalf("on tick %d the view is %v old", s.World.Tick(), age)
				}
			}}
			g, w := newMatch(t, steps, ecs.StartTick(start))
			idle := spawn(t, w, game.KindCrate, 1)
			p := play(g, steps, clean)
			netsync.SetInput(p, game.Input{Move: mgl32.Vec2{1, 0}})
			g.Run(10 * time.Second)
			netsync.SetInput(p, game.Input{})
			p.FrameRate = 10
			if name == "16 bits" {
				g.Run(70_000 * tick)
			}
			body(w, idle).Position[0] = 2
			g.Run(time.Second)
			g.Settle()
			if x := body(p.World(), p.Avatar()).Position[0]; p.Err() != nil || math.Abs(float64(x)-10*runSpeed) > 1 || p.Stats().Corrections != 0 {
				t.Errorf("at %v with %+v: %v", x, p.Stats(), p.Err())
			}
		})
	}
}

func TestAMoverWhoseLastUpdateIsLostSettlesExactly(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	drift(w)
	mover := spawn(t, w, game.KindRocket, 0)
	body(w, mover).Velocity[0] = 10
	p := g.Join(watching, clean)
	g.Run(2 * time.Second)
	g.Tick()
	*body(w, mover) = game.Body{Position: mgl32.Vec3{21.5, 0, 0}}
	p.Link.ToClient.DropNext(1)
	g.Run(time.Second)
	if got := *body(p.World(), p.Mirrored(mover)); got != *body(w, mover) {
		t.Errorf("it settled at %+v", got)
	}
}

func TestARespawnSnapsAndIsNeverFoundOnTheWay(t *testing.T) {
	for _, marked := range []bool{true, false} {
		var victim ecs.Entity
		drawnBetween, hitBetween := 0, 0
		between := func(b game.Body) int {
			if x := b.Position[0]; x > 0.05 && x < 0.95 {
				return 1
			}
			return 0
		}
		g, w := newMatch(t, []netsync.StepFunc{func(s *netsync.Step) {
			past, _ := netsync.Rewind[game.Body](s.View, victim)
			hitBetween += between(past)
		}})
		victim = spawn(t, w, game.KindCrate, 0)
		p := play(g, nil, clean)
		g.Settle()
		p.OnFrame = func() { drawnBetween += between(*body(p.World(), p.Mirrored(victim))) }
		body(w, victim).Position[0] = 1
		if marked {
			g.Server.Teleport(victim)
		}
		g.Run(2 * time.Second)
		g.Settle()
		if marked != (drawnBetween == 0) || marked != (hitBetween == 0) {
			t.Errorf("marked %v: drawn on the way in %d frames, and found there by %d steps", marked, drawnBetween, hitBetween)
		}
	}
}

func TestAShortLivedRocketsImpactIsShownOnceOnTheDisplayClock(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{Radius: 50})
	p := g.Join(watching, nettest.Conditions{RoundTrip: tick, Duplication: 1})
	p.Peer().SetViewpoint(mgl32.Vec3{})
	var hitAt ecs.Time
	var shownAt []ecs.Time
	netsync.OnEvent(p.Client, func(_ ecs.Entity, impact game.Impact) {
		shownAt = append(shownAt, p.Now())
		if impact.At != (mgl32.Vec3{4, 0, 0}) {
			t.Errorf("the impact is at %v", impact.At)
		}
	})
	w.AddSystem("fire", func(tick ecs.Tick) {
		if tick.Number == 30 {
			spawn(t, w, game.KindRocket, 3)
			spawn(t, w, game.KindRocket, 300) // out of view
		}
	})
	rockets := ecs.NewQuery[struct {
		Entities []ecs.Entity
		Body     []game.Body
	}](w)
	w.AddSystem("hit", func(tick ecs.Tick) {
		for table := range rockets.Tables() {
			for i, e := range table.Entities {
				game.EmitImpact(w, e, game.Impact{At: table.Body[i].Position.Add(mgl32.Vec3{1, 0, 0})})
				w.Despawn(e)
				hitAt = tick.Now
			}
		}
	})
	g.Run(5 * time.Second)
	if len(shownAt) != 1 || shownAt[0] < hitAt || shownAt[0].Sub(hitAt) > 18 {
		t.Errorf("it hit at %v, and was shown at %v", hitAt, shownAt)
	}
}
