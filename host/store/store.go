package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxNameBytes is the longest name of a zone, an account or a character.
const MaxNameBytes = 256

// Store is a database. Any goroutine may use it.
type Store struct {
	db      *sql.DB
	dialect *dialect
}

// Open opens a database, and makes or migrates its tables. location is a URL that starts with postgres://,
// or else the path of an SQLite file, which is made if need be. "" is chitin.db in the working folder.
func Open(ctx context.Context, location string) (*Store, error) {
	connector, dialect, err := connectorFor(location)
	if err != nil {
		return nil, fmt.Errorf("store: %w", err)
	}
	return open(ctx, connector, dialect)
}

func open(ctx context.Context, connector driver.Connector, dialect *dialect) (*Store, error) {
	s := &Store{db: sql.OpenDB(connector), dialect: dialect}
	s.db.SetMaxOpenConns(dialect.connections)
	err := s.migrate(ctx, migrations)
	if err == nil && dialect.prepare != nil {
		err = dialect.prepare(ctx, s.db)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("store: cannot open the database: %w", err), s.db.Close())
	}
	return s, nil
}

// Close closes the database. Close its zones first.
func (s *Store) Close() error { return s.db.Close() }

// Characters lists the names of an account's stored characters, in the order of their bytes. It leaves out the dead.
func (s *Store) Characters(ctx context.Context, account string) (names []string, err error) {
	if err := checkName("account", account); err != nil {
		return nil, err
	}
	keys, err := readKeys(s.db.QueryContext(ctx, `SELECT account, name FROM chitin_characters WHERE account = $1 AND alive`, account))
	if err != nil {
		return nil, fmt.Errorf("store: cannot list the characters: %w", err)
	}
	for _, key := range keys {
		names = append(names, key.name)
	}
	slices.Sort(names)
	return names, nil
}

func readKeys(rows *sql.Rows, err error) (keys []characterKey, _ error) {
	if err != nil {
		return nil, err
	}
	for rows.Next() {
		var key characterKey
		if err := rows.Scan(&key.account, &key.name); err != nil {
			return nil, errors.Join(err, rows.Close())
		}
		keys = append(keys, key)
	}
	return keys, rows.Err()
}

// transact commits what work does, or else none of it. After an error from the commit itself, either may have happened.
func (s *Store) transact(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // which does nothing after a commit
	if s.dialect.begin != "" {
		if _, err := tx.ExecContext(ctx, s.dialect.begin); err != nil {
			return err
		}
	}
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// checkName refuses what one database would keep and the other would not.
func checkName(what, name string) error {
	if len(name) > MaxNameBytes || !utf8.ValidString(name) || strings.ContainsRune(name, 0) {
		return fmt.Errorf("store: the %s's name must be at most %d bytes of UTF-8, with no zero byte", what, MaxNameBytes)
	}
	return nil
}
