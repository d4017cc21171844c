package netsync_test

import (
	"slices"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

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
		g.Run(time.Duration(1.5 / speed * float64(time.Second)))
		if presses != 20 || p.Err() != nil {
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
		g.Run(3 * time.Second)
		if presses != 0 || p.Stats().Corrections != 0 || p.Paused() {
			t.Errorf("at %d Hz %d presses acted, with %+v", rate, presses, p.Stats())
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

func TestNoPressIsLostWhenTheLoopSpeedsUp(t *testing.T) {
	for _, change := range [][2]float64{{1, 2}, {1, 4}, {0.1, 1}} {
		presses := 0
		steps := countPresses(&presses)
		g, _ := newMatch(t, steps)
		p := play(g, steps, nettest.Conditions{RoundTrip: 3 * tick})
		g.Loop.SetSpeed(change[0])
		g.Run(8 * time.Second)
		for i := range 20 {
			if i == 5 {
				g.Loop.SetSpeed(change[1])
			}
			press(p, game.Input{})
			g.Run(tick)
		}
		g.Run(5 * time.Second)
		if presses != 20 {
			t.Errorf("from speed %v to %v, %d of 20 presses ran", change[0], change[1], presses)
		}
	}
}

func TestInputActsFromFarAwayAndAtFewFramesASecond(t *testing.T) {
	for _, c := range []struct {
		roundTrip time.Duration
		frameRate int
		least     float32 // share of the time that the player runs
	}{{4 * time.Second, 60, 0.99}, {tick, 4, 0.99}, {tick, 3, 0.5}, {tick, 2, 0.3}} {
		g, w := newMatch(t, walking)
		p := play(g, walking, nettest.Conditions{RoundTrip: c.roundTrip})
		p.FrameRate = c.frameRate
		netsync.SetInput(p, east)
		g.Run(20 * time.Second)
		start := body(w, p.Peer().Avatar()).Position[0]
		g.Run(20 * time.Second)
		if share := (body(w, p.Peer().Avatar()).Position[0] - start) / (20 * runSpeed); share < c.least {
			t.Errorf("with %+v it runs %.2f of the way", c, share)
		}
	}
}

func TestReconnectingDoesNotHoldOffNeutralInput(t *testing.T) {
	ran := 0
	g, _ := newMatch(t, []netsync.StepFunc{func(*netsync.Step) { ran++ }})
	p := play(g, nil, clean)
	g.Run(3 * time.Second)
	p.Stall(time.Hour)
	ran = 0
	for range 10 {
		p.Reconnect()
		g.Run(time.Second)
	}
	if ran < 480 {
		t.Errorf("%d steps ran in the time of 500", ran)
	}
}
