// Package game has known findings. Each line with one says what the message holds.
package game

import (
	"math"
	"math/cmplx"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/cmd/chitin/internal/fma/testdata/library"
	"github.com/chitin-ecs/chitin/detmath"
)

func Plain(a, b, c float32) (float32, float64, float32, complex128) {
	sum := a*b + c                          // want: fuses with a sum
	wide := float64(c) - float64(a)*math.Pi // want: fuses with a sum
	half := a/2 + b                         // want: fuses with a sum
	z := complex(float64(a), float64(b))
	return sum, wide, half, z * z // want: fuses with a sum
}

func AcrossStatements(a, b, c float32) float32 {
	product := a * b
	return c - product // want: fuses with a sum
}

func helper(a, b, c float32) float32 { return a*b + c } // want: fuses with a sum

func product(a, b float32) float32 { return a * b }

func add(a, b float32) float32 { return a + b }

func Inlined(a, b, c float32) [4]float32 {
	return [4]float32{
		helper(a, b, c),
		product(b, c) + a,   // want: fuses with a sum
		add(a*c, b),         // want: the sum at game.go:
		library.Sum(a*a, b), // want: the sum at library.go:
	}
}

func lerp[T float32 | float64](a, b, t T) T { return a + (b-a)*t } // want: fuses with a sum

func Generic(a, b, c float32, s *library.Spring[float32]) [3]float32 {
	return [3]float32{
		lerp(a, b, c),
		library.Mix(a, b, c), // want: library.Mix fuses
		s.Force(a),           // want: library.Spring.Force fuses
	}
}

func Vectors(a, b mgl32.Vec3, p, q mgl32.Quat, t float32) []any {
	return []any{
		a.Dot(b),                   // want: mgl32.Vec3.Dot fuses a product with a sum: use detmath.Dot
		a.Normalize(),              // want: use detmath.Normalize
		a.Vec2().Len(),             // want: mgl32.Vec2.Len calls math.Hypot
		mgl32.QuatSlerp(p, q, t),   // want: use detmath.QuatSlerp
		mgl32.Rotate3DZ(t),         // want: mgl32.Rotate3DZ calls math.
		mgl32.QuatRotate(t, a),     // want: use detmath.QuatRotate
		p.Mat4().Mul4x1(a.Vec4(1)), // want: mgl32.Mat4.Mul4x1 fuses // want: mgl32.Quat.Mat4 fuses
		mgl32.Vec3.Cross,           // want: use detmath.Cross
	}
}

func Functions(x float64, r *rand.Rand) []any {
	return []any{
		math.Sin(x),              // want: math.Sin differs between processors: use detmath.Sin
		math.Exp,                 // want: use detmath.Exp
		math.Cbrt(x),             // want: math.Cbrt differs between processors: write it with package detmath
		r.NormFloat64(),          // want: use detmath.NormFloat64
		cmplx.Abs(complex(x, 1)), // want: cmplx.Abs differs
	}
}

func Safe(a, b mgl32.Vec3, s, t float32, x float64, r *rand.Rand) []any {
	return []any{
		float32(s*t) + s, s/3 + t, math.FMA(x, x, x), math.Sqrt(x) + math.Floor(x) + math.Mod(x, 3), r.Float32(),
		a.Add(b).Sub(a), a.Mul(s), mgl32.DegToRad(s) + t, mgl32.Clamp(s, 0, 1),
	}
}

// Nothing of detmath fuses with the product before it or the sum after it.
func Deterministic(a, b mgl32.Vec3, c, d mgl32.Vec2, s, t float32, x, y float64, r *rand.Rand) []any {
	sin, cos := detmath.Sincos(x * y)
	return []any{
		detmath.Scale(a, s)[2] + t, detmath.Scale(c, s)[1] + t, detmath.AddScaled(a, b, s), detmath.AddScaled(c, d, s),
		detmath.AddScaled(mgl32.Vec2{s * t, s * s}, d, s), detmath.AddScaled(a.Mul(t), b, s),
		detmath.Lerp(a, b, s), detmath.Lerp(mgl32.Vec2{s * t, s * s}, mgl32.Vec2{t * t, 3 * s}, s), detmath.Cross(a, b)[0] + t,
		detmath.Dot(a, b) + t, detmath.Dot(c, d) + t, detmath.Len(a) + detmath.Len(c), detmath.LenSqr(a) + t,
		detmath.Distance(a, b) + detmath.Distance(c, d), detmath.Normalize(a)[0] + detmath.Normalize(c)[0],
		sin + cos, detmath.Sin(x*y) + x, detmath.Cos(x*y) + x, detmath.Tan(x*y) + x, detmath.Sqrt(x*y) + x,
		detmath.Asin(x*y) + x, detmath.Acos(x*y) + x, detmath.Atan(x*y) + x, detmath.Atan2(x*y, x*x) + x,
		detmath.Exp(x*y) + x, detmath.Exp2(x*y) + x, detmath.Log(x*y) + x, detmath.Log2(x*y) + x, detmath.Pow(x*y, x*x) + x,
		detmath.NormFloat64(r) + x, detmath.ExpFloat64(r) + x,
	}
}

// glow is only drawn.
//
//chitin:allow-fma
func glow(t, a float64) float64 { return a*t + 1 }

func Exemptions(a, b, c float64) (sums [6]float64) {
	sums[0] = glow(a, b) + flicker(c)
	sums[1] = math.Sin(a) //chitin:allow-fma only drawn
	sums[2] = math.Sin(b) // want: math.Sin differs
	//chitin:allow-fma
	if a > 0 {
		sums[3] = a*b + c
	}
	if b > 0 {
		sums[3]++
		//chitin:allow-fma with nothing below it
	}
	sums[4] = b*c + a // want: fuses with a sum
	sums[5] = c       //chitin:allowfma // want: is not a directive
	return sums
}
