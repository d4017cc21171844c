package main

import (
	"flag"

	"github.com/chitin-ecs/chitin/host/cli"
	"github.com/chitin-ecs/chitin/host/fleet"
)

// runServer is a game server's process: the stock program, with a flag for the lease.
func runServer() {
	game := newGame()
	addLease := func(f *flag.FlagSet) { f.DurationVar(&game.Store.Lease, "lease", 0, "of a zone") }
	cli.Main(game, fleet.Extension(), cli.Extension{Flags: addLease})
}
