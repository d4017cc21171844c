// Command compare builds the swarm against an earlier commit and against the
// working tree, runs the two in turn, and prints their figures and the ratios. docs/performance.md has the method.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/chitin-ecs/chitin/benchmarks/internal/swarmrun"
)

// firstRelease is the commit to compare with by default.
const firstRelease = "2bdad92"

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

type settings struct {
	commit        string
	cases         []benchmark
	rounds, ticks int
	keep          string
}

func run() error {
	var config settings
	flag.StringVar(&config.commit, "commit", firstRelease, "the earlier commit")
	names := flag.String("cases", caseNames(), "the cases to run")
	flag.IntVar(&config.rounds, "rounds", 3, "runs of each side in each case, of which the median counts")
	flag.IntVar(&config.ticks, "ticks", 100, "ticks to time in each run")
	flag.StringVar(&config.keep, "keep", "", "leave the two programs in this `folder`, to profile them")
	asJSON := flag.Bool("json", false, "print one JSON object")
	flag.Parse()
	if flag.NArg() > 0 || min(config.rounds, config.ticks) < 1 {
		return errors.New("compare takes only flags, and its counts are at least 1; see --help")
	}
	var err error
	config.cases, err = casesNamed(*names)
	if err != nil {
		return err
	}
	module, err := swarmrun.Module()
	if err != nil {
		return err
	}
	result, err := compare(module, config, log.Printf)
	if err != nil {
		return err
	}
	if *asJSON {
		return json.NewEncoder(os.Stdout).Encode(result)
	}
	_, err = fmt.Print(result)
	return err
}
