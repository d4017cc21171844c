package menu

import (
	"cmp"
	"maps"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/render/canvas"
)

// control is something that a player does, with its default key and controller's button.
type control struct{ label, line, key, button string }

// controls is in two columns on the screen.
var controls = [...]control{
	{"Forward", "+forward", "w", ""},
	{"Back", "+back", "s", ""},
	{"Left", "+left", "a", ""},
	{"Right", "+right", "d", ""},
	{"Jump, jetpack", "+jump", "space", "pada"},
	{"Crouch, walk on walls", "+crouch", "c", "padb"},
	{"Sprint", "+sprint", "shift", "padleftstick"},
	{"Walk quietly", "+walk", "alt", ""},
	{"Attack, place a building", "+attack", "mouse1", "padrighttrigger"},
	{"Leap, pounce, charge", "+special", "mouse2", "padlefttrigger"},
	{"Barb, zap, spit", "+altfire", "f", "padrightshoulder"},
	{"Reload", "+reload", "r", "padx"},

	{"Spawn, evolve, armoury", "use", "e", "pady"},
	{"Build", "menu build", "b", "padup"},
	{"Mark, take down", "+deconstruct", "x", "paddown"},
	{"Other weapon", "weapon", "q", "padright"},
	{"Medkit", "medkit", "h", "padleft"},
	{"Grenade", "throw", "g", "padleftshoulder"},
	{"Change team", "menu team", "m", ""},
	{"Scores", "+scores", "tab", "padback"},
	{"Chat", "chat", "t", ""},
	{"Team chat", "teamchat", "y", ""},
	{"Camera, when following", "toggle chase", "v", "padrightstick"},
	{"These controls", "menu controls", "f1", ""},
}

// otherBinds is not in the menu.
var otherBinds = map[string]string{
	"ctrl": "+crouch", "wheelup": "weapon", "wheeldown": "weapon", "enter": "chat",
	"f3": "toggle netgraph", "f5": "vote yes", "f6": "vote no", "f11": "toggle fullscreen", "f12": "screenshot",
	"p": "demopause", "left": "demoseek -10", "right": "demoseek +10", "up": "demospeed up", "down": "demospeed down",
}

// BindDefaults gives a console the default binds.
func BindDefaults(c *console.Console, inPage bool) error {
	binds := maps.Clone(otherBinds)
	if inPage {
		delete(binds, "ctrl") // with W, it closes the tab
	}
	for _, control := range controls {
		binds[control.key], binds[control.button] = control.line, control.line
	}
	delete(binds, "")
	for key, line := range binds {
		if err := c.Bind(key, line); err != nil {
			return err
		}
	}
	return nil
}

func (m *Menu) drawControls() {
	const rows, height = len(controls) / 2, 33
	u := m.UI
	if m.rebinding != "" && u.Key != "" {
		m.rebind(u.Key)
		u.Key = ""
	}
	r := u.Window("Controls", 1100, 660)
	u.Paragraph(r.X, r.Y-2, r.W, "Destroy the other team's spawns and every player in it. Kills and buildings earn momentum, which unlocks better classes, gear and buildings.", ui.Plain(16, ui.Steel))

	bottom := canvas.Rect{X: r.X, Y: r.Y + r.H - rowHeight, W: 220, H: rowHeight}
	if u.Button(bottom, "Done") || m.rebinding == "" && u.Back() {
		_ = m.Settings.SeenControls.Set(true) // a bool has no bounds
		m.back()
	}
	u.Paragraph(bottom.X+bottom.W+20, bottom.Y+2, r.W-bottom.W-20,
		"Choose a row to change its key. The mouse or right stick looks, and the left stick moves.\nEsc opens the menu, and ` the console.", ui.Plain(16, ui.Grey))

	for i, control := range controls {
		row := ui.Part(r, i/rows, 2, 16)
		row.Y, row.H = r.Y+46+float32(i%rows)*(height+5), height
		if _, chosen := u.Tile(row); chosen {
			m.rebinding = control.line
		}
		u.Text(row.X+12, row.Y+5, control.label, ui.Plain(18, ui.White))
		key, button := m.Keys.Both(control.line)
		if m.rebinding == control.line {
			key, button = "Press a key", ""
		}
		key = cmp.Or(key, "none")
		u.Keycap(row.X+row.W-116-u.KeycapWidth(key), row.Y+5, key)
		u.Right(row.X+row.W-12, row.Y+6, button, ui.Plain(16, ui.Grey))
	}
}

// rebind gives the waiting line to a key, in place of its others on the same device.
func (m *Menu) rebind(key string) {
	line := m.rebinding
	if m.rebinding = ""; key == "escape" || key == "grave" || key == "padstart" {
		return
	}
	for old, bound := range maps.Collect(m.Console.Binds()) {
		if bound == line && ui.IsPad(old) == ui.IsPad(key) {
			m.Console.Exec("unbind " + old)
		}
	}
	m.Console.Exec("bind " + key + " " + console.Quote(line))
	m.Keys.Read(m.Console)
}
