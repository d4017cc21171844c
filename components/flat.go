package components

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
)

// flatMargin returns how far a body with no extent on an axis counts as reaching
// along it, where coordinates are of some size. That covers the rounding of an aim,
// and the gap at which a trace stops above the floor that the body lies on.
func (s *Space) flatMargin(coordinates float32) float32 {
	return float32(4e-6*coordinates) + 2*s.Skin()
}

// thicken grows a body's box on each axis where neither it nor the box that comes
// from a point to meet it has any extent, and says which those are.
func (s *Space) thicken(box, other level.Box, from mgl32.Vec3) (_ level.Box, flat [3]bool) {
	margin := s.flatMargin(magnitude(from) + max(magnitude(box.Min), magnitude(box.Max)))
	for axis := range 3 {
		if box.Max[axis]-box.Min[axis]+other.Max[axis]-other.Min[axis] < margin {
			flat[axis] = true
			box.Min[axis] -= margin
			box.Max[axis] += margin
		}
	}
	return box, flat
}

// inset shrinks a box by a share of its shortest side, on the axes where it has any extent.
func inset(box level.Box, share float32) level.Box {
	size := box.Size()
	shortest := magnitude(size)
	for _, side := range size {
		if side > 0 {
			shortest = min(shortest, side)
		}
	}
	for axis, side := range size {
		if side > 0 {
			box.Min[axis] += float32(share * shortest)
			box.Max[axis] -= float32(share * shortest)
		}
	}
	return box
}

func magnitude(v mgl32.Vec3) float32 { return max(abs(v[0]), abs(v[1]), abs(v[2])) }
