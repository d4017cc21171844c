package nav

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

// switchReach is how far from a place, in spacings, a body goes to start something.
const switchReach = 1.5

// press is a way to use an activator: a walk from a place toward a point.
type press struct {
	activator
	place int32
	point mgl32.Vec3
}

// pressesOf returns the ways to use an activator.
func (b *builder) pressesOf(a activator) []press {
	if presses, known := b.presses[a]; known {
		return presses
	}
	var bounds level.Box
	reach := float32(switchReach * b.body.Spacing)
	if a.trigger != nil {
		bounds = a.trigger.Bounds
	} else {
		m := &b.movers[a.mover]
		bounds = m.poseAt(atRest).Bounds(m.Bounds)
		reach += m.Reach
	}
	// The positions at which the body touches those bounds.
	bounds = level.Box{Min: bounds.Min.Sub(b.body.Box.Max), Max: bounds.Max.Sub(b.body.Box.Min)}
	var presses []press
	for i := range b.within(bounds.Grow(reach)) {
		p := &b.places[i]
		if !b.spend(1) || p.away || !p.plain() {
			continue
		}
		if point, ok := b.pressFrom(p.position, a, bounds); ok {
			presses = append(presses, press{a, i, point})
		}
	}
	b.presses[a] = presses
	return presses
}

func (b *builder) pressFrom(at mgl32.Vec3, a activator, touching level.Box) (point mgl32.Vec3, ok bool) {
	slack := float32(b.body.Spacing / 4)
	if a.trigger != nil && b.isWellIn(a.trigger, at) {
		return at, true
	}
	var by level.Activation
	if a.trigger == nil {
		by = b.movers[a.mover].Activation
		isNear := by&level.ByApproach != 0 && detmath.Distance(nearestIn(touching, at), at) < b.movers[a.mover].Reach-slack
		if isNear || by&byContact != 0 && b.isWellOn(a.mover, at) {
			return at, true
		}
	}
	way := nearestIn(touching.Grow(-2*slack), at).Sub(at).Vec2()
	to := at.Add(detmath.Scale(direction(way), min(length(way), switchReach*b.body.Spacing)).Vec3(0))
	hit, met := b.sweep(b.aboveSteps(), at, to, level.BlocksBodies)
	ground := b.trace(hit.Position.Add(up(b.margin())), hit.Position.Sub(up(b.body.StepHeight+b.margin())))
	if !b.holds(ground) || b.triggerOn(at, hit.Position) != nil {
		return at, false
	}
	if a.trigger != nil {
		return ground.Position, b.isWellIn(a.trigger, ground.Position)
	}
	return to, met == a.mover && by&(level.ByTouch|level.ByApproach) != 0
}

// isWellOn reports whether the body stands on a mover, and would if it stood a little aside.
func (b *builder) isWellOn(mover int, at mgl32.Vec3) bool {
	_, met := b.traceMovers(slimmed(b.body.Box, b.body.Spacing/4), at, at.Sub(up(b.margin())))
	return met == mover
}

// isWellIn reports whether the body is in a trigger, and would be if it stood a little aside.
func (b *builder) isWellIn(trigger *level.Trigger, at mgl32.Vec3) bool {
	for t := range b.level.Touching(slimmed(b.body.Box, b.body.Spacing/4), at, at) {
		if t == trigger {
			return true
		}
	}
	return false
}

func nearestIn(box level.Box, p mgl32.Vec3) mgl32.Vec3 {
	for axis := range p {
		p[axis] = min(max(p[axis], box.Min[axis]), box.Max[axis])
	}
	return p
}
