// Package game is the first release of the example's game. A real game has this only in its history.
package game

import (
	"errors"
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

//go:generate go tool chitin gen

// Version counts the releases.
const Version = 1

// NewCharacter spawns a new player's miner.
func NewCharacter(p *netsync.Peer) (ecs.Entity, error) { return p.Server().World().Spawn(KindMiner) }

// Handle gives a server the rules.
func Handle(server *netsync.Server) {
	netsync.OnCall(server, func(p *netsync.Peer, _ Dig) (DigReply, error) {
		w := server.World()
		if p.Avatar() == ecs.None {
			return DigReply{}, errors.New("you have no miner")
		}
		ecs.Resource[Mine](w).Depth++
		ecs.Get[Bag](w, p.Avatar()).Rocks++
		ecs.Get[Skill](w, p.Avatar()).Level++
		return DigReply{}, nil
	})
}

// Play digs once, and then says what the client shows.
func Play(c *netsync.Client, show func(string)) error {
	return netsync.Call(c, Dig{}, func(_ DigReply, err error) {
		if err != nil {
			show(err.Error())
			return
		}
		w := c.World()
		show(fmt.Sprintf("depth %d, rocks %d", ecs.Resource[Mine](w).Depth, ecs.Get[Bag](w, c.Avatar()).Rocks))
	})
}
