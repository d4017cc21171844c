package ecs_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
)

func TestThinkersCarryTheirRemainderAtAnyRate(t *testing.T) {
	for _, rate := range []int{1, 10, 20, 60} {
		w := ecs.NewWorld(game.Schema, ecs.Rate(rate))
		tower := spawn(t, w, game.KindTower)
		step(w, 10*rate)
		got := ecs.Get[game.Turret](w, tower)
		equal(t, fmt.Sprint(rate, " Hz"), *got, game.Turret{Cooldown: 125, Shots: 80, Scans: 40, Waited: 10 * ecs.Second})
	}
}

// Unvanquished's Average scheduler keeps the same pace, but may be early: 300, 500, 800, 1000.
func TestAThinkerRunsInTheFirstTickAfterItIsDue(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	tower := spawn(t, w, game.KindTower)
	game.TurretScan.Every(w, tower, 260)
	var ranAt []ecs.Time
	for range 13 {
		if w.Step(); int(ecs.Get[game.Turret](w, tower).Scans) > len(ranAt) {
			ranAt = append(ranAt, w.Now())
		}
	}
	equal(t, "it ran at", fmt.Sprintf("%d", ranAt), "[300 600 800 1100 1300]")
}

func TestThinkerControl(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	var tower ecs.Entity
	w.Batch(func() {
		tower = spawn(t, w, game.KindTower)
		game.TurretShoot.Stop(w, tower)
		game.TurretScan.Every(w, tower, ecs.Second)
		game.TurretExplode.Once(w, tower, 3050)
	})
	step(w, 20)
	equal(t, "after 2 s", *ecs.Get[game.Turret](w, tower), game.Turret{Cooldown: 125, Scans: 2})

	ecs.Get[game.Turret](w, tower).Cooldown = 0
	game.TurretShoot.Start(w, tower)
	step(w, 10)
	equal(t, "with no period, shots", ecs.Get[game.Turret](w, tower).Shots, 10)
	due, _ := game.TurretExplode.Due(w, tower)
	equal(t, "due", due, 3050)
	step(w, 1)
	equal(t, "alive", w.Alive(tower), false)

	crate := spawn(t, w, game.KindCrate)
	game.TurretExplode.Once(w, crate, 1)
	step(w, 5)
	equal(t, "an entity with no turret", w.Alive(crate), true)
}

func TestSystemOrder(t *testing.T) {
	w := ecs.NewWorld(nil)
	var ran []string
	add := func(name string, options ...ecs.SystemOption) {
		w.AddSystem(name, func(ecs.Tick) { ran = append(ran, name) }, options...)
	}
	add("late", ecs.Late)
	add("c", ecs.After("b"))
	add("b")
	add("a", ecs.Before("b"))
	add("early", ecs.Early)
	w.Step()
	equal(t, "order", strings.Join(ran, " "), "early a b c late")

	wantPanic(t, `already a system named "a"`, func() { add("a") })
	add("typo", ecs.After("nothing"))
	wantPanic(t, `"nothing", which does not exist`, w.Step)
	add("nothing", ecs.After("late"))
	wantPanic(t, "must run after the next", w.Step)
}

func TestLoopPace(t *testing.T) {
	loop := ecs.NewLoop(ecs.NewWorld(nil))
	equal(t, "250 ms", loop.Advance(250*time.Millisecond), 2)
	equal(t, "fraction", loop.Fraction(), 0.5)
	equal(t, "the remainder", loop.Advance(50*time.Millisecond), 1)
	equal(t, "a stall", loop.Advance(time.Hour), 5)
	loop.SetSpeed(4)
	equal(t, "fast", loop.Advance(100*time.Millisecond), 4)
	loop.SetPaused(true)
	equal(t, "paused", loop.Advance(time.Second), 0)
	loop.SetPaused(false)
	equal(t, "nothing is owed for a pause", loop.Advance(0), 0)
}

func TestLoopRunsOnTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := ecs.NewWorld(nil)
		ctx, cancel := context.WithTimeout(t.Context(), 3050*time.Millisecond)
		defer cancel()
		ecs.NewLoop(w).Run(ctx)
		equal(t, "ticks", w.Tick(), 30)
	})
}

type idleWorld struct {
	*ecs.World
	idles int
}

func (w *idleWorld) Idle() { w.idles++ }

func TestAPausedLoopStandsStill(t *testing.T) {
	w := &idleWorld{World: ecs.NewWorld(nil)}
	loop := ecs.NewLoop(w)
	w.AddSystem("breakpoint", func(t ecs.Tick) { loop.SetPaused(t.Number == 2) })
	equal(t, "ticks up to the pause", loop.Advance(450*time.Millisecond), 2)
	for range 7 {
		loop.Advance(30 * time.Millisecond)
		equal(t, "fraction", loop.Fraction(), 0.5)
	}
	equal(t, "idles", w.idles, 2)
	loop.SetPaused(false)
	equal(t, "resumed", loop.Advance(50*time.Millisecond), 1)
}

func TestAPausedLoopIdlesOnTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := &idleWorld{World: ecs.NewWorld(nil)}
		loop := ecs.NewLoop(w)
		loop.SetSpeed(3)
		loop.SetPaused(true)
		time.AfterFunc(1050*time.Millisecond, func() { loop.SetPaused(false) })
		ctx, cancel := context.WithTimeout(t.Context(), 2010*time.Millisecond)
		defer cancel()
		loop.Run(ctx)
		equal(t, "idles", w.idles, 10)
		equal(t, "ticks", w.Tick(), 30)
	})
}

// pacedWorld logs what a loop tells a Pacer.
type pacedWorld struct {
	*ecs.World
	now time.Duration
	log []string
}

func (w *pacedWorld) Elapse(elapsed time.Duration, _ float64, _ bool) { w.now += elapsed }
func (w *pacedWorld) Step()                                           { w.log = append(w.log, "step at "+w.now.String()) }
func (w *pacedWorld) Idle()                                           { w.log = append(w.log, "idle at "+w.now.String()) }

func TestAPacerGetsTheRealTimeOfEachTickAndIdlesBetweenSlowOnes(t *testing.T) {
	w := &pacedWorld{World: ecs.NewWorld(nil)}
	loop := ecs.NewLoop(w)
	loop.SetSpeed(2)
	loop.Advance(100 * time.Millisecond)
	loop.SetSpeed(0.4)
	for range 3 {
		loop.Advance(loop.UntilNext())
	}
	loop.SetPaused(true)
	loop.Advance(220 * time.Millisecond)
	equal(t, "log", strings.Join(w.log, ", "), "step at 50ms, step at 100ms, idle at 200ms, idle at 300ms, step at 350ms, idle at 450ms, idle at 550ms")
	equal(t, "time", w.now, 570*time.Millisecond)
}
