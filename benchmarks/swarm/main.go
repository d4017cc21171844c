// Command swarm times a server with many entities and clients. docs/performance.md
// has the figures and the method.
//
// The compare command builds this source against the first release, so it uses only what that has.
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

//go:generate go tool chitin gen

func main() {
	log.SetFlags(0)
	job := run
	if os.Getenv(playersVariable) != "" {
		job = servePlayers
	}
	if err := job(); err != nil {
		log.Fatal(err)
	}
}

type settings struct {
	workload                 string
	mapFile                  string
	entities, clients, ticks int
	quic                     bool
	profile                  string
}

func run() error {
	config, asJSON, err := parseFlags(flag.CommandLine, os.Args[1:])
	if err != nil {
		return err
	}
	r, err := measure(config)
	if err != nil {
		return err
	}
	if asJSON {
		return json.NewEncoder(os.Stdout).Encode(r)
	}
	printReport(r, config.quic)
	return nil
}

func parseFlags(flags *flag.FlagSet, args []string) (config settings, asJSON bool, err error) {
	flags.StringVar(&config.workload, "case", "spread", "spread, crowd, audience or level")
	flags.StringVar(&config.mapFile, "map", "", "the level's `FILE[:NAME]`, as Outpost takes it (default Outpost's own)")
	flags.IntVar(&config.entities, "entities", 0, "entities, beside the players (default 100000; 300 in the crowd and the audience, 1000 in the level)")
	flags.IntVar(&config.clients, "clients", 0, "clients (default 1000; 250 in the level)")
	flags.IntVar(&config.ticks, "ticks", 300, "ticks to time, once all have joined")
	flags.BoolVar(&config.quic, "quic", false, "use QUIC on loopback, in real time, with the clients in another process")
	flags.BoolVar(&asJSON, "json", false, "print one JSON object")
	flags.StringVar(&config.profile, "profile", "", "write a CPU profile of the timed ticks to this `file`")
	if err := flags.Parse(args); err != nil {
		return config, asJSON, err
	}
	load, err := workloadNamed(config.workload)
	if err != nil {
		return config, asJSON, err
	}
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	if !given["entities"] {
		config.entities = load.entities
	}
	if !given["clients"] {
		config.clients = load.clients
	}
	switch {
	case flags.NArg() > 0 || min(config.entities, config.clients, config.ticks) < 1:
		err = errors.New("swarm takes only flags, and its counts are at least 1; see --help")
	case given["map"] && config.workload != "level":
		err = errors.New("--map needs --case level")
	}
	return config, asJSON, err
}

func printReport(r swarmrun.Report, quic bool) {
	fmt.Printf("%d entities and %d clients, on %d threads\n", r.Entities, r.Clients, r.Threads)
	fmt.Printf("tick:    %.1f ms at p50, %.1f at p99, and %.1f while all join\n", r.P50, r.P99, r.Joining)
	fmt.Printf("parts:   receive %.1f ms, simulate %.1f, capture %.1f, send %.1f (%.1f µs a client)\n", r.Receive, r.Simulate, r.Capture, r.Send, r.PerClient)
	fmt.Printf("cpu:     %.1f ms a tick\n", r.CPU)
	fmt.Printf("clients: %.0f entities in view, %.0f bytes a second down and %.0f up, %d equal to the server\n", r.Visible, r.Bytes, r.Upstream, r.Verified)
	fmt.Printf("heap:    %.0f MiB\n", r.Heap)
	if quic {
		fmt.Printf("rate:    %.2f ticks a second\n", r.Rate)
		fmt.Printf("wire:    %.0f bytes a second down in %.1f packets, and %.0f up in %.1f\n", r.WireDownstream, r.PacketsDown, r.WireUpstream, r.PacketsUp)
		fmt.Printf("players: %.1f frames a second, in a process that takes %.1f ms a tick\n", r.ClientFrames, r.ClientsCPU)
	}
}
