// Command outpost-server is Outpost without graphics: a dedicated server, and
// matches of bots that run with no clock. docs/server.md is its manual.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"unicode"

	"github.com/chitin-ecs/chitin/ecs/save"
)

const overview = `usage:
  outpost-server [FLAGS] [+COMMAND ...]     serve Outpost until Ctrl-C
  outpost-server match [FLAGS]              let bots play one match, with no clock
  outpost-server replay [FLAGS] JOURNAL     run a journal again, and check it
  outpost-server admin [FLAGS] ADDRESS LINE run a line on a server's console
`

// streams are a command's standard files.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

// misuse is a mistake on the command line.
type misuse struct{ error }

func main() {
	// Outpost has too few clients to need the buffers that quic-go asks for.
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	os.Exit(run(ctx, os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr}))
}

// run returns the exit status.
func run(ctx context.Context, args []string, std streams) int {
	err := dispatch(ctx, args, std)
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return 0
	}
	message := err.Error()
	if _, loses := errors.AsType[save.Losses](err); loses {
		message += "\nTo go on without those, add --accept-losses."
	}
	printf(std.err, "outpost-server: %s\n", message)
	if _, misused := errors.AsType[misuse](err); misused {
		return 2
	}
	return 1
}

func dispatch(ctx context.Context, args []string, std streams) error {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") || strings.HasPrefix(args[0], "+") {
		return serve(ctx, args, std)
	}
	switch args[0] {
	case "match":
		return match(ctx, args[1:], std)
	case "replay":
		return replay(ctx, args[1:], std)
	case "admin":
		return admin(ctx, args[1:], std)
	case "help":
		return serve(ctx, []string{"--help"}, std)
	}
	return misuse{fmt.Errorf("there is no command %q\n%s", args[0], strings.TrimSpace(overview))}
}

// parse reads flags up to the first other argument. With --help, it prints usage and the flags.
func parse(flags *flag.FlagSet, args []string, usage string, std streams) error {
	flags.SetOutput(io.Discard)
	err := flags.Parse(args)
	if errors.Is(err, flag.ErrHelp) {
		printf(std.out, "%s\nflags:\n", usage)
		flags.SetOutput(std.out)
		flags.PrintDefaults()
	} else if err != nil {
		return misuse{fmt.Errorf("%w; --help lists the flags", err)}
	}
	return err
}

func given(flags *flag.FlagSet, name string) (is bool) {
	flags.Visit(func(f *flag.Flag) { is = is || f.Name == name })
	return is
}

// printf shows text from files and servers too, so it lets no terminal control through.
func printf(to io.Writer, format string, args ...any) {
	_, _ = io.WriteString(to, strings.Map(func(r rune) rune {
		if r != '\n' && !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf(format, args...)))
}

func newLog(to io.Writer) *slog.Logger { return slog.New(slog.NewTextHandler(to, nil)) }
