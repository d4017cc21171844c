package netsync_test

import (
	"fmt"
	"log"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/camp"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// exitOnFailure stands in for a test, in an example.
type exitOnFailure struct{}

func (exitOnFailure) Helper()                           {}
func (exitOnFailure) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }

// Both players see the chest, and only the one who opens it sees its gold, which has `replicate: subscribers`.
func ExamplePeer_Subscribe() {
	world := ecs.NewWorld(camp.Schema)
	chest, _ := world.Spawn(camp.KindVault, ecs.With(camp.Chest{Gold: 50}))
	game := nettest.NewGame(exitOnFailure{}, world, netsync.ServerConfig{})
	netsync.OnCommand(game.Server, func(from *netsync.Peer, open camp.Open) { from.Subscribe(open.Chest) })
	ada, bob := game.Join(netsync.ClientConfig{}, nettest.Conditions{}), game.Join(netsync.ClientConfig{}, nettest.Conditions{})
	show := func() {
		game.Run(time.Second)
		fmt.Println(ecs.Get[camp.Chest](ada.World(), ada.Mirrored(chest)).Gold, ecs.Get[camp.Chest](bob.World(), bob.Mirrored(chest)).Gold)
	}

	show()
	_ = netsync.Send(ada.Client, camp.Open{Chest: ada.Mirrored(chest)})
	show()
	ada.Peer().Unsubscribe(chest)
	show()
	// Output:
	// 0 0
	// 50 0
	// 0 0
}

// One event goes to a guild, and another to one client. Both have `to: all`, which the call narrows.
func ExampleEmitTo() {
	game := nettest.NewGame(exitOnFailure{}, ecs.NewWorld(camp.Schema), netsync.ServerConfig{})
	heard := map[string][]int64{}
	peers := map[string]*netsync.Peer{}
	for _, name := range []string{"Ada", "Bob", "Cyd"} {
		player := game.Join(netsync.ClientConfig{}, nettest.Conditions{})
		netsync.OnEvent(player.Client, func(_ ecs.Entity, said camp.Said) { heard[name] = append(heard[name], said.Text) })
		peers[name] = player.Peer()
	}
	guild := game.Server.Group("guild")
	guild.Add(peers["Ada"])
	guild.Add(peers["Bob"])

	netsync.EmitTo(guild, ecs.None, camp.Said{Text: 1})
	netsync.EmitTo(peers["Bob"], ecs.None, camp.Said{Text: 2})
	game.Run(time.Second)
	fmt.Println(heard)
	// Output: map[Ada:[1] Bob:[1 2]]
}

// A Stash has `interest: owner` in the schema. The gem in it has no rule, so it is seen with the stash, and after it.
func ExampleInterest() {
	world := ecs.NewWorld(camp.Schema)
	gem, _ := world.Spawn(camp.KindGem)
	stash, _ := world.Spawn(camp.KindStash)
	ecs.Get[camp.Held](world, gem).By = stash
	game := nettest.NewGame(exitOnFailure{}, world, netsync.ServerConfig{})
	player := game.Join(netsync.ClientConfig{}, nettest.Conditions{Loss: 0.2})
	player.OnEnter(func(e ecs.Entity) { fmt.Println("enters:", player.World().KindName(player.World().KindOf(e))) })

	game.Settle()
	fmt.Println("it sees", player.Peer().Visible())
	game.Server.SetOwner(stash, player.Peer())
	game.Settle()
	// Output:
	// it sees 0
	// enters: Stash
	// enters: Gem
}
