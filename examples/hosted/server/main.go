// Command server is a whole dedicated server, for the game of examples/live. docs/host.md explains it.
package main

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/live/game"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/cli"
	"github.com/chitin-ecs/chitin/host/store"
)

func main() {
	cli.Main(host.Game{
		Name:   "mine",
		Schema: game.Schema,
		NewWorld: func(m *host.Match) (*ecs.World, error) {
			return ecs.NewWorld(game.Schema, m.Options...), nil
		},
		OnOpen: func(r *host.Room) { game.Handle(r.Net()) },
		Store:  &store.Config{NewCharacter: game.NewCharacter},
	})
}
