//go:build cgo

package render

import (
	"fmt"
	"image"
	"os"
	"runtime"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/chitin-ecs/chitin/render/internal/backend"
	"github.com/chitin-ecs/chitin/render/internal/draw"
)

// platform is the part of a Window that SDL has.
type platform struct {
	window   *sdl.Window
	context  sdl.GLContext
	windowed [2]int32 // the size to return to from full screen
	pads     bool     // controllers can be read
}

func (w *Window) open(config Config) error {
	runtime.LockOSThread()
	if !config.Offscreen {
		sdl.SetHint("SDL_WINDOWS_DPI_SCALING", "1")
	}
	sdl.SetHint(sdl.HINT_NO_SIGNAL_HANDLERS, "1")
	// Where SDL's offscreen driver is missing or has no EGL, a hidden window does.
	if config.Offscreen && runtime.GOOS == "linux" && w.start(config, "offscreen") == nil {
		return nil
	}
	if err := w.start(config, ""); err != nil {
		runtime.UnlockOSThread()
		return err
	}
	return nil
}

// driverHint is also a variable of the environment, which then overrides it.
const driverHint = "SDL_VIDEODRIVER"

func (w *Window) start(config Config, driver string) error {
	sdl.SetHint(driverHint, driver)
	if err := sdl.InitSubSystem(sdl.INIT_VIDEO); err != nil {
		return fmt.Errorf("%w: %w", ErrNoDisplay, err)
	}
	w.pads = !config.Offscreen && sdl.InitSubSystem(sdl.INIT_GAMECONTROLLER) == nil
	err := w.create(config)
	if err != nil {
		w.release()
	}
	return err
}

func (w *Window) create(config Config) (err error) {
	flags := uint32(sdl.WINDOW_OPENGL | sdl.WINDOW_RESIZABLE | sdl.WINDOW_ALLOW_HIGHDPI)
	if config.Offscreen {
		flags = sdl.WINDOW_OPENGL | sdl.WINDOW_HIDDEN
	} else if driver, _ := sdl.GetCurrentVideoDriver(); os.Getenv(driverHint) == "" && (driver == "offscreen" || driver == "dummy") {
		return ErrNoDisplay // SDL fell back on a driver that shows nothing
	}
	for attribute, value := range map[sdl.GLattr]int{
		sdl.GL_CONTEXT_MAJOR_VERSION: 3, sdl.GL_CONTEXT_MINOR_VERSION: 3, sdl.GL_CONTEXT_PROFILE_MASK: sdl.GL_CONTEXT_PROFILE_CORE,
		sdl.GL_CONTEXT_FLAGS: sdl.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG,
		sdl.GL_RED_SIZE:      8, sdl.GL_GREEN_SIZE: 8, sdl.GL_BLUE_SIZE: 8, sdl.GL_DEPTH_SIZE: 24,
	} {
		if err := sdl.GLSetAttribute(attribute, value); err != nil {
			return err
		}
	}
	if w.window, err = sdl.CreateWindow(config.Title, sdl.WINDOWPOS_CENTERED, sdl.WINDOWPOS_CENTERED, int32(config.Width), int32(config.Height), flags); err != nil {
		return fmt.Errorf("cannot open a window: %w", err)
	}
	if w.context, err = w.window.GLCreateContext(); err != nil {
		return fmt.Errorf("OpenGL 3.3 is not available: %w", err)
	}
	if w.renderer, err = backend.New(sdl.GLGetProcAddress, config.ShaderCache); err != nil {
		return err
	}
	sdl.StopTextInput()
	w.measure()
	w.SetVSync(true)
	return nil
}

func (w *Window) measure() {
	width, height := w.window.GLGetDrawableSize()
	_, units := w.window.GetSize()
	w.size, w.density = image.Pt(max(int(width), 1), max(int(height), 1)), float32(height)/float32(max(units, 1))
}

func (w *Window) close() {
	if w.window != nil {
		w.release()
		runtime.UnlockOSThread()
	}
}

func (w *Window) release() {
	if w.context != nil {
		sdl.GLDeleteContext(w.context)
	}
	if w.window != nil {
		_ = w.window.Destroy() // fails only for a window that is gone
	}
	w.window, w.context = nil, nil
	if w.pads {
		sdl.QuitSubSystem(sdl.INIT_GAMECONTROLLER)
	}
	sdl.QuitSubSystem(sdl.INIT_VIDEO)
}

func (w *Window) resize(width, height int) {
	w.window.SetSize(int32(width), int32(height))
	w.measure()
}

func (w *Window) fullScreen() bool { return w.window.GetFlags()&sdl.WINDOW_FULLSCREEN != 0 }

func (w *Window) setFullScreen(on bool) error {
	defer w.measure()
	if on {
		w.windowed[0], w.windowed[1] = w.window.GetSize()
		return w.window.SetFullscreen(sdl.WINDOW_FULLSCREEN_DESKTOP)
	}
	err := w.window.SetFullscreen(0)
	if err == nil && w.windowed[0] > 0 {
		w.window.SetSize(w.windowed[0], w.windowed[1]) // SDL leaves this to a window manager, if there is one
	}
	return err
}

func (w *Window) setVSync(on bool) {
	interval := 0
	if on {
		interval = 1
	}
	_ = sdl.GLSetSwapInterval(interval)
}

func (w *Window) present(list *draw.List, overlay *draw.Overlay) error {
	if err := w.renderer.Draw(w.size, list, overlay); err != nil {
		return err
	}
	w.window.GLSwap()
	if w.renderer.Software {
		w.renderer.Finish() // or else frames queue up behind the input
	}
	return nil
}

func (w *Window) capture(size image.Point, list *draw.List, overlay *draw.Overlay) (*image.NRGBA, error) {
	return w.renderer.Capture(size, list, overlay)
}
