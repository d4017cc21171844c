package render

import (
	"strings"
	"syscall/js"
)

// padNames is in the order of the standard gamepad's buttons.
var padNames = strings.Fields(`pada padb padx pady padleftshoulder padrightshoulder padlefttrigger padrighttrigger
	padback padstart padleftstick padrightstick padup paddown padleft padright padguide`)

// readPad reads the first controller that has the standard layout. A browser has no events for its buttons.
func (w *Window) readPad() {
	pads := js.Global().Get("navigator").Call("getGamepads")
	for i := range pads.Length() {
		pad := pads.Index(i)
		if !pad.Truthy() || pad.Get("mapping").String() != "standard" {
			continue
		}
		axes := pad.Get("axes")
		for axis := range min(axes.Length(), len(w.sticks)) {
			w.sticks[axis] = float32(axes.Index(axis).Float())
		}
		buttons := pad.Get("buttons")
		for button := range min(buttons.Length(), len(padNames)) {
			w.pullTrigger(padNames[button], float32(buttons.Index(button).Get("value").Float())) // the rest give 0 or 1
		}
		return
	}
	w.hasPads = false
}
