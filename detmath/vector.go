package detmath

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Vector is a vector of two or three dimensions.
//
// The functions on it have no loops, so that they compile to what mgl32's methods do. The
// third element is v[len(v)-1], since v[2] would not compile for a Vec2.
type Vector interface{ mgl32.Vec2 | mgl32.Vec3 }

// Scale returns v times s. It stands in for v.Mul(s), whose products can fuse with a later sum.
func Scale[V Vector](v V, s float32) (scaled V) {
	scaled[0] = float32(v[0] * s)
	scaled[1] = float32(v[1] * s)
	scaled[len(v)-1] = float32(v[len(v)-1] * s)
	return scaled
}

// AddScaled returns a plus b times s, such as a position after a time at a velocity.
func AddScaled[V Vector](a, b V, s float32) (sum V) {
	sum[0] = a[0] + float32(b[0]*s)
	sum[1] = a[1] + float32(b[1]*s)
	sum[len(a)-1] = a[len(a)-1] + float32(b[len(a)-1]*s)
	return sum
}

// Lerp returns the point that is a share t of the way from a to b.
func Lerp[V Vector](a, b V, t float32) (point V) {
	point[0] = a[0] + float32((b[0]-a[0])*t)
	point[1] = a[1] + float32((b[1]-a[1])*t)
	point[len(a)-1] = a[len(a)-1] + float32((b[len(a)-1]-a[len(a)-1])*t)
	return point
}

// Dot returns the dot product.
func Dot[V Vector](a, b V) float32 {
	sum := float32(a[0]*b[0]) + float32(a[1]*b[1])
	if len(a) == 3 {
		sum += float32(a[len(a)-1] * b[len(a)-1])
	}
	return sum
}

// LenSqr returns the square of v's length.
func LenSqr[V Vector](v V) float32 { return Dot(v, v) }

// Len returns v's length. Like mgl32's method, it computes that of a Vec2 in float64.
func Len[V Vector](v V) float32 {
	if len(v) == 2 {
		x, y := float64(v[0]), float64(v[1])
		return float32(math.Sqrt(float64(x*x) + float64(y*y)))
	}
	z := v[len(v)-1]
	return float32(math.Sqrt(float64(float32(v[0]*v[0]) + float32(v[1]*v[1]) + float32(z*z))))
}

// Distance returns that between two points.
func Distance[V Vector](a, b V) float32 { return Len(AddScaled(a, b, -1)) }

// Normalize returns v scaled to length one. Unlike mgl32's method, it returns zero for zero, and not NaN.
func Normalize[V Vector](v V) (unit V) {
	if length := Len(v); length > 0 {
		return Scale(v, 1/length)
	}
	return unit
}

// Cross returns the cross product.
func Cross(a, b mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{
		float32(a[1]*b[2]) - float32(a[2]*b[1]),
		float32(a[2]*b[0]) - float32(a[0]*b[2]),
		float32(a[0]*b[1]) - float32(a[1]*b[0]),
	}
}
