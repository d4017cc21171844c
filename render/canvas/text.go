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

func (c *Canvas) face(s Style) (*face, float32) {
	pixels := min(max(int(round(cmp.Or(s.Size, 18)*c.scale)), 1), maxPixels)
	return c.glyphs.face(faceKey{min(s.Font, Mono), pixels}), float32(pixels)
}

func (c *Canvas) glyph(f *face, r rune) glyph {
	if unicode.IsControl(r) {
		r = ' '
	}
	return c.glyphs.glyph(f, r)
}

func (c *Canvas) pixelWidth(f *face, line string) (width float32) {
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

func (c *Canvas) line(f *face, pen mgl32.Vec2, line string, color mgl32.Vec4) {
	colors := uniform(color)
	for _, r := range line {
		g := c.glyph(f, r)
		low := mgl32.Vec2{round(pen[0]), pen[1]}.Add(vector(g.offset))
		if high := low.Add(vector(g.place.Size())); !g.place.Empty() && high[0] > 0 && low[0] < float32(c.overlay.Size.X) {
			c.box(nil, low, high, vector(g.place.Min).Mul(1.0/atlasSide), vector(g.place.Max).Mul(1.0/atlasSide), colors)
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
func (c *Canvas) fit(f *face, line string, pixels float32) int {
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
