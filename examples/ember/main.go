// Command ember is the client of Ember, a co-operative survival game. It runs natively and in a browser. docs/ember.md is the manual.
package main

import (
	"flag"
	"image"
	"log"
	"math"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/ember/art"
	"github.com/chitin-ecs/chitin/examples/ember/game"
	"github.com/chitin-ecs/chitin/host/join"
)

func main() {
	server := flag.String("server", "", "the `address` to join (default: the server on this machine, which is started if there is none)")
	listen := flag.String("listen", "127.0.0.1", "the UDP `address` of the server on this machine")
	dir := flag.String("dir", "", "the `folder` for your key, which is your character, and for the world (default: ember in your config folder)")
	flag.Parse()
	log.SetFlags(0)
	log.SetPrefix("ember: ")
	if err := run(*server, *listen, join.Folder(*dir)); err != nil {
		log.Fatal(err)
	}
}

func run(server, listen string, dir join.Folder) (err error) {
	if dir == "" {
		dir, err = join.DefaultFolder("ember", "")
		if err != nil {
			return err
		}
	}
	if server == "" {
		var stop func()
		server, stop, err = localServer(listen, dir.Path("server"))
		if err != nil {
			return err
		}
		defer stop()
	}
	a := newApp(server, join.Folder(dir.Path("client")))
	defer a.hangUp()
	signal.Notify(a.signals, os.Interrupt, syscall.SIGTERM) // so that the world is stored
	a.speaker.Open()
	ebiten.SetWindowTitle("Ember")
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ebiten.SyncWithFPS) // the client keeps its own clock
	return ebiten.RunGame(a)
}

// app is the whole client. Each file has its own part of this.
type app struct {
	connection
	controls
	scene
	effects
	hud
	speaker art.Speaker
	signals chan os.Signal

	world *ecs.World // the client's mirror of the zone
	me    ecs.Entity
	hero  game.Hero // a copy of mine, for this frame
	land  *game.Land
	sky   *game.Sky

	size    image.Point // of the screen, in the game's pixels
	started time.Time
	now     float64 // seconds since then
}

func newApp(server string, folder join.Folder) *app {
	a := &app{scene: newScene(), effects: newEffects(0), hud: hud{font: art.NewFont()}, signals: make(chan os.Signal, 1), started: time.Now()}
	a.config = join.Config{
		Schema: game.Schema, Client: game.ClientConfig(), Folder: folder, To: join.Destination{Address: server},
		OnText: a.note, OnArrive: a.arrive, OnMoveFailed: func(why string) { a.complain("the passage is shut: " + why) },
	}
	return a
}

// Update runs once for each frame.
func (a *app) Update() error {
	if len(a.signals) > 0 {
		return ebiten.Termination
	}
	now := time.Now()
	elapsed := min(now.Sub(a.started).Seconds()-a.now, 0.2)
	a.now = now.Sub(a.started).Seconds()
	if a.isPlaying() {
		a.readControls()
	}
	if err := a.stayConnected(now); err != nil {
		return err
	}
	if a.isPlaying() {
		a.hero = *ecs.Get[game.Hero](a.world, a.me)
		a.animate(elapsed)
	}
	return nil
}

func (a *app) isPlaying() bool { return a.session != nil && ecs.Has[game.Hero](a.world, a.me) }

// Draw shows the last known state while the connection is down.
func (a *app) Draw(screen *ebiten.Image) {
	a.screen = screen
	a.buttons = a.buttons[:0]
	if a.isPlaying() {
		a.drawScene()
		a.drawLight()
		a.drawEffects()
		a.drawHUD()
		a.logView()
	}
	a.drawConnection()
}

// Layout shows at least 420 by 240 pixels, each a whole number of the window's if it can.
func (a *app) Layout(width, height int) (int, int) {
	scale := max(min(float64(width)/420, float64(height)/240), 0.1)
	if scale > 2 {
		scale = math.Floor(scale)
	}
	a.size = image.Pt(max(int(float64(width)/scale), 1), max(int(float64(height)/scale), 1))
	return a.size.X, a.size.Y
}
