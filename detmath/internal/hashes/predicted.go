package main

import (
	"fmt"
	"hash/fnv"
	"log"
	"log/slog"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// fatal ends the program when a [nettest.Game] fails.
type fatal struct{ *log.Logger }

func (fatal) Helper() {}

var starters = map[uint8]ecs.Kind{game.Aliens: game.KindDretch, game.Humans: game.KindRifle}

// playPredicted has a client of each side move and attack in every outfit and meet every defence, on a link that loses packets.
// It hashes the server's world, the client's, and the datagrams between them.
func playPredicted(m *maps.Map, seen coverage) {
	for _, side := range []uint8{game.Aliens, game.Humans} {
		w := must(game.NewWorld(m, ecs.Seed(2)))
		seen.watch(w)
		g := nettest.NewGame(fatal{log.Default()}, w, game.ServerConfig(w, netsync.ServerConfig{Log: slog.New(slog.DiscardHandler)}))
		game.HandleCommands(g.Server)
		link := nettest.Conditions{RoundTrip: 120 * time.Millisecond, Jitter: 15 * time.Millisecond, Loss: 0.05}
		p := g.Join(netsync.ClientConfig{Steps: game.Steps()}, link)
		p.FrameRate = 25
		traffic := fnv.New64a()
		p.Link.ToClient.Watch = func(data []byte, _ bool) { traffic.Write(data) }
		p.Link.ToServer.Watch = p.Link.ToClient.Watch
		game.PrepareClient(p.World(), m)
		player := game.PlayerOf(w, p.Peer().Avatar())
		game.Do(w, player, game.JoinTeam{Side: side})
		episode := func(name string, prepare func()) {
			g.RunUntil(func() bool {
				game.Do(w, player, game.Choose{Starter: starters[side]})
				return isAlive(w, player)
			})
			prepare()
			exercise(g, p)
			game.Do(w, player, game.Throw{})
			fmt.Printf("predicted, %s: server %016x, client %016x, traffic %016x, %d corrections\n",
				name, w.Hash(), p.World().Hash(), traffic.Sum64(), p.Stats().Corrections)
		}
		for _, o := range outfits(w, side) {
			episode(o.name(w), func() { o.putOn(w, player) })
		}
		for _, kind := range defencesAgainst[side] {
			episode("against "+w.KindName(kind), func() { ambush(g, p.Peer().Avatar(), kind) })
		}
	}
}

var defencesAgainst = map[uint8][]ecs.Kind{
	game.Aliens: {game.KindRocketPod, game.KindMachineGun},
	game.Humans: {game.KindTrapper, game.KindSpiker, game.KindHive, game.KindAcidTube},
}

// ambush has an avatar stand for a while in sight of a defence, which bots may never build or meet.
func ambush(g *nettest.Game, avatar ecs.Entity, kind ecs.Kind) {
	w := g.Server.World()
	from := ecs.Get[components.Transform](w, avatar).Position
	farthest := from
	for yaw := float32(0); yaw < 360; yaw += 15 {
		to := detmath.AddScaled(from, components.Direction(yaw, 0), 300)
		reached := components.SpaceOf(w).Trace(components.Sweep{Box: level.Box{}.Grow(15), From: from, To: to, Ignore: avatar}).Position
		if detmath.Distance(from, reached) > detmath.Distance(from, farthest) {
			farthest = reached
		}
	}
	defence := must(w.Spawn(kind, components.At(farthest)))
	if ecs.Has[game.Trapper](w, defence) { // it sees only what is above it
		ecs.Get[components.Transform](w, defence).Up = detmath.Normalize(from.Sub(farthest))
	}
	g.Run(4 * time.Second)
	w.Despawn(defence)
}

// exercise presses every control, for four seconds.
func exercise(g *nettest.Game, p *nettest.Player) {
	for i := range 20 {
		netsync.SetInput(p.Client, components.Input{
			Move: mgl32.Vec2{float32(i%3-1) * 0.7, 0.7}, Yaw: float32(i) * 37.3, Pitch: float32(i%5-1) * 11.7,
			Jump: i%4 == 3, Crouch: i%10 < 4, Fire: i < 7, AltFire: i > 14 && i < 19,
		})
		netsync.SetInput(p.Client, game.Input{Ability: i > 7 && i < 12, Sprint: i%7 > 3})
		g.Run(200 * time.Millisecond)
	}
	netsync.SetInput(p.Client, components.Input{})
}
