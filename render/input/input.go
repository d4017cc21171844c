// Package input is what a player does to a window. It needs no cgo, so a
// game's handling of it can be tested anywhere.
//
// Keys, mouse buttons, the wheel and a controller's buttons all have names in
// one list, [Keys], which suit a console's binds. A key is named for its place
// on a US keyboard, so "w" is above "s" on any layout. What the player's own
// layout types arrives as [Text].
package input

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// Kind says what an event is.
type Kind uint8

// The kinds of event.
const (
	Press   Kind = iota // Key went down
	Repeat              // Key is held, and the keyboard repeats it
	Release             // Key went up; a turn of the wheel is a Press and a Release
	Text                // Text was typed
	Blur                // the window lost the keyboard, after a Release for each held key
	Quit                // the player asked to close the window
)

// Event is one thing that the player did.
type Event struct {
	Kind Kind
	Key  string // one of [Keys]
	Text string
}

// Frame is the input since the last frame.
type Frame struct {
	Events  []Event
	Held    []string   // the keys that are down at the frame's end
	Mouse   mgl32.Vec2 // how far the mouse moved, right and down, in its own counts
	Pointer mgl32.Vec2 // where the pointer is, in pixels from the top left

	// LeftStick and RightStick are a controller's, right and up, with a length
	// of at most one. They are zero within the dead zone.
	LeftStick, RightStick mgl32.Vec2
}

// Down reports whether a key is held, or was tapped within the frame.
func (f Frame) Down(key string) bool {
	return slices.Contains(f.Held, key) || slices.Contains(f.Events, Event{Kind: Press, Key: key})
}

// Axis returns -1 or 1 if just one of two keys is down, and otherwise 0.
func (f Frame) Axis(less, more string) (value float32) {
	if f.Down(less) {
		value--
	}
	if f.Down(more) {
		value++
	}
	return value
}

// Keys returns the name of every key and button, such as "w", "1", "f5", "space",
// "up", "shift", "kp0", "mouse1" (left), "mouse2" (right), "wheelup" and "pada".
func Keys() []string {
	names := strings.Split("abcdefghijklmnopqrstuvwxyz0123456789", "")
	for i := range 12 {
		names = append(names, "f"+strconv.Itoa(i+1))
	}
	for i := range 10 {
		names = append(names, "kp"+strconv.Itoa(i))
	}
	return append(names, strings.Fields(`enter escape backspace tab space minus equals leftbracket rightbracket
		backslash semicolon apostrophe grave comma period slash capslock printscreen scrolllock pause
		insert home pageup delete end pagedown right left down up numlock kpdivide kpmultiply kpminus kpplus
		kpenter kpperiod ctrl shift alt super rctrl rshift ralt rsuper
		mouse1 mouse2 mouse3 mouse4 mouse5 wheelup wheeldown
		pada padb padx pady padback padguide padstart padleftstick padrightstick padleftshoulder padrightshoulder
		padup paddown padleft padright padlefttrigger padrighttrigger`)...)
}
