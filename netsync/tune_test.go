package netsync_test

import (
	"slices"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/gensupport"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
)

func TestTuningSwitchesBothSidesOnTheSameStep(t *testing.T) {
	// The avatar's speed comes from a kind, and from a replicated parameter of its own that follows its kind.
	steps := []netsync.StepFunc{func(s *netsync.Step) {
		speed := ecs.OfKind[game.Health](s.World, game.KindCrate).MaxHealth + ecs.Get[game.Health](s.World, s.Entity).MaxHealth
		body(s.World, s.Entity).Position[0] += netsync.Input[game.Input](s).Move[0] * speed * s.Seconds()
	}}
	tuned := otherPackage(func(*gensupport.Field) {})
	tuned.AmendKinds = append(tuned.AmendKinds, gensupport.KindAmendment{Kind: game.KindPlayer, Components: tuned.AmendKinds[0].Components})
	tuned.AmendFields[0].Default = game.HealthValues{Lost: ecs.Some[float32](2)}.Apply

	for _, rate := range []int{10, 60} {
		g, w := newMatch(t, steps, ecs.Rate(rate))
		follower, own := spawn(t, w, game.KindCrate, 0), spawn(t, w, game.KindCrate, 0, ecs.With(game.Health{MaxHealth: 5}))
		p := play(g, steps, clean)
		netsync.SetInput(p, east)
		g.Run(time.Second)
		if g.Server.Tune([]uint64{1}) == nil {
			t.Error("it took too few values")
		}
		check(t, g.Server.Tune(ecs.NewWorld(tuned.Schema()).Raw().Values()))
		meanwhile := g.Join(watching, clean)
		g.Run(time.Second)

		// Baselines stay as they were, for late joiners and for new shapes.
		late, fresh := g.Join(watching, clean), spawn(t, w, game.KindRocket, 0)
		check(t, ecs.Add[game.Health](w, fresh))
		netsync.SetInput(p, game.Input{})
		g.Run(time.Second)
		g.Settle()
		for _, m := range []*ecs.World{w, p.World(), meanwhile.World(), late.World()} {
			if got := ecs.OfKind[game.Health](m, game.KindCrate).MaxHealth; got != 77 {
				t.Errorf("at %d Hz a world has %v", rate, got)
			}
		}
		health := func(e ecs.Entity) game.Health { return *ecs.Get[game.Health](late.World(), late.Mirrored(e)) }
		if health(follower).MaxHealth != 77 || health(own).MaxHealth != 5 || health(fresh).Lost != 2 || p.Stats().Corrections != 0 {
			t.Errorf("at %d Hz: %v, %v and %v, with %+v", rate, health(follower), health(own), health(fresh), p.Stats())
		}
	}
}

func TestCostsAddUpToWhatIsSent(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	chest := spawn(t, w, game.KindChest, 0, onTeam(1))
	w.AddSystem("fill", func(ecs.Tick) {
		ecs.Get[game.Bag](w, chest).Count = w.Rand().Uint64()
		game.EmitImpact(w, chest, game.Impact{})
	})
	p := g.Join(watching, clean)
	g.Run(time.Second)
	g.Server.CountCosts(true)
	total := -8 * p.Peer().Stats().Sent
	g.Run(100 * tick)
	total += 8 * p.Peer().Stats().Sent

	costs := g.Server.Costs()
	for _, c := range costs {
		total -= c.Bits
	}
	events := slices.ContainsFunc(costs, func(c netsync.Cost) bool { return c.Field == "unreliable events" })
	if first := costs[0]; total != 0 || !events || first.Component != "testgame.Bag" || first.Field != "count" || first.Bits < 6000 || first.Bits > 8000 {
		t.Errorf("%d bits are left over from %v", total, costs)
	}
	p.Peer().SetTeam(1)
	if p.Peer().Knows(chest) != ecs.Everyone {
		t.Errorf("before the next tick it knows %v", p.Peer().Knows(chest))
	}
	g.Tick()
	if p.Peer().Knows(chest) != ecs.Teammates || p.Peer().Knows(ecs.None) != ecs.Nobody {
		t.Errorf("after it, %v", p.Peer().Knows(chest))
	}
}
