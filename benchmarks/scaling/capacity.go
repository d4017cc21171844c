package main

import (
	"fmt"
	"io"

	"github.com/chitin-ecs/chitin/benchmarks/internal/swarmrun"
)

const (
	quicEntities = 20_000
	firstClients = 200
	precision    = 25 // clients
)

// printCapacity prints a row for each run, and then the most clients that held the rate.
func printCapacity(out io.Writer, measure func(size) (swarmrun.Report, error)) error {
	const heading = "| clients | p50, ms | p99, ms | ticks in a second | server's processor, ms a tick | clients' processor | their frames in a second |\n|--:|--:|--:|--:|--:|--:|--:|"
	if _, err := fmt.Fprintln(out, heading); err != nil {
		return err
	}
	// The count doubles until it is too many, and then the gap is halved.
	held, tooMany := 0, 0
	for clients := firstClients; clients > held; {
		r, err := measure(size{quicEntities, clients})
		if err != nil && held == 0 {
			return err
		}
		row := fmt.Sprintf("| %s | %.0f | %.0f | %.2f | %.0f | %.0f | %.1f |", grouped(clients), r.P50, r.P99, r.Rate, r.CPU, r.ClientsCPU, r.ClientFrames)
		if err != nil { // as when an overloaded server's clients cannot join, or catch up
			row = fmt.Sprintf("| %s | failed: %v |", grouped(clients), err)
		}
		if _, err := fmt.Fprintln(out, row); err != nil {
			return err
		}
		if err == nil && r.KeptUp() {
			held = clients
		} else {
			tooMany = clients
		}
		clients = 2 * held
		if tooMany > 0 {
			clients = (held + tooMany) / 2 / precision * precision
		}
	}
	_, err := fmt.Fprintf(out, "\n%s QUIC clients hold 10 Hz, and %s do not.\n", grouped(held), grouped(tooMany))
	return err
}
