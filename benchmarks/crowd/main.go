// Command crowd plays Outpost with many headless clients on a simulated network,
// and checks each one's world against the server's. With --soak it does so for
// hours, while clients come and go and the network fails. docs/server.md has the figures.
// With --cost they play over QUIC, and it measures the server's process, for docs/running.md.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"time"
)

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

type settings struct {
	clients int
	length  time.Duration
	seed    uint64
	maps    []string
	phase   time.Duration // between checks
}

func run() error {
	if os.Getenv(asServer) != "" {
		return serve()
	}
	var config settings
	flag.IntVar(&config.clients, "clients", 0, "clients (default 32, or 12 with --soak)")
	flag.DurationVar(&config.length, "time", 0, "simulated time (default 10m, or 2h with --soak)")
	flag.Uint64Var(&config.seed, "seed", 1, "the seed of the match, the players and the network")
	flag.Func("map", "play `FILE[:NAME]`; repeat it for a rotation", func(spec string) error {
		config.maps = append(config.maps, spec)
		return nil
	})
	soaking := flag.Bool("soak", false, "run the soak test")
	costing := flag.Bool("cost", false, "measure what a player costs a real server (default 64 clients, for 2m)")
	asJSON := flag.Bool("json", false, "print one JSON object")
	flag.Parse()
	if flag.NArg() > 0 || config.clients < 0 || config.clients > 128 || config.length < 0 {
		return errors.New("crowd takes only flags, with up to 128 clients and a time above zero; see --help")
	}

	var result fmt.Stringer
	var err error
	switch {
	case *soaking && *costing:
		return errors.New("--soak does not go with --cost")
	case *soaking:
		result, err = soak(config.or(12, 2*time.Hour), log.Printf)
	case *costing:
		result, err = measureCost(config.or(64, 2*time.Minute))
	default:
		result, err = measure(config.or(32, 10*time.Minute))
	}
	if err != nil {
		return err
	}
	if *asJSON {
		return json.NewEncoder(os.Stdout).Encode(result)
	}
	_, err = fmt.Println(result)
	return err
}

func (s settings) or(clients int, length time.Duration) settings {
	s.clients, s.length, s.phase = cmp.Or(s.clients, clients), cmp.Or(s.length, length), time.Minute
	return s
}
