//go:build cgo

package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/chitin-ecs/chitin/render/canvas"
	"github.com/chitin-ecs/chitin/render/internal/backend"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/seal"
	"github.com/chitin-ecs/chitin/render/scene"
)

// Quality trades looks for speed.
type Quality int

// The qualities.
const (
	Automatic Quality = iota // Low on a software renderer, and otherwise High
	Low                      // plain shading, simpler models, 3 lights, and at most 480 rows of pixels
	Medium                   // relief, highlights, bloom and 12 lights
	High                     // smooth edges and 24 lights
)

var qualities = [...]struct {
	backend.Settings
	draw.Detail
}{
	Low:    {backend.Settings{Rows: 480}, draw.Detail{Lights: draw.FewLights, FineAbove: 70, SpriteLayers: 0.7}},
	Medium: {backend.Settings{Fine: true}, draw.Detail{Lights: 12, FineAbove: 40, SpriteLayers: 8}},
	High:   {backend.Settings{Fine: true, Samples: 4}, draw.Detail{Lights: draw.MaxLights, FineAbove: 20, SpriteLayers: 24}},
}

// Config says how to open a window. The zero value works.
type Config struct {
	Title         string
	Width, Height int // in the desktop's units; the default is 1280 by 720
	Quality       Quality

	// Offscreen shows nothing, for screenshots and tests. The size is then in
	// pixels, and on Linux no display is needed.
	Offscreen bool
	// ShaderCache is a folder to keep compiled shaders in. If empty, none are kept.
	ShaderCache string
}

// Window is a window and its OpenGL context. Use it only on the goroutine that
// opened it, and have one open at a time.
type Window struct {
	window   *sdl.Window
	context  sdl.GLContext
	renderer *backend.Renderer
	size     image.Point // in pixels
	density  float32     // pixels in a unit of the desktop
	windowed [2]int32    // the size to return to from full screen
	quality  Quality
	pads     bool // controllers can be read
	controls
}

// ErrNoDisplay is why [Open] fails where there is no desktop to show a window on.
var ErrNoDisplay = errors.New("there is no display")

// Open opens a window, and locks the goroutine to its thread until Close. On
// macOS that must be the main thread: call runtime.LockOSThread in an init
// function of package main, and Open from main.
func Open(config Config) (*Window, error) {
	runtime.LockOSThread()
	if !config.Offscreen {
		sdl.SetHint("SDL_WINDOWS_DPI_SCALING", "1")
	}
	sdl.SetHint(sdl.HINT_NO_SIGNAL_HANDLERS, "1")
	w := &Window{}
	// Where SDL's offscreen driver is missing or has no EGL, a hidden window does.
	if config.Offscreen && runtime.GOOS == "linux" && w.start(config, "offscreen") == nil {
		return w, nil
	}
	if err := w.start(config, ""); err != nil {
		runtime.UnlockOSThread()
		return nil, fmt.Errorf("render: %w", err)
	}
	return w, nil
}

// driverHint is also a variable of the environment, which then overrides it.
const driverHint = "SDL_VIDEODRIVER"

func (w *Window) start(config Config, driver string) error {
	sdl.SetHint(driverHint, driver)
	if err := sdl.InitSubSystem(sdl.INIT_VIDEO); err != nil {
		return fmt.Errorf("%w: %w", ErrNoDisplay, err)
	}
	w.pads = !config.Offscreen && sdl.InitSubSystem(sdl.INIT_GAMECONTROLLER) == nil
	err := w.open(config)
	if err != nil {
		w.release()
	}
	return err
}

func (w *Window) open(config Config) (err error) {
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
	width, height := int32(cmp.Or(config.Width, 1280)), int32(cmp.Or(config.Height, 720))
	if w.window, err = sdl.CreateWindow(config.Title, sdl.WINDOWPOS_CENTERED, sdl.WINDOWPOS_CENTERED, width, height, flags); err != nil {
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
	w.SetQuality(config.Quality)
	w.SetVSync(true)
	return nil
}

func (w *Window) measure() {
	width, height := w.window.GLGetDrawableSize()
	_, units := w.window.GetSize()
	w.size, w.density = image.Pt(max(int(width), 1), max(int(height), 1)), float32(height)/float32(max(units, 1))
}

// Close closes the window. A second call does nothing.
func (w *Window) Close() {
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

// Size returns the window's size in pixels, as of the last Poll.
func (w *Window) Size() (width, height int) { return w.size.X, w.size.Y }

// Resize asks for a size in the desktop's units.
func (w *Window) Resize(width, height int) {
	w.window.SetSize(int32(max(width, 1)), int32(max(height, 1)))
	w.measure()
}

// SetFullScreen makes the window fill its screen at the desktop's resolution, or undoes that.
func (w *Window) SetFullScreen(on bool) error {
	if on == (w.window.GetFlags()&sdl.WINDOW_FULLSCREEN != 0) {
		return nil
	}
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

// SetVSync says whether Draw waits for the screen, as it does at first. A driver may ignore it.
func (w *Window) SetVSync(on bool) {
	interval := 0
	if on {
		interval = 1
	}
	_ = sdl.GLSetSwapInterval(interval)
}

// SetQuality applies from the next frame on. An unknown quality counts as Automatic.
func (w *Window) SetQuality(q Quality) {
	if q < Low || q > High {
		if q = High; w.renderer.Software {
			q = Low
		}
	}
	w.quality = q
	w.renderer.Set(qualities[q].Settings)
}

// Quality returns the quality in use, which is never Automatic.
func (w *Window) Quality() Quality { return w.quality }

func (w *Window) lists(size image.Point, s *scene.Scene, c *canvas.Canvas) (list *draw.List, overlay *draw.Overlay) {
	if s != nil {
		list = seal.Open(s)(size, qualities[w.quality].Detail)
	}
	if c != nil {
		overlay = seal.Open(c)()
	}
	return list, overlay
}

// Draw shows a scene with a canvas over it. Either may be nil. Once it has seen
// the models and textures in them, it allocates nothing.
func (w *Window) Draw(s *scene.Scene, c *canvas.Canvas) error {
	list, overlay := w.lists(w.size, s, c)
	if err := w.renderer.Draw(w.size, list, overlay); err != nil {
		return fmt.Errorf("render: %w", err)
	}
	w.window.GLSwap()
	if w.renderer.Software {
		w.renderer.Finish() // or else frames queue up behind the input
	}
	return nil
}

// Capture returns what Draw would show in a window of some size in pixels.
func (w *Window) Capture(s *scene.Scene, c *canvas.Canvas, width, height int) (*image.NRGBA, error) {
	if min(width, height) < 1 || max(width, height) > w.renderer.MaxSide {
		return nil, fmt.Errorf("render: cannot capture %d by %d pixels; each side may have from 1 to %d", width, height, w.renderer.MaxSide)
	}
	size := image.Pt(width, height)
	list, overlay := w.lists(size, s, c)
	picture, err := w.renderer.Capture(size, list, overlay)
	if err != nil {
		return nil, fmt.Errorf("render: %w", err)
	}
	return picture, nil
}

// Stats describes the last frame that was drawn or captured.
type Stats struct {
	Driver               string
	DrawCalls, Triangles int
	// Shaders built since the window opened, and those read from the cache instead.
	ShadersCompiled, ShadersCached int
}

// Stats returns the work that the last frame took.
func (w *Window) Stats() Stats {
	c := w.renderer.Counts()
	return Stats{w.renderer.Driver, c.Calls, c.Triangles, c.Compiled, c.Loaded}
}
