package console

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
)

// Command is something that a line can run.
type Command struct {
	Name string
	// Usage names the arguments, as in "PLAYER [REASON...]". It also sets how
	// many Run gets: those from the first bracket on are optional, and "..."
	// allows any number more.
	Usage string
	Help  string // one line
	Flags Flags
	// Run's error is printed after the command's name.
	Run func(Call) error
	// Complete, if set, lists what may follow the given arguments. The console
	// keeps those that match what is typed.
	Complete func(before []string) []string
}

// Call is one use of a command.
type Call struct {
	Args   []string // without the command's name
	script *script
}

// Printf is like [Console.Printf], but prints to whoever ran the command.
func (c Call) Printf(format string, args ...any) { printLine(c.script.out, format, args...) }

// Out returns where that is: the writer of [Console.QueueTo], or else the console's own.
func (c Call) Out() io.Writer { return c.script.out }

type command struct {
	Command
	fewest, most int // arguments
}

var errCheat = errors.New("cheats are off")

// Add registers a command. It panics if the name is taken or is not one plain word.
func (c *Console) Add(added Command) {
	if added.Run == nil || added.Flags&^Cheat != 0 {
		panic(fmt.Sprintf("console: the command %s needs Run, and can have no flag but Cheat", added.Name))
	}
	required, _, _ := strings.Cut(added.Usage, "[")
	cmd := &command{Command: added, fewest: len(strings.Fields(required)), most: len(strings.Fields(added.Usage))}
	if strings.Contains(added.Usage, "...") {
		cmd.most = math.MaxInt
	}
	c.commands[c.claim(added.Name)] = cmd
}

func (cmd *command) synopsis() string { return strings.TrimSpace(cmd.Name + " " + cmd.Usage) }

// dispatch runs one statement.
func (c *Console) dispatch(s *script, words []string) error {
	key, call := strings.ToLower(words[0]), Call{Args: words[1:], script: s}
	if cmd := c.commands[key]; cmd != nil {
		return c.runCommand(cmd, call)
	}
	if v := c.vars[key]; v != nil {
		switch len(call.Args) {
		case 0:
			call.Printf("%s", describe(v))
			return nil
		case 1:
			return c.assign(v, call.Args[0])
		}
		return fmt.Errorf(`%s takes one value; put text with spaces in "plain double quotes"`, key)
	}
	body, ok := c.aliases[key]
	switch {
	case !ok:
		return unknownError{"command", words[0], c.names}
	case len(call.Args) > 0:
		return fmt.Errorf("%s is an alias, and takes no arguments", key)
	}
	return s.push(frame{name: key, text: body})
}

func (c *Console) runCommand(cmd *command, call Call) error {
	var err error
	switch count := len(call.Args); {
	case cmd.Flags == Cheat && !c.cheats:
		err = errCheat
	case count > cmd.most && cmd.most > 0:
		return fmt.Errorf(`usage: %s; put text with spaces in "plain double quotes"`, cmd.synopsis())
	case count < cmd.fewest || count > cmd.most:
		return fmt.Errorf("usage: %s", cmd.synopsis())
	default:
		err = cmd.Run(call)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", cmd.Name, err)
	}
	return nil
}
