package nav

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

// spend counts steps toward maxMoverSteps, and reports whether any are left.
func (s *space) spend(steps int) bool {
	if s.moverSteps == nil {
		return true
	}
	*s.moverSteps += steps
	return *s.moverSteps <= maxMoverSteps
}

// showing returns the space with a mechanism at a stop.
func (s *space) showing(b berth) space {
	other := *s
	other.shown = [2]berth{b, s.shown[0]}
	return other
}

// among returns the space with movers where they are now, or as usual if that is nil.
func (s *space) among(now Movers) space {
	return space{level: s.level, body: s.body, machinery: s.machinery, now: now}
}

// stopOf returns the stop at which the space has a mechanism.
func (s *space) stopOf(mechanism uint16) uint8 {
	for _, b := range s.shown {
		if b.mechanism == mechanism {
			return b.stop
		}
	}
	return s.mechanism(mechanism).usual
}

// poseOf reports false for a mover that the space leaves out.
func (s *space) poseOf(i int) (level.Pose, bool) {
	m := &s.movers[i]
	if s.now != nil {
		return s.now.MoverPose(i), true
	}
	if m.mechanism == 0 {
		return m.fixed, true
	}
	stop := s.stopOf(m.mechanism)
	return m.poseAt(stop), stop != absent
}

// tolerance returns how far from a stop a mover still counts as being at it.
func (s *space) tolerance() float32 { return max(s.body.StepHeight/2, s.body.Spacing/16) }

// moverIsAt and isAt need to know where movers are now.
func (s *space) moverIsAt(i int, stop uint8, within float32) bool {
	m := &s.movers[i]
	return m.shift(s.now.MoverPose(i), m.poseAt(stop)) <= within
}

func (s *space) isAt(b berth) bool {
	for _, i := range s.mechanism(b.mechanism).members {
		if !s.moverIsAt(i, b.stop, s.tolerance()) {
			return false
		}
	}
	return true
}

// isIdle reports whether a mover has not left its rest at all.
func (s *space) isIdle(i int) bool { return s.moverIsAt(i, atRest, 4*s.level.Skin()) }

func (s *space) reach(box level.Box, from, to mgl32.Vec3) level.Box {
	return box.Translate(from).Union(box.Translate(to)).Grow(2 * s.level.Skin())
}

// meetMovers returns a hit, or an earlier one on a mover. It returns that mover's index too, or none.
func (s *space) meetMovers(first level.Hit, box level.Box, from, to mgl32.Vec3, mask level.Contents) (level.Hit, int) {
	met := none
	reach := s.reach(box, from, first.Position)
	for i := range s.grid.near(reach) {
		if !s.spend(1) {
			break
		}
		pose, ok := s.poseOf(i)
		if !ok || !pose.Bounds(s.movers[i].Bounds).Overlaps(reach) {
			continue
		}
		hit := s.movers[i].Trace(pose, box, from, to, mask)
		if hit.Blocked && (!first.Blocked || hit.Fraction < first.Fraction || hit.StartSolid && !first.StartSolid) {
			first, met = hit, i
		}
	}
	return first, met
}

// traceMovers leaves out the level's own brushes.
func (s *space) traceMovers(box level.Box, from, to mgl32.Vec3) (level.Hit, int) {
	return s.meetMovers(level.Hit{Fraction: 1, Position: to}, box, from, to, level.BlocksBodies)
}

// carrier returns the mover under the body's feet, or none.
func (s *space) carrier(at mgl32.Vec3) int {
	soles := s.body.Box
	soles.Max[2] = soles.Min[2] + s.tolerance()
	hit, i := s.traceMovers(soles, at.Add(up(s.tolerance())), at.Sub(up(s.tolerance())))
	if hit.Normal.Z() < s.body.MinNormalZ {
		return none
	}
	return i
}

// aboveSteps returns the body's box without the part that it lifts over steps.
func (s *space) aboveSteps() level.Box {
	box := s.body.Box
	box.Min[2] = min(box.Min[2]+s.body.StepHeight, box.Center().Z())
	return box
}

// stands reports whether the body fits at a position, and has ground there.
func (s *space) stands(at mgl32.Vec3) bool {
	return s.holds(s.trace(at, at.Sub(up(s.margin()))))
}

// unstick is [level.Level.Unstick] for the body, among movers.
func (s *space) unstick(at mgl32.Vec3, reach float32) (mgl32.Vec3, bool) {
	const pushes = 4
	free, ok := s.level.Unstick(s.body.Box, at, reach, level.BlocksBodies)
	if s.machinery == nil {
		return free, ok
	}
	for i := 0; ok && i < pushes && detmath.Distance(free, at) <= reach; i++ {
		_, inside := s.traceMovers(s.body.Box, free, free)
		if inside == none {
			return free, true
		}
		pose, _ := s.poseOf(inside)
		push, _ := s.movers[inside].Overlap(pose, s.body.Box, free, level.BlocksBodies)
		free, ok = s.level.Unstick(s.body.Box, free.Add(push), reach, level.BlocksBodies)
	}
	return at, false
}

// columnReach returns the box around all positions of a box in a column.
func (s *space) columnReach(box level.Box, column mgl32.Vec2) level.Box {
	return s.reach(box, column.Vec3(-math.MaxFloat32/2), column.Vec3(math.MaxFloat32/2))
}

// appendFloors is [level.Level.AppendFloors] among movers, in no order.
func (s *space) appendFloors(floors []level.Hit, box level.Box, column mgl32.Vec2) []level.Hit {
	first := len(floors)
	floors = s.level.AppendFloors(floors, box, column, level.BlocksBodies)
	if s.machinery == nil {
		return floors
	}
	own := len(floors)
	for i := range s.grid.near(s.columnReach(box, column)) {
		floors = s.appendTops(floors, i, box, column)
	}
	kept := floors[:first]
	for k := first; k < len(floors); k++ {
		at := floors[k].Position
		if _, inside := s.traceMovers(box, at, at); inside != none {
			continue
		}
		if k < own || s.level.Contents(box, at)&level.BlocksBodies == 0 && !hasFloorAt(kept[first:], at, s.margin()) {
			kept = append(kept, floors[k])
		}
	}
	return kept
}

func hasFloorAt(floors []level.Hit, at mgl32.Vec3, within float32) bool {
	for i := range floors {
		if mgl32.Abs(floors[i].Position.Z()-at.Z()) <= within {
			return true
		}
	}
	return false
}

// appendTops appends the floors of one mover, which may have several, as a cabin does.
func (s *space) appendTops(floors []level.Hit, i int, box level.Box, column mgl32.Vec2) []level.Hit {
	pose, ok := s.poseOf(i)
	bounds := pose.Bounds(s.movers[i].Bounds)
	if !s.spend(1) || !ok || !bounds.Overlaps(s.columnReach(box, column)) {
		return floors
	}
	bottom := column.Vec3(bounds.Min.Z() - box.Min.Z() - s.margin())
	for at := column.Vec3(bounds.Max.Z() - box.Min.Z() + s.margin()); at.Z() > bottom.Z() && s.spend(1); {
		hit := s.movers[i].Trace(pose, box, at, bottom, level.BlocksBodies)
		if hit.Blocked && !hit.StartSolid {
			floors = append(floors, hit)
		}
		at = hit.Position.Sub(up(box.Size().Z() / 4))
	}
	return floors
}
