// Package ui has the widgets of Outpost's menus and HUD. They keep no state: a
// screen calls them on each frame, and each draws itself and says what the
// player did to it. Mouse, keyboard and controller all work.
package ui

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/canvas"
)

// UI is a canvas, and what the player is doing to the widgets on it.
type UI struct {
	*canvas.Canvas
	Accent  mgl32.Vec4 // the team's colour
	Seconds float64    // a clock for what blinks

	// Key is what was pressed for this frame's widgets, if anything.
	Key string
	// Dragging is true while the first mouse button is down.
	Dragging bool
	// Chosen is true once a widget has acted in this frame.
	Chosen bool

	pointer mgl32.Vec2
	moved   bool
	focus   int
	widgets []canvas.Rect
	scratch []byte
	lines   []string
}

// New returns a UI with a canvas of its own.
func New() *UI {
	return &UI{Canvas: canvas.New(), Accent: Steel, scratch: make([]byte, 0, scratchBytes)}
}

// Begin starts a frame. The size and the pointer are in pixels.
func (u *UI) Begin(width, height int, pointer mgl32.Vec2) {
	u.Canvas.Begin(width, height)
	pointer = u.FromPixels(pointer)
	u.pointer, u.moved = pointer, pointer != u.pointer
	u.widgets, u.scratch, u.Key, u.Chosen = u.widgets[:0], u.scratch[:0], "", false
}

// End moves the focus, if the frame's key was an arrow that no widget took.
func (u *UI) End() {
	if u.focus >= len(u.widgets) {
		u.focus = 0
	} else if way := arrow(u.Key); way != (mgl32.Vec2{}) {
		u.focus = u.neighbour(way)
	}
}

// Focus gives the focus to a widget, counted in the order that they are drawn.
func (u *UI) Focus(widget int) { u.focus = widget }

// Take reports whether the frame's key is one of some, and keeps it from later widgets.
func (u *UI) Take(keys ...string) bool {
	for _, key := range keys {
		if u.Key == key {
			u.Key = ""
			return true
		}
	}
	return false
}

// Back reports whether the player asks to leave the screen.
func (u *UI) Back() bool { return u.Take("escape", "padb", "padstart", "mouse2") }

// Area makes a rectangle a widget, for the caller to draw.
func (u *UI) Area(r canvas.Rect) (focused, chosen bool) {
	under := r.Contains(u.pointer)
	if under && (u.moved && !u.Dragging || u.Key == "mouse1") {
		u.focus = len(u.widgets)
	}
	focused = u.focus == len(u.widgets)
	u.widgets = append(u.widgets, r)
	chosen = under && u.Take("mouse1") || focused && u.Take("enter", "kpenter", "pada")
	u.Chosen = u.Chosen || chosen
	return focused, chosen
}

func arrow(key string) mgl32.Vec2 {
	switch key {
	case "up", "padup", "wheelup":
		return mgl32.Vec2{0, -1}
	case "down", "paddown", "wheeldown", "tab":
		return mgl32.Vec2{0, 1}
	case "left", "padleft":
		return mgl32.Vec2{-1, 0}
	case "right", "padright":
		return mgl32.Vec2{1, 0}
	}
	return mgl32.Vec2{}
}

// neighbour returns the nearest widget in a direction. Past an edge, it wraps round.
func (u *UI) neighbour(way mgl32.Vec2) int {
	const wrap, straightness = 1e5, 3
	best, least := u.focus, float32(math.MaxFloat32)
	from := Middle(u.widgets[u.focus])
	for i, r := range u.widgets {
		offset := Middle(r).Sub(from)
		along := offset.Dot(way)
		cost := along + straightness*offset.Sub(way.Mul(along)).Len()
		if along < 0 {
			cost += wrap
		}
		if mgl32.Abs(along) > 1 && cost < least {
			best, least = i, cost
		}
	}
	return best
}

// Middle returns the centre of a rectangle.
func Middle(r canvas.Rect) mgl32.Vec2 { return mgl32.Vec2{r.X + r.W/2, r.Y + r.H/2} }

// Screen returns the whole canvas.
func (u *UI) Screen() canvas.Rect { return canvas.Rect{W: u.Size().X(), H: canvas.Height} }

// Centered returns a rectangle in the middle of the canvas, and no wider than it.
func (u *UI) Centered(width, height float32) canvas.Rect {
	width = min(width, u.Size().X()-16)
	return canvas.Rect{X: (u.Size().X() - width) / 2, Y: (canvas.Height - height) / 2, W: width, H: height}
}

// Pulse swings between 0 and 1, some times a second.
func (u *UI) Pulse(rate float64) float32 {
	return float32(0.5 + 0.5*math.Sin(2*math.Pi*rate*u.Seconds))
}
