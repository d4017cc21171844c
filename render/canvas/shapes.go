package canvas

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
)

// Fill fills a rectangle.
func (c *Canvas) Fill(r Rect, color mgl32.Vec4) { c.Gradient(r, color, color, color, color) }

// Gradient fills a rectangle with a blend of the colours at its corners.
func (c *Canvas) Gradient(r Rect, topLeft, topRight, bottomLeft, bottomRight mgl32.Vec4) {
	low, high := c.snap(r)
	c.box(nil, low, high, solidUV, solidUV, [4][4]uint8{draw.Bytes(topLeft), draw.Bytes(topRight), draw.Bytes(bottomRight), draw.Bytes(bottomLeft)})
}

// Outline draws a border just inside a rectangle.
func (c *Canvas) Outline(r Rect, width float32, color mgl32.Vec4) {
	low, high := c.snap(r)
	w := min(max(round(width*c.scale), 1), (high[0]-low[0])/2, (high[1]-low[1])/2)
	for _, side := range [4][2]mgl32.Vec2{
		{low, {high[0], low[1] + w}}, {{low[0], high[1] - w}, high},
		{{low[0], low[1] + w}, {low[0] + w, high[1] - w}}, {{high[0] - w, low[1] + w}, {high[0], high[1] - w}},
	} {
		c.box(nil, side[0], side[1], solidUV, solidUV, uniform(color))
	}
}

// Image stretches a picture over a rectangle, times a colour. The picture must
// not change afterwards, because the back end keeps a copy.
func (c *Canvas) Image(r Rect, picture *image.NRGBA, color mgl32.Vec4) {
	if picture != nil && !picture.Rect.Empty() {
		low, high := c.snap(r)
		c.box(picture, low, high, mgl32.Vec2{}, mgl32.Vec2{1, 1}, uniform(color))
	}
}

func solid(at mgl32.Vec2, color [4]uint8) draw.FlatVertex {
	return draw.FlatVertex{Position: at, UV: solidUV, Color: color}
}

// band fills between the edge from a to b and the edge from p to q.
func (c *Canvas) band(a, b, p, q mgl32.Vec2, near, far [4]uint8) {
	c.add(nil, solid(a, near), solid(b, near), solid(q, far), solid(a, near), solid(q, far), solid(p, far))
}

// stroke draws a piece of a line, with edges that fade over one pixel. Each end
// has a unit vector across the line.
func (c *Canvas) stroke(from, fromAcross, to, toAcross mgl32.Vec2, pixels float32, color mgl32.Vec4) {
	full, none := draw.Bytes(Fade(color, min(pixels, 1))), draw.Bytes(Fade(color, 0))
	half := max(pixels-1, 0) / 2
	offsets, colors := [4]float32{-half - 1, -half, half, half + 1}, [4][4]uint8{none, full, full, none}
	for i := range 3 {
		near, far := offsets[i], offsets[i+1]
		c.band(from.Add(fromAcross.Mul(near)), to.Add(toAcross.Mul(near)), from.Add(fromAcross.Mul(far)), to.Add(toAcross.Mul(far)), colors[i], colors[i+1])
	}
}

func across(from, to mgl32.Vec2) mgl32.Vec2 {
	return draw.Unit(mgl32.Vec3{to[1] - from[1], from[0] - to[0]}, mgl32.Vec3{}).Vec2()
}

// Line draws a straight line with smooth edges.
func (c *Canvas) Line(from, to mgl32.Vec2, width float32, color mgl32.Vec4) {
	side := across(from, to)
	c.stroke(from.Mul(c.scale), side, to.Mul(c.scale), side, width*c.scale, color)
}

// Polygon fills a convex polygon, with smooth edges.
func (c *Canvas) Polygon(color mgl32.Vec4, corners ...mgl32.Vec2) {
	var middle mgl32.Vec2
	for _, p := range corners {
		middle = middle.Add(p.Mul(c.scale / float32(len(corners))))
	}
	for i, p := range corners {
		c.wedge(middle, p.Mul(c.scale), corners[(i+1)%len(corners)].Mul(c.scale), color)
	}
}

// wedge fills a triangle whose edge from a to b fades outward.
func (c *Canvas) wedge(middle, a, b mgl32.Vec2, color mgl32.Vec4) {
	full, out := draw.Bytes(color), across(a, b)
	if out.Dot(a.Sub(middle)) < 0 {
		out = out.Mul(-1)
	}
	c.add(nil, solid(middle, full), solid(a, full), solid(b, full))
	c.band(a, b, a.Add(out), b.Add(out), full, draw.Bytes(Fade(color, 0)))
}

func bearing(degrees float32) mgl32.Vec2 {
	sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
	return mgl32.Vec2{float32(sin), float32(-cos)}
}

// segments returns how many straight pieces look like an arc.
func segments(pixels, degrees float32) int {
	whole := 6*math.Sqrt(math.Abs(float64(pixels))) + 4
	return min(max(int(whole*math.Abs(float64(degrees))/360), 0), 255) + 1
}

// Disc fills a circle.
func (c *Canvas) Disc(center mgl32.Vec2, radius float32, color mgl32.Vec4) {
	center, radius = center.Mul(c.scale), max(radius*c.scale-0.5, 0)
	n := segments(radius, 360)
	for i := range n {
		a, b := bearing(360*float32(i)/float32(n)), bearing(360*float32(i+1)/float32(n))
		c.wedge(center, center.Add(a.Mul(radius)), center.Add(b.Mul(radius)), color)
	}
}

// Arc draws part of a circle, between angles in degrees clockwise from the top.
func (c *Canvas) Arc(center mgl32.Vec2, radius, from, to, width float32, color mgl32.Vec4) {
	center, radius = center.Mul(c.scale), radius*c.scale
	n := segments(radius, to-from)
	step := (to - from) / float32(n)
	for i := range n {
		a, b := bearing(from+step*float32(i)), bearing(from+step*float32(i+1))
		c.stroke(center.Add(a.Mul(radius)), a, center.Add(b.Mul(radius)), b, width*c.scale, color)
	}
}
