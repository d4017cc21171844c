package client

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/menu"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/render/input"
)

// chat is a line that the player is typing to others.
type chat struct {
	prompt, command string
	line            ui.Line
}

// keyboard decides who gets each key: the console, the chat, a menu or the binds.
type keyboard struct {
	chat     *chat
	waiting  []input.Event // a menu takes one key a frame, and a slow frame brings several
	control  bool          // is held
	skipText bool          // the last key opened or shut a line, and its character is not for it
	holder   holder        // at the last event
}

// holder is who has the keyboard.
type holder struct {
	binds, console bool
	menu           menu.Screen
}

// moving reports whether the player can move, as they can while they shop, evolve or choose a building.
func (a *app) moving() bool {
	return a.playing() && !a.terminal.Open && a.keyboard.chat == nil && !a.menu.Screen().Modal()
}

// steering reports whether every key, and the mouse, belongs to the game.
func (a *app) steering() bool { return a.moving() && a.menu.Screen() == menu.None }

// typing returns the line that takes text, or nil.
func (a *app) typing() *ui.Line {
	if a.terminal.Open {
		return &a.terminal.Line
	} else if a.keyboard.chat != nil {
		return &a.keyboard.chat.line
	}
	return a.menu.Typing()
}

func (a *app) route(events []input.Event) {
	k := &a.keyboard
	k.waiting = append(k.waiting, events...)
	taken := 0
	for a.handOver(); taken < len(k.waiting) && a.ui.Key == ""; taken++ {
		a.handle(k.waiting[taken])
		a.handOver()
	}
	k.waiting = slices.Delete(k.waiting, 0, taken)
}

// handOver lets go of the game's buttons when something else takes the
// keyboard, and saves what a menu or the console changed as it is left.
func (a *app) handOver() {
	was, now := a.keyboard.holder, holder{a.moving(), a.terminal.Open, a.menu.Screen()}
	if a.keyboard.holder = now; was == now {
		return
	}
	if was.binds && !now.binds {
		a.console.ReleaseAll()
	}
	if err := a.console.Save(); err != nil {
		a.tell("", err)
	}
}

func (a *app) handle(e input.Event) {
	k := &a.keyboard
	switch e.Key {
	case "ctrl", "rctrl", "super":
		k.control = e.Kind != input.Release
	case "mouse1":
		a.ui.Dragging = e.Kind != input.Release
	}
	switch e.Kind {
	case input.Quit:
		a.done = true
	case input.Release:
		a.console.Release(e.Key)
	case input.Text:
		if line := a.typing(); line != nil && !k.skipText {
			line.Type(e.Text)
		}
	case input.Press, input.Repeat:
		before := a.typing()
		a.keys.Pad = ui.IsPad(e.Key)
		a.press(e.Key, e.Kind == input.Repeat)
		k.skipText = a.typing() != before || e.Key == "grave"
	}
}

func (a *app) press(key string, repeated bool) {
	k, line := &a.keyboard, a.typing()
	switch {
	case repeated && !repeats(key):
	case key == "grave" && !a.menu.Rebinding():
		a.terminal.Open = !a.terminal.Open
	case line != nil && k.control && key == "v":
		a.paste(line)
	case a.terminal.Open:
		a.terminal.Press(key, a.console)
		a.keys.Read(a.console)
	case k.chat != nil:
		a.pressInChat(key)
	case line != nil && line.Edit(key):
	case !a.moving() || !a.steering() && menu.Takes(key):
		a.ui.Key = key
	case key == "escape" || key == "padstart":
		a.menu.Open(menu.Main)
	default:
		a.console.Press(key)
	}
}

// paste says when it cuts the text. One who types sees the line stop by itself.
func (a *app) paste(line *ui.Line) {
	if !line.Type(a.display.Clipboard()) {
		a.tell(fmt.Sprintf("What you pasted is cut, as the line holds %d bytes", line.Limit), nil)
	}
}

func repeats(key string) bool {
	switch key {
	case "backspace", "delete", "left", "right", "up", "down", "pageup", "pagedown":
		return true
	}
	return false
}

func (a *app) pressInChat(key string) {
	chat := a.keyboard.chat
	switch key {
	case "enter", "kpenter":
		if a.keyboard.chat = nil; strings.TrimSpace(chat.line.String()) != "" {
			a.console.Exec(chat.command + " " + console.Quote(chat.line.String()))
		}
	case "escape", "padb":
		a.keyboard.chat = nil
	default:
		chat.line.Edit(key)
	}
}
