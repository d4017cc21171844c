package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/benchmarks/internal/swarmrun"
)

type comparison struct {
	Commit string `json:"commit"`
	Rounds int    `json:"rounds"`
	Ticks  int    `json:"ticks"`
	Rows   []row  `json:"rows"`
}

// row has the medians of one figure in one case. Its ratio is now over earlier.
type row struct {
	Case    string  `json:"case"`
	Figure  string  `json:"figure"`
	Earlier float64 `json:"earlier"`
	Now     float64 `json:"now"`
	Ratio   float64 `json:"ratio,omitempty"` // none if the earlier figure is zero
}

func (c comparison) String() string {
	var table strings.Builder
	fmt.Fprintf(&table, "| case | figure | %s | now | ratio |\n|---|---|--:|--:|--:|\n", c.Commit)
	for _, r := range c.Rows {
		fmt.Fprintf(&table, "| %s | %s | %.1f | %.1f | %.2f |\n", r.Case, r.Figure, r.Earlier, r.Now, r.Ratio)
	}
	return table.String()
}

// compare builds both sides from the benchmarks' module in a folder, and runs the cases.
func compare(module string, config settings, progress func(format string, args ...any)) (c comparison, err error) {
	c = comparison{Rounds: config.rounds, Ticks: config.ticks}
	c.Commit, err = resolve(filepath.Dir(module), config.commit)
	if err != nil {
		return c, err
	}
	scratch, err := os.MkdirTemp("", "chitin-compare")
	if err != nil {
		return c, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()

	progress("building %s and the working tree", c.Commit)
	programs := cmp.Or(config.keep, scratch)
	earlier, err := buildEarlier(module, c.Commit, filepath.Join(scratch, "tree"), programs)
	if err != nil {
		return c, err
	}
	now, err := swarmrun.Build(module, programs, "swarm-now")
	if err != nil {
		return c, err
	}
	for _, b := range config.cases {
		progress("running %s", b.name)
		rows, err := b.run([2]swarmrun.Program{earlier, now}, config)
		if err != nil {
			return c, err
		}
		c.Rows = append(c.Rows, rows...)
	}
	return c, nil
}

// run runs the earlier program and the present one in turn. They take turns to go first, too.
func (b benchmark) run(sides [2]swarmrun.Program, config settings) (rows []row, err error) {
	flags := append(strings.Fields(b.flags), "--ticks", strconv.Itoa(config.ticks))
	var reports [2][]swarmrun.Report
	for round := range config.rounds {
		for turn := range sides {
			side := (round + turn) % 2
			report, err := sides[side].Run(flags...)
			if err != nil {
				return nil, err
			}
			reports[side] = append(reports[side], report)
		}
	}
	for _, f := range b.figures {
		r := row{Case: b.name, Figure: f.name, Earlier: swarmrun.Median(reports[0], f.of), Now: swarmrun.Median(reports[1], f.of)}
		if r.Earlier != 0 {
			r.Ratio = r.Now / r.Earlier
		}
		rows = append(rows, r)
	}
	return rows, nil
}
