package netsync_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
)

func TestWhoSeesWhat(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{
		Radius:  100,
		Visible: func(_ *netsync.Peer, _ ecs.Entity, at mgl32.Vec3) bool { return at[0] != 13 },
	})
	p := g.Join(watching, clean)
	p.Peer().SetTeam(1)
	p.Peer().SetViewpoint(mgl32.Vec3{})
	never := func(*netsync.Peer, ecs.Entity) bool { return false }
	for name, c := range map[string]struct {
		rule        netsync.Rule
		x           float32
		team        uint8
		owned, seen bool
	}{
		"near":             {x: 99, seen: true},
		"far":              {x: 101},
		"behind a wall":    {x: 13},
		"filtered":         {rule: netsync.Rule{Filter: never}},
		"always":           {rule: netsync.Rule{Interest: netsync.Always}, x: 1e6, seen: true},
		"always, walled":   {rule: netsync.Rule{Interest: netsync.Always}, x: 13, seen: true},
		"teammate":         {rule: netsync.Rule{Interest: netsync.Teammates}, x: 1e6, team: 1, seen: true},
		"enemy":            {rule: netsync.Rule{Interest: netsync.Teammates}, team: 2},
		"near enemy":       {rule: netsync.Rule{Interest: netsync.Teammates | netsync.Nearby}, team: 2, seen: true},
		"another's":        {rule: netsync.Rule{Interest: netsync.OwnerOnly}, team: 1},
		"own, far, hidden": {rule: netsync.Rule{Interest: netsync.OwnerOnly, Filter: never}, x: 1e6, owned: true, seen: true},
	} {
		e := spawn(t, w, game.KindChest, c.x, onTeam(c.team))
		g.Server.SetRule(e, c.rule)
		if c.owned {
			g.Server.SetOwner(e, p.Peer())
		}
		g.Settle()
		if (p.Mirrored(e) != ecs.None) != c.seen || p.Peer().Sees(e) != c.seen {
			t.Errorf("%s: seen should be %v", name, c.seen)
		}
	}
}

func TestAChangeOfAudienceSendsAndClearsFields(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	chest := spawn(t, w, game.KindChest, 0, onTeam(1), ecs.With(game.Bag{Open: true, Perks: 3, Secret: 42}))
	p := g.Join(watching, internet)
	expect := func(perks game.Perks, secret int64) {
		t.Helper()
		g.Settle()
		if bag := ecs.Get[game.Bag](p.World(), p.Mirrored(chest)); !bag.Open || bag.Perks != perks || bag.Secret != secret {
			t.Errorf("perks %v and secret %v", bag.Perks, bag.Secret)
		}
	}
	expect(0, 0)
	p.Peer().SetTeam(1)
	expect(3, 0)
	g.Server.SetOwner(chest, p.Peer())
	expect(3, 42)
	g.Server.SetOwner(chest, nil)
	expect(3, 0)
	ecs.Get[game.Side](w, chest).Team = 2
	expect(0, 0)
}

func TestASpectatorSeesFromWhatItFollows(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{Radius: 10})
	here, there := spawn(t, w, game.KindCrate, 0), spawn(t, w, game.KindCrate, 1000)
	p := g.Join(watching, clean)
	for _, followed := range []ecs.Entity{ecs.None, here, there} {
		p.Peer().Follow(followed)
		g.Settle()
		for _, e := range []ecs.Entity{here, there} {
			if (p.Mirrored(e) != ecs.None) != (e == followed) {
				t.Errorf("following %v, it is wrong about %v", followed, e)
			}
		}
	}
}

func TestTenThousandEntitiesStreamInByPriorityAndNoneStarves(t *testing.T) {
	const budget = 25_000
	g, w := newGame(t, netsync.ServerConfig{Radius: 1000, Budget: budget, Rules: map[ecs.Kind]netsync.Rule{game.KindTower: {Priority: 10}}})
	drift(w)
	var all []ecs.Entity
	for i := range 10_000 {
		kind := game.KindCrate
		if i%100 == 99 {
			kind = game.KindTower
		}
		all = append(all, spawn(t, w, kind, float32(i*7919%10_000)/20))
		body(w, all[i]).Velocity[1] = 1 + float32(i%7) // so that every one always has news
	}
	p := g.Connect(immediate, clean)
	p.FrameRate = 10
	entered, updated, longestWait := map[ecs.Entity]int64{}, map[ecs.Entity]int64{}, int64(0)
	netsync.OnChange(p.Client, func(e ecs.Entity, was, _ *game.Body) {
		if was == nil {
			entered[e] = w.Tick()
		} else {
			longestWait = max(longestWait, w.Tick()-updated[e])
		}
		updated[e] = w.Tick()
	})
	g.RunUntil(p.Joined)
	p.Peer().SetViewpoint(mgl32.Vec3{-400, 0, 0})
	before := p.Peer().Stats().Sent
	g.Run(20 * time.Second)

	var towers, near, far []int64
	for _, e := range all {
		arrival, ok := entered[p.Mirrored(e)]
		longestWait = max(longestWait, w.Tick()-updated[p.Mirrored(e)])
		switch x := body(w, e).Position[0]; {
		case !ok:
			t.Fatalf("%v never arrived", e)
		case w.KindOf(e) == game.KindTower:
			towers = append(towers, arrival)
		case x < 100:
			near = append(near, arrival)
		case x > 400:
			far = append(far, arrival)
		}
	}
	sent := p.Peer().Stats().Sent - before
	t.Logf("towers by tick %d, near by %d, far from %d to %d; the longest wait is %d ticks; %d bytes a second",
		slices.Max(towers), slices.Max(near), slices.Min(far), slices.Max(far), longestWait, sent/20)
	if slices.Max(towers) > slices.Min(near)+1 || slices.Max(near) > slices.Min(far) || longestWait > 100 || sent > 20*budget*102/100 {
		t.Fail()
	}
}
