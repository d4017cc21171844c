package console

import (
	"iter"
	"slices"
	"strings"
)

// heldKey is a key that is down, and the -commands that it owes.
type heldKey struct {
	key      string
	releases []string
}

// Bind makes a key run a line. An empty line unbinds it. Binds made before
// [Console.Load] are the defaults, and later ones are saved.
func (c *Console) Bind(key, line string) error {
	key = strings.ToLower(key)
	if key == "" || len(c.config.Keys) > 0 && !slices.Contains(c.config.Keys, key) {
		return notHereError{unknown("key", key, c.config.Keys)}
	}
	if _, err := parseAll(line); err != nil {
		return err
	}
	if line == "" {
		delete(c.binds, key)
		c.remember(setting{bindSetting, key}, join("unbind", key))
	} else {
		c.binds[key] = line
		c.remember(setting{bindSetting, key}, join("bind", key, line))
	}
	return nil
}

// Binds yields each bound key, in lower case and in order, with its line.
func (c *Console) Binds() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, key := range sortedNames(c.binds) {
			if !yield(key, c.binds[key]) {
				return
			}
		}
	}
}

// Press runs a key's line at once. It ignores a key that is already down, so
// auto-repeat is harmless.
func (c *Console) Press(key string) {
	key = strings.ToLower(key)
	line, bound := c.binds[key]
	if !bound || c.heldIndex(key) >= 0 {
		return
	}
	held := heldKey{key: key}
	statements, _ := parseAll(line) // Bind checked it
	for _, s := range statements {
		if name, ok := strings.CutPrefix(strings.ToLower(s.words[0]), "+"); ok && c.runnable("-"+name) {
			held.releases = append(held.releases, join(append([]string{"-" + name}, s.words[1:]...)...))
		}
	}
	c.held = append(c.held, held)
	c.start(c.newScript("key "+key), frame{text: line})
}

// Release runs -NAME for each +NAME in the line that the key ran when it was
// pressed, unless another key still holds that one.
func (c *Console) Release(key string) {
	index := c.heldIndex(strings.ToLower(key))
	if index < 0 {
		return
	}
	released := c.held[index]
	c.held = slices.Delete(c.held, index, index+1)
	due := slices.DeleteFunc(released.releases, func(line string) bool {
		return slices.ContainsFunc(c.held, func(other heldKey) bool { return slices.Contains(other.releases, line) })
	})
	if len(due) > 0 {
		c.start(c.newScript("key "+released.key), frame{text: strings.Join(due, ";")})
	}
}

// ReleaseAll releases every key. Call it when the window loses focus, or a menu
// or the console takes the keyboard.
func (c *Console) ReleaseAll() {
	for _, held := range slices.Clone(c.held) {
		c.Release(held.key)
	}
}

func (c *Console) heldIndex(key string) int {
	return slices.IndexFunc(c.held, func(held heldKey) bool { return held.key == key })
}

func (c *Console) runnable(key string) bool { return c.commands[key] != nil || c.aliases[key] != "" }

// Button is an input that is down from +NAME until -NAME.
type Button struct{ held, pressed bool }

// Button registers the commands +name and -name.
func (c *Console) Button(name, help string) *Button {
	b := new(Button)
	c.Add(Command{Name: "+" + name, Help: help, Run: func(Call) error {
		b.held, b.pressed = true, true
		return nil
	}})
	c.Add(Command{Name: "-" + name, Help: "ends +" + name, Run: func(Call) error {
		b.held = false
		return nil
	}})
	return b
}

// Held reports whether the button is down now.
func (b *Button) Held() bool { return b.held }

// Sample reports whether the button is down or was pressed since the last
// Sample, so that a tap between two input steps is not lost.
func (b *Button) Sample() bool {
	down := b.held || b.pressed
	b.pressed = false
	return down
}
