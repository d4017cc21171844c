//go:build cgo

package main

import (
	"image"
	"image/png"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/render/internal/fixture"
)

func inFixture(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("macOS opens windows only on the main thread")
	}
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"models.yaml": fixture.Models, "effects.yaml": fixture.Effects, "map.yaml": fixture.Map} {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSheets(t *testing.T) {
	inFixture(t)
	for _, c := range []struct {
		args     string
		size, at image.Point
		channel  int // that stands out there
	}{
		{"models models.yaml Cube Lamp -views 2", image.Pt(180, 180), image.Pt(135, 135), 1},
		{"effects effects.yaml puff", image.Pt(540, 90), image.Pt(49, 45), 2},
		{"map map.yaml -camera 23,4,1.1,0", image.Pt(160, 90), image.Pt(80, 45), 1},
	} {
		if err := run(strings.Fields(c.args+" -low -size 90"), io.Discard); err != nil {
			t.Fatal(err)
		}
		data, err := os.ReadFile("preview.png")
		if err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(strings.NewReader(string(data)))
		if err != nil {
			t.Fatal(err)
		}
		r, g, b, _ := picture.At(c.at.X, c.at.Y).RGBA()
		if rgb := [3]uint32{r, g, b}; picture.Bounds().Size() != c.size || rgb[c.channel] < r+0x3000 {
			t.Errorf("%s: the sheet is %v, with the colour %x", c.args, picture.Bounds().Size(), rgb)
		}
	}
}

func TestWarnings(t *testing.T) {
	inFixture(t)
	doc := fixture.Flag(t)
	doc.ExtensionsUsed = []string{"KHR_texture_transform"}
	for name, data := range map[string][]byte{
		"flag.glb":  fixture.Encode(t, doc, true),
		"wall.png":  []byte("\x89PNG"),
		"wall.yaml": []byte("materials: {plain: {texture: wall.png}}\nrooms: [{min: [0, 0, 0], max: [2, 2, 2]}]"),
	} {
		if err := os.WriteFile(name, data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for args, want := range map[string]string{
		"models flag.glb":                    "the extension \"KHR_texture_transform\" is ignored\n",
		"models models.yaml Cube -set yaw=1": "no model here has the channel \"yaw\"\n",
		"models models.yaml Cube -clip run":  "-clip is ignored, as only a glTF file has named animations\n",
		"map wall.yaml -camera 1,1,1,0":      "\"wall.png\" is left out: unexpected EOF\nthe texture \"wall.png\" is missing, and has a stand-in\n",
	} {
		var messages strings.Builder
		if err := run(strings.Fields(args+" -low -size 32"), &messages); err != nil || messages.String() != want {
			t.Errorf("%q gives %v and prints %q, want %q", args, err, &messages, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	inFixture(t)
	for args, want := range map[string]string{
		"":                              "usage:",
		"models gone.yaml":              "gone.yaml: there is no such file",
		"models models.yaml Cub":        `did you mean "Cube"?`,
		"models effects.yaml":           "effects.yaml:2:1: ",
		"models models.yaml -set yaw":   "is not a number",
		"models models.yaml -size 9999": "smaller -size",
		"map map.yaml -camera 1,2":      "expected from 4 to 5 numbers",
		"map .":                         "has no packs",
	} {
		if err := run(strings.Fields(args), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", args, err, want)
		}
	}
}
