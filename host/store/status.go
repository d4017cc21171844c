package store

import (
	"cmp"
	"errors"
	"time"
)

// Status says how a zone's storage is doing.
type Status struct {
	// Err is nil while all is well. Otherwise it is why nothing is being stored. The game
	// plays on and the zone keeps trying, unless [Zone.Lost] is closed.
	Err error
	// Stored is the moment that a crash would go back to. It is zero before this server's first checkpoint.
	Stored time.Time
	// Checkpoints counts those that this server has stored.
	Checkpoints int
	// CopyTime is what the last one added to its tick.
	CopyTime time.Duration
	// Held counts the characters whose leases the zone has, and Unstored those of them that have left the world since their last checkpoint.
	Held, Unstored int
}

// health is the outcome of the zone's latest work.
type health struct {
	fatalErr, checkpointErr, leaseErr error
	failedAt                          time.Time
	storedAt                          time.Time
	count                             int
	copyTime                          time.Duration
}

func (h *health) err() error { return cmp.Or(h.fatalErr, h.leaseErr, h.checkpointErr) }

// Status may be called by any goroutine.
func (z *Zone) Status() Status {
	z.mutex.Lock()
	defer z.mutex.Unlock()
	status := Status{Err: z.err(), Stored: z.storedAt, Checkpoints: z.count, CopyTime: z.copyTime, Held: len(z.held)}
	for _, c := range z.held {
		if c.hasUnstoredExit() {
			status.Unstored++
		}
	}
	return status
}

// Lost returns a channel that is closed once the zone can store nothing more, as with [ErrLeaseLost].
// The server's next Step closes the server. Any goroutine may call it.
func (z *Zone) Lost() <-chan struct{} { return z.lost }

// report sets one of the zone's errors, and logs when storing fails and when it works again.
func (z *Zone) report(which *error, err error) {
	if errors.Is(err, ErrLeaseLost) {
		z.stop(err)
		return
	}
	z.mutex.Lock()
	before := z.err()
	if err != nil || *which != nil {
		z.failedAt = time.Now()
	}
	*which = err
	after := z.err()
	z.mutex.Unlock()
	switch {
	case before == nil && after != nil:
		z.log.Error("nothing is being stored; the game plays on, and will catch up", "err", after)
	case before != nil && after == nil:
		z.log.Info("storing works again")
	}
}

func (z *Zone) stop(err error) {
	z.mutex.Lock()
	first := z.fatalErr == nil
	z.fatalErr = cmp.Or(z.fatalErr, err)
	z.mutex.Unlock()
	if first {
		z.log.Error("the zone stops, and all since its last checkpoint is undone", "err", err)
		close(z.lost)
	}
}

func (z *Zone) fatalError() error {
	z.mutex.Lock()
	defer z.mutex.Unlock()
	return z.fatalErr
}

// mayRevoke is false for a lease's length after the database was down, so that other zones can renew theirs first.
func (z *Zone) mayRevoke() bool {
	z.mutex.Lock()
	defer z.mutex.Unlock()
	return z.leaseErr == nil && time.Since(z.failedAt) > z.config.Lease
}
