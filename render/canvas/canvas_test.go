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

func TestAFullAtlasRecovers(t *testing.T) {
	c := canvas.New()
	drawn := func(text string, size float32) int {
		before := len(seal.Open(c)().Vertices)
		for _, letter := range strings.Split(text, "") {
			c.Text(0, 0, letter, canvas.Style{Size: size})
		}
		return (len(seal.Open(c)().Vertices) - before) / 6
	}
	for size := float32(400); drawn("MWQ@", size) == 4; size-- {
		if size < 300 {
			t.Fatal("the atlas never fills")
		}
	}
	if c.Begin(1280, 720); drawn("MWQ@", 200) != 4 {
		t.Error("glyphs are still blank in the next frame")
	}
}
