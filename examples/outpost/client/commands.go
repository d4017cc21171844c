package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/menu"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/host/join"
)

// add registers a command that takes its arguments as one text, and whose error also shows on the screen.
func (a *app) add(name, usage, help string, run func(text string) error, choices func() []string) {
	command := console.Command{Name: name, Usage: usage, Help: help, Run: func(call console.Call) error {
		err := run(strings.Join(call.Args, " "))
		if err != nil {
			a.refuse(sentence(err))
		}
		return err
	}}
	if choices != nil {
		command.Complete = func([]string) []string { return choices() }
	}
	a.console.Add(command)
}

// always adapts something that cannot fail for add.
func always(run func(text string)) func(string) error {
	return func(text string) error { run(text); return nil }
}

func sentence(err error) string {
	text := err.Error()
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// addCommands adds those that work outside a match too.
func (a *app) addCommands() {
	a.add("play", "[MAP]", "starts a local game, on FILE[:NAME] if given", always(func(spec string) { a.playLocal(cmp.Or(spec, a.Map), "") }), nil)
	a.add("listen", "[ADDRESS]", "starts a local game that others can join", always(func(address string) {
		a.playLocal(a.Map, cmp.Or(address, a.Listen, ":"+host.DefaultPort))
	}), nil)
	a.console.Add(console.Command{Name: "connect", Usage: "ADDRESS [PASSWORD]", Help: "joins a server, or with ADDRESS/ROOM one of its rooms", Run: func(call console.Call) error {
		a.connect(call.Args[0], strings.Join(call.Args[1:], ""))
		return nil
	}})
	a.add("quickplay", "[MAP]", "joins whichever match the directory finds", a.quickPlay, nil)
	a.add("disconnect", "", "leaves the match or demo", always(func(string) { a.leave() }), nil)
	a.add("quit", "", "ends the program", a.quit, nil)
	a.add("screenshot", "", "saves a picture of the window", a.askForScreenshot, nil)
	a.add("menu", "NAME", "opens a menu, or shuts it", a.openMenu, menuNames)
	a.add("key", "", "shows your public key, which a server's list of admins needs", func(string) error {
		identity, err := join.Folder(a.Dir).Identity()
		if err == nil {
			a.console.Printf("%s", identity.Key())
		}
		return err
	}, nil)
}

func (a *app) quit(string) error {
	if a.inPage() {
		return errPageCannotQuit
	}
	a.done = true
	return nil
}

func (a *app) askForScreenshot(string) error {
	if a.inPage() {
		return errPageCannotSave
	}
	a.wantScreenshot = true
	return nil
}

func menuNames() (names []string) {
	for _, screen := range menu.Screens() {
		names = append(names, string(screen))
	}
	return names
}

func (a *app) openMenu(name string) error {
	switch screen := menu.Screen(strings.ToLower(name)); {
	case !slices.Contains(menu.Screens(), screen):
		return fmt.Errorf("%q is not one of %s", name, strings.Join(menuNames(), ", "))
	case a.menu.Fits(screen):
		a.menu.Toggle(screen)
		return nil
	case screen == menu.Build:
		return errors.New("only a granger, or a human holding a construction kit, can build")
	}
	return errors.New("that menu is of no use now")
}
