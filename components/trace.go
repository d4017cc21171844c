package components

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// Past shows bodies as a player saw them. systems.Rewound makes one.
type Past interface {
	// Age is how long ago that was.
	Age() ecs.Duration
	// Seen returns an entity as it was then, or false if it was not there. The Body is zero if it has none.
	Seen(ecs.Entity) (Transform, Body, bool)
}

// Sweep is a box's move, for [Space.Trace]. The zero Box makes it a ray.
type Sweep struct {
	Box      level.Box
	From, To mgl32.Vec3
	// Ignore is the entity that moves or shoots. What is attached to it is ignored too, and so is Except.
	// So is what it is attached to, if the sweep starts inside that.
	Ignore, Except ecs.Entity
	// Walking is for a body's own move: clip brushes stop it, and it may leave a body that it starts in.
	Walking bool
	// Past, if set, puts bodies and movers where they were. If Ignore rides or is attached to one, the sweep goes back with that.
	Past Past
}

// Contact is where a sweep stopped.
type Contact struct {
	level.Hit            // with no Material if a body stopped it
	Entity    ecs.Entity // the body or the level's mover, or None
	// Wound is the same spot on that body where it stands now, which differs from Position in the Past.
	Wound mgl32.Vec3
}

// OnBody reports whether a body stopped the sweep.
func (c *Contact) OnBody() bool { return c.Entity != ecs.None && c.Material == nil }

// Sky reports whether the sweep left the world through its sky.
func (c *Contact) Sky() bool { return c.Material != nil && c.Material.Sky }

// Trace moves a box until the level, its movers, the terrain or a solid body stops it. However long the move, nothing is skipped.
func (s *Space) Trace(sweep Sweep) Contact {
	mask := level.Solid
	if sweep.Walking {
		mask = level.BlocksBodies
	}
	s.settle()
	if sweep.Past != nil {
		s.rewindSweep(&sweep)
	}
	first := Contact{Hit: s.TraceTerrain(sweep.Box, sweep.From, sweep.To, mask)}
	if len(s.brushworks.placed) > 0 {
		s.traceBrushworks(&sweep, mask, &first)
	}
	slack, move := s.slack, sweep.To.Sub(sweep.From)
	if sweep.Past != nil {
		slack = s.movedSince(sweep.Past.Age())
	}
	slack += s.flatMargin(2*(magnitude(sweep.From)+s.reach) + magnitude(move))
	ray := newRay(&sweep, slack)
	try := func(p placed) bool {
		if p.entity != sweep.Ignore && p.entity != sweep.Except && ray.nears(&p.box, first.Fraction) {
			s.traceBody(&sweep, p.entity, &first)
		}
		return true
	}

	// A long way is searched in pieces, nearest first, so that it costs only what lies along it.
	const maxPieces = 32
	span, length := first.Fraction, detmath.Len(move)*first.Fraction
	pieces := float32(detmath.Int(min(length/(2*s.cell), maxPieces-1)) + 1)
	radius := float32(length/pieces/2) + float32(detmath.Len(sweep.Box.Size())/2) + s.reach + slack
	for i := float32(0); i < pieces && i/pieces*span <= first.Fraction; i++ {
		var middle mgl32.Vec3
		for axis := range middle {
			middle[axis] = float32((ray.low[axis]+ray.high[axis])/2) + float32(move[axis]*(i+0.5)/pieces*span)
		}
		s.search(middle, radius, try)
	}
	return first
}

// ray is a sweep made ready to rule out many boxes quickly.
type ray struct{ low, high, perLength mgl32.Vec3 }

func newRay(sweep *Sweep, margin float32) (r ray) {
	for axis := range 3 {
		move := sweep.To[axis] - sweep.From[axis]
		margin := margin + float32(1e-5*(abs(sweep.From[axis])+abs(move))) // for rounding
		r.low[axis], r.high[axis] = sweep.From[axis]+sweep.Box.Min[axis]-margin, sweep.From[axis]+sweep.Box.Max[axis]+margin
		r.perLength[axis] = 1 / move
	}
	return r
}

// nears reports whether the ray may touch a box by a fraction of its way. A NaN rules nothing out.
func (r *ray) nears(box *level.Box, leave float32) bool {
	var enter float32
	for axis := range 3 {
		near, far := (box.Min[axis]-r.high[axis])*r.perLength[axis], (box.Max[axis]-r.low[axis])*r.perLength[axis]
		if near > far {
			near, far = far, near
		}
		if near > enter {
			enter = near
		}
		if far < leave {
			leave = far
		}
		if enter > leave {
			return false
		}
	}
	return true
}

// traceBody replaces first if the sweep meets a body sooner.
func (s *Space) traceBody(sweep *Sweep, e ecs.Entity, first *Contact) {
	body, now := s.bodies.Get(e), s.transforms.Get(e)
	if body == nil || !body.Solid {
		return
	}
	box, since := body.Bounds(now), mgl32.Vec3{}
	if sweep.Past != nil {
		then, was, ok := sweep.Past.Seen(e)
		if !ok {
			return
		}
		box, since = was.Bounds(&then), now.Position.Sub(then.Position)
	}
	hit := s.traceBox(sweep, box)
	if !hit.Blocked {
		return
	}
	if !first.yieldsTo(hit.Fraction, e) || s.isAttached(e, sweep.Ignore) {
		return
	}
	if fromInside := hit.Fraction == 0 && s.isAttached(sweep.Ignore, e); !fromInside {
		*first = Contact{hit, e, hit.Position.Add(since)}
	}
}

// yieldsTo reports whether meeting an entity comes first. A tie goes to the level and
// then to the lower handle, so that the order of the search never shows.
func (c *Contact) yieldsTo(fraction float32, e ecs.Entity) bool {
	return fraction < c.Fraction || fraction == c.Fraction && e < c.Entity
}

func (s *Space) traceBox(sweep *Sweep, box level.Box) level.Hit {
	move := sweep.To.Sub(sweep.From)
	box, flat := s.thicken(box, sweep.Box, sweep.From)
	fraction, normal, ok := sweep.meet(box, flat, move)
	if !ok || sweep.Walking && detmath.Dot(normal, move) >= 0 {
		return level.Hit{Fraction: 1, Position: sweep.To}
	}
	return level.Hit{Fraction: fraction, Position: detmath.AddScaled(sweep.From, move, fraction), Blocked: true, Normal: normal}
}

// meet returns when the sweep first touches a box, and on which side. If it
// starts inside, that is at once, and on the side that is nearest.
func (sweep *Sweep) meet(box level.Box, flat [3]bool, move mgl32.Vec3) (fraction float32, normal mgl32.Vec3, ok bool) {
	enter, leave := float32(-math.MaxFloat32), float32(1)
	var low, high mgl32.Vec3
	side := 0
	for axis := range 3 {
		low[axis], high[axis] = box.Min[axis]-sweep.Box.Max[axis]-sweep.From[axis], box.Max[axis]-sweep.Box.Min[axis]-sweep.From[axis]
		if move[axis] == 0 {
			if low[axis] >= 0 || high[axis] <= 0 {
				return 0, normal, false
			}
			continue
		}
		near, far := low[axis]/move[axis], high[axis]/move[axis]
		if near > far {
			near, far = far, near
		}
		if near > enter {
			enter, side = near, axis
		}
		if far < leave {
			leave = far
		}
	}
	switch {
	case enter >= leave || leave <= 0:
		return 0, normal, false
	case enter >= 0:
		normal[side] = -float32(math.Copysign(1, float64(move[side])))
		return enter, normal, true
	}
	depth := func(axis int) float32 {
		// A flat side is always the nearest, but what moves along it is stopped by an edge.
		if flat[axis] && abs(move[axis]) < detmath.Len(move)/2 {
			return math.MaxFloat32
		}
		return min(-low[axis], high[axis])
	}
	for axis := range 3 {
		if depth(axis) < depth(side) {
			side = axis
		}
	}
	normal[side] = -float32(math.Copysign(1, float64(low[side]+high[side])))
	return 0, normal, true
}
