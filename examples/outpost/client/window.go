//go:build cgo

package client

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/menu"
	"github.com/chitin-ecs/chitin/render"
	"github.com/chitin-ecs/chitin/render/audio"
)

// Run opens a window and plays, until the player quits or ctx ends. Call it from the main goroutine.
func Run(ctx context.Context, options Options) (err error) {
	window, err := render.Open(render.Config{Title: "Outpost", Width: options.Width, Height: options.Height, ShaderCache: options.path("shaders")})
	if errors.Is(err, render.ErrNoDisplay) {
		return errors.Join(err, errors.New("without one, try --screenshot, or outpost-server match"))
	} else if err != nil {
		return err
	}
	defer window.Close()
	a, err := newApp(options, window)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.close()) }()
	if err := a.configure(window); err != nil {
		return err
	}
	speakers := audio.Open(a.mixer)
	defer speakers.Close()
	if err := speakers.Err(); err != nil {
		a.console.Printf("there is no sound: %v", err)
	}

	for a.start(); !a.done && ctx.Err() == nil; {
		began := time.Now()
		shown := a.frame(began, window.Poll())
		window.SetRelativeMouse(a.steering())
		window.SetTextInput(a.typing() != nil)
		if err := window.Draw(shown, a.ui.Canvas); err != nil {
			return err
		}
		time.Sleep(time.Second/time.Duration(a.settings.MaxFPS.Get()) - time.Since(began))
	}
	return nil
}

// configure makes the window follow the settings, and loads them.
func (a *app) configure(window *render.Window) error {
	a.settings.Quality.OnChange(func(name string) { window.SetQuality(render.Quality(slices.Index(menu.Qualities, name))) })
	a.settings.VSync.OnChange(window.SetVSync)
	a.settings.FullScreen.OnChange(func(on bool) {
		if err := window.SetFullScreen(on); err != nil {
			a.console.Printf("fullscreen: %v", err)
		}
	})
	return a.load()
}

// Screenshot plays a bot match up to a tick, and writes what a spectator who
// follows a bot then sees to a PNG file. It needs no display, and neither reads
// nor writes the player's settings.
func Screenshot(options Options, tick int64, path string) (err error) {
	options.Dir = ""
	window, err := render.Open(render.Config{Width: options.Width, Height: options.Height, Quality: render.High, Offscreen: true})
	if err != nil {
		return err
	}
	defer window.Close()
	a, err := newApp(options, window)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.close()) }()
	if err := a.configure(window); err != nil {
		return err
	}
	shown, err := a.watchBots(tick)
	if err != nil {
		return err
	}
	width, height := window.Size()
	picture, err := window.Capture(shown, a.ui.Canvas, width, height)
	if err != nil {
		return err
	}
	return writePNG(path, picture)
}
