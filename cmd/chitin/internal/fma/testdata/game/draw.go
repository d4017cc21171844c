//chitin:allow-fma

package game

import "math"

func flicker(t float64) float64 { return math.Sin(t)*t + 1 }
