package hud

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/render/canvas"
)

const (
	radarSide  = 168
	radarRange = 1200 // from its middle to an edge
	radarScale = radarSide / 2.0 / radarRange
)

var radarFrame = canvas.Rect{X: margin, Y: margin, W: radarSide, H: radarSide}

// onRadar returns where a point of the world is on the radar, whose top is +y.
func (h *HUD) onRadar(point mgl32.Vec3) mgl32.Vec2 {
	offset := point.Sub(h.Show.Camera.Position).Mul(radarScale)
	return ui.Middle(radarFrame).Add(mgl32.Vec2{offset.X(), -offset.Y()})
}

// onRim is onRadar, but keeps what is out of range at the edge, in its direction.
func (h *HUD) onRim(point mgl32.Vec3) mgl32.Vec2 {
	offset := h.onRadar(point).Sub(ui.Middle(radarFrame))
	beyond := max(mgl32.Abs(offset.X()), mgl32.Abs(offset.Y())) / (radarSide/2 - 9)
	return ui.Middle(radarFrame).Add(offset.Mul(1 / max(beyond, 1)))
}

// drawRadar shows the floor plan, the team, known bases, and the enemies that a radar pack finds.
// It leaves out other enemies, though the client may have been sent some that are round a corner.
func (h *HUD) drawRadar() {
	u, s := h.UI, h.Session
	u.Fill(radarFrame, canvas.Fade(ui.Ink, 0.65))
	u.Clip(radarFrame)
	if chart := h.Chart; chart != nil {
		corner, size := h.onRadar(mgl32.Vec3{chart.bounds.Min.X(), chart.bounds.Max.Y()}), chart.bounds.Size().Mul(radarScale)
		u.Image(canvas.Rect{X: corner.X(), Y: corner.Y(), W: size.X(), H: size.Y()}, chart.picture, canvas.Fade(ui.Steel, 0.42))
	}
	for table := range h.bodies.Tables() {
		for i, e := range table.Entities {
			if side := table.Team[i].Side; e != s.Subject && (s.Side == game.Neutral || side == s.Side) && components.Living(h.world, e) {
				h.blip(table.Transform[i].Position, table.Buildable != nil, SideColor(side))
			}
		}
	}
	if human := ecs.Get[game.Human](h.world, s.Subject); human != nil {
		if scanner := ecs.OfKind[game.Scanner](h.world, human.Pack); scanner != nil {
			u.Arc(ui.Middle(radarFrame), scanner.Range*radarScale, 0, 360, 1, canvas.Fade(ui.Red, 0.4))
		}
		for _, blip := range human.Blips.Items() {
			h.blip(blip.At, blip.Structure, ui.Red)
		}
	}
	h.drawBases()

	middle := ui.Middle(radarFrame)
	ahead := components.Unit(mgl32.Vec3{h.Show.Camera.Forward.X(), -h.Show.Camera.Forward.Y()}).Vec2()
	aside := mgl32.Vec2{ahead.Y(), -ahead.X()}
	u.Polygon(canvas.Fade(ui.White, 0.12), middle, middle.Add(ahead.Mul(36)).Add(aside.Mul(30)), middle.Add(ahead.Mul(46)), middle.Add(ahead.Mul(36)).Sub(aside.Mul(30)))
	u.Polygon(ui.White, middle.Add(ahead.Mul(8)), middle.Sub(ahead.Mul(4)).Add(aside.Mul(4.5)), middle.Sub(ahead.Mul(4)).Sub(aside.Mul(4.5)))
	u.Unclip()
	u.Outline(radarFrame, 1.5, canvas.Fade(u.Accent, 0.5))
}

func (h *HUD) blip(position mgl32.Vec3, building bool, color mgl32.Vec4) {
	if at := h.onRadar(position); !radarFrame.Contains(at) {
		return
	} else if building {
		h.UI.Fill(canvas.Rect{X: at.X() - 2, Y: at.Y() - 2, W: 4, H: 4}, canvas.Fade(color, 0.85))
	} else {
		h.UI.Disc(at, 3.5, color)
	}
}

func (h *HUD) drawBases() {
	u := h.UI
	if bases := game.BasesOf(h.world, h.Session.ShownSide()); bases != nil {
		for _, base := range bases.Own.Items() {
			u.Arc(h.onRim(base.Center), 6, 0, 360, 2, u.Accent)
		}
		for _, base := range bases.Enemy.Items() {
			u.Arc(h.onRim(base.Center), 6, 0, 360, 2, ui.Red)
		}
	}
	for i := range h.alarms.len() {
		if alarm := h.alarms.get(i); h.age(alarm.at) < alarmTime {
			u.Arc(h.onRim(alarm.place), 6+10*u.Pulse(2), 0, 360, 2.5, ui.Red)
		}
	}
}
