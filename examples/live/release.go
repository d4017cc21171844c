package main

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/examples/live/game"
	lastweek "github.com/chitin-ecs/chitin/examples/live/lastweek"
	"github.com/chitin-ecs/chitin/netsync"
)

// release lets this one program be either version of the game. Yours would import its game's package instead.
type release struct {
	Version      int
	Schema       *ecs.Schema
	NewCharacter func(*netsync.Peer) (ecs.Entity, error)
	Migrate      func(*save.Migrant) error
	Handle       func(*netsync.Server)
	Play         func(*netsync.Client, func(string)) error
}

var (
	release1 = release{lastweek.Version, lastweek.Schema, lastweek.NewCharacter, nil, lastweek.Handle, lastweek.Play}
	release2 = release{game.Version, game.Schema, game.NewCharacter, game.Migrate, game.Handle, game.Play}
)
