//go:build cgo && linux

package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const yard = "../../client/testdata/yard.yaml"

func screenshot(t *testing.T, more ...string) image.Image {
	t.Helper()
	path := filepath.Join(t.TempDir(), "shot.png")
	args := append([]string{"--bots", "8", "--seed", "1", "--map", yard, "--at-tick", "30", "--size", "640x360", "--screenshot", path}, more...)
	if out, err := outpost(t, args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// changed returns the share of the pixels in an area that differ between two pictures.
func changed(a, b image.Image, area image.Rectangle) float64 {
	count := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if a.At(x, y) != b.At(x, y) {
				count++
			}
		}
	}
	return float64(count) / float64(area.Dx()*area.Dy())
}

func TestAScreenshotHasTheWorldAndTheHUDAndRepeats(t *testing.T) {
	if testing.Short() {
		t.Skip("drawing in software takes too long for -short")
	}
	with, without := screenshot(t), screenshot(t, "+set", "hud", "off")
	if with.Bounds() != image.Rect(0, 0, 640, 360) {
		t.Fatalf("its size is %v", with.Bounds())
	}
	for part, area := range map[string]image.Rectangle{
		"radar": image.Rect(10, 10, 90, 90), "health": image.Rect(14, 314, 128, 348), "economy": image.Rect(200, 314, 440, 348),
		"clock": image.Rect(304, 8, 336, 18), "crosshair": image.Rect(319, 179, 321, 181),
	} {
		if share := changed(with, without, area); share < 0.9 {
			t.Errorf("the %s covers %.2f of its place", part, share)
		}
	}
	world, colors := image.Rect(380, 100, 640, 250), map[[3]uint32]bool{}
	for y := world.Min.Y; y < world.Max.Y; y++ {
		for x := world.Min.X; x < world.Max.X; x++ {
			r, g, b, _ := without.At(x, y).RGBA()
			colors[[3]uint32{r, g, b}] = true
		}
	}
	if share := changed(with, without, world); share > 0.05 || len(colors) < 50 {
		t.Errorf("beside the HUD there are %d colours, and %.2f differs between two runs", len(colors), share)
	}
}

func TestWithNoDisplayItSaysWhatElseToTry(t *testing.T) {
	out, err := outpost(t, "--dir", t.TempDir()).CombinedOutput()
	if err == nil || !strings.Contains(string(out), "no display") || !strings.Contains(string(out), "--screenshot") {
		t.Errorf("it gave %v and %q", err, out)
	}
}
