package bots

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/level/nav"
	"github.com/chitin-ecs/chitin/systems/behave"
)

// agent is one bot's turn: it senses, its tree gives orders, and the orders become input.
type agent struct {
	*Crew
	*game.Bot
	entity ecs.Entity // the player
	player *game.Player
	side   uint8
	team   *game.BotTeam
	skill  *game.BotSkill
	land   *territory

	transform *components.Transform
	body      *components.Body
	mover     *components.Mover
	health    *components.Health
	arsenal   *components.Arsenal
	gait      *gait

	foe, prey *thing
	orders    orders
}

func (a *agent) play(tick ecs.Tick) {
	w, avatar := a.world, a.player.Avatar
	a.team, a.land, a.skill = a.teamOf(a.side), &a.atlas.territories[a.side], &a.skills.Humans
	if a.side == game.Aliens {
		a.skill = &a.skills.Aliens
	}
	kind := w.KindOf(avatar)
	if a.gait, a.health = a.atlas.gaits[kind], ecs.Get[components.Health](w, avatar); a.gait == nil || a.health.Dead {
		a.await(tick)
		return
	}
	a.transform, a.body = ecs.Get[components.Transform](w, avatar), ecs.Get[components.Body](w, avatar)
	a.mover, a.arsenal = ecs.Get[components.Mover](w, avatar), ecs.Get[components.Arsenal](w, avatar)
	if a.Body == ecs.NoKind {
		a.wake()
	}
	if a.Body != kind {
		a.Body, a.Routed, a.NoWay = kind, false, false
	}
	a.sense()
	a.trees[treeNames[a.side]].Run(a, (*behave.Memory)(a.Mind.Resize(behave.MemoryLen)), a.now, w.Rand())
	a.keepClear()
	a.struggle()
	a.obey(tick)
	if a.orders.follow {
		a.follower.Store(a.route())
	}
}

// await lets a dead body fall, and queues for the next life.
func (a *agent) await(tick ecs.Tick) {
	if a.Body != ecs.NoKind {
		*a.Bot = game.Bot{Side: a.Side, Talent: a.Talent}
	}
	if a.gait != nil {
		a.press(tick, components.Input{}, game.Input{})
	}
	if starter := a.starter(); a.player.Choice != starter {
		a.do(game.Choose{Starter: starter})
	}
}

// starter returns the first open class or weapon that builds, or that does not, as the bot's job needs.
func (a *agent) starter() ecs.Kind {
	for _, kind := range a.starters {
		if ecs.OfKind[game.Item](a.world, kind).Side == a.side && builds(a.world, kind) == a.isBuilder() && game.IsUnlocked(a.world, kind) {
			return kind
		}
	}
	return ecs.NoKind
}

func (a *agent) wake() {
	a.Temper, a.Yaw = a.between(0, 1), a.transform.Yaw
	a.Anchor, a.AnchoredAt = a.transform.Position, a.now
	a.LookAt = a.now.Add(scaled(a.skills.Glance, a.between(0, 1)))
}

func (a *agent) do(command game.Command) bool {
	return game.Do(a.world, a.entity, command) == components.RefusalNone
}

func (a *agent) route() *nav.Memory { return (*nav.Memory)(a.Route.Resize(nav.MemoryLen)) }

func (a *agent) feet() mgl32.Vec3 {
	p := a.transform.Position
	return mgl32.Vec3{p[0], p[1], p[2] + a.body.Min[2]}
}

func (a *agent) eye() mgl32.Vec3 { return a.body.EyeAt(a.transform) }

func (a *agent) healthShare() float32 { return a.health.Health / a.health.MaxHealth }

func (a *agent) ownBuildings() []thing { return a.roster.buildings[a.side] }

// clumsiness scales the bot's delays and errors by its talent.
func (a *agent) clumsiness() float32 { return 1 - float32(a.Talent*a.skills.Variety) }

func scaled(d ecs.Duration, scale float32) ecs.Duration {
	return ecs.Duration(detmath.Int(float32(d) * scale))
}

func outcome(ok bool) behave.Status {
	if ok {
		return behave.Success
	}
	return behave.Failure
}
