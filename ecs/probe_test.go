package ecs_test

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
)

func TestAProbeHearsMessagesBeforeTheirHandlers(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	tower, rocket := spawn(t, w, game.KindTower), spawn(t, w, game.KindRocket)
	var heard []string
	probe := ecs.Probe{Received: func(to ecs.Entity, m any) { heard = append(heard, fmt.Sprintf("%v %T", to, m)) }}
	w.Raw().SetProbe(probe)
	w.Raw().SetProbe(probe)

	game.SendDamage(w, tower, &game.Damage{Amount: 10})
	equal(t, "handled by an entity with no handler", game.SendDie(w, rocket), false)
	must(t, ecs.Add[game.Gun](w, tower)) // into a table that is newer than the probe
	game.SendDamage(w, tower, &game.Damage{Amount: 10})
	w.Raw().SetProbe(ecs.Probe{})
	game.SendDamage(w, tower, &game.Damage{Amount: 10})

	equal(t, "heard", fmt.Sprint(heard), fmt.Sprintf("[%v *testgame.Damage %[1]v *testgame.Damage]", tower))
	equal(t, "lost", ecs.Get[game.Health](w, tower).Lost, 15)
}

func TestAProbeTimesSystemsAndThinkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := ecs.NewWorld(nil)
		w.AddSystem("slow", func(ecs.Tick) { time.Sleep(3 * time.Millisecond) })
		w.AddSystem("first", func(ecs.Tick) { time.Sleep(time.Millisecond) }, ecs.Early)
		times := ""
		w.Raw().SetProbe(ecs.Probe{Timed: func(system string, took time.Duration) { times += fmt.Sprintf("%q %v ", system, took) }})
		w.Step()
		equal(t, "times", times, `"first" 1ms "" 0s "slow" 3ms `)
	})
}

func TestPostedWorkWakesAPausedLoop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := ecs.NewWorld(nil)
		loop, steps := ecs.NewLoop(w), 0
		stopCounting := loop.AfterStep(func() { steps++ })
		loop.SetPaused(true)
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go loop.Run(ctx)
		time.Sleep(time.Second + time.Millisecond)
		for _, work := range []func(){loop.Step, loop.Step, stopCounting, loop.Step} {
			loop.Post(work)
		}
		synctest.Wait()
		equal(t, "ticks", w.Tick(), 3)
		equal(t, "counted", steps, 2)
	})
}
