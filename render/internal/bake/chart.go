package bake

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/draw"
)

const (
	longestChart = 1024 // texels
	// margin repeats a chart's edge, as a multisampled pixel looks a little past a triangle.
	margin = 1
	// block is how many texels lie between the rays that look for a shadow's edge.
	block = 4
	// tile is the side, in texels, of a piece of a chart that shares a list of sources.
	tile = 16 * block
)

// chart is a flat surface's piece of the lightmap. Its outermost texels lie on
// the surface's edges, so that it meets its neighbours.
type chart struct {
	origin, across, along mgl32.Vec3 // the first texel, and the steps to the next
	right, up, normal     mgl32.Vec3
	columns, rows         int
	texels                []texel
}

type texel struct {
	light, from mgl32.Vec3 // from is the sum of the directions to lights, by brightness
	open        bool       // not inside a brush
}

// newChart returns nil for a surface that is not flat.
func newChart(s *level.Surface, size float32) *chart {
	c := &chart{normal: draw.Unit(areaNormal(s, 0), draw.Unit(s.Vertices[0].Normal, draw.Up))}
	c.right, c.up = draw.Across(c.normal)
	first := s.Vertices[0].Position
	var extent level.Box
	for _, v := range s.Vertices {
		d := v.Position.Sub(first)
		extent = extent.Union(level.BoxAround(mgl32.Vec3{d.Dot(c.right), d.Dot(c.up), d.Dot(c.normal)}))
	}
	span := extent.Size()
	if span[2] > size/8 {
		return nil
	}
	// Texels keep a little inside the edges and off the surface, to be clear of brushes.
	lift := size / 16
	fit := func(length float32) (count int, inset, step float32) {
		count, inset = min(int(math.Ceil(float64(length/size))), longestChart-2)+1, min(lift, length/4)
		count = max(count, 2)
		return count, inset, (length - 2*inset) / float32(count-1)
	}
	columns, left, width := fit(span[0])
	rows, bottom, height := fit(span[1])
	c.origin = first.Add(c.right.Mul(extent.Min[0] + left)).Add(c.up.Mul(extent.Min[1] + bottom)).Add(c.normal.Mul(lift))
	c.across, c.along, c.columns, c.rows = c.right.Mul(width), c.up.Mul(height), columns, rows
	c.texels = make([]texel, columns*rows)
	return c
}

func (c *chart) point(x, y int) mgl32.Vec3 {
	u, v := float32(x), float32(y)
	return mgl32.Vec3{c.origin[0] + u*c.across[0] + v*c.along[0], c.origin[1] + u*c.across[1] + v*c.along[1], c.origin[2] + u*c.across[2] + v*c.along[2]}
}

func (c *chart) size() image.Point { return image.Pt(c.columns+2*margin, c.rows+2*margin) }

// locate returns a point's column and row, counting the margin.
func (c *chart) locate(p mgl32.Vec3) mgl32.Vec2 {
	d := p.Sub(c.origin)
	share := func(step mgl32.Vec3, count int) float32 {
		return margin + mgl32.Clamp(d.Dot(step)/max(step.LenSqr(), 1e-30), 0, float32(count-1))
	}
	return mgl32.Vec2{share(c.across, c.columns), share(c.along, c.rows)}
}

// area is a rectangle of texels that includes its far edges.
type area struct{ x0, y0, x1, y1 int }

// pieces divides an area into squares that share their edges.
func (a area) pieces(side int) func(yield func(area) bool) {
	return func(yield func(area) bool) {
		for y := a.y0; y < a.y1; y += side {
			for x := a.x0; x < a.x1; x += side {
				if !yield(area{x, y, min(x+side, a.x1), min(y+side, a.y1)}) {
					return
				}
			}
		}
	}
}

func (c *chart) whole() area { return area{0, 0, c.columns - 1, c.rows - 1} }

// own returns the ends of the columns and rows of an area that no later one has.
func (c *chart) own(a area) (xEnd, yEnd int) {
	if a.x1 == c.columns-1 {
		a.x1++
	}
	if a.y1 == c.rows-1 {
		a.y1++
	}
	return a.x1, a.y1
}

func (c *chart) bounds(a area) level.Box {
	return level.BoxAround(c.point(a.x0, a.y0), c.point(a.x1, a.y0), c.point(a.x0, a.y1), c.point(a.x1, a.y1))
}

// reflect gives the probes the light that leaves a chart.
func (c *chart) reflect(p *Probes, albedo mgl32.Vec3) {
	const stride = 2
	weight := stride * stride * c.across.Len() * c.along.Len()
	for y := 0; y < c.rows; y += stride {
		for x := 0; x < c.columns; x += stride {
			if t := &c.texels[y*c.columns+x]; t.open {
				p.deposit(c.point(x, y), c.normal, draw.Times(t.light, albedo), weight)
			}
		}
	}
}

// finish adds indirect light and occlusion to a chart, and writes it to the atlases.
func (b *baker) finish(c *chart, lightmap, direction *image.NRGBA, place image.Point) {
	b.occlude(c)
	c.soften(1, c.columns, c.columns, c.rows)
	c.soften(c.columns, 1, c.rows, c.columns)
	size := c.size()
	for i := range size.X * size.Y {
		x, y := min(max(i%size.X-margin, 0), c.columns-1), min(max(i/size.X-margin, 0), c.rows-1)
		t, at := &c.texels[y*c.columns+x], place.Add(image.Pt(i%size.X, i/size.X))
		put(lightmap, at, encode(t.light))
		put(direction, at, t.from.Mul(0.5/max(draw.Luma(t.light), 1e-9)).Add(mgl32.Vec3{0.5, 0.5, 0.5}))
	}
}

// soften blurs each line of a chart, which smooths shadows, and spreads light
// a little under brushes, where filtering would otherwise show black.
func (c *chart) soften(step, lineStep, length, lines int) {
	weights := [...]float32{0.3, 1.2, 2, 1.2, 0.3}
	line := make([]texel, length)
	for l := range lines {
		for i := range line {
			line[i] = c.texels[l*lineStep+i*step]
		}
		for i := range line {
			var sum texel
			var total float32
			// The blur narrows toward an edge, so that charts agree where they meet.
			reach := min(i, length-1-i, 2)
			if !line[i].open {
				reach = 2
			}
			for j := max(i-reach, 0); j <= min(i+reach, length-1); j++ {
				if t, w := &line[j], weights[j-i+2]; t.open {
					for k := range sum.light {
						sum.light[k] += t.light[k] * w
						sum.from[k] += t.from[k] * w
					}
					total += w
				}
			}
			if total > 0 {
				c.texels[l*lineStep+i*step] = texel{sum.light.Mul(1 / total), sum.from.Mul(1 / total), true}
			}
		}
	}
}
