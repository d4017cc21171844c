package components

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

// Direction returns the unit vector at a yaw and a pitch, in degrees.
func Direction(yaw, pitch float32) mgl32.Vec3 {
	y, x := detmath.Sincos(float64(mgl32.DegToRad(yaw)))
	z, flat := detmath.Sincos(float64(mgl32.DegToRad(pitch)))
	return mgl32.Vec3{float32(x * flat), float32(y * flat), float32(z)}
}

// Angles is the inverse of [Direction], for a vector of any length.
func Angles(v mgl32.Vec3) (yaw, pitch float32) {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	return mgl32.RadToDeg(float32(detmath.Atan2(y, x))), mgl32.RadToDeg(float32(detmath.Atan2(z, math.Sqrt(float64(x*x)+float64(y*y)))))
}

// Unit returns v scaled to length one, or zero for zero.
func Unit(v mgl32.Vec3) mgl32.Vec3 {
	if length := detmath.Len(v); length > 0 {
		return detmath.Scale(v, 1/length)
	}
	return mgl32.Vec3{}
}

// Turn returns the shortest turn from one angle to another, from -180 to 180 degrees.
func Turn(from, to float32) float32 {
	turn := float64(to - from)
	return float32(turn - float64(360*math.Round(turn/360)))
}

// within reports whether two unit vectors are at most an angle apart.
func within(a, b mgl32.Vec3, degrees float32) bool {
	const rounding = 1e-5
	return float64(detmath.Dot(a, b)) >= detmath.Cos(float64(mgl32.DegToRad(degrees)))-rounding
}

// Facing returns the direction of Yaw and Pitch.
func (t *Transform) Facing() mgl32.Vec3 { return Direction(t.Yaw, t.Pitch) }

// Pose returns the position, with the rotation that looks along Facing and has its top toward Up.
func (t *Transform) Pose() level.Pose {
	forward := t.Facing()
	left := Unit(detmath.Cross(t.Up, forward))
	if left == (mgl32.Vec3{}) {
		left = Direction(t.Yaw+90, 0)
	}
	return level.Pose{Position: t.Position, Rotation: mgl32.Mat3FromCols(forward, left, detmath.Cross(forward, left))}
}

// levelPose is Pose with only the yaw.
func (t *Transform) levelPose() level.Pose {
	return level.Pose{Position: t.Position, Rotation: level.Rotation(mgl32.Vec3{t.Yaw, 0, 0})}
}
