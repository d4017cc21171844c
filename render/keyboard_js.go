package render

import (
	"slices"
	"strings"
	"syscall/js"

	"github.com/chitin-ecs/chitin/render/input"
)

// keyNames is by KeyboardEvent.code, which is a key's place.
var keyNames = func() map[string]string {
	names := map[string]string{
		"Equal": "equals", "BracketLeft": "leftbracket", "BracketRight": "rightbracket", "Quote": "apostrophe", "Backquote": "grave",
		"ArrowRight": "right", "ArrowLeft": "left", "ArrowDown": "down", "ArrowUp": "up",
		"NumpadSubtract": "kpminus", "NumpadAdd": "kpplus", "NumpadDecimal": "kpperiod",
		"ControlLeft": "ctrl", "ShiftLeft": "shift", "AltLeft": "alt", "MetaLeft": "super",
		"ControlRight": "rctrl", "ShiftRight": "rshift", "AltRight": "ralt", "MetaRight": "rsuper",
	}
	for prefix, suffixes := range map[string]string{
		"Key":    "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z",
		"Digit":  "0 1 2 3 4 5 6 7 8 9",
		"Numpad": "0 1 2 3 4 5 6 7 8 9 Divide Multiply Enter",
		"": `Enter Escape Backspace Tab Space Minus Backslash Semicolon Comma Period Slash CapsLock
			F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown NumLock`,
	} {
		for suffix := range strings.FieldsSeq(suffixes) {
			name := strings.ToLower(suffix)
			if prefix == "Numpad" {
				name = "kp" + name
			}
			names[prefix+suffix] = name
		}
	}
	return names
}()

func (w *Window) listenToKeys() {
	page := js.Global()
	w.textField = w.document.Call("createElement", "input")
	w.textField.Set("style", "position: fixed; left: 0; bottom: 0; width: 1px; opacity: 0; pointer-events: none")
	w.textField.Set("autocomplete", "off")
	w.textField.Set("autocapitalize", "off")
	w.textField.Set("spellcheck", false)
	w.document.Get("body").Call("append", w.textField)
	w.setTextInput(w.typing)

	w.listeners.On(page, "keydown", w.onKeyDown)
	w.listeners.On(page, "keyup", w.onKeyUp)
	w.listeners.On(w.textField, "input", w.onText)
	w.listeners.On(w.textField, "compositionend", w.onText)
	w.listeners.On(page, "paste", func(event js.Value) {
		event.Call("preventDefault") // the game asks for it
		w.pasted = event.Get("clipboardData").Call("getData", "text/plain").String()
	})
	// No page can take Ctrl-W, but this makes the browser ask before it closes the tab.
	w.listeners.On(page, "beforeunload", func(event js.Value) {
		if w.locked && (slices.Contains(w.held, "ctrl") || slices.Contains(w.held, "rctrl")) {
			event.Call("preventDefault")
		}
	})
}

// keyOf returns "" for a key that has no name, or that an input method takes.
func keyOf(event js.Value) string {
	if event.Get("isComposing").Truthy() {
		return ""
	}
	return keyNames[event.Get("code").String()]
}

func (w *Window) onKeyDown(event js.Value) {
	key := keyOf(event)
	if key == "" || !w.locked && (key == "f5" || key == "f12") {
		return
	}
	if w.takes(event) {
		event.Call("preventDefault")
	}
	if event.Get("repeat").Truthy() {
		w.emit(input.Event{Kind: input.Repeat, Key: key})
		return
	}
	w.set(key, true)
	if key == "escape" {
		w.unlock() // or else a browser that reports the key and frees the pointer would give two
	} else {
		w.onGesture()
	}
}

// takes reports whether a key is for the game alone. The browser has its shortcuts while the pointer is free.
func (w *Window) takes(event js.Value) bool {
	if w.locked && !w.typing {
		return true
	}
	shortcut := event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy()
	label := event.Get("key").String()
	types := len([]rune(label)) == 1 || label == "Dead" || label == "Process"
	return !shortcut && !(w.typing && types)
}

func (w *Window) onKeyUp(event js.Value) {
	key := keyNames[event.Get("code").String()]
	if key == "alt" {
		event.Call("preventDefault") // which would go to the browser's menu
	}
	w.set(key, false)
	if key != "super" && key != "rsuper" {
		return
	}
	// macOS reports no other key's release while Command is down.
	for _, held := range slices.Clone(w.held) {
		if !strings.HasPrefix(held, "mouse") && !strings.HasPrefix(held, "pad") {
			w.set(held, false)
		}
	}
}

func (w *Window) onText(event js.Value) {
	if event.Get("isComposing").Truthy() {
		return
	}
	text := w.textField.Get("value").String()
	w.textField.Set("value", "")
	if text != "" && w.typing {
		w.emit(input.Event{Kind: input.Text, Text: text})
	}
}

func (w *Window) setTextInput(on bool) {
	if !w.shown {
		return
	}
	if on {
		w.textField.Call("focus")
	} else {
		w.textField.Call("blur")
	}
}

func (w *Window) clipboard() string { return w.pasted }
