package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
)

// ErrNewer means that a later version of Chitin has migrated the database.
var ErrNewer = errors.New("its tables are of a newer version")

// migrations has the statements that lead to each version from the one before. Those of a release never change.
var migrations = [][]string{{
	`CREATE TABLE chitin_zones (
		name TEXT NOT NULL PRIMARY KEY,
		fence BIGINT NOT NULL,
		expires BIGINT NOT NULL
	)`,
	`CREATE TABLE chitin_worlds (
		zone TEXT NOT NULL PRIMARY KEY,
		saved BIGINT NOT NULL,
		slot INTEGER NOT NULL,
		data BLOB NOT NULL
	)`,
	`CREATE TABLE chitin_world_parts (
		zone TEXT NOT NULL,
		slot INTEGER NOT NULL,
		number INTEGER NOT NULL,
		data BLOB NOT NULL,
		PRIMARY KEY (zone, slot, number)
	)`,
	`CREATE TABLE chitin_schemas (
		hash BLOB NOT NULL PRIMARY KEY,
		data BLOB NOT NULL
	)`,
	`CREATE TABLE chitin_characters (
		account TEXT NOT NULL,
		name TEXT NOT NULL,
		zone TEXT,
		fence BIGINT NOT NULL,
		alive BOOLEAN NOT NULL,
		saved BIGINT,
		schema_hash BLOB,
		data BLOB,
		PRIMARY KEY (account, name)
	)`,
	`CREATE INDEX chitin_characters_by_zone ON chitin_characters (zone)`,
}}

// migrate takes all the steps or none, while other servers wait.
func (s *Store) migrate(ctx context.Context, steps [][]string) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		version, err := s.lockVersion(ctx, tx)
		if err != nil {
			return err
		}
		if version < 0 || version > len(steps) {
			return fmt.Errorf("%w: %d, and this program knows up to %d", ErrNewer, version, len(steps))
		}
		for _, step := range steps[version:] {
			version++
			for _, statement := range step {
				if _, err := tx.ExecContext(ctx, strings.ReplaceAll(statement, "BLOB", s.dialect.blob)); err != nil {
					return fmt.Errorf("migrating to version %d: %w", version, err)
				}
			}
			if _, err := tx.ExecContext(ctx, `INSERT INTO chitin_versions (version) VALUES ($1)`, version); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Store) lockVersion(ctx context.Context, tx *sql.Tx) (version int, err error) {
	if s.dialect.lockTables != "" {
		if _, err := tx.ExecContext(ctx, s.dialect.lockTables); err != nil {
			return 0, err
		}
	}
	if _, err := tx.ExecContext(ctx, `CREATE TABLE IF NOT EXISTS chitin_versions (version INTEGER NOT NULL PRIMARY KEY)`); err != nil {
		return 0, err
	}
	err = tx.QueryRowContext(ctx, `SELECT COALESCE(MAX(version), 0) FROM chitin_versions`).Scan(&version)
	return version, err
}
