package client

import (
	"errors"
	"runtime"

	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
)

var (
	errPageCannotHost = errors.New("a page cannot run a server; the desktop game can")
	errPageCannotList = errors.New("a page cannot look for servers; the desktop game can")
	errPageCannotQuit = errors.New("to quit, close the tab")
	errPageCannotSave = errors.New("a page cannot save pictures; use your system's key for a screenshot")
)

// inPage reports whether the client runs in a browser. There the compiler knows
// that, and leaves what this guards out of the download, such as the whole server.
func (o *Options) inPage() bool { return runtime.GOOS == "js" || o.PageServer != "" }

// drawPointerHint is for while a browser waits for a click before it gives the game the mouse.
func (a *app) drawPointerHint(seconds float32) {
	const patience = 0.3 // seconds, in which it usually comes with no click
	if !a.inPage() || !a.steering() || a.display.RelativeMouse() {
		a.withoutPointer = 0
		return
	}
	a.withoutPointer += seconds
	if a.withoutPointer > patience {
		a.ui.Center(a.ui.Size().X()/2, 250, "Click to take the mouse", ui.Bold(28, ui.White))
	}
}
