package cli

import (
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

// flagSet takes from the environment each flag that the command line lacks.
type flagSet struct {
	*flag.FlagSet
	prefix string
}

// versionFlag is never read from the environment, where images keep a program's version under that name.
const versionFlag = "version"

func newFlags(prefix string) flagSet {
	flags := flagSet{flag.NewFlagSet(prefix, flag.ContinueOnError), prefix}
	flags.SetOutput(io.Discard)
	return flags
}

func (f flagSet) variableFor(name string) string {
	return strings.ToUpper(strings.ReplaceAll(f.prefix+"_"+name, "-", "_"))
}

// parse returns the other arguments. Unless flagsFirst is set, flags may stand among them.
func (f flagSet) parse(args []string, flagsFirst bool) (rest []string, err error) {
	for {
		if err := f.Parse(args); errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			return nil, Misuse(err.Error() + "; --help lists the flags")
		}
		if flagsFirst || f.NArg() == 0 {
			return append(rest, f.Args()...), f.readEnvironment()
		}
		rest = append(rest, f.Arg(0))
		args = f.Args()[1:]
	}
}

// readEnvironment takes an empty variable for none, as files of Compose and systemd leave many so.
func (f flagSet) readEnvironment() (err error) {
	f.VisitAll(func(each *flag.Flag) {
		variable := f.variableFor(each.Name)
		text := os.Getenv(variable)
		if text == "" || f.given(each.Name) || each.Name == versionFlag || err != nil {
			return
		}
		if failure := f.setFromText(each, text); failure != nil {
			err = Misuse(fmt.Sprintf("%s is not a value for --%s: %v", variable, each.Name, failure))
		}
	})
	return err
}

func (f flagSet) setFromText(to *flag.Flag, text string) error {
	if _, repeats := to.Value.(*list); !repeats {
		return f.Set(to.Name, text)
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.TrimLeadingSpace = true
	values, err := reader.Read()
	for _, value := range values {
		err = errors.Join(err, f.Set(to.Name, strings.TrimSpace(value)))
	}
	return err
}

// strayVariables lists those that look as if they were meant for this program, and that nothing reads.
func (f flagSet) strayVariables(commands []Command) (stray []string) {
	var known []string
	f.VisitAll(func(each *flag.Flag) { known = append(known, f.variableFor(each.Name)) })
	for _, setting := range os.Environ() {
		name, _, _ := strings.Cut(setting, "=")
		isCommands := slices.ContainsFunc(commands, func(c Command) bool { return strings.HasPrefix(name, f.variableFor(c.Name+"_")) })
		if strings.HasPrefix(name, f.variableFor("")) && !slices.Contains(known, name) && !isCommands {
			stray = append(stray, name)
		}
	}
	return stray
}

func (f flagSet) given(name string) (is bool) {
	f.Visit(func(each *flag.Flag) { is = is || each.Name == name })
	return is
}

func (f flagSet) printHelp(to io.Writer, usage string) {
	Printf(to, "%s\nflags (the environment can give --some-flag as %s):\n", usage, f.variableFor("some-flag"))
	f.SetOutput(to)
	f.PrintDefaults()
}

// list is a flag that may be repeated. In the environment its values have commas between.
type list []string

func (l *list) String() string { return strings.Join(*l, ",") }

func (l *list) Set(value string) error {
	*l = append(*l, value)
	return nil
}
