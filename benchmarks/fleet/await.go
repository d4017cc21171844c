package main

import (
	"cmp"
	"context"
	"fmt"
	"time"
)

const (
	// waitLimit is how long any condition may take, before the fleet counts as stuck.
	waitLimit   = 2 * time.Minute
	auditPeriod = 100 * time.Millisecond
)

func (r *run) auditNow(ctx context.Context) (err error) {
	r.latest, err = r.db.snapshot(ctx)
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	r.audit.check(r.latest)
	return nil
}

func (r *run) await(ctx context.Context, what string, isMet func() bool) error {
	for start := time.Now(); ; time.Sleep(auditPeriod) {
		if err := r.auditNow(ctx); err != nil {
			return err
		}
		if isMet() {
			return nil
		}
		if time.Since(start) > waitLimit {
			return fmt.Errorf("waited %v for %s", waitLimit, what)
		}
	}
}

// awaitTransfers takes as long as it must, while there is progress.
func (r *run) awaitTransfers(ctx context.Context, since time.Time, count int) error {
	made := func() int { return len(r.board.since(since)) }
	for before := made(); before < count; before = made() {
		if err := r.await(ctx, "another transfer", func() bool { return made() > before }); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) awaitNodes(ctx context.Context) error {
	for _, n := range r.nodes {
		if err := r.await(ctx, n.name+" to be healthy", func() bool { return n.isHealthy(ctx) }); err != nil {
			return err
		}
	}
	return nil
}

// awaitRecovery ends a disturbance, once the whole fleet has been seen to work.
func (r *run) awaitRecovery(ctx context.Context, disturbedAt time.Time) error {
	mendedAt := time.Now()
	defer func() { r.disturbances = append(r.disturbances, span{disturbedAt, time.Now()}) }()
	if err := r.awaitNodes(ctx); err != nil {
		return err
	}
	if err := r.await(ctx, "a transfer to each zone", func() bool { return r.board.hasEachZoneBeenReached(mendedAt) }); err != nil {
		return err
	}
	return r.await(ctx, "a transfer of each player", func() bool { return r.board.hasEachPlayerMoved(mendedAt) })
}
