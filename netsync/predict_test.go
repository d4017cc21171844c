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

var east = game.Input{Move: mgl32.Vec2{1, 0}}

func TestATapOfOneFrameFiresOnceWithTheAimOfTheClick(t *testing.T) {
	for tapFrame := 100; tapFrame < 110; tapFrame++ {
		var shots []float32
		steps := []netsync.StepFunc{walk, func(s *netsync.Step) {
			if input := netsync.Input[game.Input](s); input.Fire && !s.Predicting {
				shots = append(shots, input.Aim)
			}
		}}
		g, _ := newMatch(t, steps)
		p, frame := play(g, steps, clean), 0
		p.FrameRate = 144
		p.OnFrame = func() {
			frame++
			if frame == tapFrame {
				p.Link.ToServer.DropNext(2)
			}
			netsync.SetInput(p, game.Input{Aim: float32(frame), Fire: frame == tapFrame})
		}
		g.Run(2 * time.Second)
		if !slices.Equal(shots, []float32{float32(tapFrame)}) {
			t.Errorf("a click at %d degrees fired %v", tapFrame, shots)
		}
	}
}

func TestAMinuteOfWalkingOnACleanLinkMakesNoCorrection(t *testing.T) {
	for _, rate := range []int{10, 30, 60} {
		steps := []netsync.StepFunc{walk, func(s *netsync.Step) { trigger(s) }}
		g, w := newMatch(t, steps, ecs.Rate(rate))
		p, turn := play(g, steps, clean), 0.0
		p.OnFrame = func() {
			turn += 0.013
			netsync.SetInput(p, game.Input{Move: mgl32.Vec2{0.3, float32(math.Sin(turn))}, Aim: float32(turn * 50), Fire: int(turn)%2 == 0})
		}
		g.Run(time.Minute)
		ours, theirs := body(p.World(), p.Avatar()).Position[0], body(w, p.Peer().Avatar()).Position[0]
		if stats := p.Peer().Stats(); stats.Corrections != 0 || stats.LateInputs != 0 || theirs < 88 || ours <= theirs {
			t.Errorf("at %d Hz the client is at %v and the server at %v, with %+v", rate, ours, theirs, stats)
		}
	}
}

func TestOwnMovementShowsAtOnce(t *testing.T) {
	steps := []netsync.StepFunc{walk}
	g, _ := newMatch(t, steps)
	p := play(g, steps, nettest.Conditions{RoundTrip: 400 * time.Millisecond})
	netsync.SetInput(p, east)
	g.Run(50 * time.Millisecond)
	if body(p.World(), p.Avatar()).Position[0] <= 0 {
		t.Error("it has not moved")
	}
}

// speeds measures how fast something is drawn in each of a player's frames.
func speeds(p *nettest.Player, e func() ecs.Entity) *[]float32 {
	var all []float32
	last, before := body(p.World(), e()).Position, p.OnFrame
	p.OnFrame = func() {
		now := body(p.World(), e()).Position
		all = append(all, now.Sub(last).Len()*float32(p.FrameRate))
		last = now
		if before != nil {
			before()
		}
	}
	return &all
}

func TestOnAPoorLinkARunnerIsDrawnSteadilyAndShotsAtItHit(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			const distance, width = 20, 0.25 // the runner covers that width in 50 ms
			var runner ecs.Entity
			shots, hits := 0, 0
			steps := []netsync.StepFunc{walk, func(s *netsync.Step) {
				if trigger(s) && !s.Predicting {
					past, _ := netsync.Rewind[game.Body](s.View, runner)
					aimedAt := distance * math.Tan(float64(mgl32.DegToRad(netsync.Input[game.Input](s).Aim)))
					shots++
					if math.Abs(aimedAt-float64(past.Position[0])) < width {
						hits++
					}
				}
			}}
			g, _ := newMatch(t, steps)
			g.Network = nettest.NewNetwork(seed)
			running, shooting := play(g, steps, internet), play(g, steps, internet)
			runner = running.Peer().Avatar()
			netsync.SetInput(running, east)
			g.Run(3 * time.Second)

			drawn := shooting.Mirrored(runner)
			shooting.OnFrame = func() {
				x := float64(body(shooting.World(), drawn).Position[0])
				netsync.SetInput(shooting, game.Input{Aim: mgl32.RadToDeg(float32(math.Atan2(x, distance))), Fire: true})
			}
			measured := speeds(shooting, func() ecs.Entity { return drawn })
			g.Run(time.Minute)
			slowest, fastest := slices.Min((*measured)[1:]), slices.Max((*measured)[1:])
			t.Logf("speed %.2f to %.2f, %d of %d hit, delay %v, %+v", slowest, fastest, hits, shots, shooting.Delay(), running.Peer().Stats())
			if slowest < 0.9*runSpeed || fastest > 1.1*runSpeed || shots < 290 || hits*100 < shots*99 {
				t.Fail()
			}
		})
	}
}

func TestACorrectionIsReplayedAndSmoothed(t *testing.T) {
	replays := 0
	steps := []netsync.StepFunc{walk, func(s *netsync.Step) {
		if s.Replay {
			replays++
		}
	}}
	g, w := newMatch(t, steps)
	p := play(g, steps, clean)
	netsync.SetInput(p, east)
	g.Run(time.Second)
	measured, avatar := speeds(p, p.Avatar), p.Peer().Avatar()
	replays = 0
	body(w, avatar).Position[1] = 1
	g.Run(2 * time.Second)
	// At once, the push would be drawn at 60 a second.
	if y, fastest := body(p.World(), p.Avatar()).Position[1], slices.Max(*measured); y != 1 || fastest > 12 {
		t.Errorf("it got to %v, at speeds up to %v", y, fastest)
	}
	if p.Stats().Corrections != 1 || p.Peer().Stats().Corrections != 1 || replays < 5 || replays > 20 {
		t.Errorf("%d steps replayed, with %+v", replays, p.Stats())
	}

	body(w, avatar).Position[1] = 2
	g.Server.Teleport(avatar)
	g.RunUntil(func() bool { return body(p.World(), p.Avatar()).Position[1] != 1 })
	if y := body(p.World(), p.Avatar()).Position[1]; y != 2 || p.Stats().Corrections != 1 {
		t.Errorf("a teleport is drawn at %v, with %+v", y, p.Stats())
	}
}

func TestARejectedProjectileGoesAndTheOtherStaysOnItsPath(t *testing.T) {
	const rocketSpeed = 20
	steps := []netsync.StepFunc{walk, func(s *netsync.Step) {
		aim := netsync.Input[game.Input](s).Aim
		if !trigger(s) {
			return
		}
		netsync.Effect(s, s.Entity, game.Fired{Aim: aim})
		if s.Predicting || aim != 1 { // the server knows better than the first
			_, err := s.Spawn(game.KindRocket, ecs.With(game.Body{Position: mgl32.Vec3{0, aim, 0}, Velocity: mgl32.Vec3{rocketSpeed, 0, 0}}))
			check(t, err)
		}
	}}
	g, w := newMatch(t, steps)
	drift(w)
	p, other := play(g, steps, nettest.Conditions{RoundTrip: 400 * time.Millisecond}), play(g, steps, clean)
	g.Settle()
	var rockets []ecs.Entity
	p.OnEnter(func(e ecs.Entity) { rockets = append(rockets, e) })
	left, ours, theirs := watchDepartures(p), collect[game.Fired](p), collect[game.Fired](other)

	for _, aim := range []float32{1, 2} {
		netsync.SetInput(p, game.Input{Aim: aim, Fire: true})
		g.Run(20 * time.Millisecond)
		netsync.SetInput(p, game.Input{Aim: aim})
		body(w, p.Peer().Avatar()).Position[2]++ // so that the shots are replayed too
		g.Run(220 * time.Millisecond)
	}
	if len(rockets) != 2 || count[game.Body](p.World()) != 4 {
		t.Fatalf("before the server's word there are rockets %v", rockets)
	}
	measured := speeds(p, func() ecs.Entity { return rockets[1] })
	g.Run(2 * time.Second)

	kept := body(p.World(), rockets[1])
	if len(rockets) != 2 || p.World().Alive(rockets[0]) || *left != (departures{hidden: 1}) || count[game.Body](p.World()) != 3 {
		t.Errorf("rockets %v, departures %+v", rockets, *left)
	}
	slowest, fastest := slices.Min((*measured)[1:]), slices.Max(*measured)
	if kept.Position[1] != 2 || kept.Position[0] < 2*rocketSpeed || slowest < 0.9*rocketSpeed || fastest > 2*rocketSpeed {
		t.Errorf("the other is at %v, and flew at %v to %v", kept.Position, slowest, fastest)
	}
	want := []game.Fired{{Aim: 1}, {Aim: 2}}
	if !slices.Equal(*ours, want) || !slices.Equal(*theirs, want) || p.Stats().Corrections == 0 {
		t.Errorf("the shooter saw %v and the other player %v, after %d corrections", *ours, *theirs, p.Stats().Corrections)
	}
}

func TestPlayRecoversFromAStall(t *testing.T) {
	for _, who := range []string{"server", "client", "link"} {
		t.Run(who, func(t *testing.T) {
			perTick, perFrame, mostPerFrame := map[int64]int{}, 0, 0
			steps := []netsync.StepFunc{walk, func(s *netsync.Step) {
				if s.Predicting {
					perFrame++
				} else {
					perTick[s.World.Tick()]++
				}
			}}
			g, w := newMatch(t, steps)
			p := play(g, steps, clean)
			netsync.SetInput(p, east)
			p.OnFrame = func() {
				mostPerFrame = max(mostPerFrame, perFrame)
				perFrame = 0
			}
			g.Run(2 * time.Second)

			before := w.Tick()
			map[string]func(time.Duration){"server": g.Stall, "client": p.Stall, "link": p.Link.Cut}[who](5 * time.Second)
			g.Run(5*time.Second + tick)
			if who == "server" && w.Tick()-before > 7 {
				t.Errorf("the server caught up %d ticks", w.Tick()-before)
			}
			g.Run(3 * time.Second)
			for tick, steps := range perTick {
				if steps > 15 {
					t.Errorf("tick %d ran %d steps", tick, steps)
				}
			}

			corrections, measured := p.Stats().Corrections, speeds(p, p.Avatar)
			g.Run(3 * time.Second)
			lead := body(p.World(), p.Avatar()).Position[0] - body(w, p.Peer().Avatar()).Position[0]
			if p.Err() != nil || mostPerFrame > 140 || p.Stats().Corrections != corrections || p.Delay() > 3*tick || lead < 0 || lead > 0.4*runSpeed {
				t.Errorf("up to %d steps in a frame; now %v ahead and %v behind, with %+v: %v", mostPerFrame, lead, p.Delay(), p.Stats(), p.Err())
			}
			if slowest, fastest := slices.Min((*measured)[1:]), slices.Max(*measured); slowest < 0.9*runSpeed || fastest > 1.1*runSpeed {
				t.Errorf("it now moves at %v to %v", slowest, fastest)
			}
		})
	}
}

func TestAControlledEntityIsPredictedToo(t *testing.T) {
	steps := []netsync.StepFunc{func(s *netsync.Step) {
		if car := body(s.World, ecs.Get[game.Turret](s.World, s.Entity).Target); car != nil {
			car.Position[0] += netsync.Input[game.Input](s).Move[0] / 3
		}
	}}
	g, w := newGame(t, netsync.ServerConfig{Steps: steps})
	car := spawn(t, w, game.KindCrate, 0)
	p := g.Join(netsync.ClientConfig{Steps: steps}, clean)
	p.Peer().SetAvatar(spawn(t, w, game.KindTower, 0, ecs.With(game.Turret{Target: car, Cooldown: 100})))
	p.Peer().Control(car)
	g.Settle()
	netsync.SetInput(p, east)
	g.Run(time.Second)
	if ours := body(p.World(), p.Mirrored(car)).Position[0]; ours <= body(w, car).Position[0] || p.Stats().Corrections != 0 {
		t.Errorf("the client has it at %v, with %+v", ours, p.Stats())
	}
	g.Server.SetOwner(car, nil)
	netsync.SetInput(p, game.Input{})
	g.Run(time.Second)
	g.Settle()
}

func TestAPuppetMovesExactlyAsAPlayerDoes(t *testing.T) {
	input := game.Input{Move: mgl32.Vec2{0.337, 7}, Aim: 12.34}
	var played []game.Body
	g, w := newMatch(t, []netsync.StepFunc{func(s *netsync.Step) { played = append(played, *body(s.World, s.Entity)) }, walk})
	netsync.SetInput(g.Connect(watching, perfect), input)
	g.RunUntil(func() bool { return len(played) > 50 })

	bot, puppet := spawn(t, w, game.KindPlayer, 0), netsync.NewPuppet(w, walk)
	netsync.SetInput(puppet, input)
	w.AddSystem("bot", func(tick ecs.Tick) { puppet.Run(tick, bot) })
	g.Run(10 * tick)
	if *body(w, bot) != played[50] || played[50].Velocity[1] != runSpeed {
		t.Errorf("the puppet is %+v, and the player was %+v", *body(w, bot), played[50])
	}
}

func TestRewindStopsAtItsLimit(t *testing.T) {
	var oldest ecs.Duration
	g, w := newGame(t, netsync.ServerConfig{
		MaxRewind: 300 * time.Millisecond, Steps: []netsync.StepFunc{func(s *netsync.Step) { oldest = max(oldest, s.View.Age()) }},
	})
	g.Join(watching, nettest.Conditions{RoundTrip: time.Second}).Peer().SetAvatar(spawn(t, w, game.KindPlayer, 0))
	g.Run(5 * time.Second)
	if oldest != 300*ecs.Millisecond {
		t.Errorf("it went back %v", oldest)
	}
}

func TestAnglesTurnTheShortWay(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	chest := spawn(t, w, game.KindChest, 0)
	up := mgl32.Vec3{0, 0, 1}
	body(w, chest).Yaw = 350
	ecs.Get[game.Bag](w, chest).Tilt = mgl32.QuatRotate(mgl32.DegToRad(350), up)
	p := g.Join(watching, clean)
	g.Settle()
	body(w, chest).Yaw = 10
	ecs.Get[game.Bag](w, chest).Tilt = mgl32.QuatRotate(mgl32.DegToRad(10), up)
	between := 0
	p.OnFrame = func() {
		e := p.Mirrored(chest)
		yaw := math.Remainder(float64(body(p.World(), e).Yaw), 360)
		facing := ecs.Get[game.Bag](p.World(), e).Tilt.Rotate(mgl32.Vec3{1, 0, 0})
		if tilt := math.Atan2(float64(facing[1]), float64(facing[0])) * 180 / math.Pi; math.Abs(yaw) > 10 || math.Abs(tilt-yaw) > 0.5 {
			t.Fatalf("the yaw is %v and the tilt %v", yaw, tilt)
		}
		if math.Abs(yaw) < 10 {
			between++
		}
	}
	g.Run(time.Second)
	if between < 4 {
		t.Errorf("only %d frames show it turning", between)
	}
}
