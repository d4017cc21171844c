//go:build !js

package store

import (
	"database/sql/driver"
	"errors"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

var postgresDialect = dialect{
	now:  `CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)`,
	blob: "BYTEA",
	// A statement must see what it has waited for, and a server that vanishes must not keep its zone's row locked.
	begin:       `SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '30s'`,
	limitIdling: `SELECT set_config('idle_in_transaction_session_timeout', $1, true)`,
	skipLocked:  ` FOR UPDATE SKIP LOCKED`,
	lockTables:  `SELECT pg_advisory_xact_lock(109299962833262)`, // "chitin" in ASCII
	connections: 8,
}

var errBadURL = errors.New("the PostgreSQL URL is malformed, or names a file that cannot be read; in a user or password, write @ / ? # % as %40 %2F %3F %23 %25")

func postgresConnector(url string) (driver.Connector, error) {
	// An unescaped password would be taken for a host or database, which errors name.
	_, rest, _ := strings.Cut(url, "://")
	if at := strings.LastIndexByte(rest, '@'); at >= 0 && strings.ContainsAny(rest[:at], "@/?#") {
		return nil, errBadURL
	}
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, errBadURL // as pgx's own quotes the URL
	}
	return stdlib.GetConnector(*config), nil
}
