package render

import (
	"math"
	"syscall/js"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/internal/dom"
)

// A wheel's notch scrolls from about 50 to 120 pixels, by system. A touchpad gives a few at a time.
const leastNotch, usualNotch = 50, 100

// pointerLock is the state of the relative mouse.
type pointerLock struct {
	wantsLock, locked bool
	unlocking         bool // at our own wish
	clickAsked        bool // for the lock that is awaited
	lockRefused       bool // when a click asked
	accelerated       bool // the system has no raw motion to give
	onRejection       js.Func
}

func (w *Window) listenToMouse() {
	page := js.Global()
	w.listeners.On(page, "mousemove", func(event js.Value) {
		w.point(event)
		w.frame.Mouse = w.frame.Mouse.Add(pair(event, "movementX", "movementY"))
	})
	w.listeners.On(w.canvas, "mousedown", w.onMouseDown)
	w.listeners.On(page, "mouseup", func(event js.Value) {
		event.Call("preventDefault") // the side buttons would leave the page
		w.set(buttonOf(event), false)
	})
	w.listeners.On(w.canvas, "wheel", w.onWheel)
	w.listeners.On(w.canvas, "contextmenu", func(event js.Value) { event.Call("preventDefault") })
	w.listeners.On(w.document, "pointerlockchange", func(js.Value) { w.onLockChange() })
	w.listeners.On(w.document, "pointerlockerror", func(js.Value) { w.lockRefused = w.clickAsked })
	w.onRejection = w.listeners.Func(func(reason js.Value) {
		if !w.accelerated && reason.Get("name").String() == "NotSupportedError" {
			w.accelerated = true
			w.askForLock()
		}
	})
}

func pair(event js.Value, x, y string) mgl32.Vec2 {
	return mgl32.Vec2{float32(event.Get(x).Float()), float32(event.Get(y).Float())}
}

func buttonOf(event js.Value) string { return nameOf(mouseNames, uint8(event.Get("button").Int()+1)) }

func (w *Window) point(event js.Value) {
	w.frame.Pointer = pair(event, "clientX", "clientY").Mul(w.density)
}

func (w *Window) onMouseDown(event js.Value) {
	event.Call("preventDefault") // which would take the focus from the text field
	js.Global().Call("focus")    // as a page in a frame needs
	w.point(event)
	// A click that takes the pointer does not also fire, unless the pointer cannot be had.
	takesPointer := w.wantsLock && !w.locked && w.canvas.Get("requestPointerLock").Truthy()
	if !takesPointer || w.lockRefused {
		w.set(buttonOf(event), true)
	}
	w.clickAsked = takesPointer
	w.onGesture()
}

func (w *Window) onWheel(event js.Value) {
	event.Call("preventDefault")
	down := event.Get("deltaY").Float()
	if inPixels := event.Get("deltaMode").Int() == 0; !inPixels && down != 0 {
		down = math.Copysign(usualNotch, down)
	}
	w.wheel += down
	if math.Abs(w.wheel) >= leastNotch {
		w.turnWheel(-int(math.Round(w.wheel / usualNotch)))
		w.wheel = 0
	}
}

func (w *Window) relativeMouse() bool { return w.locked }

func (w *Window) setRelativeMouse(on bool) {
	if on == w.wantsLock {
		return
	}
	w.wantsLock = on
	w.clickAsked = false
	if on {
		w.askForLock()
	} else {
		w.unlock()
	}
}

// askForLock is refused unless the player has just clicked or pressed a key, or it was we who last freed the pointer.
func (w *Window) askForLock() {
	if !w.wantsLock || w.locked || !w.shown || !w.canvas.Get("requestPointerLock").Truthy() {
		return
	}
	if w.accelerated {
		dom.Ignore(w.canvas.Call("requestPointerLock"))
	} else if promise := w.canvas.Call("requestPointerLock", map[string]any{"unadjustedMovement": true}); promise.Truthy() {
		promise.Call("catch", w.onRejection)
	}
}

func (w *Window) unlock() {
	if w.locked {
		w.unlocking = true
		w.document.Call("exitPointerLock")
	}
}

func (w *Window) onLockChange() {
	was := w.locked
	w.locked = w.document.Get("pointerLockElement").Equal(w.canvas)
	switch {
	case w.locked:
		w.lockRefused = false
		w.clickAsked = false
		if !w.wantsLock {
			w.unlock() // it came too late
		}
	case w.unlocking:
		w.unlocking = false
	case was && w.wantsLock:
		w.set("escape", true)
		w.set("escape", false)
	}
}
