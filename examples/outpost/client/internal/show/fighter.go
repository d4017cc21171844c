package show

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/render/model"
	"github.com/chitin-ecs/chitin/render/particle"
	"github.com/chitin-ecs/chitin/render/scene"
)

var hurtColor = mgl32.Vec3{1, 0.3, 0.2}

func (s *Show) drawFighter(a *actor, t *components.Transform) {
	alive := components.Living(s.world, a.entity)
	s.stepLegs(a, t, alive)
	s.pose(a, t, alive)

	o := &a.object
	o.Shadow, o.Tint, o.Dim = true, hurtColor.Vec4(0.45*a.flash), a.dead
	muzzle := s.part(a, *o, assets.PartMuzzle)
	if !s.inside(a) {
		s.Scene.Add(*o)
	}
	if human := ecs.Get[game.Human](s.world, a.entity); human != nil {
		muzzle = s.drawGear(a, human, alive)
	}
	a.muzzle, a.barrel = muzzle.Position, t.Facing()
	if alive {
		s.drawAilments(a)
	}
}

// stepLegs moves the walk cycle on by the ground covered, and sounds each footfall.
func (s *Show) stepLegs(a *actor, t *components.Transform, alive bool) {
	mover := ecs.Get[components.Mover](s.world, a.entity)
	speed := t.Velocity.Len() * oneIf(alive && mover.Grounded)
	s.tend(a, &a.stride, min(1.5*speed/max(mover.Speed, 1), 1), easeRate)
	s.tend(a, &a.air, oneIf(alive && !mover.Grounded), easeRate)
	if a.look.Stride > 0 {
		steps := int(2 * a.walk)
		a.walk += speed * s.seconds / a.look.Stride
		if int(2*a.walk) != steps && speed > 0.55*mover.Speed { // walking is silent
			s.burstOn(a, a.look.Step)
		}
		a.walk -= float32(int(a.walk))
	}
}

func (s *Show) pose(a *actor, t *components.Transform, alive bool) {
	// Half way from a ceiling to the floor, a blend of the two is nothing.
	if a.up = a.up.Add(t.Up.Sub(a.up).Mul(s.share(easeRate))); a.up.Len() < 0.1 {
		a.up = t.Up
	}
	o, facing := &a.object, t.Facing()
	o.Rotation = orient(facing, a.up)
	_, pitch := components.Angles(o.Rotation.Inverse().Rotate(facing))
	s.tend(a, &a.pitch, pitch*oneIf(alive), 2*easeRate)
	s.tend(a, &a.dead, oneIf(!alive), 7)
	s.tend(a, &a.crouch, oneIf(alive && ecs.Get[components.Body](s.world, a.entity).Stature < 1), easeRate)
	s.tend(a, &a.charge, Charge(s.world, a.entity), 2*easeRate)
	a.time += float64(s.seconds * (1 - a.dead))

	o.Pose = model.Pose{Time: a.time, Walk: a.walk, Stride: a.stride}
	o.Pose.Set(assets.ChannelPitch, a.pitch)
	o.Pose.Set(assets.ChannelAttack, a.shotWith.Attack(float32(s.clock-a.shotAt)))
	o.Pose.Set(assets.ChannelCharge, a.charge)
	o.Pose.Set(assets.ChannelAir, a.air)
	o.Pose.Set(assets.ChannelCrouch, a.crouch)
	o.Pose.Set(assets.ChannelDead, a.dead)
}

// Charge returns how far a body has wound up its pounce, trample or weapon, from 0 to 1.
func Charge(w *ecs.World, e ecs.Entity) float32 {
	if pounce := ecs.Get[game.Pounce](w, e); pounce != nil {
		return float32(pounce.Charge) / float32(pounce.FullCharge)
	}
	if trample := ecs.Get[game.Trample](w, e); trample != nil {
		return max(float32(trample.Charge)/float32(trample.FullCharge), float32(trample.Left)/float32(trample.FullRun))
	}
	if arsenal := ecs.Get[components.Arsenal](w, e); arsenal != nil && arsenal.Charge > 0 {
		if weapon := ecs.OfKind[components.Weapon](w, arsenal.Held); weapon != nil && weapon.ChargeTime > 0 {
			return float32(arsenal.Charge) / float32(weapon.ChargeTime)
		}
	}
	return 0
}

// drawGear draws a human's weapon and pack, and returns the muzzle.
func (s *Show) drawGear(a *actor, human *game.Human, alive bool) particle.Source {
	held := ecs.Get[components.Arsenal](s.world, a.entity).Held
	weapon, working := s.look(held), alive && s.triggerHeld(a, held)
	s.tend(a, &a.active, oneIf(working), easeRate)
	gun := s.attach(a, assets.PartHand, weapon.Model, a.active)
	muzzle := s.part(a, gun, assets.PartMuzzle)
	if working {
		s.stream(a, &a.working, weapon.Active, muzzle)
	}

	pack, thrusting := s.look(human.Pack), alive && human.Thrusting
	if worn := s.attach(a, assets.PartBack, pack.Model, oneIf(thrusting)); thrusting {
		s.stream(a, &a.thrusting, pack.Active, s.part(a, worn, assets.PartMuzzle))
	}
	return muzzle
}

// triggerHeld tells from an actor's shots, as its buttons are not replicated.
func (s *Show) triggerHeld(a *actor, held ecs.Kind) bool {
	weapon := ecs.OfKind[components.Weapon](s.world, held)
	if weapon == nil || weapon.ChargeTime > 0 {
		return a.charge > 0
	}
	return s.clock-a.shotAt < float64(min(weapon.Period.Seconds()+0.15, 0.5))
}

// attach draws a model at a part of an actor's own.
func (s *Show) attach(a *actor, part string, m *model.Model, active float32) scene.Object {
	body := &a.object
	if m == nil || body.Model == nil {
		return scene.Object{}
	}
	place, _ := body.Model.Locate(part, body.Pose)
	o := scene.Object{
		Model: m, Position: body.Position.Add(body.Rotation.Rotate(place.Col(3).Vec3())), Dim: body.Dim,
		Rotation: body.Rotation.Mul(orient(place.Col(0).Vec3(), place.Col(2).Vec3())), Pose: body.Pose,
	}
	if o.Pose.Set(assets.ChannelActive, active); !s.inside(a) {
		s.Scene.Add(o)
	}
	return o
}

func (s *Show) drawAilments(a *actor) {
	w, e, at := s.world, a.entity, s.around(a)
	if poison := ecs.Get[game.Poison](w, e); poison != nil && poison.Poisoned {
		s.stream(a, nil, s.art.Cue(assets.CuePoisoned), at)
	}
	if alien := ecs.Get[game.Alien](w, e); alien != nil && alien.Boosted {
		s.stream(a, nil, s.art.Cue(assets.CueBoosted), at)
	}
	if ecs.Get[components.Mover](w, e).Slowed > 0 {
		s.stream(a, nil, s.art.Cue(assets.CueSlowed), at)
	}
}
