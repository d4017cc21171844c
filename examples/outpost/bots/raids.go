package bots

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/systems/behave"
)

const (
	conferPeriod = ecs.Second
	rallyRadius  = 200
	stragglers   = 1000 // from a rally, within which a bot joins the raid that sets out
	searched     = 200  // from a place, within which it has seen what is there

	// How far a rally may be from its ideal, and the longest way through it, as shares of the shortest way.
	rallySpread, longestRaid = 0.14, 1.5
)

// confer settles what a team's bots do together: who builds what, and when a raid sets out.
func (c *Crew) confer(tick ecs.Tick, side uint8) {
	if int64(tick.Now)/int64(conferPeriod) != int64(tick.Now.Add(-tick.Elapsed))/int64(conferPeriod) {
		c.appoint(side)
		c.muster(side)
	}
}

// eachBot visits a team's bots.
func (c *Crew) eachBot(side uint8, visit func(ecs.Entity, *game.Bot, *game.Player)) {
	for table := range c.members.Tables() {
		for i, e := range table.Entity {
			if table.Team[i].Side == side && c.world.Alive(e) {
				visit(e, &table.Bot[i], &table.Player[i])
			}
		}
	}
}

// muster sends off those at the rally once they are enough or tire of waiting, and picks the next rally.
func (c *Crew) muster(side uint8) {
	team := c.teamOf(side)
	within := func(radius float32, player *game.Player) bool {
		t := find(c.roster.fighters[side], player.Avatar)
		return t != nil && distance(t.feet(), team.Rally) < radius
	}
	var all, there float32
	c.eachBot(side, func(_ ecs.Entity, bot *game.Bot, player *game.Player) {
		if all++; bot.Rallying && !bot.Raiding && within(2*rallyRadius, player) {
			there++
		}
	})
	if team.Rallying {
		if there < all*c.tactics.Party && c.now < team.LeaveAt {
			return
		}
		c.eachBot(side, func(_ ecs.Entity, bot *game.Bot, player *game.Player) {
			bot.Raiding = bot.Raiding || bot.Rallying && within(stragglers, player)
		})
	}
	team.LeaveAt = c.now.Add(3 * c.tactics.Patience)
	ideal := c.tactics.HumanRally
	if side == game.Aliens {
		ideal = c.tactics.AlienRally
	}
	team.Rally, team.Rallying = c.anySpot(side, func(s spot) bool {
		return mgl32.Abs(s.onward-ideal) < rallySpread && s.out+s.onward < longestRaid
	})
}

// anySpot returns one of a team's accepted spots at random.
func (c *Crew) anySpot(side uint8, accept func(spot) bool) (at mgl32.Vec3, ok bool) {
	count := 0
	for _, s := range c.atlas.territories[side].spots {
		if accept(s) {
			if count++; c.world.Rand().IntN(count) == 0 {
				at = s.at
			}
		}
	}
	return at, count > 0
}

// heart returns the floor under a team's main building, or where that began.
func (c *Crew) heart(side uint8) mgl32.Vec3 {
	for i := range c.roster.buildings[side] {
		if t := &c.roster.buildings[side][i]; ecs.Has[components.MainBuildable](c.world, t.entity) {
			return t.feet()
		}
	}
	return c.atlas.territories[side].home
}

// rally waits with the others for a raid to set out.
func (a *agent) rally(behave.Tick) behave.Status {
	if a.Rallying = true; !a.Raiding && a.team.Rallying {
		within := float32(rallyRadius)
		if a.crowdedOut() {
			within *= 2
		}
		switch a.travel(a.team.Rally, within) {
		case behave.Running:
			return behave.Running
		case behave.Success:
			a.team.LeaveAt = min(a.team.LeaveAt, a.now.Add(a.tactics.Patience))
			a.orders.aim = ecs.Some(a.atlas.territories[game.Enemy(a.side)].home.Vec2().Vec3(a.eye().Z()))
			return a.hold()
		}
	}
	a.Raiding = true
	return behave.Success
}

// raid goes to an enemy building that the team has seen, or else to where their base began.
// It fails on getting there, so that a tree can search elsewhere.
func (a *agent) raid(tick behave.Tick) behave.Status {
	enemy := game.Enemy(a.side)
	if tick.First {
		a.Errand = a.atlas.territories[enemy].home
		target := best(a.roster.buildings[enemy], func(t *thing) float32 {
			if !t.structure.Spotted {
				return 0
			}
			return 1 / (closeness + distance(t.middle, a.Errand) + float32(distance(t.middle, a.transform.Position)/2))
		})
		if target != nil {
			a.Errand = target.feet()
		}
	}
	if a.travel(a.Errand, searched/2) == behave.Running {
		return behave.Running
	}
	return behave.Failure
}

// defend goes to a building of its own that enemy players are attacking within a distance.
func (a *agent) defend(tick behave.Tick, within float32) behave.Status {
	if tick.First {
		at := a.transform.Position
		alarm := nearest(a.ownBuildings(), at, func(t *thing) bool { return t.structure.RaidedUntil > a.now })
		if alarm == nil || distance(alarm.middle, at) > within {
			return behave.Failure
		}
		a.Errand = alarm.feet()
	}
	a.AlertUntil = a.now.Add(alertTime)
	if a.travel(a.Errand, searched) == behave.Running {
		return behave.Running
	}
	return behave.Failure
}

// roam walks to a random spot, at most a share of the way to the enemy.
func (a *agent) roam(tick behave.Tick, depth float32) behave.Status {
	if tick.First {
		var ok bool
		if a.Errand, ok = a.anySpot(a.side, func(s spot) bool { return s.depth() <= depth }); !ok {
			return behave.Failure
		}
	}
	return a.travel(a.Errand, stride)
}
