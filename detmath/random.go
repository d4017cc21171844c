package detmath

import (
	"math"
	"math/rand/v2"
)

// NormFloat64 stands in for r.NormFloat64, which calls [math.Exp] and [math.Log].
// It draws from the normal distribution with mean 0 and standard deviation 1.
func NormFloat64(r *rand.Rand) float64 {
	radius := math.Sqrt(2 * ExpFloat64(r)) // the Box-Muller transform
	return float64(radius * Cos(2*math.Pi*r.Float64()))
}

// ExpFloat64 stands in for r.ExpFloat64. It draws from the exponential distribution with mean 1.
func ExpFloat64(r *rand.Rand) float64 { return math.Abs(Log(1 - float64(r.Float64()))) }
