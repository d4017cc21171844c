package canvas_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/canvas"
	"github.com/chitin-ecs/chitin/render/internal/seal"
)

func TestTextScalesAndSitsOnPixels(t *testing.T) {
	c, style := canvas.New(), canvas.Style{Size: 24, Align: canvas.Right}
	want := c.Measure("Héllo, мир\n世", style)
	for _, rows := range []int{360, 1080, 2160} {
		c.Begin(2*rows, rows)
		if got := c.Text(700.3, 10.3, "Héllo, мир\n世", style); mgl32.Abs(got-want[0]) > 1 || want[1] != 2*style.LineHeight() {
			t.Errorf("at %d rows it is %v wide, and it measures %v", rows, got, want)
		}
		vertices := seal.Open(c)().Vertices
		if len(vertices) != 6*10 || len(seal.Open(c)().Batches) != 1 {
			t.Errorf("ten glyphs take %d vertices in %d batches", len(vertices), len(seal.Open(c)().Batches))
		}
		for _, v := range vertices {
			if x, y := v.Position.Elem(); x != float32(int(x)) || y != float32(int(y)) || c.FromPixels(v.Position)[0] > 703 {
				t.Fatalf("at %d rows a corner is at %v", rows, v.Position)
			}
		}
	}
}

func TestWrapping(t *testing.T) {
	c, style := canvas.New(), canvas.Style{Font: canvas.Mono}
	five := c.Measure("12345", style)[0] + 1
	for text, want := range map[string][]string{
		"one two  three": {"one", "two ", "three"},
		"abcdéfgh\n\nx":  {"abcdé", "fgh", "", "x"},
		"":               {""},
	} {
		if got := c.AppendWrapped(nil, text, five, style); !slices.Equal(got, want) {
			t.Errorf("%q wraps to %q, want %q", text, got, want)
		}
	}
	if got := c.AppendWrapped(nil, "ab", 0, style); len(got) != 2 {
		t.Errorf("with no room: %q", got)
	}
}

func TestLargeTextKeepsItsSize(t *testing.T) {
	c, style := canvas.New(), canvas.Style{Size: 200}
	extent := func(rows int) (width float32, corner mgl32.Vec2) {
		c.Begin(rows, rows)
		width = c.Text(0, 0, "MW", style)
		return width, c.FromPixels(seal.Open(c)().Vertices[8].Position)
	}
	wantWidth, wantCorner := extent(720)
	if width, corner := extent(7200); mgl32.Abs(width-wantWidth) > 1 || corner.Sub(wantCorner).Len() > 2 {
		t.Errorf("at 2000 pixels it is %v wide and ends at %v, want %v and %v", width, corner, wantWidth, wantCorner)
	}
}

// drawSizes draws four letters at each size from 400 down, and returns how many show.
func drawSizes(c *canvas.Canvas, sizes int) int {
	before := len(seal.Open(c)().Vertices)
	for i := range sizes {
		for letter := range strings.SplitSeq("MWQ@", "") {
			c.Text(0, 0, letter, canvas.Style{Size: float32(400 - i)})
		}
	}
	return (len(seal.Open(c)().Vertices) - before) / 6
}

func TestTheAtlasGrowsForOneFramesGlyphs(t *testing.T) {
	c := canvas.New()
	firstCorner := func() mgl32.Vec2 {
		o := seal.Open(c)()
		return o.Vertices[2].UV.Mul(float32(o.Atlas.Stride))
	}
	drawSizes(c, 1)
	want := firstCorner()
	wantRow := slices.Clone(seal.Open(c)().Atlas.Pix[100*2048:][:int(want[0])])
	if got := drawSizes(c, 20); got != 80 || firstCorner() != want {
		t.Errorf("%d of 80 glyphs show, and the first ends at the texel %v, want %v", got, firstCorner(), want)
	}
	grown := seal.Open(c)().Atlas
	if grown.Stride != 4096 || !slices.Equal(grown.Pix[100*4096:][:len(wantRow)], wantRow) {
		t.Errorf("the atlas is %d wide, or has lost its first glyph", grown.Stride)
	}
	c.Begin(1280, 720)
	if drawSizes(c, 20) != 80 || seal.Open(c)().Atlas != grown {
		t.Error("the same frame again needs another atlas")
	}
}

func TestTheAtlasForgetsTheGlyphsOfEarlierFrames(t *testing.T) {
	c := canvas.New()
	drawSizes(c, 1)
	c.Begin(1280, 720)
	drawSizes(c, 20)
	c.Begin(1280, 720)
	if side := seal.Open(c)().Atlas.Stride; side != 2048 {
		t.Errorf("the atlas is still %d wide", side)
	}
}

func TestAFullAtlasRecovers(t *testing.T) {
	c := canvas.New()
	for i := range 3 * 200 {
		c.Measure("MWQ@", canvas.Style{Font: canvas.Font(i % 3), Size: float32(399 - i/3)})
	}
	if drawSizes(c, 1) == 4 {
		t.Fatal("the atlas never fills")
	}
	c.Begin(1280, 720)
	if drawSizes(c, 1) != 4 {
		t.Error("glyphs are still blank in the next frame")
	}
}
