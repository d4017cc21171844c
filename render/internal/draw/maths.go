package draw

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Linear converts a screen colour to light. Everything here takes gamma to be
// 2, which costs a shader one multiplication.
func Linear(c mgl32.Vec3) mgl32.Vec3 { return Times(c, c) }

// Sqrt is the square root, or zero for a negative number.
func Sqrt(x float32) float32 {
	if x <= 0 { // in WebAssembly, max of floats is a call
		return 0
	}
	return float32(math.Sqrt(float64(x)))
}

// Mix goes from a to b as t goes from 0 to 1.
func Mix(a, b mgl32.Vec3, t float32) mgl32.Vec3 { return a.Add(b.Sub(a).Mul(t)) }

// Times multiplies two vectors by component.
func Times(a, b mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }

// Luma is a colour's brightness.
func Luma(c mgl32.Vec3) float32 { return 0.25*c[0] + 0.6*c[1] + 0.15*c[2] }

// Unit returns v at length one, or fallback if v has no direction.
func Unit(v, fallback mgl32.Vec3) mgl32.Vec3 {
	if length := v.Len(); length > 1e-18 && length < 1e18 {
		return v.Mul(1 / length)
	}
	return fallback
}

// Up is the world's vertical.
var Up = mgl32.Vec3{0, 0, 1}

// Across returns two unit vectors that make a right-handed frame with normal.
// The first is level.
func Across(normal mgl32.Vec3) (right, up mgl32.Vec3) {
	right = mgl32.Vec3{1, 0, 0}
	if level := Up.Cross(normal); level.LenSqr() > 1e-8 {
		right = level.Normalize()
	}
	return right, normal.Cross(right)
}

// Byte converts a number from 0 to 1, and clamps any other.
func Byte(x float32) uint8 {
	if !(x > 0) {
		return 0
	}
	if x >= 1 {
		return 255
	}
	return uint8(x*255 + 0.5)
}

// Bytes converts each component as [Byte] does.
func Bytes(c mgl32.Vec4) [4]uint8 { return [4]uint8{Byte(c[0]), Byte(c[1]), Byte(c[2]), Byte(c[3])} }
