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
	lungeLead  = 24  // beyond its reach at which it strikes, as it is closing in
	lobRange   = 800 // of barbs and spit
	weaveFrom  = 160 // nearer than this, it runs straight in
	pounceFrom = 130
	overshoot  = 200 // that a lunge carries it past a target that it misses
	highBlow   = 0.3 // of a human's height above its middle, where armour is thin
)

// bite strikes at the foe if it is in reach. It leaves the legs to other actions.
func (a *agent) bite(behave.Tick) behave.Status {
	if !a.foeInSight() {
		return behave.Failure
	}
	foe := a.imagined()
	return outcome(gap(a.eye(), foe.box) < weaveFrom && a.strike(&foe))
}

// strike aims at a target, and uses whichever attack reaches it. It reports whether one does.
func (a *agent) strike(t *thing) bool {
	claw := a.weapon(a.arsenal.Held)
	o, far := &a.orders, gap(a.eye(), t.box)
	if second := a.weapon(claw.Secondary); a.suits(second, claw, far) {
		a.aimAt(t, second)
		o.altFire = !a.friendInLine(t.middle, 8)
		return true
	}
	a.aimAt(t, claw)
	if t.structure == nil {
		o.aim.Value[2] += float32(highBlow * t.box.Size().Z())
	} else {
		o.aim.Value[2] = mgl32.Clamp(a.eye().Z(), t.box.Min.Z()+1, t.box.Max.Z()-1)
	}
	o.fire, o.altFire = far < claw.Attack.Range+lungeLead && !a.friendInLine(o.aim.Value, 0), false
	return o.fire
}

// suits reports whether a second attack is the better one at a distance.
func (a *agent) suits(second, claw *components.Weapon, far float32) bool {
	if far < claw.Attack.Range+lungeLead {
		return false
	}
	if second.Missile == ecs.NoKind {
		return far < second.Attack.Range
	}
	slot := a.arsenal.Slot(a.arsenal.Held)
	return far < lobRange && (claw.Clip == 0 || slot != nil && slot.Ammo >= second.AmmoPerShot)
}

// maul closes on a target and strikes it.
func (a *agent) maul(t *thing, seen bool) behave.Status {
	claw := a.weapon(a.arsenal.Held)
	o, far, toward := &a.orders, gap(a.eye(), t.box), heading(a.transform.Position, t.middle)
	if seen {
		a.strike(t)
	}
	if seen && far < claw.Attack.Range*0.7 {
		if t.structure == nil || !o.fire {
			a.weave(toward, toward, 1.2)
		}
		return a.hold()
	}
	switch status := a.travel(t.feet(), 0); {
	case status == behave.Failure, status == behave.Success && !seen:
		return behave.Failure
	case status == behave.Success:
		o.push = toward
	case !seen && distance(a.feet(), t.feet()) < stride:
		return behave.Failure
	case seen && !o.follow && o.push != (mgl32.Vec2{}):
		if !a.lunge(t, far) && far > weaveFrom {
			a.weave(toward, toward, 0.7)
		}
	}
	return behave.Running
}

// lunge uses the class's own way to cross open ground, and reports whether that needs a straight run.
func (a *agent) lunge(t *thing, far float32) bool {
	w, avatar, o := a.world, a.player.Avatar, &a.orders
	if o.altFire || mgl32.Abs(components.Turn(a.Yaw, yawOf(o.push))) > 20 || !a.mayOvershoot(t) {
		return false
	}
	if pounce := ecs.Get[game.Pounce](w, avatar); pounce != nil {
		// A flat pounce lands sooner, and the run adds to its speed.
		speed := a.mover.Speed + pounce.Speed*float32(pounce.Charge)/float32(pounce.FullCharge)
		flight := far / speed
		o.ability = far > pounceFrom && pounce.Charge < pounce.FullCharge
		if pounce.Charge > 0 {
			o.aim.Value = o.aim.Value.Add(above(a.space.Gravity() * flight * flight))
		}
		return pounce.Charge > pounce.FullCharge/2
	}
	if leap := ecs.Get[game.Leap](w, avatar); leap != nil {
		o.ability = leap.Wait == 0 && far > leap.Distance*0.7 && far < leap.Distance*1.3
		return o.ability
	}
	if trample := ecs.Get[game.Trample](w, avatar); trample != nil {
		o.ability = far > weaveFrom && trample.Charge < trample.FullCharge
		return true
	}
	o.jump = t.structure == nil && far > 2*weaveFrom && ecs.Has[game.WallJump](w, avatar)
	return false
}

// mayOvershoot reports whether there is safe ground, or a wall, behind a target.
func (a *agent) mayOvershoot(t *thing) bool {
	beyond := detmath.Scale(heading(a.transform.Position, t.middle), overshoot).Vec3(0)
	return a.space.TraceScenery(level.Box{}, t.middle, detmath.AddScaled(t.middle, beyond, 1.5), level.BlocksBodies).Blocked ||
		a.gait.Straight(t.feet(), t.feet().Add(beyond).Add(above(overshoot/3)))
}

func yawOf(direction mgl32.Vec2) float32 {
	yaw, _ := components.Angles(direction.Vec3(0))
	return yaw
}

// fight goes after the foe, for as long as the bot has it in mind.
func (a *agent) fight(behave.Tick) behave.Status {
	if a.foe == nil {
		return behave.Failure
	}
	foe := a.imagined()
	return a.attack(&foe, a.foeInSight())
}

// wreck goes after the building in sight.
func (a *agent) wreck(behave.Tick) behave.Status {
	if a.prey == nil {
		return behave.Failure
	}
	return a.attack(a.prey, true)
}

func (a *agent) attack(t *thing, seen bool) behave.Status {
	if a.side == game.Aliens {
		return a.maul(t, seen)
	}
	return a.standOff(t, seen)
}
