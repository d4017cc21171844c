//go:build unix

package main

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"testing"

	"github.com/chitin-ecs/chitin/internal/chromium"
)

// The 2D template's field, its first two players' colours, and the place of one who stands at the left wall.
const fieldWidth, fieldHeight, leftWall = 480, 270, 11

var (
	red  = color.RGBA{0xf0, 0x60, 0x5a, 0xff}
	blue = color.RGBA{0x5a, 0xa9, 0xf0, 0xff}
)

// playInTwoPages knows of the 2D template's game only what its pages show.
func playInTwoPages(t *testing.T, link string) {
	browser := chromium.Start(t)
	open := func() *chromium.Page {
		page := browser.NewPage(fieldWidth, fieldHeight)
		page.Open(link)
		page.Await(`$("canvas").width`, fmt.Sprint(fieldWidth))
		return page
	}
	await := func(page *chromium.Page, blob color.RGBA, what string, done func(x int) bool) {
		t.Helper()
		var x int
		page.Until(func() bool {
			x = middleOf(t, page.Picture(), blob)
			return done(x)
		}, func() string { return fmt.Sprintf("still waiting until %s; its x is %d", what, x) })
	}
	shows := func(x int) bool { return x >= 0 }

	first := open()
	await(first, red, "Red has joined", shows)
	second := open()
	await(second, blue, "Blue has joined", shows)

	first.Key("KeyA", true)
	await(second, red, "Blue sees Red at the wall", func(x int) bool { return shows(x) && x <= leftWall+2 }) // nobody starts so near
	second.Screenshot("template")
	first.Close()
	await(second, red, "Red has turned grey", func(x int) bool { return !shows(x) })
	await(second, blue, "Blue plays on", shows)
}

// middleOf returns the mean x of a colour's pixels, or -1 if there are none.
func middleOf(t *testing.T, picture []byte, of color.RGBA) int {
	decoded, err := png.Decode(bytes.NewReader(picture))
	must(t, err)
	var sum, count int
	for y := range decoded.Bounds().Dy() {
		for x := range decoded.Bounds().Dx() {
			if color.RGBAModel.Convert(decoded.At(x, y)) == of {
				sum += x
				count++
			}
		}
	}
	if count == 0 {
		return -1
	}
	return sum / count
}
