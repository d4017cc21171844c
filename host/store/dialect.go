package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"strings"
)

// dialect is all that differs between the databases.
type dialect struct {
	// now is the database's clock in milliseconds. Leases use no other, so servers' clocks need not agree.
	now  string
	blob string
	// begin, if set, starts each transaction, and lockTables a migration.
	begin, lockTables string
	// limitIdling ends a transaction whose client is silent for $1 milliseconds, and skipLocked ends a query for rows that it can lock at once.
	limitIdling, skipLocked string
	connections             int
	// prepare, if set, runs once the tables are known to be ours.
	prepare func(context.Context, *sql.DB) error
}

// connectorFor never repeats a location that may hold a password.
func connectorFor(location string) (driver.Connector, *dialect, error) {
	lower := strings.ToLower(location)
	switch {
	case strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://"):
		connector, err := postgresConnector(location)
		return connector, &postgresDialect, err
	case strings.Contains(lower, "://") || strings.HasPrefix(lower, "postgres:") || strings.HasPrefix(lower, "postgresql:") ||
		strings.Contains(lower, "password=") || strings.Contains(lower, "host="):
		return nil, nil, errors.New("the database must be a file's path, or a URL that starts with postgres://")
	}
	connector, err := sqliteConnector(cmp.Or(location, "chitin.db"))
	return connector, &sqliteDialect, err
}
