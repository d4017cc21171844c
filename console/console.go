package console

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"sync"
)

// Config sets up a [Console]. The zero value works.
type Config struct {
	// Out gets what is printed, as one Write for each line. Nil discards it.
	Out io.Writer
	// Dir holds the config files. If it is empty, none is read or written.
	Dir string
	// File names the saved config in Dir. The default is config.cfg.
	File string
	// Keys lists the keys that can be bound. If it is empty, any name can be.
	Keys []string
}

// Flags say how a variable or command may be used.
type Flags uint8

// A variable has at most one flag. A command can have only Cheat.
const (
	Saved    Flags = 1 << iota // kept in the saved config
	Cheat                      // refused until [Console.AllowCheats]
	ReadOnly                   // changed only by [Var.Set]
)

// Console holds a program's variables, commands, aliases and binds. Their
// names ignore case.
type Console struct {
	config Config
	// These are by lower-case name.
	commands map[string]*command
	vars     map[string]variable
	aliases  map[string]string
	binds    map[string]string

	held    []heldKey
	cheats  bool
	loaded  bool
	changes []change // since the last save, oldest first

	current *script   // running now
	waiting []*script // started or not, oldest first

	mutex      sync.Mutex // guards the rest
	queued     []*script
	unfinished int
}

// New returns a console that has the built-in commands.
func New(config Config) *Console {
	config.File = cmp.Or(config.File, "config.cfg")
	config.Out = cmp.Or(config.Out, io.Discard)
	keys := make([]string, len(config.Keys))
	for i, key := range config.Keys {
		keys[i] = strings.ToLower(key)
	}
	config.Keys = keys
	c := &Console{
		config: config, commands: map[string]*command{}, vars: map[string]variable{},
		aliases: map[string]string{}, binds: map[string]string{},
	}
	c.addBuiltins()
	return c
}

// Printf prints one line. Line breaks and terminal controls in it are shown as
// \xNN, so it may hold any user's text.
func (c *Console) Printf(format string, args ...any) { printLine(c.config.Out, format, args...) }

func printLine(out io.Writer, format string, args ...any) {
	// A console has nowhere to report that it cannot print.
	_, _ = io.WriteString(out, printable(fmt.Sprintf(format, args...))+"\n")
}

// AllowCheats lets [Cheat] commands run and Cheat variables change. Forbidding
// them again returns those variables to their defaults.
func (c *Console) AllowCheats(allow bool) {
	if c.cheats = allow; allow {
		return
	}
	for _, name := range sortedNames(c.vars) {
		if v := c.vars[name]; v.info().flags == Cheat {
			v.reset()
		}
	}
}

// claim returns the key for a new command or variable.
func (c *Console) claim(name string) string {
	key := strings.ToLower(name)
	if err := c.checkFree(key); err != nil {
		panic("console: " + err.Error())
	}
	return key
}

func (c *Console) checkFree(key string) error {
	switch {
	case Quote(key) != key:
		return fmt.Errorf("%s cannot be a name: it must be one plain word", Quote(key))
	case c.commands[key] != nil:
		return notHereError{fmt.Errorf("%s is already a command", key)}
	case c.vars[key] != nil:
		return notHereError{fmt.Errorf("%s is already a variable", key)}
	}
	return nil
}
