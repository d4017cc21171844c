package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/netsync/journal"
)

const jsonHelp = "print only the result, as one JSON object"

// playable is a match or a replay.
type playable interface {
	Step() error
	World() *ecs.World
	Result() host.Result
}

func match(ctx context.Context, args []string, std streams) (err error) {
	config := host.MatchConfig{Log: newLog(std.err)}
	flags := flag.NewFlagSet("match", flag.ContinueOnError)
	flags.IntVar(&config.Bots, "bots", 16, "bots in both teams together")
	flags.Uint64Var(&config.Seed, "seed", 1, "the seed, which decides the whole match")
	flags.StringVar(&config.Map, "map", "", "play `FILE[:NAME]` in place of the built-in map")
	ticks := flags.Int64("ticks", 0, "stop when the match reaches this `tick` (default: at its end)")
	saveTo := flags.String("save", "", "save the match in this `file` when it stops")
	flags.StringVar(&config.Load.File, "load", "", "go on from this save `file`, with its map, seed and bots")
	flags.BoolVar(&config.Load.AcceptLosses, "accept-losses", false, lossesHelp)
	flags.StringVar(&config.Journal, "journal", "", "record a journal in this `file`; an earlier one moves aside")
	flags.StringVar(&config.Demo, "demo", "", "record a demo in this `file`; an earlier one moves aside")
	flags.StringVar(&config.Tune, "tune", "", tuneHelp)
	flags.StringVar(&config.Trees, "trees", "", treesHelp)
	asJSON := flags.Bool("json", false, jsonHelp)
	switch err := parse(flags, args, "usage: outpost-server match [FLAGS]\n", std); {
	case err != nil:
		return err
	case flags.NArg() > 0:
		return misuse{fmt.Errorf("match takes only flags, and got %q", flags.Arg(0))}
	case *ticks < 0:
		return misuse{errors.New("--ticks cannot be negative")}
	case config.Trees != "" && config.Load.File != "":
		return misuse{errors.New("a save goes on with its own trees, so --load takes no --trees")}
	case !given(flags, "ticks"):
		*ticks = math.MaxInt64
	}
	if err := checkFiles(config, *saveTo); err != nil {
		return err
	}

	config.Load.Map = config.Map
	m, err := host.NewMatch(config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, m.Close()) }()
	if start := m.Result(); given(flags, "seed") && start.Seed != config.Seed || given(flags, "bots") && start.Bots != config.Bots {
		printf(std.err, "outpost-server: the save goes on with its own seed, %d, and its %d bots\n", start.Seed, start.Bots)
	}
	report := newReport(m, *asJSON, std)
	if err := report.play(ctx, *ticks, *ticks); err != nil {
		return err
	}
	if *saveTo != "" {
		err = m.Save(*saveTo)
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
		if err := checkDifferent(pair[0], pair[1]); err != nil {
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

func checkDifferent(a, b string) error {
	if a != "" && b != "" && sameFile(a, b) {
		return misuse{fmt.Errorf("%s is named for two different things", a)}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(first, second)
	}
	a, errA = filepath.Abs(a)
	b, errB = filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}

func replay(ctx context.Context, args []string, std streams) error {
	var from host.Source
	const usage = "usage: outpost-server replay [FLAGS] JOURNAL\n"
	flags := flag.NewFlagSet("replay", flag.ContinueOnError)
	flags.StringVar(&from.Map, "map", "", "the journal's map as `FILE[:NAME]`, if it has moved")
	flags.BoolVar(&from.AcceptLosses, "accept-losses", false, lossesHelp)
	asJSON := flags.Bool("json", false, jsonHelp)
	err := parse(flags, args, usage, std)
	if from.File = flags.Arg(0); err == nil && flags.NArg() > 0 {
		err = parse(flags, flags.Args()[1:], usage, std)
	}
	if err != nil {
		return err
	}
	if from.File == "" || flags.NArg() > 0 {
		return misuse{errors.New("replay takes one journal")}
	}

	r, err := host.NewReplay(from, newLog(std.err))
	if err != nil {
		return err
	}
	report := newReport(r, *asJSON, std)
	report.unchecked = r.WhyUnchecked()
	if report.unchecked != "" {
		printf(std.err, "outpost-server: %s, so the replay is unchecked: no hash is compared, and the match may take another course\n", report.unchecked)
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

func newReport(m playable, asJSON bool, std streams) *report {
	r := &report{match: m, out: std.out, progress: newProgress(std.err, m.World())}
	if !asJSON {
		r.course = newCourse(m, func(format string, args ...any) {
			r.progress.clear()
			printf(std.out, format+"\n", args...)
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
