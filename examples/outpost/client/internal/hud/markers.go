package hud

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/render/canvas"
)

const (
	nameRange   = 700
	healthRange = 450
	alarmTime   = 8
	metre       = 32
)

// drawMarkers labels things in the world: teammates, buildings that need care, and bases under attack.
func (h *HUD) drawMarkers() {
	s, camera := h.Session, h.Show.Camera.Position
	h.tags = h.tags[:0]
	for table := range h.bodies.Tables() {
		for i, e := range table.Entities {
			t, side := &table.Transform[i], table.Team[i].Side
			distance := t.Position.Sub(camera).Len()
			if e == s.Subject || distance > nameRange || !components.Living(h.world, e) || s.ShownSide() != game.Neutral && side != s.ShownSide() {
				continue
			}
			above := t.Position.Add(t.Up.Mul(table.Body[i].Box().Max.Z() + 8))
			at, ahead := h.Show.Scene.Project(above, h.UI.Size())
			if !ahead || !components.SpaceOf(h.world).Sees(camera, above) {
				continue
			}
			if table.Buildable == nil {
				color := canvas.Fade(SideColor(side), min(3*(1-distance/nameRange), 0.9))
				h.tag(at, h.UI.Borrow(s.Name(game.PlayerOf(h.world, e))), ui.Plain(16, color))
			} else if distance < healthRange {
				h.markBuilding(e, &table.Buildable[i], at)
			}
		}
	}
	for i := range h.alarms.len() {
		if alarm := h.alarms.get(i); h.age(alarm.at) < alarmTime {
			h.markAlarm(alarm.place)
		}
	}
}

// tag draws a name above a point, and above any other that it would cover.
func (h *HUD) tag(at mgl32.Vec2, name string, style canvas.Style) {
	const height = 18
	width := h.UI.Measure(name, style).X() + 6
	r := canvas.Rect{X: at.X() - width/2, Y: at.Y() - height, W: width, H: height}
	covers := func(other canvas.Rect) bool {
		return r.X < other.X+other.W && other.X < r.X+r.W && mgl32.Abs(r.Y-other.Y) < height-1
	}
	for range h.tags { // each is passed at most once
		if i := slices.IndexFunc(h.tags, covers); i >= 0 {
			r.Y = h.tags[i].Y - height
		}
	}
	h.tags = append(h.tags, r)
	h.UI.Center(at.X(), r.Y, name, style)
}

func (h *HUD) markBuilding(e ecs.Entity, b *components.Buildable, at mgl32.Vec2) {
	u, share := h.UI, ecs.Get[components.Health](h.world, e).Share()
	color, note := ui.Green, ""
	switch {
	case b.Marked:
		color, note = ui.Amber, "Marked"
	case b.Stage == components.StageConstructing:
		color, note = u.Accent, u.Say("").Int(int(100*b.Progress())).Text("%").Done()
	case !b.Powered:
		color, note = ui.Grey, "No power"
	case share < low:
		color = ui.Red
	case share > 0.99 && h.Session.Tool() == nil:
		return
	}
	u.Bar(canvas.Rect{X: at.X() - 26, Y: at.Y() - 5, W: 52, H: 5}, share, color)
	u.Center(at.X(), at.Y()-27, note, ui.Bold(16, color))
}

func (h *HUD) markAlarm(place mgl32.Vec3) {
	u := h.UI
	at, ahead := h.Show.Scene.Project(place, u.Size())
	if !ahead {
		return
	}
	color := canvas.Fade(ui.Red, 0.6+0.4*u.Pulse(2))
	u.Polygon(color, at.Add(mgl32.Vec2{0, -16}), at.Add(mgl32.Vec2{16, 12}), at.Add(mgl32.Vec2{-16, 12}))
	u.Center(at.X(), at.Y()-10, "!", canvas.Style{Font: canvas.Bold, Size: 18, Color: ui.Ink})
	u.Center(at.X(), at.Y()+14, u.Say("").Int(int(place.Sub(h.Show.Camera.Position).Len()/metre)).Text(" m").Done(), ui.Bold(16, color))
}
