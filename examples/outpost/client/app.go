package client

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/menu"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/pilot"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/render/audio"
	"github.com/chitin-ecs/chitin/render/canvas"
	"github.com/chitin-ecs/chitin/render/input"
	"github.com/chitin-ecs/chitin/render/scene"
)

// longestFrame bounds what one frame moves on, in seconds, so that a stall is not a leap.
const longestFrame = 0.25

// display is what the app needs of a window.
type display interface {
	Size() (width, height int)
	Clipboard() string
	RelativeMouse() bool
	Capture(s *scene.Scene, c *canvas.Canvas, width, height int) (*image.NRGBA, error)
}

// app is the whole client, but for its window.
type app struct {
	Options
	display display
	art     *assets.Art
	mixer   *audio.Mixer
	studio  *studio

	console  *console.Console
	settings *menu.Settings
	pilot    *pilot.Pilot
	scores   *console.Button
	ui       *ui.UI
	keys     ui.Keys
	terminal *ui.Terminal
	menu     *menu.Menu
	keyboard keyboard

	opening *opening // a session on its way
	match   *match
	servers serverList
	venue   *venue // the last that was loaded

	started, last  time.Time
	withoutPointer float32 // seconds
	wantScreenshot bool
	done           bool
	err            error // that ended the app
}

func newApp(options Options, d display, art *assets.Art) (*app, error) {
	a := &app{Options: options, display: d, art: art, ui: ui.New(), terminal: ui.NewTerminal()}
	a.Log = cmp.Or(a.Log, io.Discard)
	var err error
	if a.mixer, err = audio.NewMixer(audio.Acoustics{Near: 160, Far: 2400, SpeedOfSound: 11000}); err != nil {
		return nil, err
	}

	a.studio = newStudio(a.art, d)
	a.console = console.New(console.Config{Out: a.terminal, Dir: a.Dir, Keys: input.Keys()})
	a.settings, a.pilot = menu.NewSettings(a.console), pilot.New(a.console)
	a.scores = a.console.Button("scores", "shows the scoreboard")
	a.menu = &menu.Menu{Parts: menu.Parts{
		UI: a.ui, Keys: &a.keys, Console: a.console, Settings: a.settings, Pilot: a.pilot,
		Portrait: a.studio.portrait, ListDemos: a.listDemos, Sound: a.sound,
		Servers: &a.servers.ServerList, FindServers: a.findServers, PageServer: a.PageServer,
	}}
	a.warnOfArt()
	a.addCommands()
	a.addOrders()
	a.addHostCommands()
	a.addDemoCommands()
	if err := menu.BindDefaults(a.console, a.inPage()); err != nil {
		return nil, err
	}
	return a, nil
}

// load reads the settings, and runs the command line.
func (a *app) load() error {
	defer a.keys.Read(a.console)
	return a.console.Load(a.Commands)
}

// frame takes a frame's input, and returns the scene to draw under the UI's canvas.
func (a *app) frame(now time.Time, in input.Frame) *scene.Scene {
	if a.started.IsZero() {
		a.started, a.last = now, now
	}
	seconds := float32(now.Sub(a.last).Seconds())
	a.last, a.ui.Seconds = now, now.Sub(a.started).Seconds()
	width, height := a.display.Size()
	a.ui.Begin(width, height, in.Pointer)
	a.mixer.SetVolume(float32(a.settings.Volume.Get()) / 100)

	a.route(in.Events)
	a.console.Update()
	a.finishOpening()
	a.servers.update()
	if a.match != nil {
		if !a.moving() {
			in = input.Frame{}
		} else if !a.steering() {
			in.Mouse = mgl32.Vec2{}
		}
		if a.inPage() && a.playing() && a.match.frames == 0 {
			_, _ = fmt.Fprintf(a.Log, "outpost: playing on %q\n", a.match.mapID.name) // the last frame showed it
		}
		a.match.count(seconds, a.playing())
		if err := a.update(now, in, min(seconds, longestFrame)); err != nil {
			a.fail(err)
		}
	}

	shown := a.draw(min(seconds, longestFrame))
	a.drawPointerHint(seconds)
	a.terminal.Draw(a.ui, seconds)
	if a.ui.End(); a.ui.Chosen {
		a.sound(assets.CueMenuClick)
	}
	a.studio.paint()
	if a.wantScreenshot && !a.inPage() {
		a.wantScreenshot = false
		a.tell(a.saveScreenshot(shown, width, height))
	}
	return shown
}

func (a *app) draw(seconds float32) *scene.Scene {
	a.ui.Accent = ui.Blue
	if a.playing() {
		return a.drawMatch()
	}
	if a.opening != nil || a.match != nil {
		a.drawWaiting()
	} else {
		a.menu.Draw()
	}
	return a.studio.backdrop(seconds)
}

// drawWaiting is the screen while a session opens, or a map downloads or loads.
func (a *app) drawWaiting() {
	u, text := a.ui, "Joining"
	progress, downloading := a.download()
	switch {
	case a.opening != nil:
		text = a.opening.title
	case downloading:
		text = describeDownload(u, progress)
	case a.match.Link != nil && !a.match.Client.Joined() && describeInterruption(a.match.Link) != "":
		text = describeInterruption(a.match.Link)
	case a.match.loading != nil:
		text = u.Say("Loading ").Text(a.match.mapID.name).Done()
	}
	column := menu.Title(u)
	column.Row(max(u.Paragraph(column.X, column.Y, column.W, text, ui.Plain(20, ui.White))-column.Y+8, 56))
	track := column.Row(4)
	if downloading {
		u.Bar(track, float32(progress.Done)/float32(progress.Total), u.Accent)
	} else {
		u.Bar(track, 0, u.Accent)
		u.Fill(canvas.Rect{X: track.X + 0.75*track.W*u.Pulse(0.6), Y: track.Y, W: track.W / 4, H: track.H}, u.Accent)
	}
	if column.Row(8); u.Button(column.Row(44), "Cancel") || u.Back() {
		a.leave()
	}
}

func (a *app) sound(cue string) { a.mixer.Play(a.art.Cue(cue).Sound, audio.Source{Flat: true}) }

// refuse tells the player why something did not happen, on the screen.
func (a *app) refuse(why string) {
	if a.match != nil {
		a.match.hud.Refuse(why)
	}
}

// tell reports how something went, on the screen and in the console.
func (a *app) tell(text string, err error) {
	if err != nil {
		text = err.Error()
	}
	if a.match != nil {
		a.match.hud.Tell(text)
	} else {
		a.console.Printf("%s", text)
	}
}

// close leaves any match, and saves the settings.
func (a *app) close() error {
	a.servers.cancel()
	return errors.Join(a.err, a.endSession(), a.console.Save())
}
