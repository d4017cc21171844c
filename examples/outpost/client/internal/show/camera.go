package show

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/audio"
	"github.com/chitin-ecs/chitin/render/scene"
)

const (
	nearest     = 2
	highestStep = 40 // a sudden rise or fall of the eye up to this is smoothed
	shakeRange  = 700
)

// Lens is the player's settings for the camera.
type Lens struct {
	FOV   float32 // degrees across the middle four thirds of the picture's height, as in Quake
	Chase bool    // look at the Subject from behind
}

// eye is what the camera remembers between frames.
type eye struct {
	subject  ecs.Entity
	position mgl32.Vec3 // before smoothing
	lag      mgl32.Vec3 // what is left to smooth of stairs, crouching and landing
	up       mgl32.Vec3
	distance float32 // of the chase camera
	shake    float32
	pain     float32
	dead     float32
}

func (s *Show) aimCamera(lens Lens) {
	v, c := s.session, &s.Camera
	c.Near, c.FOV = nearest, 2*mgl32.RadToDeg(float32(math.Atan(0.75*math.Tan(float64(mgl32.DegToRad(lens.FOV/2))))))
	c.Forward, c.Up = s.pilot.Looking()
	s.FirstPerson = false

	var velocity mgl32.Vec3
	if t := ecs.Get[components.Transform](s.world, v.Subject); t != nil {
		s.lookThrough(t, lens.Chase)
		velocity = components.SpaceOf(s.world).Velocity(v.Subject)
	} else if t := ecs.Get[components.Transform](s.world, v.Avatar); t != nil && !v.Roaming() {
		if c.Position = t.Position; v.Demo != nil {
			c.Forward = t.Facing()
		}
	} else {
		c.Position = s.pilot.Roam
	}
	s.eye.subject, s.pilot.Roam = v.Subject, c.Position

	s.ease(&s.eye.shake, 0, 6)
	wobble := mgl32.Vec3{float32(math.Sin(71 * s.clock)), float32(math.Sin(83 * s.clock)), float32(math.Sin(59 * s.clock))}
	c.Position = c.Position.Add(wobble.Mul(s.eye.shake)) // and not the direction, which would spoil the aim
	s.mixer.SetListener(audio.Listener{Position: c.Position, Velocity: velocity, Forward: c.Forward, Up: c.Up})
}

func (s *Show) lookThrough(t *components.Transform, chase bool) {
	v, c, eye := s.session, &s.Camera, &s.eye
	body, alive := ecs.Get[components.Body](s.world, v.Subject), components.Living(s.world, v.Subject)
	position := body.EyeAt(t)
	if eye.subject != v.Subject {
		eye.position, eye.lag, eye.up, eye.distance = position, mgl32.Vec3{}, t.Up, 0
	}
	if eye.up = eye.up.Add(t.Up.Sub(eye.up).Mul(s.share(8))); !v.Own {
		c.Forward, c.Up = t.Facing(), eye.up
	}

	// Whatever the eye does along up that its velocity does not explain is a step, unless a lift carries it.
	step := position.Sub(eye.position).Sub(t.Velocity.Mul(s.seconds)).Dot(t.Up)
	walks := ecs.Get[components.Mover](s.world, v.Subject).Grounded && !s.besideMovingMover(body.Bounds(t))
	if size := mgl32.Abs(step); size > 1.5 && size < highestStep && walks {
		eye.lag = eye.lag.Sub(t.Up.Mul(step))
	}
	eye.position, eye.lag = position, eye.lag.Mul(min(1-s.share(14), highestStep/2/max(eye.lag.Len(), 1)))
	c.Position = s.clear(position, position.Add(eye.lag))

	if s.FirstPerson = alive && !chase; s.FirstPerson {
		eye.distance = 0
		return
	}
	if !alive && !v.Own {
		c.Forward = components.Direction(t.Yaw, -30)
	}
	s.ease(&eye.distance, 45+body.Box().Size().Len(), 6)
	right := components.Unit(c.Forward.Cross(c.Up))
	behind := c.Up.Mul(0.25).Add(right.Mul(0.25 * oneIf(alive))).Sub(c.Forward)
	c.Position = s.clear(c.Position, c.Position.Add(behind.Mul(eye.distance)))
}

// clear returns how far the camera gets on its way to a point, without seeing into a wall or a door.
func (s *Show) clear(from, to mgl32.Vec3) mgl32.Vec3 {
	if hit := components.SpaceOf(s.world).TraceScenery(level.Box{}.Grow(2*nearest), from, to, level.Solid); !hit.StartSolid {
		return hit.Position
	}
	return from
}

func (s *Show) shakeFrom(at mgl32.Vec3, damage float32) {
	s.eye.shake = min(s.eye.shake+damage/60*max(1-at.Sub(s.Camera.Position).Len()/shakeRange, 0), 2)
}

// grade colours the picture by how the Subject feels.
func (s *Show) grade() {
	subject, look := s.session.Subject, s.air
	s.ease(&s.eye.pain, 0, 3.5)
	s.ease(&s.eye.dead, oneIf(subject != ecs.None && !components.Living(s.world, subject)), 3)
	tint(&look, mgl32.Vec3{1.15, 0.5, 0.45}, s.eye.pain)
	if poison := ecs.Get[game.Poison](s.world, subject); poison != nil && poison.Poisoned {
		tint(&look, mgl32.Vec3{0.75, 1.1, 0.55}, 0.6+0.25*float32(math.Sin(4*s.clock)))
	}
	if contents := s.level.Contents(level.Box{}, s.Camera.Position); contents&(level.Water|level.Slime|level.Lava) != 0 {
		look.Fog, look.FogDistance = mgl32.Vec3{0.05, 0.17, 0.22}, 250
	}
	look.Saturation *= 1 - 0.8*s.eye.dead
	look.Vignette = min(look.Vignette+0.4*max(s.eye.pain, s.eye.dead), 1)
	s.Scene.Look = look
}

func tint(look *scene.Look, color mgl32.Vec3, share float32) {
	for i := range look.Tint {
		look.Tint[i] *= 1 + (color[i]-1)*share
	}
}
