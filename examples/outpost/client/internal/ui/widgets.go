package ui

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/canvas"
)

const (
	labelSize = 20
	padding   = 16
)

// Column hands out rows from the top of a rectangle.
type Column struct {
	canvas.Rect
	Gap float32
}

// Row returns the next row.
func (c *Column) Row(height float32) canvas.Rect {
	r := canvas.Rect{X: c.X, Y: c.Y, W: c.W, H: height}
	c.Y, c.H = c.Y+height+c.Gap, c.H-height-c.Gap
	return r
}

// Part returns one of some equal parts of a rectangle, side by side with gaps between.
func Part(r canvas.Rect, index, of int, gap float32) canvas.Rect {
	r.W = (r.W+gap)/float32(of) - gap
	r.X += float32(index) * (r.W + gap)
	return r
}

// Tile is an Area with a background that lights up under the focus.
func (u *UI) Tile(r canvas.Rect) (focused, chosen bool) {
	if focused, chosen = u.Area(r); focused {
		u.Fill(r, canvas.Fade(u.Accent, 0.22))
		u.Outline(r, 1.5, u.Accent)
	} else {
		u.Fill(r, canvas.Fade(Steel, 0.08))
	}
	return focused, chosen
}

func labelTop(r canvas.Rect) float32 { return r.Y + (r.H-Plain(labelSize, White).LineHeight())/2 }

func (u *UI) labelled(r canvas.Rect, label string) (focused, chosen bool) {
	focused, chosen = u.Tile(r)
	u.Text(r.X+padding, labelTop(r), label, Plain(labelSize, White))
	return focused, chosen
}

// Button reports whether it was pressed.
func (u *UI) Button(r canvas.Rect, label string) bool {
	_, chosen := u.labelled(r, label)
	return chosen
}

// nudge returns -1 or 1 if the frame's key is left or right.
func (u *UI) nudge() int {
	if u.Take("left", "padleft") {
		return -1
	} else if u.Take("right", "padright") {
		return 1
	}
	return 0
}

// Choice shows a value, and reports whether the player asks for another.
func (u *UI) Choice(r canvas.Rect, label, value string) bool {
	focused, chosen := u.labelled(r, label)
	u.Right(r.X+r.W-padding, labelTop(r), value, Bold(labelSize, u.Accent))
	return chosen || focused && u.nudge() != 0
}

// Slider shows a number, and returns it as the player leaves it.
func (u *UI) Slider(r canvas.Rect, label string, value, low, high, step float32) float32 {
	focused, chosen := u.labelled(r, label)
	track := canvas.Rect{X: r.X + r.W/2, Y: r.Y + r.H/2 - 3, W: r.W/2 - 76, H: 6}
	wanted := value
	if focused && (u.Dragging || chosen) && (canvas.Rect{X: track.X - 20, Y: r.Y, W: track.W + 40, H: r.H}).Contains(u.pointer) {
		wanted = low + (high-low)*(u.pointer.X()-track.X)/track.W
	} else if focused {
		wanted += step * float32(u.nudge())
	}
	if wanted != value {
		// By way of thousandths, so that three steps of 0.1 are saved as 0.3.
		value = mgl32.Clamp(float32(math.Round(math.Round(float64(wanted/step))*float64(step)*1000)/1000), low, high)
	}

	share := mgl32.Clamp((value-low)/(high-low), 0, 1)
	u.Bar(track, share, u.Accent)
	u.Disc(mgl32.Vec2{track.X + share*track.W, r.Y + r.H/2}, 8, White)
	places := 0
	if step < 1 {
		places = 1
	}
	u.Right(r.X+r.W-padding, labelTop(r), u.Say("").Float(value, places).Done(), Bold(labelSize, u.Accent))
	return value
}

// Field shows a line of text. The caller gives it what is typed while it has the focus.
func (u *UI) Field(r canvas.Rect, label string, line *Line) (focused, chosen bool) {
	focused, chosen = u.labelled(r, label)
	u.Typed(canvas.Rect{X: r.X + r.W*0.3, Y: labelTop(r), W: r.W*0.7 - padding, H: r.H}, line, Bold(labelSize, u.Accent), focused)
	return focused, chosen
}

// Typed draws a line of text, scrolled so that its cursor is inside a rectangle.
func (u *UI) Typed(r canvas.Rect, line *Line, style canvas.Style, withCursor bool) {
	if line.Secret {
		line = &Line{text: strings.Repeat("*", utf8.RuneCountInString(line.text)), cursor: utf8.RuneCountInString(line.text[:line.cursor])}
	}
	cursor := u.Measure(line.text[:line.cursor], style).X()
	x := r.X - max(cursor+4-r.W, 0)
	u.Clip(r)
	u.Text(x, r.Y, line.text, style)
	if withCursor && u.Pulse(1.2) > 0.3 {
		u.Fill(canvas.Rect{X: x + cursor + 1, Y: r.Y + 2, W: 2, H: style.LineHeight() - 3}, White)
	}
	u.Unclip()
}
