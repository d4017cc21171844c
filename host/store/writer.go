package store

import (
	"context"
	"database/sql"
	"slices"
	"sync"
	"time"
)

// startWriter gives the lease a goroutine of its own, as encoding a large world may outlast it.
func (z *Zone) startWriter() {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	z.stopWriter = func() {
		cancel()
		running.Wait()
	}
	running.Go(func() { z.writeCheckpoints(ctx) })
	running.Go(func() { z.keepLease(ctx) })
}

func (z *Zone) writeCheckpoints(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-z.lost:
			return
		case next := <-z.checkpoints:
			z.write(ctx, next)
			z.wakeRenewal()
		}
	}
}

// keepLease renews the lease and frees characters, until ctx ends or the lease is lost.
func (z *Zone) keepLease(ctx context.Context) {
	wait := z.config.Lease / 4
	for {
		select {
		case <-ctx.Done():
			return
		case <-z.lost:
			return
		case <-z.wake:
		case <-time.After(wait):
		}
		err := z.renew(ctx)
		if ctx.Err() != nil {
			return
		}
		z.report(&z.leaseErr, err)
		wait = z.config.Lease / 4
		if err != nil {
			wait = z.config.retryInterval()
		}
	}
}

func (z *Zone) write(ctx context.Context, next *checkpoint) {
	err := z.encode(next)
	if err == nil {
		err = z.commit(ctx, next)
	}
	if ctx.Err() == nil { // or else Close takes a newer one
		z.noteCheckpoint(next, err)
	}
}

func (z *Zone) wakeRenewal() {
	select {
	case z.wake <- struct{}{}:
	default:
	}
}

// takeTurn returns the context for one transaction, and what to call after it.
func (z *Zone) takeTurn(ctx context.Context) (_ context.Context, done func(), _ error) {
	select {
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	case z.turn <- struct{}{}:
	}
	ctx, cancel := context.WithTimeout(ctx, z.config.Timeout)
	return ctx, func() {
		cancel()
		<-z.turn
	}, nil
}

func (z *Zone) writeInTurn(ctx context.Context, work func(context.Context, *sql.Tx) error) error {
	ctx, done, err := z.takeTurn(ctx)
	if err != nil {
		return err
	}
	defer done()
	return z.lease.write(ctx, func(tx *sql.Tx) error { return work(ctx, tx) })
}

// renew also frees characters. That is apart from the checkpoint which stored them, so that one can be written twice.
func (z *Zone) renew(ctx context.Context) error {
	ctx, done, err := z.takeTurn(ctx)
	if err != nil {
		return err
	}
	defer done()
	z.forgetIdle()
	if err := z.lease.write(ctx, func(tx *sql.Tx) error { return z.freeStrays(ctx, tx) }); err != nil {
		return err
	}
	z.confirmFreed()
	return nil
}

func (z *Zone) forgetIdle() {
	z.mutex.Lock()
	defer z.mutex.Unlock()
	for key, c := range z.held {
		if !c.isIdle() {
			continue
		}
		delete(z.held, key)
		z.strays = true
		if c.freed != nil {
			z.freeing = append(z.freeing, c.freed)
		}
	}
}

func (z *Zone) confirmFreed() {
	for _, freed := range z.freeing {
		close(freed)
	}
	z.freeing = nil
	z.strays = false
}

func (z *Zone) freeStrays(ctx context.Context, tx *sql.Tx) error {
	if !z.strays {
		return nil
	}
	keys, err := readKeys(tx.QueryContext(ctx, `SELECT account, name FROM chitin_characters WHERE zone = $1`, z.lease.zone))
	if err != nil {
		return err
	}
	z.mutex.Lock()
	keys = slices.DeleteFunc(keys, func(key characterKey) bool { return z.held[key] != nil })
	z.mutex.Unlock()
	for _, key := range keys {
		if _, err := tx.ExecContext(ctx, `UPDATE chitin_characters SET zone = NULL WHERE account = $1 AND name = $2`, key.account, key.name); err != nil {
			return err
		}
	}
	return nil
}
