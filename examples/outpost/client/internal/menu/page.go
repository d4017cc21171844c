package menu

import (
	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
)

func (m *Menu) drawPageButtons(column *ui.Column) {
	label := "Play"
	if m.Reason != "" {
		label = "Try again"
	}
	if m.UI.Button(column.Row(rowHeight), label) {
		m.joinPageServer("")
	}
	if m.UI.Button(column.Row(rowHeight), "Join with a password") {
		m.Open(Join)
	}
}

// drawPassword is a page's form of the menu Join.
func (m *Menu) drawPassword() {
	u := m.UI
	password := &m.joining.password
	column := ui.Column{Rect: u.Window("Join with a password", 640, 92+2*(rowHeight+6)), Gap: 6}
	entered := m.field(column.Row(rowHeight), "Password", password) && u.Key != "mouse1"
	row := column.Row(rowHeight)
	if u.Button(ui.Part(row, 0, 2, 6), "Join") || entered {
		m.joinPageServer(password.String())
	}
	if u.Button(ui.Part(row, 1, 2, 6), "Back") {
		m.back()
	}
}

func (m *Menu) joinPageServer(password string) {
	m.run("connect " + console.Quote(m.PageServer) + " " + console.Quote(password))
}
