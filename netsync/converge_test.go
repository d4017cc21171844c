package netsync_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// chaos makes every sort of change to a world, at random.
type chaos struct {
	t        testing.TB
	server   *netsync.Server
	random   *rand.Rand
	entities []ecs.Entity
	rated    bool // it changes send rates too
}

func (c *chaos) any() ecs.Entity { return c.entities[c.random.IntN(len(c.entities))] }

func (c *chaos) act() {
	w, r := c.server.World(), c.random
	kinds := []ecs.Kind{game.KindCrate, game.KindTower, game.KindBigTower, game.KindPlayer, game.KindChest}
	c.entities = slices.DeleteFunc(c.entities, func(e ecs.Entity) bool { return !w.Alive(e) })
	if len(c.entities) < 40 {
		c.entities = append(c.entities, spawn(c.t, w, kinds[r.IntN(len(kinds))], r.Float32()*200, onTeam(uint8(r.IntN(3)))))
		return
	}
	e, peers := c.any(), c.server.Peers()
	switch action := r.IntN(24); {
	case action == 0:
		w.Despawn(e)
	case action == 1:
		_ = w.Become(e, kinds[r.IntN(len(kinds))])
	case action == 2:
		_ = ecs.Add[game.Shield](w, e)
	case action == 3:
		_ = ecs.Remove[game.Shield](w, e)
	case action == 4:
		_ = ecs.Add[game.Turret](w, e)
	case action == 5:
		_ = ecs.Remove[game.Turret](w, e)
	case action == 6 && len(peers) > 0:
		c.server.SetOwner(e, append(peers, nil)[r.IntN(len(peers)+1)])
	case action == 7 && len(peers) > 0:
		peer := peers[r.IntN(len(peers))]
		peer.SetViewpoint(mgl32.Vec3{r.Float32() * 200, 0, 0})
		peer.SetTeam(r.IntN(3))
	case action == 8:
		*ecs.Resource[game.Match](w) = game.Match{Limit: ecs.Hour, Round: r.Int32N(9), Leader: c.any()}
	case action == 9:
		c.server.Teleport(e)
	case action == 10 && c.rated:
		c.server.SetRule(e, netsync.Rule{SendRate: r.IntN(6), FarSendRate: r.IntN(3), Far: 50})
	case action == 11 && c.rated && len(peers) > 0 && r.IntN(8) == 0:
		peers[r.IntN(len(peers))].SetSendRate(r.IntN(8))
	default:
		c.edit(w, e)
	}
}

func (c *chaos) edit(w *ecs.World, e ecs.Entity) {
	r := c.random
	if b := body(w, e); b != nil {
		b.Position[0] += r.Float32()*20 - 10
		b.Velocity[1] = r.Float32()
		b.Yaw = r.Float32() * 360
	}
	if turret := ecs.Get[game.Turret](w, e); turret != nil {
		turret.Target = c.any()
	}
	if shield := ecs.Get[game.Shield](w, e); shield != nil {
		shield.Charge = r.Int32N(5)
	}
	if gun := ecs.Get[game.Gun](w, e); gun != nil {
		gun.Ammo--
	}
	if bag := ecs.Get[game.Bag](w, e); bag != nil {
		bag.Slots.Set([]game.Slot{{Item: game.KindRocket, Count: uint8(r.IntN(99)), From: c.any()}, {From: c.any()}}[:r.IntN(3)])
		bag.Secret = r.Int64()
		bag.Count = r.Uint64()
		bag.Exact = math.Float32frombits(r.Uint32())
		bag.Perks = game.Perks(r.IntN(4))
		bag.Since = w.Now()
		bag.Tilt = mgl32.QuatRotate(r.Float32()*6, mgl32.Vec3{0, 0, 1})
		if r.IntN(10) == 0 {
			bag.Note.Set(strings.Repeat(fmt.Sprint(r.Int()), r.IntN(150)))
		}
	}
}

func TestClientsConvergeUnderLossDuplicationAndReordering(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			config := netsync.ServerConfig{Radius: []float32{0, 60}[seed%2], Budget: []int{0, 0, 3000}[seed%3]}
			rated := seed >= 6
			if rated {
				config.SendRate = []int{0, 4}[seed/9]
				config.Rules = ruled(netsync.Rule{SendRate: 3, FarSendRate: 1, Far: 40})
			}
			g, _ := newGame(t, config)
			g.Network = nettest.NewNetwork(seed)
			c := chaos{t: t, server: g.Server, random: rand.New(rand.NewPCG(seed, 0)), rated: rated}
			var players []*nettest.Player
			for round := range 200 {
				if round%50 == 0 { // most join late
					players = append(players, g.Connect(netsync.ClientConfig{Immediate: round == 50}, awful))
					players[len(players)-1].FrameRate = 25
				}
				for range 20 {
					c.act()
				}
				g.Tick()
				if round%70 == 69 {
					g.Settle()
				}
			}
			g.Settle()
			for _, p := range players {
				check(t, p.Err())
				if p.Peer().Visible() == 0 || count[game.Body](p.World()) == 0 {
					t.Error("a player sees nothing, so nothing was compared")
				}
			}
		})
	}
}

func TestEachStateThatAClientHoldsIsOneThatTheServerHad(t *testing.T) {
	wantOnlyTheServersStates(t, netsync.ServerConfig{Budget: 2000})
	wantOnlyTheServersStates(t, netsync.ServerConfig{SendRate: 7, Rules: ruled(netsync.Rule{SendRate: 3})})
}

func wantOnlyTheServersStates(t *testing.T, config netsync.ServerConfig) {
	t.Helper()
	type state struct {
		count uint64
		exact float32
		mood  game.Mood
		open  bool
	}
	stateOf := func(b *game.Bag) state { return state{b.Count, b.Exact, b.Mood, b.Open} }
	g, w := newGame(t, config)
	random, had := rand.New(rand.NewPCG(1, 2)), map[state]int64{}
	var chests []ecs.Entity
	for i := range 60 {
		chests = append(chests, spawn(t, w, game.KindChest, 0, ecs.With(game.Bag{Count: uint64(i) << 32})))
	}

	p, checked := g.Connect(immediate, awful), 0
	netsync.OnChange(p.Client, func(_ ecs.Entity, was, now *game.Bag) {
		since, ok := had[stateOf(now)]
		checked++
		if !ok || was != nil && since < had[stateOf(was)] {
			t.Fatalf("it went from %+v to %+v, which the server never had or had earlier", was, stateOf(now))
		}
	})
	for range 300 {
		for _, e := range chests {
			switch b := ecs.Get[game.Bag](w, e); random.IntN(6) {
			case 0:
				b.Count++
			case 1:
				b.Exact++
				b.Mood = game.Mood(random.IntN(3))
			case 2:
				b.Exact++
				b.Open = !b.Open
			}
			had[stateOf(ecs.Get[game.Bag](w, e))] = w.Tick()
		}
		g.Tick()
	}
	if checked < 1000 {
		t.Errorf("only %d changes arrived", checked)
	}
}

func TestAnIdleWorldCostsOnlyAHeader(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	for i := range 500 {
		spawn(t, w, game.KindCrate, float32(i))
	}
	p := g.Join(watching, clean)
	g.Settle()
	g.Run(5 * time.Second)
	before := p.Peer().Stats().Sent
	g.Run(10 * tick)
	if sent := p.Peer().Stats().Sent - before; sent > 10*8 {
		t.Errorf("ten idle ticks took %d bytes", sent)
	}
}

func TestLearnedCodesShrinkSteadyTraffic(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	drift(w)
	for i := range 100 {
		body(w, spawn(t, w, game.KindRocket, float32(i))).Velocity = mgl32.Vec3{3, float32(i), 1}
	}
	p := g.Join(immediate, perfect)
	bytesOfATick := func() int64 {
		before := p.Peer().Stats().Sent
		g.Tick()
		return p.Peer().Stats().Sent - before
	}
	g.Run(3 * tick)
	first := bytesOfATick()
	g.Run(10 * time.Second)
	if later := bytesOfATick(); later*2 > first {
		t.Errorf("a tick took %d bytes at first and %d later", first, later)
	}
	g.Run(tick - 1)
	check(t, netsync.Verify(p.Peer(), p.Client))
}

func TestVerifyNamesADifference(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	crate := spawn(t, w, game.KindCrate, 1)
	p := g.Join(watching, perfect)
	g.Settle()
	for want, spoil := range map[string]func(){
		"Body.position is 1 on the client, and should be 2": func() { body(w, crate).Position[0] = 2 },
		"other components": func() { check(t, ecs.Add[game.Marker](w, crate)) },
	} {
		spoil()
		if err := netsync.Verify(p.Peer(), p.Client); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		g.Settle()
	}
	w.Despawn(crate)
	g.Tick()
	if err := netsync.Verify(p.Peer(), p.Client); err == nil || !strings.Contains(err.Error(), "has 1 entities") {
		t.Errorf("a ghost gives %v", err)
	}
}
