package store_test

import (
	"context"
	"crypto/rand"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chitin-ecs/chitin/host/store"
)

// onEachDatabase runs a test with the location of an empty database.
func onEachDatabase(t *testing.T, test func(t *testing.T, location string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, filepath.Join(t.TempDir(), "game.db")) })
	t.Run("postgres", func(t *testing.T) { test(t, newPostgres(t)) })
}

func newPostgres(t *testing.T) string {
	server := os.Getenv("CHITIN_TEST_POSTGRES")
	if server == "" {
		t.Skip("CHITIN_TEST_POSTGRES has no URL; scripts/with-postgres.sh gives it one")
	}
	db, err := sql.Open("pgx", server)
	must(t, err)
	schema := "test_" + strings.ToLower(rand.Text())
	_, err = db.Exec("CREATE SCHEMA " + schema)
	must(t, err)
	t.Cleanup(func() {
		_, err := db.Exec("DROP SCHEMA " + schema + " CASCADE")
		must(t, errors.Join(err, db.Close()))
	})
	location, err := url.Parse(server)
	must(t, err)
	query := location.Query()
	query.Set("search_path", schema)
	location.RawQuery = query.Encode()
	return location.String()
}

var errDown = errors.New("the database is down")

// faults lies between a store and its driver.
type faults struct {
	driver.Connector
	down atomic.Bool
	// unknown has each commit take effect, and then fail.
	unknown atomic.Bool
	// stall, if set, holds up each transaction until it is closed.
	stall atomic.Pointer[chan struct{}]
	// onPart, if set, runs as each part of a world is about to be written.
	onPart atomic.Pointer[func()]
}

type contextConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.SessionResetter
}

type faultyConn struct {
	contextConn
	faults *faults
}

type faultyTx struct {
	driver.Tx
	faults *faults
}

func (f *faults) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := f.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return faultyConn{conn.(contextConn), f}, nil
}

func (c faultyConn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	if stall := c.faults.stall.Load(); stall != nil {
		select {
		case <-*stall:
		case <-ctx.Done():
		}
	}
	if c.faults.down.Load() {
		return nil, errDown
	}
	tx, err := c.contextConn.BeginTx(ctx, options)
	return faultyTx{tx, c.faults}, err
}

func (c faultyConn) QueryContext(ctx context.Context, query string, arguments []driver.NamedValue) (driver.Rows, error) {
	if run := c.faults.onPart.Load(); run != nil && strings.HasPrefix(query, "INSERT INTO chitin_world_parts") {
		(*run)()
	}
	return c.contextConn.QueryContext(ctx, query, arguments)
}

func (tx faultyTx) Commit() error {
	if tx.faults.down.Load() {
		return errors.Join(errDown, tx.Rollback())
	}
	err := tx.Tx.Commit()
	if err == nil && tx.faults.unknown.Load() {
		return errDown
	}
	return err
}

func openWithFaults(t *testing.T, location string) (*store.Store, *faults) {
	t.Helper()
	f := &faults{}
	db, err := store.OpenThrough(t.Context(), location, func(real driver.Connector) driver.Connector {
		f.Connector = real
		return f
	})
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db, f
}

func open(t *testing.T, location string) *store.Store {
	t.Helper()
	db, err := store.Open(t.Context(), location)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}
