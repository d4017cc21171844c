package game

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
)

// ThinkCling slows the humans that stand on the creep.
func (c *Creep) ThinkCling(ctx CreepContext, _ ecs.Duration) {
	if !ctx.Buildable().Intact() {
		return
	}
	w := ctx.World
	for e := range fighters(w, Enemy(ctx.Team().Side), ctx.Transform().Position, c.Radius) {
		if human, mover := ecs.Get[Human](w, e), ecs.Get[components.Mover](w, e); human != nil && mover.Grounded {
			mover.Slow(human.CreepScale, c.Slows)
		}
	}
}

// ThinkPulse splashes what is near.
func (a *Aura) ThinkPulse(ctx AuraContext, elapsed ecs.Duration) {
	if a.Firing = false; ctx.Buildable().Active() {
		strike := components.Strike{Attack: a.Attack.Scaled(elapsed.Seconds()), Source: ctx.Entity, Via: ctx.World.KindOf(ctx.Entity)}
		strike.Splash(ctx.World, ctx.Transform().Position, ctx.Entity)
	}
}

// HandleStruck shows that the aura hurt someone.
func (a *Aura) HandleStruck(ctx AuraContext, m *components.Struck) {
	if w := ctx.World; m.Dealt > 0 && ctx.Buildable().Active() {
		if a.Firing = true; a.Arcs {
			EmitZapped(w, m.Victim, Zapped{From: middleOf(w, ctx.Entity), To: middleOf(w, m.Victim)})
		}
	}
}

// ThinkRefill fills the weapons of the humans near it.
func (r *Resupply) ThinkRefill(ctx ResupplyContext, _ ecs.Duration) {
	if !ctx.Buildable().Active() {
		return
	}
	w := ctx.World
	for e := range fighters(w, ctx.Team().Side, ctx.Transform().Position, r.Range) {
		arsenal := ecs.Get[components.Arsenal](w, e)
		if arsenal.Cooldown > 0 || arsenal.Charge > 0 {
			continue
		}
		for _, slot := range arsenal.Slots.Items() {
			ware, full := ecs.OfKind[Ware](w, slot.Weapon), ecs.OfKind[components.Weapon](w, slot.Weapon)
			if ware != nil && (ware.Energy || !r.EnergyOnly) && (slot.Ammo < full.Clip || slot.Clips < full.Clips) {
				arsenal.Give(w, slot.Weapon)
				EmitEquipped(w, e)
			}
		}
	}
}

// ThinkWatch shuts the pod while an enemy is too close to shoot.
func (p *Pod) ThinkWatch(ctx PodContext, _ ecs.Duration) {
	const largest = 128 // more than any player's bounding radius
	w, reach := ctx.World, p.Margin+float32(detmath.Len(ctx.Body().Box().Size())/2)
	p.Shut = false
	for e, distance := range fighters(w, Enemy(ctx.Team().Side), ctx.Transform().Position, reach+largest) {
		p.Shut = p.Shut || distance < reach+float32(detmath.Len(ecs.Get[components.Body](w, e).Box().Size())/2)
	}
}

// HandleRateTarget prefers any safe shot to every other.
func (p *Pod) HandleRateTarget(ctx PodContext, m *components.RateTarget) {
	if p.safe(ctx, middleOf(ctx.World, m.Target)) {
		m.Score++
	}
}

// HandleAim holds the fire while the pod is shut or the shot is not safe.
func (p *Pod) HandleAim(ctx PodContext, m *components.Aim) {
	m.Hold = m.Hold || p.Shut || !p.safe(ctx, m.At)
}

func (p *Pod) safe(ctx PodContext, at mgl32.Vec3) bool {
	missile := missileOf(ctx.World, ctx.Turret().Weapon)
	return missile == nil || !endangers(ctx.World, ctx.Team().Side, at, missile.Splash.Range)
}

// missileOf returns the values of what a weapon launches, or nil.
func missileOf(w *ecs.World, weapon ecs.Kind) *components.Missile {
	if values := ecs.OfKind[components.Weapon](w, weapon); values != nil {
		return ecs.OfKind[components.Missile](w, values.Missile)
	}
	return nil
}

// OnCreate keeps a barricade low until it is finished.
func (b *Barricade) OnCreate(ctx BarricadeContext) {
	if !ctx.Buildable().Active() {
		b.duck(ctx)
	}
}

// HandleTouch ducks for a teammate.
func (b *Barricade) HandleTouch(ctx BarricadeContext, m *components.Touch) {
	if components.Friends(ctx.World, ctx.Entity, m.Other) {
		b.duck(ctx)
	}
}

// HandleDie lets it sink.
func (b *Barricade) HandleDie(ctx BarricadeContext, _ *components.Die) { b.duck(ctx) }

// HandlePowerDown lets it sink.
func (b *Barricade) HandlePowerDown(ctx BarricadeContext, _ *components.PowerDown) { b.duck(ctx) }

func (b *Barricade) duck(ctx BarricadeContext) {
	body := ctx.Body()
	body.Stature, b.DuckedAt = 1-(1-b.Ducked)*body.Max.Z()/(body.Max.Z()-body.Min.Z()), ctx.Now()
}

// ThinkRise stands up again once there is room.
func (b *Barricade) ThinkRise(ctx BarricadeContext, _ ecs.Duration) {
	space, body := components.SpaceOf(ctx.World), ctx.Body()
	if body.Stature == 1 || !ctx.Buildable().Active() || ctx.Now().Sub(b.DuckedAt) < b.Stays {
		return
	}
	risen := *body
	risen.Stature = 1
	for range space.Obstacles(risen.Bounds(ctx.Transform()), ctx.Entity) {
		return
	}
	body.Stature = 1
	space.Moved(ctx.Entity)
}

// HandleTouch boosts an alien.
func (b *Booster) HandleTouch(ctx BoosterContext, m *components.Touch) {
	if alien := ecs.Get[Alien](ctx.World, m.Other); alien != nil && ctx.Buildable().Active() {
		alien.Boosted, alien.BoostEnds = true, ctx.Now().Add(b.Lasts)
	}
}
