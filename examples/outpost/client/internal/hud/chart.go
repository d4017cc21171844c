package hud

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
)

const chartPixels = 384 // along its longer side

// Chart is a level's floors from above. The higher a floor, the lighter.
type Chart struct {
	picture *image.NRGBA
	bounds  level.Box
}

// NewChart draws a level's chart.
func NewChart(l *level.Level) *Chart {
	bounds := l.Bounds()
	size := bounds.Size()
	cell := max(size.X(), size.Y(), 1) / chartPixels
	c := &Chart{image.NewNRGBA(image.Rect(0, 0, int(size.X()/cell)+1, int(size.Y()/cell)+1)), bounds}
	c.bounds.Max[0], c.bounds.Min[1] = bounds.Min.X()+cell*float32(c.picture.Rect.Dx()), bounds.Max.Y()-cell*float32(c.picture.Rect.Dy())
	for triangle := range l.Ground() {
		var corners [3]mgl32.Vec2
		var height float32
		for i, p := range triangle {
			corners[i] = mgl32.Vec2{p.X() - bounds.Min.X(), bounds.Max.Y() - p.Y()}.Mul(1 / cell)
			height += (p.Z() - bounds.Min.Z()) / max(size.Z(), 1) / 3
		}
		c.fill(corners, uint8(110+145*min(1.6*height, 1)))
	}
	return c
}

// fill lightens the pixels whose middles are in a triangle.
func (c *Chart) fill(corners [3]mgl32.Vec2, light uint8) {
	var area image.Rectangle
	for _, p := range corners {
		area = area.Union(image.Rect(int(p.X()), int(p.Y()), int(p.X())+1, int(p.Y())+1))
	}
	area = area.Intersect(c.picture.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if inside(corners, mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}) && light > c.picture.NRGBAAt(x, y).R {
				c.picture.SetNRGBA(x, y, color.NRGBA{light, light, light, 255})
			}
		}
	}
}

func inside(corners [3]mgl32.Vec2, p mgl32.Vec2) bool {
	var left, right bool
	for i, from := range corners {
		edge, to := corners[(i+1)%3].Sub(from), p.Sub(from)
		side := edge.X()*to.Y() - edge.Y()*to.X()
		left, right = left || side < 0, right || side > 0
	}
	return left != right
}
