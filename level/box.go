package level

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
)

// Box is an axis-aligned box. As the shape of a body it is relative to the
// body's position, and the zero Box is a point.
type Box struct{ Min, Max mgl32.Vec3 }

// BoxAround returns the smallest box that holds the points.
func BoxAround(first mgl32.Vec3, others ...mgl32.Vec3) Box {
	b := Box{first, first}
	for _, p := range others {
		b = b.Union(Box{p, p})
	}
	return b
}

// Center returns the middle of the box.
func (b Box) Center() mgl32.Vec3 { return detmath.Scale(b.Min.Add(b.Max), 0.5) }

// Size returns the box's length along each axis.
func (b Box) Size() mgl32.Vec3 { return b.Max.Sub(b.Min) }

// Translate returns the box moved by offset.
func (b Box) Translate(offset mgl32.Vec3) Box { return Box{b.Min.Add(offset), b.Max.Add(offset)} }

// Grow returns the box with each face moved outward by margin.
func (b Box) Grow(margin float32) Box {
	m := mgl32.Vec3{margin, margin, margin}
	return Box{b.Min.Sub(m), b.Max.Add(m)}
}

// Union returns the smallest box that holds both boxes.
func (b Box) Union(other Box) Box {
	for axis := range 3 {
		b.Min[axis] = min(b.Min[axis], other.Min[axis])
		b.Max[axis] = max(b.Max[axis], other.Max[axis])
	}
	return b
}

// Overlaps reports whether the boxes share a point. Touching counts.
func (b Box) Overlaps(other Box) bool {
	return b.Min[0] <= other.Max[0] && other.Min[0] <= b.Max[0] &&
		b.Min[1] <= other.Max[1] && other.Min[1] <= b.Max[1] &&
		b.Min[2] <= other.Max[2] && other.Min[2] <= b.Max[2]
}

// magnitude returns the largest coordinate in the box, which decides how
// finely float32 can tell its points apart.
func (b Box) magnitude() float32 {
	var largest float32
	for axis := range 3 {
		largest = max(largest, abs(b.Min[axis]), abs(b.Max[axis]))
	}
	return largest
}

// abs has no branch to mispredict, as mgl32.Abs has.
func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// inRange reports whether the values are numbers within MaxCoordinate.
func inRange(values ...float32) bool {
	for _, v := range values {
		if !(abs(v) <= MaxCoordinate) {
			return false
		}
	}
	return true
}

func unit(axis int, sign float32) (v mgl32.Vec3) {
	v[axis] = sign
	return v
}
