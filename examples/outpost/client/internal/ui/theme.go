package ui

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/canvas"
)

// The colours.
var (
	White = canvas.RGB(0xeef3f7)
	Grey  = canvas.RGB(0x9aa7b2)
	Ink   = canvas.RGB(0x070a0e)
	Steel = canvas.RGB(0xb9ccd9)
	Blue  = canvas.RGB(0x55b7ff)
	Amber = canvas.RGB(0xffae3c)
	Green = canvas.RGB(0x86e05a)
	Red   = canvas.RGB(0xff5546)
	Gold  = canvas.RGB(0xffdf70)
)

// Plain returns the style of ordinary text.
func Plain(size float32, color mgl32.Vec4) canvas.Style {
	return canvas.Style{Size: size, Color: color, Shadow: true}
}

// Bold returns the style of headings and figures.
func Bold(size float32, color mgl32.Vec4) canvas.Style {
	return canvas.Style{Font: canvas.Bold, Size: size, Color: color, Shadow: true}
}

// Left draws text that starts at x, and returns where it ends.
func (u *UI) Left(x, y float32, text string, style canvas.Style) float32 {
	return x + u.Text(x, y, text, style)
}

// Right draws text that ends at x, and returns where it starts.
func (u *UI) Right(x, y float32, text string, style canvas.Style) float32 {
	style.Align = canvas.Right
	return x - u.Text(x, y, text, style)
}

// Center draws text with its middle at x.
func (u *UI) Center(x, y float32, text string, style canvas.Style) {
	style.Align = canvas.Center
	u.Text(x, y, text, style)
}

// Wrap breaks text into lines of a width. They hold until it is called again.
func (u *UI) Wrap(text string, width float32, style canvas.Style) []string {
	u.lines = u.AppendWrapped(u.lines[:0], text, width, style)
	return u.lines
}

// Paragraph draws text in lines of a width, and returns the y below it.
func (u *UI) Paragraph(x, y, width float32, text string, style canvas.Style) float32 {
	for _, line := range u.Wrap(text, width, style) {
		u.Text(x, y, line, style)
		y += style.LineHeight()
	}
	return y
}

// Plate fills a rectangle with two corners cut off, the shape of every panel.
func (u *UI) Plate(r canvas.Rect, color mgl32.Vec4) {
	cut := min(12, r.H/4, r.W/4)
	right, bottom := r.X+r.W, r.Y+r.H
	u.Polygon(color, mgl32.Vec2{r.X + cut, r.Y}, mgl32.Vec2{right, r.Y}, mgl32.Vec2{right, bottom - cut},
		mgl32.Vec2{right - cut, bottom}, mgl32.Vec2{r.X, bottom}, mgl32.Vec2{r.X, r.Y + cut})
}

// Window draws a panel with a title in the middle of the screen, and returns the room inside it.
func (u *UI) Window(title string, width, height float32) canvas.Rect {
	const heading, margin = 64, 24
	r := u.Centered(width, height)
	u.Plate(r, canvas.Fade(Ink, 0.95))
	u.Text(r.X+margin, r.Y+14, title, Bold(28, White))
	faded := canvas.Fade(u.Accent, 0.05)
	u.Gradient(canvas.Rect{X: r.X + margin, Y: r.Y + heading - 10, W: r.W - 2*margin, H: 2}, u.Accent, faded, u.Accent, faded)
	return canvas.Rect{X: r.X + margin, Y: r.Y + heading + 4, W: r.W - 2*margin, H: r.H - heading - margin}
}

// Bar draws a gauge that is filled from the left, by a share from 0 to 1.
func (u *UI) Bar(r canvas.Rect, share float32, color mgl32.Vec4) {
	u.Fill(r, mgl32.Vec4{0.16, 0.19, 0.22, 0.8 * color[3]})
	r.W *= mgl32.Clamp(share, 0, 1)
	u.Fill(r, color)
}

// Keycap draws the name of a key in a small box that starts at x, and returns where that ends.
func (u *UI) Keycap(x, y float32, key string) float32 {
	r := canvas.Rect{X: x, Y: y, W: u.KeycapWidth(key), H: 22}
	u.Fill(r, canvas.Fade(Steel, 0.9))
	u.Center(x+r.W/2, y+1, key, canvas.Style{Font: canvas.Bold, Size: 16, Color: Ink})
	return x + r.W
}

// KeycapWidth returns the room that Keycap takes.
func (u *UI) KeycapWidth(key string) float32 { return max(u.Measure(key, Bold(16, Ink)).X()+12, 22) }
