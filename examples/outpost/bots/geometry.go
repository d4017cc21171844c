package bots

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

func above(height float32) mgl32.Vec3 { return mgl32.Vec3{0, 0, height} }

func feetOf(box level.Box) mgl32.Vec3 {
	return mgl32.Vec3{(box.Min[0] + box.Max[0]) / 2, (box.Min[1] + box.Max[1]) / 2, box.Min[2]}
}

func distance(a, b mgl32.Vec3) float32 {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return float32(math.Sqrt(float64(float32(x*x) + float32(y*y) + float32(z*z))))
}

// gap returns the distance from a point to a box.
func gap(p mgl32.Vec3, box level.Box) float32 {
	var nearest mgl32.Vec3
	for axis := range nearest {
		nearest[axis] = mgl32.Clamp(p[axis], box.Min[axis], box.Max[axis])
	}
	return distance(p, nearest)
}

// heading returns the level direction from one point to another, or zero if there is none.
func heading(from, to mgl32.Vec3) mgl32.Vec2 { return unit(to.Vec2().Sub(from.Vec2())) }

func unit(v mgl32.Vec2) mgl32.Vec2 {
	if length := float32(math.Sqrt(float64(float32(v[0]*v[0]) + float32(v[1]*v[1])))); length > 1e-6 {
		return mgl32.Vec2{v[0] / length, v[1] / length}
	}
	return mgl32.Vec2{}
}

func rightOf(v mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{v[1], -v[0]} }

// compass returns the level direction at a yaw in degrees.
func compass(yaw float32) mgl32.Vec2 {
	y, x := detmath.Sincos(float64(mgl32.DegToRad(yaw)))
	return mgl32.Vec2{float32(x), float32(y)}
}

// crosses reports whether the line between two points meets a box.
func crosses(box *level.Box, from, to mgl32.Vec3) bool {
	enter, leave := float32(0), float32(1)
	for axis := range 3 {
		low, high, move := box.Min[axis]-from[axis], box.Max[axis]-from[axis], to[axis]-from[axis]
		if low > 0 && low > move || high < 0 && high < move {
			return false
		}
		if move != 0 {
			enter, leave = max(enter, min(low/move, high/move)), min(leave, max(low/move, high/move))
		}
	}
	return enter <= leave
}
