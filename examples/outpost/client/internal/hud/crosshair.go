package hud

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/show"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/render/canvas"
)

// Seconds for which each shows.
const (
	hitTime   = 0.35
	woundTime = 1.2
	payTime   = 1.5
)

const sightRange = 4000

// wound is damage that came from a direction in the world.
type wound struct {
	from mgl32.Vec3
	at   float64
}

// blows is the damage that the player has lately dealt and taken.
type blows struct {
	hitAt, paidAt float64 // 0 for never
	fatal         bool
	paid          int
	wounds        recent[wound]
}

func (h *HUD) listenForBlows() {
	c := h.Session.Client
	netsync.OnEvent(c, func(e ecs.Entity, mark components.HitMark) {
		if h.concerns(e) {
			if h.age(h.hitAt) > 0.05 {
				h.Sound(assets.CueHitMark)
			}
			h.hitAt, h.fatal = h.UI.Seconds, mark.Fatal || h.fatal && h.age(h.hitAt) < hitTime
		}
	})
	netsync.OnEvent(c, func(e ecs.Entity, wounded components.Wounded) {
		if h.concerns(e) {
			h.wounds.add(wound{wounded.Direction.Mul(-1), h.UI.Seconds})
		}
	})
	netsync.OnEvent(c, func(e ecs.Entity, paid game.Paid) {
		if h.concerns(e) {
			h.paidAt, h.paid = h.UI.Seconds, int(paid.Credits)
		}
	})
}

// concerns reports whether an owner's event is for this viewer. A server's demo has everyone's.
func (h *HUD) concerns(e ecs.Entity) bool {
	s := h.Session
	return s.Avatar != ecs.None || s.Subject != ecs.None && (e == s.Subject || e == game.PlayerOf(h.world, s.Subject))
}

func (h *HUD) drawCrosshair() {
	u, s := h.UI, h.Session
	body, t := ecs.Get[components.Body](h.world, s.Subject), ecs.Get[components.Transform](h.world, s.Subject)
	eye, space := body.EyeAt(t), components.SpaceOf(h.world)
	space.Index()
	sighted := space.Trace(components.Sweep{From: eye, To: eye.Add(h.Show.Camera.Forward.Mul(sightRange)), Ignore: s.Subject})
	middle := u.Size().Mul(0.5)
	if !h.Show.FirstPerson {
		middle, _ = h.Show.Scene.Project(sighted.Position, u.Size())
	}

	color := canvas.Fade(ui.White, 0.9)
	if components.Living(h.world, sighted.Entity) {
		if color = ui.Red; components.Friends(h.world, s.Subject, sighted.Entity) {
			color = ui.Green
		}
	}
	// Many aliens are red, so the sights have a dark edge and a white middle.
	h.drawSights(middle, 4.5, backing)
	h.drawSights(middle, 2, color)
	u.Disc(middle, 3.2, backing)
	u.Disc(middle, 2, ui.White)
	if charge := max(show.Charge(h.world, s.Subject), h.Pilot.Dismantled); charge > 0 {
		u.Arc(middle, 30, 0, 360, 4, backing)
		u.Arc(middle, 30, 0, 360*charge, 4, ui.Gold)
	}
	h.drawHits(middle)
	h.drawWounds()
}

// drawSights opens as wide as the weapon spreads.
func (h *HUD) drawSights(middle mgl32.Vec2, width float32, color mgl32.Vec4) {
	u := h.UI
	weapon := ecs.OfKind[components.Weapon](h.world, h.Session.Held())
	if weapon == nil || h.Session.ShownSide() == game.Aliens {
		u.Arc(middle, 12, 50, 130, width, color)
		u.Arc(middle, 12, 230, 310, width, color)
		return
	}
	tangent := func(degrees float32) float32 { return float32(math.Tan(float64(mgl32.DegToRad(degrees)))) }
	gap := max(tangent(weapon.Spread)/tangent(h.Show.Camera.FOV/2)*canvas.Height/2*0.7, 6)
	for _, way := range [...]mgl32.Vec2{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		u.Line(middle.Add(way.Mul(gap)), middle.Add(way.Mul(gap+8)), width, color)
	}
}

func (h *HUD) drawHits(middle mgl32.Vec2) {
	u := h.UI
	if left := 1 - h.age(h.hitAt)/hitTime; h.hitAt > 0 && left > 0 {
		color, reach := ui.White, float32(16)
		if h.fatal {
			color, reach = ui.Red, 22
		}
		for _, way := range [...]mgl32.Vec2{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
			u.Line(middle.Add(way.Mul(9)), middle.Add(way.Mul(reach)), 2.5, canvas.Fade(color, left))
		}
	}
	if left := 1 - h.age(h.paidAt)/payTime; h.paidAt > 0 && left > 0 {
		sign, color := "+", ui.Gold
		if h.paid < 0 {
			sign, color = "", ui.Red
		}
		amount := Money(u, h.world, h.Session.ShownSide(), h.paid)
		u.Text(middle.X()+40, middle.Y()-50+20*left, u.Say(sign).Text(amount).Done(), ui.Bold(20, canvas.Fade(color, min(2*left, 1))))
	}
}

// drawWounds points at where damage came from: up is ahead.
func (h *HUD) drawWounds() {
	u, camera := h.UI, &h.Show.Camera
	right := components.Unit(camera.Forward.Cross(camera.Up))
	ahead := camera.Up.Cross(right)
	for i := range h.wounds.len() {
		w := h.wounds.get(i)
		left := 1 - h.age(w.at)/woundTime
		if left <= 0 || w.from == (mgl32.Vec3{}) {
			continue
		}
		bearing, _ := components.Angles(mgl32.Vec3{w.from.Dot(ahead), w.from.Dot(right)})
		u.Arc(u.Size().Mul(0.5), 130, bearing-22, bearing+22, 8, canvas.Fade(ui.Red, 0.6*left))
		u.Arc(u.Size().Mul(0.5), 140, bearing-6, bearing+6, 8, canvas.Fade(ui.Red, 0.6*left))
	}
}
