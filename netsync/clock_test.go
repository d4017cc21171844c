package netsync_test

import (
	"fmt"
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

func wantSteady(t *testing.T, what string, measured []float32, speed float32) {
	t.Helper()
	if slowest, fastest := slices.Min(measured[1:])/speed, slices.Max(measured[1:])/speed; slowest < 0.9 || fastest > 1.1 {
		t.Errorf("%s is drawn at %.2f to %.2f of its speed", what, slowest, fastest)
	}
}

func TestARunnerIsDrawnSteadilyAndHitAtEveryRate(t *testing.T) {
	rates := []int{1, 2, 3, 7, 10, 12, 15, 20, 24, 30, 33, 45, 49, 50, 51, 60, 64, 90, 100, 120, 128, 144, 240}
	for _, rate := range sampled(rates) {
		for name, link := range map[string]nettest.Conditions{"clean": clean, "jittery": {RoundTrip: tick, Jitter: 10 * time.Millisecond}} {
			t.Run(fmt.Sprint(rate, " Hz, ", name), func(t *testing.T) {
				var runner ecs.Entity
				var worstMiss float32
				steps := []netsync.StepFunc{walk, func(s *netsync.Step) {
					if input := netsync.Input[game.Input](s); input.Fire && !s.Predicting {
						past, _ := netsync.Rewind[game.Body](s.View, runner)
						worstMiss = max(worstMiss, mgl32.Abs(past.Position[0]-input.Aim))
					}
				}}
				g, w := newMatch(t, steps, ecs.Rate(rate))
				running, other := play(g, steps, link), play(g, steps, link)
				bot, puppet := spawn(t, w, game.KindPlayer, 0), netsync.NewPuppet(w, walk)
				netsync.SetInput(puppet, east)
				w.AddSystem("bot", func(tick ecs.Tick) { puppet.Run(tick, bot) })
				netsync.SetInput(running, east)
				g.Run(12 * time.Second)

				runner = running.Peer().Avatar()
				other.OnFrame = func() {
					netsync.SetInput(other, game.Input{Aim: body(other.World(), other.Mirrored(runner)).Position[0], Fire: true})
				}
				ofPlayer := speeds(other, func() ecs.Entity { return other.Mirrored(runner) })
				ofBot := speeds(other, func() ecs.Entity { return other.Mirrored(bot) })
				own := speeds(running, running.Avatar)
				g.Run(5 * time.Second)
				wantSteady(t, "another player", *ofPlayer, runSpeed)
				wantSteady(t, "a bot", *ofBot, runSpeed)
				wantSteady(t, "the own avatar", *own, runSpeed)
				if worstMiss > 0.02 || running.Stats().Corrections != 0 {
					t.Errorf("a shot misses by %v, with %+v", worstMiss, running.Stats())
				}
			})
		}
	}
}

func TestFastFramesAreDrawnSteadilyWhenManyAreOvertakenOrSkipped(t *testing.T) {
	links := map[string]nettest.Conditions{
		"lossy":        internet,
		"very jittery": {RoundTrip: tick, Jitter: 30 * time.Millisecond},
		"narrow":       {RoundTrip: tick, Bandwidth: 5000},
	}
	for _, rate := range []int{60, 128, 144, 240} {
		for name, link := range links {
			g, _ := newMatch(t, walking, ecs.Rate(rate))
			running, other := play(g, walking, clean), play(g, walking, link)
			netsync.SetInput(running, east)
			g.Run(15 * time.Second)
			drawn := speeds(other, func() ecs.Entity { return other.Mirrored(running.Peer().Avatar()) })
			g.Run(10 * time.Second)
			wantSteady(t, fmt.Sprint("at ", rate, " Hz on a ", name, " link, a runner"), *drawn, runSpeed)
		}
	}
}

func TestClientsFollowTheLoopsSpeed(t *testing.T) {
	for _, rate := range []int{10, 60} {
		for _, speed := range []float32{0.1, 0.3, 2, 5} {
			t.Run(fmt.Sprint(rate, " Hz at speed ", speed), func(t *testing.T) {
				g, w := newMatch(t, walking, ecs.Rate(rate))
				drift(w)
				p, crate := play(g, walking, clean), spawn(t, w, game.KindCrate, 0)
				const crateSpeed = 10 * runSpeed // so that its rounding does not show
				body(w, crate).Velocity[0] = crateSpeed
				netsync.SetInput(p, east)
				g.Run(3 * time.Second)
				lead := func() float32 {
					return body(w, p.Peer().Avatar()).Position[0] - runSpeed*ecs.Duration(w.Now()).Seconds()
				}
				before := lead()
				g.Loop.SetSpeed(float64(speed))
				g.Run(10 * time.Second)
				settled, corrections := lead(), p.Stats().Corrections
				drawn, own := speeds(p, func() ecs.Entity { return p.Mirrored(crate) }), speeds(p, p.Avatar)
				g.Run(5 * time.Second)
				if rate == 10 { // at 60 Hz a tick takes 16 or 17 ms, which slow motion shows
					wantSteady(t, "a crate", *drawn, crateSpeed*speed)
				}
				wantSteady(t, "the own avatar", *own, runSpeed*speed)
				if settled > before+0.11 || mgl32.Abs(lead()-settled) > 0.11 || p.Stats().Corrections != corrections || p.Speed() != float64(speed) {
					t.Errorf("the player's lead on the world goes from %v to %v and %v, with %+v", before, settled, lead(), p.Stats())
				}
			})
		}
	}
}

func TestALosslessLinkStaysUpAtAnyRateAndSpeed(t *testing.T) {
	for _, c := range []struct {
		rate  int
		speed float64
	}{{1, 0.01}, {1, 100}, {10, 0.01}, {10, 100}, {240, 0.01}, {240, 1}, {240, 20}, {1000, 1}} {
		g, w := newMatch(t, walking, ecs.Rate(c.rate))
		p := play(g, walking, nettest.Conditions{RoundTrip: 2 * time.Second})
		g.Loop.SetSpeed(c.speed)
		g.Run(25 * time.Second)
		g.Loop.SetSpeed(1)
		spawn(t, w, game.KindCrate, 1)
		g.Settle()
		if p.Err() != nil {
			t.Errorf("%+v: %v", c, p.Err())
		}

		g.Loop.SetSpeed(c.speed)
		p.Link.Cut(time.Hour)
		g.Run(9 * time.Second)
		early := !p.Peer().Connected() || p.Err() != nil
		g.Run(3 * time.Second)
		if early || p.Peer().Connected() || p.Err() == nil {
			t.Errorf("%+v: a cut link does not time out after 10 s", c)
		}
	}
}

func TestAVehicleChangesHandsSmoothly(t *testing.T) {
	for _, roundTrip := range []time.Duration{tick, 4 * tick} {
		const speed = 10
		steps := []netsync.StepFunc{func(s *netsync.Step) {
			if car := body(s.World, ecs.Get[game.Turret](s.World, s.Entity).Target); car != nil {
				car.Position[0] += speed * s.Seconds()
			}
		}}
		g, w := newGame(t, netsync.ServerConfig{Steps: steps, OnEnter: func(p *netsync.Peer) { p.SetAvatar(spawn(t, p.Server().World(), game.KindTower, 0)) }})
		link := nettest.Conditions{RoundTrip: roundTrip}
		car, players := spawn(t, w, game.KindCrate, 0), []*nettest.Player{play(g, steps, link), play(g, steps, link)}
		drive := func(driver int) {
			ecs.Get[game.Turret](w, players[1-driver].Peer().Avatar()).Target = ecs.None
			ecs.Get[game.Turret](w, players[driver].Peer().Avatar()).Target = car
			players[driver].Peer().Control(car)
			g.Run(4 * time.Second)
		}
		drive(0)
		for i, p := range players {
			last := body(p.World(), p.Mirrored(car)).Position[0]
			p.OnFrame = func() {
				x := body(p.World(), p.Mirrored(car)).Position[0]
				if pace := (x - last) * 60 / speed; pace < -0.05 || pace > 2.5 {
					t.Fatalf("at %v, player %d sees it go at %v of its speed", roundTrip, i, pace)
				}
				last = x
			}
		}
		drive(1)
	}
}

func TestMispredictedDespawnsAndComponentsAreUndone(t *testing.T) {
	for _, serverAgrees := range []bool{false, true} {
		var picked, marked [2]ecs.Entity // on the server, and on the client
		steps := []netsync.StepFunc{func(s *netsync.Step) {
			if side := map[bool]int{true: 1}[s.Predicting]; netsync.Input[game.Input](s).Fire && (s.Predicting || serverAgrees) {
				s.World.Despawn(picked[side])
				check(t, ecs.Add[game.Marker](s.World, marked[side]))
			}
		}}
		g, w := newMatch(t, steps)
		p := play(g, steps, clean)
		picked[0] = spawn(t, w, game.KindCrate, 3)
		marked[0] = spawn(t, w, game.KindCrate, 4)
		g.Settle()
		picked[1] = p.Mirrored(picked[0])
		marked[1] = p.Mirrored(marked[0])
		press(p, game.Input{})
		g.Run(50 * time.Millisecond)
		p.OnFrame = func() {
			if serverAgrees && (count[game.Body](p.World()) != 2 || count[game.Marker](p.World()) != 1) {
				t.Fatal("a right prediction is undone")
			}
		}
		g.Run(time.Second)
		check(t, netsync.Verify(p.Peer(), p.Client))
	}
}

func TestACorrectionToARotationIsSmoothed(t *testing.T) {
	steps := []netsync.StepFunc{func(*netsync.Step) {}}
	g, w := newGame(t, netsync.ServerConfig{Steps: steps, OnEnter: func(p *netsync.Peer) {
		p.SetAvatar(spawn(t, p.Server().World(), game.KindChest, 0, ecs.With(game.Bag{Tilt: mgl32.QuatIdent()})))
	}})
	p := play(g, steps, clean)
	g.Settle()
	ecs.Get[game.Bag](w, p.Peer().Avatar()).Tilt = mgl32.QuatRotate(math.Pi/2, mgl32.Vec3{0, 0, 1})
	var last float64
	p.OnFrame = func() {
		facing := ecs.Get[game.Bag](p.World(), p.Avatar()).Tilt.Rotate(mgl32.Vec3{1, 0, 0})
		degrees := math.Atan2(float64(facing[1]), float64(facing[0])) * 180 / math.Pi
		if degrees < last-0.1 || degrees > last+20 {
			t.Fatalf("it turns from %v to %v degrees in a frame", last, degrees)
		}
		last = degrees
	}
	g.Run(2 * time.Second)
	if math.Abs(last-90) > 0.1 {
		t.Errorf("it ends at %v degrees", last)
	}
}
