package ui

import (
	"strings"

	"github.com/chitin-ecs/chitin/console"
)

var keyTitles = map[string]string{
	"mouse1": "Left click", "mouse2": "Right click", "mouse3": "Middle click", "mouse4": "Mouse 4", "mouse5": "Mouse 5",
	"wheelup": "Wheel up", "wheeldown": "Wheel down", "grave": "`", "escape": "Esc", "pageup": "Page Up", "pagedown": "Page Down",
	"padlefttrigger": "LT", "padrighttrigger": "RT", "padleftshoulder": "LB", "padrightshoulder": "RB",
	"padleftstick": "L3", "padrightstick": "R3", "padup": "D-pad up", "paddown": "D-pad down",
	"padleft": "D-pad left", "padright": "D-pad right",
}

// IsPad reports whether a key is on a game controller.
func IsPad(key string) bool { return strings.HasPrefix(key, "pad") }

// Keys names the keys that run commands, so that hints follow the player's binds.
type Keys struct {
	// Pad is true while the player uses a controller.
	Pad           bool
	keyboard, pad map[string]string
}

// Read notes a console's binds. Call it when they may have changed.
func (k *Keys) Read(c *console.Console) {
	k.keyboard, k.pad = map[string]string{}, map[string]string{}
	for key, line := range c.Binds() {
		titles := k.keyboard
		if IsPad(key) {
			titles = k.pad
		}
		title, ok := keyTitles[key]
		if !ok {
			title = strings.TrimPrefix(key, "pad")
			title = strings.ToUpper(title[:1]) + title[1:]
		}
		if old, ok := titles[line]; !ok || len(title) < len(old) {
			titles[line] = title
		}
	}
}

// Both returns the key and the controller's button that run a line. Either may be empty.
func (k *Keys) Both(line string) (key, button string) { return k.keyboard[line], k.pad[line] }

// For returns what to press to run a line. With nothing bound, that is the line itself.
func (k *Keys) For(line string) string {
	switch key, button := k.Both(line); {
	case button != "" && (k.Pad || key == ""):
		return button
	case key != "":
		return key
	}
	return line
}
