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
	gaugeWidth  = 250
	gaugeHeight = 84
	gaugeTop    = canvas.Height - margin - gaugeHeight
	low         = 0.3 // share of health or ammunition that shows red
)

func (h *HUD) drawHealth() {
	u, w, e := h.UI, h.world, h.Session.Subject
	health, color := ecs.Get[components.Health](w, e), u.Accent
	if health.Share() < low {
		color = canvas.Fade(ui.Red, 0.7+0.3*u.Pulse(2))
	}
	r := canvas.Rect{X: margin, Y: gaugeTop, W: gaugeWidth, H: gaugeHeight}
	u.Plate(r, backing)
	u.Fill(canvas.Rect{X: r.X + 16, Y: r.Y + 27, W: 26, H: 8}, color)
	u.Fill(canvas.Rect{X: r.X + 25, Y: r.Y + 18, W: 8, H: 26}, color)
	u.Text(r.X+52, r.Y+4, u.Number(health.Shown()), ui.Bold(42, ui.White))
	u.Paragraph(r.X+r.W-14, r.Y+11, 112, u.Borrow(h.Session.Title(w.KindOf(e))), canvas.Style{Size: 16, Color: ui.Steel, Align: canvas.Right})
	bar := canvas.Rect{X: r.X + 16, Y: r.Y + 58, W: r.W - 32, H: 9}
	u.Bar(bar, health.Share(), color)

	// The rest is sent only to its owner.
	if e != h.Session.Avatar {
		return
	}
	if stamina := ecs.Get[game.Stamina](w, e); stamina != nil {
		bar.Y, bar.H = bar.Y+13, 4
		u.Bar(bar, 1-float32(stamina.Used)/float32(stamina.Most), ui.Steel)
	}
	h.drawConditions(mgl32.Vec2{r.X, r.Y - 30})
}

// chip draws a short label, and moves a pen past it.
func (h *HUD) chip(pen *mgl32.Vec2, text string, color mgl32.Vec4) {
	style := ui.Bold(16, color)
	r := canvas.Rect{X: pen.X(), Y: pen.Y(), W: h.UI.Measure(text, style).X() + 20, H: 25}
	h.UI.Plate(r, backing)
	h.UI.Text(r.X+10, r.Y+2, text, style)
	pen[0] += r.W + 5
}

func (h *HUD) drawConditions(pen mgl32.Vec2) {
	u, w, e := h.UI, h.world, h.Session.Subject
	if alien := ecs.Get[game.Alien](w, e); alien != nil {
		if alien.Healing > 1 {
			h.chip(&pen, u.Say("Healing ×").Int(int(alien.Healing)).Done(), ui.Green)
		}
		if alien.Boosted {
			h.chip(&pen, u.Say("Venom ").Int(int(max(alien.BoostEnds.Sub(h.Session.Now), 0).Seconds())).Text(" s").Done(), ui.Gold)
		}
	}
	if human := ecs.Get[game.Human](w, e); human != nil {
		if kit := ecs.Get[game.Medkit](w, e); kit.Owed > 0 {
			h.chip(&pen, "Healing", ui.Green)
		} else if kit.Carried {
			h.chip(&pen, u.Say(h.Keys.For("medkit")).Text("  Medkit").Done(), ui.White)
		}
		if human.Grenade != ecs.NoKind {
			h.chip(&pen, u.Say(h.Keys.For("throw")).Text("  ").Bytes(h.Session.Title(human.Grenade)).Done(), ui.White)
		}
		if pack := ecs.OfKind[game.Thruster](w, human.Pack); pack != nil {
			h.chip(&pen, u.Say("Fuel ").Int(int(100-100*float32(human.FuelUsed)/float32(pack.Fuel))).Text("%").Done(), ui.Blue)
		}
		if ecs.Get[game.Poison](w, e).Poisoned {
			h.chip(&pen, "Poisoned", ui.Red)
		}
	}
	if ecs.Get[components.Mover](w, e).Slowed > 0 {
		h.chip(&pen, "Slowed", ui.Amber)
	}
}

// follower returns the player's ghost if that follows the Subject, or else nil.
func (h *HUD) follower() *game.Ghost {
	s := h.Session
	if spectator := ecs.Get[components.Spectator](h.world, s.Avatar); spectator == nil || spectator.Following != s.Subject {
		return nil
	}
	return ecs.Get[game.Ghost](h.world, s.Avatar)
}

// ammunition returns the Subject's. A follower's ghost is told it.
func (h *HUD) ammunition() (ammo, clips int, known bool) {
	s := h.Session
	if slot := ecs.Get[components.Arsenal](h.world, s.Subject).Slot(s.Held()); slot != nil {
		return int(slot.Ammo), int(slot.Clips), true
	}
	if ghost := h.follower(); ghost != nil {
		return int(ghost.Ammo), int(ghost.Clips), true
	}
	return 0, 0, false
}

func (h *HUD) drawWeapon() {
	u, s := h.UI, h.Session
	weapon, title := ecs.OfKind[components.Weapon](h.world, s.Held()), u.Borrow(s.Title(s.Held()))
	if weapon == nil || title == "" && weapon.Clip == 0 {
		return
	} else if title == "" {
		title = "Barbs"
	}
	r := canvas.Rect{X: u.Size().X() - margin - gaugeWidth, Y: gaugeTop, W: gaugeWidth, H: gaugeHeight}
	ammo, clips, known := h.ammunition()
	if weapon.Clip == 0 || !known {
		r.Y, r.H = r.Y+r.H-40, 40
		u.Plate(r, backing)
		u.Center(ui.Middle(r).X(), r.Y+7, title, ui.Bold(20, ui.White))
		return
	}

	u.Plate(r, backing)
	share, color, right := float32(ammo)/float32(weapon.Clip), u.Accent, r.X+r.W-16
	if share < low {
		color = ui.Red
	}
	if weapon.Clips > 0 {
		right = u.Right(right, r.Y+23, u.Say(" / ").Int(clips*int(weapon.Clip)).Done(), ui.Bold(20, ui.Grey))
	}
	left := u.Right(right, r.Y+4, u.Number(ammo), ui.Bold(42, ui.White))
	if arsenal := ecs.Get[components.Arsenal](h.world, s.Subject); arsenal.Reloading {
		title, color = "Reloading", ui.Gold
		share = 1 - float32(arsenal.Cooldown)/float32(max(weapon.Reload+weapon.Raise, 1))
	}
	u.Paragraph(r.X+16, r.Y+11, left-r.X-24, title, ui.Plain(16, ui.Steel))
	u.Bar(canvas.Rect{X: r.X + 16, Y: r.Y + 58, W: r.W - 32, H: 9}, share, color)
}
