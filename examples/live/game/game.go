// Package game is the second release of the example's game: miners deepen a mine, and keep what they dig.
package game

import (
	"errors"
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/netsync"
)

//go:generate go tool chitin gen

// Version counts the releases.
const Version = 2

// NewCharacter spawns a new player's miner.
func NewCharacter(p *netsync.Peer) (ecs.Entity, error) { return p.Server().World().Spawn(KindMiner) }

// Migrate turns the levels of release 1 into experience.
func Migrate(m *save.Migrant) error {
	if m.Has("Skill.level") {
		experience := 100 * int32(m.Take("Skill.level").Int())
		m.Set(SkillValues{Experience: ecs.Some(experience)}.Apply)
	}
	return nil
}

// Handle gives a server the rules.
func Handle(server *netsync.Server) {
	netsync.OnCall(server, func(p *netsync.Peer, _ Dig) (DigReply, error) {
		bag := ecs.Get[Bag](server.World(), p.Avatar())
		if bag == nil {
			return DigReply{}, errors.New("you have no miner")
		}
		mine := ecs.Resource[Mine](server.World())
		mine.Depth++
		bag.Ore++
		if mine.Depth%4 == 0 {
			bag.Gems++
		}
		ecs.Get[Skill](server.World(), p.Avatar()).Experience += 10
		return DigReply{}, nil
	})
}

// Play digs once, and then says what the client shows.
func Play(c *netsync.Client, show func(string)) error {
	return netsync.Call(c, Dig{}, func(_ DigReply, err error) {
		if err != nil {
			show(err.Error())
		} else {
			show(describe(c.World(), c.Avatar()))
		}
	})
}

func describe(w *ecs.World, miner ecs.Entity) string {
	bag := ecs.Get[Bag](w, miner)
	return fmt.Sprintf("depth %d, ore %d, gems %d, experience %d",
		ecs.Resource[Mine](w).Depth, bag.Ore, bag.Gems, ecs.Get[Skill](w, miner).Experience)
}
