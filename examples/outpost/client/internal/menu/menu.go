// Package menu has Outpost's menus. They act by running console lines, so
// whatever a menu does can also be typed or bound to a key.
package menu

import (
	"image"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/pilot"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/session"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/render/canvas"
)

// Screen is one menu, by its name in the console.
type Screen string

// The menus.
const (
	None     Screen = ""
	Main     Screen = "main"
	Join     Screen = "join"
	Demos    Screen = "demos"
	Options  Screen = "settings"
	Controls Screen = "controls"
	Team     Screen = "team"
	Spawn    Screen = "spawn"
	Evolve   Screen = "evolve"
	Shop     Screen = "shop"
	Build    Screen = "build"
)

// Screens lists the menus.
func Screens() []Screen {
	return []Screen{Main, Join, Demos, Options, Controls, Team, Spawn, Evolve, Shop, Build}
}

// Modal reports whether a menu takes every key. Under the others, the player can go on moving.
func (s Screen) Modal() bool { return s != None && s != Evolve && s != Shop && s != Build }

// Takes reports whether a key goes to a menu that is not modal.
func Takes(key string) bool {
	switch key {
	case "up", "down", "left", "right", "tab", "enter", "kpenter", "escape", "mouse1", "mouse2", "wheelup", "wheeldown":
		return true
	}
	return ui.IsPad(key) || strings.Contains(digits, key)
}

// Parts is what the menus read and act on.
type Parts struct {
	UI       *ui.UI
	Keys     *ui.Keys
	Console  *console.Console
	Settings *Settings
	Pilot    *pilot.Pilot
	// Portrait returns a picture of a kind, or nil.
	Portrait func(kind string) *image.NRGBA
	// ListDemos returns the names of the player's demos.
	ListDemos func() []string
	Sound     func(cue string)
	// Servers is filled some time after FindServers.
	Servers     *ServerList
	FindServers func()
	// PageServer is set in a browser, which can neither host a game nor list them.
	PageServer string
}

// Menu is the menus that are open, of which the last shows.
type Menu struct {
	Parts
	// Reason is why the last session ended, for the main menu.
	Reason string
	// Quiet keeps menus from opening by themselves.
	Quiet bool

	open      []Screen
	session   *session.Session // nil outside a match
	typed     ui.Line          // the name
	joining   joinForm
	typing    *ui.Line // that has the keyboard, or nil
	rebinding string   // the line that waits for its key
	demos     []string
	offers    []offer

	lastStarter ecs.Kind
	greeted     bool
	bodiless    uint8 // the side in which the player has yet to choose a body, if any
}

// Attach starts on a session, or with nil on none.
func (m *Menu) Attach(s *session.Session) {
	m.session, m.greeted, m.bodiless = s, false, game.Neutral
	m.Close()
}

// Screen returns the menu that shows.
func (m *Menu) Screen() Screen {
	if len(m.open) > 0 {
		return m.open[len(m.open)-1]
	} else if m.session == nil {
		return Main
	}
	return None
}

// Open shows a menu over the present one.
func (m *Menu) Open(screen Screen) {
	m.open = append(slices.DeleteFunc(m.open, func(s Screen) bool { return s == screen }), screen)
	m.enter()
}

// Toggle shows a menu in place of any others, or shuts it if it shows.
func (m *Menu) Toggle(screen Screen) {
	shows := m.Screen() == screen
	if m.Close(); !shows {
		m.Open(screen)
	}
}

// Close shuts every menu.
func (m *Menu) Close() {
	m.open = m.open[:0]
	m.typing = nil
	m.rebinding = ""
}

func (m *Menu) back() {
	if m.Screen() == Options {
		m.rename()
	}
	m.open = m.open[:max(len(m.open)-1, 0)]
	m.enter()
}

func (m *Menu) enter() {
	m.UI.Focus(0)
	m.typing = nil
	m.rebinding = ""
	switch m.Screen() {
	case Join:
		m.enterJoin()
	case Options:
		m.typed.Limit = 32
		m.typed.Set(m.Settings.Name.Get())
	case Demos:
		m.demos = m.ListDemos()
	case Spawn:
		if m.session != nil {
			m.UI.Focus(max(slices.Index(m.session.Catalogue(m.session.Side).Starters, m.lastStarter), 0))
		}
	}
}

// Typing returns the line that has the keyboard, or nil.
func (m *Menu) Typing() *ui.Line { return m.typing }

// field draws one, and reports whether Enter was pressed in it.
func (m *Menu) field(r canvas.Rect, label string, line *ui.Line) (entered bool) {
	focused, chosen := m.UI.Field(r, label, line)
	if focused {
		m.typing = line
	} else if m.typing == line {
		m.typing = nil
	}
	return chosen
}

// Rebinding reports whether the menu waits for a key, and so wants any.
func (m *Menu) Rebinding() bool { return m.rebinding != "" }

// Use toggles the menu that the player most likely wants.
func (m *Menu) Use() {
	switch s := m.session; {
	case s.Side == game.Neutral:
		m.Toggle(Team)
	case s.Waiting():
		m.Toggle(Spawn)
	case s.Side == game.Aliens:
		m.Toggle(Evolve)
	default:
		m.Toggle(Shop)
	}
}

// Fits reports whether a menu makes sense now.
func (m *Menu) Fits(screen Screen) bool {
	s := m.session
	inMatch := s != nil && s.Demo == nil && s.Player != ecs.None && !s.Match.Over
	switch screen {
	case Team:
		return inMatch
	case Spawn:
		return inMatch && s.Waiting()
	case Evolve:
		return inMatch && s.Playing() && s.Side == game.Aliens
	case Shop:
		return inMatch && s.Playing() && s.Side == game.Humans
	case Build:
		return inMatch && s.Tool() != nil
	}
	return true
}

// Prompt opens what a player must choose before playing, once each time.
func (m *Menu) Prompt() {
	s := m.session
	player := ecs.Get[game.Player](s.World, s.Player)
	if player == nil || s.Match.Over {
		m.bodiless = game.Neutral // so that the next match asks again
		return
	}
	if m.Quiet || s.Demo != nil || m.Screen() != None {
		return
	}
	if !m.Settings.SeenControls.Get() {
		m.Open(Controls)
		return
	}
	bodiless := s.Side
	if !ecs.Has[game.Ghost](s.World, s.Avatar) || player.Choice != ecs.NoKind {
		bodiless = game.Neutral
	}
	if !m.greeted && s.Side == game.Neutral {
		m.Open(Team)
	} else if bodiless != game.Neutral && bodiless != m.bodiless {
		m.Open(Spawn)
	}
	m.greeted, m.bodiless = true, bodiless
}

// Draw draws the menu that shows, and acts on the UI's key.
func (m *Menu) Draw() {
	for !m.Fits(m.Screen()) {
		m.back()
	}
	screen := m.Screen()
	switch screen {
	case None:
		return
	case Main:
		m.drawMain()
	case Join:
		if m.PageServer != "" {
			m.drawPassword()
		} else {
			m.drawJoin()
		}
	case Demos:
		m.drawDemos()
	case Options:
		m.drawSettings()
	case Controls:
		m.drawControls()
	case Team:
		m.drawTeams()
	default:
		m.drawCatalogue(screen)
	}
	if m.UI.Back() {
		m.back()
	}
}

// run closes the menus, and runs a line.
func (m *Menu) run(line string) {
	m.Close()
	m.Console.Exec(line)
}
