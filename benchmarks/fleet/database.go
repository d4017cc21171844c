package main

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/host/store"
)

// The names of the drivers that package store registers.
const (
	postgresDriver = "pgx"
	sqliteDriver   = "sqlite"
)

// database is the one that the servers share. The audit reads its tables, which docs/store.md describes.
type database struct {
	*sql.DB
	kind     string // for the report
	location string // for the servers
	closers  []func() error
}

const (
	postgresKind = "PostgreSQL"
	sqliteKind   = "SQLite"
)

// openDatabase makes an empty one, with the store's tables.
func openDatabase(ctx context.Context, dir string, onlySQLite bool) (*database, error) {
	d := &database{}
	var err error
	switch shared := os.Getenv(postgresVariable); {
	case onlySQLite || shared == "" && !isPostgresInstalled():
		err = d.useFile(filepath.Join(dir, "fleet.db"))
	case shared != "":
		err = d.useSchemaIn(ctx, shared)
	default:
		err = d.usePrivatePostgres(ctx)
	}
	if err == nil {
		err = makeTables(ctx, d.location)
	}
	if err != nil {
		return nil, errors.Join(err, d.close())
	}
	return d, nil
}

func makeTables(ctx context.Context, location string) error {
	tables, err := store.Open(ctx, location)
	if err != nil {
		return err
	}
	return tables.Close()
}

func (d *database) useFile(path string) error {
	d.kind = sqliteKind
	d.location = path
	return d.connect(sqliteDriver, path+"?_txlock=immediate&_pragma=busy_timeout(60000)")
}

func (d *database) usePrivatePostgres(ctx context.Context) error {
	server, stop, err := startPostgres()
	if err != nil {
		return err
	}
	d.closers = append(d.closers, stop)
	return d.useSchemaIn(ctx, server)
}

// useSchemaIn keeps apart from others who use the server.
func (d *database) useSchemaIn(ctx context.Context, server string) error {
	location, err := url.Parse(server)
	if err != nil {
		return errors.New(postgresVariable + " is not a URL") // the error would quote its password
	}
	schema := "fleet_" + strings.ToLower(rand.Text())
	query := location.Query()
	query.Set("search_path", schema)
	location.RawQuery = query.Encode()
	d.kind = postgresKind
	d.location = location.String()
	if err := d.connect(postgresDriver, d.location); err != nil {
		return err
	}
	if _, err := d.ExecContext(ctx, "CREATE SCHEMA "+schema); err != nil {
		return err
	}
	d.closers = append(d.closers, func() error {
		_, err := d.Exec("DROP SCHEMA " + schema + " CASCADE")
		return err
	})
	return nil
}

func (d *database) connect(driver, source string) (err error) {
	d.DB, err = sql.Open(driver, source)
	if err == nil {
		d.closers = append(d.closers, d.Close)
	}
	return err
}

// betweenWrites runs work while no server has SQLite's one lock, as a process that is stopped with it
// stalls all others until it wakes. PostgreSQL ends such a transaction, so there work runs at any moment.
func (d *database) betweenWrites(ctx context.Context, work func() error) error {
	if d.kind != sqliteKind {
		return work()
	}
	tx, err := d.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	err = work()
	return errors.Join(err, tx.Rollback())
}

func (d *database) close() (err error) {
	for _, closer := range slices.Backward(d.closers) {
		err = errors.Join(err, closer())
	}
	return err
}
