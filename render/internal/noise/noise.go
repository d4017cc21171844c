// Package noise gives repeatable randomness for textures and shapes.
package noise

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Hash returns a number from 0 to 1 that depends only on its arguments.
func Hash(x, y, z int) float32 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ uint32(z)*0xc2b2ae3d + 0x27d4eb2f
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return float32((h^h>>16)>>8) / (1 << 24)
}

// Mix goes from a to b as t goes from 0 to 1.
func Mix(a, b, t float32) float32 { return a + (b-a)*t }

// Step goes smoothly from 0 to 1 as x goes from a to b.
func Step(a, b, x float32) float32 {
	t := mgl32.Clamp((x-a)/(b-a), 0, 1)
	return t * t * (3 - 2*t)
}

func split(x float32) (int, float32) {
	whole := math.Floor(float64(x))
	return int(whole), x - float32(whole)
}

// Value is smooth noise from 0 to 1 on a lattice that repeats when u or v
// grows by one. The numbers of cells must be powers of two.
func Value(u, v float32, columns, rows, seed int) float32 {
	x, s := split(u * float32(columns))
	y, t := split(v * float32(rows))
	x0, x1, y0, y1 := x&(columns-1), (x+1)&(columns-1), y&(rows-1), (y+1)&(rows-1)
	s, t = s*s*(3-2*s), t*t*(3-2*t)
	return Mix(Mix(Hash(x0, y0, seed), Hash(x1, y0, seed), s), Mix(Hash(x0, y1, seed), Hash(x1, y1, seed), s), t)
}

// Cloud is [Value] at three scales.
func Cloud(u, v float32, cells, seed int) float32 {
	return 0.55*Value(u, v, cells, cells, seed) + 0.3*Value(u, v, 2*cells, 2*cells, seed+1) + 0.15*Value(u, v, 8*cells, 8*cells, seed+2)
}

// Cells returns the distances, in cells, to the two nearest of some scattered
// points. It repeats as [Value] does.
func Cells(u, v float32, cells, seed int) (first, second float32) {
	x, s := split(u * float32(cells))
	y, t := split(v * float32(cells))
	first, second = 9, 9
	for i := range 9 {
		dx, dy := i%3-1, i/3-1
		cx, cy := (x+dx)&(cells-1), (y+dy)&(cells-1)
		d := mgl32.Vec2{float32(dx) + Hash(cx, cy, seed) - s, float32(dy) + Hash(cx, cy, seed+1) - t}.LenSqr()
		if d < first {
			first, second = d, first
		} else if d < second {
			second = d
		}
	}
	return float32(math.Sqrt(float64(first))), float32(math.Sqrt(float64(second)))
}

// Swell is a smooth function of a point, from -1 to 1, with features about one apart.
func Swell(p mgl32.Vec3) float32 {
	x, y, z := float64(p[0])*3, float64(p[1])*3, float64(p[2])*3
	return float32(math.Sin(x+1.3*math.Sin(y+1))+math.Sin(y*1.1+1.3*math.Sin(z+2))+math.Sin(z*0.9+1.3*math.Sin(x+3))) / 3
}
