// Command camp plays a few seconds of a top-down survival game on a slow link. A player digs through
// a wall, takes wood from a chest, makes a torch, and carries that over a river on a raft.
package main

import (
	"errors"
	"fmt"
	"image"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
	"github.com/chitin-ecs/chitin/systems"
)

// camp is a server with its first entities.
type camp struct {
	*nettest.Game
	chest, raft ecs.Entity
}

func newCamp() *camp {
	w := ecs.NewWorld(Schema)
	ground, err := tilemap.New(w, tiles)
	check(err)
	check(errors.Join(
		systems.Add(w, nil),
		ground.Fill(image.Rect(0, 0, 24, 5), grass),
		ground.Fill(image.Rect(2, 0, 3, 5), rock),
		ground.Fill(image.Rect(9, 0, 15, 5), river),
	))
	spawn := func(kind ecs.Kind, x, y int) ecs.Entity {
		e, err := w.Spawn(kind, components.At(ground.Center(image.Pt(x, y))))
		check(err)
		return e
	}
	c := &camp{chest: spawn(KindChest, 4, 3), raft: spawn(KindRaft, 7, 2)}
	ecs.Get[Store](w, c.chest).Wood = 3 // a kind's values are no secret
	c.Game = nettest.NewGame(fatal{}, w, systems.ServerConfig(w, netsync.ServerConfig{
		Commands: predicted,
		OnEnter:  func(p *netsync.Peer) { p.SetAvatar(spawn(KindPlayer, 1, 1+len(p.Server().Peers()))) },
	}))
	netsync.OnCall(c.Server, open)
	netsync.OnCall(c.Server, craft)
	return c
}

func (c *camp) join() *nettest.Player {
	p := c.Connect(netsync.ClientConfig{Steps: systems.Steps(), Commands: predicted}, nettest.Conditions{RoundTrip: 200 * time.Millisecond})
	_, err := tilemap.New(p.World(), tiles)
	check(err)
	c.Run(2 * time.Second)
	return p
}

func (c *camp) walk(p *nettest.Player, d time.Duration) {
	netsync.SetInput(p, components.Input{Move: mgl32.Vec2{1, 0}})
	c.Run(d)
	netsync.SetInput(p, components.Input{})
}

const frame = 17 * time.Millisecond

func main() {
	c := newCamp()
	player, friend := c.join(), c.join()
	c.Server.Group("party").Add(friend.Peer())
	netsync.OnEvent(friend.Client, func(_ ecs.Entity, f Found) { fmt.Println("The party hears of", f.Wood, "wood.") })

	wall := image.Pt(2, 2)
	check(netsync.Send(player.Client, Dig{X: 2, Y: 2}))
	c.Run(frame)
	fmt.Println("A frame after digging, the wall is gone for the player:", tilemap.Of(player.World()).At(wall) == grass,
		"- for the server:", tilemap.Of(c.Server.World()).At(wall) == grass)
	c.walk(player, 600*time.Millisecond)

	c.loot(player)
	fmt.Println("To the friend, who has not opened it, the chest has", ecs.Get[Store](friend.World(), friend.Mirrored(c.chest)).Wood)

	var torch ecs.Entity
	check(netsync.Call(player.Client, Craft{}, func(reply CraftReply, err error) {
		check(err)
		torch = reply.Torch
	}))
	c.Run(time.Second)
	corrections := player.Stats().Corrections
	c.walk(player, 600*time.Millisecond)
	drawn := func(e ecs.Entity) float32 { return ecs.Get[components.Transform](player.World(), e).Position.X() }
	for range 3 {
		c.Run(time.Second)
		at := drawn(player.Avatar())
		fmt.Printf("The player is drawn at %.0f: %.2f from the raft, with the torch %.2f ahead.\n", at, at-drawn(player.Mirrored(c.raft)), drawn(torch)-at)
	}
	fmt.Println("Corrections on the way:", player.Stats().Corrections-corrections)
}

func (c *camp) loot(p *nettest.Player) {
	chest := p.Mirrored(c.chest)
	report := func(when string) {
		fmt.Println(when, "the chest has", ecs.Get[Store](p.World(), chest).Wood, "and the bag", ecs.Get[Bag](p.World(), p.Avatar()).Wood)
	}
	check(netsync.Call(p.Client, Open{Chest: chest}, func(_ OpenReply, err error) {
		check(err)
		report("When the reply comes,")
	}))
	c.Run(time.Second)
	check(netsync.Send(p.Client, Take{Chest: chest}))
	c.Run(frame)
	report("A frame after taking,")
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// fatal stands in for a test.
type fatal struct{}

func (fatal) Helper()                           {}
func (fatal) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }
