package nav

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

const harmfulContents = level.Lava | level.Slime

// space is a level as one body meets it, with its movers in some poses.
type space struct {
	level *level.Level
	body  Body

	*machinery          // nil if the level has no movers
	shown      [2]berth // the mechanisms that are not at their usual stops
	now        Movers   // if not nil, it gives all the poses
	moverSteps *int     // counted while a graph is built
}

func (s *space) trace(from, to mgl32.Vec3) level.Hit {
	if s.machinery == nil {
		return s.level.Trace(s.body.Box, from, to, level.BlocksBodies)
	}
	hit, _ := s.sweep(s.body.Box, from, to, level.BlocksBodies)
	return hit
}

// sweep is [level.Level.Trace] among movers. It returns the index of the one that it hit too, or none.
func (s *space) sweep(box level.Box, from, to mgl32.Vec3, mask level.Contents) (level.Hit, int) {
	hit := s.level.Trace(box, from, to, mask)
	if s.machinery == nil {
		return hit, none
	}
	return s.meetMovers(hit, box, from, to, mask)
}

// margin returns how far apart two heights may be, and count as one.
func (s *space) margin() float32 { return float32(s.body.Spacing/16) + 2*s.level.Skin() }

func (s *space) holds(ground level.Hit) bool {
	return ground.Blocked && !ground.StartSolid && ground.Normal.Z() >= s.body.MinNormalZ && !ground.Material.Sky
}

// triggerOn returns the trigger that would act on the body along a move,
// a harmful one before any other, or nil.
func (s *space) triggerOn(from, to mgl32.Vec3) (found *level.Trigger) {
	for t := range s.level.Touching(s.body.Box, from, to) {
		switch {
		case t.Kind == level.Hurt:
			return t
		case t.Kind == level.Teleporter, t.Kind == level.JumpPad && t.Launch(s.body.Gravity).Z() > 0:
			if found == nil || found.Kind != level.Teleporter {
				found = t
			}
		}
	}
	return found
}

// canWalk reports whether the body gets from one standing position to another,
// about a spacing away, in a straight line.
func (s *space) canWalk(from, to mgl32.Vec3) bool {
	if from.Z() > to.Z() {
		from, to = to, from // what can be climbed can be descended
	}
	margin := s.margin()
	if !s.trace(from, to).Blocked {
		middle := detmath.Scale(from.Add(to), 0.5)
		if s.holds(s.trace(middle, middle.Sub(up(margin)))) {
			return true
		}
	}
	end, ok := s.walkToward(from, to.Vec2())
	return ok && mgl32.Abs(end.Z()-to.Z()) <= margin
}

// walkToward moves the body as a game would, in a few strides that each go up a
// step, across and down again, and returns where it then stands.
func (s *space) walkToward(from mgl32.Vec3, to mgl32.Vec2) (mgl32.Vec3, bool) {
	const strides = 3
	way := to.Sub(from.Vec2())
	fall := 2*s.body.StepHeight + s.body.riseOver(detmath.Len(way)/strides) + float32(4*s.level.Skin())
	at, standing, steep := from, true, false
	for i := range strides {
		if standing {
			at = s.trace(at, at.Add(up(s.body.StepHeight))).Position
		}
		target := detmath.AddScaled(from.Vec2(), way, float32(i+1)/strides).Vec3(at.Z())
		across := s.trace(at, target)
		if s.holds(across) {
			target[2] += detmath.Dot(across.Normal, across.Position.Sub(target))/across.Normal.Z() + s.level.Skin()
			across = s.trace(across.Position, target)
		}
		ground := s.trace(target, target.Sub(up(fall)))
		if across.Blocked || !ground.Blocked {
			return from, false
		}
		// A running body passes over a short steep face, such as the chamfer of a step.
		if at, standing = target, s.holds(ground); standing {
			at = ground.Position
		}
		steep = steep || !standing
	}
	return at, standing && (!steep || at.Z()-from.Z() <= s.body.StepHeight)
}
