package bake

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/noise"
)

// occlusionReach is how far, in texels, a corner darkens what is near it.
const occlusionReach = 6

// feelers are the rays that look for corners, along a chart's right, up and normal.
var feelers = [...]mgl32.Vec3{{0.93, 0, 0.37}, {-0.93, 0, 0.37}, {0, 0.93, 0.37}, {0, -0.93, 0.37}}

// openness is 1 in the open, and less in a corner. The rays are the same
// everywhere and count by their length, so it is smooth with only a few.
func (b *baker) openness(c *chart, p mgl32.Vec3) float32 {
	open := float32(1)
	for _, f := range feelers {
		ray := c.right.Mul(f[0]).Add(c.up.Mul(f[1])).Add(c.normal.Mul(f[2]))
		gap := 1 - b.level.Ray(p, p.Add(ray.Mul(occlusionReach*b.texel)), level.Solid).Fraction
		open *= 1 - 0.6*gap*gap
	}
	return open
}

// occlude adds the light that comes from all around, and darkens corners. It
// works both out at every other texel.
func (b *baker) occlude(c *chart) {
	columns, rows := c.columns/2+1, c.rows/2+1
	samples := make([]mgl32.Vec4, columns*rows) // indirect light and openness; zero inside a brush
	for a := range c.whole().pieces(2 * block) {
		near := c.bounds(a)
		for _, f := range feelers {
			near = near.Union(c.bounds(a).Translate(c.right.Mul(f[0]).Add(c.up.Mul(f[1])).Add(c.normal.Mul(f[2])).Mul(occlusionReach * b.texel)))
		}
		inTheOpen := b.clear(near)
		for row := a.y0 / 2; row <= (a.y1+1)/2; row++ {
			for column := a.x0 / 2; column <= (a.x1+1)/2; column++ {
				x, y := min(2*column, c.columns-1), min(2*row, c.rows-1)
				if s := &samples[row*columns+column]; s[3] == 0 && c.texels[y*c.columns+x].open {
					p := c.point(x, y)
					if *s = b.probes.ambientAt(p.Add(c.normal.Mul(b.probes.cell / 2))).Vec4(1); !inTheOpen {
						s[3] = b.openness(c, p)
					}
				}
			}
		}
	}
	// An ambient that is the same on every side would hide shapes.
	side := 0.9 + 0.2*c.normal[2] + 0.08*c.normal[0]
	for i := range c.texels {
		t, x, y := &c.texels[i], i%c.columns, i/c.columns
		var sum mgl32.Vec4
		var count float32
		for row := y / 2; row <= (y+1)/2; row++ {
			for column := x / 2; column <= (x+1)/2; column++ {
				if s := samples[row*columns+column]; s[3] > 0 {
					sum, count = sum.Add(s), count+1
				}
			}
		}
		if count > 0 {
			open := sum[3] / count
			direct := noise.Mix(open, 1, 0.3)
			t.light, t.from = t.light.Mul(direct).Add(sum.Vec3().Mul(side*open/count)), t.from.Mul(direct)
		}
	}
}
