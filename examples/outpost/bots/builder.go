package bots

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/systems/behave"
)

const (
	shunTime   = 30 * ecs.Second // for a project that found no site
	workRange  = 200             // from a site
	siteTime   = 40 * ecs.Second // after which it gives up on one
	repairNear = 1000
)

// toolOf returns the tool that a weapon is or a class carries, or none.
func toolOf(w *ecs.World, kind ecs.Kind) ecs.Kind {
	if arsenal := ecs.OfKind[components.Arsenal](w, kind); arsenal != nil && arsenal.Loadout.Len() > 0 {
		kind = arsenal.Loadout.Items()[0]
	}
	if ecs.OfKind[game.Tool](w, kind) == nil {
		return ecs.NoKind
	}
	return kind
}

func builds(w *ecs.World, kind ecs.Kind) bool { return toolOf(w, kind) != ecs.NoKind }

// builderOf returns the body that builds for a side from the start, and what it spawns as.
func builderOf(w *ecs.World, side uint8) (body, starter ecs.Kind) {
	for _, kind := range game.Catalogue[game.Starter](w, side) {
		if builds(w, kind) && ecs.OfKind[game.Item](w, kind).Unlock == 0 {
			if body = ecs.OfKind[game.Starter](w, kind).Body; body == ecs.NoKind {
				body = kind
			}
			return body, kind
		}
	}
	return ecs.NoKind, ecs.NoKind
}

// carriedTool returns the tool that an avatar has, or none.
func carriedTool(w *ecs.World, avatar ecs.Entity) ecs.Kind {
	if arsenal := ecs.Get[components.Arsenal](w, avatar); arsenal != nil {
		for _, slot := range arsenal.Slots.Items() {
			if builds(w, slot.Weapon) {
				return slot.Weapon
			}
		}
	}
	return ecs.NoKind
}

func (a *agent) isBuilder() bool { return a.team.Builder == a.entity }

func (a *agent) tool() ecs.Kind { return carriedTool(a.world, a.player.Avatar) }

func (c *Crew) projects(side uint8) []game.BotProject {
	if side == game.Aliens {
		return c.plans.Aliens.Items()
	}
	return c.plans.Humans.Items()
}

// nextProject returns the first that is short, open and affordable, and its place in the plan.
func (c *Crew) nextProject(side uint8) (game.BotProject, int) {
	w, team, economy := c.world, c.teamOf(side), game.EconomyOf(c.world, side)
	var reserve int32
	for player := range game.Players(w) {
		if components.SideOf(w, player) == side && !ecs.Has[game.Bot](w, player) {
			reserve = c.plans.Reserve
		}
	}
	powered, saving := components.HasMain(w, side), false
	for i, p := range c.projects(side) {
		rules := ecs.OfKind[components.Buildable](w, p.What)
		if rules == nil || team.Shunned>>i&1 != 0 || rules.NeedsMain && !powered || !game.IsUnlocked(w, p.What) {
			continue
		}
		have := int32(0)
		for j := range c.roster.buildings[side] {
			if w.KindOf(c.roster.buildings[side][j].entity) == p.What {
				have++
			}
		}
		spare := economy.Free()
		if !p.Vital {
			spare -= reserve
		}
		if have < p.Count {
			if rules.Cost == 0 || !saving && rules.Cost <= spare {
				return p, i
			}
			saving = true
		}
	}
	return game.BotProject{}, 0
}

// appoint keeps a builder while there is work: the bot that has least to give up and the shortest way home.
func (c *Crew) appoint(side uint8) {
	w, team := c.world, c.teamOf(side)
	if c.now >= team.ForgiveAt {
		team.Shunned = 0
	}
	if team.Project, _ = c.nextProject(side); team.Project.What != ecs.NoKind {
		team.NeededAt = c.now
	}
	if c.now.Sub(team.NeededAt) > c.plans.Retire || components.SideOf(w, team.Builder) != side {
		team.Builder = ecs.None
	}
	if team.Project.What == ecs.NoKind {
		return
	}
	if player := ecs.Get[game.Player](w, team.Builder); player != nil && carriedTool(w, player.Avatar) != ecs.NoKind {
		return
	}
	heart, least, present := c.heart(side), float32(math.MaxFloat32), team.Builder
	c.eachBot(side, func(e ecs.Entity, _ *game.Bot, player *game.Player) {
		const spawnCost, perCredit, settled = 1000, 10, 1500 // in units walked
		cost := float32(spawnCost)
		if t := find(c.roster.fighters[side], player.Avatar); t != nil && carriedTool(w, t.entity) != ecs.NoKind {
			cost = -settled
		} else if t != nil {
			cost = distance(t.middle, heart) + float32(perCredit*float32(ecs.OfKind[game.Item](w, w.KindOf(t.entity)).Price))
		} else if game.EconomyOf(w, side).Spawns == 0 {
			return
		}
		if e == present {
			cost -= settled
		}
		if cost < least {
			team.Builder, least = e, cost
		}
	})
}

// build starts the team's next project. It succeeds once the building is placed.
func (a *agent) build(tick behave.Tick) behave.Status {
	project, tool := a.team.Project, a.tool()
	if ecs.OfKind[game.Structure](a.world, project.What) == nil || tool == ecs.NoKind {
		return behave.Failure
	}
	if tick.First || a.Making != project.What {
		plan, ok := a.chooseSite(project)
		if !ok {
			return a.shun()
		}
		a.Making, a.Errand, a.ErrandUp = project.What, plan.Position, plan.Up
	}
	if tick.Elapsed > siteTime {
		return a.shun()
	}
	box := ecs.OfKind[components.Body](a.world, a.Making).Box().Translate(a.Errand)
	if distance(a.transform.Position, a.Errand) > workRange || !a.space.Sees(a.eye(), box.Center()) {
		if status := a.travel(feetOf(box).Add(detmath.Scale(a.ErrandUp.Vec2(), headway).Vec3(0)), 0); status == behave.Failure {
			return a.shun()
		} else if status == behave.Running {
			return status
		}
	}
	if box.Grow(4).Overlaps(a.body.Bounds(a.transform)) {
		away := heading(a.Errand, a.transform.Position)
		a.weave(away, away, 0.5)
		return behave.Running
	}
	a.orders = orders{aim: ecs.Some(box.Center()), weapon: tool}
	if a.player.BuildWait > 0 || a.arsenal.Held != tool || mgl32.Abs(components.Turn(a.Yaw, yawOf(heading(a.eye(), a.Errand)))) > 30 {
		return a.hold()
	}
	if !a.do(game.Build{What: a.Making, At: a.Errand, Up: a.ErrandUp}) {
		return behave.Failure
	}
	a.team.Project = game.BotProject{}
	return behave.Success
}

// shun puts the team's project aside for a while.
func (a *agent) shun() behave.Status {
	if next, i := a.nextProject(a.side); next == a.team.Project {
		a.team.Shunned |= 1 << i
		a.team.ForgiveAt = a.now.Add(shunTime)
	}
	a.team.Project = game.BotProject{}
	return behave.Failure
}

// repair mends the nearest building that is badly hurt, until it is whole.
func (a *agent) repair(tick behave.Tick) behave.Status {
	tool, at := a.tool(), a.transform.Position
	if tool == ecs.NoKind || ecs.OfKind[game.Tool](a.world, tool).Repairs == 0 {
		return behave.Failure
	}
	hurt := nearest(a.ownBuildings(), at, func(t *thing) bool {
		below := a.plans.RepairBelow
		if !tick.First && t.middle == a.Errand {
			below = 1
		}
		return t.buildable.Stage == components.StageStanding && t.health.Health < below*t.health.MaxHealth && distance(t.middle, at) < repairNear
	})
	if hurt == nil {
		return behave.Failure
	}
	a.Errand, a.team.NeededAt = hurt.middle, a.now
	kit := a.weapon(tool)
	if gap(a.eye(), hurt.box) > kit.Attack.Range*0.6 {
		return a.visit(hurt, 0)
	}
	a.orders = orders{weapon: tool, fire: a.arsenal.Held == tool}
	a.aimAt(hurt, kit)
	return a.hold()
}
