package netsync_test

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/gensupport"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
)

// unsentTuning returns values that differ in a parameter and in state that are not replicated, and in state for the owner.
func unsentTuning() []uint64 {
	tuned := otherPackage(func(*gensupport.Field) {})
	tuned.AmendFields = append(tuned.AmendFields,
		gensupport.FieldAmendment{Component: "testgame.Shield", Field: "absorbs", Default: game.ShieldValues{Absorbs: ecs.Some[float32](0.75)}.Apply},
		gensupport.FieldAmendment{Component: "testgame.Turret", Field: "scans", Default: game.TurretValues{Scans: ecs.Some[int32](5)}.Apply},
		gensupport.FieldAmendment{Component: "testgame.Gun", Field: "ammo", Default: game.GunValues{Ammo: ecs.Some[int32](7)}.Apply})
	tuned.AmendKinds = append(tuned.AmendKinds, gensupport.KindAmendment{Kind: game.KindBigTower, Components: []gensupport.Use{
		{Component: "testgame.Turret", Values: game.TurretValues{Shots: ecs.Some[int32](9)}.Apply},
	}})
	return ecs.NewWorld(tuned.Schema()).Raw().Values()
}

func TestWhatAClientIsNotSentReadsTheSameWheneverItJoined(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	tower, grown, player := spawn(t, w, game.KindTower, 0), spawn(t, w, game.KindTower, 0), spawn(t, w, game.KindPlayer, 0)
	early := g.Join(watching, clean)
	for _, change := range []func(){
		func() { check(t, g.Server.Tune(unsentTuning())) },
		func() { check(t, w.Become(grown, game.KindBigTower)) },
		func() { check(t, ecs.Add[game.Shield](w, player)) },
	} {
		change()
		g.Run(time.Second)
		late := g.Join(watching, clean)
		g.Settle()
		for _, e := range []ecs.Entity{tower, grown, player} {
			_, ours, _ := strings.Cut(early.World().Describe(early.Mirrored(e)), " Body")
			_, theirs, _ := strings.Cut(late.World().Describe(late.Mirrored(e)), " Body")
			if ours != theirs || ours == "" {
				t.Errorf("an early client has%s\nand a late one%s", ours, theirs)
			}
		}
	}
	m := early.World()
	turret, shield, gun := ecs.Get[game.Turret](m, early.Mirrored(grown)), ecs.Get[game.Shield](m, early.Mirrored(tower)), ecs.Get[game.Gun](m, early.Mirrored(player))
	if turret.Shots != 9 || turret.Scans != 5 || shield.Absorbs != 0.75 || gun.Ammo != 7 {
		t.Errorf("it has %+v, %+v and %+v", turret, shield, gun)
	}
}

func TestTuningFromAHandlerWorksAtAnyRate(t *testing.T) {
	for _, rate := range []int{1, 2, 3, 240} {
		g, w := newGame(t, netsync.ServerConfig{}, ecs.Rate(rate))
		p := g.Join(watching, clean)
		netsync.OnCommand(g.Server, func(*netsync.Peer, game.Say) { check(t, g.Server.Tune(unsentTuning())) })
		check(t, netsync.Send(p.Client, game.Say{}))
		g.Run(5 * time.Second)
		for _, m := range []*ecs.World{w, p.World()} {
			if got := ecs.OfKind[game.Shield](m, game.KindTower).Absorbs; got != 0.75 {
				t.Errorf("at %d Hz a world has %v", rate, got)
			}
		}
	}
}

func TestOnAddInAMirrorSeesWhatArrived(t *testing.T) {
	g, w := newMatch(t, walking)
	p := g.Connect(netsync.ClientConfig{Steps: walking}, clean)
	var aimedAt, health []float32
	ecs.OnAdd(p.World(), func(_ ecs.Entity, turret *game.Turret) {
		aimedAt = append(aimedAt, body(p.World(), turret.Target).Position[0])
	})
	ecs.OnAdd(p.World(), func(_ ecs.Entity, h *game.Health) { health = append(health, h.Lost) })
	g.Tick()
	ecs.Get[game.Health](w, p.Peer().Avatar()).Lost = 3
	rocket := spawn(t, w, game.KindRocket, 0)
	g.Settle()
	check(t, ecs.Add[game.Turret](w, rocket, ecs.With(game.Turret{Target: spawn(t, w, game.KindRocket, 7)})))
	g.Settle()
	if !slices.Equal(aimedAt, []float32{7}) || !slices.Equal(health, []float32{3}) {
		t.Errorf("the hooks saw %v and %v", aimedAt, health)
	}
}

func TestAStepClampsNothing(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	p := g.Join(watching, clean)
	impacts, crate := collect[game.Impact](p), spawn(t, w, game.KindCrate, 0)
	g.Settle()
	for _, x := range []float32{1e15, -math.MaxFloat32, float32(math.Inf(1)), float32(math.NaN()), 1.25, float32(math.Inf(-1))} {
		body(w, crate).Position[0] = x
		game.EmitImpact(w, ecs.None, game.Impact{At: mgl32.Vec3{x, 0, 0}})
		g.Run(time.Second)
		state, event := body(p.World(), p.Mirrored(crate)).Position[0], (*impacts)[len(*impacts)-1].At[0]
		if math.Float32bits(state) != math.Float32bits(x) || math.Float32bits(event) != math.Float32bits(x) {
			t.Errorf("%v arrives as %v, and in an event as %v", x, state, event)
		}
	}
}

func TestWhatTheServerCutsOrIgnoresIsLoggedOnce(t *testing.T) {
	log := new(logLines)
	g, w := newGame(t, netsync.ServerConfig{Log: log.logger()})
	p, dead := g.Join(watching, clean), spawn(t, w, game.KindCrate, 0)
	chats := collect[game.Chat](p)
	w.Despawn(dead)
	g.Tick()
	spawn(t, w, game.KindCrate, 0)
	g.Tick()
	for range 2 {
		game.EmitChat(w, ecs.None, game.Chat{Text: strings.Repeat("語", 700)})
		game.EmitWarning(w, ecs.None, game.Warning{})
		game.EmitPaid(w, w.Resources(), game.Paid{})
		game.EmitImpact(w, dead, game.Impact{})
		check(t, netsync.Send(p.Client, game.Say{}))
		p.Peer().SetRadius(5)
		g.Run(time.Second)
	}
	for _, about := range []string{"testgame.Chat", "testgame.Warning", "testgame.Paid", "testgame.Impact", "testgame.Say", "SetRadius"} {
		if log.count(about) != 1 {
			t.Errorf("%s should be in the log once:\n%s", about, log)
		}
	}
	if got := (*chats)[0].Text; got != strings.Repeat("語", 666) {
		t.Errorf("the text has %d bytes, and ends in %q", len(got), got[len(got)-4:])
	}
}

func TestSetsOfComponentsThatAreNoLongerUsedAreForgotten(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{Log: quiet})
	p := g.Join(watching, internet)
	toggles := []func(testing.TB, *ecs.World, ecs.Entity, bool){
		toggle[game.Marker], toggle[game.Badge], toggle[game.Gun], toggle[game.Turret], toggle[game.Side], toggle[game.Shield],
		toggle[game.Traitor], toggle[game.Cursed], toggle[game.Bag],
	}
	kinds := []ecs.Kind{game.KindCrate, game.KindTower, game.KindBigTower, game.KindPlayer, game.KindRocket, game.KindChest, ecs.NoKind}
	var units []ecs.Entity
	most, shrank := 0, false
	for range 500 {
		if len(units) >= 10 {
			for _, e := range units[:5] {
				w.Despawn(e)
			}
			units = units[5:]
		}
		for range 5 {
			e := spawn(t, w, kinds[w.Rand().IntN(len(kinds))], 0)
			g.Server.SetOwner(e, p.Peer())
			for _, toggle := range toggles {
				toggle(t, w, e, w.Rand().IntN(2) == 0)
			}
			units = append(units, e)
		}
		g.Tick()
		server, client := netsync.CustomShapes(g.Server, p.Client)
		shrank = shrank || server < most
		most = max(most, server, client)
	}
	g.Settle()
	if most > 1300 || !shrank {
		t.Errorf("it kept up to %d sets, and forgot some: %v", most, shrank)
	}
}

func TestAFullViewIsLoggedAndHasRoomForTheClientsOwn(t *testing.T) {
	const most = 1<<18 - 1
	log := new(logLines)
	g, w := newGame(t, netsync.ServerConfig{Log: log.logger()})
	p := g.Join(immediate, perfect)
	w.Batch(func() {
		for range most {
			_, _ = w.Spawn(ecs.NoKind) // it has no parameter to leave open
		}
	})
	g.Run(2 * tick)
	avatar := spawn(t, w, game.KindPlayer, 0)
	p.Peer().SetAvatar(avatar)
	g.Server.SetRule(avatar, netsync.Rule{Priority: 100})
	g.Run(3 * tick)
	if p.Avatar() == ecs.None || p.Peer().Visible() != most || log.count("view is full") != 1 {
		t.Errorf("it sees %d entities and its avatar is %v. The log has:\n%s", p.Peer().Visible(), p.Avatar(), log)
	}
}

func TestAPanicInAFilterReachesTheCaller(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	g, w := newGame(t, netsync.ServerConfig{Log: quiet, Rules: map[ecs.Kind]netsync.Rule{
		game.KindCrate: {Filter: func(*netsync.Peer, ecs.Entity) bool { panic("in the filter") }},
	}})
	for range 32 {
		g.Connect(watching, perfect)
	}
	g.Settle()
	spawn(t, w, game.KindCrate, 0)
	if got := recovered(g.Server.Step); got != "in the filter" {
		t.Errorf("Step panics with %v", got)
	}
}

func TestOwnershipFollowsEveryChange(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{Rules: map[ecs.Kind]netsync.Rule{game.KindCrate: {Interest: netsync.OwnerOnly}}})
	peers := []*netsync.Peer{g.Join(watching, clean).Peer(), g.Join(watching, clean).Peer(), nil}
	g.Settle()
	owners, crates := map[ecs.Entity]*netsync.Peer{}, make([]ecs.Entity, 50)
	for range 100 {
		w.Batch(func() {
			for range 20 {
				i := w.Rand().IntN(len(crates))
				if w.Rand().IntN(3) == 0 || crates[i] == ecs.None {
					w.Despawn(crates[i])
					delete(owners, crates[i])
					crates[i] = spawn(t, w, game.KindCrate, 0)
				}
				owners[crates[i]] = peers[w.Rand().IntN(len(peers))]
				g.Server.SetOwner(crates[i], owners[crates[i]])
			}
		})
		g.Tick()
		for _, peer := range peers[:2] {
			owned := 0
			for e, owner := range owners {
				if peer.Sees(e) != (owner == peer) {
					t.Fatalf("it is wrong about %v", e)
				}
				if owner == peer {
					owned++
				}
			}
			if listed := netsync.Owned(peer); listed != owned {
				t.Fatalf("it lists %d entities, and owns %d", listed, owned)
			}
		}
	}
}

func TestEveryHandlerOfACommandRuns(t *testing.T) {
	g, _ := newGame(t, netsync.ServerConfig{})
	var ran []int
	for i := range 2 {
		netsync.OnCommand(g.Server, func(*netsync.Peer, game.Say) { ran = append(ran, i) })
	}
	check(t, netsync.Send(g.Join(watching, clean).Client, game.Say{}))
	g.Run(time.Second)
	if !slices.Equal(ran, []int{0, 1}) {
		t.Errorf("the handlers ran as %v", ran)
	}
}
