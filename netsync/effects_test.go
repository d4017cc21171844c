package netsync_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
)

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
	g.Run(7 * time.Second)
	if played < 25 || int64(len(*chats)) < w.Tick()-from-3 {
		t.Errorf("%d effects and %d reliable events played", played, len(*chats))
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

func TestAnUnpredictedEffectIsNotTakenForAPredictedOne(t *testing.T) {
	for _, stepsApart := range []int64{0, 5, -5} {
		var first int64
		steps := []netsync.StepFunc{func(s *netsync.Step) {
			if first == 0 && netsync.Input[game.Input](s).Fire {
				first = s.Number + 10
			}
			if s.Number == first && !s.Predicting {
				netsync.Effect(s, s.Entity, game.Impact{At: mgl32.Vec3{1}, Victim: s.Entity})
			}
			if s.Number == first+stepsApart {
				netsync.Effect(s, s.Entity, game.Impact{At: mgl32.Vec3{2}, Victim: s.Entity})
			}
		}}
		g, _ := newMatch(t, steps)
		p := play(g, steps, clean)
		g.Run(time.Second)
		played := collect[game.Impact](p)
		press(p, game.Input{})
		g.Run(2 * time.Second)
		want := []game.Impact{{At: mgl32.Vec3{2}, Victim: p.Avatar()}, {At: mgl32.Vec3{1}, Victim: p.Avatar()}}
		if !slices.Equal(*played, want) {
			t.Errorf("%d steps apart, it plays %v", stepsApart, *played)
		}
	}
}

func TestRapidEffectsPlayOnceThoughTheServerRunsEachLater(t *testing.T) {
	var first int64
	steps := []netsync.StepFunc{func(s *netsync.Step) {
		if first == 0 && netsync.Input[game.Input](s).Fire {
			first = s.Number
		}
		since := s.Number - first
		if !s.Predicting {
			since -= 3
		}
		if first != 0 && since >= 0 && since < 100 && since%5 == 0 {
			netsync.Effect(s, s.Entity, game.Fired{})
		}
	}}
	g, _ := newMatch(t, steps)
	p := play(g, steps, clean)
	g.Run(time.Second)
	played := collect[game.Fired](p)
	press(p, game.Input{})
	g.Run(4 * time.Second)
	if len(*played) != 20 {
		t.Errorf("it plays %d of 20", len(*played))
	}
}
