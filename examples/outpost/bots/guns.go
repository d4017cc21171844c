package bots

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/systems/behave"
)

const (
	usefulSpread = 64   // the radius of the pattern beyond which shots are wasted
	chargeShare  = 0.6  // of a full charge, at which it lets go
	watchRange   = 700  // within which it keeps facing a player that it cannot reach
	throwRange   = 420  // of a grenade, with its bounces
	throwLift    = 0.45 // of the distance, that it aims above a grenade's target
)

// weapon returns a kind's figures, or those of one that does nothing.
func (c *Crew) weapon(kind ecs.Kind) *components.Weapon {
	if weapon := ecs.OfKind[components.Weapon](c.world, kind); weapon != nil {
		return weapon
	}
	return &c.unarmed
}

// gun returns the best weapon that has ammunition: the last that it was given.
func (a *agent) gun() (ecs.Kind, *components.Weapon) {
	slots := a.arsenal.Slots.Items()
	for i := len(slots) - 1; i >= 0; i-- {
		s, weapon := slots[i], a.weapon(slots[i].Weapon)
		if i == 0 || !builds(a.world, s.Weapon) && (weapon.Clip == 0 || s.Ammo > 0 || s.Clips > 0) {
			return s.Weapon, weapon
		}
	}
	return ecs.NoKind, a.weapon(ecs.NoKind)
}

// rangeOf returns the distance up to which a weapon is worth firing.
func (a *agent) rangeOf(weapon *components.Weapon) float32 {
	reach := weapon.Attack.Range
	if missile := ecs.OfKind[components.Missile](a.world, weapon.Missile); missile != nil {
		reach = missile.Speed * missile.Life.Seconds() * (1 - float32(missile.Inherit/2))
	}
	if weapon.Spread > 0 {
		reach = min(reach, usefulSpread/mgl32.DegToRad(weapon.Spread))
	}
	return min(reach, a.skill.Sight)
}

// aimAt aims a weapon at a target, allowing for a missile's flight.
func (a *agent) aimAt(t *thing, weapon *components.Weapon) {
	at, far := t.middle, max(distance(a.eye(), t.middle), 1)
	if missile := ecs.OfKind[components.Missile](a.world, weapon.Missile); missile != nil && missile.Speed > 0 {
		flight := far / missile.Speed
		at = detmath.AddScaled(at, t.velocity.Sub(detmath.Scale(a.transform.Velocity, missile.Inherit)), flight).Add(above(missile.Gravity * a.space.Gravity() * flight * flight / 2))
	}
	radius := float32((t.box.Max[0]-t.box.Min[0])/2) + weapon.Width
	a.orders.aim, a.orders.tolerance = ecs.Some(at), 2+float32(weapon.Spread/2)+mgl32.RadToDeg(detmath.Atan(radius/far))
}

// friendInLine reports whether a shot at a point, a margin wide, would meet a teammate or a building of its own.
func (a *agent) friendInLine(to mgl32.Vec3, margin float32) bool {
	eye := a.eye()
	for _, things := range [...][]thing{a.roster.fighters[a.side], a.ownBuildings()} {
		for i := range things {
			if box := things[i].box.Grow(margin); crosses(&box, eye, to) && things[i].entity != a.player.Avatar {
				return true
			}
		}
	}
	return false
}

// shoot aims and fires at what is in sight, and at a player within a distance before any building.
// It leaves the legs to other actions.
func (a *agent) shoot(_ behave.Tick, urgent float32) behave.Status {
	kind, weapon := a.gun()
	target := a.prey
	if a.foeInSight() && (target == nil || distance(a.FoeAt, a.transform.Position) < urgent) {
		foe := a.imagined()
		target = &foe
	}
	if target == nil {
		return behave.Failure
	}
	o, far := &a.orders, gap(a.eye(), target.box)
	if o.weapon = kind; far > a.rangeOf(weapon) {
		if target.structure == nil && far < watchRange {
			a.aimAt(target, weapon)
		}
		return behave.Failure
	}
	a.aimAt(target, weapon)
	clear := a.arsenal.Held == kind && !a.friendInLine(o.aim.Value, 4+float32(far*mgl32.DegToRad(weapon.Spread)/4))
	if weapon.ChargeTime == 0 {
		o.fire = clear
	} else if missile := ecs.OfKind[components.Missile](a.world, weapon.Missile); missile != nil && far < missile.Splash.Range {
		o.altFire = clear
	} else {
		o.charge = (clear || a.arsenal.Charge > 0) && a.arsenal.Charge < scaled(weapon.ChargeTime, chargeShare)
	}
	return outcome(clear)
}

// standOff keeps a gun's best distance from a target, and dodges if that is a player.
func (a *agent) standOff(t *thing, seen bool) behave.Status {
	_, weapon := a.gun()
	reach, far := a.rangeOf(weapon), gap(a.eye(), t.box)
	liked, toward := min(a.tactics.StandOff, reach*0.7), heading(a.transform.Position, t.middle)
	if !seen || far > min(2*liked, reach*0.9) {
		if status := a.travel(t.feet(), 0); status != behave.Success && (status == behave.Running || !seen || far > reach) {
			return status
		}
		if !seen || far > reach {
			return behave.Failure
		}
	}
	switch {
	case far < liked:
		a.weave(toward.Mul(-1), toward, 0.6)
	case t.structure == nil || a.friendInLine(t.middle, 16):
		a.weave(mgl32.Vec2{}, toward, 1)
	}
	return a.hold()
}

// reload succeeds if a clip was under a share of full, and there is another.
func (a *agent) reload(_ behave.Tick, below float32) behave.Status {
	kind, weapon := a.gun()
	slot := a.arsenal.Slot(kind)
	if slot == nil || slot.Clips == 0 || float32(slot.Ammo) >= below*float32(weapon.Clip) {
		return behave.Failure
	}
	a.orders.weapon, a.orders.reload = kind, true
	return behave.Success
}

// ammoShare returns how much is left of all that its emptiest weapon can carry.
func (a *agent) ammoShare() float32 {
	share := float32(1)
	for _, s := range a.arsenal.Slots.Items() {
		if weapon := a.weapon(s.Weapon); weapon.Clip > 0 {
			share = min(share, (float32(s.Ammo)/float32(weapon.Clip)+float32(s.Clips))/(1+float32(weapon.Clips)))
		}
	}
	return share
}

// throw lobs a grenade at the building in sight, unless a friend is near that.
func (a *agent) throw(tick behave.Tick) behave.Status {
	const windUp = 400 * ecs.Millisecond
	if a.prey == nil || (game.Throw{}).Check(a.world, a.entity) != components.RefusalNone {
		return behave.Failure
	}
	far, danger := distance(a.eye(), a.prey.middle), level.BoxAround(a.prey.middle).Grow(throwRange/2)
	inDanger := func(t *thing) bool { return t.box.Overlaps(danger) }
	if far > throwRange || nearest(a.roster.fighters[a.side], a.prey.middle, inDanger) != nil || nearest(a.ownBuildings(), a.prey.middle, inDanger) != nil {
		return behave.Failure
	}
	if a.orders = (orders{aim: ecs.Some(a.prey.middle.Add(above(far * throwLift)))}); tick.Elapsed < windUp {
		return a.hold()
	}
	return outcome(a.do(game.Throw{}))
}
