// Package zones puts Ember on a host: two stored rooms, and the passage between them.
package zones

import (
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/ember/game"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/netsync"
)

var passages = map[string]string{game.Glade: game.Cave, game.Cave: game.Glade}

// Game returns what a server runs.
func Game() host.Game {
	return host.Game{
		Name:     "ember",
		Schema:   game.Schema,
		Rooms:    []host.RoomConfig{{Name: game.Glade}, {Name: game.Cave, Private: true}},
		Store:    &store.Config{NewCharacter: game.NewHero},
		NewWorld: newWorld,
		OnOpen:   open,
		ServerConfig: func(_ *host.Room, w *ecs.World) netsync.ServerConfig {
			config := game.ServerConfig(w)
			config.Linger = 15 * time.Second // a closed page says no goodbye
			return config
		},
		PlayerName: func(p *netsync.Peer) string { return game.Name(p.Server().World(), p.Avatar()) },
	}
}

func newWorld(m *host.Match) (*ecs.World, error) {
	w, err := game.NewWorld(m.Options...)
	if err != nil || m.SavedNote != nil { // the host loads a stored one
		return w, err
	}
	return w, game.Populate(w, m.Room == game.Cave)
}

func open(r *host.Room) {
	game.Handle(r.Net())
	netsync.OnCall(r.Net(), func(p *netsync.Peer, _ game.Travel) (game.TravelReply, error) {
		party, err := game.Travellers(p)
		if err == nil && !r.IsMoving(p) { // two of a party may ask at once
			r.Move(join.Place{Room: passages[r.Name()]}, nil, slices.DeleteFunc(party, r.IsMoving)...)
		}
		return game.TravelReply{}, err
	})
}
