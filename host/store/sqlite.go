//go:build !js

package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

var sqliteDialect = dialect{
	now:         `CAST(unixepoch('subsec') * 1000 AS INTEGER)`,
	blob:        "BLOB",
	connections: 1, // as it has one writer at a time
	prepare:     useWriteAheadLog,
}

func sqliteConnector(path string) (driver.Connector, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	file := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_txlock=immediate&_pragma=busy_timeout(30000)&_pragma=synchronous(FULL)",
	}
	return sqlite.NewConnector(file.String())
}

// createPrivate makes the file, whose mode SQLite gives to those beside it. It must not open
// one that exists, as closing that would drop the locks which this process has on it.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// useWriteAheadLog lets a backup read while a server writes. SQLite does not wait for the lock that this takes.
func useWriteAheadLog(ctx context.Context, db *sql.DB) error {
	for {
		_, err := db.ExecContext(ctx, `PRAGMA journal_mode = WAL`)
		if failure, ok := errors.AsType[*sqlite.Error](err); !ok || failure.Code()&0xff != sqlite3.SQLITE_BUSY {
			return err
		}
		if !sleep(ctx, pollInterval) {
			return err
		}
	}
}
