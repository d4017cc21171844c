package game

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// Check needs the credits, an Overmind, calm, the floor and room.
func (c Evolve) Check(w *ecs.World, player ecs.Entity) components.Refusal {
	a, refusal := actorOf(w, player)
	if refusal = cmp.Or(refusal, checkItem[Alien](w, a.side, c.Class)); refusal != components.RefusalNone {
		return refusal
	}
	t, overmind := ecs.Get[components.Transform](w, a.Avatar), mainOf(w, a.side)
	cost, rules := priceOf(w, c.Class)-priceOf(w, a.Class), ecs.Resource[Evolution](w)
	switch {
	case c.Class == a.Class:
		return RefusalAlreadyHave
	case cost > a.Credits:
		return RefusalNoCredits
	case !active(w, overmind):
		return components.RefusalNoMain
	case cost < 0 && detmath.Distance(positionOf(w, overmind), t.Position) > rules.DevolveRange:
		return RefusalFarFromOvermind
	case onWall(t, ecs.Get[components.Mover](w, a.Avatar)):
		return RefusalWallWalking
	case a.BuildWait > 0 || ecs.Get[components.Arsenal](w, a.Avatar).Cooldown > 0:
		return RefusalBusy
	case rules.dangerous(w, t.Position):
		return RefusalEnemyNear
	}
	_, fits := roomFor(w, a.Avatar, c.Class)
	return refuseIf(!fits, components.RefusalNoRoom)
}

func (c Evolve) apply(w *ecs.World, player ecs.Entity) {
	p := ecs.Get[Player](w, player)
	health, most := ecs.Get[components.Health](w, p.Avatar), ecs.OfKind[components.Health](w, c.Class).MaxHealth
	if cost := priceOf(w, c.Class) - priceOf(w, p.Class); cost >= 0 {
		p.credit(w, -cost)
	} else {
		p.Refund += float32(ecs.Resource[Evolution](w).Refund * float32(-cost) * health.Share())
	}
	for i := range health.Accounts.Items() {
		health.Accounts.Items()[i].Amount *= most / health.MaxHealth
	}
	p.become(w, c.Class, components.HealthValues{Health: ecs.Some(health.Share() * most)}.Apply, ecs.With(loadout(w, c.Class)))
	EmitEvolved(w, p.Avatar)
}

// become changes a living body's kind, where [roomFor] has found room.
func (p *Player) become(w *ecs.World, class ecs.Kind, inits ...ecs.Init) {
	at, _ := roomFor(w, p.Avatar, class)
	p.Class = class
	must(w.Become(p.Avatar, class, append(inits, components.TransformValues{Position: ecs.Some(at), Up: ecs.Some(upright)}.Apply)...))
}

// roomFor finds where a body can take another kind's box: with its feet where they are, or pushed clear of the walls.
func roomFor(w *ecs.World, avatar ecs.Entity, class ecs.Kind) (mgl32.Vec3, bool) {
	space, from, body := components.SpaceOf(w), positionOf(w, avatar), ecs.Get[components.Body](w, avatar)
	next := *ecs.OfKind[components.Body](w, class)
	next.Stature = body.Stature
	box := next.Box()
	at := detmath.AddScaled(from, upright, body.Min.Z()-box.Min.Z())
	if box == body.Box() {
		return at, true
	}
	at, _ = space.Level().Unstick(box, at, box.Size().X(), level.BlocksBodies)
	return at, space.Fits(box, at, avatar) && space.Sees(from, at)
}

// dangerous reports whether the humans in sight of a point outweigh the alien buildings around it.
func (e *Evolution) dangerous(w *ecs.World, at mgl32.Vec3) bool {
	var threats, shelters float32
	for other := range components.SpaceOf(w).Touching(level.BoxAround(at).Grow(e.DangerRange)) {
		switch side := components.SideOf(w, other); {
		case !components.Living(w, other):
		case side == Aliens && ecs.Has[Structure](w, other):
			shelters++
		case side == Humans && (ecs.Has[Fighter](w, other) || active(w, other)) && visible(w, at, other):
			threats++
		}
	}
	return shelters < e.Shelter*threats
}

// ThinkSense sets how fast the alien heals, and ends its boost.
func (a *Alien) ThinkSense(ctx AlienContext, _ ecs.Duration) {
	w, at, side := ctx.World, ctx.Transform().Position, ctx.Team().Side
	a.Boosted, a.Healing = ctx.Now() < a.BoostEnds, 1
	for e, b := range components.Buildings(w, side) {
		distance := detmath.Distance(positionOf(w, e), at)
		if creep := ecs.Get[Creep](w, e); creep != nil && distance <= creep.Radius {
			a.Healing = max(a.Healing, a.OnCreep)
		}
		if booster := ecs.Get[Booster](w, e); booster != nil && b.Active() && distance <= booster.Range {
			a.Healing = max(a.Healing, booster.Healing)
		}
		if distance <= a.HomeRange && b.Active() && (ecs.Has[components.Spawner](w, e) || ecs.Has[components.MainBuildable](w, e)) {
			a.Healing = max(a.Healing, a.NearHome)
		}
	}
	company := a.NearHome
	for e := range fighters(w, side, at, a.PackRange) {
		if e != ctx.Entity && a.Healing < a.OnCreep && visible(w, at, e) {
			a.Healing, company = max(a.Healing, company), a.OnCreep
		}
	}
	ctx.Health().RegenScale = a.Healing
}

// HandleDamage pushes the alien out of a teammate's way, unhurt.
func (s *Shoved) HandleDamage(ctx ShovedContext, m *components.Damage) {
	w, t := ctx.World, ctx.Transform()
	if m.Source == ctx.Entity || m.Harm.Has(components.HarmUnprotected) || !ecs.Has[Fighter](w, m.Source) || !components.Friends(w, m.Source, ctx.Entity) {
		return
	}
	away := components.Unit(flatten(t.Position.Sub(positionOf(w, m.Source)), upright))
	t.Velocity = detmath.AddScaled(detmath.AddScaled(t.Velocity, away, s.Speed*m.Amount), upright, s.Lift)
	ctx.Stop()
}
