// Command swarm times a server with many entities and clients. docs/performance.md
// has the figures and the method.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime/pprof"
)

//go:generate go tool chitin gen

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	var config settings
	flag.IntVar(&config.entities, "entities", 100_000, "entities, beside the players")
	flag.IntVar(&config.clients, "clients", 1000, "clients")
	flag.IntVar(&config.ticks, "ticks", 300, "ticks to time, once all have joined")
	flag.BoolVar(&config.quic, "quic", false, "use QUIC on loopback, in real time")
	asJSON := flag.Bool("json", false, "print one JSON object")
	profile := flag.String("profile", "", "write a CPU profile to this `file`")
	flag.Parse()
	if flag.NArg() > 0 || min(config.entities, config.clients, config.ticks) < 1 {
		return fmt.Errorf("swarm takes only flags, and its counts are at least 1; see --help")
	}
	if *profile != "" {
		file, err := os.Create(*profile)
		if err == nil {
			err = pprof.StartCPUProfile(file)
		}
		if err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}

	r, err := measure(config)
	if err != nil {
		return err
	}
	if *asJSON {
		return json.NewEncoder(os.Stdout).Encode(r)
	}
	fmt.Printf("%d entities and %d clients, on %d threads\n", config.entities, config.clients, r.Threads)
	fmt.Printf("tick:    %.1f ms at p50, %.1f at p99, and %.1f while all join at once\n", r.P50, r.P99, r.Joining)
	fmt.Printf("parts:   receive %.1f ms, simulate %.1f, capture %.1f, send %.1f (%.1f µs a client)\n", r.Receive, r.Simulate, r.Capture, r.Send, r.PerClient)
	fmt.Printf("clients: %.0f entities in view, %.0f bytes a second, %d equal to the server\n", r.Visible, r.Bytes, r.Verified)
	fmt.Printf("heap:    %.0f MiB\n", r.Heap)
	if config.quic {
		fmt.Printf("rate:    %.2f ticks a second\n", r.Rate)
	}
	return nil
}
