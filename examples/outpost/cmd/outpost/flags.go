package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/examples/outpost/client"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/host/join"
)

const usage = `usage:
  outpost [FLAGS] [+COMMAND ...]        play against bots
  outpost --listen [ADDRESS]            the same, and others can join
  outpost --connect HOST[:PORT]         join a server
  outpost --demo FILE                   watch a demo
  outpost --bots N --seed N --at-tick N --screenshot FILE.png
                                        draw one moment of a bot match, with no display

flags:
`

const (
	smallestSide, largestSide = 160, 8192
	defaultTick               = 600
)

// request is what the command line asks for.
type request struct {
	client.Options
	screenshot string
	tick       int64
}

// parse writes to help only when that is asked for.
func parse(args []string, help io.Writer) (r request, err error) {
	flags := flag.NewFlagSet("outpost", flag.ContinueOnError)
	flags.StringVar(&r.Connect, "connect", "", "join the server at this `address`")
	flags.StringVar(&r.Listen, "listen", "", "let others join, on this UDP `address`; with none, :"+host.DefaultPort)
	flags.StringVar(&r.Map, "map", "", "play `FILE[:NAME]`; for a server or a demo, use the files there that it needs")
	flags.IntVar(&r.Bots, "bots", 0, "players in both teams together, with bots in the empty places (default: as in the settings, or 12)")
	flags.Uint64Var(&r.Seed, "seed", 0, "the seed of the first match (default: random, or 1 for a screenshot)")
	flags.StringVar(&r.Tune, "tune", "", "follow the values in the game's YAML files in this `folder`")
	flags.StringVar(&r.Inspect, "inspect", "", "serve the web inspector on this `port` of loopback; with none, on any")
	flags.StringVar(&r.Demo, "demo", "", "play this demo `file`")
	flags.StringVar(&r.Record, "record", "", "record a demo in this new `file`")
	flags.StringVar(&r.Art, "art", "", "take models, effects and sounds from this `folder`")
	flags.StringVar(&r.Dir, "dir", "", "the `folder` for settings, key and demos (default outpost/client in the user's config folder)")
	flags.StringVar(&r.screenshot, "screenshot", "", "write what a spectator following a bot sees to this PNG `file`, and exit")
	flags.Int64Var(&r.tick, "at-tick", defaultTick, "the `tick` of the screenshot; there are 10 in a second")
	flags.Func("size", "the window or the screenshot, as `WIDTHxHEIGHT` (default 1280x720)", r.setSize)

	flags.SetOutput(io.Discard)
	args = withDefault(withDefault(args, "listen", ":"+host.DefaultPort), "inspect", host.InspectAddress)
	if err = flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		_, _ = io.WriteString(help, usage)
		flags.SetOutput(help)
		flags.PrintDefaults()
	}
	if err != nil {
		return r, err
	}
	r.Commands = flags.Args()
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	if err := r.check(given); err != nil {
		return r, err
	}
	return r, r.complete(given)
}

// withDefault gives a value to a flag that is followed by none.
func withDefault(args []string, name, value string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if (arg == "-"+name || arg == "--"+name) && (i+1 == len(args) || strings.HasPrefix(args[i+1], "-") || strings.HasPrefix(args[i+1], "+")) {
			args[i] += "=" + value
		}
	}
	return args
}

func (r *request) setSize(text string) error {
	width, height, _ := strings.Cut(text, "x")
	r.Width, _ = strconv.Atoi(width) // 0 is refused below
	r.Height, _ = strconv.Atoi(height)
	if min(r.Width, r.Height) < smallestSide || max(r.Width, r.Height) > largestSide {
		return fmt.Errorf("it must be like 1280x720, with each side from %d to %d", smallestSide, largestSide)
	}
	return nil
}

// check refuses flags that would otherwise be ignored.
func (r *request) check(given map[string]bool) error {
	local := []string{"listen", "bots", "seed", "tune", "inspect", "screenshot"}
	for _, rule := range []struct {
		name     string
		excludes []string
	}{
		{"connect", append(local, "demo")},
		{"demo", append(local, "record")},
		{"screenshot", []string{"listen", "inspect", "record", "dir"}},
	} {
		for _, other := range rule.excludes {
			if given[rule.name] && given[other] {
				return fmt.Errorf("--%s does not go with --%s", other, rule.name)
			}
		}
	}
	switch {
	case len(r.Commands) > 0 && !strings.HasPrefix(r.Commands[0], "+"):
		return fmt.Errorf("%q is neither a flag nor a +COMMAND", r.Commands[0])
	case given["at-tick"] && r.screenshot == "", given["screenshot"] && r.screenshot == "":
		return errors.New("a screenshot needs --screenshot FILE.png")
	case r.tick < 0:
		return errors.New("--at-tick cannot be negative")
	case r.Bots < 0 || r.Bots > host.MaxBots:
		return fmt.Errorf("--bots must be from 0 to %d", host.MaxBots)
	}
	return nil
}

// complete fills in the defaults that depend on other flags, or on the machine.
func (r *request) complete(given map[string]bool) error {
	if !given["bots"] {
		r.Bots = client.AsConfigured
	}
	if !given["seed"] {
		if r.Seed = 1; r.screenshot == "" {
			r.Seed = uint64(rand.Uint32())
		}
	}
	if r.Dir != "" || r.screenshot != "" {
		return nil
	}
	dir, err := join.DefaultFolder(host.Name, "client")
	r.Dir = string(dir)
	return err
}
