package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
)

// OpenThrough is [Open] with the driver wrapped, for faults.
func OpenThrough(ctx context.Context, location string, wrap func(driver.Connector) driver.Connector) (*Store, error) {
	connector, dialect, err := connectorFor(location)
	if err != nil {
		return nil, err
	}
	return open(ctx, wrap(connector), dialect)
}

func (s *Store) DB() *sql.DB { return s.db }

// MigrateFurther migrates as a later release would.
func (s *Store) MigrateFurther(ctx context.Context, statements ...string) error {
	return s.migrate(ctx, append(migrations[:len(migrations):len(migrations)], statements))
}

// ReadRecorded returns the entity in a journal's record of a stored character.
func (z *Zone) ReadRecorded(record []byte) ([]byte, error) {
	found, err := z.readRecorded(record)
	return found.data, err
}

// Freeze stops the zone in the middle of a transaction, as SIGSTOP can, until ctx ends.
func (z *Zone) Freeze(ctx context.Context, frozen chan<- struct{}) error {
	return z.writeInTurn(context.WithoutCancel(ctx), func(context.Context, *sql.Tx) error {
		close(frozen)
		<-ctx.Done()
		return nil
	})
}
