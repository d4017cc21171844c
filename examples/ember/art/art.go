// Package art has Ember's pictures, letters and sounds. All come from the text files beside it, or from code.
package art

import (
	_ "embed"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// Each block of these files is a line of names, and below it a picture for each name, with a letter of the palette for each pixel.
var (
	//go:embed sprites.txt
	spritesFile string
	//go:embed font.txt
	fontFile string
)

var palette = map[byte]uint32{
	'#': 0xffffff, '-': 0xb4b0c4, 'k': 0x17121f, 's': 0xf5c9a0,
	'l': 0xc2c3cc, 'm': 0x9496a6, 'e': 0x6a6b80, 'd': 0x434257,
	't': 0xcf9f62, 'B': 0x9a6539, 'b': 0x5f3b28,
	'L': 0x8ccf63, 'G': 0x3f9150, 'g': 0x2a6b47, 'f': 0x1c4739,
	'y': 0xffdc6a, 'o': 0xf58f33, 'r': 0xd8433a,
	'c': 0x8ff0f0, 'C': 0x3fa3d6, 'w': 0x3a7fc2, 'P': 0x8a63c4, 'p': 0x4d3580,
}

// RGB returns the colour that is written 0xRRGGBB.
func RGB(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// Sprites returns the pictures by name. That of a kind or a tile has its name.
func Sprites() map[string]*ebiten.Image {
	bare := map[string]bool{"stand": true, "stride": true, "Rail": true, "Wall": true, "flower": true, "tuft": true, "ripple": true}
	return parse(spritesFile, func(name string) bool { return !bare[name] })
}

func parse(file string, isOutlined func(name string) bool) map[string]*ebiten.Image {
	pictures := map[string]*ebiten.Image{}
	for block := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(file, "\r", "")), "\n\n") {
		lines := strings.Split(block, "\n")
		for i, name := range strings.Fields(lines[0]) {
			var rows []string
			for _, line := range lines[1:] {
				rows = append(rows, strings.Fields(line)[i])
			}
			pictures[name] = paint(rows, isOutlined(name))
		}
	}
	return pictures
}

// paint leaves a margin of one pixel, for the outline.
func paint(rows []string, outlined bool) *ebiten.Image {
	picture := image.NewRGBA(image.Rect(0, 0, len(rows[0])+2, len(rows)+2))
	for y, row := range rows {
		for x := range row {
			if row[x] == '.' {
				continue
			}
			picture.SetRGBA(x+1, y+1, RGB(palette[row[x]]))
			for _, p := range []image.Point{{x, y + 1}, {x + 2, y + 1}, {x + 1, y}, {x + 1, y + 2}} {
				if outlined && picture.RGBAAt(p.X, p.Y).A == 0 {
					picture.SetRGBA(p.X, p.Y, RGB(palette['k']))
				}
			}
		}
	}
	return ebiten.NewImageFromImage(picture)
}

// Patch describes a piece of ground. One that is larger than a tile overlaps its neighbours, which hides the grid.
type Patch struct {
	Size, Rounding int
	Fill, Fleck    uint32
	// Face, if set, is the colour of a front below it, which makes it a block.
	Face uint32
}

// FaceHeight is that of a block's front.
const FaceHeight = 6

// Variants returns four pictures of it.
func (p Patch) Variants() (variants [4]*ebiten.Image) {
	for i := range variants {
		random := rand.New(rand.NewPCG(uint64(i), uint64(p.Fill)))
		picture := image.NewRGBA(image.Rect(0, 0, p.Size, p.Size+FaceHeight))
		for y := range p.Size + FaceHeight {
			for x := range p.Size {
				fromCorner := min(x, p.Size-1-x) + min(y, p.Size-1-y)
				switch {
				case y < p.Size && fromCorner >= p.Rounding-random.IntN(2):
					picture.SetRGBA(x, y, RGB(p.Fill))
				case y >= p.Size && p.Face != 0 && random.IntN(FaceHeight) > y-p.Size-2:
					picture.SetRGBA(x, y, RGB(p.Face))
				case y >= p.Size && p.Face != 0:
					picture.SetRGBA(x, y, RGB(p.Face>>1&0x7f7f7f))
				}
			}
		}
		for range 5 {
			at := image.Pt(2+random.IntN(p.Size-6), 2+random.IntN(p.Size-4))
			for x := range 1 + random.IntN(3) {
				picture.SetRGBA(at.X+x, at.Y, RGB(p.Fleck))
			}
		}
		variants[i] = ebiten.NewImageFromImage(picture)
	}
	return variants
}

// Glow returns a white disc that fades toward its edge.
func Glow() *ebiten.Image {
	const radius = 48
	picture := image.NewAlpha(image.Rect(0, 0, 2*radius, 2*radius))
	for y := -radius; y < radius; y++ {
		for x := -radius; x < radius; x++ {
			rest := max(1-float64(x*x+y*y)/(radius*radius), 0)
			picture.SetAlpha(x+radius, y+radius, color.Alpha{uint8(255 * rest * rest)})
		}
	}
	return ebiten.NewImageFromImage(picture)
}
