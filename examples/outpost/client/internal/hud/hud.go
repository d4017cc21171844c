// Package hud draws what lies over the world during play: gauges, the
// crosshair, messages, the radar, the scoreboard and the network graph.
package hud

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/pilot"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/session"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/show"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/render/canvas"
)

const margin = 16

var backing = canvas.Fade(ui.Ink, 0.74)

// Parts is what a HUD reads, and where it draws, prints and sounds.
type Parts struct {
	UI      *ui.UI
	Keys    *ui.Keys
	Session *session.Session
	Pilot   *pilot.Pilot
	Show    *show.Show
	Print   func(line string) // keeps a message in the console
	Sound   func(cue string)
}

type bodies struct {
	Entities  []ecs.Entity
	Transform []components.Transform
	Body      []components.Body
	Team      []components.Team
	Buildable ecs.Optional[components.Buildable]
}

// HUD is one session's.
type HUD struct {
	Parts
	// Chart is the map's floor plan for the radar, or nil.
	Chart *Chart

	world  *ecs.World
	bodies *ecs.Query[bodies]
	messages
	blows
	graph    graph
	pings    map[ecs.Entity]int
	rows     []ecs.Entity  // of the scoreboard
	tags     []canvas.Rect // of the names in this frame
	class    ecs.Kind      // of the avatar
	classAt  float64       // and since when its keys are explained
	followed bool          // the ghost has followed someone
}

// New starts to listen to a session.
func New(parts Parts) *HUD {
	w := parts.Session.World
	h := &HUD{Parts: parts, world: w, bodies: ecs.NewQuery[bodies](w), pings: map[ecs.Entity]int{}}
	h.listenForMessages()
	h.listenForBlows()
	h.listenForPings()
	return h
}

// SideColor returns the colour of a side.
func SideColor(side uint8) mgl32.Vec4 {
	switch side {
	case game.Aliens:
		return ui.Amber
	case game.Humans:
		return ui.Blue
	}
	return ui.Steel
}

// SideTitle returns what a side is called.
func SideTitle(side uint8) string {
	switch side {
	case game.Aliens:
		return "Aliens"
	case game.Humans:
		return "Humans"
	}
	return "Spectators"
}

// Draw draws what is always there. With a menu over it, it leaves the middle of the screen alone.
func (h *HUD) Draw(covered bool) {
	s := h.Session
	alive := components.Living(h.world, s.Subject)
	if !covered {
		h.drawMarkers()
		h.drawPrompts()
		if alive {
			h.drawCrosshair()
		}
	}
	if alive {
		h.drawHealth()
		h.drawWeapon()
	}
	h.drawEconomy()
	h.drawRadar()
	h.drawClock()
	h.drawKills()
	if s.Demo != nil {
		h.drawTimeline()
	}
}

// age returns the seconds since a time of the UI's clock.
func (h *HUD) age(since float64) float32 { return float32(h.UI.Seconds - since) }

func (h *HUD) elapsed() time.Duration {
	now := h.Session.Now
	if h.Session.Match.Over {
		now = h.Session.Match.EndedAt
	}
	return time.Duration(now) * time.Millisecond
}

func (h *HUD) drawClock() {
	u := h.UI
	r := canvas.Rect{X: u.Size().X()/2 - 46, Y: margin - 6, W: 92, H: 32}
	u.Plate(r, backing)
	u.Center(ui.Middle(r).X(), r.Y+3, u.Say("").Clock(h.elapsed()).Done(), ui.Bold(20, ui.White))
	if h.Session.Recording() {
		u.Disc(mgl32.Vec2{r.X + r.W + 16, r.Y + 16}, 6, canvas.Fade(ui.Red, 0.5+0.5*u.Pulse(1)))
		u.Text(r.X+r.W+28, r.Y+6, "REC", ui.Bold(16, ui.White))
	}
}

func (h *HUD) drawTimeline() {
	u, demo := h.UI, h.Session.Demo
	r := canvas.Rect{X: u.Size().X()/2 - 240, Y: margin + 34, W: 480, H: 68}
	u.Plate(r, backing)
	u.Text(r.X+14, r.Y+4, u.Say("").Clock(demo.Position()).Text(" / ").Clock(demo.Length()).Done(), ui.Bold(16, ui.White))
	state := u.Say("Speed ").Float(float32(demo.Speed()), 2).Text("x").Done()
	if demo.Position() >= demo.Length() {
		state = "The end"
	} else if demo.Paused() {
		state = "Paused"
	}
	u.Right(r.X+r.W-14, r.Y+4, state, ui.Bold(16, u.Accent))
	u.Bar(canvas.Rect{X: r.X + 14, Y: r.Y + 27, W: r.W - 28, H: 5}, float32(demo.Position())/float32(max(demo.Length(), 1)), u.Accent)
	h.bareHints(r.Y+39, hint{"demopause", "Pause"}, hint{"demoseek -10", ""}, hint{"demoseek +10", "Seek"}, hint{"demospeed down", ""}, hint{"demospeed up", "Speed"})
}
