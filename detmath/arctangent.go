package detmath

import "math"

// Atan returns the arctangent of x, from -π/2 to π/2.
func Atan[F Float](x F) F { return F(atan2(float64(x), 1)) }

// Atan2 returns the angle of the point (x, y) from the x axis, from -π to π.
func Atan2[F Float](y, x F) F { return F(atan2(float64(y), float64(x))) }

// Asin returns the arcsine of x, or NaN if x is outside -1 to 1.
func Asin[F Float](x F) F { return F(atan2(float64(x), otherLeg(float64(x)))) }

// Acos returns the arccosine of x, or NaN if x is outside -1 to 1.
func Acos[F Float](x F) F { return F(atan2(otherLeg(float64(x)), float64(x))) }

// otherLeg returns √(1 - x²), in a form that stays accurate near 1.
func otherLeg(x float64) float64 {
	x = math.Abs(x) // also keeps a product in the caller from fusing with the sums
	return math.Sqrt((1 - x) * (1 + x))
}

func atan2(y, x float64) float64 {
	rise, run := math.Abs(y), math.Abs(x)
	var angle float64
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case rise == 0:
		angle = 0
	case rise == run:
		angle = math.Pi / 4
	case rise < run:
		angle = atanToOne(rise / run)
	default:
		angle = math.Pi/2 - atanToOne(run/rise)
	}
	if math.Signbit(x) {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// atanOfEighths holds the arctangents of 0, 1/8, 2/8 and so on.
var atanOfEighths = [...]float64{
	0,
	0.1243549945467614350313,
	0.2449786631268641541720,
	0.3587706702705722203959,
	0.4636476090008061162142,
	0.5585993153435624359715,
	0.6435011087932843868028,
	0.7188299996216245054170,
	math.Pi / 4,
}

// atanSeries is the Taylor series after its first term, as a polynomial in x².
var atanSeries = [...]float64{1.0 / 17, -1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3}

// atanToOne returns the arctangent of x from 0 to 1: that of the eighth below it, plus the angle between the two.
func atanToOne(x float64) float64 {
	eighths := int(x * 8)
	below := float64(float64(eighths) / 8)
	rest := (x - below) / (1 + float64(x*below))
	square := rest * rest
	return atanOfEighths[eighths] + (rest + float64(rest*square*polynomial(square, atanSeries[:])))
}
