// Command scaling runs ./swarm at several sizes, prints a table, and draws the chart in
// docs/performance.md. With --quic it finds how many QUIC clients a server holds at its rate.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/chitin-ecs/chitin/benchmarks/internal/swarmrun"
)

type size struct{ entities, clients int }

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() (err error) {
	chart := flag.String("chart", "", "write an SVG chart to this `file`")
	ticks := flag.Int("ticks", 150, "ticks to time at each size")
	quic := flag.Bool("quic", false, "find the most QUIC clients that hold 10 Hz, in place of the table and the chart")
	flag.Parse()
	if flag.NArg() > 0 || *ticks < 1 || *quic && *chart != "" {
		return errors.New("scaling takes only flags, at least 1 tick, and not both --quic and --chart; see --help")
	}
	module, err := swarmrun.Module()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "chitin-scaling")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	program, err := swarmrun.Build(module, scratch, "swarm")
	if err != nil {
		return err
	}
	measure := func(s size) (swarmrun.Report, error) {
		return program.Run("--entities", strconv.Itoa(s.entities), "--clients", strconv.Itoa(s.clients),
			"--ticks", strconv.Itoa(*ticks), "--quic="+strconv.FormatBool(*quic))
	}
	if *quic {
		return printCapacity(os.Stdout, measure)
	}
	panels, err := printSizes(measure)
	if err != nil || *chart == "" {
		return err
	}
	return os.WriteFile(*chart, draw(panels...), 0o644)
}

// printSizes prints a row for each size, and returns those that the chart shows.
func printSizes(measure func(size) (swarmrun.Report, error)) ([]panel, error) {
	byEntities := panel{label: "entities, with 1,000 clients"}
	byClients := panel{label: "clients, with 100,000 entities"}
	fmt.Println("| entities | clients | p50, ms | p99, ms | µs to send to a client | heap, MiB |\n|--:|--:|--:|--:|--:|--:|")
	for _, s := range []size{
		{10_000, 1000}, {100_000, 100}, {100_000, 500}, {100_000, 1000}, {100_000, 2000}, {100_000, 3000}, {100_000, 4000},
		{250_000, 1000}, {500_000, 1000}, {1_000_000, 10}, {1_000_000, 1000}, {1_000_000, 4000},
	} {
		r, err := measure(s)
		if err != nil {
			return nil, err
		}
		fmt.Printf("| %s | %s | %.1f | %.1f | %.1f | %.0f |\n", grouped(s.entities), grouped(s.clients), r.P50, r.P99, r.PerClient, r.Heap)
		if s.clients == 1000 {
			byEntities.points = append(byEntities.points, point{s.entities, r})
		}
		if s.entities == 100_000 {
			byClients.points = append(byClients.points, point{s.clients, r})
		}
	}
	return []panel{byEntities, byClients}, nil
}

func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
