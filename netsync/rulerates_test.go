package netsync_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

const crateSpeed = 20

// ruled gives every kind that these tests use one rule.
func ruled(rule netsync.Rule) map[ecs.Kind]netsync.Rule {
	return map[ecs.Kind]netsync.Rule{game.KindCrate: rule, game.KindPlayer: rule, game.KindChest: rule}
}

// launch spawns a crate that moves east.
func launch(t testing.TB, w *ecs.World, x float32) ecs.Entity {
	crate := spawn(t, w, game.KindCrate, x)
	body(w, crate).Velocity[0] = crateSpeed
	return crate
}

func TestAnEntityAtALowRateIsDrawnSteadilyAndHit(t *testing.T) {
	type rates struct{ ticks, sends, entity int }
	for _, c := range sampled([]rates{{10, 0, 2}, {10, 5, 3}, {50, 0, 7}, {64, 20, 4}, {128, 0, 30}, {60, 0, 5}}) {
		for name, link := range map[string]nettest.Conditions{"clean": clean, "lossy": internet} {
			t.Run(fmt.Sprintf("%+v, %s", c, name), func(t *testing.T) {
				var targets [2]ecs.Entity
				shots, hits := 0, 0
				steps := []netsync.StepFunc{walk, func(s *netsync.Step) {
					if input := netsync.Input[game.Input](s); input.Fire && !s.Predicting {
						past, _ := netsync.Rewind[game.Body](s.View, targets[int(input.Move[1])])
						shots++
						if math.Abs(math.Remainder(float64(past.Position[0]-input.Aim), 360)) < 0.05 {
							hits++
						}
					}
				}}
				config := netsync.ServerConfig{Steps: steps, SendRate: c.sends, MaxRewind: 2 * time.Second, Rules: ruled(netsync.Rule{SendRate: c.entity})}
				g, w := newRatedMatch(t, c.ticks, config)
				running, other := play(g, steps, clean), play(g, steps, link)
				netsync.SetInput(running, east)
				targets = [2]ecs.Entity{launch(t, w, 0), running.Peer().Avatar()}
				g.Run(10 * time.Second)

				target := 0
				other.OnFrame = func() {
					target = 1 - target
					aim := body(other.World(), other.Mirrored(targets[target])).Position[0]
					netsync.SetInput(other, game.Input{Move: mgl32.Vec2{0, float32(target)}, Aim: aim, Fire: true})
				}
				ofCrate := speeds(other, func() ecs.Entity { return other.Mirrored(targets[0]) })
				ofRunner := speeds(other, func() ecs.Entity { return other.Mirrored(targets[1]) })
				g.Run(20 * time.Second)
				wantSteady(t, "a crate", *ofCrate, crateSpeed)
				wantSteady(t, "a player", *ofRunner, runSpeed)
				if shots < 900 || hits*100 < shots*99 || running.Stats().Corrections != 0 {
					t.Errorf("%d of %d shots hit, and the runner has %+v", hits, shots, running.Stats())
				}
			})
		}
	}
}

func TestAnEntityIsDrawnSteadilyAsItPassesFromFarToNearAndBack(t *testing.T) {
	for _, tickRate := range []int{10, 60} {
		var crate ecs.Entity
		var worstNear, worstMiss float64
		steps := []netsync.StepFunc{func(s *netsync.Step) {
			if input := netsync.Input[game.Input](s); input.Fire && !s.Predicting {
				past, _ := netsync.Rewind[game.Body](s.View, crate)
				miss := math.Abs(math.Remainder(float64(past.Position[0]-input.Aim), 360))
				worstMiss = max(worstMiss, miss)
				if mgl32.Abs(past.Position[0]) < 100 {
					worstNear = max(worstNear, miss)
				}
			}
		}}
		g, w := newRatedMatch(t, tickRate, netsync.ServerConfig{Steps: steps, Radius: 1000, Rules: ruled(netsync.Rule{FarSendRate: 4, Far: 300})})
		p := play(g, steps, clean)
		crate = launch(t, w, -400)
		g.Run(3 * time.Second)
		p.OnFrame = func() {
			netsync.SetInput(p, game.Input{Aim: body(p.World(), p.Mirrored(crate)).Position[0], Fire: true})
		}
		drawn := speeds(p, func() ecs.Entity { return p.Mirrored(crate) })
		g.Run(37 * time.Second)
		wantSteady(t, fmt.Sprint("at ", tickRate, " Hz, a passing crate"), *drawn, crateSpeed)
		if worstMiss > 0.03*crateSpeed || worstNear > 0.02 {
			t.Errorf("at %d Hz a shot misses by %v, and from near by %v", tickRate, worstMiss, worstNear)
		}

		// The viewer jumps, so that the whole lag goes and comes at once.
		for _, distance := range []float32{100, -400} {
			p.Peer().SetViewpoint(body(w, crate).Position.Add(mgl32.Vec3{distance, 0, 0}))
			g.Run(8 * time.Second)
		}
		wantSteady(t, fmt.Sprint("at ", tickRate, " Hz, a crate whose viewer jumps"), *drawn, crateSpeed)
	}
}

// bytesOfWanderers returns what a client is sent in a second for entities that turn at random, some distance away.
func bytesOfWanderers(t *testing.T, config netsync.ServerConfig, distance float32) int64 {
	config.Radius = 1000
	g, w := newRatedMatch(t, 60, config)
	var crates []ecs.Entity
	for range 100 {
		crates = append(crates, spawn(t, w, game.KindCrate, distance))
	}
	w.AddSystem("turn", func(ecs.Tick) {
		for _, e := range crates {
			b := body(w, e)
			b.Yaw += 4*w.Rand().Float32() - 2
			b.Velocity = mgl32.Rotate2D(mgl32.DegToRad(b.Yaw)).Mul2x1(mgl32.Vec2{0, runSpeed}).Vec3(0)
		}
	})
	p := play(g, walking, clean)
	g.Run(6 * time.Second)
	before := p.Peer().Stats().Sent
	g.Run(4 * time.Second)
	return (p.Peer().Stats().Sent - before) / 4
}

func TestLowerRatesSaveBytes(t *testing.T) {
	full := bytesOfWanderers(t, netsync.ServerConfig{}, 0)
	far := netsync.ServerConfig{Rules: ruled(netsync.Rule{FarSendRate: 5, Far: 500})}
	for _, c := range []struct {
		name        string
		config      netsync.ServerConfig
		distance    float32
		least, most float64
	}{
		{"a client's rate of 20", netsync.ServerConfig{SendRate: 20}, 0, 0.2, 0.5},
		{"a rule's rate of 10", netsync.ServerConfig{Rules: ruled(netsync.Rule{SendRate: 10})}, 0, 0.1, 0.3},
		{"a far rate of 5, from far", far, 600, 0.05, 0.2},
		{"a far rate of 5, from near", far, 0, 1, 1},
	} {
		bytes := bytesOfWanderers(t, c.config, c.distance)
		t.Logf("%s takes %d bytes in a second, and every tick %d", c.name, bytes, full)
		if share := float64(bytes) / float64(full); share < c.least || share > c.most {
			t.Errorf("%s takes %.2f of the bytes", c.name, share)
		}
	}
}

// Past 64 clients, records are shared and take another way into their packets.
func TestACrowdGetsEntitiesAtTheirRatesAndDrawsThemSteadily(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{MaxClients: 66, Rules: ruled(netsync.Rule{SendRate: 2})})
	drift(w)
	p, changes := g.Connect(watching, clean), 0
	for range 65 {
		g.Connect(immediate, perfect).FrameRate = 10
	}
	g.Run(time.Second)
	var last ecs.Entity
	for range 10 {
		last = launch(t, w, 0)
	}
	g.Run(3 * time.Second)
	netsync.OnChange(p.Client, func(ecs.Entity, *game.Body, *game.Body) { changes++ })
	drawn := speeds(p, func() ecs.Entity { return p.Mirrored(last) })
	g.Run(3 * time.Second)
	wantSteady(t, "a crate", *drawn, crateSpeed)
	if changes != 10*2*3 {
		t.Errorf("ten crates change %d times in 3 s", changes)
	}
}

func TestWhatALowRateNeverHoldsBack(t *testing.T) {
	g, w := newRatedMatch(t, 50, netsync.ServerConfig{Radius: 100, Rules: ruled(netsync.Rule{SendRate: 1})})
	p := g.Join(immediate, perfect)
	p.FrameRate = 200
	g.Run(time.Second)
	var chest ecs.Entity
	nudge := func() { ecs.Get[game.Bag](w, chest).Count++ }
	arrives := func(change func()) bool {
		change()
		g.Tick()
		g.Run(10 * time.Millisecond)
		return netsync.Verify(p.Peer(), p.Client) == nil
	}
	for name, change := range map[string]func(){
		"an entry":         func() { w.Despawn(chest); chest = spawn(t, w, game.KindChest, 0) },
		"a death":          func() { w.Despawn(chest) },
		"leaving":          func() { body(w, chest).Position[0] = 500 },
		"a new audience":   func() { p.Peer().SetTeam(1) },
		"a new component":  func() { check(t, ecs.Add[game.Marker](w, chest)) },
		"a teleport":       func() { g.Server.Teleport(chest) },
		"an owner's field": func() { g.Server.SetOwner(chest, p.Peer()); g.Run(tick); nudge() },
		"what it follows":  func() { p.Peer().Follow(chest); g.Run(3 * time.Second); nudge(); g.Tick(); nudge() },
	} {
		w.Despawn(chest)
		p.Peer().SetTeam(0)
		chest = spawn(t, w, game.KindChest, 0, onTeam(1))
		g.Run(2 * time.Second)
		if !arrives(nudge) || arrives(nudge) {
			t.Fatal("a change after a rest should go at once, and the next should wait")
		}
		if !arrives(change) {
			t.Errorf("%s is held back", name)
		}
	}
}

func TestALostRecordAtALowRateIsRepairedBeforeItsNextTurn(t *testing.T) {
	g, w := newRatedMatch(t, 50, netsync.ServerConfig{Rules: ruled(netsync.Rule{SendRate: 1})})
	p, crate := g.Join(immediate, clean), spawn(t, w, game.KindCrate, 0)
	g.Run(3 * time.Second)
	g.Tick()
	body(w, crate).Position[0] = 1
	p.Link.ToClient.DropNext(1)
	g.Run(tick)
	if netsync.Verify(p.Peer(), p.Client) == nil {
		t.Fatal("the record was not lost")
	}
	g.Run(2 * tick)
	check(t, netsync.Verify(p.Peer(), p.Client))
}

func TestAnEntityAtALowRateStartsAndStopsWhereItDid(t *testing.T) {
	for seed := range uint64(8) {
		link, overshoot := clean, float32(0.011)
		if seed > 0 {
			link, overshoot = internet, 0.3*crateSpeed // for as long as a repair takes
		}
		g, w := newRatedMatch(t, 50, netsync.ServerConfig{Rules: ruled(netsync.Rule{SendRate: 4})})
		g.Network = nettest.NewNetwork(seed)
		p, crate := play(g, walking, link), spawn(t, w, game.KindCrate, 0)
		g.Run(5 * time.Second)
		for range 5 {
			from, started := body(w, crate).Position[0], w.Now()
			p.OnFrame = func() {
				x := body(p.World(), p.Mirrored(crate)).Position[0]
				if x > body(w, crate).Position[0]+overshoot || x < from-0.011 || seed == 0 && x > from+0.011 && p.Now() < started {
					t.Fatalf("with seed %d it is drawn at %v, on its way from %v to %v", seed, x, from, body(w, crate).Position[0])
				}
			}
			body(w, crate).Velocity[0] = crateSpeed
			g.Run(1100 * time.Millisecond)
			body(w, crate).Velocity[0] = 0
			g.Run(1500 * time.Millisecond)
			check(t, netsync.Verify(p.Peer(), p.Client))
		}
	}
}

func TestAnEntityAtALowRateKeepsMovingAsItsComponentsChange(t *testing.T) {
	g, w := newRatedMatch(t, 50, netsync.ServerConfig{Rules: ruled(netsync.Rule{SendRate: 4})})
	p, crate := play(g, walking, clean), launch(t, w, 0)
	g.Run(3 * time.Second)
	drawn := speeds(p, func() ecs.Entity { return p.Mirrored(crate) })
	for i := range 10 {
		toggle[game.Bag](t, w, crate, i%2 == 0)
		g.Run(370 * time.Millisecond)
	}
	wantSteady(t, "a crate", *drawn, crateSpeed)
}

func TestALowRateChangesNothingInHowOthersAreDrawn(t *testing.T) {
	drawn := func(rule netsync.Rule) []float32 {
		g, w := newRatedMatch(t, 50, netsync.ServerConfig{Rules: ruled(rule)})
		launch(t, w, 0)
		p, rocket := play(g, walking, nettest.Conditions{RoundTrip: tick}), spawn(t, w, game.KindRocket, 0)
		g.Run(time.Second)
		all := speeds(p, func() ecs.Entity { return p.Mirrored(rocket) })
		for i := range 20 {
			body(w, rocket).Velocity[0] = float32(i % 2 * crateSpeed)
			g.Run(330 * time.Millisecond)
		}
		return *all
	}
	if !slices.Equal(drawn(netsync.Rule{}), drawn(netsync.Rule{SendRate: 2})) {
		t.Error("a rocket is drawn otherwise beside a crate at a low rate")
	}
}

func TestRewindFindsAnEntityAtALowRateNeitherBeforeItsBirthNorItsTeleport(t *testing.T) {
	var crate ecs.Entity
	var worstMiss float64
	shots := 0
	steps := []netsync.StepFunc{func(s *netsync.Step) {
		if input := netsync.Input[game.Input](s); input.Fire && !s.Predicting {
			past, found := netsync.Rewind[game.Body](s.View, crate)
			if !found || s.View.MaxAge() < s.View.Age()+480*ecs.Millisecond {
				t.Fatalf("found is %v, at an age of %v and at most %v", found, s.View.Age(), s.View.MaxAge())
			}
			worstMiss = max(worstMiss, math.Abs(float64(past.Position[1]-input.Aim)))
			shots++
		}
	}}
	g, w := newRatedMatch(t, 50, netsync.ServerConfig{Steps: steps, Rules: ruled(netsync.Rule{SendRate: 2})})
	p := play(g, steps, clean)
	g.Run(2 * time.Second)
	crate = launch(t, w, 0)
	p.OnFrame = func() {
		if b := body(p.World(), p.Mirrored(crate)); b != nil {
			netsync.SetInput(p, game.Input{Aim: b.Position[1], Fire: true})
		}
	}
	for range 4 {
		g.Run(1100 * time.Millisecond)
		body(w, crate).Position[1] += 30
		g.Server.Teleport(crate)
	}
	if shots < 200 || worstMiss > 0.02 {
		t.Errorf("one of %d shots misses by %v", shots, worstMiss)
	}
}

func TestASaveKeepsAnEntitysRates(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	chest := spawn(t, w, game.KindChest, 50)
	netsync.SetRule(w, chest, netsync.Rule{SendRate: 5, FarSendRate: 2, Far: 40})
	data, err := save.Marshal(w, nil)
	check(t, err)
	saved, err := save.Parse(data)
	check(t, err)
	loaded := ecs.NewWorld(game.Schema)
	check(t, saved.Load(loaded))
	loaded.AddSystem("count", func(ecs.Tick) { ecs.Get[game.Bag](loaded, chest).Count++ })

	g := nettest.NewGame(t, loaded, placed(netsync.ServerConfig{}))
	p, changes := g.Join(immediate, clean), 0
	netsync.OnChange(p.Client, func(ecs.Entity, *game.Bag, *game.Bag) { changes++ })
	for x, want := range map[float32]int{0: 20, 45: 50} {
		p.Peer().SetViewpoint(mgl32.Vec3{x, 0, 0})
		g.Run(10 * time.Second)
		changes = 0
		g.Run(10 * time.Second)
		if changes != want {
			t.Errorf("from %v it changes %d times in 10 s, and should %d", x, changes, want)
		}
	}
}
