package bots

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/level/nav"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
	"github.com/chitin-ecs/chitin/systems/behave"
)

// System names the system that runs the bots, for [ecs.Before] and [ecs.After]. It is in the main phase.
const System = "outpost.bots"

//go:embed trees.yaml
var builtinTrees []byte

var (
	sides     = [...]uint8{game.Aliens, game.Humans}
	treeNames = [...]string{game.Aliens: "alien", game.Humans: "human"}
	botNames  = [...][]string{
		game.Aliens: {"Mandible", "Skitter", "Thorax", "Ichor", "Gnash", "Molt", "Burrow", "Sting", "Larva", "Spur", "Rasp", "Husk"},
		game.Humans: {"Rivet", "Gasket", "Sprocket", "Flint", "Torque", "Beacon", "Anvil", "Solder", "Piston", "Fuse", "Winch", "Dynamo"},
	}
)

// Crew runs the bots of one world. It keeps nothing between ticks that a save would need.
type Crew struct {
	world    *ecs.World
	atlas    *Atlas
	space    *components.Space
	puppet   *netsync.Puppet
	trees    map[string]*behave.Tree[*agent]
	members  *ecs.Query[members]
	starters []ecs.Kind

	skills  *game.BotSkills
	tactics *game.BotTactics
	plans   *game.BotPlans
	teams   *game.BotTeams

	unarmed  components.Weapon
	arrivals []arrival

	// Room to work in, filled afresh on each tick.
	now       ecs.Time
	roster    roster
	agent     agent
	follower  nav.Follower
	obstacles []level.Box
	sighted   []sighting
	crowd     []*thing
}

// arrival is a bot that joined in a system that may still be running, so that no query finds its name yet.
type arrival struct {
	player ecs.Entity
	name   string
}

type members struct {
	Entity []ecs.Entity
	Bot    []game.Bot
	Player []game.Player
	Team   []components.Team
}

// Add lets bots play in a world from [game.NewWorld], on the map that the atlas
// describes. Call it before the first tick, and before loading a save.
func Add(w *ecs.World, atlas *Atlas) (*Crew, error) {
	c := &Crew{
		world: w, atlas: atlas, space: components.SpaceOf(w), puppet: netsync.NewPuppet(w, game.Steps()...),
		members: ecs.NewQuery[members](w), roster: newRoster(w), starters: ecs.KindsWith[game.Starter](w),
		skills: ecs.Resource[game.BotSkills](w), tactics: ecs.Resource[game.BotTactics](w),
		plans: ecs.Resource[game.BotPlans](w), teams: ecs.Resource[game.BotTeams](w),
	}
	if c.space.Level() != atlas.level {
		return nil, errors.New("bots: the atlas is of another map than the world's")
	}
	if err := c.Teach("trees.yaml", builtinTrees); err != nil {
		return nil, err
	}
	w.AddSystem(System, c.play, ecs.Before(systems.Buildings))
	return c, nil
}

// Teach replaces the behaviour trees with those of a file, which must have one
// named alien and one named human. After an error the old ones stay.
func (c *Crew) Teach(file string, trees []byte) error {
	parsed, err := leaves(c.world).Parse(file, trees, treeNames[game.Aliens], treeNames[game.Humans])
	if err == nil {
		c.trees = parsed
	}
	return err
}

// Join adds a bot to a side, and returns its player. [game.RemovePlayer] removes it.
// Called from a system, it is in its team once [System] has next run.
func (c *Crew) Join(side uint8) (ecs.Entity, error) {
	if !slices.Contains(sides[:], side) {
		return ecs.None, fmt.Errorf("bots: %d is not the side of aliens or humans", side)
	}
	w := c.world
	name := c.freeName(side)
	player := game.AddPlayer(w, name, true)
	c.arrivals = append(c.arrivals, arrival{player, name})
	bot := game.BotValues{Side: ecs.Some(side), Talent: ecs.Some(c.between(-1, 1))}
	if err := ecs.Add[game.Bot](w, player, bot.Apply); err != nil {
		return ecs.None, err
	}
	game.Do(w, player, game.JoinTeam{Side: side})
	return player, nil
}

func (c *Crew) freeName(side uint8) string {
	taken := map[string]bool{}
	c.arrivals = slices.DeleteFunc(c.arrivals, func(a arrival) bool { return !c.world.Alive(a.player) || ecs.Has[game.Player](c.world, a.player) })
	for _, a := range c.arrivals {
		taken[a.name] = true
	}
	for player := range game.Players(c.world) {
		if client := ecs.Get[components.Client](c.world, player); client != nil {
			taken[client.Name.String()] = true
		}
	}
	names := botNames[side]
	for i := 0; ; i++ {
		name := names[i%len(names)]
		if i >= len(names) {
			name = fmt.Sprint(name, " ", i/len(names)+1)
		}
		if !taken[name] {
			return name
		}
	}
}

// Players returns the bots, in an order that a save keeps.
func (c *Crew) Players() (players []ecs.Entity) {
	for table := range c.members.Tables() {
		players = append(players, table.Entity...)
	}
	return slices.DeleteFunc(players, func(e ecs.Entity) bool { return !c.world.Alive(e) })
}

// Doing describes what a bot is busy with, and where its trees say so. It is "" for any other entity.
func (c *Crew) Doing(player ecs.Entity) string {
	bot := ecs.Get[game.Bot](c.world, player)
	if bot == nil {
		return ""
	}
	var mind behave.Memory
	copy(mind[:], bot.Mind.Items())
	if tree := c.trees[treeNames[min(components.SideOf(c.world, player), game.Humans)]]; tree != nil && bot.Body != ecs.NoKind {
		return tree.Running(&mind).String()
	}
	return "waiting"
}

func (c *Crew) play(tick ecs.Tick) {
	c.arrivals = c.arrivals[:0]
	if ecs.Resource[game.Match](c.world).Over {
		return
	}
	c.now = tick.Now
	c.roster.call(c.world)
	for _, side := range sides {
		c.confer(tick, side)
	}
	for table := range c.members.Tables() {
		for i, player := range table.Entity {
			if side := table.Team[i].Side; side == game.Neutral {
				game.Do(c.world, player, game.JoinTeam{Side: table.Bot[i].Side})
			} else if side <= game.Humans && c.world.Alive(player) {
				c.agent = agent{Crew: c, Bot: &table.Bot[i], entity: player, player: &table.Player[i], side: side}
				c.agent.play(tick)
			}
		}
	}
}

func (c *Crew) teamOf(side uint8) *game.BotTeam {
	if side == game.Aliens {
		return &c.teams.Aliens
	}
	return &c.teams.Humans
}

// between returns a random number in a range.
func (c *Crew) between(low, high float32) float32 {
	return low + float32((high-low)*c.world.Rand().Float32())
}
