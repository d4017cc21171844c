package canvas

import (
	"cmp"
	"image"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"
)

// Font is one of the Go fonts, which cover Latin, Greek and Cyrillic. Any other
// character is drawn as a question mark.
type Font uint8

// The fonts.
const (
	Regular Font = iota
	Bold
	Mono
)

// Align says which part of a line of text is at its position.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// Style is how text looks. The zero value is white, 18 units, from the left.
type Style struct {
	Font   Font
	Size   float32
	Color  mgl32.Vec4
	Align  Align
	Shadow bool // a dark copy behind, for text over the world
}

// LineHeight returns the distance between lines of text.
func (s Style) LineHeight() float32 { return 1.25 * cmp.Or(s.Size, 18) }

// scaledFace is a face, and how many times larger than in the atlas it is drawn.
type scaledFace struct {
	*face
	zoom float32
}

func (c *Canvas) face(s Style) (scaledFace, float32) {
	pixels := max(int(round(cmp.Or(s.Size, 18)*c.scale)), 1)
	stored := min(pixels, maxPixels)
	return scaledFace{c.glyphs.face(faceKey{min(s.Font, Mono), stored}), float32(pixels) / float32(stored)}, float32(pixels)
}

func (c *Canvas) glyph(f scaledFace, r rune) glyph {
	if unicode.IsControl(r) {
		r = ' '
	}
	side := c.glyphs.side()
	g := c.glyphs.glyph(f.face, r)
	if c.glyphs.side() != side {
		c.scaleUVs(float32(side) / float32(c.glyphs.side()))
	}
	g.advance *= f.zoom
	return g
}

// scaleUVs keeps what is drawn so far on its texels when the atlas grows.
func (c *Canvas) scaleUVs(factor float32) {
	for _, b := range c.overlay.Batches {
		if b.Image != nil {
			continue
		}
		for i := range b.Count {
			v := &c.overlay.Vertices[b.First+i]
			v.UV = v.UV.Mul(factor)
		}
	}
}

func (c *Canvas) pixelWidth(f scaledFace, line string) (width float32) {
	for _, r := range line {
		width += c.glyph(f, r).advance
	}
	return width
}

// Measure returns the width and height of text, as Text would draw it.
func (c *Canvas) Measure(text string, style Style) (size mgl32.Vec2) {
	f, _ := c.face(style)
	for line := range strings.SplitSeq(text, "\n") {
		size = mgl32.Vec2{max(size[0], c.pixelWidth(f, line)/c.scale), size[1] + style.LineHeight()}
	}
	return size
}

// Text draws text with the top of its first line at y, and returns its width.
// A newline starts another line; no other character has a special meaning.
func (c *Canvas) Text(x, y float32, text string, style Style) (width float32) {
	f, pixels := c.face(style)
	color := cmp.Or(style.Color, mgl32.Vec4{1, 1, 1, 1})
	for line := range strings.SplitSeq(text, "\n") {
		length := c.pixelWidth(f, line)
		pen := mgl32.Vec2{round(x*c.scale - length*float32(style.Align)/2), round(y*c.scale + 0.98*pixels)}
		if style.Shadow {
			drop := max(round(pixels/16), 1)
			c.line(f, pen.Add(mgl32.Vec2{drop, drop}), line, mgl32.Vec4{0, 0, 0, 0.8 * color[3]})
		}
		c.line(f, pen, line, color)
		width, y = max(width, length/c.scale), y+style.LineHeight()
	}
	return width
}

func vector(p image.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X), float32(p.Y)} }

func (c *Canvas) line(f scaledFace, pen mgl32.Vec2, line string, color mgl32.Vec4) {
	colors := uniform(color)
	for _, r := range line {
		g := c.glyph(f, r)
		low := mgl32.Vec2{round(pen[0]), pen[1]}.Add(vector(g.offset).Mul(f.zoom))
		if high := low.Add(vector(g.place.Size()).Mul(f.zoom)); !g.place.Empty() && high[0] > 0 && low[0] < float32(c.overlay.Size.X) {
			texel := 1 / float32(c.glyphs.side())
			c.box(nil, low, high, vector(g.place.Min).Mul(texel), vector(g.place.Max).Mul(texel), colors)
		}
		pen[0] += g.advance
	}
}

// AppendWrapped breaks text into lines that fit a width, at spaces where it
// can, and appends them.
func (c *Canvas) AppendWrapped(lines []string, text string, width float32, style Style) []string {
	f, _ := c.face(style)
	for line := range strings.SplitSeq(text, "\n") {
		for {
			end := c.fit(f, line, width*c.scale)
			lines, line = append(lines, line[:end]), strings.TrimLeft(line[end:], " ")
			if line == "" {
				break
			}
		}
	}
	return lines
}

// fit returns where to break a line. It takes at least one character.
func (c *Canvas) fit(f scaledFace, line string, pixels float32) int {
	space := 0
	for i, r := range line {
		if r == ' ' {
			space = i
		}
		if pixels -= c.glyph(f, r).advance; pixels < 0 && i > 0 {
			return cmp.Or(space, i)
		}
	}
	return len(line)
}
