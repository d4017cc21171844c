package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// goal is what a transfer should take at most.
const goal = time.Second

type report struct {
	Transfers int `json:"transfers"`
	// Kills counts stops too, and Faults has them by sort.
	Kills  int            `json:"kills"`
	Faults map[string]int `json:"faults"`
	// These count characters, chests and items.
	Lost       int `json:"lost"`
	Duplicated int `json:"duplicated"`
	// Stale counts what was stored from an older or another history, and Fenced the servers that woke without their lease and wrote nothing.
	Stale  int `json:"stale"`
	Fenced int `json:"fenced"`

	// Undisturbed leaves out the transfers between a fault and the fleet's recovery.
	Undisturbed times `json:"undisturbed"`
	All         times `json:"all"`
	// These count requests to travel that a server refused or an outage cut short, and sessions that gave up.
	Refused       int `json:"refused"`
	Interrupted   int `json:"interrupted"`
	SessionsEnded int `json:"sessions_ended"`

	Trades   int     `json:"trades"`
	Audits   int     `json:"audits"`
	Players  int     `json:"players"`
	Database string  `json:"database"`
	LeaseS   float64 `json:"lease_s"`
	Seed     uint64  `json:"seed"`
	Seconds  float64 `json:"seconds"`
}

// times are those of some transfers.
type times struct {
	Count    int   `json:"count"`
	MedianMs int64 `json:"median_ms"`
	P95Ms    int64 `json:"p95_ms"`
	P99Ms    int64 `json:"p99_ms"`
	WorstMs  int64 `json:"worst_ms"`
	// OverGoal counts those that took longer than the goal.
	OverGoal int `json:"over_goal"`
}

func timesOf(transfers []transfer) times {
	if len(transfers) == 0 {
		return times{}
	}
	var lengths []time.Duration
	for _, t := range transfers {
		lengths = append(lengths, t.end.Sub(t.start))
	}
	slices.Sort(lengths)
	at := func(part float64) int64 { return lengths[int(math.Ceil(part*float64(len(lengths))))-1].Milliseconds() }
	withinGoal, _ := slices.BinarySearch(lengths, goal+1)
	return times{Count: len(lengths), MedianMs: at(0.5), P95Ms: at(0.95), P99Ms: at(0.99), WorstMs: at(1), OverGoal: len(lengths) - withinGoal}
}

// report is for when the players have stopped.
func (r *run) report(took time.Duration) report {
	b := r.board
	undisturbed := slices.DeleteFunc(slices.Clone(b.transfers), func(t transfer) bool { return slices.ContainsFunc(r.disturbances, t.overlaps) })
	result := report{
		Transfers: len(b.transfers), Faults: r.faults, Fenced: r.fenced,
		Lost: len(r.audit.lost), Duplicated: len(r.audit.duplicated), Stale: len(r.audit.stale),
		Undisturbed: timesOf(undisturbed), All: timesOf(b.transfers),
		Refused: b.refused, Interrupted: b.interrupted, SessionsEnded: b.ended,
		Trades: int(r.audit.trades), Audits: r.audit.snapshots,
		Players: r.players, LeaseS: r.lease.Seconds(), Seed: r.seed, Seconds: took.Round(time.Second).Seconds(),
	}
	for _, count := range r.faults {
		result.Kills += count
	}
	if r.db != nil {
		result.Database = r.db.kind
	}
	return result
}

// verdict does not judge times, which depend on the machine.
func (r *run) verdict(result report) error {
	atLeast := func(what string, got, want int) error {
		if got < want {
			return fmt.Errorf("too few %s: %d of %d", what, got, want)
		}
		return nil
	}
	return errors.Join(
		r.audit.lost.err("lost"), r.audit.duplicated.err("duplicated"), r.audit.stale.err("stale"),
		atLeast("transfers", result.Transfers, r.transfers),
		atLeast("kills and stops", result.Kills, r.rounds*len(faults)),
		atLeast("fenced servers", result.Fenced, r.rounds),
		atLeast("stored trades", result.Trades, 1),
	)
}

func (r report) print() {
	fmt.Printf("%d players made %d transfers and %d trades in %.0f s, on %s with a lease of %v s.\n", r.Players, r.Transfers, r.Trades, r.Seconds, r.Database, r.LeaseS)
	fmt.Printf("%d kills and stops; %d servers woke without their lease and wrote nothing\n", r.Kills, r.Fenced)
	fmt.Printf("%d lost, %d duplicated and %d stale, in %d audits\n", r.Lost, r.Duplicated, r.Stale, r.Audits)
	fmt.Printf("%d requests were refused and %d interrupted; %d sessions gave up\n\n", r.Refused, r.Interrupted, r.SessionsEnded)
	fmt.Printf("%-12s %9s %7s %7s %7s %7s  over %v\n", "ms", "transfers", "median", "p95", "p99", "worst", goal)
	r.Undisturbed.print("undisturbed")
	r.All.print("all")
}

func (t times) print(name string) {
	fmt.Printf("%-12s %9d %7d %7d %7d %7d %8d\n", name, t.Count, t.MedianMs, t.P95Ms, t.P99Ms, t.WorstMs, t.OverGoal)
}
