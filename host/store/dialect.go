package store

import (
	"context"
	"database/sql"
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
