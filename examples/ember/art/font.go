package art

import (
	"image"
	"image/color"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// LineHeight is the distance between two lines of text.
const LineHeight = 10

const spaceWidth = 3

// Font has the letters of ASCII. It draws any other as a question mark.
type Font map[string]*ebiten.Image

// NewFont returns the font.
func NewFont() Font { return parse(fontFile, func(string) bool { return true }) }

func (f Font) glyph(r rune) (picture *ebiten.Image, advance int) {
	if r == ' ' {
		return nil, spaceWidth
	}
	picture = f[string(r)]
	if picture == nil {
		picture = f["?"]
	}
	return picture, picture.Bounds().Dx() - 1
}

// Width returns that of a line, in pixels.
func (f Font) Width(text string) (width int) {
	for _, r := range text {
		_, advance := f.glyph(r)
		width += advance
	}
	return width
}

// Draw writes a line from its top left corner.
func (f Font) Draw(screen *ebiten.Image, text string, at image.Point, ink color.Color) {
	var options ebiten.DrawImageOptions
	options.ColorScale.ScaleWithColor(ink)
	options.GeoM.Translate(float64(at.X), float64(at.Y))
	for _, r := range text {
		picture, advance := f.glyph(r)
		if picture != nil {
			screen.DrawImage(picture, &options)
		}
		options.GeoM.Translate(float64(advance), 0)
	}
}

// Wrap breaks text between words, into lines of at most a width.
func (f Font) Wrap(text string, width int) (lines []string) {
	for _, word := range strings.Fields(text) {
		last := len(lines) - 1
		if last >= 0 && f.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
