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
	for _, rate := range rates {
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

// countPresses returns steps that count, on the server, the times that fire goes down.
func countPresses(presses *int) []netsync.StepFunc {
	down := false
	return []netsync.StepFunc{walk, func(s *netsync.Step) {
		if s.Predicting {
			return
		}
		fire := netsync.Input[game.Input](s).Fire
		if fire && !down {
			*presses++
		}
		down = fire
	}}
}

func press(p *nettest.Player, rest game.Input) {
	pressed := rest
	pressed.Fire = true
	netsync.SetInput(p, pressed)
	netsync.SetInput(p, rest)
}

func TestNoPressIsLostInSlowMotion(t *testing.T) {
	for _, speed := range []float64{0.5, 0.1, 0.01} {
		presses := 0
		steps := countPresses(&presses)
		g, _ := newMatch(t, steps)
		p := play(g, steps, clean)
		g.Run(time.Second)
		g.Loop.SetSpeed(speed)
		for range 20 {
			press(p, game.Input{})
			g.Run(150 * time.Millisecond)
		}
		if g.Run(time.Duration(1.5 / speed * float64(time.Second))); presses != 20 || p.Err() != nil {
			t.Errorf("at speed %v, %d of 20 presses arrived: %v", speed, presses, p.Err())
		}
	}
}

func TestInputInAPauseDoesNotActAndPlayGoesOnSmoothly(t *testing.T) {
	for _, rate := range []int{10, 60} {
		presses := 0
		steps := countPresses(&presses)
		g, _ := newMatch(t, steps, ecs.Rate(rate))
		p := play(g, steps, nettest.Conditions{RoundTrip: 300 * time.Millisecond})
		netsync.SetInput(p, east)
		g.Run(3 * time.Second)
		g.Loop.SetPaused(true)
		for range 50 { // from before it can know
			press(p, east)
			g.Run(60 * time.Millisecond)
		}
		g.Loop.SetPaused(false)
		if g.Run(3 * time.Second); presses != 0 || p.Stats().Corrections != 0 || p.Paused() {
			t.Errorf("at %d Hz %d presses acted, with %+v", rate, presses, p.Stats())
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
		if g.Settle(); p.Err() != nil {
			t.Errorf("%+v: %v", c, p.Err())
		}

		g.Loop.SetSpeed(c.speed)
		p.Link.Cut(time.Hour)
		g.Run(9 * time.Second)
		early := !p.Peer().Connected() || p.Err() != nil
		if g.Run(3 * time.Second); early || p.Peer().Connected() || p.Err() == nil {
			t.Errorf("%+v: a cut link does not time out after 10 s", c)
		}
	}
}

func TestAPlayerWhoseInputStopsGoesOnWithNeutralInput(t *testing.T) {
	for name, stop := range map[string]func(p *nettest.Player){
		"a stall":       func(p *nettest.Player) { p.Stall(4 * time.Second) },
		"a cut":         func(p *nettest.Player) { p.Link.Cut(4 * time.Second) },
		"a cut one way": func(p *nettest.Player) { p.Link.ToServer.Cut(4 * time.Second) },
		"a lost link": func(p *nettest.Player) {
			p.Link.ClientEnd.Close(netsync.Disconnect{Cause: netsync.Lost})
		},
	} {
		for _, rate := range []int{10, 60} {
			var ran []game.Input
			var last int64
			steps := []netsync.StepFunc{walk, func(s *netsync.Step) {
				if s.Predicting {
					return
				}
				if s.Number <= last {
					t.Fatalf("step %d runs after %d", s.Number, last)
				}
				last = s.Number
				ran = append(ran, netsync.Input[game.Input](s))
			}}
			g, _ := newMatch(t, steps, ecs.Rate(rate))
			p, held := play(g, steps, clean), game.Input{Move: east.Move, Aim: 30, Fire: true}
			netsync.SetInput(p, held)
			g.Run(2 * time.Second)
			ran = nil
			stop(p)
			g.Run(4 * time.Second)
			if neutral := ran[20:]; len(neutral) < 165 || slices.ContainsFunc(neutral, func(in game.Input) bool { return in != game.Input{Aim: 30} }) {
				t.Errorf("in %s at %d Hz, the steps were %v", name, rate, ran)
			}
			if p.Err() != nil {
				p.Reconnect()
			}
			g.Run(time.Second)
			if len(ran) > 250 || len(ran) < 225 || ran[len(ran)-1] != held {
				t.Errorf("with %s at %d Hz, 5 s had %d steps, and the last was %v", name, rate, len(ran), ran[len(ran)-1])
			}
		}
	}
}

func TestAClientBackFromAStallPlaysNoStaleEffects(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	p := g.Join(watching, clean)
	w.AddSystem("fire", func(tick ecs.Tick) {
		game.EmitFired(w, ecs.None, game.Fired{Aim: float32(tick.Now)})
		game.EmitChat(w, ecs.None, game.Chat{})
	})
	played, chats, from := 0, collect[game.Chat](p), w.Tick()
	netsync.OnEvent(p.Client, func(_ ecs.Entity, fired game.Fired) {
		played++
		if age := w.Now().Sub(ecs.Time(fired.Aim)); age > 800*ecs.Millisecond {
			t.Errorf("an effect plays %v late", age)
		}
	})
	g.Run(time.Second)
	p.Stall(5 * time.Second)
	if g.Run(7 * time.Second); played < 25 || int64(len(*chats)) < w.Tick()-from-3 {
		t.Errorf("%d effects and %d reliable events played", played, len(*chats))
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
		picked[0], marked[0] = spawn(t, w, game.KindCrate, 3), spawn(t, w, game.KindCrate, 4)
		g.Settle()
		picked[1], marked[1] = p.Mirrored(picked[0]), p.Mirrored(marked[0])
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

func TestAnEffectPlaysOnceForItsOwnClient(t *testing.T) {
	// The steps by which the client is late to fire, or -1 if it never does.
	for _, late := range []int64{0, 2, -1} {
		steps := []netsync.StepFunc{func(s *netsync.Step) {
			if s.Predicting && late >= 0 && s.Number%40 == late || !s.Predicting && s.Number%40 == 0 {
				netsync.Effect(s, s.Entity, game.Fired{Aim: float32(s.Number / 40)})
				netsync.Effect(s, s.Entity, game.Chat{Text: fmt.Sprint(s.Number / 40)})
			}
		}}
		g, _ := newMatch(t, steps)
		p := play(g, steps, clean)
		g.Run(2 * time.Second)
		fired, chats := collect[game.Fired](p), collect[game.Chat](p)
		g.Run(8 * time.Second)
		if len(*fired) != 10 || len(slices.Compact(*fired)) != 10 || len(*chats) != 10 || len(slices.Compact(*chats)) != 10 {
			t.Errorf("%d steps late, it played %v and %v", late, *fired, *chats)
		}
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
	if g.Run(2 * time.Second); math.Abs(last-90) > 0.1 {
		t.Errorf("it ends at %v degrees", last)
	}
}
