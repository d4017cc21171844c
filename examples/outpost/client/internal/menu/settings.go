package menu

import (
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/host/join"
)

// Qualities is the values of the setting Quality, in the order of render's.
var Qualities = []string{"auto", "low", "medium", "high"}

// Settings is the player's choices, apart from those of the pilot.
type Settings struct {
	Name, Server, Directory, Quality *console.Var[string]
	FOV                              *console.Var[float32]
	Volume, MaxFPS, Bots             *console.Var[int]

	FullScreen, VSync, NetGraph, Chase, HUD, SeenControls *console.Var[bool]
}

// NewSettings adds the settings to a console.
func NewSettings(c *console.Console) *Settings {
	s := &Settings{
		Name:         c.Text("name", "Player", console.Saved, "what others call you"),
		Server:       c.Text("server", "", console.Saved, "the address that the menu last joined"),
		Directory:    c.Text("directory", "", console.Saved, "the URL of a list of servers"),
		Quality:      c.Choice("quality", "auto", Qualities, console.Saved, "trades looks for speed"),
		FOV:          c.Float("fov", 90, 60, 120, console.Saved, "field of view, in degrees across a picture of 4 by 3"),
		Volume:       c.Int("volume", 80, 0, 100, console.Saved, "how loud the sound is"),
		MaxFPS:       c.Int("maxfps", 250, 10, 1000, console.Saved, "the most frames in a second"),
		Bots:         c.Int("bots", 12, 0, host.MaxBots, console.Saved, "how many play in a new local game, with bots in the places that people leave"),
		FullScreen:   c.Bool("fullscreen", false, console.Saved, "fills the screen"),
		VSync:        c.Bool("vsync", true, console.Saved, "waits for the screen before each frame"),
		NetGraph:     c.Bool("netgraph", false, console.Saved, "shows the network graph"),
		Chase:        c.Bool("chase", false, 0, "shows a followed player from behind"),
		HUD:          c.Bool("hud", true, 0, "shows the HUD"),
		SeenControls: c.Bool("seencontrols", false, console.Saved, "the controls were shown on first start"),
	}
	s.Directory.SetCheck(func(url string) error {
		if url == "" {
			return nil
		}
		return join.Directory(url).Check()
	})
	return s
}

// drawSettings ignores the errors of Set, as each widget keeps within its variable's bounds.
func (m *Menu) drawSettings() {
	u, s, p := m.UI, m.Settings, m.Pilot
	r := u.Window("Settings", 1060, 450)
	column := ui.Column{Rect: ui.Part(r, 0, 2, 16), Gap: 6}
	toggle := func(label string, v *console.Var[bool]) {
		state := "Off"
		if v.Get() {
			state = "On"
		}
		if u.Choice(column.Row(rowHeight), label, state) {
			_ = v.Set(!v.Get())
		}
	}
	slider := func(label string, v *console.Var[float32], low, high, step float32) {
		_ = v.Set(u.Slider(column.Row(rowHeight), label, v.Get(), low, high, step))
	}
	count := func(label string, v *console.Var[int], high, step float32) {
		_ = v.Set(int(u.Slider(column.Row(rowHeight), label, float32(v.Get()), 0, high, step)))
	}

	wasTyping := m.typing != nil
	if m.field(column.Row(rowHeight), "Name", &m.typed) || wasTyping && m.typing == nil {
		m.rename()
	}
	slider("Mouse speed", p.Sensitivity, 0.2, 12, 0.2)
	slider("Controller speed", p.PadSpeed, 60, 500, 10)
	toggle("Invert looking", p.Invert)
	toggle("Wall walk stays on", p.StickyWalls)
	count("Players in a bot game", s.Bots, 32, 2)
	if u.Button(column.Row(rowHeight), "Back") {
		m.back()
	}

	column.Rect = ui.Part(r, 1, 2, 16)
	if u.Choice(column.Row(rowHeight), "Quality", s.Quality.Get()) {
		_ = s.Quality.Set(Qualities[(slices.Index(Qualities, s.Quality.Get())+1)%len(Qualities)])
	}
	slider("Field of view", s.FOV, 60, 120, 5)
	count("Volume", s.Volume, 100, 5)
	toggle("Full screen", s.FullScreen)
	toggle("Vertical sync", s.VSync)
	toggle("Network graph", s.NetGraph)
}

func (m *Menu) rename() {
	if name := strings.TrimSpace(m.typed.String()); name != "" {
		_ = m.Settings.Name.Set(name) // any text will do
	}
}
