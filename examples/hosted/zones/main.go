// Command zones is a server with two stored worlds, which can run on two machines. Every third dig leads from one to the other.
package main

import (
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/live/game"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/cli"
	"github.com/chitin-ecs/chitin/host/fleet"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/netsync"
)

var passages = map[string]string{"town": "cave", "cave": "town"}

func main() {
	cli.Main(host.Game{
		Name:   "mine",
		Schema: game.Schema,
		NewWorld: func(m *host.Match) (*ecs.World, error) {
			return ecs.NewWorld(game.Schema, m.Options...), nil
		},
		OnOpen: open,
		Store:  &store.Config{NewCharacter: game.NewCharacter},
		Rooms:  []host.RoomConfig{{Name: "town"}, {Name: "cave", Private: true}},
	}, fleet.Extension())
}

func open(r *host.Room) {
	game.Handle(r.Net())
	r.Subscribe("news", func(text []byte) { r.TellAll(string(text)) })
	netsync.OnCommand(r.Net(), func(p *netsync.Peer, _ game.Dig) {
		if ecs.Get[game.Bag](r.World(), p.Avatar()).Ore%3 == 0 {
			travel(r, p)
		}
	})
}

func travel(r *host.Room, p *netsync.Peer) {
	r.Move(join.Place{Room: passages[r.Name()]}, func(err error) {
		if err != nil {
			r.Tell(p, "the passage is shut: "+err.Error())
			return
		}
		_ = r.Publish("news", fmt.Appendf(nil, "someone has left the %s", r.Name())) // only news is lost
	}, p)
}
