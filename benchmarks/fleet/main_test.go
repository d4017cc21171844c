//go:build unix

package main

import (
	"log"
	"os"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	playRole()
	os.Exit(m.Run())
}

// Its leases and time-outs are short, so that the faults are.
func TestTheFleetSurvivesEachSortOfFault(t *testing.T) {
	r, err := measure(t.Context(), options{
		players: 8, transfers: 50, rounds: 1, seed: 1,
		lease: 2 * time.Second, patience: time.Second, log: log.New(t.Output(), "", 0),
	})
	t.Logf("%+v", r)
	if err != nil {
		t.Fatal(err)
	}
}
