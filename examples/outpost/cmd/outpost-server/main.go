// Command outpost-server is Outpost without graphics: a dedicated server, and
// matches of bots that run with no clock. docs/server.md is its manual.
package main

import (
	"context"
	"flag"
	"os"
	"slices"

	outpost "github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/agones"
	"github.com/chitin-ecs/chitin/host/cli"
	"github.com/chitin-ecs/chitin/host/fleet"
)

const treesHelp = "give the bots the behaviour trees in this `file`"

// version is for the linker to set, in a build that has no version control.
var version string

func main() {
	// Outpost has too few clients to need the buffers that quic-go asks for.
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	cli.Main(describe(), extension(), fleet.Extension(), agones.Extension())
}

// describe returns as much of the game as is needed before its flags are read.
func describe() host.Game { return host.Game{Name: outpost.Name, Version: version} }

func extension() cli.Extension {
	var s serving
	var match matchCommand
	var replay replayCommand
	return cli.Extension{Flags: s.addFlags, Configure: s.configure, Commands: []cli.Command{
		{Name: "match", Help: "let bots play one match, with no clock", Flags: match.addFlags, Run: match.run},
		{Name: "replay", Usage: "JOURNAL", Help: "run a journal again, and check it", Flags: replay.addFlags, Run: replay.run},
	}}
}

// serving has Outpost's own flags for serving.
type serving struct {
	outpost.Options
	bots int
}

func (s *serving) addFlags(flags *flag.FlagSet) {
	flags.IntVar(&s.bots, "bots", 0, "players in both teams together, with bots in the empty places (default: as configured, or 8)")
	flags.StringVar(&s.Art, "art", "", "send clients the models, effects and sounds in this `folder`")
	flags.StringVar(&s.Trees, "trees", "", treesHelp)
}

func (s *serving) configure(_ context.Context, setup *cli.Setup) (err error) {
	if s.bots < 0 {
		return cli.Misuse("--bots cannot be negative")
	}
	if setup.Given("bots") {
		bots, err := outpost.BotsCommand(s.bots)
		if err != nil {
			return err
		}
		setup.Config.Commands = slices.Concat(bots, setup.Config.Commands)
	}
	if err := cli.CheckDifferent(setup.Config.Demo, s.Trees); err != nil {
		return err
	}
	setup.Game, err = outpost.NewGame(s.Options)
	setup.Game.Version = version
	return err
}
