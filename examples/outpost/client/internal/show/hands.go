package show

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/render/particle"
	"github.com/chitin-ecs/chitin/render/scene"
)

const mostSway = 0.06

// hands is the first-person weapon, or an alien's claws.
type hands struct {
	held     ecs.Kind
	lowered  float32
	trailing mgl32.Vec3 // follows the view a moment late, so that the weapon sways
}

func (s *Show) drawHands() {
	h, c := &s.hands, &s.Camera
	if !s.FirstPerson {
		*h = hands{trailing: c.Forward}
		return
	}
	a, arsenal := s.actor(s.session.Subject), ecs.Get[components.Arsenal](s.world, s.session.Subject)
	if arsenal.Held != h.held && h.held != ecs.NoKind {
		h.lowered = 1
		s.play(s.art.Cue(assets.CueWeaponSwitch).Sound, c.Position, true)
	}
	h.held = arsenal.Held
	if slot := arsenal.Slot(h.held); slot != nil && slot.Ammo == 0 && !arsenal.Reloading && ecs.OfKind[components.Weapon](s.world, h.held).Clip > 0 {
		if attack, _, _ := s.pilot.Pressed(); attack && s.session.Own && s.session.Side == game.Humans {
			s.play(s.art.Cue(assets.CueEmptyClick).Sound, c.Position, true)
		}
	}
	s.ease(&h.lowered, max(oneIf(arsenal.Reloading), 0.5*oneIf(s.pilot.Plan.Kind != ecs.NoKind)), 10)

	h.trailing = h.trailing.Add(c.Forward.Sub(h.trailing).Mul(s.share(14)))
	left := components.Unit(c.Up.Cross(c.Forward))
	sway := mgl32.Vec3{1, limit(h.trailing.Dot(left)/4, mostSway), limit(h.trailing.Dot(c.Forward.Cross(left))/4, mostSway)}

	weapon := s.look(h.held)
	o := scene.Object{Model: weapon.View, FirstPerson: true, Rotation: mgl32.QuatBetweenVectors(mgl32.Vec3{1, 0, 0}, sway), Pose: a.object.Pose}
	o.Pose.Set(assets.ChannelReload, h.lowered)
	o.Pose.Set(assets.ChannelActive, a.active)
	s.Scene.Add(o)

	a.muzzle, a.barrel = c.Position.Add(c.Forward.Mul(24)).Sub(c.Up.Mul(6)), c.Forward
	if o.Model != nil {
		if muzzle, _, ok := s.Scene.Locate(o, assets.PartMuzzle); ok {
			a.muzzle = muzzle
		}
	}
	if a.active > 0.5 {
		s.particles.Stream(weapon.Active.Effect, s.atMuzzle(a), a.muzzle.Sub(a.moved))
	}
}

// atMuzzle returns the source of a flash, which keeps up with its shooter.
func (s *Show) atMuzzle(a *actor) particle.Source {
	at := particle.Source{Position: a.muzzle, Direction: a.barrel, Velocity: a.velocity}
	if s.inside(a) {
		at.Scale = 0.55 // it is a hand's breadth from the eye
	}
	return at
}

func limit(x, most float32) float32 { return mgl32.Clamp(x, -most, most) }
