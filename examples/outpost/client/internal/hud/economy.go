package hud

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/render/canvas"
)

// Money returns credits as a side counts them: aliens have evolution points.
func Money(u *ui.UI, w *ecs.World, side uint8, credits int) string {
	if side != game.Aliens {
		return u.Number(credits)
	}
	each := max(int(ecs.Resource[game.Evolution](w).CreditsPerPoint), 1)
	if tenths := credits * 10 / each; tenths%10 != 0 {
		return u.Say("").Float(float32(tenths)/10, 1).Done()
	}
	return u.Number(credits / each)
}

// Currency returns what a side calls its credits.
func Currency(side uint8) string {
	if side == game.Aliens {
		return "evolution points"
	}
	return "credits"
}

// means is what a player and their team can spend.
type means struct {
	credits, free, queued int32
	momentum, unlocked    float32
}

// means returns the shown side's. A team's members are sent them, and so is a spectator who follows a team of bots.
func (h *HUD) means() (m means, known bool) {
	s := h.Session
	if economy := game.EconomyOf(h.world, s.ShownSide()); economy != nil {
		m = means{free: economy.Free(), queued: economy.Queued, momentum: economy.Momentum, unlocked: economy.Unlocked}
		if p := ecs.Get[game.Player](h.world, cmp.Or(game.PlayerOf(h.world, s.Subject), s.Player)); p != nil {
			m.credits = p.Credits
		}
		return m, true
	}
	if ghost := h.follower(); ghost != nil && ghost.Briefed {
		return means{credits: ghost.Credits, free: ghost.BuildPoints, momentum: ghost.Momentum, unlocked: ghost.Unlocked}, true
	}
	return m, false
}

// drawEconomy shows credits, build points and momentum.
func (h *HUD) drawEconomy() {
	u, side := h.UI, h.Session.ShownSide()
	means, known := h.means()
	if !known {
		return
	}
	width := mgl32.Clamp(u.Size().X()-2*(gaugeWidth+margin+10), 360, 500)
	r := canvas.Rect{X: (u.Size().X() - width) / 2, Y: gaugeTop, W: width, H: gaugeHeight}
	u.Plate(r, backing)
	r = canvas.Rect{X: r.X + 16, Y: r.Y + 5, W: r.W - 32}

	x := u.Left(r.X, r.Y, Money(u, h.world, side, int(means.credits)), ui.Bold(24, ui.Gold))
	u.Text(x+6, r.Y+8, Currency(side), ui.Plain(16, ui.Steel))
	x = u.Right(r.X+r.W, r.Y+8, "build points", ui.Plain(16, ui.Steel))
	if means.queued > 0 {
		x = u.Right(x-5, r.Y+8, u.Say("+").Int(int(means.queued)).Done(), ui.Plain(16, ui.Grey))
	}
	color := ui.White
	if means.free < 0 {
		color = ui.Red
	}
	u.Right(x-6, r.Y, u.Number(int(means.free)), ui.Bold(24, color))
	h.drawMomentum(canvas.Rect{X: r.X, Y: r.Y + 36, W: r.W, H: 8}, side, means)
}

// drawMomentum has a notch for each threshold, and names what the next one unlocks.
func (h *HUD) drawMomentum(bar canvas.Rect, side uint8, means means) {
	u, items := h.UI, h.Session.Catalogue(side).Items
	most := max(ecs.Resource[game.Momentum](h.world).Most, 1)
	u.Bar(bar, means.momentum/most, u.Accent)
	var next float32
	for _, kind := range items {
		unlock, color := ecs.OfKind[game.Item](h.world, kind).Unlock, ui.Green
		if unlock > means.unlocked {
			if color = ui.Grey; next == 0 || unlock < next {
				next = unlock
			}
		}
		if unlock > 0 {
			u.Fill(canvas.Rect{X: bar.X + bar.W*min(unlock/most, 1) - 1.5, Y: bar.Y - 3, W: 3, H: bar.H + 6}, color)
		}
	}

	y := bar.Y + 15
	left := u.Left(bar.X, y, u.Say("Momentum ").Int(int(means.momentum)).Done(), ui.Bold(16, u.Accent))
	if next == 0 {
		u.Right(bar.X+bar.W, y, "All unlocked", ui.Plain(16, ui.Green))
		return
	}
	style, separator := ui.Plain(16, ui.Grey), ": "
	text := u.Say("At ").Int(int(next))
	for _, kind := range items {
		if ecs.OfKind[game.Item](h.world, kind).Unlock == next {
			fitted := text.Done()
			if u.Measure(text.Text(separator).Bytes(h.Session.Title(kind)).Done(), style).X() > bar.X+bar.W-left-24 {
				u.Right(bar.X+bar.W, y, u.Say(fitted).Text("…").Done(), style)
				return
			}
			separator = ", "
		}
	}
	u.Right(bar.X+bar.W, y, text.Done(), style)
}
