package components

import "github.com/go-gl/mathgl/mgl32"

// Flatten removes the part of a vector that leaves the plane.
func (p Plane) Flatten(v mgl32.Vec3) mgl32.Vec3 {
	switch p {
	case PlaneTopDown:
		v[2] = 0
	case PlaneSideView:
		v[1] = 0
	case PlaneNone:
	}
	return v
}

// normal returns the axis that the plane lacks, or zero.
func (p Plane) normal() mgl32.Vec3 {
	all := mgl32.Vec3{1, 1, 1}
	return all.Sub(p.Flatten(all))
}

// Plane returns that of [Physics].
func (s *Space) Plane() Plane {
	if s.physics == nil {
		return PlaneNone
	}
	return s.physics.Plane
}

// outward returns the side of a building that faces away from what it stands on. Seen from above, that is its front.
func (s *Space) outward(up mgl32.Vec3, yaw float32) mgl32.Vec3 {
	if s.Plane() == PlaneTopDown {
		return Direction(yaw, 0)
	}
	return up
}
