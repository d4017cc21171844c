// Command fleet moves characters among three servers while it kills and stops those and their NATS nodes, and audits
// what they store. docs/performance.md describes the method.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"
)

type options struct {
	players   int
	transfers int // at least
	rounds    int // each with every sort of fault
	calm      int // undisturbed transfers before each fault
	seed      uint64
	lease     time.Duration
	// patience, if set, is how long players wait for a silent server, for a connection and to get back in. At 0 they have the defaults.
	patience time.Duration
	sqlite   bool
	logs     string // a folder, or empty
	log      *log.Logger
}

func main() {
	playRole()
	log.SetFlags(0)
	o := options{calm: 80, log: log.Default()}
	flag.IntVar(&o.players, "players", 24, "from 4 to 32, which one room holds")
	flag.IntVar(&o.transfers, "transfers", 1000, "the least to make")
	flag.IntVar(&o.rounds, "rounds", 2, "of six faults each")
	flag.Uint64Var(&o.seed, "seed", 1, "of the faults and the players' choices")
	flag.DurationVar(&o.lease, "lease", 10*time.Second, "of a zone")
	flag.BoolVar(&o.sqlite, "sqlite", false, "use SQLite even if there is PostgreSQL")
	flag.StringVar(&o.logs, "logs", "", "keep the other processes' logs in this `folder` (default: only after a failure)")
	asJSON := flag.Bool("json", false, "print one JSON object")
	flag.Parse()
	if flag.NArg() > 0 || o.players < 4 || o.players > 32 || o.transfers < 1 || o.rounds < 1 || o.lease < time.Second {
		log.Fatal("unexpected argument or count; see --help")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	r, err := measure(ctx, o)
	stop()
	if *asJSON {
		if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
			log.Fatal(err)
		}
	} else {
		r.print()
	}
	if err != nil {
		log.Fatal(err)
	}
}

// roleVariable tells this program, or its test, that it has been started as a child.
const roleVariable = "CHITIN_FLEET_ROLE"

// playRole does not return in a child.
func playRole() {
	switch os.Getenv(roleVariable) {
	case "server":
		runServer()
	case "nats":
		if err := runNode(os.Args[1:]); err != nil {
			log.Fatal(err)
		}
		os.Exit(0)
	}
}
