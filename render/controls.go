//go:build cgo || js

package render

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/input"
)

// Shares of a stick's or trigger's travel.
const (
	deadZone       = 0.18
	triggerPress   = 0.3
	triggerRelease = 0.2
)

// mouseNames is in the order of SDL's numbers, which are one more than a browser's.
var mouseNames = []string{"", "mouse1", "mouse3", "mouse2", "mouse4", "mouse5"}

func nameOf(names []string, number uint8) string {
	if int(number) < len(names) {
		return names[number]
	}
	return ""
}

// controls gathers frames of input.
type controls struct {
	frame  input.Frame
	held   []string
	sticks [4]float32
	typing bool
}

// Poll returns what the player did since the last call. Its slices are valid until the next.
func (w *Window) Poll() input.Frame {
	f := w.poll()
	f.LeftStick = stick(w.sticks[0], w.sticks[1])
	f.RightStick = stick(w.sticks[2], w.sticks[3])
	return f
}

// SetRelativeMouse hides and holds the pointer, so that the mouse moves without
// bounds, or undoes that. It may be called each frame.
//
// A browser may put it off until the player's next click or key. When the
// browser itself frees the pointer, as it does for Escape, that key is reported.
func (w *Window) SetRelativeMouse(on bool) { w.setRelativeMouse(on) }

// RelativeMouse reports whether the pointer is held.
func (w *Window) RelativeMouse() bool { return w.relativeMouse() }

// SetTextInput says whether typing gives [input.Text] events, which it does not
// at first. Keys are reported either way. It may be called each frame.
func (w *Window) SetTextInput(on bool) {
	if on != w.typing {
		w.typing = on
		w.setTextInput(on)
	}
}

// Clipboard returns the text that the player has copied, if any. A browser tells only what was last pasted into the page.
func (w *Window) Clipboard() string { return w.clipboard() }

func stick(x, y float32) mgl32.Vec2 {
	v := mgl32.Vec2{x, -y}
	if length := v.Len(); length > deadZone {
		return v.Mul(min((length-deadZone)/(1-deadZone), 1) / length)
	}
	return mgl32.Vec2{}
}

func (c *controls) pullTrigger(key string, value float32) {
	if value > triggerPress || value < triggerRelease {
		c.set(key, value > triggerPress)
	}
}

// turnWheel takes notches away from the player.
func (c *controls) turnWheel(notches int) {
	key := "wheelup"
	if notches < 0 {
		key = "wheeldown"
	}
	for range max(notches, -notches) {
		c.set(key, true)
		c.set(key, false)
	}
}

func (c *controls) blur() {
	c.releaseAll("")
	c.emit(input.Event{Kind: input.Blur})
}

func (c *controls) unplug() {
	c.sticks = [4]float32{}
	c.releaseAll("pad")
}

func (c *controls) emit(e input.Event) { c.frame.Events = append(c.frame.Events, e) }

// set reports a key only when it changes, so presses and releases alternate.
func (c *controls) set(key string, down bool) {
	switch i := slices.Index(c.held, key); {
	case key != "" && down && i < 0:
		c.held = append(c.held, key)
		c.emit(input.Event{Kind: input.Press, Key: key})
	case !down && i >= 0:
		c.held = slices.Delete(c.held, i, i+1)
		c.emit(input.Event{Kind: input.Release, Key: key})
	}
}

func (c *controls) releaseAll(prefix string) {
	for i := len(c.held) - 1; i >= 0; i-- {
		if strings.HasPrefix(c.held[i], prefix) {
			c.set(c.held[i], false)
		}
	}
}
