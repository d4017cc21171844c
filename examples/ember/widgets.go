package main

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/chitin-ecs/chitin/examples/ember/art"
)

var (
	white = art.RGB(0xffffff)
	grey  = art.RGB(0xb4b0c4)
	gold  = art.RGB(0xffdc6a)
	red   = art.RGB(0xff6a5c)
	green = art.RGB(0x9cf08a)
	night = art.RGB(0x17121f)
	slate = art.RGB(0x434257)
)

// button is an area of the last frame that takes clicks.
type button struct {
	area  image.Rectangle
	press func()
}

func (a *app) click(at image.Point) (taken bool) {
	for _, b := range a.buttons {
		if at.In(b.area) {
			b.press()
			return true
		}
	}
	return false
}

// addButton draws one, and reports whether the cursor is over it.
func (a *app) addButton(area image.Rectangle, label string, press func()) bool {
	a.buttons = append(a.buttons, button{area, press})
	hovered := cursor().In(area)
	a.fill(area, night, 0.75)
	a.frame(area, map[bool]color.RGBA{false: slate, true: white}[hovered])
	a.write(label, image.Pt(area.Min.X+area.Dx()/2, area.Min.Y+1), white)
	return hovered
}

func (a *app) fill(area image.Rectangle, c color.RGBA, opacity float32) {
	if opacity > 0 {
		shade := color.NRGBA{c.R, c.G, c.B, uint8(255 * min(opacity, 1))}
		vector.FillRect(a.screen, float32(area.Min.X), float32(area.Min.Y), float32(area.Dx()), float32(area.Dy()), shade, false)
	}
}

func (a *app) frame(r image.Rectangle, c color.RGBA) {
	a.fill(image.Rect(r.Min.X+1, r.Min.Y, r.Max.X-1, r.Min.Y+1), c, 1)
	a.fill(image.Rect(r.Min.X+1, r.Max.Y-1, r.Max.X-1, r.Max.Y), c, 1)
	a.fill(image.Rect(r.Min.X, r.Min.Y+1, r.Min.X+1, r.Max.Y-1), c, 1)
	a.fill(image.Rect(r.Max.X-1, r.Min.Y+1, r.Max.X, r.Max.Y-1), c, 1)
}

func (a *app) bar(area image.Rectangle, share float32, c color.RGBA) {
	a.fill(area, night, 1)
	inside := area.Inset(1)
	a.fill(inside, slate, 1)
	inside.Max.X = inside.Min.X + int(float32(inside.Dx())*min(max(share, 0), 1)+0.5)
	a.fill(inside, c, 1)
}

// write centres a line below a point.
func (a *app) write(text string, at image.Point, c color.RGBA) {
	a.font.Draw(a.screen, text, at.Sub(image.Pt(a.font.Width(text)/2+1, 0)), c)
}

// writeWrapped writes lines on a dark ground, and returns the point below them.
func (a *app) writeWrapped(text string, at image.Point, c color.RGBA) image.Point {
	for _, line := range a.font.Wrap(text, a.size.X-40) {
		half := a.font.Width(line)/2 + 4
		a.fill(image.Rect(-half, -1, half, art.LineHeight).Add(at), night, 0.7)
		a.write(line, at, c)
		at.Y += art.LineHeight + 1
	}
	return at
}

// icon draws a small sprite from its top left corner, with text beside it.
func (a *app) icon(name, text string, at image.Point, c color.RGBA) {
	a.draw(figure{picture: a.sprites[name], foot: at.Add(image.Pt(5, 10))})
	a.font.Draw(a.screen, text, at.Add(image.Pt(10, 1)), c)
}
