package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"time"
)

// run is one measurement. It audits the database whenever it waits.
type run struct {
	options
	*cluster
	dir    string
	db     *database
	board  *board
	audit  *audit
	latest snapshot
	random *rand.Rand

	// disturbances last from the fleet's start, and from each fault, until all has been seen to work.
	disturbances []span
	faults       map[string]int // by sort
	fenced       int
}

// measure returns what was counted even with an error.
func measure(ctx context.Context, o options) (_ report, err error) {
	r := &run{options: o, board: newBoard(o.players), audit: newAudit(), random: rand.New(rand.NewPCG(o.seed, 0)), faults: map[string]int{}}
	started := time.Now()
	r.dir, err = os.MkdirTemp("", "fleet")
	if err != nil {
		return report{}, err
	}
	r.logs = cmp.Or(o.logs, r.dir)
	err = r.withCluster(ctx)
	result := r.report(time.Since(started))
	if err := errors.Join(err, r.verdict(result)); err != nil {
		return result, fmt.Errorf("%w\nthe logs are in %s", err, r.logs)
	}
	return result, os.RemoveAll(r.dir)
}

func (r *run) withCluster(ctx context.Context) (err error) {
	if err := os.MkdirAll(r.logs, 0o700); err != nil {
		return err
	}
	r.db, err = openDatabase(ctx, r.dir, r.sqlite)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.db.close()) }()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	r.cluster, err = newCluster(clusterConfig{dir: r.dir, logs: r.logs, database: r.db.location, lease: r.lease, onCrash: fail})
	if err != nil {
		return err
	}
	defer r.killAll()
	if err := r.start(ctx); err != nil {
		return err
	}
	if err := r.play(ctx); err != nil {
		return err
	}
	return r.finish(ctx)
}

func (r *run) start(ctx context.Context) error {
	for _, n := range r.nodes {
		if err := n.start(); err != nil {
			return err
		}
	}
	if err := r.awaitNodes(ctx); err != nil {
		return err
	}
	for _, server := range r.servers {
		if err := server.start(); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) play(ctx context.Context) error {
	started := time.Now()
	stopPlayers := r.startPlayers(ctx)
	defer stopPlayers()
	if err := r.awaitRecovery(ctx, started); err != nil {
		return fmt.Errorf("at the start: %w", err)
	}
	for range r.rounds {
		for _, i := range r.random.Perm(len(faults)) {
			if err := r.awaitTransfers(ctx, time.Now(), r.calm); err != nil {
				return err
			}
			if err := r.inject(ctx, faults[i]); err != nil {
				return fmt.Errorf("%s: %w", faults[i].sort, err)
			}
		}
	}
	return r.awaitTransfers(ctx, started, r.transfers)
}

// finish audits what an orderly stop leaves.
func (r *run) finish(ctx context.Context) error {
	for _, server := range r.servers {
		if err := server.shutDown(); err != nil {
			return err
		}
	}
	if err := r.auditNow(ctx); err != nil {
		return err
	}
	r.audit.checkComplete(r.players)
	return nil
}
