package nav

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
)

type vec = mgl32.Vec3

// soldier returns a body with Quake's abilities, in a unit of which perMetre make a metre.
func soldier(perMetre float32) Body {
	u := perMetre / 32
	return Body{
		Box:   level.Box{Min: vec{-15, -15, -24}.Mul(u), Max: vec{15, 15, 32}.Mul(u)},
		Speed: 320 * u, Gravity: 800 * u, StepHeight: 18 * u, JumpSpeed: 270 * u, AirAcceleration: 320 * u, MaxDrop: 400 * u,
	}
}

const stepSeconds = 0.02

// runner is a body with friction and inertia, moved by traces alone. It shares
// no code with the graph, so it checks what the graph claims.
type runner struct {
	level *level.Level
	body  Body
	Motion
	ground  vec
	seconds float32
	harm    string
}

func (r *runner) trace(from, to vec) level.Hit {
	return r.level.Trace(r.body.Box, from, to, level.BlocksBodies)
}

func (r *runner) findGround() {
	hit := r.trace(r.Position, r.Position.Sub(up(r.body.Speed/1280)))
	r.Grounded = hit.Blocked && hit.Normal.Z() >= 0.7 && (r.Velocity.Z() <= 0 || r.Velocity.Dot(hit.Normal) < r.body.Speed/32)
	r.ground = hit.Normal
}

func clip(v, normal vec) vec { return v.Sub(normal.Mul(min(v.Dot(normal), 0) * 1.001)) }

func (r *runner) slide(p, v vec) (position, velocity vec, blocked bool) {
	left := float32(stepSeconds)
	var previous vec
	for range 4 {
		hit := r.trace(p, p.Add(v.Mul(left)))
		if p, left = hit.Position, left*(1-hit.Fraction); !hit.Blocked {
			break
		}
		if v = clip(v, hit.Normal); blocked && v.Dot(previous) < 0 && previous.Cross(hit.Normal).Len() > 1e-3 {
			crease := previous.Cross(hit.Normal).Normalize()
			v = crease.Mul(crease.Dot(v))
		}
		previous, blocked = hit.Normal, true
	}
	return p, v, blocked
}

func (r *runner) step(s Steering) {
	b, before := &r.body, r.Position
	if r.Grounded && s.Jump {
		r.Grounded, r.Velocity[2] = false, b.JumpSpeed
	}
	acceleration, pull := b.AirAcceleration, up(b.Gravity*stepSeconds/2)
	if r.Grounded {
		acceleration, pull, r.Velocity[2] = 10*b.Speed, vec{}, 0
		if speed := r.Velocity.Len(); speed > 0 {
			r.Velocity = r.Velocity.Mul(max(0, 1-max(speed, b.Speed/3.2)*7*stepSeconds/speed))
		}
	}
	wish := s.Direction.Vec3(0)
	r.Velocity = r.Velocity.Add(wish.Mul(mgl32.Clamp(b.Speed-r.Velocity.Dot(wish), 0, acceleration*stepSeconds))).Sub(pull)
	if r.Grounded {
		r.Velocity[2] = -r.Velocity.Dot(r.ground) / r.ground.Z()
	}
	p, v, blocked := r.slide(before, r.Velocity)
	if blocked && (r.Grounded || r.Velocity.Z() <= 0) {
		raised := r.trace(before, before.Add(up(b.StepHeight))).Position
		q, w, _ := r.slide(raised, r.Velocity.Vec2().Vec3(0))
		if down := r.trace(q, q.Sub(raised.Sub(before))); apart(q, before) > apart(p, before) && (down.Normal.Z() >= 0.7 || r.Grounded && !down.Blocked) {
			p, v = down.Position, w
		}
	}
	r.Position, r.Velocity = p, v.Sub(pull)
	r.touch(before)
	r.findGround()
	r.seconds += stepSeconds
}

func (r *runner) touch(before vec) {
	for t := range r.level.Touching(r.body.Box, before, r.Position) {
		switch t.Kind {
		case level.JumpPad:
			r.Velocity = t.Launch(r.body.Gravity)
		case level.Teleporter:
			r.Position, _ = r.level.Unstick(r.body.Box, t.Target, r.body.Box.Size().Z(), level.BlocksBodies)
			r.Velocity = vec{}
		case level.Hurt:
			r.harm = "a hurt volume"
		}
	}
	if r.level.Contents(r.body.Box, r.Position)&(level.Lava|level.Slime|level.Solid) != 0 {
		r.harm = "lava, slime or a wall"
	}
}

// follow runs along a path, and says why if it does not get to the end.
func (r *runner) follow(g *Graph, path []Waypoint) error {
	f := g.Follow(path)
	r.findGround()
	for limit := r.seconds + 300; r.seconds < limit; {
		s := f.Steer(r.Motion, stepSeconds)
		if s.Status == Arrived {
			return nil
		}
		if next := f.Remaining()[0]; s.Status == Lost || r.harm != "" {
			return fmt.Errorf("at %.1f on a %v from %.1f to %.1f; harm: %q", r.Position, next.Move, f.from, next.Position, r.harm)
		}
		r.step(s)
	}
	return fmt.Errorf("out of time at %v", r.Position)
}
