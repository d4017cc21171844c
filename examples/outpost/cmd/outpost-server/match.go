package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"math"
	"os"
	"path/filepath"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/host/cli"
	"github.com/chitin-ecs/chitin/netsync/journal"
)

const (
	jsonHelp   = "print only the result, as one JSON object"
	lossesHelp = "go on without what today's schema has no place for"
)

func newLog(to io.Writer) *slog.Logger { return slog.New(slog.NewTextHandler(to, nil)) }

// playable is a match or a replay.
type playable interface {
	Step() error
	World() *ecs.World
	Result() host.Result
}

// matchCommand has the flags of the command match.
type matchCommand struct {
	host.MatchConfig
	ticks  int64
	saveTo string
	asJSON bool
}

func (c *matchCommand) addFlags(flags *flag.FlagSet) {
	flags.IntVar(&c.Bots, "bots", 16, "bots in both teams together")
	flags.Uint64Var(&c.Seed, "seed", 1, "the seed, which decides the whole match")
	flags.StringVar(&c.Map, "map", "", "play `FILE[:NAME]` in place of the built-in map")
	flags.Int64Var(&c.ticks, "ticks", 0, "stop when the match reaches this `tick` (default: at its end)")
	flags.StringVar(&c.saveTo, "save", "", "save the match in this `file` when it stops")
	flags.StringVar(&c.Load.File, "load", "", "go on from this save `file`, with its map, seed and bots")
	flags.BoolVar(&c.Load.AcceptLosses, "accept-losses", false, lossesHelp)
	flags.StringVar(&c.Journal, "journal", "", "record a journal in this `file`; an earlier one moves aside")
	flags.StringVar(&c.Demo, "demo", "", "record a demo in this `file`; an earlier one moves aside")
	flags.StringVar(&c.Tune, "tune", "", "follow the values in the game's YAML files in this `folder`")
	flags.StringVar(&c.Trees, "trees", "", treesHelp)
	flags.BoolVar(&c.asJSON, "json", false, jsonHelp)
}

func (c *matchCommand) run(ctx context.Context, call cli.Call) (err error) {
	config := c.MatchConfig
	config.Log = newLog(call.Err)
	switch {
	case len(call.Args) > 0:
		return cli.Misuse(fmt.Sprintf("match takes only flags, and got %q", call.Args[0]))
	case c.ticks < 0:
		return cli.Misuse("--ticks cannot be negative")
	case config.Trees != "" && config.Load.File != "":
		return cli.Misuse("a save goes on with its own trees, so --load takes no --trees")
	case !call.Given("ticks"):
		c.ticks = math.MaxInt64
	}
	if err := checkFiles(config, c.saveTo); err != nil {
		return err
	}

	config.Load.Map = config.Map
	m, err := host.NewMatch(config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, m.Close()) }()
	if start := m.Result(); call.Given("seed") && start.Seed != config.Seed || call.Given("bots") && start.Bots != config.Bots {
		cli.Printf(call.Err, "outpost-server: the save goes on with its own seed, %d, and its %d bots\n", start.Seed, start.Bots)
	}
	report := newReport(m, c.asJSON, call.Streams)
	if err := report.play(ctx, c.ticks, c.ticks); err != nil {
		return err
	}
	if c.saveTo != "" {
		err = m.Save(c.saveTo)
	}
	if err = errors.Join(err, m.Close()); err != nil {
		return err
	}
	return report.finish()
}

// checkFiles finds before the match what would spoil a file, or lose the save after it.
func checkFiles(config host.MatchConfig, saveTo string) error {
	for _, pair := range [][2]string{
		{config.Journal, config.Load.File}, {config.Journal, saveTo}, {config.Journal, config.Demo}, {config.Demo, saveTo},
		{config.Demo, config.Load.File}, {config.Demo, config.Map}, {config.Demo, config.Trees},
		{config.Journal, config.Map}, {saveTo, config.Map}, {config.Journal, config.Trees}, {saveTo, config.Trees},
	} {
		if err := cli.CheckDifferent(pair[0], pair[1]); err != nil {
			return err
		}
	}
	if info, err := os.Stat(saveTo); err == nil && info.IsDir() {
		return fmt.Errorf("cannot save to %s: it is a folder", saveTo)
	}
	if _, err := os.Stat(filepath.Dir(saveTo)); err != nil {
		return fmt.Errorf("cannot save to %s: %w", saveTo, err)
	}
	return nil
}

// replayCommand has the flags of the command replay.
type replayCommand struct {
	host.Source
	asJSON bool
}

func (c *replayCommand) addFlags(flags *flag.FlagSet) {
	flags.StringVar(&c.Map, "map", "", "the journal's map as `FILE[:NAME]`, if it has moved")
	flags.BoolVar(&c.AcceptLosses, "accept-losses", false, lossesHelp)
	flags.BoolVar(&c.asJSON, "json", false, jsonHelp)
}

func (c *replayCommand) run(ctx context.Context, call cli.Call) error {
	if len(call.Args) != 1 {
		return cli.Misuse("replay takes one journal")
	}
	from := c.Source
	from.File = call.Args[0]
	r, err := host.NewReplay(from, newLog(call.Err))
	if err != nil {
		return err
	}
	report := newReport(r, c.asJSON, call.Streams)
	report.unchecked = r.WhyUnchecked()
	if report.unchecked != "" {
		cli.Printf(call.Err, "outpost-server: %s, so the replay is unchecked: no hash is compared, and the match may take another course\n", report.unchecked)
	}
	err = report.play(ctx, math.MaxInt64, r.LastTick())
	if errors.Is(err, journal.ErrTruncated) { // what a crash left is worth seeing
		err = errors.Join(report.finish(), err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", from.File, err)
	}
	return report.finish()
}

// report plays a match, and tells of it.
type report struct {
	match     playable
	out       io.Writer
	progress  *progress
	course    *course // nil with --json
	unchecked string  // why a replay compares no hashes
}

func newReport(m playable, asJSON bool, std cli.Streams) *report {
	r := &report{match: m, out: std.Out, progress: newProgress(std.Err, m.World())}
	if !asJSON {
		r.course = newCourse(m, func(format string, args ...any) {
			r.progress.clear()
			cli.Printf(std.Out, format+"\n", args...)
		})
	}
	return r
}

// play runs until the match ends or reaches a tick. expected is for the progress shown.
func (r *report) play(ctx context.Context, until, expected int64) error {
	defer r.progress.clear()
	for w := r.match.World(); w.Tick() < until; {
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted at tick %d", w.Tick())
		}
		if err := r.match.Step(); err == io.EOF { //nolint:errorlint // one that is wrapped is a failure
			break
		} else if err != nil {
			return err
		}
		if r.course != nil {
			r.course.afterTick()
		}
		r.progress.show(expected)
	}
	return nil
}

func (r *report) finish() error {
	if r.course == nil {
		return json.NewEncoder(r.out).Encode(struct {
			host.Result
			Unchecked string `json:"unchecked,omitempty"`
		}{r.match.Result(), r.unchecked})
	}
	r.course.finish()
	return nil
}
