package main

import (
	"fmt"
	"strings"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
)

const summaryPeriod = 3 * 60 * ecs.Second

// course tells the story of a match as it runs.
type course struct {
	match     playable
	world     *ecs.World
	println   func(format string, args ...any)
	buildings *ecs.Query[buildings]
	summed    ecs.Time
	unlocked  [3][]string // by side, on this tick
	known     map[ecs.Kind]bool
}

type buildings struct {
	Structure []game.Structure
	Team      []components.Team
}

var sides = [...]uint8{game.Aliens, game.Humans}

func newCourse(m playable, println func(string, ...any)) *course {
	w, start := m.World(), m.Result()
	c := &course{match: m, world: w, println: println, buildings: ecs.NewQuery[buildings](w), summed: w.Now(), known: map[ecs.Kind]bool{}}
	println("Outpost on %s, with seed %d and %d bots\n", start.Map, start.Seed, start.Bots)
	ecs.OnEmit(w, func(headquarters ecs.Entity, e game.Unlocked) {
		if side := c.sideOf(headquarters); e.Open && !c.known[e.Item] {
			c.known[e.Item], c.unlocked[side] = true, append(c.unlocked[side], c.title(e.Item))
		}
	})
	ecs.OnEmit(w, func(headquarters ecs.Entity, e game.Lost) {
		if building := ecs.OfKind[components.Buildable](w, e.What); building != nil && building.Limit == 1 {
			c.tell("the %s lose their %s", game.SideName(c.sideOf(headquarters)), c.title(e.What))
		}
	})
	return c
}

func (c *course) sideOf(e ecs.Entity) uint8 { return ecs.Get[components.Team](c.world, e).Side }

func (c *course) title(kind ecs.Kind) string {
	if item := ecs.OfKind[game.Item](c.world, kind); item != nil {
		return item.Title.String()
	}
	return c.world.KindName(kind)
}

func (c *course) tell(format string, args ...any) {
	c.println("%6s  %s", host.Clock(c.world.Now()), fmt.Sprintf(format, args...))
}

func (c *course) afterTick() {
	for _, side := range sides {
		if len(c.unlocked[side]) > 0 {
			c.tell("the %s unlock: %s", game.SideName(side), strings.Join(c.unlocked[side], ", "))
			c.unlocked[side] = nil
		}
	}
	if c.world.Now()-c.summed >= ecs.Time(summaryPeriod) {
		c.sumUp()
	}
}

func (c *course) sumUp() {
	c.summed = c.world.Now()
	parts := []string{fmt.Sprintf("%3d kills", ecs.Resource[game.Match](c.world).Kills)}
	for _, side := range sides {
		standing := 0
		for table := range c.buildings.Tables() {
			for _, team := range table.Team {
				if team.Side == side {
					standing++
				}
			}
		}
		if economy := game.EconomyOf(c.world, side); economy != nil {
			parts = append(parts, fmt.Sprintf("%s: %2d buildings, momentum %3.0f", game.SideName(side), standing, economy.Momentum))
		}
	}
	c.tell("%s", strings.Join(parts, " | "))
}

func (c *course) finish() {
	if c.summed != c.world.Now() {
		c.sumUp()
	}
	const row = "%-6s %6v %5v %6v  %s"
	for i, e := range host.Standings(c.world) {
		if i == 0 {
			c.println("\n"+row, "team", "score", "kills", "deaths", "name")
		}
		client, player := ecs.Get[components.Client](c.world, e), ecs.Get[game.Player](c.world, e)
		c.println(row, game.SideName(c.sideOf(e)), client.Score, player.Kills, player.Deaths, client.Name.String())
	}
	r := c.match.Result()
	outcome := "The " + r.Winner + " win"
	if !r.Over {
		outcome = "Still undecided"
	} else if r.Winner == game.SideName(game.Neutral) {
		outcome = "A draw"
	}
	c.println("\n%s after %s: %d kills, %d buildings built and %d destroyed.", outcome, host.Clock(c.world.Now()), r.Kills, r.Built, r.Destroyed)
	c.println("Tick %d has the hash %s.", r.Ticks, r.Hash)
}
