// Chitin starts projects, and checks, explains, documents and generates their schemas.
//
// Usage:
//
//	chitin new DIR --module PATH [--replace CLONE] [--template 2d]
//	chitin play [--client PACKAGE] [--server PACKAGE] [-- FLAGS]
//	chitin web PACKAGE --out DIR [--title TEXT] [--server URL]
//	chitin check [FILE]
//	chitin gen [FILE]
//	chitin explain [--json] [FILE [KIND]]
//	chitin doc [--out PAGE] [FILE]
//	chitin compat [--json] [--allow NAME] OLD NEW
//	chitin jsonschema
//	chitin fma [PACKAGES]
//
// FILE defaults to schema.yaml. Problems go to standard error as
// FILE:LINE:COL: message. The exit status is 1 for a failure, and 2 for a wrong
// command line. docs/schema.md is the reference.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/chitin-ecs/chitin/codegen"
	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

const usage = `usage:
  chitin new DIR --module PATH [--replace CLONE]   start a project; with --template 2d, a playable game
  chitin play [-- FLAGS OF THE SERVER]             run ./server with the page of . (or --server, --client PACKAGE)
  chitin web PACKAGE --out DIR                     build a client's page (with --title TEXT, --server URL)
  chitin check [FILE]                              report every problem in a schema
  chitin gen [FILE]                                write schema_gen.go and missing handlers beside FILE
  chitin explain [--json] [FILE [KIND]]            show how each kind resolves, or one in full
  chitin doc [--out PAGE] [FILE]                   write a reference in Markdown
  chitin compat [--json] [--allow NAME] OLD NEW    say what old clients and saves would lose, and fail on a break
  chitin jsonschema                                print the JSON Schema that editors check keys with
  chitin fma [PACKAGES]                            find floating-point code whose results depend on the processor

FILE defaults to schema.yaml.
`

// usageError is a wrong command line.
type usageError struct{ error }

func main() {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) (status int) {
	var out, problems strings.Builder
	err := dispatch(args, &out, &problems)
	if errors.Is(err, flag.ErrHelp) {
		out.WriteString(usage)
		err = nil
	}
	if _, writeErr := io.WriteString(stdout, out.String()); err == nil {
		err = writeErr
	}
	if diagnostics, ok := errors.AsType[schema.Diagnostics](err); ok {
		fmt.Fprintln(&problems, diagnostics)
		status = 1
	} else if err != nil {
		fmt.Fprintln(&problems, "chitin:", printableLines(err.Error()))
		status = 1
	}
	if errors.As(err, new(usageError)) {
		problems.WriteString(usage)
		status = 2
	}
	_, _ = io.WriteString(stderr, problems.String()) // there is nowhere left to report this
	return status
}

func printableLines(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		lines[i] = yamldoc.Printable(strings.ReplaceAll(line, "\t", "    "))
	}
	return strings.Join(lines, "\n")
}

func dispatch(args []string, out, warnings *strings.Builder) error {
	if len(args) == 0 {
		return usageError{errors.New("no command given")}
	}
	command, args := args[0], args[1:]
	flags := flag.NewFlagSet(command, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	switch command {
	case "new":
		return newCommand(flags, args, out)
	case "play":
		return playCommand(flags, args)
	case "web":
		return webCommand(flags, args, out)
	case "check":
		file := schema.FileName
		if err := parseArgs(flags, args, &file); err != nil {
			return err
		}
		return codegen.Check(file, codegen.Options{})
	case "gen":
		return genCommand(flags, args, out)
	case "explain":
		return explainCommand(flags, args, out, warnings)
	case "doc":
		return docCommand(flags, args, out)
	case "compat":
		return compatCommand(flags, args, out, warnings)
	case "jsonschema":
		if err := parseArgs(flags, args); err != nil {
			return err
		}
		out.Write(jsonSchema)
		return nil
	case "fma":
		return fmaCommand(flags, args, warnings)
	case "help", "-h", "-help", "--help":
		return flag.ErrHelp
	}
	return usageError{fmt.Errorf("unknown command %q%s", command, yamldoc.Hint(command, []string{"new", "play", "web", "check", "gen", "explain", "doc", "compat", "jsonschema", "fma"}))}
}

// parseArgs reads flags on either side of the operands. Those that are not given keep their values.
func parseArgs(flags *flag.FlagSet, args []string, operands ...*string) error {
	err := flags.Parse(args)
	for ; err == nil && flags.NArg() > 0; operands = operands[1:] {
		if len(operands) == 0 {
			return usageError{fmt.Errorf("unexpected argument %q", flags.Arg(0))}
		}
		*operands[0] = flags.Arg(0)
		err = flags.Parse(flags.Args()[1:])
	}
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		return usageError{err}
	}
	return err
}

func genCommand(flags *flag.FlagSet, args []string, out *strings.Builder) error {
	file := schema.FileName
	if err := parseArgs(flags, args, &file); err != nil {
		return err
	}
	return generate(file, out)
}

// generate writes the Go of a schema, and says which handlers it has started.
func generate(file string, out io.Writer) error {
	files, err := codegen.Generate(file, codegen.Options{})
	if err != nil {
		return err
	}
	if err := codegen.Write(files); err != nil {
		return err
	}
	for _, file := range files {
		if len(file.Skeletons) > 0 {
			_, _ = fmt.Fprintf(out, "%s: fill in %s\n", yamldoc.Printable(file.Path), strings.Join(file.Skeletons, ", ")) // the files are written
		}
	}
	return nil
}
