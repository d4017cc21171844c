package components

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// Collider is the shape of one entity, a brushwork or a body, in a pose that a caller may change.
type Collider struct {
	Entity ecs.Entity
	// Pose is also the frame of what rides it. A body's box never turns, and turns its riders only by the yaw of a trajectory.
	Pose level.Pose

	space *Space
	mover *level.Mover
	box   level.Box
	spins bool
}

// Collider returns an entity's, where it is now, or false if it has no shape.
func (s *Space) Collider(e ecs.Entity) (Collider, bool) {
	c := Collider{Entity: e, space: s, mover: s.shapeOf(ecs.Get[Brushwork](s.world, e))}
	if c.mover == nil {
		body := s.bodies.Get(e)
		if body == nil {
			return Collider{}, false
		}
		c.box = body.Box()
		c.spins = ecs.Has[Trajectory](s.world, e)
	}
	c.Place(s.transforms.Get(e))
	return c, true
}

// Place sets the pose to the one that it has at a transform.
func (c *Collider) Place(t *Transform) {
	switch {
	case c.mover != nil:
		c.Pose = t.Pose()
	case c.spins:
		c.Pose = t.levelPose()
	default:
		c.Pose = level.Pose{Position: t.Position}
	}
}

// Bounds returns the box around it.
func (c *Collider) Bounds() level.Box {
	if c.mover != nil {
		return c.Pose.Bounds(c.mover.Bounds)
	}
	return c.box.Translate(c.Pose.Position)
}

// Trace returns where it alone stops a body that walks.
func (c *Collider) Trace(box level.Box, from, to mgl32.Vec3) level.Hit {
	if c.mover != nil {
		return c.mover.Trace(c.Pose, box, from, to, level.BlocksBodies)
	}
	return c.space.traceBox(&Sweep{Box: box, From: from, To: to, Walking: true}, c.Bounds())
}

// Overlap returns the shortest move that takes a box at a position out of it, or false if that is outside or only touches.
func (c *Collider) Overlap(box level.Box, at mgl32.Vec3) (out mgl32.Vec3, inside bool) {
	if c.mover != nil {
		return c.mover.Overlap(c.Pose, box, at, level.BlocksBodies)
	}
	own, flat := c.space.thicken(c.Bounds(), box, at)
	other := box.Translate(at)
	rounding := c.space.flatMargin(magnitude(at)) / 4
	for axis := range 3 {
		up, down := own.Max[axis]-other.Min[axis], other.Max[axis]-own.Min[axis]
		if min(up, down) <= rounding {
			return mgl32.Vec3{}, false
		}
		if flat[axis] || inside && min(up, down) >= detmath.Len(out) {
			continue
		}
		inside = true
		out = mgl32.Vec3{}
		out[axis] = up
		if down < up {
			out[axis] = -down
		}
	}
	return out, inside
}

// Slide returns how far a body that is pushed or carried toward a position gets, along the level, the terrain and all movers but one.
func (s *Space) Slide(box level.Box, from, to mgl32.Vec3, except ecs.Entity) mgl32.Vec3 {
	for range 3 {
		contact := s.traceScenery(box, from, to, level.BlocksBodies, except)
		from = contact.Position
		if !contact.Blocked || contact.StartSolid {
			break
		}
		to = detmath.AddScaled(to, contact.Normal, detmath.Dot(from.Sub(to), contact.Normal)+s.Skin())
	}
	return from
}
