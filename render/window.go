//go:build cgo || js

package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"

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
	Width, Height int // in the desktop's units; the default is 1280 by 720, and a browser's page keeps its own
	Quality       Quality

	// Offscreen shows nothing, for screenshots and tests. The size is then in
	// pixels, and on Linux no display is needed.
	Offscreen bool
	// ShaderCache is a folder to keep compiled shaders in. If empty, none are kept. A browser keeps its own.
	ShaderCache string
}

// Window is a window and its OpenGL or WebGL2 context. Use it only on the
// goroutine that opened it, and have one open at a time.
type Window struct {
	platform
	renderer *backend.Renderer
	size     image.Point // in pixels
	density  float32     // pixels in a unit of the desktop
	quality  Quality
	controls
}

// ErrNoDisplay is why [Open] fails where there is no desktop to show a window on.
var ErrNoDisplay = errors.New("there is no display")

// Open opens a window, and locks the goroutine to its thread until Close. On
// macOS that must be the main thread: call runtime.LockOSThread in an init
// function of package main, and Open from main.
//
// In a browser the window is a canvas, which fills the page from the first Draw on.
func Open(config Config) (*Window, error) {
	config.Width = cmp.Or(config.Width, 1280)
	config.Height = cmp.Or(config.Height, 720)
	w := &Window{}
	if err := w.open(config); err != nil {
		return nil, fmt.Errorf("render: %w", err)
	}
	w.SetQuality(config.Quality)
	return w, nil
}

// Close closes the window. A second call does nothing.
func (w *Window) Close() { w.close() }

// Size returns the window's size in pixels, as of the last Poll.
func (w *Window) Size() (width, height int) { return w.size.X, w.size.Y }

// Resize asks for a size in the desktop's units. A browser's page keeps its own.
func (w *Window) Resize(width, height int) { w.resize(max(width, 1), max(height, 1)) }

// SetFullScreen makes the window fill its screen at the desktop's resolution, or
// undoes that. A browser may put it off until the player's next click or key.
func (w *Window) SetFullScreen(on bool) error {
	if on == w.FullScreen() {
		return nil
	}
	return w.setFullScreen(on)
}

// FullScreen reports whether the window fills its screen, or is about to. In a browser, the player can undo that.
func (w *Window) FullScreen() bool { return w.fullScreen() }

// SetVSync says whether Draw waits for the screen, as it does at first. A driver may ignore it, and a browser does.
func (w *Window) SetVSync(on bool) { w.setVSync(on) }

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
//
// In a browser it then waits for the next animation frame, of which a hidden tab
// has none. So do not call it from a function that JavaScript calls.
func (w *Window) Draw(s *scene.Scene, c *canvas.Canvas) error {
	list, overlay := w.lists(w.size, s, c)
	if err := w.present(list, overlay); err != nil {
		return fmt.Errorf("render: %w", err)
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
	picture, err := w.capture(size, list, overlay)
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
