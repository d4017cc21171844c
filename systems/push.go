package systems

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// A pusher's move in a tick is cut into from samples to maxSlices parts.
const (
	samples   = 2
	maxSlices = 128
)

// push works out what one pusher's move does to the bodies near it.
type push struct {
	world  *ecs.World
	space  *components.Space
	bodies []pushed
}

type pushed struct {
	entity   ecs.Entity
	box      level.Box
	at, next mgl32.Vec3
	// rides says that it is a mover whose carrier this is, and lies that it is anything else on top.
	rides, lies bool
	// blocks says that it is solid and not dead, and fixed that it is a building, which is never pushed.
	blocks, fixed bool
}

// plan follows a trajectory from one time to another, in milliseconds. It returns how far it gets, and any body that stops it.
func (p *push) plan(e ecs.Entity, trajectory *components.Trajectory, from, to float64) (reached float64, blocker ecs.Entity) {
	p.bodies = p.bodies[:0]
	before, ok := p.space.Collider(e)
	if body := ecs.Get[components.Body](p.world, e); !ok || body != nil && !body.Solid || p.space.Root(e) != e {
		return to, ecs.None
	}
	before.Place(new(trajectory.At(from)))
	swept, moves := sweptBy(before, trajectory, from, to)
	if !moves {
		return to, ecs.None
	}
	smallest := p.gather(&before, swept)
	if len(p.bodies) == 0 {
		return to, ecs.None
	}

	// Each slice is short enough that it cannot pass through a body.
	slice := (to - from) / samples
	for reached = from; reached < to; {
		next := min(reached+slice, to)
		after := before
		after.Place(new(trajectory.At(next)))
		if distance(&before, &after) > smallest/4 && slice > (to-from)/maxSlices {
			slice /= 2
			continue
		}
		for i := range p.bodies {
			if b := &p.bodies[i]; !p.move(b, &before, &after) {
				return reached, b.entity
			}
		}
		for i := range p.bodies {
			p.bodies[i].at = p.bodies[i].next
		}
		before = after
		reached = next
	}
	return to, ecs.None
}

// sweptBy returns a box around about all that a collider passes through, and whether it moves at all.
func sweptBy(c components.Collider, trajectory *components.Trajectory, from, to float64) (swept level.Box, moves bool) {
	swept = c.Bounds()
	start := c.Pose
	for i := 1.0; i <= samples; i++ {
		c.Place(new(trajectory.At(from + float64((to-from)*i/samples))))
		swept = swept.Union(c.Bounds())
		moves = moves || c.Pose != start
	}
	return swept, moves
}

// distance returns about how far a collider's fastest point goes from one pose to another.
func distance(from, to *components.Collider) float32 {
	var turn float32
	for axis := range 3 {
		turn = max(turn, detmath.Distance(to.Pose.Rotation.Col(axis), from.Pose.Rotation.Col(axis)))
	}
	bounds := from.Bounds()
	radius := float32(detmath.Len(bounds.Size())/2) + detmath.Distance(bounds.Center(), from.Pose.Position)
	return detmath.Distance(to.Pose.Position, from.Pose.Position) + float32(turn*radius)
}

// gather lists the bodies that it may move, and returns the shortest side that any has.
func (p *push) gather(c *components.Collider, swept level.Box) (smallest float32) {
	w := p.world
	smallest = math.MaxFloat32
	for e := range p.space.Touching(swept.Grow(detmath.Len(swept.Size()) / 32)) {
		if ecs.Has[components.Trajectory](w, e) || p.space.Root(e) != e {
			continue
		}
		body, t := ecs.Get[components.Body](w, e), ecs.Get[components.Transform](w, e)
		b := pushed{entity: e, box: body.Box(), at: t.Position, blocks: body.Solid && !isDead(w, e), fixed: ecs.Has[components.Buildable](w, e)}
		if mover := ecs.Get[components.Mover](w, e); mover != nil && mover.Carrier != ecs.None {
			b.rides = mover.Carrier == c.Entity
		} else if mover == nil || !mover.Grounded { // one that stands elsewhere only has a toe on it
			b.lies = liesOn(c, &b)
		}
		p.bodies = append(p.bodies, b)
		for _, side := range b.box.Size() {
			if side > 0 {
				smallest = min(smallest, side)
			}
		}
	}
	slices.SortFunc(p.bodies, func(a, b pushed) int { return a.entity.Index() - b.entity.Index() })
	return smallest
}

func liesOn(c *components.Collider, b *pushed) bool {
	const flat = 0.7
	gap := detmath.Scale(upright, detmath.Len(b.box.Size())/64)
	below := c.Trace(b.box, b.at.Add(gap), b.at.Sub(gap))
	return below.Blocked && !below.StartSolid && below.Fraction > 0 && below.Normal.Z() > flat
}

// move sets a body's next position, for one slice of the pusher's move, and reports whether it is out of the way there.
func (p *push) move(b *pushed, before, after *components.Collider) bool {
	b.next = b.at
	along := after.Pose.ToWorld(before.Pose.ToLocal(b.at))
	_, inside := after.Overlap(b.box, b.at)
	switch {
	case b.rides || b.lies:
		b.next = p.slide(b, b.at, along, after.Entity)
	case !inside:
		return true
	case b.fixed:
		return !b.blocks
	default: // only as far as it must
		b.next = p.slide(b, b.at, after.Trace(b.box, along, b.at).Position, after.Entity)
		if ahead := detmath.Dot(b.next.Sub(b.at), along.Sub(b.at)) > 0; ahead && b.blocks && p.meetsPusher(b, after.Entity) {
			return false
		}
	}
	// Turning, or rounding, can leave it a little inside.
	for range 3 {
		out, inside := after.Overlap(b.box, b.next)
		if !inside {
			return true
		}
		b.next = p.slide(b, b.next, b.next.Add(out), after.Entity)
	}
	_, inside = after.Overlap(b.box, b.next)
	return !inside || !b.blocks
}

// meetsPusher reports whether a body's next position is in that of another pusher, which would only push it back.
func (p *push) meetsPusher(b *pushed, except ecs.Entity) bool {
	for e := range p.space.Obstacles(b.box.Translate(b.next), except) {
		if ecs.Has[components.Pusher](p.world, e) {
			return true
		}
	}
	return false
}

func (p *push) slide(b *pushed, from, to mgl32.Vec3, pusher ecs.Entity) mgl32.Vec3 {
	free, _ := p.space.Unstick(b.box, from, detmath.Len(b.box.Size())/16, level.BlocksBodies) // from rounding for the wire
	return p.space.Slide(b.box, free, to.Add(free.Sub(from)), pusher)
}

// apply moves the bodies as far as the last plan got. Riders follow by themselves.
func (p *push) apply() {
	for _, b := range p.bodies {
		if t := ecs.Get[components.Transform](p.world, b.entity); t != nil && !b.rides {
			t.Position = b.at
			p.space.Moved(b.entity)
		}
	}
}
