package store

import (
	"context"
	"database/sql"
	"slices"
	"time"
)

func (z *Zone) startWriter() {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	z.stopWriter = func() {
		cancel()
		<-ended
	}
	go func() {
		defer close(ended)
		z.runWriter(ctx)
	}()
}

// runWriter writes checkpoints, renews the lease and frees characters, until ctx ends or the lease is lost.
func (z *Zone) runWriter(ctx context.Context) {
	wait := z.config.Lease / 4
	for z.fatalError() == nil {
		select {
		case <-ctx.Done():
			return
		case next := <-z.checkpoints:
			z.write(ctx, next)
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

func (z *Zone) wakeWriter() {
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
