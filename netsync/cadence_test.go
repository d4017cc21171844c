package netsync_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// uneven is a frame rate that changes on every frame.
const uneven = -1

// inputTrial is a player who runs, and presses fire now and then.
type inputTrial struct {
	rate, frameRate int
	speed           float64
	link            nettest.Conditions
}

// inputFigures are the sums over some trials.
type inputFigures struct {
	pressed, ran      int
	delay             time.Duration // from presses to their steps on the server
	late, corrections int64
	datagrams         int
}

func (f *inputFigures) play(t *testing.T, trial inputTrial, seed uint64, length time.Duration) {
	var g *nettest.Game
	var pressedAt []time.Time
	steps := []netsync.StepFunc{walk, func(s *netsync.Step) {
		if input := netsync.Input[game.Input](s); input.Fire && !s.Predicting {
			f.ran++
			f.delay += g.Network.Now().Sub(pressedAt[int(input.Aim)])
		}
	}}
	g, _ = newMatch(t, steps, ecs.Rate(trial.rate))
	g.Network = nettest.NewNetwork(seed)
	random := rand.New(rand.NewPCG(seed, 1))
	g.Run(time.Duration(random.Int64N(int64(tick))))
	p := play(g, steps, trial.link)
	g.Loop.SetSpeed(trial.speed)
	g.Run(2 * time.Second)

	next, end := g.Network.Now().Add(time.Second), g.Network.Now().Add(length-3*time.Second)
	p.OnFrame = func() {
		p.FrameRate = trial.frameRate
		if trial.frameRate == uneven {
			p.FrameRate = 20 + random.IntN(100)
		}
		input := game.Input{Move: east.Move, Aim: float32(len(pressedAt))}
		netsync.SetInput(p, input)
		if now := g.Network.Now(); now.After(next) && now.Before(end) {
			press(p, input)
			pressedAt = append(pressedAt, now)
			next = now.Add(300*time.Millisecond + time.Duration(random.Int64N(int64(tick))))
		}
	}
	p.Link.ToServer.Watch = func([]byte, bool) { f.datagrams++ }
	before := p.Peer().Stats()
	g.Run(length)
	f.pressed += len(pressedAt)
	f.late += p.Peer().Stats().LateInputs - before.LateInputs
	f.corrections += p.Peer().Stats().Corrections - before.Corrections
}

// The delays are those of a client that sends a datagram with every step, and chance moves them by up to 4%.
// On a lossy link such a client has a few late steps too, of the 12,000 here.
func TestInputIsTimedToTheTickAndComesNoLater(t *testing.T) {
	const seeds, length = 4, time.Minute
	link := func(loss float64) nettest.Conditions {
		return nettest.Conditions{RoundTrip: tick, Jitter: 20 * time.Millisecond, Loss: loss}
	}
	for _, c := range sampled([]struct {
		inputTrial
		delay     time.Duration // in milliseconds
		late      int64
		datagrams float64 // in a second
	}{
		{inputTrial{1, 60, 1, link(0)}, 603, 0, 13},
		{inputTrial{1, 60, 1, link(0.05)}, 604, 5, 15},
		{inputTrial{7, 144, 1, link(0)}, 188, 0, 24},
		{inputTrial{15, 60, 1, link(0)}, 146, 0, 38},
		{inputTrial{60, 60, 1, link(0.05)}, 134, 5, 58},
		{inputTrial{240, 60, 1, link(0.2)}, 154, 5, 61},
		{inputTrial{10, 60, 0.3, link(0.05)}, 424, 5, 20},
		{inputTrial{10, 60, 3, link(0.05)}, 133, 5, 61},
		{inputTrial{10, 60, 1, nettest.Conditions{RoundTrip: 2 * time.Second}}, 1111, 0, 52},
		{inputTrial{10, 12, 1, link(0)}, 162, 10, 13},
		{inputTrial{10, 30, 1, link(0.05)}, 177, 5, 31},
		{inputTrial{10, uneven, 1, link(0)}, 168, 0, 24},
		{inputTrial{10, uneven, 1, link(0.05)}, 182, 5, 40},
		{inputTrial{10, 60, 1, link(0.2)}, 190, 5, 52},
		{inputTrial{10, 60, 1, link(0.05)}, 165, 5, 43},
		{inputTrial{10, 60, 1, link(0)}, 156, 0, 24},
		{inputTrial{10, 50, 1, perfect}, 94, 0, 22},
	}) {
		t.Run(fmt.Sprint(c.rate, " Hz, ", c.frameRate, " frames, speed ", c.speed, ", loss ", c.link.Loss), func(t *testing.T) {
			var f inputFigures
			for seed := range uint64(seeds) {
				f.play(t, c.inputTrial, seed, length)
			}
			delay := f.delay / time.Duration(f.ran)
			datagrams := float64(f.datagrams) / (seeds * length).Seconds()
			t.Logf("%v from a press to its step, %.1f datagrams a second, %+v", delay, datagrams, f)
			if f.ran != f.pressed || f.corrections > 0 || f.late > c.late || delay > c.delay*time.Millisecond*104/100 || datagrams > c.datagrams {
				t.Fail()
			}
		})
	}
}

func TestOneLostDatagramDelaysNoInput(t *testing.T) {
	for roundTrip := time.Duration(0); roundTrip < tick; roundTrip += 13 * time.Millisecond {
		// Each loss is the first, so the server has asked for no more copies than a clean link gets.
		for moment := time.Duration(0); moment < tick; moment += tick / 5 {
			g, _ := newMatch(t, walking)
			p := play(g, walking, nettest.Conditions{RoundTrip: roundTrip})
			netsync.SetInput(p, east)
			g.Run(25*time.Second + 3*roundTrip + moment)
			p.Link.ToServer.DropNext(1)
			g.Run(time.Second)
			if stats := p.Peer().Stats(); stats.LateInputs+stats.Corrections != 0 {
				t.Errorf("with a round trip of %v, a loss at %v gives %+v", roundTrip, moment, stats)
			}
		}
	}
}

func TestAnOutageOfSevenStepsLosesNoInput(t *testing.T) {
	for moment := time.Duration(0); moment < tick; moment += tick / 10 {
		presses := 0
		steps := countPresses(&presses)
		g, _ := newMatch(t, steps)
		p := play(g, steps, nettest.Conditions{RoundTrip: 3 * tick})
		g.Run(20*time.Second + moment)
		p.Link.ToServer.Cut(140 * time.Millisecond)
		press(p, east)
		g.Run(2 * time.Second)
		if presses != 1 || p.Stats().Corrections != 0 {
			t.Errorf("after an outage at %v, %d presses ran, with %+v", moment, presses, p.Stats())
		}
	}
}

func TestAnAcknowledgementThatCanMakeATickDoes(t *testing.T) {
	// Up to a frame of the client's passes before it reads, and it knows the tick's time to half a step.
	const slowest = tick - time.Second/144 - 10*time.Millisecond
	for roundTrip := time.Duration(0); roundTrip < slowest; roundTrip += 4 * time.Millisecond {
		g, _ := newMatch(t, walking)
		p := play(g, walking, nettest.Conditions{RoundTrip: roundTrip})
		p.FrameRate = 144
		g.Run(10 * time.Second)
		for range 100 {
			g.Tick()
			// The log keeps the newest acknowledged frame, and the one just sent.
			if waiting := netsync.Waiting(p.Peer()); waiting > 2 {
				t.Fatalf("with a round trip of %v, %d frames wait", roundTrip, waiting)
			}
		}
	}
}

func TestInputFollowsAChangeOfRoundTrip(t *testing.T) {
	lead := func(g *nettest.Game, p *nettest.Player) float32 {
		g.Run(time.Minute)
		g.Tick()
		return (body(p.World(), p.Avatar()).Position[0] - body(g.Server.World(), p.Peer().Avatar()).Position[0]) / runSpeed
	}
	g, _ := newMatch(t, walking)
	p := play(g, walking, clean)
	netsync.SetInput(p, east)
	first := lead(g, p)
	p.Link.RoundTrip += 120 * time.Millisecond
	longer := lead(g, p)
	p.Link.RoundTrip = clean.RoundTrip
	again := lead(g, p)
	if longer-first < 0.04 || longer-first > 0.08 || again-first > 0.02 || p.Stats().Corrections != 0 {
		t.Errorf("the client is ahead by %v, %v and %v s, with %+v", first, longer, again, p.Stats())
	}
}
