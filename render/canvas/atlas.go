package canvas

import (
	"image"
	"image/draw"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	atlasSide    = 2048 // at first
	maxAtlasSide = 8192
	solidSide    = 4   // of the opaque corner that shapes take their texels from
	maxPixels    = 400 // of a font's size in the atlas; larger text is magnified
)

var (
	solidUV   = mgl32.Vec2{} // in the opaque corner of an atlas of any size
	fontFiles = [...][]byte{Regular: gomedium.TTF, Bold: gobold.TTF, Mono: gomono.TTF}
)

type glyph struct {
	place   image.Rectangle // in the atlas
	offset  image.Point     // of its top left from the pen
	advance float32
}

// face is a font at a size in pixels.
type face struct {
	font.Face
	glyphs map[rune]glyph
}

type faceKey struct {
	font   Font
	pixels int
}

// atlas packs glyphs in rows as they are first used. It grows rather than lose
// one of a frame's glyphs. Only at its largest are further ones blank until the next frame.
type atlas struct {
	image            *image.Alpha
	faces            map[faceKey]*face
	pen              image.Point
	bottom, revision int
	overflowed       bool // in this frame
	reused           bool // it began this frame with the glyphs of earlier ones
	blanked          bool // some glyph found no room
}

func newAtlas() *atlas {
	a := &atlas{}
	a.reset()
	return a
}

func (a *atlas) reset() {
	a.image = image.NewAlpha(image.Rect(0, 0, atlasSide, atlasSide))
	draw.Draw(a.image, image.Rect(0, 0, solidSide, solidSide), image.Opaque, image.Point{}, draw.Src)
	a.faces = map[faceKey]*face{}
	a.pen = image.Pt(solidSide+1, 0)
	a.bottom = solidSide + 1
	a.blanked = false
	a.revision++
}

// beginFrame keeps a larger atlas only if one frame's glyphs alone needed it.
func (a *atlas) beginFrame() {
	if a.blanked || a.overflowed && a.reused {
		a.reset()
	}
	a.overflowed = false
	a.reused = len(a.faces) > 0
}

func (a *atlas) side() int { return a.image.Rect.Dx() }

// grow doubles the side, and leaves every glyph in its place.
func (a *atlas) grow() {
	larger := image.NewAlpha(image.Rect(0, 0, 2*a.side(), 2*a.side()))
	for y := range a.bottom {
		copy(larger.Pix[y*larger.Stride:], a.image.Pix[y*a.image.Stride:][:a.side()])
	}
	a.image = larger
	a.overflowed = true
}

func (a *atlas) face(key faceKey) *face {
	if f := a.faces[key]; f != nil {
		return f
	}
	// Neither call can fail on the fonts that are compiled in.
	parsed, _ := opentype.Parse(fontFiles[key.font])
	sized, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(key.pixels), DPI: 72})
	a.faces[key] = &face{sized, map[rune]glyph{}}
	return a.faces[key]
}

func (a *atlas) glyph(f *face, r rune) glyph {
	if g, ok := f.glyphs[r]; ok {
		return g
	}
	bounds, mask, from, advance, ok := f.Glyph(fixed.Point26_6{}, r)
	if !ok && r != '?' {
		return a.glyph(f, '?')
	}
	g := glyph{offset: bounds.Min, advance: float32(advance) / 64}
	if a.pen.X+bounds.Dx() >= a.side() {
		a.pen = image.Pt(0, a.bottom)
	}
	if a.pen.Y+bounds.Dy() >= a.side() && a.side() < maxAtlasSide {
		a.grow()
	}
	if a.pen.Y+bounds.Dy() >= a.side() {
		a.blanked = true
	} else if !bounds.Empty() {
		g.place = image.Rectangle{Min: a.pen, Max: a.pen.Add(bounds.Size())}
		draw.Draw(a.image, g.place, mask, from, draw.Src)
		a.pen.X, a.bottom = g.place.Max.X+1, max(a.bottom, g.place.Max.Y+1)
		a.revision++
	}
	f.glyphs[r] = g
	return g
}
