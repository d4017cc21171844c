package render

import (
	"errors"
	"image"
	"math"
	"syscall/js"

	"github.com/chitin-ecs/chitin/internal/dom"
	"github.com/chitin-ecs/chitin/render/internal/backend"
	"github.com/chitin-ecs/chitin/render/internal/draw"
)

// mostLostFrames is how long Draw waits for a lost context to be restored.
const mostLostFrames = 600

var (
	errNoWebGL2 = errors.New("this browser does not offer WebGL2: update it, or turn on its graphics acceleration")
	errLost     = errors.New("the browser has taken away the WebGL2 context")
)

// platform is the part of a Window that a browser has.
type platform struct {
	document, canvas, context js.Value
	listeners                 dom.Listeners
	offscreen, shown, closed  bool
	canvasSize                image.Point

	isContextLost, requestFrame js.Value // bound methods
	onFrame                     js.Func
	frameBegan                  chan struct{}

	stale      bool // the renderer was made for a context that has since been lost
	lostFrames int

	wantsFullScreen bool
	pageInput
}

func (w *Window) open(config Config) error {
	global := js.Global()
	w.document = global.Get("document")
	if !w.document.Truthy() {
		return ErrNoDisplay
	}
	w.canvas = w.document.Call("createElement", "canvas")
	w.context = w.canvas.Call("getContext", "webgl2", map[string]any{
		"alpha": false, "antialias": false, "powerPreference": "high-performance",
	})
	if !w.context.Truthy() {
		return errNoWebGL2
	}
	var err error
	if w.renderer, err = backend.New(w.context, ""); err != nil {
		return err
	}
	w.isContextLost = w.context.Get("isContextLost").Call("bind", w.context)
	w.listeners.On(w.canvas, "webglcontextlost", func(event js.Value) {
		event.Call("preventDefault") // which asks to have it restored
		w.stale = true
	})
	w.requestFrame = global.Get("requestAnimationFrame").Call("bind", global)
	w.frameBegan = make(chan struct{}, 1)
	w.onFrame = w.listeners.Func(func(js.Value) { w.frameBegan <- struct{}{} })

	w.offscreen = config.Offscreen
	if w.offscreen {
		w.resize(config.Width, config.Height)
		return nil
	}
	if config.Title != "" {
		w.document.Set("title", config.Title)
	}
	w.canvas.Set("style", "position: fixed; left: 0; top: 0; width: 100%; height: 100%")
	w.listeners.On(w.document, "fullscreenchange", func(js.Value) { w.wantsFullScreen = w.isFullScreen() })
	w.measure()
	return nil
}

// measure is for each frame, as no one event tells of every change of size, zoom and screen.
func (w *Window) measure() {
	if w.offscreen {
		return
	}
	global := js.Global()
	width := max(global.Get("innerWidth").Float(), 1)
	height := max(global.Get("innerHeight").Float(), 1)
	density := min(global.Get("devicePixelRatio").Float(), float64(w.renderer.MaxSide)/max(width, height))
	w.size = image.Pt(max(int(math.Round(width*density)), 1), max(int(math.Round(height*density)), 1))
	w.density = float32(density)
}

func (w *Window) close() {
	if w.closed {
		return
	}
	w.closed = true
	w.listeners.Close()
	if w.shown {
		w.setRelativeMouse(false)
		_ = w.SetFullScreen(false) // leaving cannot fail
		w.canvas.Call("remove")
		w.textField.Call("remove")
	}
	// A page may have only a few contexts, and this one would last until it is collected.
	if lose := w.context.Call("getExtension", "WEBGL_lose_context"); lose.Truthy() {
		lose.Call("loseContext")
	}
}

func (w *Window) resize(width, height int) {
	if w.offscreen {
		w.size = image.Pt(width, height)
		w.density = 1
	}
}

func (w *Window) setVSync(bool) {}

func (w *Window) fullScreen() bool { return w.wantsFullScreen }

func (w *Window) isFullScreen() bool { return w.document.Get("fullscreenElement").Truthy() }

func (w *Window) setFullScreen(on bool) error {
	if on && !w.document.Get("fullscreenEnabled").Truthy() {
		return errors.New("the browser does not let this page fill the screen")
	}
	w.wantsFullScreen = on
	if !on && w.isFullScreen() {
		dom.Ignore(w.document.Call("exitFullscreen"))
	}
	w.askForFullScreen()
	return nil
}

// askForFullScreen is refused unless the player has just clicked or pressed a key.
func (w *Window) askForFullScreen() {
	if w.wantsFullScreen && w.shown && !w.isFullScreen() {
		dom.Ignore(w.document.Get("documentElement").Call("requestFullscreen"))
	}
}

func (w *Window) present(list *draw.List, overlay *draw.Overlay) error {
	if w.canvasSize != w.size {
		w.canvasSize = w.size
		w.canvas.Set("width", w.size.X)
		w.canvas.Set("height", w.size.Y)
	}
	err := w.withContext(func() error { return w.renderer.Draw(w.size, list, overlay) })
	switch {
	case err == nil:
		w.lostFrames = 0
	case errors.Is(err, errLost) && w.lostFrames < mostLostFrames:
		w.lostFrames++
	default:
		return err
	}
	if w.offscreen {
		return nil
	}
	if !w.shown {
		w.shown = true
		w.document.Get("body").Call("append", w.canvas)
		w.listen()
	}
	w.requestFrame.Invoke(w.onFrame)
	<-w.frameBegan
	return nil
}

func (w *Window) capture(size image.Point, list *draw.List, overlay *draw.Overlay) (picture *image.NRGBA, err error) {
	err = w.withContext(func() error {
		picture, err = w.renderer.Capture(size, list, overlay)
		return err
	})
	return picture, err
}

// withContext calls use with a renderer that fits the context. If that is or gets lost, it returns errLost.
func (w *Window) withContext(use func() error) error {
	if w.isContextLost.Invoke().Bool() {
		return errLost
	}
	err := w.restore()
	if err == nil {
		err = use()
	}
	if err != nil && w.isContextLost.Invoke().Bool() {
		return errLost
	}
	return err
}

// restore replaces a stale renderer. The new one uploads each mesh and texture as it meets it.
func (w *Window) restore() error {
	if !w.stale {
		return nil
	}
	renderer, err := backend.New(w.context, "")
	if err != nil {
		return err
	}
	w.renderer = renderer
	w.stale = false
	w.SetQuality(w.quality)
	return nil
}
