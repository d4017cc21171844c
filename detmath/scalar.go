package detmath

import "math"

// Float is the type of a scalar function's arguments and result.
type Float interface{ ~float32 | ~float64 }

// Sqrt returns the square root of x. It is [math.Sqrt], which is the same everywhere, for either type.
func Sqrt[F Float](x F) F { return F(math.Sqrt(float64(x))) }

// Int returns x without its fraction. It gives 0 for NaN, and the nearest int for a value out
// of range. For those, the result of Go's own conversion depends on the processor.
func Int[F Float](x F) int {
	switch {
	case x >= math.MaxInt:
		return math.MaxInt
	case x > math.MinInt:
		return int(x)
	case x < 0:
		return math.MinInt
	}
	return 0
}

// polynomial returns the value at x of the one with these coefficients, from the highest power down.
func polynomial(x float64, coefficients []float64) float64 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = float64(sum*x) + c
	}
	return sum
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
