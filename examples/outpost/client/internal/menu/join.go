package menu

import (
	"cmp"
	"strings"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/render/canvas"
)

const (
	serversOnAPage = 7
	serverHeight   = 36
	// The widgets before the list, in the order that they are drawn.
	addressWidget, passwordWidget = 0, 1
)

// ServerList is the outcome of the last search for servers.
type ServerList struct {
	Servers   []join.Listing
	Searching bool
	Problem   string
}

type joinForm struct {
	address, password, directory ui.Line
	page                         int
	note                         string // in place of the list's problem
}

func (m *Menu) enterJoin() {
	f := &m.joining
	*f = joinForm{address: ui.Line{Limit: 255}, password: ui.Line{Limit: 255, Secret: true}, directory: ui.Line{Limit: 255}}
	f.address.Set(m.Settings.Server.Get())
	f.directory.Set(m.Settings.Directory.Get())
	m.UI.Focus(addressWidget)
	m.FindServers()
}

func (m *Menu) drawJoin() {
	u := m.UI
	f := &m.joining
	column := ui.Column{Rect: u.Window("Join a server", 940, 676), Gap: 6}
	byKey := u.Key != "mouse1" // a click only chooses a field
	enteredAddress := m.field(column.Row(rowHeight), "Address", &f.address)
	enteredPassword := m.field(column.Row(rowHeight), "Password", &f.password)
	if m.field(column.Row(rowHeight), "Directory", &f.directory) && byKey {
		m.refreshServers()
	}
	pages := m.drawServers(&column)
	m.drawJoinNote(column.Row(44))

	row := column.Row(rowHeight)
	button := func(place int, label string) bool { return u.Button(ui.Part(row, place, 5, 6), label) }
	if button(0, "Join") || byKey && (enteredAddress || enteredPassword) {
		m.joinTyped()
	}
	if button(1, "Quick match") && m.saveDirectory() {
		m.quickMatch()
	}
	if button(2, "Refresh") {
		m.refreshServers()
	}
	if pages > 1 && button(3, u.Say("Page ").Int(f.page+1).Text(" of ").Int(pages).Done()) {
		f.page = (f.page + 1) % pages
	}
	if button(4, "Back") {
		m.back()
	}
}

// drawServers returns how many pages there are.
func (m *Menu) drawServers(column *ui.Column) (pages int) {
	u := m.UI
	f := &m.joining
	servers := m.Servers.Servers
	pages = max((len(servers)+serversOnAPage-1)/serversOnAPage, 1)
	f.page = min(f.page, pages-1)
	drawServerRow(u, column.Row(28), [4]string{"Name", "Map", "Players", "Ping"}, ui.Plain(16, ui.Grey))
	for i := f.page * serversOnAPage; i < (f.page+1)*serversOnAPage; i++ {
		row := column.Row(serverHeight)
		if i == 0 && len(servers) == 0 && !m.Servers.Searching {
			u.Text(row.X+16, row.Y+6, "No server has answered.", ui.Plain(18, ui.Grey))
		}
		if i >= len(servers) {
			continue
		}
		if _, chosen := u.Tile(row); chosen {
			m.chooseServer(servers[i])
		}
		style := ui.Plain(18, ui.White)
		if servers[i].Draining || servers[i].Ping == 0 {
			style.Color = ui.Grey
		}
		drawServerRow(u, row, describeServer(u, servers[i]), style)
	}
	return pages
}

func describeServer(u *ui.UI, server join.Listing) [4]string {
	name := server.Name
	if server.Draining {
		name = u.Say("(closing) ").Text(name).Done()
	} else if server.Password {
		name = u.Say("(password) ").Text(name).Done()
	}
	players := u.Say("").Int(server.People).Text(" of ").Int(server.Places).Done()
	if bots := len(server.Players) - server.People; bots > 0 {
		players = u.Say(players).Text(", ").Int(bots).Text(" bots").Done()
	}
	ping := "silent"
	if server.Ping > 0 {
		ping = u.Say("").Int(int(max(server.Ping.Milliseconds(), 1))).Text(" ms").Done()
	}
	return [4]string{name, server.Map, players, ping}
}

func drawServerRow(u *ui.UI, row canvas.Rect, cells [4]string, style canvas.Style) {
	edges := [...]float32{0, 0.46, 0.67, 0.88, 1}
	for i, text := range cells {
		cell := canvas.Rect{X: row.X + 16 + edges[i]*(row.W-16), Y: row.Y, W: (edges[i+1]-edges[i])*(row.W-16) - 12, H: row.H}
		u.Clip(cell)
		u.Text(cell.X, cell.Y+(cell.H-style.LineHeight())/2, text, style)
		u.Unclip()
	}
}

func (m *Menu) drawJoinNote(r canvas.Rect) {
	text := cmp.Or(m.joining.note, m.Servers.Problem)
	style := ui.Plain(16, ui.Amber)
	if m.joining.note == "" && (m.Servers.Searching || text == "") {
		style.Color = ui.Grey
		text = "These are on your network, and in the directory if you give its URL. An address is HOST or HOST:PORT."
		if m.Servers.Searching {
			text = "Looking for servers..."
		}
	}
	m.UI.Clip(r)
	m.UI.Paragraph(r.X, r.Y, r.W, text, style)
	m.UI.Unclip()
}

func (m *Menu) chooseServer(server join.Listing) {
	f := &m.joining
	if f.address.String() != server.Address && !server.Password {
		f.password.Set("") // it was meant for another
	}
	f.address.Set(server.Address)
	if server.Password && f.password.String() == "" {
		f.note = "That server needs a password."
		m.UI.Focus(passwordWidget)
		return
	}
	m.joinTyped()
}

func (m *Menu) joinTyped() {
	f := &m.joining
	address := strings.TrimSpace(f.address.String())
	if address == "" {
		f.note = "Choose a server, or type its address."
		return
	}
	_ = m.Settings.Server.Set(address) // any text will do
	m.run("connect " + console.Quote(address) + " " + console.Quote(f.password.String()))
}

func (m *Menu) quickMatch() {
	if m.Settings.Directory.Get() == "" {
		m.joining.note = "A quick match needs the URL of a directory."
		return
	}
	m.run("quickplay")
}

// saveDirectory reports whether what has been typed there will do.
func (m *Menu) saveDirectory() bool {
	m.joining.note = ""
	if m.Settings.Directory.Set(strings.TrimSpace(m.joining.directory.String())) != nil {
		m.joining.note = "A directory's URL starts with https:// or http://."
	}
	return m.joining.note == ""
}

func (m *Menu) refreshServers() {
	if m.saveDirectory() {
		m.FindServers()
	}
}
