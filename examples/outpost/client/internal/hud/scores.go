package hud

import (
	"cmp"
	"slices"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/render/canvas"
)

const (
	scoreRow      = 27
	mostScoreRows = 14
	scoreColumn   = 58
)

func (h *HUD) listenForPings() {
	c := h.Session.Client
	netsync.OnEvent(c, func(e ecs.Entity, ping game.Pinged) { h.pings[e] = int(ping.Milliseconds) })
	c.OnLeave(func(e ecs.Entity, _ bool) { delete(h.pings, e) })
}

// ranked returns a side's players, best first. They hold until it is called again.
func (h *HUD) ranked(side uint8) []ecs.Entity {
	h.rows = h.rows[:0]
	for e := range game.Players(h.world) {
		if components.SideOf(h.world, e) == side {
			h.rows = append(h.rows, e)
		}
	}
	slices.SortFunc(h.rows, func(a, b ecs.Entity) int {
		return cmp.Or(cmp.Compare(ecs.Get[components.Client](h.world, b).Score, ecs.Get[components.Client](h.world, a).Score), cmp.Compare(a, b))
	})
	return h.rows
}

// DrawScores draws the scoreboard, which is also the end screen once the match is over.
func (h *HUD) DrawScores() {
	u, s := h.UI, h.Session
	rows := min(max(len(h.ranked(game.Aliens)), len(h.ranked(game.Humans)), 4), mostScoreRows)
	height := float32(168 + rows*scoreRow)
	if s.Match.Over {
		h.drawResult((canvas.Height - height) / 2)
	}
	r := u.Window(u.Say("Scores on ").Bytes(s.Match.Map.Bytes()).Done(), 1100, height)
	u.Right(r.X+r.W, r.Y-48, u.Say("").Clock(h.elapsed()).Done(), ui.Bold(20, ui.Steel))
	h.drawTeam(ui.Part(r, 0, 2, 24), game.Aliens, rows)
	h.drawTeam(ui.Part(r, 1, 2, 24), game.Humans, rows)

	if spectators := h.ranked(game.Neutral); len(spectators) > 0 {
		h.drawSpectators(r, spectators)
	}
}

// drawSpectators names as many as fit on the last line of a rectangle, and counts the rest.
func (h *HUD) drawSpectators(r canvas.Rect, spectators []ecs.Entity) {
	const gap, roomForCount = 14, 120
	u, style := h.UI, ui.Plain(16, ui.Grey)
	y := r.Y + r.H - 14
	x := u.Left(r.X, y, "Watching:", style) + gap
	for i, e := range spectators {
		name := u.Borrow(h.Session.Name(e))
		if x+u.Measure(name, style).X() > r.X+r.W-roomForCount {
			u.Text(x, y, u.Say("").More(len(spectators)-i).Done(), style)
			return
		}
		x = u.Left(x, y, name, style) + gap
	}
}

func (h *HUD) drawResult(above float32) {
	u, s := h.UI, h.Session
	winner := s.Match.Winner
	u.Fill(u.Screen(), canvas.Fade(ui.Ink, 0.55))
	text := u.Say(SideTitle(winner)).Text(" win").Done()
	switch {
	case winner == game.Neutral:
		text = "A draw"
	case winner == s.Side:
		text = u.Say("Victory! ").Text(text).Done()
	case s.Side != game.Neutral:
		text = u.Say("Defeat. ").Text(text).Done()
	}
	h.headline(max(above-92, 2), text, ui.Bold(56, SideColor(winner)))
	if s.Demo == nil {
		h.headline(canvas.Height-above+16, "The next match starts in a moment", ui.Plain(20, ui.Steel))
	}
}

func (h *HUD) drawTeam(r canvas.Rect, side uint8, rows int) {
	u, s, players := h.UI, h.Session, h.ranked(side)
	figures := func(y float32, style canvas.Style, texts ...string) {
		for i, text := range texts {
			u.Right(r.X+r.W-8-scoreColumn*float32(len(texts)-1-i), y, text, style)
		}
	}
	u.Text(r.X+8, r.Y, u.Say(SideTitle(side)).Text(" (").Int(len(players)).Text(")").Done(), ui.Bold(24, SideColor(side)))
	figures(r.Y+8, ui.Plain(16, ui.Grey), "Score", "Kills", "Died", "Ping")

	// In a long list, the last row counts the rest, and the viewer takes the one above.
	if len(players) > rows {
		rows--
		u.Text(r.X+8, r.Y+41+scoreRow*float32(rows), u.Say("").More(len(players)-rows).Done(), ui.Plain(16, ui.Grey))
	}
	if own := slices.Index(players, s.Player); own >= rows {
		players[rows-1] = s.Player
	}
	for i, e := range players[:min(len(players), rows)] {
		row := canvas.Rect{X: r.X, Y: r.Y + 38 + scoreRow*float32(i), W: r.W, H: scoreRow - 2}
		if u.Fill(row, canvas.Fade(SideColor(side), 0.09)); e == s.Player {
			u.Outline(row, 1.5, SideColor(side))
		}
		client, player, ping := ecs.Get[components.Client](h.world, e), ecs.Get[game.Player](h.world, e), "bot"
		if !client.Bot {
			ping = u.Number(h.pings[e])
		}
		figures(row.Y+1, ui.Plain(18, ui.White), u.Number(int(client.Score)), u.Number(int(player.Kills)), u.Number(int(player.Deaths)), ping)
		row.W -= 4*scoreColumn + 4
		u.Clip(row)
		x := u.Left(row.X+8, row.Y+1, u.Borrow(client.Name.Bytes()), ui.Plain(18, ui.White))
		u.Text(x+10, row.Y+3, u.Borrow(s.Title(player.Class)), ui.Plain(16, ui.Grey))
		u.Unclip()
	}
}
