// Package canvas draws text and flat shapes, for a HUD or a menu. It only fills
// a list, so it needs no GPU; package render draws the list.
//
// Positions are in units from the top left. A canvas is always [Height] units
// high, whatever its pixels, so a layout scales with the window. Text is
// rasterised at its size in real pixels, and so stays crisp. Colours are red,
// green, blue and opacity from 0 to 1. Later drawing covers earlier drawing.
package canvas

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/seal"
)

// Height is every canvas's height in units.
const Height = 720

// RGB returns the opaque colour that is written 0xRRGGBB.
func RGB(hex uint32) mgl32.Vec4 {
	return mgl32.Vec4{float32(hex>>16&255) / 255, float32(hex>>8&255) / 255, float32(hex&255) / 255, 1}
}

// Fade returns a colour with its opacity scaled.
func Fade(color mgl32.Vec4, opacity float32) mgl32.Vec4 {
	color[3] *= opacity
	return color
}

// Rect is a rectangle by its top left corner and its size.
type Rect struct{ X, Y, W, H float32 }

// Contains reports whether a point is in the rectangle.
func (r Rect) Contains(p mgl32.Vec2) bool {
	return p[0] >= r.X && p[0] < r.X+r.W && p[1] >= r.Y && p[1] < r.Y+r.H
}

// Inset returns the rectangle with each edge moved inward.
func (r Rect) Inset(by float32) Rect { return Rect{r.X + by, r.Y + by, r.W - 2*by, r.H - 2*by} }

// Canvas is one frame's 2D drawing. Keep one, and call Begin each frame. It is
// not safe for concurrent use.
type Canvas struct {
	sealed
	overlay draw.Overlay
	scale   float32 // pixels in a unit
	clip    image.Rectangle
	glyphs  *atlas
}

// sealed is for package render.
type sealed = seal.Box[func() *draw.Overlay]

// New returns an empty canvas of 1280 by 720 pixels.
func New() *Canvas {
	c := &Canvas{glyphs: newAtlas()}
	c.sealed = seal.In(c.drawn)
	c.Begin(1280, Height)
	return c
}

// Begin empties the canvas, and gives it a size in pixels.
func (c *Canvas) Begin(width, height int) {
	o := &c.overlay
	o.Size, o.Vertices, o.Batches = image.Pt(max(width, 1), max(height, 1)), o.Vertices[:0], o.Batches[:0]
	c.scale = float32(o.Size.Y) / Height
	c.Unclip()
	c.glyphs.beginFrame()
}

// Size returns the canvas's width and height in units.
func (c *Canvas) Size() mgl32.Vec2 { return mgl32.Vec2{float32(c.overlay.Size.X) / c.scale, Height} }

// FromPixels converts a position in pixels, such as the pointer's, to units.
func (c *Canvas) FromPixels(p mgl32.Vec2) mgl32.Vec2 { return p.Mul(1 / c.scale) }

// Clip confines what is drawn from now on to a rectangle.
func (c *Canvas) Clip(r Rect) {
	low, high := c.snap(r)
	c.clip = image.Rect(int(low[0]), int(low[1]), int(high[0]), int(high[1])).Intersect(image.Rectangle{Max: c.overlay.Size})
}

// Unclip undoes Clip.
func (c *Canvas) Unclip() { c.clip = image.Rectangle{Max: c.overlay.Size} }

// drawn returns what was drawn since Begin.
func (c *Canvas) drawn() *draw.Overlay {
	c.overlay.Atlas, c.overlay.Revision, c.overlay.UsedRows = c.glyphs.image, c.glyphs.revision, c.glyphs.bottom
	return &c.overlay
}

func round(x float32) float32 { return float32(math.Floor(float64(x) + 0.5)) }

// snap returns a rectangle's corners on whole pixels. A thin one keeps one pixel.
func (c *Canvas) snap(r Rect) (low, high mgl32.Vec2) {
	low = mgl32.Vec2{round(r.X * c.scale), round(r.Y * c.scale)}
	if !(r.W > 0 && r.H > 0) {
		return low, low
	}
	return low, mgl32.Vec2{max(round((r.X+r.W)*c.scale), low[0]+1), max(round((r.Y+r.H)*c.scale), low[1]+1)}
}

func (c *Canvas) add(picture *image.NRGBA, vertices ...draw.FlatVertex) {
	o := &c.overlay
	if n := len(o.Batches); n == 0 || o.Batches[n-1].Image != picture || o.Batches[n-1].Clip != c.clip {
		o.Batches = append(o.Batches, draw.FlatBatch{First: len(o.Vertices), Image: picture, Clip: c.clip})
	}
	o.Batches[len(o.Batches)-1].Count += len(vertices)
	o.Vertices = append(o.Vertices, vertices...)
}

// box adds an upright rectangle, with a colour for each corner, clockwise from the top left.
func (c *Canvas) box(picture *image.NRGBA, low, high, lowUV, highUV mgl32.Vec2, colors [4][4]uint8) {
	first := draw.FlatVertex{Position: low, UV: lowUV, Color: colors[0]}
	third := draw.FlatVertex{Position: high, UV: highUV, Color: colors[2]}
	c.add(picture,
		first, draw.FlatVertex{Position: mgl32.Vec2{high[0], low[1]}, UV: mgl32.Vec2{highUV[0], lowUV[1]}, Color: colors[1]}, third,
		first, third, draw.FlatVertex{Position: mgl32.Vec2{low[0], high[1]}, UV: mgl32.Vec2{lowUV[0], highUV[1]}, Color: colors[3]})
}

func uniform(color mgl32.Vec4) [4][4]uint8 {
	b := draw.Bytes(color)
	return [4][4]uint8{b, b, b, b}
}
