// Package cli makes a program of a [host.Game]: flags, each of which can come from the environment, a console on the
// terminal, signals, and the commands admin and status. docs/running.md is that program's manual.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"unicode"

	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/host"
)

// Extension adds to a program. Any part may be left out.
type Extension struct {
	// Flags adds to those for serving.
	Flags func(*flag.FlagSet)
	// Configure runs once those have been read, and again for each restart.
	Configure func(context.Context, *Setup) error
	// Start runs once the server has its rooms. stop runs after that has closed, and hears whether the program will start another.
	Start    func(*host.Server) (stop func(restarting bool), err error)
	Commands []Command
}

// Setup is what a server is about to be made from.
type Setup struct {
	Game   host.Game
	Config host.Config
	// Given reports whether a flag was on the command line or in the environment.
	Given func(flag string) bool
}

// Command is something other than serving, which the program's first argument names.
type Command struct {
	Name string
	// Usage names its arguments, and Help is one line.
	Usage, Help string
	Flags       func(*flag.FlagSet)
	// FlagsFirst leaves alone all that follows the first argument.
	FlagsFirst bool
	Run        func(context.Context, Call) error
}

// Call is one use of a [Command].
type Call struct {
	Streams
	Game  host.Game
	Args  []string
	Given func(flag string) bool
}

// Streams are a program's standard files.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Misuse is a mistake on the command line, for which the exit status is 2.
type Misuse string

func (m Misuse) Error() string { return string(m) }

// Printf shows text from files and servers too, so it lets no terminal control through.
func Printf(to io.Writer, format string, args ...any) {
	_, _ = io.WriteString(to, strings.Map(func(r rune) rune {
		if r != '\n' && !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf(format, args...)))
}

// program is one run.
type program struct {
	Streams
	name       string
	game       host.Game
	extensions []Extension
	// asked ends when the program should, and ordered when it should not wait for its players.
	asked, ordered context.Context
	ownsProcess    bool
}

// Main runs the program, and exits.
func Main(game host.Game, extensions ...Extension) {
	p := program{Streams: Streams{os.Stdin, os.Stdout, os.Stderr}, game: game, extensions: extensions, ownsProcess: true}
	p.asked, p.ordered = watchSignals()
	os.Exit(p.run(os.Args[1:]))
}

// Run is [Main] for a test. It returns the exit status, and takes the end of ctx for Ctrl-C.
func Run(ctx context.Context, args []string, std Streams, game host.Game, extensions ...Extension) int {
	p := program{Streams: std, game: game, extensions: extensions, asked: ctx, ordered: ctx}
	return p.run(args)
}

// watchSignals takes Ctrl-C, or any second signal, as an order. The next one kills.
func watchSignals() (asked, ordered context.Context) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	ordered, order := context.WithCancel(context.Background())
	asked, ask := context.WithCancel(ordered)
	go func() {
		defer signal.Stop(signals)
		defer ask()
		defer order()
		if <-signals != os.Interrupt {
			ask()
			<-signals
		}
	}()
	return asked, ordered
}

func (p *program) run(args []string) int {
	p.name = p.game.Name + "-server"
	if p.ownsProcess {
		p.name = strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	}
	err := p.dispatch(args)
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return 0
	}
	message := err.Error()
	if _, loses := errors.AsType[save.Losses](err); loses {
		message += "\nTo go on without those, add --accept-losses."
	}
	Printf(p.Err, "%s: %s\n", p.name, message)
	if _, misused := errors.AsType[Misuse](err); misused {
		return 2
	}
	return 1
}

func (p *program) commands() []Command {
	commands := []Command{statusCommand(), adminCommand()}
	for _, extension := range p.extensions {
		commands = append(commands, extension.Commands...)
	}
	return commands
}

func (p *program) overview() string {
	text := fmt.Sprintf("usage:\n  %s [FLAGS] [+COMMAND ...]\n      serve until Ctrl-C\n", p.name)
	for _, c := range p.commands() {
		text += fmt.Sprintf("  %s\n      %s\n", p.synopsis(c), c.Help)
	}
	return text
}

func (p *program) synopsis(c Command) string {
	return strings.TrimSpace(fmt.Sprintf("%s %s [FLAGS] %s", p.name, c.Name, c.Usage))
}

func (p *program) dispatch(args []string) error {
	switch {
	case len(args) == 0 || strings.HasPrefix(args[0], "-") || strings.HasPrefix(args[0], "+"):
		return p.serve(args)
	case args[0] == "help":
		return p.serve([]string{"--help"})
	}
	for _, c := range p.commands() {
		if c.Name == args[0] {
			return p.runCommand(c, args[1:])
		}
	}
	return Misuse(fmt.Sprintf("there is no command %q\n%s", args[0], strings.TrimSpace(p.overview())))
}

func (p *program) runCommand(c Command, args []string) error {
	flags := newFlags(p.game.Name + "_" + c.Name)
	if c.Flags != nil {
		c.Flags(flags.FlagSet)
	}
	rest, err := flags.parse(args, c.FlagsFirst)
	if errors.Is(err, flag.ErrHelp) {
		flags.printHelp(p.Out, fmt.Sprintf("usage: %s\n%s\n", p.synopsis(c), c.Help))
	}
	if err != nil {
		return err
	}
	return c.Run(p.asked, Call{Streams: p.Streams, Game: p.game, Args: rest, Given: flags.given})
}
