package hud

import (
	"slices"

	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/render/canvas"
)

// Seconds for which each shows.
const (
	killTime    = 8
	chatTime    = 10
	noticeTime  = 5
	refusalTime = 3
)

const (
	chatWidth  = 460
	chatBottom = gaugeTop - 76
	mostKills  = 6
	mostNotice = 3
)

// opacity fades a message out in the last half second of its time.
func (h *HUD) opacity(m *message, lasts float32) float32 {
	return min(max(2*(lasts-h.age(m.at)), 0), 1)
}

func (h *HUD) drawKills() {
	const gap = 8
	u, y := h.UI, float32(margin)
	for i := min(h.kills.len(), mostKills) - 1; i >= 0; i-- {
		kill := h.kills.get(i)
		opacity, width := h.opacity(kill, killTime), float32(gap)
		if opacity == 0 {
			continue
		}
		for _, part := range kill.parts {
			if part.text != "" {
				width += u.Measure(part.text, ui.Bold(16, ui.White)).X() + gap
			}
		}
		r := canvas.Rect{X: u.Size().X() - margin - width, Y: y, W: width, H: 25}
		if u.Fill(r, canvas.Fade(backing, opacity)); kill.mine {
			u.Outline(r, 1.5, canvas.Fade(ui.White, 0.7*opacity))
		}
		for _, part := range kill.parts {
			if part.text != "" {
				r.X = u.Left(r.X+gap, y+2, part.text, ui.Bold(16, canvas.Fade(part.color, opacity)))
			}
		}
		y += 28
	}
}

// DrawMessages draws the chat and the team's warnings. While the
// player types, there is a prompt and a line, and old chat shows again.
func (h *HUD) DrawMessages(prompt string, typed *ui.Line) {
	u := h.UI
	h.drawChat(typed != nil)
	if typed != nil {
		r := canvas.Rect{X: margin, Y: chatBottom + 6, W: chatWidth + 120, H: 32}
		u.Plate(r, canvas.Fade(ui.Ink, 0.85))
		x := u.Left(r.X+12, r.Y+4, prompt, ui.Bold(18, u.Accent)) + 8
		u.Typed(canvas.Rect{X: x, Y: r.Y + 4, W: r.X + r.W - x - 12, H: 26}, typed, ui.Plain(18, ui.White), true)
	}

	y := float32(128)
	for i := min(h.notices.len(), mostNotice) - 1; i >= 0; i-- {
		y = h.banner(y, h.notices.get(i), noticeTime)
	}
}

// DrawRefusal draws why the player's last request did nothing.
func (h *HUD) DrawRefusal() { h.banner(gaugeTop-44, &h.refusal, refusalTime) }

// banner draws a message across the middle, and returns the y below it.
func (h *HUD) banner(y float32, m *message, lasts float32) float32 {
	u, line, opacity := h.UI, m.parts[0], h.opacity(m, lasts)
	if opacity == 0 || line.text == "" {
		return y
	}
	style := ui.Bold(20, canvas.Fade(line.color, opacity))
	width := u.Measure(line.text, style).X() + 40
	u.Plate(canvas.Rect{X: (u.Size().X() - width) / 2, Y: y, W: width, H: 34}, canvas.Fade(ui.Ink, 0.7*opacity))
	u.Center(u.Size().X()/2, y+4, line.text, style)
	return y + 38
}

func (h *HUD) drawChat(all bool) {
	u, y := h.UI, float32(chatBottom)
	for i := range h.chat.len() {
		m := h.chat.get(i)
		opacity := h.opacity(m, chatTime)
		if all {
			opacity = 1
		} else if opacity == 0 {
			return
		}
		speaker, said := m.parts[0], m.parts[1]
		style := ui.Plain(18, canvas.Fade(said.color, opacity))
		indent := u.Measure(speaker.text, ui.Bold(18, ui.White)).X()
		for _, line := range slices.Backward(u.Wrap(said.text, max(chatWidth-indent, 200), style)) {
			y -= style.LineHeight()
			u.Text(margin+indent, y, line, style)
		}
		u.Text(margin, y, speaker.text, ui.Bold(18, canvas.Fade(speaker.color, opacity)))
	}
}
