package menu

import (
	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/render/canvas"
)

const (
	rowHeight = 44
	mostDemos = 10
)

// Title draws the game's name down the left of the screen, and returns the room below it.
func Title(u *ui.UI) ui.Column {
	shade, none := canvas.Fade(ui.Ink, 0.94), canvas.Fade(ui.Ink, 0)
	u.Fill(canvas.Rect{W: 400, H: canvas.Height}, shade)
	u.Gradient(canvas.Rect{X: 400, W: 220, H: canvas.Height}, shade, none, shade, none)
	u.Text(60, 56, "OUTPOST", ui.Bold(72, ui.White))
	x := u.Left(64, 144, "Aliens", ui.Bold(20, ui.Amber))
	x = u.Left(x, 144, " against ", ui.Plain(20, ui.Grey))
	u.Text(x, 144, "humans", ui.Bold(20, ui.Blue))
	return ui.Column{Rect: canvas.Rect{X: 64, Y: 204, W: 336, H: 480}, Gap: 6}
}

func (m *Menu) drawMain() {
	u, s := m.UI, m.session
	column := Title(u)
	button := func(label string) bool { return u.Button(column.Row(rowHeight), label) }
	switch {
	case s != nil:
		m.drawMatchButtons(&column)
	case m.PageServer != "":
		m.drawPageButtons(&column)
	default:
		if button("Play against bots") {
			m.run("play")
		}
		if button("Host a game") {
			m.run("listen")
		}
		if button("Join a server") {
			m.Open(Join)
		}
	}
	if s == nil && button("Watch a demo") {
		m.Open(Demos)
	}
	if button("Settings") {
		m.Open(Options)
	}
	if button("Controls") {
		m.Open(Controls)
	}
	if s != nil && button("Leave") {
		m.run("disconnect")
	}
	if m.PageServer == "" && button("Quit") {
		m.run("quit")
	}
	if s == nil && m.Reason != "" {
		m.drawReason()
	}
}

func (m *Menu) drawMatchButtons(column *ui.Column) {
	u, s := m.UI, m.session
	if u.Button(column.Row(rowHeight), "Resume") {
		m.Close()
	}
	if m.Fits(Team) && u.Button(column.Row(rowHeight), "Change team") {
		m.Open(Team)
	}
	if s.Recording() {
		if u.Button(column.Row(rowHeight), "Stop recording") {
			m.run("stoprecord")
		}
	} else if s.Demo == nil && u.Button(column.Row(rowHeight), "Record a demo") {
		m.run("record")
	}
}

func (m *Menu) drawReason() {
	const left, padding = 440, 20
	u, style := m.UI, ui.Plain(20, ui.White)
	r := canvas.Rect{X: left, W: min(u.Size().X()-left-40, 780)}
	r.H = 2*padding + style.LineHeight()*float32(len(u.Wrap(m.Reason, r.W-2*padding, style)))
	r.Y = max(canvas.Height-48-r.H, 0)
	u.Fill(r, canvas.Fade(ui.Ink, 0.92))
	u.Fill(canvas.Rect{X: r.X, Y: r.Y, W: 4, H: r.H}, ui.Red)
	u.Paragraph(r.X+padding, r.Y+padding, r.W-2*padding, m.Reason, style)
}

func (m *Menu) drawDemos() {
	u, demos := m.UI, m.demos[:min(len(m.demos), mostDemos)]
	more := len(m.demos) - len(demos)
	rows := max(len(demos), 1) + min(more, 1) + 1
	column := ui.Column{Rect: u.Window("Watch a demo", 640, 92+float32(rows)*(rowHeight+6)), Gap: 6}
	if len(demos) == 0 {
		u.Text(column.X, column.Row(rowHeight).Y, "There are none yet. Record one from the menu of a match.", ui.Plain(18, ui.Grey))
	}
	for _, name := range demos {
		if u.Button(column.Row(rowHeight), name) {
			m.run("demo " + console.Quote(name))
		}
	}
	if more > 0 {
		note := u.Say("").More(more).Text(". In the console, demo NAME plays any.").Done()
		u.Text(column.X, column.Row(rowHeight).Y+10, note, ui.Plain(18, ui.Grey))
	}
	if u.Button(column.Row(rowHeight), "Back") {
		m.back()
	}
}
