package store

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
	"time"
)

// ErrHeld means that another server is running the zone.
var ErrHeld = errors.New("another server holds it")

// ErrLeaseLost means that the zone's lease ran out, and another server took the zone or one of its characters.
// Nothing since the last checkpoint can be stored any more, so the zone has closed its server.
var ErrLeaseLost = errors.New("store: the zone's lease has been lost to another server")

// pollInterval is how often one asks again for what another holds.
const pollInterval = 50 * time.Millisecond

// lease is one server's hold on a zone. A zone's characters are held for as long as it is.
type lease struct {
	*Store
	zone   string
	fence  int64
	length time.Duration
}

// take waits for the lease of a server that has stopped to run out. It gives up on one that is being renewed.
func (l *lease) take(ctx context.Context, onWait func()) error {
	var firstExpiry int64
	for {
		expiry, err := l.tryToTake(ctx)
		switch {
		case err != nil || l.fence != 0:
			return err
		case firstExpiry == 0:
			firstExpiry = expiry
			onWait()
		case expiry > firstExpiry:
			return ErrHeld
		}
		if !sleep(ctx, pollInterval) {
			return errors.Join(ErrHeld, ctx.Err())
		}
	}
}

// tryToTake sets the fence, or else returns when another's lease runs out.
func (l *lease) tryToTake(ctx context.Context) (expiry int64, err error) {
	err = l.transact(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO chitin_zones (name, fence, expires) VALUES ($1, 0, 0) ON CONFLICT DO NOTHING`, l.zone)
		if err != nil {
			return err
		}
		err = tx.QueryRowContext(ctx, `UPDATE chitin_zones SET fence = fence + 1, expires = `+l.dialect.now+` + $2
			WHERE name = $1 AND expires <= `+l.dialect.now+` RETURNING fence`, l.zone, l.length.Milliseconds()).Scan(&l.fence)
		if errors.Is(err, sql.ErrNoRows) {
			return tx.QueryRowContext(ctx, `SELECT expires FROM chitin_zones WHERE name = $1`, l.zone).Scan(&expiry)
		}
		if err != nil {
			return err
		}
		return freeCharacters(ctx, tx, l.zone)
	})
	return expiry, err
}

// write is a transaction that checks the fence and renews the lease. That locks the zone's row, so
// a commit whose outcome is unknown has been settled before the next transaction starts its work.
func (l *lease) write(ctx context.Context, work func(*sql.Tx) error) error {
	return l.transact(ctx, func(tx *sql.Tx) error {
		if limit := l.dialect.limitIdling; limit != "" {
			if _, err := tx.ExecContext(ctx, limit, strconv.FormatInt(max(l.length, time.Second).Milliseconds(), 10)); err != nil {
				return err
			}
		}
		err := fenced(tx.ExecContext(ctx, `UPDATE chitin_zones SET expires = `+l.dialect.now+` + $3 WHERE name = $1 AND fence = $2`,
			l.zone, l.fence, l.length.Milliseconds()))
		if err != nil {
			return err
		}
		return work(tx)
	})
}

// fenced checks that a statement which names a fence has found its row.
func fenced(result sql.Result, err error) error {
	if err != nil {
		return err
	}
	rows, err := result.RowsAffected()
	if err == nil && rows == 0 {
		return ErrLeaseLost
	}
	return err
}

// giveUp frees the zone and its characters. It does nothing if that has been done.
func (l *lease) giveUp(ctx context.Context) error {
	return l.transact(ctx, func(tx *sql.Tx) error {
		return endLease(ctx, tx, `name = $1 AND fence = $2`, l.zone, l.fence)
	})
}

// revokeHolder ends the lease of the zone that holds a character, if that has run out. Its world and its characters are
// as of one checkpoint, and its server can write no other. It does not wait for a server that has stopped in a transaction.
func (s *Store) revokeHolder(ctx context.Context, key characterKey) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		return endLease(ctx, tx, `name = (SELECT z.name FROM chitin_zones z
			WHERE z.name = (SELECT c.zone FROM chitin_characters c WHERE c.account = $1 AND c.name = $2)
			AND z.expires <= `+s.dialect.now+s.dialect.skipLocked+`)`, key.account, key.name)
	})
}

func endLease(ctx context.Context, tx *sql.Tx, condition string, arguments ...any) error {
	var zone string
	err := tx.QueryRowContext(ctx, `UPDATE chitin_zones SET fence = fence + 1, expires = 0 WHERE `+condition+` RETURNING name`, arguments...).Scan(&zone)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	}
	if err != nil {
		return err
	}
	return freeCharacters(ctx, tx, zone)
}

func freeCharacters(ctx context.Context, tx *sql.Tx, zone string) error {
	_, err := tx.ExecContext(ctx, `UPDATE chitin_characters SET zone = NULL WHERE zone = $1`, zone)
	return err
}

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
