package show

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/render/audio"
	"github.com/chitin-ecs/chitin/render/particle"
	"github.com/chitin-ecs/chitin/render/scene"
)

const (
	longestMove = 200  // in a frame; a longer one is a teleport, and leaves no trail
	usualWidth  = 45   // of the body that effects are made for
	outOfStep   = 0.37 // seconds between the animations of neighbours
	longAgo     = -1000
)

// actor is what the show remembers of an entity from one frame to the next.
type actor struct {
	entity ecs.Entity
	kind   ecs.Kind
	look   *assets.Look
	drawn  bool // in an earlier frame; until then its channels start at their targets

	object          scene.Object
	up              mgl32.Vec3
	moved, velocity mgl32.Vec3
	muzzle, barrel  mgl32.Vec3 // where its shots leave, and which way

	walk, stride, yaw, pitch          float32
	air, crouch, dead, charge, active float32
	dim, grown, flash, scorch         float32
	time, shotAt, hurtAt              float64
	shotWith                          *assets.Look

	idle, working, thrusting, burning loop
	motor                             audio.Motor
}

// actor returns an entity's actor, which is fresh if the entity is new or has changed kind.
func (s *Show) actor(e ecs.Entity) *actor {
	if n := e.Index() + 1; n > len(s.actors) {
		s.actors = slices.Grow(s.actors, n-len(s.actors))[:n]
	}
	a := &s.actors[e.Index()]
	if kind := s.world.KindOf(e); a.entity != e || a.kind != kind || a.look == nil {
		a.silence()
		look := s.look(kind)
		*a = actor{entity: e, kind: kind, look: look, shotWith: look, time: float64(e.Index()) * outOfStep, shotAt: longAgo, hurtAt: longAgo}
	}
	return a
}

func (a *actor) settle() {
	a.idle.settle()
	a.working.settle()
	a.thrusting.settle()
	a.burning.settle()
}

// silence stops every loop: between frames, none is kept.
func (a *actor) silence() {
	a.settle()
	a.motor.Silence()
}

// tend eases one of an actor's channels, or on its first frame sets it.
func (s *Show) tend(a *actor, channel *float32, target, rate float32) {
	if s.ease(channel, target, rate); !a.drawn {
		*channel = target
	}
}

// around returns the source for an effect that surrounds an actor.
func (s *Show) around(a *actor) particle.Source {
	t := ecs.Get[components.Transform](s.world, a.entity)
	if t == nil {
		return particle.Source{Position: a.object.Position}
	}
	at := particle.Source{Position: t.Position, Direction: t.Up}
	if body := ecs.Get[components.Body](s.world, a.entity); body != nil {
		box := body.Box()
		at.Position = t.Position.Add(t.Up.Mul((box.Min.Z() + box.Max.Z()) / 2))
	}
	return at
}

// sized is around, for an effect that grows with the actor's body.
func (s *Show) sized(a *actor) particle.Source {
	at := s.around(a)
	at.Scale = ecs.Get[components.Body](s.world, a.entity).Box().Size().X() / usualWidth
	return at
}

// part returns the source at a named part of an object, or around its actor if it has none.
func (s *Show) part(a *actor, o scene.Object, name string) particle.Source {
	if o.Model != nil {
		if position, forward, ok := s.Scene.Locate(o, name); ok {
			return particle.Source{Position: position, Direction: forward}
		}
	}
	return s.around(a)
}

func (s *Show) drawActor(a *actor, t *components.Transform) {
	if a.moved = t.Position.Sub(a.object.Position); !a.drawn || a.moved.Len() > longestMove {
		a.moved, a.up = mgl32.Vec3{}, t.Up
	}
	a.object = scene.Object{Model: a.look.Model, Position: t.Position}
	s.ease(&a.flash, 0, 9)
	s.drawFire(a)
	switch w, e := s.world, a.entity; {
	case ecs.Has[game.Fighter](w, e):
		s.drawFighter(a, t)
	case ecs.Has[components.Buildable](w, e):
		s.drawBuilding(a, t)
	case ecs.Has[components.Brushwork](w, e):
		s.drawMover(a, t)
	case !ecs.Has[game.Ghost](w, e):
		s.drawMissile(a, t)
	}
	a.settle()
	a.drawn, a.velocity = true, t.Velocity
}

func (s *Show) drawFire(a *actor) {
	fire := ecs.Get[components.Ignitable](s.world, a.entity)
	if fire == nil || fire.FloorFire {
		return
	}
	s.tend(a, &a.scorch, oneIf(fire.Burning), 0.7)
	if a.object.Burn = 0.7 * a.scorch; fire.Burning {
		at := s.sized(a)
		at.Direction = mgl32.Vec3{} // flames rise, whatever it stands on
		s.stream(a, &a.burning, s.art.Cue(assets.CueBurning), at)
	}
}

// drawMissile also draws a fire on the floor.
func (s *Show) drawMissile(a *actor, t *components.Transform) {
	at := particle.Source{Position: t.Position}
	if missile := ecs.Get[components.Missile](s.world, a.entity); missile != nil {
		at.Direction, at.Scale = t.Velocity.Mul(-1), 0.4+0.6*missile.Power
		if missile.Bounce > 0 && missile.Bounce < 1 && t.Velocity.Sub(a.velocity).Len() > 100 && a.drawn && s.clock-a.hurtAt > 0.25 {
			a.hurtAt = s.clock
			s.burstOn(a, s.art.Cue(assets.CueBounce))
		}
	}
	// One that has just left the viewer's own eye would fill the picture.
	if t.Position.Sub(s.Camera.Position).Len() < 48 {
		return
	}
	a.time += float64(s.seconds)
	a.object.Pose.Time = a.time
	if t.Velocity.Len() > 1 {
		a.object.Rotation = mgl32.QuatBetweenVectors(mgl32.Vec3{1, 0, 0}, t.Velocity)
	}
	s.Scene.Add(a.object)
	s.stream(a, &a.idle, a.look.Idle, at)
}
