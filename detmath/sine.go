package detmath

import "math"

// Sin returns the sine of x. Beyond a million radians, it is that of an angle which differs
// from x by less than a unit in the last place of a float64. So are [Cos], [Sincos] and [Tan].
func Sin[F Float](x F) F { return F(sine(reduce(float64(x)))) }

// Cos returns the cosine of x.
func Cos[F Float](x F) F {
	quarters, rest := reduce(float64(x))
	return F(sine(quarters+1, rest))
}

// Sincos returns [Sin] and [Cos] of x.
func Sincos[F Float](x F) (sin, cos F) {
	quarters, rest := reduce(float64(x))
	return F(sine(quarters, rest)), F(sine(quarters+1, rest))
}

// Tan returns the tangent of x.
func Tan[F Float](x F) F {
	sin, cos := Sincos(float64(x))
	return F(sin / cos)
}

// A quarter turn in three parts. The first two are short, so their products with a count below 2²⁰ are exact.
const (
	quarterHigh   = 0x1.921fb544p0
	quarterMiddle = 0x42d18469p-64
	quarterLow    = math.Pi/2 - quarterHigh - quarterMiddle
)

// reduce splits an angle into quarter turns and a rest of at most an eighth of a turn.
func reduce(x float64) (quarters int, rest float64) {
	switch size := math.Abs(x); {
	case size <= math.Pi/4:
		return 0, x
	case !finite(x):
		return 0, math.NaN()
	case size > 1<<20:
		x = math.Mod(x, 2*math.Pi)
	}
	n := math.RoundToEven(x * (2 / math.Pi))
	return int(n), x - float64(n*quarterHigh) - float64(n*quarterMiddle) - float64(n*quarterLow)
}

// The Taylor series after their first terms, as polynomials in x².
var (
	sineSeries   = [...]float64{1.0 / 355687428096000, -1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6}
	cosineSeries = [...]float64{1.0 / 20922789888000, -1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2}
)

// sine returns that of an angle as [reduce] gives it.
func sine(quarters int, rest float64) float64 {
	square := rest * rest
	var y float64
	switch {
	case math.IsNaN(rest):
		return math.NaN()
	case quarters&1 == 1:
		y = 1 + float64(square*polynomial(square, cosineSeries[:]))
	case rest == 0:
		y = rest // keeps the sign of zero
	default:
		y = rest + float64(rest*square*polynomial(square, sineSeries[:]))
	}
	if quarters&2 != 0 {
		return -y
	}
	return y
}
