package render

import (
	"syscall/js"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/internal/dom"
	"github.com/chitin-ecs/chitin/render/input"
)

// pageInput is what a page needs for input, beside its controls. Events change those as they come, between frames.
type pageInput struct {
	polled input.Frame // what Poll last returned

	textField js.Value // unseen. It has the focus while the player types, for dead keys and input methods
	pasted    string

	pointerLock
	wheel   float64 // pixels that do not yet make a notch
	hasPads bool
}

// listen starts to take the page's input.
func (w *Window) listen() {
	page := js.Global()
	w.listenToKeys()
	w.listenToMouse()
	w.listeners.On(page, "blur", func(js.Value) { w.blur() })
	w.listeners.On(page, "gamepadconnected", func(js.Value) { w.hasPads = true })
	w.listeners.On(page, "gamepaddisconnected", func(js.Value) { w.unplug() })
	// One may have come before now. A page in a frame may be forbidden to ask.
	navigator := page.Get("navigator")
	w.hasPads = navigator.Get("getGamepads").Truthy() && dom.Try(func() { navigator.Call("getGamepads") }) == nil
}

// onGesture asks again for what a browser grants only as the player clicks or presses a key.
func (w *Window) onGesture() {
	w.askForLock() // first, as full screen uses up the gesture
	w.askForFullScreen()
}

func (w *Window) poll() input.Frame {
	w.measure()
	if w.hasPads {
		w.readPad()
	}
	w.polled = input.Frame{
		Events:  append(w.polled.Events[:0], w.frame.Events...),
		Held:    append(w.polled.Held[:0], w.held...),
		Mouse:   w.frame.Mouse,
		Pointer: w.frame.Pointer,
	}
	w.frame.Events = w.frame.Events[:0]
	w.frame.Mouse = mgl32.Vec2{}
	return w.polled
}
