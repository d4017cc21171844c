package client

import (
	"image"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/menu"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/session"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/render/canvas"
	"github.com/chitin-ecs/chitin/render/input"
	"github.com/chitin-ecs/chitin/render/scene"
)

const yard = "testdata/yard.yaml"

var builtInArt = sync.OnceValues(assets.Load)

// blank is a display with no GPU.
type blank struct{}

func (blank) Size() (width, height int) { return 1280, 720 }
func (blank) Clipboard() string         { return "from the\nclipboard" }
func (blank) RelativeMouse() bool       { return false }
func (blank) Capture(_ *scene.Scene, _ *canvas.Canvas, width, height int) (*image.NRGBA, error) {
	return image.NewNRGBA(image.Rect(0, 0, width, height)), nil
}

// rig runs the client, and a local server, on virtual time.
type rig struct {
	*app
	t      *testing.T
	server *host.Server
	in     input.Frame // for the next frame; the sticks and the pointer stay
	period time.Duration
	now    time.Time
	shown  *scene.Scene
}

func newRig(t *testing.T, options Options) *rig {
	t.Helper()
	if testing.Short() {
		t.Skip("making the art takes too long for -short")
	}
	art, err := builtInArt()
	r := &rig{t: t, period: 20 * time.Millisecond, now: time.Unix(0, 0)}
	r.must(err)
	r.app, err = newApp(options, blank{}, art)
	r.must(err)
	r.must(r.load())
	t.Cleanup(func() { r.must(r.close()) })
	return r
}

// newMatch returns a rig whose player has just arrived in a match, and has seen the controls before.
func newMatch(t *testing.T, bots int) *rig {
	t.Helper()
	r := newRig(t, Options{Map: yard, Bots: bots, Seed: 1, Dir: t.TempDir(), Commands: []string{"+set", "seencontrols", "on"}})
	r.serve()
	r.untilMenu(menu.Team)
	return r
}

func (r *rig) serve() {
	var err error
	r.server, err = host.New(r.hostConfig(r.Map, ""))
	r.must(err)
	s, err := session.Local(r.server, "Tester")
	r.must(err)
	r.enter(s)
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// advance moves all on to the next frame, but for the client.
func (r *rig) advance() {
	if r.opening != nil {
		<-r.opening.done
	}
	if r.match != nil && r.match.loading != nil {
		<-r.match.loading.done
	}
	if r.match != nil && r.match.Downloads != nil {
		r.match.Downloads.Wait()
	}
	if r.now = r.now.Add(r.period); r.match != nil && (r.match.Host != nil || r.match.Downloads != nil) {
		r.server.Loop().Advance(r.period)
	}
}

func (r *rig) step() {
	r.advance()
	r.shown = r.frame(r.now, r.in)
	r.in.Events, r.in.Mouse = nil, mgl32.Vec2{}
}

func (r *rig) run(d time.Duration) {
	for range d / r.period {
		r.step()
	}
}

func (r *rig) until(what string, done func() bool) {
	r.t.Helper()
	for end := r.now.Add(time.Minute); !done(); r.step() {
		if r.now.After(end) {
			r.t.Fatalf("a minute passed, and not: %s\nthe menu is %q, and the console has:\n%s", what, r.menu.Screen(), r.terminal)
		}
	}
}

func (r *rig) untilMenu(screen menu.Screen) {
	r.t.Helper()
	r.until("the menu is "+string(screen), func() bool { return r.menu.Screen() == screen })
}

func (r *rig) untilPrinted(text string) {
	r.t.Helper()
	r.until("it printed "+text, func() bool { return strings.Contains(r.terminal.String(), text) })
}

func (r *rig) send(kind input.Kind, key string) {
	r.in.Events = append(r.in.Events, input.Event{Kind: kind, Key: key})
}

// tap presses and releases each key within one frame.
func (r *rig) tap(keys ...string) {
	for _, key := range keys {
		r.send(input.Press, key)
		r.send(input.Release, key)
		r.step()
		r.step()
	}
}

func (r *rig) hold(key string, d time.Duration) {
	r.send(input.Press, key)
	r.run(d)
	r.send(input.Release, key)
	r.step()
}

// enterText types a line as a keyboard does, with a key before its text.
func (r *rig) enterText(text string) {
	r.send(input.Press, "a")
	r.in.Events = append(r.in.Events, input.Event{Kind: input.Text, Text: text})
	r.send(input.Release, "a")
	r.tap("enter")
}

func (r *rig) command(line string) {
	r.tap("grave")
	r.enterText(line)
	r.tap("grave")
}

// turn moves the mouse leftward and upward by some degrees.
func (r *rig) turn(left, up float32) {
	r.in.Mouse = mgl32.Vec2{-left, -up}.Mul(1 / (0.022 * r.pilot.Sensitivity.Get()))
	r.step()
}

// face turns the view to a yaw and a pitch.
func (r *rig) face(yaw, pitch float32) {
	nowYaw, nowPitch := components.Angles(r.match.show.Camera.Forward)
	r.turn(components.Turn(nowYaw, yaw), pitch-nowPitch)
}

// pick presses the digit of a kind in the menu that lists some.
func (r *rig) pick(kind ecs.Kind, among []ecs.Kind) {
	r.t.Helper()
	for i, offered := range among {
		if offered == kind {
			r.tap(string("1234567890"[i]))
			return
		}
	}
	r.t.Fatalf("%s is not on offer", r.match.World.KindName(kind))
}

// spawn goes through the menus to a body.
func (r *rig) spawn(side uint8, starter ecs.Kind) {
	r.t.Helper()
	r.tap(map[uint8]string{game.Aliens: "1", game.Humans: "2"}[side])
	r.untilMenu(menu.Spawn)
	r.pick(starter, r.match.Catalogue(side).Starters)
	r.until("the player is alive", r.match.Playing)
	r.run(time.Second)
}

// served returns a component of the player's avatar on the server.
func served[T any](r *rig) *T {
	return ecs.Get[T](r.server.World(), r.server.Net().Peers()[0].Avatar())
}

func (r *rig) player() *game.Player {
	return ecs.Get[game.Player](r.server.World(), served[game.Avatar](r).Player)
}

// building returns the server's first building of a kind, or None.
func (r *rig) building(side uint8, kind ecs.Kind) ecs.Entity {
	for e := range components.Buildings(r.server.World(), side) {
		if r.server.World().KindOf(e) == kind {
			return e
		}
	}
	return ecs.None
}

// loudness mixes a tenth of a second, and returns the energy in each ear.
func (r *rig) loudness() (left, right float32) {
	samples := make([]float32, 9600)
	r.mixer.Mix(samples)
	for i := 0; i < len(samples); i += 2 {
		left, right = left+samples[i]*samples[i], right+samples[i+1]*samples[i+1]
	}
	return left, right
}

// untilBack gives real time to the goroutine that dials, until the player is in a match again.
func (r *rig) untilBack() {
	r.t.Helper()
	r.run(500 * time.Millisecond)
	for start := time.Now(); r.match != nil && !(r.playing() && r.match.Client.Joined()) && time.Since(start) < time.Minute; r.step() {
		time.Sleep(time.Millisecond)
	}
	r.run(time.Second)
}
