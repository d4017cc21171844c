//go:build cgo || js

package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/menu"
	"github.com/chitin-ecs/chitin/render"
	"github.com/chitin-ecs/chitin/render/audio"
	"github.com/chitin-ecs/chitin/render/scene"
)

// Run opens a window and plays, until the player quits or ctx ends. Call it from the main goroutine.
func Run(ctx context.Context, options Options) error {
	var hangar *task[*scene.Stage]
	if !options.inPage() { // a page has one thread, and may never show the main menu
		hangar = begin(bakeHangar)
	}
	err := withWindow(options, render.Config{Title: "Outpost"}, func(a *app, window *render.Window) error {
		if hangar != nil {
			<-hangar.done
			a.studio.hangar = hangar
		}
		speakers := audio.Open(a.mixer)
		defer speakers.Close()
		if err := speakers.Err(); err != nil {
			a.console.Printf("there is no sound: %v", err)
		}
		for a.start(); !a.done && ctx.Err() == nil; {
			began := time.Now()
			if err := a.followHangar(); err != nil {
				return err
			}
			if a.inPage() && a.settings.FullScreen.Get() != window.FullScreen() {
				_ = a.settings.FullScreen.Set(window.FullScreen()) // the browser has its own ways out of it
			}
			shown := a.frame(began, window.Poll())
			window.SetRelativeMouse(a.steering())
			window.SetTextInput(a.typing() != nil)
			if err := window.Draw(shown, a.ui.Canvas); err != nil {
				return err
			}
			time.Sleep(time.Second/time.Duration(a.settings.MaxFPS.Get()) - time.Since(began))
		}
		return nil
	})
	if errors.Is(err, render.ErrNoDisplay) {
		return fmt.Errorf("%w; without one, try --screenshot, or outpost-server match", err)
	}
	return err
}

// Screenshot plays a bot match up to a tick, and writes what a spectator who
// follows a bot then sees to a PNG file. It needs no display, and neither reads
// nor writes the player's settings.
func Screenshot(options Options, tick int64, path string) error {
	if options.inPage() {
		return errPageCannotSave
	}
	options.Dir = ""
	return withWindow(options, render.Config{Quality: render.High, Offscreen: true}, func(a *app, window *render.Window) error {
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
	})
}

// withWindow opens a window that follows an app's settings, and closes both after use.
func withWindow(options Options, config render.Config, use func(*app, *render.Window) error) error {
	art := begin(options.loadArt)
	config.Width, config.Height, config.ShaderCache = options.Width, options.Height, options.path("shaders")
	window, err := render.Open(config)
	if err != nil {
		return err
	}
	defer window.Close()
	if <-art.done; art.err != nil {
		return art.err
	}
	a, err := newApp(options, window, art.value)
	if err != nil {
		return err
	}

	a.settings.Quality.OnChange(func(name string) { window.SetQuality(render.Quality(slices.Index(menu.Qualities, name))) })
	a.settings.VSync.OnChange(window.SetVSync)
	a.settings.FullScreen.OnChange(func(on bool) {
		if err := window.SetFullScreen(on); err != nil {
			a.console.Printf("fullscreen: %v", err)
		}
	})
	if err = a.load(); err == nil {
		err = use(a, window)
	}
	return errors.Join(err, a.close())
}
